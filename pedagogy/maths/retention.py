"""How many components to keep: lesson 08. Most rules draw a line, and keep what stands above it.

>>> lam = np.array([6.0, 3.0, 0.6, 0.4])
>>> fixed_share(lam, 0.8), mean_rule(lam, p=4)[0], broken_stick(lam, p=4)[0]
(2, 2, 2)
"""

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.eigen import TIE
from pedagogy.maths.pca import shares

HAIR = 1e-12  # so that rounding cannot decide between numbers that are equal


def leading(passes: Array) -> int:
    """How many pass before the first that fails."""
    return int(np.cumprod(passes).sum())


def fixed_share(lam: Array, share: float) -> int:
    # The smallest k with (λ₁ + … + λₖ) / Σλ ≥ share
    return leading(shares(lam).cumsum() < share - HAIR) + 1


def mean_rule(lam: Array, p: int) -> tuple[int, Array]:
    # λₘ ≥ Σλ / p. For R that is λₘ ≥ 1, Kaiser's rule.
    line = np.full(len(lam), lam.sum() / p)
    return leading(lam >= line * (1 - TIE)), line


def elbow(lam: Array) -> tuple[int, Array]:
    """Those before the elbow. A scree with no elbow gives 0."""
    # The elbow is the λ that lies farthest below the line from the first to the last.
    line = np.linspace(lam[0], lam[-1], len(lam))
    gaps = line - lam
    return leading(gaps < gaps.max() - TIE * lam[0]), line


def broken_stick(lam: Array, p: int) -> tuple[int, Array]:
    # bₘ = (1/m + … + 1/p) / p: the m-th longest of p random pieces, on average
    pieces = np.cumsum(1 / np.arange(p, 0, -1))[::-1] / p
    # λₘ > bₘ Σλ
    line = pieces[: len(lam)] * lam.sum()
    return leading(lam > line * (1 + TIE)), line


def parallel(lam: Array, spectra: Array, level: float) -> tuple[int, Array]:
    """Horn's rule. Each row of `spectra` is the λ of a table of unrelated variables."""
    # λₘ > the 1 − level quantile of chance's λₘ. "weibull" counts our table as one more draw.
    line = np.quantile(spectra, 1 - level, axis=0, method="weibull")[: len(lam)]
    return leading(lam > line * (1 + HAIR)), line


def anderson(lam: Array, n: int, k: int, corrected: bool = True) -> tuple[float, int]:
    """χ² and its degrees of freedom, if the q eigenvalues after the first k are equal."""
    tail, q = lam[k:], len(lam) - k
    # Bartlett's multiplier n′ = n − 1 − k − (2q² + q + 2) / 6q, or the textbook's n − 1
    multiplier = n - 1 - k - (2 * q**2 + q + 2) / (6 * q) if corrected else n - 1
    # χ² = n′ (q ln λ̄ − Σ ln λₘ) = −n′ Σ ln(λₘ / λ̄)
    chi2 = -multiplier * np.log(tail / tail.mean()).sum()
    # df = (q + 2)(q − 1) / 2
    return chi2, (q + 2) * (q - 1) // 2
