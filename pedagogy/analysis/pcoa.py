"""A PCoA of a user's distances or similarities, with labels and a summary."""

from collections.abc import Hashable, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from pedagogy.analysis.axes import flips, not_unique, numbered
from pedagogy.analysis.distances import Comparison, refuse_many_objects
from pedagogy.analysis.results import Locked, origin, result, traced
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths import pcoa as maths
from pedagogy.maths.moments import cross_correlation
from pedagogy.numerics import lanczos
from pedagogy.numerics.eigen import NOISE, announced, ties, without_noise
from pedagogy.progress import busy
from pedagogy.tables.matching import matched
from pedagogy.tables.roles import measurements
from pedagogy.tables.square import ASYMMETRY, symmetric
from pedagogy.tables.validation import TableLike, is_count, numbering, one_of
from pedagogy.wording import Sentence, decimal

Correction = Literal["lingoes", "cailliez"] | None
Denominator = Literal["positive", "trace", "absolute"]

DENOMINATORS = {
    "positive": N_("positive sum"),
    "trace": N_("trace"),
    "absolute": N_("absolute sum"),
}
SHARES = {  # in English, these are also the names of the results
    "positive": N_("share of positive sum"),
    "trace": N_("share of trace"),
    "absolute": N_("share of absolute sum"),
}
TITLES = {
    "distances": N_("PCoA of the distances between {n:,} objects."),
    "similarities": N_("PCoA of the similarities between {n:,} objects."),
}
CORRECTIONS = {
    "none": N_("Correction: none"),
    "unneeded": N_("Correction: none needed, the distances are Euclidean"),
    "lingoes": N_(
        "Correction: Lingoes, 2 × {c} added to each d². Shares are of the corrected values."
    ),
    "cailliez": N_("Correction: Cailliez, {c} added to d. Shares are of the corrected values."),
}
HARM = {
    "readable": N_(
        "In size that is {ratio:.1%} of {axis}: small enough to leave the map readable."
    ),
    "distorted": N_(
        "In size that is {ratio:.1%} of {axis}: large enough to distort the map. "
        "Check it with pg.plots.shepard."
    ),
    "one-axis": N_(
        "In size that is {ratio:.1%} of {axis}: these distances are unsuitable for a map. "
        "Read PCo1 alone, or try another distance."
    ),
    "unsuitable": N_(
        "In size that is {ratio:.1%} of {axis}: these distances are unsuitable for a map. "
        "Try another distance."
    ),
}
MAX_CAILLIEZ = 1_000  # objects: it solves an unsymmetric problem of twice the order
ROUNDING = 1e-6  # of λ₁: distances stored with seven digits leave negative eigenvalues below this


def pcoa(d: TableLike, correction: Correction = None, axes: int | None = None) -> "PCoA":
    """Principal coordinates of a distance matrix, of which one triangle is enough.

    `correction` ("lingoes" or "cailliez") lengthens the distances until no eigenvalue is
    negative. `axes=k` finds only the first k axes: the same numbers, much sooner for large n.

    >>> pcoa([[0], [3, 0], [4, 5, 0]]).eigenvalues.round(4).tolist()
    [12.9641, 3.7025, 0.0]
    """
    D, objects = checked(d, correction, axes, diagonal=0)
    refuse_non_distances(D, objects)
    made = origin(d)
    source = made.owner if made and isinstance(made.owner, Comparison) else None
    given = Objects(objects, numbering(d), maths.similarity(D), "distances", source)
    return coordinates_of(given, correction, axes)


def pcoa_from_similarity(
    s: TableLike, correction: Correction = None, axes: int | None = None
) -> "PCoA":
    """Principal coordinates of a similarity matrix, for which d²ᵢₕ = sᵢᵢ + sₕₕ − 2sᵢₕ.

    >>> pcoa_from_similarity([[1, 0.5], [0.5, 1]]).coordinates["PCo1"].round(3).tolist()
    [0.5, -0.5]
    """
    S, objects = checked(s, correction, axes, diagonal=None)
    refuse_non_similarities(S, objects)
    return coordinates_of(
        Objects(objects, numbering(s), S.copy(), "similarities"), correction, axes
    )


