"""Tables like a PCA's own, but with no links between the variables, for parallel analysis."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pedagogy.analysis.adequacy import known_n
from pedagogy.analysis.moments import Moments, Spread
from pedagogy.analysis.pca import PCA, components_of
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.numerics.chance import normal_roots, normal_will_do, shuffled, spectra
from pedagogy.numerics.eigen import nonzero


class Chance(NamedTuple):
    spectra: Array  # a row of eigenvalues for each table
    alpha: float
    shuffled: bool  # or else the tables were simulated, from a normal distribution


def chance_eigenvalues(fit: PCA, alpha: float, draws: int | None, seed: int) -> Chance:
    """The eigenvalues of enough tables of unrelated variables to find their 1 − alpha quantile."""
    m, rng = fit.spread, np.random.default_rng(seed)
    n, p = known_n(m, _("Parallel analysis")), m.p
    draw: Callable[[int], Array]
    if shuffles := isinstance(m, Moments) and not normal_will_do(m.Xc, m.s):
        root = np.sqrt(n - fit.moments.ddof)
        B = np.divide(fit.moments.Xc.T, fit.scale[:, None] * root, order="C")
        draw, size = partial(shuffled, B, rng), n * p
    else:
        draw, size = partial(normal_roots, m.s / fit.scale, n, rng), p * min(p, n - 1)
    # Large tables get fewer draws: their chance eigenvalues hardly vary.
    draws = draws or max(min(999, 10_000_000 // size), int(np.ceil(2 / alpha)) - 1)
    return Chance(spectra(draw, draws, size), alpha, shuffles)


def without_units(fit: PCA) -> PCA:
    """The PCA of the standardised variables. Unlike R, it has room for a constant one."""
    m, s = fit.spread, nonzero(fit.spread.s)
    if isinstance(m, Moments):
        return components_of(Moments(m.Xc / s, m.roles, m.ddof), "covariance")
    return components_of(Spread(m.S / np.outer(s, s), m.variables, m.n, m.blur), "covariance")
