"""Which numbers are true zeros. Each is judged in its own unit, never against its neighbours."""

from typing import Any

import numpy as np
import pandas as pd

from pedagogy.analysis.moments import Moments, Spread
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.pcoa import PCoA
from pedagogy.maths import Array
from pedagogy.maths.moments import center
from pedagogy.numerics.eigen import nonzero

# What rounding leaves of a zero, as a fraction of the numbers that it was worked out from.
SUMMED, SOLVED = 1e-13, 1e-11
MOST = 1e-3  # more than this is shown, however few digits the data have to spare


def denoised(values: Any, noise: Any) -> Any:
    """A number, an array or a table, with 0 for whatever is smaller than its noise."""
    A = np.asarray(values)
    if A.dtype == object or not (small := (-noise < A) & (noise > A)).any():
        return values
    if isinstance(values, pd.DataFrame | pd.Series):
        return values.mask(small, 0.0)
    return np.where(small, 0.0, A)[()]


def centred(v: Array) -> Array:
    return denoised(center(v), 4 * np.spacing(np.abs(v).max()))


def of_standardised(spread: Spread) -> Array:
    """For each variable. A mean far larger than the spread has used up digits of the data."""
    mean = spread.mean if isinstance(spread, Moments) else np.zeros(spread.p)
    lost = 2 * np.spacing(np.abs(mean.astype(float))) / nonzero(spread.s.astype(float))
    return np.minimum(SUMMED + lost, MOST)


def of_centred(spread: Spread) -> Array:
    return of_standardised(spread) * spread.s.astype(float)


def of_matrix(spread: Spread, standardised: bool, some: Any = slice(None)) -> Array:
    """For each entry of R or of S, between some of the variables."""
    own, s = of_standardised(spread)[some], spread.s[some].astype(float)
    return np.maximum.outer(own, own) * (1 if standardised else np.outer(s, s))


def of_unitless(spread: Spread) -> float:
    """For a number near 1 that all the variables go into, such as a loading."""
    return max(SOLVED, of_standardised(spread).max())


def of_weights(fit: PCA) -> Array:
    """A tiny uⱼₘ is real if it matters to the variable, or to the component."""
    s = nonzero((fit.spread.s / fit.scale).astype(float))
    ratio = s[:, None] / fit.lam.astype(float) ** 0.5
    return of_unitless(fit.spread) * np.minimum(ratio, 1 / ratio)


def of_correlations(fit: PCA) -> Array:
    return of_weights(fit) * np.sqrt(fit.lam) / nonzero(fit.spread.s / fit.scale)[:, None]


def of_scores(fit: PCA) -> Array:
    summed = of_centred(fit.spread) / fit.scale.astype(float) @ np.abs(fit.u.astype(float))
    return np.minimum(summed, MOST * np.sqrt(fit.lam.astype(float)))


def of_products(o: PCoA) -> float:
    """For the entries of B and the means that go into them."""
    return SUMMED * o.size / o.n


def of_similarities(o: PCoA) -> float:
    """The noise in a distance is squared along with it."""
    return of_products(o) * (SUMMED if o.given.kind == "distances" else 1)


def of_axes(o: PCoA) -> Array:
    """For each eigenvector of B: the smaller its eigenvalue, the fewer digits it has."""
    return np.clip(1e-15 * o.size / o.lam.astype(float), SOLVED, MOST)


def of_coordinates(o: PCoA) -> Array:
    return of_axes(o) * np.sqrt(o.lam.astype(float))


def weights(fit: PCA) -> Array:
    return denoised(fit.u, of_weights(fit))


def correlations(fit: PCA) -> Array:
    return denoised(fit.correlations.to_numpy(), of_correlations(fit))


def scores(fit: PCA, rows: Any, components: Any = slice(None)) -> Any:
    return denoised(fit.CP[rows, components], of_scores(fit)[components])


def coordinates(o: PCoA, axis: int) -> Array:
    return denoised(o.Y[:, axis], of_coordinates(o)[axis])


def deviations(m: Moments, rows: Any, columns: Any = slice(None)) -> Any:
    return denoised(m.Xc[rows, columns], of_centred(m)[columns])
