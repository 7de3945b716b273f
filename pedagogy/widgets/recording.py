"""An explorer as data, for a web page that has no Python. `browser/replay.js` plays it.

controls   [{kind, label, texts}], one for each axis of stops.py. A handle's has no kind
drags      for each grip, the axes that it moves and how
buttons    [{label, to}], where `to` has a frame's number for each frame
packed     {patterns, backdrops, frames: [{place, backdrop, pieces, grips, caption}]}
"""

from collections.abc import Callable
from itertools import product
from typing import Any

import ipywidgets as w
import numpy as np

from pedagogy.locale import _
from pedagogy.widgets.controls import is_slider
from pedagogy.widgets.explorer import Explorer, Values, failure
from pedagogy.widgets.frames import Layer
from pedagogy.widgets.packing import Patterns, compact, squeezed
from pedagogy.widgets.stops import Axis, Plan, boxed_grips, plan

SCRIPTS = ("grips.js", "names.js", "player.js", "unpack.js", "reel.js", "controls.js", "replay.js")
STYLES = ("player.css", "replay.css")
MOST_FRAMES = 1300
MOST_LETTERS = 30_000_000  # in all the frames, before they are packed


def record(explorer: Explorer, prose: str = "") -> dict[str, Any]:
    """Its frames and captions, among them those for every number that `prose` mentions."""
    budget = min(MOST_FRAMES, MOST_LETTERS // len(compact(explorer.player.frame)))
    chosen = plan(explorer, prose, budget)
    opening = chosen.places.index(tuple(axis.opening for axis in chosen.axes))
    buttons = [(label, aimed(explorer, chosen, aim)) for label, aim in explorer.aims.items()]
    return {
        "description": explorer.description,
        "controls": [described(explorer.controls[axis.name], axis) for axis in chosen.axes],
        "opening": opening,
        "buttons": [{"label": label, "to": to} for label, to in buttons],
        "reset": explorer.reset_button.description,
        "drags": drags(explorer, chosen),
        "stride": chosen.stride,
        "note": note(chosen),
        "packed": squeezed(filmed(explorer, chosen)),
    }


def filmed(explorer: Explorer, chosen: Plan) -> dict[str, Any]:
    patterns, opening, frames = Patterns(), explorer.values, []
    backdrops: list[Layer] = []
    for place in chosen.places:
        try:
            backdrop, frame = explorer.layers(opening | chosen.values(place))
        except Exception as error:
            backdrop, frame = explorer.player.backdrop, explorer.player.frame | failure(error)
        if backdrop not in backdrops:
            backdrops.append(backdrop)
        pieces = patterns.add(compact([frame.pop("svg"), frame.pop("names")]))
        frames.append(frame | {"place": place, "on": backdrops.index(backdrop), "pieces": pieces})
    explorer.layers(opening)  # `draw` may have changed limits and titles
    return {"patterns": patterns.table(), "backdrops": backdrops, "frames": frames}


def described(control: Any, axis: Axis) -> dict[str, Any]:
    if axis.grip is not None:
        return {"texts": [""] * len(axis.stops)}
    if is_slider(control):
        kind, texts = "slider", [f"{stop:{control.readout_format}}" for stop in axis.stops]
    elif isinstance(control, w.Checkbox):
        kind, texts = "checkbox", ["", ""]
    else:
        kind, texts = "menu", list(control._options_labels)
    return {"kind": kind, "label": control.description, "texts": texts}


def aimed(explorer: Explorer, chosen: Plan, aim: Callable[..., Values]) -> list[int]:
    """For each frame, the one that is nearest to where a button goes from it."""
    places, found = np.array(chosen.places), []
    for place in chosen.places:
        target = explorer.on_steps(aim(**explorer.values | chosen.values(place)))
        stops = [
            nearest_stop(axis, target[axis.name]) if axis.name in target else stop
            for axis, stop in zip(chosen.axes, place, strict=True)
        ]
        found.append(int(np.abs(places - stops).sum(axis=1).argmin()))
    return found


def nearest_stop(axis: Axis, value: Any) -> int:
    if axis.grip is None and value in axis.stops:
        return axis.stops.index(value)
    gaps = np.subtract(axis.stops, value).reshape(len(axis.stops), -1)
    return int(np.linalg.norm(gaps, axis=1).argmin())


def drags(explorer: Explorer, chosen: Plan) -> list[dict[str, Any]]:
    """What each grip does, found by trying it across its panel."""
    found, trials = [], []
    for i, (grip, to_page, (corner, size)) in enumerate(boxed_grips(explorer)):
        middle, to_data = corner + size / 2, to_page.inverted()

        def asked(step: Any, grip: Any = grip, to_data: Any = to_data, at: Any = middle) -> Values:
            return grip.values(to_data, at, at + step)  # type: ignore[no-any-return]

        trial = [asked(size * share) for share in product([-0.43, 0.02, 0.41], repeat=2)]
        trials.append(np.array([repr(values) for values in trial]).reshape(3, 3))
        moved = [
            j
            for j, axis in enumerate(chosen.axes)
            if axis.name in trial[0] and axis.grip in (None, i)
        ]
        heeds = [int((by != by[0]).any()) for by in (trials[-1], trials[-1].T)]
        found.append({"axes": moved, "heeds": heeds})
        if grip.xy is None:
            found[-1]["gears"] = [gear(chosen.axes[j], asked) for j in moved]
    for drag, trial in zip(found, trials, strict=True):
        drag["twins"] = [i for i, other in enumerate(trials) if (other == trial).all()]
    return found


def gear(axis: Axis, asked: Callable[[Any], Values]) -> dict[str, Any] | None:
    """How far a pixel across or down a surface moves a slider, and whether that goes round."""
    if not all(isinstance(stop, int | float) for stop in axis.stops):
        return None
    here, across, down, *far = (
        asked(step)[axis.name] for step in [(0, 0), (1, 0), (0, 1), (1e4, 1e4), (-1e4, -1e4)]
    )
    wraps = all(axis.stops[0] < value < axis.stops[-1] for value in far)
    rates = [round(float(value - here), 9) for value in (across, down)]
    return {"stops": axis.stops, "rates": rates, "wraps": bool(wraps)}


def note(chosen: Plan) -> str:
    if chosen.singly:
        return _(
            "On this page, things move one at a time and in steps. In the notebook, all are free."
        )
    return _("This page moves in larger steps than the notebook.") if chosen.coarse else ""
