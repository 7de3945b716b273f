"""A bare page of recorded explorers."""

import json

from pedagogy.widgets.player import source
from pedagogy.widgets.recording import SCRIPTS, STYLES


def show_replays(page, recordings):
    """Each goes in an element whose id is its key."""
    places = "".join(f'<div id="{name}"></div>' for name in recordings)
    page.set_content(f"<!doctype html><style>{source(*STYLES)}</style>{places}")
    page.evaluate(f"() => {{ {source(*SCRIPTS).replace('export ', '')}; window.replay = replay }}")
    for name, recording in recordings.items():
        start = "([name, text]) => replay(document.getElementById(name), JSON.parse(text))"
        page.evaluate(start, [name, json.dumps(recording)])
