"""A PCA of a user's table, and everything that is read off it, with labels."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from pedagogy.analysis.axes import flips, not_unique, numbered
from pedagogy.analysis.moments import Moments, Spread, centred, given_matrix, refuse_extremes
from pedagogy.analysis.results import Locked, read_only, result, traced
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array, interpretation
from pedagogy.maths.eigen import TIE
from pedagogy.maths.moments import cross_correlation
from pedagogy.maths.pca import correlation_pca, covariance_pca, project, reconstruct, shares
from pedagogy.numerics.eigen import components_of_wide, principal_axes, ties
from pedagogy.tables.square import entries
from pedagogy.tables.transforms import TransformName
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame, is_count, one_of
from pedagogy.wording import Sentence, decimal, listing, quoted

Matrix = Literal["correlation", "covariance"]
METHODS = {"correlation": correlation_pca, "covariance": covariance_pca}
TITLES = {
    "correlation": N_("PCA of the correlation matrix."),
    "covariance": N_("PCA of the covariance matrix."),
}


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
    one_of("matrix", matrix, METHODS)
    m = centred(table, ddof, profile, supplementary, missing, active, transform)
    return components_of(m, matrix)


def components_of(m: Spread, matrix: Matrix) -> "PCA":
    """Take the way that suits what was given: a matrix, a wide table or a tall one."""
    standardise = matrix == "correlation"
    if not isinstance(m, Moments):
        return PCA(matrix, m, *principal_axes(m.R if standardise else m.S, m.blur), None)
    if m.p > m.n:
        refuse_unfit(m, matrix)
        return PCA(matrix, m, *components_of_wide(m.Z if standardise else m.Xc, m.ddof))
    with np.errstate(all="ignore"):
        S, lam, u, CP = METHODS[matrix](m.Xc, m.ddof, solve=principal_axes)
    m.S = read_only(S)  # its diagonal shows what is unfit, at no further cost
    refuse_unfit(m, matrix)
    return PCA(matrix, m, lam, u, CP)


def refuse_unfit(m: Moments, matrix: Matrix) -> None:
    refuse_extremes(m)
    if not m.s.any():
        message = _("All the active rows are the same, so there is no variance to analyse.")
        raise DataError(message, id="no-variance")
    if matrix == "correlation":
        m.refuse_constants()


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
    """A fitted PCA. Beyond λ, u and CP, each result is worked out when first asked for."""

    matrix: Matrix
    spread: Spread
    lam: Array
    u: Array
    found_scores: Array | None  # a printed matrix has none

    # What was analysed

    @property
    def moments(self) -> Moments:
        """The table behind the analysis."""
        if not isinstance(self.spread, Moments):
            raise no_individuals()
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
        return numbered("CP", len(self.lam))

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
        return pd.Series(shares(self.lam), self.components, name="share")

    @property
    def CP(self) -> Array:
        """The scores."""
        if self.found_scores is None:
            raise no_individuals()
        return self.found_scores

    @result
    def scores(self) -> pd.DataFrame:
        """CP: the individuals' coordinates on the components."""
        return self.by_individual(self.CP)

    def flip(self, *components: Hashable) -> "PCA":
        """The same analysis with these axes reversed: −u is as good an eigenvector as u."""
        sign, CP = flips(components, self.components), self.found_scores
        return replace(self, u=self.u * sign, found_scores=None if CP is None else CP * sign)

    def reconstruct(self, k: int) -> pd.DataFrame:
        """The table, in its own units after any transform, as k components remember it."""
        m, k = self.moments, self.kept(k)
        X = reconstruct(self.CP, self.u, k, m.mean, self.scale)
        return traced(m.roles.by_individual(X, m.variables), self, "reconstruct", k)

    # Reading the variables

    @result
    def correlations(self) -> pd.DataFrame:
        """Each variable's correlation with each component: NaN if it never varies."""
        s = np.where(self.spread.s > 0, self.spread.s / self.scale, np.nan)
        return self.by_variable(interpretation.correlations(self.u, self.lam, s))

    @result
    def variable_cos2(self) -> pd.DataFrame:
        """The fraction of each variable's variance that each component holds."""
        return self.correlations**2

    @result
    def variable_contributions(self) -> pd.DataFrame:
        """The percentage of each component that each variable supplies."""
        return self.by_variable(interpretation.variable_contributions(self.u))

    def communalities(self, k: int) -> pd.Series:
        """The fraction of each variable's variance that the first k components hold."""
        h2 = interpretation.communalities(self.correlations.to_numpy()[:, : self.kept(k)])
        held = pd.Series(h2, self.spread.variables, name="communality")
        return traced(held, self, "communalities", k)

    # Reading the individuals

    @result
    def individual_cos2(self) -> pd.DataFrame:
        """The fraction of each individual's squared distance to the centre on each component."""
        at_centre = (np.abs(self.CP) < 1e-12 * np.sqrt(self.lam)).all(axis=1)
        with np.errstate(invalid="ignore"):
            cos2 = interpretation.individual_cos2(self.CP)
        cos2[at_centre] = np.nan  # they have no direction
        return self.by_individual(cos2)

    @result
    def individual_contributions(self) -> pd.DataFrame:
        """The percentage of each component's variance that each individual supplies."""
        return self.by_individual(interpretation.individual_contributions(self.CP))

    def pooled(self, contributions: pd.DataFrame, which: list[int]) -> pd.Series:
        """Contributions to several components together: their average, weighted by eigenvalue."""
        together = interpretation.pooled(contributions.to_numpy()[:, which], self.lam[which])
        return pd.Series(together, contributions.index)

    # The onlookers

    def project(self, rows: TableLike) -> Array:
        """Scores of one new row or of several, transformed, centred and scaled like the others."""
        one = is_list_like(rows) and np.ndim(rows[:1] if isinstance(rows, list) else rows) == 1
        X = self.new_rows(pd.Series(rows).to_frame().T if one else rows)
        transform = self.moments.roles.transform
        scores = self.scores_of(transform(X) if transform else X.to_numpy())
        return scores[0] if one else scores

    def scores_of(self, X: Array) -> Array:
        return project(X, self.moments.mean, self.scale, self.u)

    def new_rows(self, rows: TableLike) -> pd.DataFrame:
        """The active variables of some rows: by name if the rows name them, or else in order."""
        frame, variables = as_frame(rows), self.spread.variables
        named = isinstance(rows, pd.DataFrame) and not isinstance(rows.columns, pd.RangeIndex)
        if variables.isin(frame.columns).all() and isinstance(rows, pd.DataFrame):
            frame, named = frame[variables], False
        if named or frame.shape[1] != len(variables) or not np.isfinite(X := entries(frame)).all():
            message = ngettext(
                "Each row needs {p} number, for {names}.",
                "Each row needs {p} numbers, one for each of {names}.",
                len(variables),
            ).format(p=len(variables), names=listing(variables, len(variables), 12))
            raise DataError(message, id="bad-row")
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
                with np.errstate(invalid="ignore"):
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
            message = _("Cannot keep {k} components: choose from 0 to {most}.")
            raise DataError(message.format(k=quoted(k), most=len(self.lam)), id="bad-kept")
        return k

    def describe(self) -> list[str]:
        """What was analysed and how, with anything that a reader must be warned of."""
        first, *rest = self.spread.describe()
        title = Sentence(" ".join([_(TITLES[self.matrix]), first]), id=self.matrix)
        return [title, *rest, *self.describe_rank(), *(not_unique("CP", r) for r in ties(self.lam))]

    def describe_rank(self) -> Iterator[str]:
        if len(self.lam) == self.spread.p:
            return
        text = _("The rank is {rank}: the other eigenvalues are zero.")
        yield Sentence(text.format(rank=len(self.lam)), id="rank")
        if self.spread.blur and (lowest := np.linalg.eigvalsh(self.A)[0]) < -TIE * self.lam[0]:
            text = _("The lowest came out as {lowest:.2g}, within the rounding of the entries.")
            yield Sentence(text.format(lowest=lowest), id="within-rounding")

    def __repr__(self) -> str:
        table = pd.DataFrame(
            {
                _("eigenvalue"): self.eigenvalues.map(decimal),
                _("share"): self.explained.map("{:.2%}".format),
                _("cumulative"): self.explained.cumsum().map("{:.2%}".format),
            }
        )
        # One space parts the headings, unless one of them has a space of its own.
        gap = any(" " in name for name in table)
        widths = [len(name) + gap for name in table]
        return "\n".join([*self.describe(), table.to_string(max_rows=12, col_space=widths)])


def no_individuals() -> DataError:
    message = _(
        "This PCA was made from a matrix, which says nothing about individuals. "
        "Call pg.pca on the table itself."
    )
    return DataError(message, id="no-individuals")


def require_fit(fit: PCA) -> PCA:
    if not isinstance(fit, PCA):
        message = _("This needs a PCA. Call pg.pca or pg.pca_from_matrix first.")
        raise DataError(message, id="needs-pca")
    return fit


def category_means(scores: pd.DataFrame, profile: pd.DataFrame) -> pd.DataFrame:
    categorical = profile.select_dtypes(exclude="number")
    groups = {name: scores.groupby(v.array).mean() for name, v in categorical.items()}
    pairs = [(name, category) for name, means in groups.items() for category in means.index]
    if not pairs:
        return pd.DataFrame(columns=scores.columns, dtype=float)
    index = pd.MultiIndex.from_tuples(pairs, names=["variable", "category"])
    return pd.concat(groups.values()).set_axis(index)
