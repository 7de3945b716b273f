"""How sure an analysis is: whether its axes would survive another sample, and its groups differ.

Both checks take a few seconds at most, however large the table, and say what they did.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from pedagogy.analysis.bootstrap import UNSTABLE, draws_of
from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.pcoa import PCoA
from pedagogy.analysis.permanova import Permanova, tested
from pedagogy.export.blocks import Block, Table
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.bootstrap import swing, too_close
from pedagogy.maths.distances import pairwise
from pedagogy.maths.pcoa import squared_distances
from pedagogy.numerics.bootstrap import Draw, measured, refits
from pedagogy.tables.groups import group_codes
from pedagogy.wording import Sentence, decimal, listing

DRAWS = {999: 2_000_000, 199: 20_000_000}  # by the most work that one draw may then take
MOST_COORDINATES = 30  # of a PCoA that are drawn; the later ones hardly pull on the first
MOST_TESTED = 1000  # individuals


@dataclass(frozen=True, eq=False)
class Stability:
    """Which of the axes that a report names are unstable, and how that was judged."""

    unstable: pd.Index
    method: Sentence
    swings: pd.Series | None = None

    def warning(self) -> Iterator[Sentence]:
        if len(self.unstable):
            text = ngettext(
                "{axes} is unstable: another sample could give quite a different axis, so do not "
                "rely on its meaning.",
                "{axes} are unstable: another sample could give quite different axes, so do not "
                "rely on their meanings.",
                len(self.unstable),
            )
            yield Sentence(text.format(axes=listing(self.unstable)), "unstable")

    def blocks(self) -> Iterator[Block]:
        yield from self.warning()
        yield self.method
        if self.swings is not None:
            caption = _("The angle that each axis stays within in 95% of the draws")
            yield Table("swings", caption, self.swings.to_frame(_("degrees")), "{:.1f}".format)


def stability_of(result: PCA | PCoA | FactorAnalysis, k: int) -> Stability:
    """Of the first k axes."""
    if isinstance(result, FactorAnalysis):
        text = _("The stability of the factors was not checked.")
        return Stability(pd.Index([]), Sentence(text, "stability-unknown"))
    return stability_of_pca(result, k) if isinstance(result, PCA) else stability_of_pcoa(result, k)


def stability_of_pca(fit: PCA, k: int) -> Stability:
    m, axes = fit.spread, fit.components[:k]
    if isinstance(m, Moments) and (draws := affordable(m.n, m.p)):
        return by_draws(draws_of(fit, draws, seed=0), draws, fit.u[:, :k], axes)
    return by_gaps(fit.lam, m.n, axes)


def stability_of_pcoa(o: PCoA, k: int) -> Stability:
    """A PCoA is the covariance PCA of its own coordinates, so their rows can be drawn."""
    Y, axes = o.Y[:, :MOST_COORDINATES], o.components[:k]
    if o.limit is None and (draws := affordable(*Y.shape)):
        return by_draws(refits(Y, 0, False, draws, seed=0), draws, np.eye(Y.shape[1], k), axes)
    return by_gaps(np.append(o.lam, o.rest[:1].clip(min=0)), o.n, axes)


def affordable(n: int, p: int) -> int:
    """How many draws of such a table are quick, or 0. Copying rows costs as much as 30 columns."""
    work = n * p * max(30, min(n, p))
    return next((draws for draws, most in DRAWS.items() if work <= most), 0)


def by_draws(found: Iterator[Draw], draws: int, u: Array, axes: pd.Index) -> Stability:
    swings = pd.Series(swing(measured(found, draws, u)[1]), axes)
    text = _(
        "An axis was called unstable if it turned over {limit}° in more than 5% of {draws} "
        "bootstrap draws of the rows."
    ).format(limit=UNSTABLE, draws=draws)
    return Stability(axes[swings > UNSTABLE], Sentence(text, "bootstrap"), swings)


def by_gaps(lam: Array, n: int | None, axes: pd.Index) -> Stability:
    if n is None:
        text = _("The stability of the axes was not checked, since n is unknown.")
        return Stability(axes[:0], Sentence(text, "stability-unknown"))
    text = _(
        "An axis was called unstable if its eigenvalue was within 1.645 standard errors of a "
        "neighbour's, a rough rule that assumes normal data."
    )
    return Stability(axes[too_close(lam, n)[: len(axes)]], Sentence(text, "gaps"))


@dataclass(frozen=True, eq=False)
class GroupTest:
    """PERMANOVA of the groups that mark a map, on rows that have one: all, or a sample."""

    test: Permanova
    name: object
    n: int  # rows of the analysis
    known: int  # those that have a group
    euclidean: bool

    def sentences(self) -> Iterator[Sentence]:
        test = self.test
        text = _("The groups of {name} were compared by PERMANOVA of the uncorrected distances.")
        if self.euclidean:
            text = _(
                "The groups of {name} were compared by PERMANOVA of the Euclidean distances in the "
                "analysed table."
            )
        yield Sentence(text.format(name=self.name), "permanova")
        if self.known < self.n:
            text = _("It took only the {known:,} of {n:,} rows that have a group.")
            yield Sentence(text.format(known=self.known, n=self.n), "permanova-rows")
        if test.n < self.known:
            text = _("It used a random {used:,} of the {known:,} rows.")
            yield Sentence(text.format(used=test.n, known=self.known), "permanova-sample")
        text = _(
            "With {draws} shuffles, it gave pseudo-F = {F:z.2f}, R² = {r2:z.3f}, p-value = {p}."
        )
        text = text.format(draws=test.draws, F=test.statistic, r2=test.r2, p=decimal(test.p_value))
        yield Sentence(text, "permanova-result")

    def blocks(self) -> Iterator[Block]:
        test = self.test
        yield from (*self.sentences(), *test.warnings())
        caption = _("Each group's size, and its root mean square distance to its centre")
        columns = {_("size"): test.sizes, _("spread"): test.spreads}
        yield Table("spreads", caption, pd.DataFrame(columns), decimal)


def group_test(result: PCA | PCoA, groups: pd.Series) -> GroupTest:
    rows = np.flatnonzero(groups.notna())
    if len(rows) > MOST_TESTED:
        rows = np.sort(np.random.default_rng(0).choice(rows, MOST_TESTED, replace=False))
    if isinstance(result, PCA):  # the scores are as far apart as the rows that were analysed
        D2 = pairwise(result.CP[rows], "euclidean") ** 2
    else:
        D2 = squared_distances(result.given.A[np.ix_(rows, rows)]).clip(min=0)
    known = groups.iloc[rows].to_frame("groups")
    test = tested(D2, group_codes("groups", known, 0), known.index)
    return GroupTest(test, groups.name, len(groups), groups.count(), isinstance(result, PCA))
