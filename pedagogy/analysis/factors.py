"""Factor analysis, R ≈ LLᵀ + Ψ: principal-axis factoring, and the varimax rotation."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import about_R, invertible_R, spread_of
from pedagogy.analysis.eigen import eigenpairs, flips, principal_axes, signs, turn
from pedagogy.analysis.moments import Spread
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.results import Locked, locked, result
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.progress import progress
from pedagogy.tables.validation import Labels, Missing, TableLike, one_of
from pedagogy.wording import listing

Method = Literal["principal-axis", "components"]

MAX_VARIABLES, MAX_FACTORS = 500, 30
SETTLED = 1e-11  # an iteration has converged when a communality or an angle moves less than this
NEGLIGIBLE = 1e-6  # of a standardised variable's variance
RUNAWAY = 1.5  # a communality this far past 1 is not worth following


def factor_analysis(
    table_or_matrix: TableLike | PCA,
    factors: int,
    rotation: Literal["varimax"] | None = "varimax",
    iterations: int = 10_000,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
    method: Method = "principal-axis",
) -> "FactorAnalysis":
    """Common factors behind the correlations of a table, a printed S or R, or a PCA.

    A solution that is impossible (a Heywood case), undetermined, or still moving after
    `iterations` rounds is refused, with the reason. `method="components"` takes the first
    principal components of R for the factors, as SPSS does by default.

    >>> R = [[1, 0.72, 0.63], [0.72, 1, 0.56], [0.63, 0.56, 1]]
    >>> factor_analysis(R, factors=1).loadings["F1"].round(3).tolist()
    [0.9, 0.8, 0.7]
    """
    one_of("rotation", rotation, ("varimax", None))
    one_of("method", method, ("principal-axis", "components"))
    for name, count in {"factors": factors, "iterations": iterations}.items():
        if isinstance(count, bool) or not isinstance(count, int | np.integer) or count < 1:
            raise DataError(f"{name}={count!r} must be a whole number from 1 up.")
    spread = spread_of(table_or_matrix, None, profile, supplementary, missing, active)
    if spread.p > MAX_VARIABLES or factors > MAX_FACTORS:
        raise DataError(
            f"Factor analysis takes up to {MAX_VARIABLES} variables and {MAX_FACTORS} factors, "
            f"not {spread.p:,} and {factors:,}. Use fewer."
        )
    k = int(factors)
    last = components(spread, k) if method == "components" else settled(spread, k, iterations)
    rotates = rotation is not None and factors > 1
    T = varimax(last.L, iterations) if rotates else np.eye(factors)
    return FactorAnalysis(spread, last, T, rotates, method)


def components(spread: Spread, k: int) -> "Round":
    """The first k components: one round, with the ones left on the diagonal of R."""
    lam, u = principal_axes(spread.R, spread.blur)
    if k > len(lam):
        raise DataError(f"{k} components are too many: the rank is {len(lam)}. Ask for fewer.")
    L = u[:, :k] * np.sqrt(lam[:k])
    return Round(1, np.ones(spread.p), lam[:k], u[:, :k], L, (L**2).sum(axis=1))


def settled(spread: Spread, k: int, iterations: int) -> "Round":
    """The round at which principal-axis factoring stops moving."""
    refuse_too_many(k, spread.p)
    invertible_R(spread, "Factor analysis")
    with progress(rounds(spread.R, k), "Factoring") as each:
        last = next(r for r in each if r.settled or r.number == iterations or r.h2.max() > RUNAWAY)
    refuse_improper(last, spread.variables)
    return last


# Principal-axis factoring


class Round(NamedTuple):
    """One pass from a guess at the communalities to a better one."""

    number: int
    guess: Array
    lam: Array
    u: Array
    L: Array
    h2: Array

    @property
    def change(self) -> float:
        return float(np.abs(self.h2 - self.guess).max())

    @property
    def settled(self) -> bool:
        return self.change < SETTLED


def rounds(R: Array, k: int) -> Iterator[Round]:
    """A PCA of R with the communalities on its diagonal, over and over."""
    # To start, the share of each variable that a regression on all the others predicts.
    guess, number = 1 - 1 / np.linalg.inv(R).diagonal(), 1
    while True:
        lam, u = eigenpairs(reduced(R, guess))
        L = u[:, :k] * np.sqrt(lam[:k].clip(min=0))
        h2 = (L**2).sum(axis=1)
        yield Round(number, guess, lam[:k], u[:, :k], L, h2)
        guess, number = h2, number + 1


def reduced(R: Array, h2: Array) -> Array:
    # Rₕ = R − Ψ, where Ψ is diagonal with ψⱼ = 1 − h²ⱼ
    return R - np.diag(1 - h2)


def refuse_too_many(k: int, p: int) -> None:
    if p < 3:
        raise DataError(f"Even one factor needs 3 variables, and there are only {p}. Use pg.pca.")
    # The unknowns are pm loadings, less m(m − 1)/2 angles of rotation that change nothing.
    correlations = p * (p - 1) // 2
    most = max(m for m in range(p) if p * m - m * (m - 1) // 2 <= correlations)
    if k > most:
        raise DataError(
            f"{k} factors are too many: the {correlations} correlations of {p} variables can "
            f"determine the loadings of at most {most}. Ask for fewer, or add variables."
        )


def refuse_improper(last: Round, variables: pd.Index) -> None:
    """Refuse loadings that could not be read as those of common factors."""
    k = len(last.lam)
    remedy = "Try fewer factors, add" if k > 1 else "Add"
    remedy += " variables that measure the same things, or describe the table with pg.pca."
    if (heywood := last.h2 > 1 - NEGLIGIBLE).any():
        values = [f"{name} ({h2:.3f})" for name, h2 in zip(variables, last.h2, strict=True)]
        moving = f" It was still moving after {last.number:,} rounds." * (not last.settled)
        raise DataError(
            f"Heywood case: the communality of {listing(np.array(values)[heywood])} reaches 1 or "
            f"more, so its unique variance is zero or negative.{moving} {remedy}"
        )
    if not last.settled:
        slowest = variables[np.abs(last.h2 - last.guess).argmax()]
        raise DataError(
            f"The communalities did not converge in {last.number:,} rounds: that of {slowest} "
            f"still moves by {last.change:.1e} a round. Raise iterations=. If that fails, the "
            f"factors are poorly determined. {remedy}"
        )
    if (found := int((last.lam > NEGLIGIBLE).sum())) < k:
        raise DataError(
            f"{k} factors are too many: with {found}, no correlation is left. Ask for {found}."
            if found
            else "The variables are uncorrelated, so they have no common factor."
        )
    # Communalities can shift by d at no cost to the fit if M diag(d) M = 0, where M projects away
    # from the factors. Such a d is a null vector of the matrix of M's squared entries.
    slack, d = eigenpairs((np.eye(len(variables)) - last.u @ last.u.T) ** 2)
    if (free := (d[:, slack < 1e-12] ** 2).sum(axis=1) > NEGLIGIBLE).any():
        raise DataError(
            f"The correlations do not determine the communalities of {listing(variables[free])}, "
            f"as happens when a factor has fewer than three variables of its own. {remedy}"
        )


# Varimax


def normalised(L: Array) -> Array:
    """Kaiser's normalisation: rows of length 1, so that every variable has the same say."""
    h = np.linalg.norm(L, axis=1, keepdims=True)
    return L / np.where(h > NEGLIGIBLE, h, np.inf)  # a variable with no loadings has no direction


