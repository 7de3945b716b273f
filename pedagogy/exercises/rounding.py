"""Whether a number is a rounding of another. Each entry is judged by its own digits."""

from decimal import Decimal
from functools import lru_cache
from typing import Literal

import numpy as np

from pedagogy.maths import Array

# Which parts of an answer may be negated: none, each column, or all of it together.
Signs = Literal["fixed", "columns", "whole"]
# The relative error that rounding along the way may add: one for all entries, or one for each.
Slack = float | tuple[float, ...]
READ = 6  # the digits of a number that are read, which leaves out the noise of binary fractions


@lru_cache  # one answer is compared with many values
def last_place(x: float) -> float:
    """The value of the last digit that is not 0. A float forgets any zeros typed after it.

    >>> last_place(2.56), last_place(500)
    (0.01, 100.0)
    """
    digits = Decimal(f"{x:.{READ}g}").normalize()
    return 10.0 ** int(digits.as_tuple().exponent) if x else np.inf


def nth_place(x: Array, n: int) -> Array:
    """The value of the nth significant digit: the second of 0.934 is worth 0.01."""
    return 10.0 ** (np.floor(np.log10(np.abs(x) + 1e-300)) + 1 - n)


def coarsest_place(right: Array, digits: int) -> Array:
    """How far each entry may be rounded and still count as having this many digits."""
    if digits == 1:  # nobody shortens a whole number, such as 17, to 20
        whole = np.abs(right - right.round()) < 1e-9
        return np.maximum(np.where(whole, 0, nth_place(right, 1)), coarsest_place(right, 2))
    # Small entries may stop at as many decimals: the 0.05 of [0.93, 0.05], or a printed 0.003.
    decimals = np.clip(nth_place(np.abs(right).max(), digits), 0.001, 10.0**-digits)
    return np.maximum(nth_place(right, digits), decimals)


def leeway(right: Array, written: Array, digits: int, slack: Slack) -> Array:
    """How far from `right` a number may be whose last digit is worth `written`."""
    unit = np.minimum(written, coarsest_place(right, digits))
    return 0.501 * unit + np.multiply(slack, np.abs(right)) + 1e-9 * np.abs(right).max()


def last_places(given: Array) -> Array:
    return np.reshape([last_place(x) for x in given.flat], given.shape)


def misses(given: Array, right: Array, signs: Signs, digits: int, slack: Slack = 0) -> Array:
    """True for each entry of `given` that is not its `right` rounded to `digits` or more."""
    allowed = leeway(right, last_places(given), digits, slack)
    as_given, negated = np.abs(given - right) > allowed, np.abs(given + right) > allowed
    if signs == "fixed":
        return as_given
    axis = 0 if signs == "columns" and right.ndim else None
    return np.where(negated.sum(axis) < as_given.sum(axis), negated, as_given)


def agree(given: Array, right: Array, signs: Signs, digits: int = 2, slack: Slack = 0) -> bool:
    return given.shape == right.shape and not misses(given, right, signs, digits, slack).any()
