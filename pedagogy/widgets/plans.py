"""Which of an explorer's frames to record, when its controls have too many combinations.

Each control is an axis with some stops, and a place is one stop on every axis. Sliders and menus
are recorded in every combination, so that none moves another. A handle that drags a `State` is an
axis too, but of those only one at a time leaves its opening stop.
"""

from collections.abc import Iterator
from itertools import product
from math import ceil, isclose, prod, sqrt
from typing import Any, NamedTuple

from pedagogy.widgets.controls import State, is_slider, snapped
from pedagogy.widgets.explorer import Explorer, Values
from pedagogy.widgets.gestures import gestures
from pedagogy.widgets.stops import finest, ladder, numbers_in, positions

Place = tuple[int, ...]
SMOOTH = 50  # stops: a slider with more than this in the notebook has no greater claim here


class Axis(NamedTuple):
    name: str  # of its control
    stops: list[Any]
    opening: int
    grip: int | None = None  # the handle, if the control is a State


class Plan(NamedTuple):
    axes: list[Axis]
    places: list[Place]  # in order, so those along any one axis are too
    stride: float  # pixels between the stops of a State's handle

    def values(self, place: Place) -> Values:
        """Those that differ from the opening ones."""
        moved = ((axis, i) for axis, i in zip(self.axes, place, strict=True) if i != axis.opening)
        return {axis.name: axis.stops[i] for axis, i in moved}


def opening(axes: list[Axis]) -> Place:
    return tuple(axis.opening for axis in axes)


def mentioned(explorer: Explorer, prose: str) -> Iterator[tuple[str, Any]]:
    """The sliders' values that a number of the prose may mean: as it is, or as a handle's place."""
    numbers = numbers_in(prose)
    meant = [dict.fromkeys(explorer.controls, number) for number in numbers]
    for gesture, number in product(gestures(explorer), numbers):
        meant += [values for values in gesture.dragged_to(number) if len(values) == 1]
    for name, value in (pair for values in meant for pair in values.items()):
        control = explorer.controls[name]
        if is_slider(control) and isclose(snapped(control, value), value, abs_tol=1e-9):
            yield name, snapped(control, value)


def targets(explorer: Explorer) -> Iterator[tuple[str, Any]]:
    """Where the buttons go, from the opening values and from either end of each slider."""
    sliders = {name: c for name, c in explorer.controls.items() if is_slider(c)}
    ends = [{name: end} for name, c in sliders.items() for end in (c.min, c.max)]
    for aim, start in product(explorer.aims.values(), [{}, *ends]):
        yield from explorer.on_steps(aim(**explorer.values | start)).items()


def weight(explorer: Explorer, name: str) -> float:
    """A control's claim to stops. What can be dragged is what the picture is about."""
    grips = sum(name in gesture.asked() for gesture in gestures(explorer))
    return (1 + grips) * sqrt(min(positions(explorer.controls[name]), SMOOTH))


def one_at_a_time(axes: list[Axis]) -> set[Place]:
    home = opening(axes)
    moves = ((i, stop) for i, axis in enumerate(axes) for stop in range(len(axis.stops)))
    return {home, *((*home[:i], stop, *home[i + 1 :]) for i, stop in moves)}


def of_controls(explorer: Explorer, prose: str, budget: int) -> tuple[Plan, list[Place]]:
    """A plan for the sliders and menus, and those of its places that matter most."""
    controls = {name: c for name, c in explorer.controls.items() if positions(c)}
    wanted = [*mentioned(explorer, prose), *targets(explorer)]
    ladders = [
        ladder(control, (value for whose, value in wanted if whose == name), budget)
        for name, control in controls.items()
    ]
    if singly := prod(len(own[0]) for own in ladders) > budget:
        chosen = [finest([own], [1], budget // len(ladders))[0] for own in ladders]
    else:
        chosen = finest(ladders, [weight(explorer, name) for name in controls], budget)
    axes = [
        Axis(name, stops, stops.index(control.value))
        for (name, control), stops in zip(controls.items(), chosen, strict=True)
    ]
    if singly:
        return Plan(axes, list(one_at_a_time(axes)), 0), [opening(axes)]
    kept = (map(stops.index, own[0]) for stops, own in zip(chosen, ladders, strict=True))
    every = product(*(range(len(stops)) for stops in chosen))
    return Plan(axes, list(every), 0), list(product(*kept))


def of_handles(explorer: Explorer, budget: int) -> Plan:
    """A plan for the handles that drag a State: each in turn goes all over its panel."""
    found = [
        (i, gesture, name, state)
        for i, gesture in enumerate(gestures(explorer))
        for name in gesture.asked()
        if isinstance(state := explorer.controls[name], State) and gesture.grip.xy is not None
    ]
    stride, axes = ceil(sqrt(sum(each[1].size.prod() for each in found) / budget)), []
    for i, gesture, name, state in found:
        reached = (state.allowed(values[name]) for values in gesture.lattice(stride))
        axes.append(Axis(name, list(dict.fromkeys([state.value, *reached])), 0, i))
    return Plan(axes, list(one_at_a_time(axes)), stride)


def plan(explorer: Explorer, prose: str, budget: int) -> Plan:
    """At most `budget` places for the controls, and about as many for the handles of a State."""
    controls, main = of_controls(explorer, prose, budget)
    handles = of_handles(explorer, budget // len(main))
    places = {place + opening(handles.axes) for place in controls.places}
    places |= {place + dragged for place, dragged in product(main, handles.places)}
    return Plan(controls.axes + handles.axes, sorted(places), handles.stride)
