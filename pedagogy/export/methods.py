"""The sentences of a methods paragraph that say what went into an analysis, and what did not."""

from collections.abc import Collection, Iterator

import numpy as np

from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.tables.roles import Roles
from pedagogy.wording import Sentence, listing

MOST_NAMES = 60  # in one list; a reader needs them to repeat the analysis
DIVISORS = ("n", "n − 1")  # by ddof
TRANSFORMED = {
    "log": N_("Each value x was first replaced by its natural logarithm."),
    "log1p": N_("Each value x was first replaced by ln(1 + x)."),
    "sqrt": N_("Each value was first replaced by its square root."),
    "hellinger": N_(
        "Each value was first replaced by the square root of its share of its row's total, the "
        "Hellinger transformation."
    ),
    "standardize": N_(
        "Each variable was first standardised to mean 0 and variance 1, with the divisor {divisor}."
    ),
}


def naming(id: str, who: Collection[object], text: str, **slots: object) -> Iterator[Sentence]:
    """The sentence with how many and which, unless there are none.

    >>> list(naming("rows", ["P004", "P272"], "{count} ({names})")), list(naming("rows", [], ""))
    (['2 (P004, P272)'], [])
    """
    if count := len(who):
        yield Sentence(text.format(count=count, names=listing(who, count, MOST_NAMES), **slots), id)


def variables_used(variables: Collection[object], n: int | None = None) -> Iterator[Sentence]:
    if n:
        text = ngettext(
            "The analysis used {count:,} variable ({names}), measured on {n:,} individuals.",
            "The analysis used {count:,} variables ({names}), measured on {n:,} individuals.",
            len(variables),
        )
    else:
        text = ngettext(
            "The analysis used {count:,} variable ({names}).",
            "The analysis used {count:,} variables ({names}).",
            len(variables),
        )
    return naming("variables", variables, text, n=n)


def removed_beforehand(columns: Collection[object]) -> Iterator[Sentence]:
    text = ngettext(
        "Left out beforehand: {count:,} column ({names}).",
        "Left out beforehand: {count:,} columns ({names}).",
        len(columns),
    )
    return naming("left-out", columns, text)


def excluded_rows(roles: Roles) -> Iterator[Sentence]:
    text = ngettext(
        "Left out as a summary of other rows: {count:,} row ({names}).",
        "Left out as summaries of other rows: {count:,} rows ({names}).",
        len(roles.summaries),
    )
    yield from naming("summaries", roles.summaries, text)
    text = ngettext(
        "Left out as text: {count:,} row ({names}).",
        "Left out as text: {count:,} rows ({names}).",
        len(roles.wordy),
    )
    yield from naming("wordy", roles.wordy, text)
    text = ngettext(
        "Empty cells excluded a further {count:,} row ({names}).",
        "Empty cells excluded a further {count:,} rows ({names}).",
        len(roles.dropped),
    )
    yield from naming("dropped", roles.dropped, text)


def onlookers(roles: Roles, projected: bool) -> Iterator[Sentence]:
    """A PCA projects its supplementary rows. Distances only leave them out."""
    text = ngettext(
        "The axes were found without {count:,} profile variable ({names}).",
        "The axes were found without {count:,} profile variables ({names}).",
        roles.profile.shape[1],
    )
    yield from naming("profile", roles.profile.columns, text)
    rows = [] if roles.supplementary is None else roles.supplementary.index
    if projected:
        text = ngettext(
            "The analysis also set aside {count:,} supplementary individual ({names}).",
            "The analysis also set aside {count:,} supplementary individuals ({names}).",
            len(rows),
        )
    else:
        text = ngettext(
            "The analysis also set aside {count:,} row ({names}).",
            "The analysis also set aside {count:,} rows ({names}).",
            len(rows),
        )
    yield from naming("supplementary", rows, text)


def preparation(roles: Roles, ddof: int = 0, projected: bool = False) -> Iterator[Sentence]:
    """Who was left out and why, and what was done to the values."""
    if roles.derived:
        text = _(
            "The table came out of an earlier analysis, whose own steps are not described here."
        )
        yield Sentence(text, "derived")
    yield from excluded_rows(roles)
    yield from onlookers(roles, projected)
    if roles.zeros:
        text = ngettext(
            "The value 0 was put in {count:,} empty cell.",
            "The value 0 was put in {count:,} empty cells.",
            roles.zeros,
        )
        yield Sentence(text.format(count=roles.zeros), "zeros")
    if roles.transform:
        name = roles.transform.name
        yield Sentence(_(TRANSFORMED[name]).format(divisor=DIVISORS[ddof]), name)


def earlier_standardising(roles: Roles, mean: Array, s: Array, ddof: int = 0) -> Iterator[Sentence]:
    """Nothing records what was done to a table beforehand, but this much its numbers show."""
    n = len(roles.individuals)
    squares = s**2 * (n - ddof)
    for divisor, value in zip(DIVISORS, (n, n - 1), strict=True):
        if not roles.transform and np.allclose(mean, 0, atol=1e-6) and np.allclose(squares, value):
            text = _("The variables came already standardised, with the divisor {divisor}.")
            yield Sentence(text.format(divisor=divisor), "came-standardised")
            return
