"""Where names go: each by its point, clear of the marks and of the other names.

This is plane geometry in points. A place is a complex number, and so is half a box's size.
"""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pedagogy.maths import Array

DIRECTIONS = np.exp(2j * np.pi * np.arange(16) / 16)
REACHES = np.array([0, 0.9, 1.9, 3.4, 5.5, 8.5])  # beyond the point's own mark, in type sizes
# Fines, which are weighed against a leader's length in points.
RIVAL, CROSSING, COVER, STRIKE, OVERLAP = 25, 30, 120, 400, 2000
SWEEPS, MOST_OBSTACLES = 4, 300
FEW_DOTS = 100  # of fewer, a name may cover none


class Boxes(NamedTuple):
    """Names in their places. A leader runs from `start` to `end`, unless these are the same."""

    centre: Array
    half: Array
    start: Array
    end: Array

    def at(self, index: Any) -> "Boxes":
        return Boxes(*(field[index] for field in self))

    def put(self, index: Any, others: "Boxes") -> None:
        for field, values in zip(self, others, strict=True):
            field[index] = values

    def joined(self, others: "Boxes") -> "Boxes":
        return Boxes(*map(np.append, self, others))


def unplaced(count: int) -> Boxes:
    return Boxes(*np.zeros((4, count), complex))


def cross(a: Array, b: Array) -> Array:
    return a.real * b.imag - a.imag * b.real


def distance(centre: Array, half: Array, points: Array) -> Array:
    """From boxes to points: 0 for a point inside."""
    dx = np.maximum(np.abs(points.real - centre.real) - half.real, 0)
    dy = np.maximum(np.abs(points.imag - centre.imag) - half.imag, 0)
    return np.sqrt(dx * dx + dy * dy)


def overlap(a: Boxes, b: Boxes) -> Array:
    """How deep two boxes are in each other. Side by side they need a gap, or they read as one."""
    apart, reach = a.centre - b.centre, a.half + b.half
    return np.minimum(reach.real + 2 - np.abs(apart.real), reach.imag - np.abs(apart.imag))


def strikes(start: Array, end: Array, centre: Array, half: Array) -> Array:
    """Whether segments run through boxes: no side of either separates them."""
    along, apart = (end - start) / 2, centre - (start + end) / 2
    dx, dy = np.abs(along.real), np.abs(along.imag)
    near = (np.abs(apart.real) < half.real + dx) & (np.abs(apart.imag) < half.imag + dy)
    return near & (np.abs(cross(along, apart)) < half.real * dy + half.imag * dx)


def crossing(a: Boxes, b: Boxes) -> Array:
    """Whether two leaders cross: the ends of each lie on both sides of the other."""
    u, v, w = a.end - a.start, b.end - b.start, b.start - a.start
    area, s, t = cross(u, v), cross(w, v), cross(w, u)
    return (s * (area - s) > 1e-9) & (t * (area - t) > 1e-9)


def conflicts(options: Boxes, placed: Boxes) -> Array:
    """The fine on each option for what it does to the names already placed."""
    a = options.at(np.s_[:, None])
    depth = overlap(a, placed)
    struck = strikes(a.start, a.end, placed.centre, placed.half)
    struck |= strikes(placed.start, placed.end, a.centre, a.half)
    fines = (depth > 0) * (OVERLAP + 100 * depth) + STRIKE * struck
    return (fines + CROSSING * crossing(a, placed)).sum(axis=1)