def simplicity(L: Array) -> float:
    """What varimax maximises: the variance of each factor's squared normalised loadings, summed."""
    return float((normalised(L) ** 2).var(axis=0).sum())


def angle_terms(x: Array, y: Array) -> tuple[float, float]:
    """2 Cov(a, b) and Var(a) − Var(b), for a = x² − y² and b = 2xy."""
    a, b = x**2 - y**2, 2 * x * y
    a, b = a - a.sum() / len(a), b - b.sum() / len(b)
    return 2 * a @ b / len(a), (a @ a - b @ b) / len(a)


def best_angle(x: Array, y: Array) -> float:
    """The turn, in radians, that makes two columns of normalised loadings simplest."""
    # tan 4φ = 2 Cov(a, b) / (Var(a) − Var(b)). If both vanish, every angle is as good.
    above, below = angle_terms(x, y)
    return 0.0 if abs(above) < 1e-15 and below > -1e-15 else float(np.arctan2(above, below)) / 4


def varimax(L: Array, sweeps: int) -> Array:
    """The orthogonal T that makes LT simplest, found by turning one pair of factors at a time."""
    B, T = normalised(L), np.eye(L.shape[1])
    for _ in progress(range(sweeps), "Varimax", total=np.inf):
        largest = 0.0
        for pair in map(list, combinations(range(len(T)), 2)):
            angle = best_angle(*B[:, pair].T)
            if abs(angle) >= SETTLED:
                B[:, pair], T[:, pair] = B[:, pair] @ turn(angle), T[:, pair] @ turn(angle)
            largest = max(largest, abs(angle))
        if largest < SETTLED:
            T = T[:, np.argsort(-((L @ T) ** 2).sum(axis=0).round(9), kind="stable")]
            return T * signs(L @ T)
    raise DataError(
        f"Varimax did not converge in {sweeps:,} sweeps. Raise iterations=, or pass rotation=None."
    )


