"""Which of an explorer's frames to record, when its controls have too many combinations.

Each control is an axis with some stops, and a place is one stop on every axis. Sliders and menus
are recorded in every combination, so that none moves another. A handle that drags a `State` is an
axis too, but of those only one at a time leaves its opening stop.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import count, product
from math import floor, isclose, log10, prod, sqrt
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np

from pedagogy.maths import Array
from pedagogy.widgets.controls import State, is_slider, options, snapped
from pedagogy.widgets.explorer import Explorer, Values
from pedagogy.widgets.pointing import Grip

Place = tuple[int, ...]
ROUND = (1, 2, 2.5, 5)  # times a power of ten: the strides that a coarser slider takes
NUMBER = re.compile(r"(?<![\w.])([-−]?)(\d+(?:[.,]\d+)*)")


class Axis(NamedTuple):
    name: str  # of its control
    stops: list[Any]
    opening: int
    grip: int | None = None  # the handle, if the control is a State


class Plan(NamedTuple):
    axes: list[Axis]
    places: list[Place]
    coarse: bool  # does some control skip values?
    singly: bool  # does moving one thing send another back?
    stride: float  # pixels between the stops of a handle

    def values(self, place: Place) -> Values:
        """Those that differ from the opening ones."""
        moved = ((axis, i) for axis, i in zip(self.axes, place, strict=True) if i != axis.opening)
        return {axis.name: axis.stops[i] for axis, i in moved}


def numbers_in(prose: str) -> set[float]:
    """Every number that the text may mean. A comma can part decimals, thousands or numbers."""
    found = set()
    for minus, digits in NUMBER.findall(prose.replace("{,}", ",")):
        for text in {digits.replace(",", "."), digits.replace(",", ""), *digits.split(",")}:
            if text.count(".") < 2:
                found |= {float(text), -float(text) if minus else float(text)}
    return found


def all_stops(control: Any) -> list[Any]:
    if is_slider(control):
        steps = range(round((control.max - control.min) / control.step) + 1)
        return [snapped(control, control.min + i * control.step) for i in steps]
    return [False, True] if isinstance(control, w.Checkbox) else options(control)


def round_strides(step: float) -> Iterator[float]:
    for power in count(floor(log10(step))):
        for stride in (each * 10.0**power for each in ROUND):
            if stride > step and is_multiple(stride, step):
                yield stride


def is_multiple(value: float, stride: float) -> bool:
    return isclose(value / stride, round(value / stride), abs_tol=1e-6)


def ladder(control: Any, wanted: Iterable[Any]) -> list[list[Any]]:
    """A control's lists of stops, from the coarsest to the whole. Each has those `wanted`."""
    if not is_slider(control):
        return [all_stops(control)]
    kept = {control.value, control.min, control.max, *wanted}
    stops = all_stops(control)
    rungs = [kept | {*stops}]
    for stride in round_strides(control.step):
        if 2 * stride > control.max - control.min:
            break
        rungs.append(kept | {value for value in stops if is_multiple(value, stride)})
    return sorted(map(sorted, [*rungs, kept]), key=len)


def wanted_stops(explorer: Explorer, prose: str) -> dict[str, list[Any]]:
    """For each slider, the values that the prose mentions and those to which a button goes."""
    sliders = {name: c for name, c in explorer.controls.items() if is_slider(c)}
    mentioned, opening = sorted(numbers_in(prose)), explorer.values
    wanted = {
        name: [snapped(c, x) for x in mentioned if isclose(snapped(c, x), x, abs_tol=1e-9)]
        for name, c in sliders.items()
    }
    ends = [opening | {name: end} for name, c in sliders.items() for end in (c.min, c.max)]
    for aim, start in product(explorer.aims.values(), [opening, *ends]):
        for name, target in explorer.on_steps(aim(**start)).items():
            wanted.get(name, []).append(target)
    return wanted


