"""The points and arrows of a PCA's biplot, with labels."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd

from pedagogy.analysis.moments import Moments, refuse_large_order
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.results import locked, read_only, result
from pedagogy.errors import DataError
from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.maths.biplot import biplot
from pedagogy.tables.validation import Labels, position
from pedagogy.wording import decimal

Scaling = Literal["distance", "correlation", "R"] | float
EXPONENTS = {"distance": 0, "correlation": 1, "R": 1}
NAMES = {0.0: N_("Distance biplot, α = {alpha:g}"), 1.0: N_("Correlation biplot, α = {alpha:g}")}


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
        message = _(
            "scaling={scaling!r} must be 'distance', 'correlation', 'R' or a number from 0 to 1."
        )
        raise DataError(message.format(scaling=scaling), id="bad-scaling")
    if scaling == "R" and fit.spread.n is None:
        message = _("This scaling needs the number of individuals. Pass n to pca_from_matrix.")
        raise DataError(message, id="needs-n")
    return Biplot(fit, scaling, places(fit, axes))


def places(fit: PCA, axes: Labels) -> list[int]:
    """The zero-based places of one component or of several different ones."""
    chosen: Any = axes if pd.api.types.is_list_like(axes) else [axes]
    found = [position(j, fit.components, "component") for j in chosen]
    if not found or len(set(found)) < len(found):
        message = _("axes={axes!r} must name different components, as in axes=(1, 2).")
        raise DataError(message.format(axes=axes), id="bad-axes")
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
            return _("Biplot scaled as in the R language")
        name = NAMES.get(self.alpha, N_("Biplot, α = {alpha:g}"))
        return _(name).format(alpha=self.alpha)

    def scaled(self, CP: Array) -> tuple[Array, Array, Array]:
        """c, G and F for these scores. The R language takes nλ in place of λ."""
        fit, n = self.fit, self.fit.spread.n if self.scaling == "R" else 1
        return biplot(CP, fit.u[:, self.axes], fit.lam[self.axes] * n, self.alpha)

    @cached_property
    def without_points(self) -> tuple[Array, Array, Array]:
        """The arrows need no individuals, so a printed matrix has them too."""
        return read_only(self.scaled(np.empty((0, len(self.axes)))))

    @property
    def c(self) -> Array:
        return self.without_points[0]

    @locked
    def G(self) -> Array:
        return self.scaled(self.fit.CP[:, self.axes])[1]

    @property
    def F(self) -> Array:
        return self.without_points[2]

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
        tables = {_("Arrows"): self.arrows}
        if isinstance(self.fit.spread, Moments):
            tables[_("Points")] = self.points
        shown = (
            f"{name}\n{table.to_string(float_format='{:z.3f}'.format, max_rows=10)}"
            for name, table in tables.items()
        )
        title = _("{name}. Factors: {factors}").format(name=self.name, factors=factors)
        return "\n".join([title, *self.fit.describe(), *shown])
