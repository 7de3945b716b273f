"""Principal coordinates analysis: a map of objects from the distances between them."""

from collections.abc import Hashable, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from pedagogy.analysis import lanczos
from pedagogy.analysis.distances import Comparison, refuse_many_objects
from pedagogy.analysis.eigen import NOISE, flips, signs, ties
from pedagogy.analysis.moments import means, sqrt
from pedagogy.analysis.pca import cross_correlation
from pedagogy.analysis.results import Locked, locked, origin, result, traced
from pedagogy.analysis.similarities import (
    cailliez,
    double_center,
    lingoes,
    similarity,
    squared_distances,
)
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.progress import busy
from pedagogy.tables.matching import matched
from pedagogy.tables.roles import measurements
from pedagogy.tables.square import ASYMMETRY, symmetric
from pedagogy.tables.validation import TableLike, numbering, one_of
from pedagogy.wording import decimal, listing

Correction = Literal["lingoes", "cailliez"] | None
Denominator = Literal["positive", "trace", "absolute"]

DENOMINATORS = {"positive": "positive sum", "trace": "trace", "absolute": "absolute sum"}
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
    if (D.diagonal() != 0).any() and (own := np.abs(D.diagonal()) > ASYMMETRY * D.max()).any():
        i = own.argmax()
        raise DataError(
            f"The distance ({objects[i]}, {objects[i]}) is {D[i, i]:g}, but an object is at 0 "
            "from itself. Correct it or, if these are similarities, use pg.pcoa_from_similarity."
        )
    if D.min() < 0 and (negative := -ASYMMETRY * D.max() > D).any():
        i, k = np.argwhere(negative)[0]
        raise DataError(
            f"The distance ({objects[i]}, {objects[k]}) is {D[i, k]:g}, below zero. Correct it "
            "or, if these are similarities, use pg.pcoa_from_similarity."
        )
    refuse_extreme(D.max())
    made = origin(d)
    source = made.owner if made and isinstance(made.owner, Comparison) else None
    return solve(
        Objects(objects, numbering(d), similarity(D), "distances", source), correction, axes
    )


def pcoa_from_similarity(
    s: TableLike, correction: Correction = None, axes: int | None = None
) -> "PCoA":
    """Principal coordinates of a similarity matrix, for which d²ᵢₖ = sᵢᵢ + sₖₖ − 2sᵢₖ.

    >>> pcoa_from_similarity([[1, 0.5], [0.5, 1]]).coordinates["PCo1"].round(3).tolist()
    [0.5, -0.5]
    """
    S, objects = checked(s, correction, axes, diagonal=None)
    refuse_extreme(np.abs(S).max())
    if (impossible := squared_distances(S) < -ASYMMETRY * np.abs(S).max()).any():
        i, k = np.argwhere(impossible)[0]
        raise DataError(
            f"The similarity ({objects[i]}, {objects[k]}) is {S[i, k]:g}, more than the mean of "
            "their similarities to themselves. Correct it or, if these are distances, use pg.pcoa."
        )
    return solve(Objects(objects, numbering(s), S.copy(), "similarities"), correction, axes)


def checked(
    matrix: TableLike, correction: Correction, axes: int | None, diagonal: float | None
) -> tuple[Array, pd.Index]:
    """The options and the size first, so that a refusal costs nothing; then the matrix."""
    one_of("correction", correction, (None, "lingoes", "cailliez"))
    if axes is not None and not (isinstance(axes, int | np.integer) and axes >= 1):
        raise DataError(f"axes={axes!r} must be how many axes to find, a whole number from 1 up.")
    if isinstance(matrix, Sized) and getattr(matrix, "ndim", 2) == 2:
        refuse_many_objects(len(matrix), job="A PCoA")
        if correction == "cailliez":
            refuse_many_objects(len(matrix), MAX_CAILLIEZ, "Unlike Lingoes's, this correction")
    M, objects = symmetric(matrix, diagonal)
    if len(M) < 2:
        raise DataError("A PCoA needs at least 2 objects.")
    if not isinstance(matrix, pd.DataFrame):  # unlabelled objects count from 1, as rows do
        return M, pd.RangeIndex(1, len(M) + 1) if objects[0] == "x1" else objects
    # A file's header is always text, even where its row labels are numbers.
    same = matrix.index.equals(objects) or matrix.index.map(str).equals(objects.map(str))
    return M, matrix.index if same else objects


