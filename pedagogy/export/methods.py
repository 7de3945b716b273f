"""The sentences of a methods paragraph that say what went into an analysis, and what did not."""

from collections.abc import Collection, Iterator

import numpy as np

from pedagogy.export.blocks import counted
from pedagogy.maths import Array
from pedagogy.tables.roles import Roles
from pedagogy.wording import listing

MOST_NAMES = 60  # in one list; a reader needs them to repeat the analysis
TRANSFORMED = {
    "log": "Each value x was first replaced by its natural logarithm.",
    "log1p": "Each value x was first replaced by ln(1 + x).",
    "sqrt": "Each value was first replaced by its square root.",
    "hellinger": "Each value was first replaced by the square root of its share of its row's "
    "total, the Hellinger transformation.",
    "standardize": "Each variable was first standardised to mean 0 and variance 1, with the "
    "divisor {divisor}.",
}


def named(who: Collection[object], noun: str) -> str:
    """How many, and which.

    >>> named(["P004", "P272"], "row")
    '2 rows (P004, P272)'
    """
    return f"{counted(len(who), noun)} ({listing(who, len(who), MOST_NAMES)})"


def preparation(roles: Roles, divisor: str, onlooker: str) -> Iterator[str]:
    """Who was left out and why, and what was done to the values."""
    if roles.derived:
        yield "The table came out of an earlier analysis, whose own steps are not described here."
    if len(roles.summaries):
        yield f"Left out as summaries of other rows: {named(roles.summaries, 'row')}."
    if len(roles.wordy):
        yield f"Left out as text: {named(roles.wordy, 'row')}."
    if len(roles.dropped):
        yield f"Empty cells excluded a further {named(roles.dropped, 'row')}."
    if len(roles.profile.columns):
        yield f"The axes were found without {named(roles.profile.columns, 'profile variable')}."
    if roles.supplementary is not None:
        yield f"The analysis also set aside {named(roles.supplementary.index, onlooker)}."
    if roles.zeros:
        yield f"The value 0 was put in {counted(roles.zeros, 'empty cell')}."
    if roles.transform:
        yield TRANSFORMED[roles.transform.name].format(divisor=divisor)


def earlier_standardising(roles: Roles, mean: Array, s: Array, ddof: int = 0) -> Iterator[str]:
    """Nothing records what was done to a table beforehand, but this much its numbers show."""
    n = len(roles.individuals)
    squares = s**2 * (n - ddof)
    for divisor, value in ("n", n), ("n − 1", n - 1):
        if not roles.transform and np.allclose(mean, 0, atol=1e-6) and np.allclose(squares, value):
            yield f"The variables came already standardised, with the divisor {divisor}."
            return
