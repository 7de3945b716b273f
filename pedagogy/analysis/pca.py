"""Principal component analysis, and everything that is read off it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from pedagogy.analysis.eigen import TIE, flips, principal_axes, principal_axes_of_wide, ties
from pedagogy.analysis.moments import Moments, Spread, given_matrix, moments
from pedagogy.analysis.results import Locked, locked, result, traced
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.square import entries
from pedagogy.tables.transforms import TransformName
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame, is_count, one_of
from pedagogy.wording import decimal, listing, quoted

Matrix = Literal["correlation", "covariance"]


def pca(
    table: TableLike,
    matrix: Matrix = "correlation",
    ddof: int = 0,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
    transform: TransformName = None,
) -> "PCA":
    """The principal components of a table, from its correlation or its covariance matrix.

    Text columns, those named in `profile` and the rows labelled in `supplementary` take no
    part in finding the axes. Nor do labels, years, totals and rows of summaries, unless `active`
    names them. `missing` is "error", "drop" or "zero". `transform` is "log", "log1p", "sqrt",
    "hellinger" or "standardize". The divisor is n − ddof.

    >>> fit = pca([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]])
    >>> fit.eigenvalues.round(3).tolist()
    [1.8, 0.2]
    """
    one_of("matrix", matrix, ("correlation", "covariance"))
    m = moments(table, ddof, profile, supplementary, missing, active, transform)
    if not m.s.any():
        raise DataError("All the active rows are the same, so there is no variance to analyse.")
    return components_of(m, matrix)


def components_of(m: Spread, matrix: Matrix) -> "PCA":
    standardise = matrix == "correlation"
    if isinstance(m, Moments) and m.p > m.n:
        return PCA(matrix, m, *principal_axes_of_wide(m.Z if standardise else m.Xc, m.ddof))
    return PCA(matrix, m, *principal_axes(m.R if standardise else m.S, m.blur))


def pca_from_matrix(S_or_R: TableLike, n: int | None = None) -> "PCA":
    """The PCA of a printed matrix: all but the individuals. Ones on the diagonal mean R.

    >>> pca_from_matrix([[5, 2], [2, 2]]).eigenvalues.round(3).tolist()
    [6.0, 1.0]
    """
    spread = given_matrix(S_or_R, n)
    is_R = np.allclose(spread.s, 1, rtol=0, atol=1e-9)
    return components_of(spread, "correlation" if is_R else "covariance")


@dataclass(frozen=True, eq=False, repr=False)
class PCA(Locked):
    """A fitted PCA. Beyond λ and u, each result is worked out when first asked for."""

    matrix: Matrix
    spread: Spread
    lam: Array
    u: Array
    found_scores: Array | None = None  # a wide table's scores come with its axes

    # What was analysed

    @property
    def moments(self) -> Moments:
        """The table behind the analysis."""
        if not isinstance(self.spread, Moments):
            raise DataError(
                "This PCA was made from a matrix, which says nothing about individuals. "
                "Call pg.pca on the table itself."
            )
        return self.spread

    @property
    def A(self) -> Array:
        """The analysed matrix: R or S."""
        return self.spread.R if self.matrix == "correlation" else self.spread.S

    @property
    def Y(self) -> Array:
        """The analysed table: Z or X̃."""
        return self.moments.Z if self.matrix == "correlation" else self.moments.Xc

    @property
    def scale(self) -> Array:
        """What each centred column is divided by: Y = X̃ / scale."""
        s = self.spread.s
        return s if self.matrix == "correlation" else np.ones_like(s)

    @cached_property
    def components(self) -> pd.Index:
        return pd.Index([f"CP{j}" for j in range(1, len(self.lam) + 1)])

    # The components

    @result
    def eigenvalues(self) -> pd.Series:
        """λ: the variance of each component."""
        return pd.Series(self.lam, self.components, name="eigenvalue")

    @result
    def eigenvectors(self) -> pd.DataFrame:
        """u: one unit vector in each column."""
        return self.by_variable(self.u.copy())

    @result
    def explained(self) -> pd.Series:
        """Each component's fraction of the total variance."""
        return pd.Series(self.lam / self.lam.sum(), self.components, name="share")

    @locked
    def CP(self) -> Array:
        if self.found_scores is not None:
            return self.found_scores
        # CP = Yu. Scaling the small u instead of the large X̃ saves building Z, and the
        # transposes leave each component in one piece of memory, as pandas wants it.
        return ((self.u.T / self.scale) @ self.moments.Xc.T).T

    @result
    def scores(self) -> pd.DataFrame:
        """CP: the individuals' coordinates on the components."""
        return self.by_individual(self.CP)

    def flip(self, *components: Hashable) -> "PCA":
        """The same analysis with these axes reversed: −u is as good an eigenvector as u."""
        return replace(self, u=self.u * flips(components, self.components), found_scores=None)

    def reconstruct(self, k: int) -> pd.DataFrame:
        """The table, in its own units after any transform, as k components remember it."""
        m, k = self.moments, self.kept(k)
        X = self.CP[:, :k] @ (self.u[:, :k].T * self.scale)
        X += m.mean
        return traced(m.roles.by_individual(X, m.variables), self, "reconstruct", k)

    # Reading the variables

    @result
    def correlations(self) -> pd.DataFrame:
        """Cor(xₖ, CPⱼ) = uₖⱼ√λⱼ / sₖ, where sₖ is 1 for a standardised variable."""
        s = np.where(self.spread.s > 0, self.spread.s / self.scale, np.nan)
        return self.by_variable(self.u * np.sqrt(self.lam) / s[:, None])

    @result
    def variable_cos2(self) -> pd.DataFrame:
        """The fraction of each variable's variance that each component holds."""
        return self.correlations**2

    @result
    def variable_contributions(self) -> pd.DataFrame:
        """The percentage of each component that each variable supplies."""
        return self.by_variable(100 * self.u**2)

    def communalities(self, k: int) -> pd.Series:
        """The fraction of each variable's variance that the first k components hold."""
        held = self.variable_cos2.iloc[:, : self.kept(k)].sum(axis=1, skipna=False)
        return traced(held.rename("communality"), self, "communalities", k)

    # Reading the individuals

    @result
    def individual_cos2(self) -> pd.DataFrame:
        """The fraction of each individual's squared distance to the centre on each component."""
        squares = self.CP**2
        distance2 = squares.sum(axis=1, keepdims=True)
        at_centre = (squares < 1e-24 * self.lam).all(axis=1)  # and so without a direction
        distance2[at_centre] = np.nan
        squares /= distance2
        return self.by_individual(squares)

    @result
    def individual_contributions(self) -> pd.DataFrame:
        """The percentage of each component's variance that each individual supplies."""
        squares = self.CP**2
        squares *= 100 / squares.sum(axis=0)
        return self.by_individual(squares)

    def pooled(self, contributions: pd.DataFrame, which: list[int]) -> pd.Series:
        """Contributions to several components together: their average, weighted by eigenvalue."""
        return contributions.iloc[:, which] @ (self.lam[which] / self.lam[which].sum())

    # The onlookers

    def project(self, rows: TableLike) -> Array:
        """Scores of one new row or of several, transformed, centred and scaled like the others."""
        one = is_list_like(rows) and np.ndim(rows[:1] if isinstance(rows, list) else rows) == 1
        X = self.new_rows(pd.Series(rows).to_frame().T if one else rows)
        transform = self.moments.roles.transform
        scores = self.scores_of(transform(X) if transform else X.to_numpy())
        return scores[0] if one else scores

    def scores_of(self, X: Array) -> Array:
        return (X - self.moments.mean) / self.scale @ self.u

    def new_rows(self, rows: TableLike) -> pd.DataFrame:
        """The active variables of some rows: by name if the rows name them, or else in order."""
        frame, variables = as_frame(rows), self.spread.variables
        named = isinstance(rows, pd.DataFrame) and not isinstance(rows.columns, pd.RangeIndex)
        if variables.isin(frame.columns).all() and isinstance(rows, pd.DataFrame):
            frame, named = frame[variables], False
        if named or frame.shape[1] != len(variables) or not np.isfinite(X := entries(frame)).all():
            raise DataError(
                f"Each row needs {len(variables)} numbers, one for each of "
                f"{listing(variables, len(variables), 12)}."
            )
        return pd.DataFrame(X, frame.index, variables)

    @result
    def supplementary_scores(self) -> pd.DataFrame:
        rows = self.moments.roles.supplementary
        if rows is None:
            return pd.DataFrame(columns=self.components, dtype=float)
        return pd.DataFrame(self.scores_of(rows.to_numpy()), rows.index, self.components)

    @result
    def profile_correlations(self) -> pd.DataFrame:
        """Each numeric profile variable's correlation with each component, over its known rows."""
        numeric = self.moments.roles.profile.select_dtypes("number", exclude="timedelta")
        r = np.full((numeric.shape[1], len(self.lam)), np.nan)
        for i, v in enumerate(numeric.to_numpy(dtype=float, na_value=np.nan).T):
            known = np.isfinite(v)
            if known.any() and np.ptp(v[known]) > 0:
                r[i] = cross_correlation(v[known, None], self.CP[known])[0]
        return pd.DataFrame(r, numeric.columns, self.components)

    @result
    def profile_means(self) -> pd.DataFrame:
        """The mean scores of each category of each categorical profile variable."""
        return category_means(self.scores, self.moments.roles.profile)

    # Labels and summary

    def by_variable(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, self.spread.variables, self.components, copy=False)

    def by_individual(self, values: Array) -> pd.DataFrame:
        return self.moments.roles.by_individual(values, self.components)

    def kept(self, k: int) -> int:
        """Check a number of components to keep."""
        if not is_count(k) or not 0 <= k <= len(self.lam):
            raise DataError(
                f"Cannot keep {quoted(k)} components: choose from 0 to {len(self.lam)}."
            )
        return k

    def describe(self) -> list[str]:
        """What was analysed and how, with anything that a reader must be warned of."""
        first, *rest = self.spread.describe()
        lines = [f"PCA of the {self.matrix} matrix. {first}", *rest]
        if len(self.lam) < self.spread.p:
            lines.append(f"The rank is {len(self.lam)}: the other eigenvalues are zero.")
            if self.spread.blur and (lowest := np.linalg.eigvalsh(self.A)[0]) < -TIE * self.lam[0]:
                lines.append(
                    f"The lowest came out as {lowest:.2g}, within the rounding of the entries."
                )
        for run in ties(self.lam):
            names = listing(f"CP{j}" for j in run)
            lines.append(f"{names} have the same eigenvalue, so their axes are not unique.")
        return lines

    def __repr__(self) -> str:
        table = pd.DataFrame(
            {
                "eigenvalue": self.eigenvalues.map(decimal),
                "share": self.explained.map("{:.2%}".format),
                "cumulative": self.explained.cumsum().map("{:.2%}".format),
            }
        )
        return "\n".join([*self.describe(), table.to_string(max_rows=12)])


def require_fit(fit: PCA) -> PCA:
    if not isinstance(fit, PCA):
        raise DataError("This needs a PCA. Call pg.pca or pg.pca_from_matrix first.")
    return fit


def category_means(scores: pd.DataFrame, profile: pd.DataFrame) -> pd.DataFrame:
    categorical = profile.select_dtypes(exclude="number")
    groups = {name: scores.groupby(v.array).mean() for name, v in categorical.items()}
    pairs = [(name, category) for name, means in groups.items() for category in means.index]
    if not pairs:
        return pd.DataFrame(columns=scores.columns, dtype=float)
    index = pd.MultiIndex.from_tuples(pairs, names=["variable", "category"])
    return pd.concat(groups.values()).set_axis(index)


def cross_correlation(X: Array, Y: Array) -> Array:
    """The correlation of every column of X with every column of Y, from the definition."""
    X, Y = X - X.mean(axis=0), Y - Y.mean(axis=0)
    with np.errstate(invalid="ignore"):
        return X.T @ Y / np.outer(np.linalg.norm(X, axis=0), np.linalg.norm(Y, axis=0))
