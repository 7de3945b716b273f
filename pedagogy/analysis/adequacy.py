"""KMO and Bartlett's test of a user's table, matrix or PCA."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from pedagogy.analysis.moments import Moments, Spread, given_matrix, moments
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.results import Locked, result
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths import adequacy as maths
from pedagogy.maths.eigen import TIE
from pedagogy.numerics.eigen import principal_axes
from pedagogy.tables.square import looks_like_matrix, symmetric
from pedagogy.tables.validation import Labels, Missing, TableLike
from pedagogy.wording import Sentence, decimal, listing, quoted

ACCEPTABLE = 0.5  # the lowest KMO that is usually accepted


@dataclass(frozen=True, eq=False, repr=False)
class KMO(Locked):
    """Kaiser, Meyer and Olkin's comparison of the correlations with the partial correlations."""

    spread: Spread
    inverse: Array  # R⁻¹, whose entries are called qⱼₗ
    A: Array  # the partial correlations
    r2: Array  # Σ r²ⱼₗ over l ≠ j, for each variable j
    a2: Array  # the same of A
    each: Array
    overall: float

    @result
    def per_variable(self) -> pd.Series:
        """The same ratio on each variable's own row; 0/0, so NaN, if it has no correlations."""
        each = np.where(self.r2 > TIE**2, self.each, np.nan)
        return pd.Series(each, self.spread.variables, name="KMO")

    @result
    def partial_correlations(self) -> pd.DataFrame:
        """The correlation of each pair once all the other variables are accounted for."""
        return pd.DataFrame(self.A, self.spread.variables, self.spread.variables)

    @property
    def conclusion(self) -> Sentence:
        if self.spread.p == 2:
            text = _("With two variables it is always 0.5, and tells nothing.")
            return Sentence(text, id="two-variables")
        if self.overall < ACCEPTABLE - TIE:
            return Sentence(_("Below 0.5: not acceptable."), id="unacceptable")
        if self.overall < 0.6:
            text = _("Acceptable, but only just: unrelated variables also give about 0.5.")
            return Sentence(text, id="barely-acceptable")
        return Sentence(_("Above 0.5: acceptable."), id="acceptable")

    def __repr__(self) -> str:
        lowest = self.per_variable.dropna().round(10).sort_values(kind="stable")
        each = listing((f"{name} {value:.3f}" for name, value in lowest.items()), most=4)
        return "\n".join(
            [
                f"KMO = {self.overall:.3f}. {self.conclusion}",
                _("By variable, lowest first: {values}").format(values=each),
                *about_R(self.spread),
            ]
        )


def kmo(
    table_or_matrix: TableLike | PCA,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
) -> KMO:
    """The KMO measure of sampling adequacy, from a table, its S or R, or a PCA.

    >>> round(kmo([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]]).overall, 3)
    0.692
    """
    spread = spread_of(table_or_matrix, None, profile, supplementary, missing, active)
    invertible_R(spread, "KMO")
    with np.errstate(invalid="ignore"):
        found = KMO(spread, *maths.kmo(spread.R))
    if found.r2.max() <= TIE**2:
        message = _(
            "Every correlation is zero, so KMO is 0/0. These variables share nothing for a PCA "
            "to summarise: study them one by one."
        )
        raise DataError(message, id="no-correlation")
    return found


@dataclass(frozen=True, eq=False, repr=False)
class ChiSquared(Locked):
    """A statistic that follows a χ² distribution if its hypothesis is true."""

    statistic: float
    df: int

    @property
    def p_value(self) -> float:
        """The probability of a statistic at least this large, if the hypothesis is true."""
        return float(chdtrc(self.df, self.statistic))

    @property
    def p_text(self) -> str:
        value = "< 1e-300" if self.p_value < 1e-300 else f"= {decimal(self.p_value)}"
        return _("p-value {value}").format(value=value)

    def __repr__(self) -> str:
        text = _("χ² = {statistic:.3f}, df = {df:,}, {p}")
        return text.format(statistic=self.statistic, df=self.df, p=self.p_text)


@dataclass(frozen=True, eq=False, repr=False)
class Bartlett(ChiSquared):
    """The test of whether the population's correlation matrix is the identity."""

    spread: Spread
    lam: Array  # the eigenvalues of R

    def __repr__(self) -> str:
        title = _("Bartlett's test of R = I, which assumes normal data")
        return "\n".join([title, super().__repr__(), *about_R(self.spread)])


