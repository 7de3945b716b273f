"""Biplots: the table as a product of points and arrows, Y ≈ GFᵀ."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from pedagogy.analysis.moments import Moments, refuse_large_order
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.results import locked, result
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.validation import Labels, position
from pedagogy.wording import decimal

Scaling = Literal["distance", "correlation", "R"] | float
EXPONENTS = {"distance": 0, "correlation": 1, "R": 1}


def biplot_coordinates(
    fit: PCA, scaling: Scaling = "correlation", axes: Sequence[Hashable] = (1, 2)
) -> "Biplot":
    """The points and arrows of a biplot on the chosen components.

    Each score is divided by (√λ)^α and each eigenvector multiplied by it. `scaling` is α, from
    0 to 1, or a name: "distance" (α = 0), "correlation" (α = 1), or "R" for what `biplot()` draws
    in the R language, which takes √(nλ) in place of √λ.

    >>> from pedagogy.analysis.pca import pca
    >>> biplot_coordinates(pca([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]])).arrows.round(3)
          CP1    CP2
    x1  0.949  0.316
    x2  0.949 -0.316
    """
    require_fit(fit)
    named = isinstance(scaling, str) and scaling in EXPONENTS
    if not named and not (isinstance(scaling, Real) and 0 <= float(scaling) <= 1):
        raise DataError(
            f"scaling={scaling!r} must be 'distance', 'correlation', 'R' or a number from 0 to 1."
        )
    if scaling == "R" and fit.spread.n is None:
        raise DataError("This scaling needs the number of individuals. Pass n to pca_from_matrix.")
    return Biplot(fit, scaling, places(fit, axes))


def places(fit: PCA, axes: Labels) -> list[int]:
    """The zero-based places of one component or of several different ones."""
    chosen: Any = axes if pd.api.types.is_list_like(axes) else [axes]
    found = [position(j, fit.components, "component") for j in chosen]
    if not found or len(set(found)) < len(found):
        raise DataError(f"axes={axes!r} must name different components, as in axes=(1, 2).")
    return found


@dataclass(frozen=True, eq=False, repr=False)
class Biplot:
    """Points G and arrows F. Whatever the scaling, GFᵀ is the table as these axes remember it."""

    fit: PCA
    scaling: Scaling
    axes: list[int]  # zero-based

    @property
    def alpha(self) -> float:
        return EXPONENTS[self.scaling] if isinstance(self.scaling, str) else float(self.scaling)

    @property
    def name(self) -> str:
        if self.scaling == "R":
            return "Biplot scaled as in the R language"
        kind = {0.0: "Distance biplot", 1.0: "Correlation biplot"}.get(self.alpha, "Biplot")
        return f"{kind}, α = {self.alpha:g}"

    @locked
    def c(self) -> Array:
        # cⱼ = (√λⱼ)^α, or √(nλⱼ): the factor that moves from the scores to the eigenvectors
        n = self.fit.spread.n if self.scaling == "R" else 1
        return np.sqrt(self.fit.lam[self.axes] * n) ** self.alpha

    @locked
    def G(self) -> Array:
        return self.fit.CP[:, self.axes] / self.c

    @locked
    def F(self) -> Array:
        return self.fit.u[:, self.axes] * self.c

    @result
    def factors(self) -> pd.Series:
        """c: what each component's scores are divided by and its eigenvector multiplied by."""
        return pd.Series(self.c, self.fit.components[self.axes], name="factor")

    @result
    def points(self) -> pd.DataFrame:
        """G: one point for each individual."""
        return self.fit.moments.roles.by_individual(self.G, self.factors.index)

    @result
    def arrows(self) -> pd.DataFrame:
        """F: the tip of each variable's arrow."""
        return pd.DataFrame(self.F, self.fit.spread.variables, self.factors.index)

    @locked
    def directions(self) -> Array:
        """The arrows at length 1. A variable that these axes miss altogether has no direction."""
        fit = self.fit
        seen = fit.variable_cos2.to_numpy()[:, self.axes].sum(axis=1) > 1e-20
        return self.F / np.where(seen, np.linalg.norm(self.F, axis=1), np.nan)[:, None]

    @result
    def cosines(self) -> pd.DataFrame:
        """The cosine of the angle between every two arrows."""
        variables = self.fit.spread.variables
        refuse_large_order(len(variables))
        return pd.DataFrame(self.directions @ self.directions.T, variables, variables, copy=False)

    def __repr__(self) -> str:
        factors = ", ".join(f"{name} {decimal(c)}" for name, c in self.factors.items())
        tables = {"Arrows": self.arrows}
        if isinstance(self.fit.spread, Moments):
            tables["Points"] = self.points
        shown = (
            f"{name}\n{table.to_string(float_format='{:z.3f}'.format, max_rows=10)}"
            for name, table in tables.items()
        )
        return "\n".join([f"{self.name}. Factors: {factors}", *self.fit.describe(), *shown])