def checked(
    matrix: TableLike, correction: Correction, axes: int | None, diagonal: float | None
) -> tuple[Array, pd.Index]:
    """The options and the size first, so that a refusal costs nothing; then the matrix."""
    one_of("correction", correction, (None, "lingoes", "cailliez"))
    if axes is not None and not (is_count(axes) and axes >= 1):
        message = _("axes={axes!r} must be how many axes to find, a whole number from 1 up.")
        raise DataError(message.format(axes=axes), id="bad-axes")
    if isinstance(matrix, Sized) and getattr(matrix, "ndim", 2) == 2:
        refuse_many_objects(len(matrix), job=_("A PCoA"))
        if correction == "cailliez" and len(matrix) > MAX_CAILLIEZ:
            message = _(
                "Unlike Lingoes's, this correction takes up to {limit:,} objects, not {n:,}. "
                "Analyse a sample."
            ).format(limit=MAX_CAILLIEZ, n=len(matrix))
            raise DataError(message, id="too-many-for-cailliez")
    M, objects = symmetric(matrix, diagonal)
    if len(M) < 2:
        raise DataError(_("A PCoA needs at least 2 objects."), id="too-few-objects")
    if not isinstance(matrix, pd.DataFrame):  # unlabelled objects count from 1, as rows do
        return M, pd.RangeIndex(1, len(M) + 1) if objects[0] == "x1" else objects
    # A file's header is always text, even where its row labels are numbers.
    same = matrix.index.equals(objects) or matrix.index.map(str).equals(objects.map(str))
    return M, matrix.index if same else objects


def refuse_non_distances(D: Array, objects: pd.Index) -> None:
    largest = D.max()
    if (own := np.abs(D.diagonal()) > ASYMMETRY * largest).any() and D.diagonal().any():
        message = _(
            "The distance ({first}, {second}) is {value:g}, but an object is at 0 from itself. "
            "Correct it or, if these are similarities, use pg.pcoa_from_similarity."
        )
        raise DataError(message.format(**first_of(np.diag(own), D, objects)), id="own-distance")
    if D.min() < 0 and (negative := -ASYMMETRY * largest > D).any():
        message = _(
            "The distance ({first}, {second}) is {value:g}, below zero. "
            "Correct it or, if these are similarities, use pg.pcoa_from_similarity."
        )
        raise DataError(message.format(**first_of(negative, D, objects)), id="negative-distance")
    refuse_extreme(largest)


def refuse_non_similarities(S: Array, objects: pd.Index) -> None:
    refuse_extreme(largest := np.abs(S).max())
    if (impossible := maths.squared_distances(S) < -ASYMMETRY * largest).any():
        message = _(
            "The similarity ({first}, {second}) is {value:g}, more than the mean of their "
            "similarities to themselves. Correct it or, if these are distances, use pg.pcoa."
        )
        raise DataError(message.format(**first_of(impossible, S, objects)), id="too-similar")


def first_of(wrong: Array, M: Array, objects: pd.Index) -> dict[str, object]:
    """The first pair that a mask points to, for a message."""
    i, k = np.unravel_index(wrong.argmax(), wrong.shape)
    return {"first": objects[i], "second": objects[k], "value": M[i, k]}


def refuse_extreme(largest: float) -> None:
    if largest and not 1e-70 < largest < 1e70:
        message = _("The entries are too large or too small to square. Change their unit.")
        raise DataError(message, id="extreme-values")


@dataclass(frozen=True, eq=False)
class Objects(Locked):
    """What the user gave: the objects' labels, and their similarities before any correction."""

    labels: pd.Index
    numbered: int  # how many rows were numbered, if the labels are made up
    A: Array
    kind: Literal["distances", "similarities"]
    source: Comparison | None = None  # the table behind the distances, if they are unedited


