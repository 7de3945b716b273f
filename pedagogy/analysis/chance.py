"""The eigenvalues that chance alone would give: the same variables, with no links between them.

Each draw is a matrix B with one row for each variable, such that BBᵀ is a chance S or R.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from pedagogy.analysis.adequacy import known_n
from pedagogy.analysis.eigen import nonzero, principal_axes
from pedagogy.analysis.moments import Moments, Spread
from pedagogy.analysis.pca import PCA, components_of
from pedagogy.maths import Array
from pedagogy.progress import progress

BATCH = 500_000  # numbers drawn at a time
SMALL = 20_000  # cells; up to here shuffling is quick enough


class Chance(NamedTuple):
    limits: Array  # chance exceeds these, one for each eigenvalue, with probability alpha
    alpha: float
    source: str


def chance_eigenvalues(fit: PCA, alpha: float, draws: int | None, seed: int) -> Chance:
    """The 1 − alpha quantile of each eigenvalue, over tables of unrelated variables."""
    m, rng = fit.spread, np.random.default_rng(seed)
    n, p = known_n(m, "Parallel analysis"), m.p
    draw: Callable[[int], Array]
    if isinstance(m, Moments) and not normal_will_do(m):
        B = np.divide(m.Xc.T, fit.scale[:, None] * np.sqrt(n - m.ddof), order="C")
        draw, size, kind = partial(shuffled, B, rng), n * p, "shuffled"
    else:
        s = m.s / fit.scale
        draw, size, kind = partial(normal_roots, s, n, rng), p * min(p, n - 1), "simulated normal"
    # Large tables get fewer draws: their chance eigenvalues hardly vary.
    draws = draws or max(min(999, 10_000_000 // size), int(np.ceil(2 / alpha)) - 1)
    spectra, batch = [], max(1, BATCH // size)
    with progress(total=draws, desc="Parallel analysis") as bar:
        for done in range(0, draws, batch):
            spectra.append(spectrum(draw(min(batch, draws - done))))
            bar.update(len(spectra[-1]))
    # "weibull" counts the real table as one more draw, so false alarms stay at alpha.
    limits = np.quantile(np.vstack(spectra), 1 - alpha, axis=0, method="weibull")
    return Chance(limits[: len(fit.lam)], alpha, f"{draws:,} {kind} tables")


def without_units(fit: PCA) -> PCA:
    """The PCA of the standardised variables. Unlike R, it has room for a constant one."""
    m, s = fit.spread, nonzero(fit.spread.s)
    if isinstance(m, Moments):
        return components_of(Moments(m.Xc / s, m.roles, m.ddof), "covariance")
    unitless = Spread(m.S / np.outer(s, s), m.variables, m.n)
    return PCA("covariance", unitless, *principal_axes(unitless.S, m.blur))


def shuffled(B: Array, rng: np.random.Generator, draws: int) -> Array:
    """Each variable's values dealt out afresh: it keeps its distribution and loses its links."""
    copies = np.tile(B, (draws, 1, 1))
    return rng.permuted(copies, axis=2, out=copies)


def normal_roots(s: Array, n: int, rng: np.random.Generator, draws: int) -> Array:
    """The same for n normal individuals with spreads s, at a cost that does not grow with n.

    Turned to a triangle, centred normal variables have a χ on the diagonal and normal entries
    below it (Bartlett's decomposition of a Wishart matrix).
    """
    j = np.arange(min(len(s), n - 1))
    B = np.tril(rng.normal(size=(draws, len(s), len(j))))
    B[:, j, j] = np.sqrt(rng.chisquare(n - 1 - j, size=(draws, len(j))))
    return B * (s / np.linalg.norm(B, axis=2))[:, :, None]


def normal_will_do(m: Moments) -> bool:
    """Whether a table is slow to shuffle, and normal tables would give the same limits.

    A shuffled correlation has variance 1/(n − 1) whatever the data. Its tails are heavier than
    normal by about the product of the two columns' kurtoses over n, so that must be small.
    """
    if m.n * m.p <= SMALL or m.n <= m.p:
        return False
    squares = ((column / s) ** 2 for column, s in zip(m.Xc.T, nonzero(m.s), strict=True))
    kurtoses = np.sort([z2 @ z2 / m.n for z2 in squares])
    return bool(kurtoses[-2:].prod() / m.n < 0.02)


def spectrum(B: Array) -> Array:
    """The eigenvalues of each BBᵀ, largest first; through BᵀB if that is smaller."""
    B = B if B.shape[1] <= B.shape[2] else B.mT
    return np.linalg.eigvalsh(B @ B.mT)[:, ::-1]