def refuse_extreme(largest: float) -> None:
    if largest and not 1e-70 < largest < 1e70:
        raise DataError("The entries are too large or too small to square. Change their unit.")


@dataclass(frozen=True, eq=False)
class Objects(Locked):
    """What the user gave: the objects' labels, and their similarities before any correction."""

    labels: pd.Index
    numbered: int  # how many rows were numbered, if the labels are made up
    A: Array
    kind: Literal["distances", "similarities"]
    source: Comparison | None = None  # the table behind the distances, if they are unedited


def solve(given: Objects, correction: Correction, axes: int | None) -> "PCoA":
    A, constant = given.A, 0.0
    size = float(np.linalg.norm(A))  # no eigenvalue is larger, and rounding errors go by it
    if trace(A) <= NOISE * size:
        raise DataError("All the objects are at distance 0 from each other: there is no map.")
    if correction and (lowest := lanczos.smallest(A, size)):
        with busy("Finding the correction", correction == "cailliez" and len(A) > 700):
            A, constant = lingoes(A, lowest) if correction == "lingoes" else cailliez(A)
        size = float(np.linalg.norm(A))
    if axes is None:
        lam, u = all_eigenpairs(double_center(A))
    else:
        lam, u, following = lanczos.largest(A, min(axes, len(A) - 1), size)
        lam = np.append(lam, following)
    lam = without_noise(lam, size)
    k = int((lam[:axes] > 0).sum())  # only a positive eigenvalue has a square root
    u = u[:, :k] * signs(u[:, :k])
    return PCoA(given, correction, constant, A, size, axes, lam[:k], u, lam[k:])


def all_eigenpairs(B: Array) -> tuple[Array, Array]:
    """Largest first. B is used up: solving in place saves two copies of a large matrix."""
    from scipy.linalg import eigh  # slow to import

    columns = B if B.flags.f_contiguous else B.T
    with busy(f"Finding all {len(B):,} axes (axes=2 is much quicker)", len(B) > 2500):
        lam, u = eigh(columns, driver="evd", overwrite_a=True, check_finite=False)
    return lam[::-1], u[:, ::-1]


def trace(A: Array) -> float:
    # tr(HAH) = tr(A) − n·ā, which for distances is Σ d²ᵢₖ / n over the pairs
    return A.trace() - means(A).sum()


def without_noise(lam: Array, size: float) -> Array:
    """A true zero comes out of the arithmetic as ±10⁻¹⁶ or so of the matrix's size."""
    return np.where(np.abs(lam) <= NOISE * size, 0.0, lam)