def coordinates_of(given: Objects, correction: Correction, axes: int | None) -> "PCoA":
    size = float(np.linalg.norm(given.A))  # no eigenvalue is larger, and rounding errors go by it
    if maths.trace(given.A) <= NOISE * size:
        message = _("All the objects are at distance 0 from each other: there is no map.")
        raise DataError(message, id="no-map")
    A, constant = corrected(given.A, correction, size)
    size = float(np.linalg.norm(A)) if constant else size

    def solve(B: Array) -> tuple[Array, Array]:
        lam, u = announced(B) if axes is None else lanczos.largest(B, min(axes, len(B) - 1), size)
        return without_noise(lam, size), u

    lam, u, Y = maths.pcoa(A, solve)
    k = Y[:, :axes].shape[1]
    return PCoA(given, correction, constant, A, size, axes, lam[:k], u[:, :k], Y[:, :k], lam[k:])


def corrected(A: Array, correction: Correction, size: float) -> tuple[Array, float]:
    """The similarities to analyse, and the constant that the correction took, if it took one."""
    if not (correction and (lowest := lanczos.smallest(A, size))):
        return A, 0.0
    with busy(_("Finding the correction"), correction == "cailliez" and len(A) > 700):
        return maths.lingoes(A, lowest) if correction == "lingoes" else maths.cailliez(A)


def axis_labels(count: int) -> pd.Index:
    return numbered("PCo", count)