class Scene(NamedTuple):
    """What names must keep clear of."""

    size: complex  # of the axes, whose lower left corner is 0
    dots: Array
    radius: float  # of a dot
    tails: Array  # of the arrows
    tips: Array
    rim: Array  # points on a line that a name had better not cross
    em: float  # the size of the type

    def options(self, point: complex, half: complex, arrow: int | None) -> tuple[Boxes, Array]:
        """The places around a point, and the fine on each. `arrow` ends at it, if one does."""
        clearance = (self.radius if arrow is None else 1) + 1.5
        reach = np.repeat(REACHES * self.em, len(DIRECTIONS))
        direction = np.tile(DIRECTIONS, len(REACHES))
        end = point + (clearance + reach) * direction
        sideways, upwards = np.clip([1.6 * direction.real, 1.6 * direction.imag], -1, 1)
        centre = end + half.real * sideways + 1j * half.imag * upwards
        centres, halves = centre[:, None], np.full(len(centre), half)

        to_dots = distance(centres, halves[0], self.dots)
        covered = (to_dots < self.radius).sum(axis=1)
        fines = reach + COVER * np.sqrt(covered) + 2 * np.abs(upwards)
        fines += RIVAL * (distance(centres, halves[0], self.rim) < 1).any(axis=1)
        barred = self.outside(centre, halves) | (covered > 0) & (len(self.dots) < FEW_DOTS)
        barred |= strikes(self.tails, self.tips, centres, halves[0] + 1 + 1j).any(axis=1)

        # A name that is nearer to another mark than to its own needs a leader, and room for one.
        if arrow is None:
            to_rivals = to_dots[:, np.abs(self.dots - point) > 0.5]
            fines += 8 * (reach > 0) * (np.abs(upwards) < 0.1)  # a level leader passes for a minus
            passed = strikes(end[:, None], np.array(point), self.dots, np.array(2 + 2j))
            fines += CROSSING * passed[:, np.abs(self.dots - point) > 3].any(axis=1)
        else:
            others = np.abs(self.tips - point) > 0.5
            shafts = np.linspace(self.tails[others], self.tips[others], 32).ravel()
            to_rivals = distance(centres, halves[0], shafts)
            outwards = np.exp(1j * np.angle(point - self.tails[arrow]))
            fines += 8 * (1 - (direction / outwards).real)
        own = distance(centre, halves, np.array(point))
        rival = to_rivals.min(axis=1, initial=np.inf)
        mistakable = rival < own + 1.5
        barred |= mistakable & (reach == 0)
        if arrow is not None:  # even with a leader, it must lie by its own arrow
            barred |= (rival < 0.6 * own) | (reach > 4 * self.em)
        fines += mistakable * RIVAL * (1 if arrow is None else 3)
        fines[barred] = np.inf
        return Boxes(centre, halves, np.where(reach, point, end), end), fines

    def outside(self, centre: Array, half: Array) -> Array:
        low, high = centre - half, self.size - centre - half
        return np.min([low.real, low.imag, high.real, high.imag], axis=0) < 1


def scattered(choices: list[tuple[Boxes, Array]], fixed: Boxes) -> tuple[Boxes, Array]:
    """A place for each name, and whether it has a clear one.

    In turn, each takes its cheapest option, given where the others stand. A name with no clear
    place takes the least bad, which prompts its neighbours to move. In the last turn it gives up.
    """
    count = len(choices)
    boxes = unplaced(count).joined(fixed)
    present = np.arange(len(boxes.centre)) >= count
    for sweep in range(SWEEPS + 1):
        moved = False
        for i, (options, fines) in enumerate(choices):
            present[i] = False
            clashes = conflicts(options, boxes.at(present))
            totals = fines + clashes
            if sweep == SWEEPS:
                totals[clashes >= STRIKE] = np.inf
            best = totals.argmin()
            present[i] = np.isfinite(totals[best])
            moved |= clashes[best] >= STRIKE or sweep > 0 and boxes.end[i] != options.end[best]
            moved |= sweep == 0 and clashes[fines.argmin()] > 0
            boxes.put(i, options.at(best))
        if not moved:
            break
    return boxes.at(np.s_[:count]), present[:count]


def column_edge(scene: Scene, side: int, width: float) -> float:
    """Where a column of names starts: beyond all the marks if there is room for it there."""
    marks = np.r_[scene.dots, scene.tips, scene.rim].real
    if side > 0:
        return min(marks.max() + 1.2 * scene.em, scene.size.real - width - 2)
    return max(marks.min() - 1.2 * scene.em, width + 2)


def thinned(dots: Array) -> Array:
    """One dot to each square of a grid just coarse enough, so a large cloud keeps its outline."""
    square = 4.0
    while len(dots) > MOST_OBSTACLES:
        cells = np.floor(dots.real / square) * 2**20 + np.floor(dots.imag / square)
        dots, square = dots[~pd.Series(cells).duplicated().to_numpy()], 1.3 * square
    return dots


def column(scene: Scene, tips: Array, half: Array, side: int) -> Boxes:
    """Names one above the other on one side, each as level with its tip as the others allow."""
    edge, height = column_edge(scene, side, 2 * half.real.max()), scene.size.imag
    pitch = min(2 * half.imag.max() + 2, (height - 2) / len(tips))
    order = np.argsort(tips.imag, kind="stable")
    steps = pitch * np.arange(len(tips))
    # Less their steps, the heights must not fall: meet halfway wherever they would.
    wanted = tips.imag[order] - steps
    level = (np.maximum.accumulate(wanted) + np.minimum.accumulate(wanted[::-1])[::-1]) / 2
    ends = np.empty(len(tips), complex)
    ends[order] = edge + 1j * (
        level.clip(1 + pitch / 2, height - 1 - pitch / 2 - steps[-1]) + steps
    )
    leaders = Boxes(ends, half, tips, ends)
    # Two names whose leaders cross change places. That shortens them, so it comes to an end.
    while len(crossed := np.argwhere(crossing(leaders.at(np.s_[:, None]), leaders))):
        ends[crossed[0]] = ends[crossed[0][::-1]]
    return Boxes(ends + side * (half.real + 1), half, tips, ends)
