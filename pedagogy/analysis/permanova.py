"""PERMANOVA: whether groups of objects differ, judged from their distances by shuffling."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import factorial, prod
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.analysis.bootstrap import check_draws
from pedagogy.analysis.distances import Comparison, refuse_many_objects
from pedagogy.analysis.pcoa import PCoA, checked, refuse_non_distances
from pedagogy.analysis.results import Locked, locked, origin, result
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths import permanova as maths
from pedagogy.maths.pcoa import squared_distances
from pedagogy.numerics.shuffles import shuffled_within
from pedagogy.tables.groups import group_codes
from pedagogy.tables.square import square_frame
from pedagogy.tables.validation import TableLike, check_seed, numbering
from pedagogy.wording import Sentence, decimal, listing

UNEQUAL = 1.5  # the ratio of two groups' spreads from which the summary warns


def permanova(d: TableLike | PCoA, groups: Any, draws: int = 999, seed: int = 0) -> "Permanova":
    """Test whether groups differ, by dealing the objects into groups at random `draws` times.

    `d` is a distance matrix, or a PCoA for the distances that it was given. `groups` has one
    value for each object or, after `pg.distances`, may name a profile variable.

    >>> test = permanova([[0], [2, 0], [6, 4, 0], [8, 6, 2, 0]], ["a", "a", "b", "b"])
    >>> test.statistic, test.r2
    (18.0, 0.9)
    """
    check_draws(draws)
    check_seed(seed)
    D2, labels, numbered, source = squares_of(d)
    profile = source.roles.profile if source else pd.DataFrame(index=labels)
    return tested(D2, group_codes(groups, profile, numbered), labels, source, draws, seed)


def tested(
    D2: Array,
    groups: tuple[Array, pd.Index],
    labels: pd.Index,
    source: Comparison | None = None,
    draws: int = 999,
    seed: int = 0,
) -> "Permanova":
    """The test of squared distances that are known to be sound."""
    codes, names = groups
    refuse_unfit_groups(codes, len(names), labels)
    if not D2.any():
        message = _("All the objects are at distance 0 from each other: there is nothing to test.")
        raise DataError(message, id="no-distances")
    shuffled = shuffled_within(D2, np.bincount(codes), draws, seed)
    return Permanova(D2, codes, names, source, seed, shuffled)


def squares_of(d: TableLike | PCoA) -> tuple[Array, pd.Index, int, Comparison | None]:
    """The squared distances, the objects' labels and numbering, and the table behind them."""
    if isinstance(d, PCoA):
        given = d.given
        return squared_distances(given.A).clip(min=0), given.labels, given.numbered, given.source
    refuse_many_objects(len(d) if isinstance(d, list) or np.ndim(d) == 2 else 0)
    try:
        if len(square_frame(d)) < 3:
            raise DataError(_("PERMANOVA needs at least 3 objects."), id="too-few-objects")
    except DataError as refusal:
        if refusal.id not in ("not-square", "not-a-table"):
            raise
        message = _("PERMANOVA takes a square matrix of distances, such as pg.distances(table).")
        raise DataError(message, id="needs-distances") from None
    D, labels = checked(d, None, None, diagonal=0)
    refuse_non_distances(D, labels)
    D2, made = np.square(D, order="C"), origin(d)
    np.fill_diagonal(D2, 0)
    source = made.owner if made and isinstance(made.owner, Comparison) else None
    return D2, labels, numbering(d), source


def refuse_unfit_groups(codes: Array, g: int, labels: pd.Index) -> None:
    if (unknown := codes < 0).any():
        message = ngettext(
            "Row {rows} has no group. Give it one, or drop it before finding the distances.",
            "Rows {rows} have no group. Give them one, or drop them before finding the distances.",
            unknown.sum(),
        )
        raise DataError(message.format(rows=listing(labels[unknown])), id="missing-group")
    if g < 2:
        message = _("There are fewer than two groups, so PERMANOVA has nothing to compare.")
        raise DataError(message, id="one-group")
    if g == len(codes):
        message = _(
            "Each object is alone in its group. groups= takes categories, such as species, "
            "and not names or measurements."
        )
        raise DataError(message, id="all-alone")