def bartlett(
    table_or_matrix: TableLike | PCA,
    n: int | None = None,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
) -> Bartlett:
    """Bartlett's test of sphericity, from a table, a PCA, or S or R with its n.

    >>> test = bartlett([[1, 0.5], [0.5, 1]], n=20)
    >>> round(test.statistic, 3), test.df, round(test.p_value, 3)
    (5.034, 1, 0.025)
    """
    spread = spread_of(table_or_matrix, n, profile, supplementary, missing, active)
    n = known_n(spread, _("Bartlett's test"))
    lam = invertible_R(spread, _("Bartlett's test"))
    chi2, df = maths.bartlett(lam, n)
    return Bartlett(max(0.0, float(chi2)), df, spread, lam)


def about_R(spread: Spread) -> list[str]:
    first, *rest = spread.describe()
    return [" ".join([_("Correlation matrix."), first]), *rest]


# What both need of their input


def spread_of(
    data: TableLike | PCA,
    n: int | None,
    profile: Labels,
    supplementary: Labels,
    missing: Missing,
    active: Labels,
) -> Spread:
    """The variances and covariances of a table, a printed matrix or a PCA."""
    if not isinstance(data, PCA | Spread) and not is_matrix(data):
        spread: Spread = moments(data, 0, profile, supplementary, missing, active)
    elif any(role is not None for role in (profile, supplementary, active)):
        message = _(
            "profile=, supplementary= and active= apply to a table, not to a matrix or a PCA."
        )
        raise DataError(message, id="roles-need-a-table")
    else:
        given = data.spread if isinstance(data, PCA) else data
        spread = given if isinstance(given, Spread) else given_matrix(given, n)
    if n is not None and spread.n is None:
        return given_matrix(spread.covariance, n)
    if n is not None and not (np.isscalar(n) and n == spread.n):
        message = _(
            "n={n}, but there are {rows:,} active rows. Give n only with a symmetric matrix."
        )
        raise DataError(message.format(n=quoted(n), rows=spread.n), id="wrong-n")
    return spread


def is_matrix(data: TableLike) -> bool:
    """A square table has too few rows to be tested, so here anything symmetric is a matrix."""
    try:
        symmetric(data, diagonal=1)
    except DataError:
        return looks_like_matrix(data)
    return True


def known_n(spread: Spread, method: str) -> int:
    """`method` is the name of what needs it, already translated."""
    if spread.n is None:
        message = _("{method} needs the number of individuals. Give n= with the matrix.")
        raise DataError(message.format(method=method), id="needs-n")
    return spread.n


def invertible_R(spread: Spread, method: str) -> Array:
    """The eigenvalues of R, or the reason that it is singular. R has no units to sway this."""
    refuse_shape(spread, method)
    if (constant := spread.s == 0).any():
        message = ngettext(
            "{method} cannot use column {columns}, which never varies. Remove it.",
            "{method} cannot use columns {columns}, which never vary. Remove them.",
            constant.sum(),
        ).format(method=method, columns=listing(spread.variables[constant]))
        raise DataError(message, id="constant-column")
    lam, u = principal_axes(spread.R, spread.blur)
    if spare := spread.p - len(lam):
        # A variable is in a dependency if part of its axis lies outside the components' span.
        dependent = spread.variables[1 - (u**2).sum(axis=1) > 1e-10]
        message = ngettext(
            "{method} needs a matrix that is not singular, but columns {columns} are linearly "
            "dependent: some can be computed from the others. Remove {spare:,} of them.",
            "{method} needs a matrix that is not singular, but columns {columns} are linearly "
            "dependent: some can be computed from the others. Remove {spare:,} of them, one for "
            "each relation.",
            spare,
        ).format(method=method, columns=listing(dependent, most=12), spare=spare)
        raise DataError(message, id="dependent-columns")
    return lam


def refuse_shape(spread: Spread, method: str) -> None:
    n, p = spread.n, spread.p
    if p < 2:
        message = _("{method} needs at least two variables; there is only one.")
        raise DataError(message.format(method=method), id="one-variable")
    if n is not None and n <= p:
        message = _(
            "{method} needs more individuals than variables: with n = {n:,} and p = {p:,} the "
            "matrix is singular. Use fewer variables or more individuals."
        ).format(method=method, n=n, p=p)
        if n == p and isinstance(spread, Moments):
            doubt = _("If this was meant as S or R, it is not symmetric.")
            raise DataError(" ".join([message, doubt]), id="square-table")
        raise DataError(message, id="too-few-individuals")
