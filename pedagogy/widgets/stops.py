"""The values at which a control is recorded: all of them, or rounder and fewer."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from math import ceil, floor, isclose, log10, prod
from typing import Any

import ipywidgets as w
import numpy as np

from pedagogy.widgets.controls import is_slider, options, snapped

Ladder = list[list[Any]]  # a control's lists of stops, from the coarsest up

ROUND = (1, 2, 2.5, 5)  # times a power of ten: the strides that a coarser slider takes
REPEATS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)  # of each stride, on a slider whose strides widen
NUMBER = re.compile(r"(?<![\w.])([-−]?)(\d+(?:[.,]\d+)*)")


def numbers_in(prose: str) -> list[float]:
    """Every number that the text may mean. A comma can part decimals, thousands or numbers."""
    found = set()
    for minus, digits in NUMBER.findall(prose.replace("{,}", ",")):
        for text in {digits.replace(",", "."), digits.replace(",", ""), *digits.split(",")}:
            if text.count(".") < 2:
                found.add(-float(text) if minus else float(text))
    return sorted(found)


def choices(control: Any) -> list[Any]:
    """The values of a menu or a checkbox. Other controls have none."""
    return [False, True] if isinstance(control, w.Checkbox) else options(control)


def positions(control: Any) -> int:
    """How many values a control offers in the notebook; 0 if a page has no such control."""
    if is_slider(control):
        return int(round((control.max - control.min) / control.step)) + 1
    return len(choices(control))


def round_strides(control: Any) -> list[float]:
    """A slider's step, and the round multiples of it that fit at least twice in its span."""
    step, span = control.step, control.max - control.min
    powers = range(floor(log10(step)), ceil(log10(span + step)))
    strides = (each * 10.0**power for power, each in product(powers, ROUND))
    wider = (stride for stride in strides if step < stride <= span / 2)
    return [step, *(stride for stride in wider if isclose(stride / step, round(stride / step)))]


def multiples(control: Any, stride: float, kept: set[Any], most: float = np.inf) -> set[Any]:
    """A slider's stops at this stride. A value that is kept takes the place of the nearest."""
    start, room = control.min - control.min % stride, 0.45 * stride
    if stride == control.step:
        start, room = control.min, 0
    stops = {snapped(control, x) for x in np.arange(start, min(control.max, most), stride)}
    return {stop for stop in stops if all(abs(stop - value) > room for value in kept)}


def is_count(control: Any) -> bool:
    """Whole numbers that open near the low end, as n does. The small ones differ most."""
    low, value, high = control.min, control.value, control.max
    return isinstance(control, w.IntSlider) and low >= 0 and 8 * (value - low) < high - low


def ladder(control: Any, wanted: Iterable[Any], budget: int) -> Ladder:
    """Every rung has the opening value, both ends, and the values `wanted`."""
    if not is_slider(control):
        return [choices(control)]
    kept, strides = {control.value, control.min, control.max, *wanted}, round_strides(control)
    rungs = [multiples(control, s, kept) for s in strides if control.max - control.min < budget * s]
    if is_count(control):
        rungs[1:] = [
            {stop for s in strides for stop in multiples(control, s, kept, (repeats + 0.5) * s)}
            for repeats in REPEATS
        ]
    return sorted((sorted(kept | rung) for rung in [set(), *rungs]), key=len)


def finest(ladders: Sequence[Ladder], weights: Sequence[float], budget: int) -> list[list[Any]]:
    """A rung of each, so that the combinations fit the budget. A heavier one gets more stops."""
    rungs = [0] * len(ladders)

    def size(i: int, up: int = 0) -> int:
        return len(ladders[i][rungs[i] + up])

    def can_climb(i: int) -> bool:
        others = prod(size(j) for j in range(len(rungs)) if j != i)
        return rungs[i] + 1 < len(ladders[i]) and others * size(i, 1) <= budget

    while climbers := list(filter(can_climb, range(len(rungs)))):
        rungs[min(climbers, key=lambda i: size(i) / weights[i])] += 1
    return [own[rung] for own, rung in zip(ladders, rungs, strict=True)]
