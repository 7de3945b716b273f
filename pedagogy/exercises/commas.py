"""Decimal commas typed without quotes: Python reads 0,92 as the two numbers 0 and 92."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from pedagogy.exercises.answers import as_numbers
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.wording import Sentence


def use_points() -> Sentence:
    text = _(
        "Write decimals with a point, as in `-0.1`: Python reads `-0,1` as the two numbers 0 and 1."
    )
    return Sentence(text, id="use-points")


def rejoined(answer: Any, right: Array) -> Array | None:
    """An answer with too many numbers, read with decimal commas; None if it is no such answer."""
    given = as_numbers(answer, right.shape)
    if given is not None and given.size <= right.size:
        return None
    if right.ndim < 2:
        return rejoined_row(answer, right)
    answer = answer if given is None else given.tolist()  # None: its rows differ in length
    if not isinstance(answer, list | tuple) or len(answer) != len(right):
        return None
    rows = [rejoined_row(*pair) for pair in zip(answer, right, strict=True)]
    return None if any(row is None for row in rows) else np.array(rows)


def rejoined_row(answer: Any, right: Array) -> Array | None:
    """Of the ways to join the pieces, the one whose sizes are nearest to the right ones."""
    pieces = as_numbers(answer, right.shape)
    if pieces is None or pieces.ndim != 1 or len(pieces) < right.size:
        return None
    ways = [np.reshape(way, right.shape) for way in joinings(pieces.tolist(), right.size)]
    return min(ways, key=lambda way: np.abs(np.abs(way) - np.abs(right)).sum(), default=None)


def joinings(pieces: list[float], size: int) -> Iterator[list[float]]:
    """Every way to make `size` numbers by joining pairs of whole ones.

    >>> list(joinings([0.0, 55.0, 1.0], 2))
    [[0.55, 1.0], [0.0, 55.1]]
    """
    for joined in combinations(range(size), len(pieces) - size):
        rest = iter(pieces)
        pairs = [(next(rest), next(rest) if i in joined else None) for i in range(size)]
        if all(b is None or a.is_integer() and b.is_integer() and b >= 0 for a, b in pairs):
            yield [a if b is None else float(f"{a:.0f}.{abs(b):.0f}") for a, b in pairs]
