"""A factor analysis of a user's table or matrix, refused if it could not be read as one."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import about_R, invertible_R, spread_of
from pedagogy.analysis.axes import flips, numbered
from pedagogy.analysis.improper import refuse_improper, refuse_too_many
from pedagogy.analysis.moments import Spread
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.results import Locked, locked, result
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.factors import (
    SETTLED,
    Round,
    in_order,
    loadings,
    residuals,
    rounds,
    varimax,
)
from pedagogy.maths.interpretation import communalities
from pedagogy.numerics.eigen import principal_axes
from pedagogy.progress import progress
from pedagogy.tables.validation import Labels, Missing, TableLike, is_count, one_of
from pedagogy.wording import Sentence, listing

Method = Literal["principal-axis", "components"]

MAX_VARIABLES, MAX_FACTORS = 500, 30
RUNAWAY = 1.5  # a communality this far past 1 is not worth following
TITLES = {  # by method, and whether it was rotated
    ("principal-axis", True): N_(
        "Principal-axis factoring, converged; varimax with Kaiser normalisation"
    ),
    ("principal-axis", False): N_("Principal-axis factoring, converged; not rotated"),
    ("components", True): N_("Principal components as factors; varimax with Kaiser normalisation"),
    ("components", False): N_("Principal components as factors; not rotated"),
}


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
        if not is_count(count) or count < 1:
            message = _("{option}={count!r} must be a whole number from 1 up.")
            raise DataError(message.format(option=name, count=count), id="bad-count")
    spread = spread_of(table_or_matrix, None, profile, supplementary, missing, active)
    if spread.p > MAX_VARIABLES or factors > MAX_FACTORS:
        message = _(
            "Factor analysis takes up to {variables} variables and {factors} factors, "
            "not {p:,} and {k:,}. Use fewer."
        ).format(variables=MAX_VARIABLES, factors=MAX_FACTORS, p=spread.p, k=factors)
        raise DataError(message, id="too-large-to-factor")
    k = int(factors)
    last = components(spread, k) if method == "components" else settled(spread, k, iterations)
    rotates = rotation is not None and k > 1
    T = simplest(last.L, iterations) if rotates else np.eye(factors)
    return FactorAnalysis(spread, last, T, rotates, method)


def components(spread: Spread, k: int) -> Round:
    """The first k components: one round, with the ones left on the diagonal of R."""
    lam, u = principal_axes(spread.R, spread.blur)
    if k > len(lam):
        message = _("{k} components are too many: the rank is {rank}. Ask for fewer.")
        raise DataError(message.format(k=k, rank=len(lam)), id="more-than-rank")
    L = loadings(u[:, :k], lam[:k])
    return Round(1, np.ones(spread.p), lam[:k], u[:, :k], L, communalities(L))


def settled(spread: Spread, k: int, iterations: int) -> Round:
    """The round at which principal-axis factoring stops moving."""
    refuse_too_many(k, spread.p)
    invertible_R(spread, _("Factor analysis"))
    with progress(rounds(spread.R, k), _("Factoring")) as each:
        last = next(r for r in each if r.settled or r.number == iterations or r.h2.max() > RUNAWAY)
    refuse_improper(last, spread.variables)
    return last


def simplest(L: Array, sweeps: int) -> Array:
    """The rotation at which varimax stops moving."""
    with progress(islice(varimax(L), sweeps), _("Varimax")) as each:
        for T, largest in each:
            if largest < SETTLED:
                return in_order(L, T)
    message = ngettext(
        "Varimax did not converge in {n:,} sweep. Raise iterations=, or pass rotation=None.",
        "Varimax did not converge in {n:,} sweeps. Raise iterations=, or pass rotation=None.",
        sweeps,
    )
    raise DataError(message.format(n=sweeps), id="varimax-unsettled")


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
        return numbered("F", len(self.T))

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
        missed = residuals(self.spread.R, self.L)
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
        shares = listing((f"{name} {x:.1%}" for name, x in self.explained.items()), most=8)
        common = _("Common variance {common:.1%} of the total: {shares}")
        missed = _("Root mean square of the residual correlations {size:.3f}")
        return [
            Sentence(_(TITLES[self.method, self.rotated]), id=self.method),
            *about_R(self.spread),
            common.format(common=self.last.h2.mean(), shares=shares),
            missed.format(size=self.typical_residual),
        ]

    def __repr__(self) -> str:
        # Every row shows: a factor is named by reading down its whole column.
        table = self.loadings.assign(**{_("communality"): self.last.h2})
        return "\n".join([*self.describe(), table.to_string(float_format="{:z.3f}".format)])
