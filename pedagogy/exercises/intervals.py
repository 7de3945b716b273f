"""An exercise's rules as intervals, so that a web page can mark an answer by comparing alone."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from pedagogy.exercises.answers import as_words
from pedagogy.exercises.rounding import READ, Slack, last_places, leeway, nth_place
from pedagogy.exercises.rules import Chosen, Condition, Near, Rule, lengths
from pedagogy.maths import Array

Intervals = tuple[tuple[float, float], ...]  # the values that one entry may have
Box = list[Intervals]  # those of each entry, row by row


class Numbering(dict[Any, int]):
    """Gives each new thing the next number, so that what is shared is written once."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def turning_points(right: Array, digits: int, slack: Slack) -> Array:
    """Every value at which an entry can turn from wrong to right or back: a column for each entry.

    A number with fewer digits has more leeway, so round numbers lie as islands beyond the rest.
    """
    size = np.abs(right) + leeway(right, 0 * right, digits, slack)
    place = 10.0 ** np.arange(-READ - 1, 2)[:, None] * nth_place(size, 1)
    reach = leeway(right, np.r_[place, 0 * place[:1]], digits, slack)
    low, high = right - reach, right + reach
    rounds = [f(edge[:-1] / place) * place for edge in (low, high) for f in (np.floor, np.ceil)]
    islands = np.concatenate(rounds)
    # Just under a power of ten, the digits that are read are worth a tenth as much.
    shores = [islands * (1 + s * 1e-9) for s in (-1, 1)]
    shores = [islands + np.sign(x - islands) * nth_place(x, READ) / 2 for x in shores]
    return np.clip(np.concatenate([low, high, *shores]), low.min(axis=0), high.max(axis=0))


def accepted(right: Array, digits: int, slack: Slack) -> Box:
    """The values that count as each entry, found by asking on both sides of each turning point."""
    right = right.ravel()
    points = np.sort(turning_points(right, digits, slack), axis=0)
    points = np.reshape([float(f"{x:.12g}") for x in points.flat], points.shape)
    probes = np.empty((2 * len(points) - 1, len(right)))
    probes[::2], probes[1::2] = points, (points[1:] + points[:-1]) / 2
    good = np.abs(probes - right) <= leeway(right, last_places(probes), digits, slack)
    return [runs(*column) for column in zip(points.T, good.T, strict=True)]


def runs(points: Array, good: Array) -> Intervals:
    """Closed intervals, from the verdicts at the points (even places) and between them (odd)."""
    starts, stops = np.flatnonzero(np.diff(np.r_[False, good, False])).reshape(-1, 2).T
    low, high = points[starts // 2], points[stops // 2]
    low = np.where(starts % 2, np.nextafter(low, np.inf), low)
    high = np.where(stops % 2, high, np.nextafter(high, -np.inf))
    return tuple(zip(low.tolist(), high.tolist(), strict=True))


def sign_patterns(near: Near) -> Iterable[Array]:
    """Each way to negate the parts of the target that may be, starting with none."""
    by_column = near.signs == "columns" and near.target.ndim == 2
    signs = [1] if near.signs == "fixed" else [1, -1]
    return map(np.array, product(signs, repeat=near.target.shape[1] if by_column else 1))


def boxes_near(near: Near) -> list[Box]:
    """An answer is near the target if it lies in any of these."""
    order = np.arange(near.target.size).reshape(near.target.shape)
    order = order.T if near.view == "transposed" else order
    boxes = (accepted(near.target * s, near.digits, near.slack) for s in sign_patterns(near))
    return [[box[i] for i in order.flat] for box in boxes]


def box_chosen(chosen: Chosen, options: Sequence[str]) -> Box:
    """An option counts 1 if it is ticked, and 0 if not."""
    words = [as_words(option) for option in options]
    may = [chosen.allowed is None or word <= chosen.allowed for word in words]
    return [((int(word <= chosen.needed), int(m)),) for word, m in zip(words, may, strict=True)]


def as_test(condition: Condition, options: Sequence[str], sets: Numbering) -> dict[str, Any]:
    if isinstance(condition, Chosen):
        return {"boxes": [[sets[entry] for entry in box_chosen(condition, options)]]}
    test: dict[str, Any] = {
        "boxes": [[sets[entry] for entry in box] for box in boxes_near(condition)],
        "times": condition.times,
        "spare": condition.spare,
        "sorted": condition.view == "sorted",
    }
    if condition.view == "rescaled":
        test["lengths"] = np.ravel(lengths(condition.target)).tolist()
    return test


def as_intervals(
    rules: Iterable[Rule], shape: tuple[int, ...] = (), options: Sequence[str] = ()
) -> dict[str, Any]:
    """The rules that an answer of this shape, or made of these options, can meet."""

    def possible(condition: Condition) -> bool:
        return isinstance(condition, Chosen) or condition.fits(shape)

    tests, sets, replies = Numbering(), Numbering(), Numbering()
    numbered = [
        {
            "when": [tests[condition] for condition in rule.when],
            "unless": [tests[condition] for condition in rule.unless if possible(condition)],
            "marks": tests[rule.marks] if rule.marks and shape else None,
            "reply": replies[tuple((sentence.id, sentence) for sentence in rule.reply)],
        }
        for rule in rules
        if all(map(possible, rule.when))
    ]
    written = [as_test(condition, options, sets) for condition in tests]
    said = [[sentence for _id, sentence in reply] for reply in replies]
    return {"rules": numbered, "tests": written, "sets": list(sets), "replies": said}
