"""The bootstrap of a PCA: how far its eigenvalues and axes move from one draw to another."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.results import Locked, result
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths import bootstrap as maths
from pedagogy.numerics.bootstrap import Draw, alone, measured, refits, times_drawn
from pedagogy.tables.validation import check_seed, is_count, position, refuse_oversized
from pedagogy.wording import Sentence, decimal, listing, quoted

MAX_DRAWS = 100_000
UNSTABLE = 45  # degrees: past this an axis is more like the others, together, than like itself
SHOWN = 8  # components in the summary


def bootstrap(fit: PCA, draws: int = 999, seed: int = 0) -> "Bootstrap":
    """Repeat a PCA on `draws` tables of n rows, taken from its own with replacement.

    Each draw is centred afresh, and standardised afresh if the PCA was. The rows must be
    independent individuals: repeated measures of one subject are not.

    >>> from pedagogy.analysis.pca import pca
    >>> from pedagogy.tables.datasets import usarrests
    >>> bootstrap(pca(usarrests()), draws=99).angles.shape
    (99, 4)
    """
    k = len(require_fit(fit).lam)
    check_draws(draws)
    check_seed(seed)
    refuse_oversized(draws, k)
    lam, theta, constant = measured(draws_of(fit, draws, seed), draws, fit.u)
    return Bootstrap(fit, seed, lam, theta, int((constant > (fit.spread.s == 0).sum()).sum()))


def check_draws(draws: int) -> None:
    if not (is_count(draws) and 1 <= draws <= MAX_DRAWS):
        message = _("draws={draws} must be a whole number from 1 to {most:,}, such as 999.")
        raise DataError(message.format(draws=quoted(draws), most=MAX_DRAWS), id="bad-draws")


def draws_of(fit: PCA, draws: int, seed: int) -> Iterator[Draw]:
    return refits(fit.moments.Xc, fit.moments.ddof, is_standardised(fit), draws, seed)


def is_standardised(fit: PCA) -> bool:
    """Every other transform treats each row alone, so a draw has no need to repeat it."""
    transform = fit.moments.roles.transform
    return fit.matrix == "correlation" or bool(transform and transform.name == "standardize")


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Locked):
    """A PCA's eigenvalues and axes in each draw. The m-th of a draw is compared with our m-th."""

    fit: PCA
    seed: int
    lam: Array
    theta: Array
    flat: int  # how many draws left some column with no spread

    @property
    def draws(self) -> int:
        return len(self.lam)

    @result
    def eigenvalues(self) -> pd.DataFrame:
        """A row for each draw. A component that a draw lacks has 0."""
        return self.by_draw(self.lam, self.fit.components)

    @result
    def angles(self) -> pd.DataFrame:
        """From each axis of each draw to the fit's, in degrees. One that a draw lacks has 90."""
        return self.by_draw(self.theta, self.fit.components)

    def eigenvectors(self, component: Hashable) -> pd.DataFrame:
        """One axis in each draw that has it, with its sign aligned. The draws are made again."""
        m, fit = position(component, self.fit.components, "component"), self.fit
        refuse_oversized(self.draws, fit.spread.p)
        found = np.full((self.draws, fit.spread.p), np.nan)
        for row, draw in zip(found, draws_of(fit, self.draws, self.seed), strict=True):
            if m < len(draw.lam):
                row[:] = maths.aligned(draw.u[:, [m]], fit.u[:, [m]])[:, 0]
        return self.by_draw(found, fit.spread.variables).dropna()

    @result
    def intervals(self) -> pd.DataFrame:
        """The middle 95% of each eigenvalue's draws, from "low" to "high"."""
        return pd.DataFrame(maths.interval(self.lam).T, self.fit.components, ["low", "high"])

    @result
    def swings(self) -> pd.Series:
        """The angle that each axis stays within in 95% of the draws."""
        return pd.Series(maths.swing(self.theta), self.fit.components, name="swing")

    @property
    def unstable(self) -> list[str]:
        """The axes whose swing is over 45°."""
        return self.fit.components[self.swings > UNSTABLE].tolist()

    def again(self, i: int) -> tuple[Array, Draw]:
        """How many times each row came in one draw, counted from 0, and that draw's PCA."""
        m = self.fit.moments
        counts = next(islice(times_drawn(m.n, self.seed), i, None))
        return counts, alone(m.Xc, counts, m.ddof, is_standardised(self.fit))

    def by_draw(self, values: Array, columns: pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values, pd.RangeIndex(1, self.draws + 1), columns)

    def describe(self) -> list[str]:
        """What was drawn, and what was analysed."""
        title = ngettext(
            "Bootstrap of {draws:,} draw, seed {seed}",
            "Bootstrap of {draws:,} draws, seed {seed}",
            self.draws,
        ).format(draws=self.draws, seed=self.seed)
        return [Sentence(title, id="bootstrap"), *self.fit.describe()]

    def warnings(self) -> Iterator[Sentence]:
        """Anything that a reader of the intervals must be warned of."""
        m = self.fit.moments
        if self.unstable:
            text = _("Unstable, with a swing of over {limit}°: {axes}")
            yield Sentence(text.format(limit=UNSTABLE, axes=listing(self.unstable)), id="unstable")
        if short := np.count_nonzero(self.lam[:, -1] == 0):
            text = _("Draws of lower rank: {count:,}. An axis that one lacks has λ = 0, at 90°.")
            yield Sentence(text.format(count=short), id="lower-rank")
        if self.flat:
            text = _("Draws in which a column never varies, and so adds nothing: {count:,}")
            yield Sentence(text.format(count=self.flat), id="constant-in-draw")
        if m.n < max(30, 3 * m.p):
            text = _(
                "With n = {n:,} and p = {p:,}, the draws are only a rough guide to new samples."
            )
            yield Sentence(text.format(n=m.n, p=m.p), id="rough")
        if self.draws < 199:
            yield Sentence(_("The ends of a 95% interval need at least 199 draws."), id="few-draws")

    def __repr__(self) -> str:
        ends = self.intervals[:SHOWN].map(decimal).to_numpy()
        table = pd.DataFrame(
            {
                _("eigenvalue"): self.fit.eigenvalues[:SHOWN].map(decimal),
                _("95% interval"): [_("{low} to {high}").format(low=a, high=b) for a, b in ends],
                _("swing"): self.swings[:SHOWN].map("{:.1f}°".format),
            }
        )
        widths = [11, 20, len(table.columns[-1]) + 2]
        lines = [*self.describe(), table.to_string(col_space=widths)]
        if (more := len(self.fit.lam) - SHOWN) > 0:
            lines.append(ngettext("… and {n:,} more", "… and {n:,} more", more).format(n=more))
        key = _("An axis stays within its swing in 95% of the draws.")
        return "\n".join([*lines, key, *self.warnings()])
