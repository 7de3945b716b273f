"""Means, centring, standardising, S and R.

The functions run unchanged on floats and on object arrays of SymPy rationals.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from pedagogy.analysis.meanings import meanings
from pedagogy.analysis.results import locked, read_only, result
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.coincidence import rounding
from pedagogy.tables.roles import Roles, transformed, validate
from pedagogy.tables.square import refuse_matrix, symmetric
from pedagogy.tables.transforms import TransformName
from pedagogy.tables.validation import Labels, Missing, TableLike, one_of
from pedagogy.wording import decimal, listing

MAX_ORDER = 10_000  # rows of the largest S, R or n × n stand-in that is ever built


def means(X: Array) -> Array:
    # x̄ = 1ᵀX / n
    return np.ones(len(X), dtype=X.dtype) @ X / len(X)


def center(X: Array) -> Array:
    """X̃: the same as HX, without building the n × n matrix H.

    >>> center(np.array([[1.0, 10.0], [3.0, 30.0]])).tolist()
    [[-1.0, -10.0], [1.0, 10.0]]
    """
    return X - means(X)


def covariance(Xc: Array, ddof: int = 0) -> Array:
    # S = X̃ᵀX̃ / n
    return Xc.T @ Xc / (len(Xc) - ddof)


def variances(Xc: Array, ddof: int = 0) -> Array:
    # The diagonal of S on its own: s²ⱼ = Σᵢ x̃²ᵢⱼ / n
    return np.einsum("ij,ij->j", Xc, Xc) / (len(Xc) - ddof)


def correlation(S: Array) -> Array:
    # rⱼₖ = sⱼₖ / (sⱼ sₖ), which is also ZᵀZ / n
    s = sqrt(S.diagonal())
    return S / np.outer(s, s)


def sqrt(x: Array) -> Array:
    """Square roots: floats of floats, surds of rationals."""
    if x.dtype != object:
        return np.sqrt(x)
    import sympy  # slow to import, and only exact arithmetic needs it

    return np.frompyfunc(sympy.sqrt, 1, 1)(x)


def center_precisely(X: Array) -> tuple[Array, Array]:
    """x̄ and X̃, cleared of the rounding error that a mean much larger than the spread leaves."""
    mean = means(X)
    Xc = X - mean
    spread = np.abs(Xc[:16]).max(axis=0)  # a rough idea is enough
    mean[np.abs(mean) < 1e-14 * spread] = 0  # a column that was already centred
    for j in np.flatnonzero(spread < 1e-4 * np.abs(mean)):
        constant = np.ptp(Xc[:, j]) <= 4 * np.spacing(abs(mean[j]))
        Xc[:, j] = 0 if constant else center(Xc[:, j])
    return mean, Xc


class Spread:
    """How p variables vary and covary: all that a printed S or R tells."""

    ddof: int | None = None  # a printed matrix does not say what it was divided by
    blur = 0.0  # how far the rounding of a printed matrix can move an eigenvalue of R

    def __init__(self, S: Array, variables: pd.Index, n: int | None) -> None:
        self.S, self.variables, self.n = read_only(S), variables, n

    @property
    def p(self) -> int:
        return len(self.variables)

    @locked
    def s(self) -> Array:
        """The standard deviations."""
        return sqrt(self.S.diagonal())

    @locked
    def R(self) -> Array:
        self.refuse_constants()
        return correlation(self.S)

    @property
    def meanings(self) -> dict[Hashable, tuple[str, str]]:
        """What the variables stand for, and their units, where that is known."""
        return {}

    def refuse_constants(self) -> None:
        if (constant := self.s == 0).any():
            raise DataError(
                f"Column {listing(self.variables[constant])} never varies, so it has no "
                "correlation with anything. Remove it, or use the covariance matrix."
            )

    @result
    def standard_deviations(self) -> pd.Series:
        return pd.Series(self.s, self.variables, name="standard deviation")

    @result
    def covariance(self) -> pd.DataFrame:
        return pd.DataFrame(self.S, self.variables, self.variables)

    @result
    def correlation(self) -> pd.DataFrame:
        return pd.DataFrame(self.R, self.variables, self.variables)

    def describe(self) -> list[str]:
        """The lines that every summary starts from."""
        n = "n unknown" if self.n is None else f"n = {self.n:,}"
        variables = listing(self.variables, self.p, 12)
        return [f"From a given matrix: {n}, p = {self.p:,}", f"Active variables: {variables}"]


class Moments(Spread):
    """The spread of a table, together with the individuals that it came from."""

    n: int
    ddof: int

    def __init__(self, X: Array, roles: Roles, ddof: int = 0) -> None:
        self.roles, self.variables, self.n, self.ddof = roles, roles.variables, len(X), ddof
        exact = X.dtype == object
        self.mean, self.Xc = read_only((means(X), center(X)) if exact else center_precisely(X))

    @property
    def X(self) -> Array:
        """The table itself, rebuilt on demand so that a large one is not held twice."""
        return self.Xc + self.mean

    @locked
    def S(self) -> Array:
        refuse_large_order(self.p)
        return covariance(self.Xc, self.ddof)

    @locked
    def s(self) -> Array:
        cheap_S = self.p <= min(self.n, 1000)
        return sqrt(self.S.diagonal() if cheap_S else variances(self.Xc, self.ddof))

    @property
    def Z(self) -> Array:
        # zᵢⱼ = x̃ᵢⱼ / sⱼ
        self.refuse_constants()
        return self.Xc / self.s

    @property
    def meanings(self) -> dict[Hashable, tuple[str, str]]:
        first = (self.Xc[:21] + self.mean).astype(float)
        return meanings(pd.DataFrame(first, self.roles.individuals[:21], self.variables))

    @result
    def means(self) -> pd.Series:
        return pd.Series(self.mean, self.variables, name="mean")

    @result
    def centered(self) -> pd.DataFrame:
        return self.roles.by_individual(self.Xc, self.variables)

    @result
    def standardized(self) -> pd.DataFrame:
        return self.roles.by_individual(self.Z, self.variables)

    def describe(self) -> list[str]:
        divisor = "n − 1" if self.ddof else "n"
        return [f"n = {self.n:,}, p = {self.p:,}, divisor {divisor}", *self.roles.describe()]

    def __repr__(self) -> str:
        columns = {"mean": self.means, "standard deviation": self.standard_deviations}
        table = pd.DataFrame(columns).to_string(float_format=decimal, max_rows=12)
        return "\n".join([*self.describe(), table])


def moments(
    table: TableLike,
    ddof: int = 0,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
    transform: TransformName = None,
) -> Moments:
    """Means, X̃, standard deviations, Z, S and R of a table. The divisor is n − ddof.

    >>> moments([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]]).covariance
         x1   x2
    x1  2.0  1.6
    x2  1.6  2.0
    """
    one_of("ddof", ddof, (0, 1))
    refuse_matrix(table)
    X, roles = transformed(
        *validate(table, profile, supplementary, missing, active), transform, ddof
    )
    refuse_large_order(min(X.shape))
    with np.errstate(all="ignore"):
        found = Moments(X, roles, int(ddof))
        extreme = ~(found.s < 1e100)
        tiny = found.s < 1e-100
    extreme[tiny] = found.Xc[:, tiny].any(axis=0)
    if extreme.any():
        raise DataError(
            f"The values in column {listing(roles.variables[extreme])} are too large or too small "
            "to square. Change their unit."
        )
    return found


def given_matrix(matrix: TableLike, n: int | None = None) -> Spread:
    """Check that a printed S or R could have come from a table."""
    if n is not None and not (isinstance(n, int | np.integer) and n >= 2):
        raise DataError(f"n={n!r} must be the number of individuals, a whole number from 2 up.")
    S, variables = symmetric(matrix, diagonal=1)  # a table of correlations may leave out its ones
    if (negative := S.diagonal() < 0).any():
        raise DataError(f"The variance of {listing(variables[negative])} is negative. Correct it.")
    if not S.diagonal().any():
        raise DataError("The diagonal is zero. If these are distances, use pg.pcoa.")
    spread = Spread(S.copy(), variables, n)
    if (too_strong := np.abs(S) > np.outer(spread.s, spread.s) * (1 + 1e-9)).any():
        j, k = np.argwhere(too_strong)[0]
        raise DataError(
            f"The entry for ({variables[j]}, {variables[k]}), {S[j, k]:g}, means a correlation "
            "beyond ±1. Check it and the two entries on the diagonal."
        )
    # Errors of up to e in the entries move an eigenvalue by up to (p − 1)e, and seldom by 2e√p.
    e, p = rounding(S[:50, :50]).min(), spread.p
    if e < 0.1:  # whole numbers are taken as exact
        spread.blur = min(0.2, min(p - 1, 2 * p**0.5) * e / S.diagonal()[spread.s > 0].min())
    return spread


def refuse_large_order(order: int) -> None:
    if order > MAX_ORDER:
        raise DataError(
            f"This needs a {order:,} × {order:,} matrix; the limit is {MAX_ORDER:,}. "
            "Use fewer variables."
        )
