"""Between distances and similarities: double centring, and the two corrections."""

import numpy as np

from pedagogy.analysis.moments import means
from pedagogy.maths import Array


def similarity(D: Array) -> Array:
    # aᵢₖ = −d²ᵢₖ / 2
    A = D * D
    A /= -2
    return A


def squared_distances(A: Array) -> Array:
    # d²ᵢₖ = aᵢᵢ + aₖₖ − 2aᵢₖ
    D2 = -2 * A
    D2 += A.diagonal()
    D2 += A.diagonal()[:, None]
    return D2


def distance_between(A: Array, i: Array, k: Array) -> Array:
    """The same for some pairs of objects only, and with the root taken."""
    return np.sqrt(np.maximum(A[i, i] + A[k, k] - 2 * A[i, k], 0))


def double_center(A: Array) -> Array:
    """B = HAH for a symmetric A, of floats or of rationals, without building H.

    >>> double_center(np.array([[0.0, -2.0], [-2.0, 0.0]])).tolist()
    [[1.0, -1.0], [-1.0, 1.0]]
    """
    # bᵢₖ = aᵢₖ − āᵢ − āₖ + ā. By symmetry the row means are the column means.
    mean = means(A)
    B = A - mean
    B -= (mean - means(mean))[:, None]
    return B


def lingoes(A: Array, lowest: float) -> tuple[Array, float]:
    """Add 2c to every squared distance. That adds c to the eigenvalues, so c = −λₙ."""
    c = -lowest
    corrected = A - c
    np.fill_diagonal(corrected, A.diagonal())
    return corrected, c


def cailliez(A: Array) -> tuple[Array, float]:
    """Add c to every distance: the smallest c from which on they are all Euclidean.

    The centred matrix becomes B + 2cB₁ + c²H/2, where B₁ is −D/2, doubly centred. The last c at
    which that gains a zero eigenvalue is the largest eigenvalue of a matrix twice the size.
    """
    D = np.sqrt(squared_distances(A).clip(min=0))
    unit, eye = D.max(), np.eye(len(D))  # in this unit the four blocks are of one size
    B, B1 = double_center(similarity(D / unit)), double_center(-D / unit / 2)
    c = unit * np.linalg.eigvals(np.block([[0 * eye, 2 * B], [-eye, -4 * B1]])).real.max()
    return similarity(D + c * (1 - eye)), float(c)