@dataclass(frozen=True, eq=False, repr=False)
class Permanova(Locked):
    """The test of whether the groups' labels could as well have been dealt at random."""

    D2: Array
    codes: Array  # each object's group, as a place among the names
    names: pd.Index
    source: Comparison | None  # the table behind the distances, if they are unedited
    seed: int
    shuffled_within: Array

    @property
    def n(self) -> int:
        return len(self.codes)

    @property
    def g(self) -> int:
        return len(self.names)

    @property
    def draws(self) -> int:
        return len(self.shuffled_within)

    # The sums of squares

    @cached_property
    def members(self) -> list[Array]:
        return [np.flatnonzero(self.codes == code) for code in range(self.g)]

    @locked
    def sizes(self) -> Array:
        return np.bincount(self.codes)

    @locked
    def SS(self) -> Array:
        """Each group's own."""
        return np.array([maths.sum_of_squares(self.D2, members) for members in self.members])

    @cached_property
    def total(self) -> Array:
        return maths.sum_of_squares(self.D2, np.arange(self.n))

    @cached_property
    def within(self) -> Array:
        return maths.within(self.D2, self.members)

    # The verdict

    def pseudo_f(self, within: Array) -> Array:
        with np.errstate(divide="ignore"):  # groups of identical objects give infinity
            return maths.pseudo_f(self.total, within, self.n, self.g)

    @property
    def statistic(self) -> float:
        """The pseudo-F."""
        return float(self.pseudo_f(self.within))

    @property
    def r2(self) -> float:
        """The fraction of the total sum of squares that lies between the groups."""
        return float(maths.share_between(self.total, self.within))

    @property
    def shuffled(self) -> Array:
        """The pseudo-F of each shuffle."""
        return self.pseudo_f(self.shuffled_within)

    @property
    def count(self) -> int:
        """How many shuffles reach the real pseudo-F."""
        return maths.as_extreme(self.within, self.shuffled_within)

    @property
    def p_value(self) -> float:
        return maths.p_value(self.count, self.draws)

    @result
    def spreads(self) -> pd.Series:
        """The root mean square distance from each group's members to its centre."""
        return pd.Series(maths.spread(self.SS, self.sizes), self.names, name="spread")

    # The summary

    def describe(self) -> list[str]:
        """What was compared, and how."""
        title = _("PERMANOVA. Objects: {n:,}. Groups: {g:,}. Shuffles: {draws:,}, seed {seed}")
        title = title.format(n=self.n, g=self.g, draws=self.draws, seed=self.seed)
        return [Sentence(title, id="permanova"), *(self.source.describe() if self.source else [])]

    def warnings(self) -> Iterator[Sentence]:
        """Anything that a reader of the p-value must be warned of."""
        if not self.count:
            text = _("No shuffle reached the real pseudo-F: more draws could only lower p.")
            yield Sentence(text, id="smallest-p")
        if (ways := ways_to_deal(self.sizes)) < 100:
            text = _(
                "These groups can be dealt in only {ways} ways: p cannot be far below {p:.2g}."
            )
            yield Sentence(text.format(ways=ways, p=1 / ways), id="few-ways")
        if len(alone := self.names[self.sizes == 1]):
            text = _("Groups of one object, whose spread is unknown: {names}")
            yield Sentence(text.format(names=listing(alone)), id="alone")
        spreads = self.spreads[self.sizes > 1]
        if spreads.max() > UNEQUAL * spreads.min():
            text = _(
                "Group {wide} is much more spread out than group {tight}. "
                "That alone can give a small p, even if their centres are the same."
            ).format(wide=spreads.idxmax(), tight=spreads.idxmin())
            yield Sentence(text, id="unequal-spread")

    def __repr__(self) -> str:
        verdict = _("pseudo-F = {statistic:z.3f}, R² = {r2:z.3f}, p-value = {p}").format(
            statistic=self.statistic, r2=self.r2, p=decimal(self.p_value)
        )
        table = pd.DataFrame({_("size"): self.sizes, _("spread"): self.spreads.map(decimal)})
        return "\n".join(
            [*self.describe(), verdict, table.to_string(max_rows=12), *self.warnings()]
        )


def ways_to_deal(sizes: Array) -> int:
    """How many different splits have these sizes. Swapping two groups of one size makes none."""
    repeats = Counter(sizes.tolist()).values()
    return factorial(sizes.sum()) // prod(map(factorial, [*sizes.tolist(), *repeats]))