def axis_labels(count: int) -> pd.Index:
    return pd.Index([f"PCo{j}" for j in range(1, count + 1)])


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
        return pd.DataFrame(double_center(self.A), self.given.labels, self.given.labels, copy=False)

    @result
    def eigenvalues(self) -> pd.Series:
        """All n eigenvalues of B, with their signs, largest first."""
        lam = np.append(self.lam, self.rest)
        if self.limit is not None:
            with busy(f"Finding all {self.n:,} eigenvalues", self.n > 3500):
                lam = without_noise(np.linalg.eigvalsh(double_center(self.A))[::-1], self.size)
        return pd.Series(lam, axis_labels(self.n), name="eigenvalue")

    @cached_property
    def lowest(self) -> float:
        """The most negative eigenvalue, or 0. With a limit on the axes it is an estimate."""
        if self.limit is None:
            return float(self.rest[-1])
        return 0.0 if self.correction else lanczos.smallest(self.A, self.size, lanczos.ROUGH)

    @locked
    def Y(self) -> Array:
        # yᵢⱼ = uᵢⱼ √λⱼ, so that YYᵀ = B but for the negative eigenvalues
        return self.u * sqrt(self.lam)

    @result
    def coordinates(self) -> pd.DataFrame:
        """Y: where the objects lie on each axis."""
        return pd.DataFrame(self.Y, self.given.labels, self.components, copy=False)

    def total(self, over: Denominator) -> float:
        """What the eigenvalues are shares of. Only the trace is known without all of them."""
        one_of("over", over, DENOMINATORS)
        if over == "trace" or self.limit is not None and not self.lowest:
            return trace(self.A)  # with no negative eigenvalue, all three are the same
        lam = self.eigenvalues.to_numpy()
        return lam[lam > 0].sum() if over == "positive" else np.abs(lam).sum()

    def explained(self, over: Denominator = "positive") -> pd.Series:
        """Each axis's fraction of the "positive" sum, the "trace" or the "absolute" sum."""
        shares = pd.Series(self.lam / self.total(over), self.components)
        return traced(shares.rename(f"share of {DENOMINATORS[over]}"), self, "explained", over)

    @property
    def shares(self) -> pd.Series:
        """The shares that summaries and plots quote. Those of the trace could pass 100%."""
        return self.explained("positive")

    def flip(self, *axes: Hashable) -> "PCoA":
        """The same analysis with these axes reversed: distances cannot tell a mirror image."""
        return replace(self, u=self.u * flips(axes, self.components))

    def correlations(self, table: TableLike) -> pd.DataFrame:
        """Each numeric column's correlation with each axis. They describe; they are not weights."""
        columns = measurements(self.rows_of(table))
        X = columns.to_numpy()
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
        found = f"Axes: {k:,}" if self.limit != k else f"Axes: the first {k:,}"
        lines = [f"PCoA of the {self.given.kind} between {self.n:,} objects. {found}"]
        lines += self.given.source.describe() if self.given.source else []
        lines.append(self.describe_correction())
        tied = [run for run in ties(np.append(self.lam, self.rest[:1])) if run[0] <= k]
        for run in tied[:3]:
            names = listing(f"PCo{j}" for j in run)
            lines.append(f"{names} have the same eigenvalue, so their axes are not unique.")
        return lines + self.describe_negatives()

    def describe_correction(self) -> str:
        if self.correction is None:
            return "Correction: none"
        if not self.constant:
            return "Correction: none needed, the distances are Euclidean"
        c = decimal(self.constant)
        added = f"2 × {c} added to each d²" if self.correction == "lingoes" else f"{c} added to d"
        return (
            f"Correction: {self.correction.title()}, {added}. Shares are of the corrected values."
        )

    def describe_negatives(self) -> list[str]:
        """Weigh the most negative eigenvalue against the weaker axis of a plane map."""
        if -self.lowest <= ROUNDING * self.lam[0]:
            return []
        j = min(len(self.lam), 2) - 1
        ratio = -self.lowest / self.lam[j]
        fact = f"Negative eigenvalues: the lowest is about {self.lowest:.3g}"
        if self.limit is None:
            fact = (
                f"Negative eigenvalues: {(self.rest < 0).sum():,}, down to {decimal(self.lowest)}"
            )
        if ratio >= 1:
            advice = "Read PCo1 alone, or try" if -self.lowest < self.lam[0] else "Try"
            verdict = f"these distances are unsuitable for a map. {advice} another distance."
        elif ratio >= 0.25:
            verdict = "large enough to distort the map. Check it with pg.plots.shepard."
        else:
            verdict = "small enough to leave the map readable."
        return [fact, f"In size that is {ratio:.1%} of PCo{j + 1}: {verdict}"]

    def __repr__(self) -> str:
        table = pd.DataFrame(
            {
                "eigenvalue": [decimal(x) for x in self.lam[:5]],
                self.shares.name: self.shares[:5].map("{:.1%}".format),
                "cumulative": self.shares[:5].cumsum().map("{:.1%}".format),
            }
        )
        more = [f"… and {len(self.lam) - 5:,} more"] * (len(self.lam) > 5)
        return "\n".join([*self.describe(), table.to_string(col_space=[12, 23, 12]), *more])
