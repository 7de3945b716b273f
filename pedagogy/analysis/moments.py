"""The means, spreads and correlations of a table, or of a printed S or R, with their labels."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from pedagogy.analysis.meanings import meanings
from pedagogy.analysis.results import locked, read_only, result
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.moments import (
    correlation,
    covariance,
    sqrt,
    standard_deviations,
    standardize,
    variances,
)
from pedagogy.numerics.centring import center_precisely
from pedagogy.tables.coincidence import rounding
from pedagogy.tables.roles import Roles, transformed, validate
from pedagogy.tables.square import refuse_matrix, symmetric
from pedagogy.tables.transforms import TransformName
from pedagogy.tables.validation import Labels, Missing, TableLike, is_count, one_of
from pedagogy.wording import Sentence, decimal, listing

MAX_ORDER = 10_000  # rows of the largest S, R or n × n stand-in that is ever built


class Spread:
    """How p variables vary and covary: all that a printed S or R tells."""

    ddof: int | None = None  # a printed matrix does not say what it was divided by
    blur = 0.0  # how far the rounding of a printed matrix can move an eigenvalue of R

    def __init__(self, S: Array, variables: pd.Index, n: int | None, blur: float = 0) -> None:
        self.S, self.variables, self.n, self.blur = read_only(S), variables, n, blur

    @property
    def p(self) -> int:
        return len(self.variables)

    @locked
    def s(self) -> Array:
        """The standard deviations."""
        return standard_deviations(self.S)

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
            message = ngettext(
                "Column {columns} never varies, so it has no correlation with anything. "
                "Remove it, or use the covariance matrix.",
                "Columns {columns} never vary, so they have no correlation with anything. "
                "Remove them, or use the covariance matrix.",
                constant.sum(),
            )
            raise DataError(
                message.format(columns=listing(self.variables[constant])), id="constant-column"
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
        size = _("From a given matrix: n unknown, p = {p:,}").format(p=self.p)
        if self.n is not None:
            size = _("From a given matrix: n = {n:,}, p = {p:,}").format(n=self.n, p=self.p)
        active = _("Active variables: {names}").format(names=listing(self.variables, self.p, 12))
        return [Sentence(size, id="matrix"), Sentence(active, id="active")]


class Moments(Spread):
    """The spread of a table, together with the individuals that it came from."""

    n: int
    ddof: int

    def __init__(self, X: Array, roles: Roles, ddof: int = 0) -> None:
        self.roles, self.variables, self.n, self.ddof = roles, roles.variables, len(X), ddof
        self.mean, self.Xc = read_only(center_precisely(X))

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
        return standard_deviations(self.S) if cheap_S else sqrt(variances(self.Xc, self.ddof))

    @property
    def Z(self) -> Array:
        self.refuse_constants()
        return standardize(self.Xc, self.s)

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
        size = _("n = {n:,}, p = {p:,}, divisor {divisor}").format(
            n=self.n, p=self.p, divisor=divisor
        )
        return [Sentence(size, id="table"), *self.roles.describe()]

    def __repr__(self) -> str:
        columns = {_("mean"): self.means, _("standard deviation"): self.standard_deviations}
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
    m = centred(table, ddof, profile, supplementary, missing, active, transform)
    refuse_extremes(m)
    return m


def centred(
    table: TableLike,
    ddof: int,
    profile: Labels,
    supplementary: Labels,
    missing: Missing,
    active: Labels,
    transform: TransformName,
) -> Moments:
    """The active part of a table, centred. Nothing has been squared yet."""
    one_of("ddof", ddof, (0, 1))
    refuse_matrix(table)
    X, roles = validate(table, profile, supplementary, missing, active)
    X, roles = transformed(X, roles, transform, ddof)
    refuse_large_order(min(X.shape))
    with np.errstate(all="ignore"):
        return Moments(X, roles, int(ddof))


def refuse_extremes(m: Moments) -> None:
    with np.errstate(all="ignore"):
        extreme, tiny = ~(m.s < 1e100), m.s < 1e-100
    extreme[tiny] = m.Xc[:, tiny].any(axis=0)
    if extreme.any():
        message = ngettext(
            "The values in column {columns} are too large or too small to square. "
            "Change their unit.",
            "The values in columns {columns} are too large or too small to square. "
            "Change their unit.",
            extreme.sum(),
        )
        raise DataError(message.format(columns=listing(m.variables[extreme])), id="extreme-values")


def given_matrix(matrix: TableLike, n: int | None = None) -> Spread:
    """Check that a printed S or R could have come from a table."""
    if n is not None and not (is_count(n) and n >= 2):
        message = _("n={n!r} must be the number of individuals, a whole number from 2 up.")
        raise DataError(message.format(n=n), id="bad-n")
    S, variables = symmetric(matrix, diagonal=1)  # a table of correlations may leave out its ones
    refuse_impossible(S, variables)
    # Errors of up to e in the entries move an eigenvalue by up to (p − 1)e, and seldom by 2e√p.
    e, p, smallest = rounding(S[:50, :50]).min(), len(S), S.diagonal()[S.diagonal() > 0].min()
    blur = min(0.2, min(p - 1, 2 * p**0.5) * e / smallest)
    return Spread(S.copy(), variables, n, blur if e < 0.1 else 0)  # whole numbers are exact


def refuse_impossible(S: Array, variables: pd.Index) -> None:
    if (negative := S.diagonal() < 0).any():
        message = ngettext(
            "The variance of {names} is negative. Correct it.",
            "The variances of {names} are negative. Correct them.",
            negative.sum(),
        )
        raise DataError(message.format(names=listing(variables[negative])), id="negative-variance")
    if not (s := standard_deviations(S)).any():
        message = _("The diagonal is zero. If these are distances, use pg.pcoa.")
        raise DataError(message, id="zero-diagonal")
    if (too_strong := np.abs(S) > np.outer(s, s) * (1 + 1e-9)).any():
        j, k = np.argwhere(too_strong)[0]
        message = _(
            "The entry for ({row}, {column}), {value:g}, means a correlation beyond ±1. "
            "Check it and the two entries on the diagonal."
        ).format(row=variables[j], column=variables[k], value=S[j, k])
        raise DataError(message, id="correlation-beyond-one")


def refuse_large_order(order: int) -> None:
    if order > MAX_ORDER:
        message = _(
            "This needs a {n:,} × {n:,} matrix; the limit is {limit:,}. Use fewer variables."
        )
        raise DataError(message.format(n=order, limit=MAX_ORDER), id="too-many-variables")
