"""How many digits a sum's operands need: the fewest with which a calculator gets its result."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from pedagogy.steps.calculator import calculate
from pedagogy.steps.latex import OPERAND, numbers, scientific, significant

CLOSE = 0.005  # of the result
USUAL, PLENTY, ALL = 0, 4, 17  # significant digits to insist on
ABRIDGED_MATRIX = re.compile(r"\\vdots|& \\cdots")


def adding_up(latex: str, result: Any, then: Callable[[Any], Any] = np.asarray) -> str:
    r"""Round the operands in `latex`, which is one or more sums equal to `result`.

    They keep their usual form if that adds up. `then` is whatever else leads to the result.

    >>> from pedagogy.steps.latex import put
    >>> adding_up(put("# + #", 0.9978, 0.9974), 1.9952)
    '0.998 + 0.997'
    >>> adding_up(put("# - #", 0.9978, 0.9974), 0.0004)
    '0.9978 - 0.9974'
    """
    values = [match["value"] for match in OPERAND.finditer(latex)]

    def written(digits: dict[str, int], write: Callable[[str], str]) -> str:
        return OPERAND.sub(
            lambda m: write(significant(float(m["value"]), digits[m["value"]], m["usual"])), latex
        )

    def outcome(digits: dict[str, int]) -> Any:
        sides = written(digits, "({})".format).split("=")
        return np.array([np.reshape(then(calculate(side)), np.shape(result)) for side in sides])

    def adds_up(digits: dict[str, int]) -> bool:
        # Measured from the unrounded sum, the error does not include terms hidden behind dots.
        errors = outcome(digits) - unrounded
        return all(unnoticed(error, result, max(digits.values())) for error in errors)

    digits = dict.fromkeys(values, USUAL)
    if not values or ABRIDGED_MATRIX.search(latex) or np.isnan(np.asarray(result, float)).any():
        return written(digits, scientific)
    unrounded = outcome(dict.fromkeys(values, ALL))
    attempts = (dict.fromkeys(values, count) for count in (USUAL, *range(3, ALL + 1)))
    digits = next(filter(adds_up, attempts), digits)
    # In a sum, only the operands that cancel need to be long. A matrix reads better left even.
    for value in digits if np.ndim(result) == 0 else ():
        if digits[value] > PLENTY and adds_up(shorter := digits | {value: PLENTY}):
            digits = shorter
    return written(digits, scientific)


def unnoticed(error: Any, result: Any, digits: int) -> bool:
    """Is this error a small part of the result, or too small to change how it is printed?"""
    error, result = np.atleast_1d(error, np.asarray(result, float))
    close = (np.abs(error) <= CLOSE * np.abs(result)) | (numbers(result + error) == numbers(result))
    # Rounded terms may never cancel to exactly 0, so there a few digits must do.
    cancels = (digits >= 6) | (digits >= 3) & (np.abs(error) < 0.0005)
    return bool((close | (result == 0) & cancels).all())
