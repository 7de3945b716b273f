"""The style sheet and the scripts that the pages share."""

import re
from pathlib import Path

from pedagogy.course import quiz
from pedagogy.widgets import recording
from pedagogy.widgets.player import source

BROWSER = Path(__file__).with_name("browser")
EVERY_PAGE = [
    "dom",
    "memory",
    "theme",
    "progress",
    "steps",
    "search",
    "saving",
    "scrollers",
    "page",
]


def ours(suffix: str, *names: str) -> list[Path]:
    return [BROWSER / f"{name}.{suffix}" for name in names]


def joined(*files: str | Path) -> str:
    return source(*map(str, files))


def script(*files: str | Path) -> str:
    """Modules as one classic script with names of its own: a page on the disk loads no module."""
    code = re.sub(r"(?m)^export ", "", joined(*files))
    return f"(() => {{\n{code}\n}})();\n"


def assets() -> dict[str, bytes]:
    styles: list[str | Path] = [
        *ours("css", "text"),
        *recording.STYLES,
        *quiz.STYLES,
        *ours("css", "cells", "layout"),
    ]
    texts = {
        "page.css": joined(*styles),
        "page.js": script(*ours("js", *EVERY_PAGE)),
        "explorers.js": script(*recording.SCRIPTS, *ours("js", "dom", "explorers")),
        "exercises.js": script(*quiz.SCRIPTS),
        "icon.svg": joined(*ours("svg", "icon")),
    }
    return {f"assets/{name}": text.encode() for name, text in texts.items()}
