"""An explorer as data, for a web page that has no Python. `browser/replay.js` plays it.

A recording's keys are:

controls   [{kind, label, texts}], one for each axis of plans.py. A handle's has no kind
opening    the number of the first frame, to which `reset` goes back
buttons    [{label, to}], where `to` has a frame's number for each frame
drags      for each grip: the `axes` that it moves, whether it `heeds` across and down, its
           `twins`, which do the same, and a surface's `gears`
fold       see folding.py; `foldNote` is shown while the picture is folded
note       what the page lacks, in words
packed     {patterns, backdrops, frames}: a frame has its `place`, and `pieces` of packing.py
"""

from collections.abc import Callable
from math import prod
from typing import Any

import ipywidgets as w
import numpy as np

from pedagogy.locale import _
from pedagogy.widgets.controls import is_slider, option_texts
from pedagogy.widgets.explorer import Explorer, Values, failure
from pedagogy.widgets.folding import folded
from pedagogy.widgets.frames import Layer
from pedagogy.widgets.gestures import gestures
from pedagogy.widgets.packing import Patterns, compact, squeezed
from pedagogy.widgets.plans import Axis, Plan, opening, plan
from pedagogy.widgets.stops import positions

SCRIPTS = (
    *("grips.js", "names.js", "player.js"),
    *("unpack.js", "reel.js", "fold.js", "controls.js", "replay.js"),
)
STYLES = ("player.css", "replay.css")
FEWEST_FRAMES, MOST_FRAMES = 50, 800
MOST_LETTERS = 30_000_000  # in all the frames, before they are packed
BLANK: Layer = {"svg": "", "names": [], "grips": []}


def record(explorer: Explorer, prose: str = "") -> dict[str, Any]:
    """Its frames and captions, among them those for every number that `prose` mentions."""
    chosen = plan(explorer, prose, budget(explorer))
    buttons = {label: aimed(explorer, chosen, aim) for label, aim in explorer.aims.items()}
    return {
        "controls": [described(explorer.controls[axis.name], axis) for axis in chosen.axes],
        "opening": chosen.places.index(opening(chosen.axes)),
        "buttons": [{"label": label, "to": to} for label, to in buttons.items() if to],
        "reset": explorer.reset_button.description,
        "drags": drags(explorer, chosen),
        "stride": chosen.stride,
        "fold": folded(explorer),
        "foldNote": _(
            "On this narrow screen, the right-hand part of the picture is below the left."
        ),
        "note": note(explorer, chosen, all(buttons.values())),
        "packed": squeezed(filmed(explorer, chosen)),
    }


def budget(explorer: Explorer) -> int:
    """How many frames to record: fewer if they are large."""
    affordable = MOST_LETTERS // len(compact(explorer.player.frame))
    return min(max(FEWEST_FRAMES, affordable), MOST_FRAMES)


def filmed(explorer: Explorer, chosen: Plan) -> dict[str, Any]:
    patterns, frames, backdrops = Patterns(), [], [explorer.player.backdrop]
    for place in chosen.places:
        try:
            backdrop, frame = explorer.layers(explorer.values | chosen.values(place))
        except Exception as error:  # the notebook too would show it, and go on
            backdrop, frame = backdrops[0], BLANK | failure(error)
        if backdrop not in backdrops:
            backdrops.append(backdrop)
        pieces = patterns.add(compact([frame.pop("svg"), frame.pop("names")]))
        frames.append(frame | {"place": place, "on": backdrops.index(backdrop), "pieces": pieces})
    explorer.layers(explorer.values)  # `draw` may have changed limits and titles
    return {"patterns": patterns.table(), "backdrops": backdrops, "frames": frames}


def described(control: Any, axis: Axis) -> dict[str, Any]:
    if axis.grip is not None:
        return {"texts": [""] * len(axis.stops)}
    if is_slider(control):
        kind, texts = "slider", [readout(control, stop) for stop in axis.stops]
    elif isinstance(control, w.Checkbox):
        kind, texts = "checkbox", ["", ""]
    else:
        kind, texts = "menu", option_texts(control)
    return {"kind": kind, "label": control.description, "texts": texts}


def readout(control: Any, value: float) -> str:
    try:
        return format(value + 0, control.readout_format)  # adding 0 turns −0.0 into 0.0
    except ValueError:  # a format that only the notebook's browser knows
        return f"{value:g}"


def aimed(explorer: Explorer, chosen: Plan, aim: Callable[..., Values]) -> list[int]:
    """For each frame, the one nearest to where a button goes from it. Empty if it sets a State."""
    if not all(positions(explorer.controls[name]) for name in aim(**explorer.values)):
        return []
    places, found = np.array(chosen.places), []
    for place in chosen.places:
        target = explorer.on_steps(aim(**explorer.values | chosen.values(place)))
        stops = [
            nearest_stop(axis.stops, target[axis.name]) if axis.name in target else stop
            for axis, stop in zip(chosen.axes, place, strict=True)
        ]
        found.append(int(np.abs(places - stops).sum(axis=1).argmin()))
    return found


def nearest_stop(stops: list[Any], value: Any) -> int:
    return stops.index(value) if value in stops else int(np.abs(np.subtract(stops, value)).argmin())


def drags(explorer: Explorer, chosen: Plan) -> list[dict[str, Any]]:
    found, outcomes = [], [gesture.outcomes().tolist() for gesture in gestures(explorer)]
    for i, gesture in enumerate(gestures(explorer)):
        surface = gesture.grip.xy is None  # which only sliders can follow
        names = [n for n in gesture.asked() if not surface or is_slider(explorer.controls[n])]
        moved = {j: a for j, a in enumerate(chosen.axes) if a.name in names and a.grip in (None, i)}
        twins = [j for j, other in enumerate(outcomes) if other == outcomes[i]]
        gears = [gesture.gear(a.name, a.stops) for a in moved.values()] if surface else None
        found.append({"axes": [*moved], "heeds": gesture.heeds(), "twins": twins, "gears": gears})
    return found


def note(explorer: Explorer, chosen: Plan, every_button: bool) -> str:
    said, axes, controls = [], chosen.axes, explorer.controls
    if len(chosen.places) < prod(len(axis.stops) for axis in axes):
        said.append(
            _(
                "On this page, things move one at a time and in steps. "
                "In the notebook, all are free."
            )
        )
    elif any(a.grip is not None or len(a.stops) < positions(controls[a.name]) for a in axes):
        said.append(_("This page moves in larger steps than the notebook."))
    if not every_button or controls.keys() - {axis.name for axis in axes}:
        said.append(_("Some controls work only in the notebook."))
    return " ".join(said)
