"""Whether the variables share enough for a PCA to be worth doing: KMO and Bartlett's test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from pedagogy.analysis.eigen import TIE, principal_axes
from pedagogy.analysis.moments import Moments, Spread, correlation, given_matrix, moments
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.results import Locked, locked, result
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.square import looks_like_matrix, symmetric
from pedagogy.tables.validation import Labels, Missing, TableLike
from pedagogy.wording import decimal, listing, quoted

ACCEPTABLE = 0.5  # the lowest KMO that is usually accepted


@dataclass(frozen=True, eq=False, repr=False)
class KMO(Locked):
    """Kaiser, Meyer and Olkin's comparison of the correlations with the partial correlations."""

    spread: Spread
    inverse: Array  # R⁻¹, whose entries are called qⱼₖ

    @locked
    def A(self) -> Array:
        # aⱼₖ = −qⱼₖ / √(qⱼⱼ qₖₖ), and 1 on the diagonal
        return 2 * np.eye(self.spread.p) - correlation(self.inverse)

    @locked
    def r2(self) -> Array:
        """Σ r²ⱼₖ over k ≠ j, for each variable j."""
        return off_diagonal_squares(self.spread.R)

    @locked
    def a2(self) -> Array:
        """Σ a²ⱼₖ over k ≠ j, for each variable j."""
        return off_diagonal_squares(self.A)

    @property
    def overall(self) -> float:
        return float(self.r2.sum() / (self.r2.sum() + self.a2.sum()))

    @result
    def per_variable(self) -> pd.Series:
        """The same ratio on each variable's own row; 0/0, so NaN, if it has no correlations."""
        r2 = np.where(self.r2 > TIE**2, self.r2, np.nan)
        return pd.Series(r2 / (r2 + self.a2), self.spread.variables, name="KMO")

    @result
    def partial_correlations(self) -> pd.DataFrame:
        """The correlation of each pair once all the other variables are accounted for."""
        return pd.DataFrame(self.A, self.spread.variables, self.spread.variables)

    @property
    def conclusion(self) -> str:
        if self.spread.p == 2:
            return "With two variables it is always 0.5, and tells nothing."
        if self.overall < ACCEPTABLE - TIE:
            return "Below 0.5: not acceptable."
        if self.overall < 0.6:
            return "Acceptable, but only just: unrelated variables also give about 0.5."
        return "Above 0.5: acceptable."

    def __repr__(self) -> str:
        lowest = self.per_variable.dropna().round(10).sort_values(kind="stable")
        each = listing((f"{name} {value:.3f}" for name, value in lowest.items()), most=4)
        return "\n".join(
            [
                f"KMO = {self.overall:.3f}. {self.conclusion}",
                f"By variable, lowest first: {each}",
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
    lam, u = invertible_R(spread, "KMO")
    found = KMO(spread, u / lam @ u.T)  # R⁻¹ = u diag(1/λ) uᵀ
    if found.r2.max() <= TIE**2:
        raise DataError(
            "Every correlation is zero, so KMO is 0/0. These variables share nothing for a PCA "
            "to summarise: study them one by one."
        )
    return found


def off_diagonal_squares(M: Array) -> Array:
    squares = M**2
    np.fill_diagonal(squares, 0)
    return squares.sum(axis=1)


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
        return "p-value " + ("< 1e-300" if self.p_value < 1e-300 else f"= {decimal(self.p_value)}")

    def __repr__(self) -> str:
        return f"χ² = {self.statistic:.3f}, df = {self.df:,}, {self.p_text}"


@dataclass(frozen=True, eq=False, repr=False)
class Bartlett(ChiSquared):
    """The test of whether the population's correlation matrix is the identity."""

    spread: Spread
    lam: Array  # the eigenvalues of R

    def __repr__(self) -> str:
        title = "Bartlett's test of R = I, which assumes normal data"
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
    n, p = known_n(spread, "Bartlett's test"), spread.p
    lam, _ = invertible_R(spread, "Bartlett's test")
    # χ² = −(n − 1 − (2p + 5)/6) ln det R. The determinant itself would underflow.
    statistic = -(n - 1 - (2 * p + 5) / 6) * np.log(lam).sum()
    return Bartlett(max(0.0, float(statistic)), p * (p - 1) // 2, spread, lam)


def about_R(spread: Spread) -> list[str]:
    first, *rest = spread.describe()
    return [f"Correlation matrix. {first}", *rest]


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
        raise DataError(
            "profile=, supplementary= and active= apply to a table, not to a matrix or a PCA."
        )
    else:
        given = data.spread if isinstance(data, PCA) else data
        spread = given if isinstance(given, Spread) else given_matrix(given, n)
    if n is not None and spread.n is None:
        return given_matrix(spread.covariance, n)
    if n is not None and not (np.isscalar(n) and n == spread.n):
        raise DataError(
            f"n={quoted(n)}, but there are {spread.n:,} active rows. "
            "Give n only with a symmetric matrix."
        )
    return spread


def is_matrix(data: TableLike) -> bool:
    """A square table has too few rows to be tested, so here anything symmetric is a matrix."""
    try:
        symmetric(data, diagonal=1)
    except DataError:
        return looks_like_matrix(data)
    return True


def known_n(spread: Spread, method: str) -> int:
    if spread.n is None:
        raise DataError(f"{method} needs the number of individuals. Give n= with the matrix.")
    return spread.n


def invertible_R(spread: Spread, method: str) -> tuple[Array, Array]:
    """The eigenpairs of R, or the reason that it is singular. R has no units to sway this."""
    n, p = spread.n, spread.p
    if p < 2:
        raise DataError(f"{method} needs at least two variables; there is only one.")
    if n is not None and n <= p:
        mistyped = n == p and isinstance(spread, Moments)
        raise DataError(
            f"{method} needs more individuals than variables: with n = {n:,} and p = {p:,} the "
            "matrix is singular. Use fewer variables or more individuals."
            + " If this was meant as S or R, it is not symmetric."
            * mistyped
        )
    if (constant := spread.s == 0).any():
        raise DataError(
            f"{method} cannot use column {listing(spread.variables[constant])}, which never "
            "varies. Remove it."
        )
    lam, u = principal_axes(spread.R, spread.blur)
    if spare := p - len(lam):
        # A variable is in a dependency if part of its axis lies outside the components' span.
        dependent = spread.variables[1 - (u**2).sum(axis=1) > 1e-10]
        raise DataError(
            f"{method} needs a matrix that is not singular, but columns "
            f"{listing(dependent, most=12)} are linearly dependent: some can be computed from the "
            f"others. Remove {spare:,} of them{', one for each relation' * (spare > 1)}."
        )
    return lam, u
