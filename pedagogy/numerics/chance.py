"""The eigenvalues that chance alone would give: the same variables, with no links between them.

Each draw is a matrix B with one row for each variable, such that BBᵀ is a chance S or R.
"""

from collections.abc import Callable

import numpy as np

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.numerics.batches import batches
from pedagogy.numerics.eigen import nonzero

SMALL = 20_000  # cells; up to here shuffling is quick enough


def spectra(draw: Callable[[int], Array], draws: int, size: int) -> Array:
    """A row of eigenvalues for each draw of `size` numbers, made a batch at a time."""
    counts = batches(draws, size, _("Parallel analysis"))
    return np.vstack([spectrum(draw(count)) for count in counts])


def spectrum(B: Array) -> Array:
    """The eigenvalues of each BBᵀ, largest first; through BᵀB if that is smaller."""
    B = B if B.shape[1] <= B.shape[2] else B.mT
    return np.linalg.eigvalsh(B @ B.mT)[:, ::-1]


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


def normal_will_do(Xc: Array, s: Array) -> bool:
    """Whether a table is slow to shuffle, and normal tables would give the same limits.

    A shuffled correlation has variance 1/(n − 1) whatever the data. Its tails are heavier than
    normal by about the product of the two columns' kurtoses over n, so that must be small.
    """
    n, p = Xc.shape
    if n * p <= SMALL or n <= p:
        return False
    squares = ((column / sj) ** 2 for column, sj in zip(Xc.T, nonzero(s), strict=True))
    kurtoses = np.sort([z2 @ z2 / n for z2 in squares])
    return bool(kurtoses[-2:].prod() / n < 0.02)