@dataclass(frozen=True, eq=False, repr=False)
class FactorAnalysis(Locked):
    """The last round of factoring, and the rotation T that follows it."""

    spread: Spread
    last: Round
    T: Array
    rotated: bool
    method: Method

    @locked
    def L(self) -> Array:
        return self.last.L @ self.T

    @cached_property
    def factors(self) -> pd.Index:
        return pd.Index([f"F{c}" for c in range(1, len(self.T) + 1)])

    @result
    def loadings(self) -> pd.DataFrame:
        """L: the correlation of each variable with each factor."""
        return pd.DataFrame(self.L, self.spread.variables, self.factors)

    @result
    def unrotated(self) -> pd.DataFrame:
        """The loadings before any rotation."""
        return pd.DataFrame(self.last.L, self.spread.variables, self.factors)

    @result
    def communalities(self) -> pd.Series:
        """h²: the fraction of each variable's variance that is common. The rest is unique."""
        return pd.Series(self.last.h2, self.spread.variables, name="communality")

    @result
    def explained(self) -> pd.Series:
        """Each factor's fraction of the total variance, unique parts included."""
        return pd.Series((self.L**2).mean(axis=0), self.factors, name="share")

    @result
    def residuals(self) -> pd.DataFrame:
        """R − LLᵀ − Ψ: what the factors miss of each correlation."""
        missed = self.spread.R - self.L @ self.L.T
        np.fill_diagonal(missed, 0)
        return pd.DataFrame(missed, self.spread.variables, self.spread.variables)

    def flip(self, *factors: Hashable) -> "FactorAnalysis":
        """The same analysis with these factors reversed: LLᵀ does not change."""
        sign = flips(factors, self.factors)
        if self.rotated:
            return replace(self, T=self.T * sign)
        return replace(self, last=self.last._replace(u=self.last.u * sign, L=self.last.L * sign))

    @property
    def typical_residual(self) -> float:
        """The root mean square of the residuals off the diagonal."""
        p = self.spread.p
        return float(np.linalg.norm(self.residuals) / np.sqrt(p * (p - 1)))

    def describe(self) -> list[str]:
        """What was analysed and how, and how well the factors fit."""
        method = "Principal-axis factoring, converged"
        if self.method == "components":
            method = "Principal components as factors"
        rotation = "varimax with Kaiser normalisation" if self.rotated else "not rotated"
        shares = listing((f"{name} {x:.1%}" for name, x in self.explained.items()), most=8)
        return [
            f"{method}; {rotation}",
            *about_R(self.spread),
            f"Common variance {self.last.h2.mean():.1%} of the total: {shares}",
            f"Root mean square of the residual correlations {self.typical_residual:.3f}",
        ]

    def __repr__(self) -> str:
        # Every row shows: a factor is named by reading down its whole column.
        table = self.loadings.assign(communality=self.last.h2)
        return "\n".join([*self.describe(), table.to_string(float_format="{:z.3f}".format)])