def finest(ladders: list[list[list[Any]]], budget: int) -> list[list[Any]]:
    """A rung of each ladder, within the budget. The control that has lost most climbs first."""
    rungs = [0] * len(ladders)

    def size(i: int, up: int = 0) -> int:
        return len(ladders[i][rungs[i] + up])

    def can_climb(i: int) -> bool:
        others = prod(size(j) for j in range(len(rungs)) if j != i)
        return rungs[i] + 1 < len(ladders[i]) and others * size(i, 1) <= budget

    while climbers := list(filter(can_climb, range(len(rungs)))):
        rungs[min(climbers, key=lambda i: size(i, 1) / sqrt(len(ladders[i][-1])))] += 1
    return [own[rung] for own, rung in zip(ladders, rungs, strict=True)]


def boxed_grips(explorer: Explorer) -> list[tuple[Grip, Any, Array]]:
    """Each grip on show, with data → page, and the corner and the size of its panel."""
    shown = explorer.player.backdrop["grips"] + explorer.player.frame["grips"]
    boxes = (np.reshape(grip["box"], (2, 2)) for grip in shown)
    return [(*grip, box) for grip, box in zip(explorer.grips, boxes, strict=False)]


def handle_axes(explorer: Explorer, budget: int) -> tuple[list[Axis], float]:
    """For each handle of a State, its values over a lattice; and that lattice's spacing."""
    found: list[tuple[int, str, Grip, Any, Array]] = []
    for i, (grip, to_page, box) in enumerate(boxed_grips(explorer)):
        asked = {} if grip.xy is None else grip.move(*map(float, grip.xy))
        states = [name for name in asked if isinstance(explorer.controls[name], State)]
        found += [(i, name, grip, to_page, box) for name in states[:1]]
    area = sum(box[1].prod() for *_, box in found)
    stride, axes = float(np.ceil(sqrt(area / max(1, budget)))), []
    for i, name, grip, to_page, box in found:
        state, home = explorer.controls[name], to_page.transform(grip.xy)
        lines = map(np.arange, box[0] + (home - box[0]) % stride, box.sum(axis=0), [stride] * 2)
        pointers = to_page.inverted().transform(list(product(*lines)))
        reached = (state.allowed(grip.move(x, y)[name]) for x, y in pointers.tolist())
        axes.append(Axis(name, list(dict.fromkeys([state.value, *reached])), 0, i))
    return axes, stride


def one_at_a_time(axes: list[Axis]) -> list[Place]:
    home = tuple(axis.opening for axis in axes)
    moved = (
        (*home[:i], stop, *home[i + 1 :])
        for i, axis in enumerate(axes)
        for stop in range(len(axis.stops))
    )
    return list(dict.fromkeys([home, *moved]))


def plan(explorer: Explorer, prose: str, budget: int) -> Plan:
    """About `budget` places at most, unless the stops that must be kept are more than that."""
    wanted = wanted_stops(explorer, prose)
    controls = {name: c for name, c in explorer.controls.items() if all_stops(c)}
    ladders = [ladder(control, wanted.get(name, ())) for name, control in controls.items()]
    fewest = prod(len(own[0]) for own in ladders)
    if singly := fewest > budget:
        chosen = [finest([own], budget // len(ladders))[0] for own in ladders]
    else:
        chosen = finest(ladders, budget)
    axes = [
        Axis(name, stops, stops.index(control.value))
        for (name, control), stops in zip(controls.items(), chosen, strict=True)
    ]
    if singly:
        grid, sparse = one_at_a_time(axes), [tuple(axis.opening for axis in axes)]
    else:
        grid = list(product(*(range(len(stops)) for stops in chosen)))
        kept = (map(stops.index, own[0]) for stops, own in zip(chosen, ladders, strict=True))
        sparse = list(product(*kept))
    handles, stride = handle_axes(explorer, budget // len(sparse))
    home, *dragged = one_at_a_time(handles)
    places = [place + home for place in grid] + [a + b for b in dragged for a in sparse]
    coarse = any(len(stops) < len(own[-1]) for stops, own in zip(chosen, ladders, strict=True))
    return Plan(axes + handles, places, coarse or bool(handles), singly or len(handles) > 1, stride)