@dataclass(frozen=True, eq=False, repr=False)
class PCoA(Locked):
    """A fitted PCoA. Each positive eigenvalue gives an axis; the others are kept, and reported."""

    given: Objects
    correction: Correction
    constant: float  # c: Lingoes adds 2c to each d², Cailliez adds c to each d
    A: Array  # the similarities that were analysed, after any correction
    size: float
    limit: int | None  # how many axes were asked for, if not all
    lam: Array  # the eigenvalues of the axes
    u: Array
    Y: Array
    rest: Array  # the eigenvalues after those; with a limit, only the next

    @property
    def n(self) -> int:
        return len(self.A)

    @cached_property
    def components(self) -> pd.Index:
        return axis_labels(len(self.lam))

    @result
    def similarities(self) -> pd.DataFrame:
        """A: the given similarities, or −d²/2."""
        return pd.DataFrame(self.A, self.given.labels, self.given.labels, copy=False)

    @result
    def centered(self) -> pd.DataFrame:
        """B: A, doubly centred."""
        B = maths.double_center(self.A)
        return pd.DataFrame(B, self.given.labels, self.given.labels, copy=False)

    @result
    def eigenvalues(self) -> pd.Series:
        """All n eigenvalues of B, with their signs, largest first."""
        lam = np.append(self.lam, self.rest)
        if self.limit is not None:
            B = maths.double_center(self.A)
            with busy(_("Finding all {n:,} eigenvalues").format(n=self.n), self.n > 3500):
                lam = without_noise(np.linalg.eigvalsh(B)[::-1], self.size)
        return pd.Series(lam, axis_labels(self.n), name="eigenvalue")

    @cached_property
    def lowest(self) -> float:
        """The most negative eigenvalue, or 0. With a limit on the axes it is an estimate."""
        if self.limit is None:
            return float(self.rest[-1])
        return 0.0 if self.correction else lanczos.smallest(self.A, self.size, lanczos.ROUGH)

    @result
    def coordinates(self) -> pd.DataFrame:
        """Y: where the objects lie on each axis."""
        return pd.DataFrame(self.Y, self.given.labels, self.components, copy=False)

    def total(self, over: Denominator) -> float:
        """What the eigenvalues are shares of. Only the trace is known without all of them."""
        one_of("over", over, DENOMINATORS)
        if over == "trace" or self.limit is not None and not self.lowest:
            return maths.trace(self.A)  # with no negative eigenvalue, all three are the same
        lam = self.eigenvalues.to_numpy()
        return lam[lam > 0].sum() if over == "positive" else np.abs(lam).sum()

    def explained(self, over: Denominator = "positive") -> pd.Series:
        """Each axis's fraction of the "positive" sum, the "trace" or the "absolute" sum."""
        shares = pd.Series(self.lam / self.total(over), self.components)
        return traced(shares.rename(SHARES[over]), self, "explained", over)

    @property
    def shares(self) -> pd.Series:
        """The shares that summaries and plots quote. Those of the trace could pass 100%."""
        return self.explained("positive")

    def share_label(self, over: Denominator = "positive") -> str:
        return _(SHARES[over])

    def flip(self, *axes: Hashable) -> "PCoA":
        """The same analysis with these axes reversed: distances cannot tell a mirror image."""
        sign = flips(axes, self.components)
        return replace(self, u=self.u * sign, Y=self.Y * sign)

    def correlations(self, table: TableLike) -> pd.DataFrame:
        """Each numeric column's correlation with each axis. They describe; they are not weights."""
        columns = measurements(self.rows_of(table))
        X = columns.to_numpy()
        with np.errstate(invalid="ignore"):
            r = cross_correlation(X, self.Y)
        r[np.ptp(X, axis=0) == 0] = np.nan
        found = pd.DataFrame(r, columns.columns, self.components)
        return traced(found, self, "correlations", columns)

    def rows_of(self, table: TableLike) -> pd.DataFrame:
        """A table's rows for these objects: by label or, if either side has none, in order."""
        return matched(table, self.given.labels, self.given.numbered)

    def describe(self) -> list[str]:
        """What was analysed and how, with anything that a reader must be warned of."""
        k = len(self.lam)
        found = _("Axes: the first {k:,}") if self.limit == k else _("Axes: {k:,}")
        title = " ".join([_(TITLES[self.given.kind]).format(n=self.n), found.format(k=k)])
        tied = [run for run in ties(np.append(self.lam, self.rest[:1])) if run[0] <= k]
        return [
            Sentence(title, id=self.given.kind),
            *(self.given.source.describe() if self.given.source else []),
            self.describe_correction(),
            *(not_unique("PCo", run) for run in tied[:3]),
            *self.describe_negatives(),
        ]

    def describe_correction(self) -> Sentence:
        case = "none" if not self.correction else self.correction if self.constant else "unneeded"
        text = _(CORRECTIONS[case]).format(c=decimal(self.constant))
        return Sentence(text, id=f"correction-{case}")

    def describe_negatives(self) -> list[str]:
        """Weigh the most negative eigenvalue against the weaker axis of a plane map."""
        if -self.lowest <= ROUNDING * self.lam[0]:
            return []
        fact = _("Negative eigenvalues: the lowest is about {lowest:.3g}").format(
            lowest=self.lowest
        )
        if self.limit is None:
            fact = _("Negative eigenvalues: {count:,}, down to {lowest}").format(
                count=(self.rest < 0).sum(), lowest=decimal(self.lowest)
            )
        j = min(len(self.lam), 2) - 1
        ratio = -self.lowest / self.lam[j]
        harm = "readable" if ratio < 0.25 else "distorted"
        if ratio >= 1:
            harm = "one-axis" if -self.lowest < self.lam[0] else "unsuitable"
        verdict = _(HARM[harm]).format(ratio=ratio, axis=self.components[j])
        return [Sentence(fact, id="negatives"), Sentence(verdict, id=harm)]

    def __repr__(self) -> str:
        table = pd.DataFrame(
            {
                _("eigenvalue"): [decimal(x) for x in self.lam[:5]],
                self.share_label(): self.shares[:5].map("{:.1%}".format),
                _("cumulative"): self.shares[:5].cumsum().map("{:.1%}".format),
            }
        )
        lines = [*self.describe(), table.to_string(col_space=[len(name) + 2 for name in table])]
        if (more := len(self.lam) - 5) > 0:
            lines.append(ngettext("… and {n:,} more", "… and {n:,} more", more).format(n=more))
        return "\n".join(lines)
