"""Principal coordinates, a map of objects from the distances between them: lessons 12 and 13.

>>> lam, u, Y = pcoa(similarity(np.array([[0.0, 3, 4], [3, 0, 5], [4, 5, 0]])))
>>> lam[:2].round(4).tolist(), np.linalg.norm(Y[1] - Y[2]).round(4).item()
([12.9641, 3.7025], 5.0)
"""

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.eigen import Solver, eigenpairs
from pedagogy.maths.moments import means, sqrt


def pcoa(A: Array, solve: Solver = eigenpairs) -> tuple[Array, Array, Array]:
    """The coordinates Y of objects whose similarities are A."""
    # B = HAH
    B = double_center(A)
    # Bu = λu
    lam, u = solve(B)
    # Y = u√λ, so that YYᵀ = B. Only a positive λ has a root, and so an axis.
    k = np.count_nonzero(lam > 0)
    Y = u[:, :k] * sqrt(lam[:k])
    return lam, u, Y


def similarity(D: Array) -> Array:
    # aᵢₖ = −d²ᵢₖ / 2
    return D**2 / -2


def double_center(A: Array) -> Array:
    # bᵢₖ = aᵢₖ − āₖ − (āᵢ − ā). A is symmetric, so its rows' means are its columns'.
    mean = means(A)
    B = A - mean
    B -= (mean - means(mean))[:, None]
    return B


def trace(A: Array) -> float:
    """The sum of B's eigenvalues, without finding them."""
    # tr(HAH) = tr(A) − n ā, which for distances is Σ d²ᵢₖ / n over the pairs
    return A.trace() - means(A).sum()


def squared_distances(A: Array) -> Array:
    # d²ᵢₖ = aᵢᵢ + aₖₖ − 2aᵢₖ
    return -2 * A + A.diagonal() + A.diagonal()[:, None]


def distance_between(A: Array, i: Array, k: Array) -> Array:
    """The same for some pairs of objects only, and with the root taken."""
    return np.sqrt(np.maximum(A[i, i] + A[k, k] - 2 * A[i, k], 0))


def lingoes(A: Array, lowest: float) -> tuple[Array, float]:
    """Add 2c to each squared distance. That adds c to the eigenvalues."""
    # c = −λₙ
    c = -lowest
    # d² + 2c is a − c, off the diagonal
    corrected = A - c
    np.fill_diagonal(corrected, A.diagonal())
    return corrected, c


def cailliez(A: Array) -> tuple[Array, float]:
    """Add c to each distance: the smallest c from which on they are Euclidean."""
    D, eye = np.sqrt(squared_distances(A).clip(min=0)), np.eye(len(A))
    unit = D.max()  # in this unit the four blocks below are of one size
    # B becomes B + 2cB₁ + c²H/2, where B₁ is −D/2, doubly centred
    B, B1 = double_center(similarity(D / unit)), double_center(-D / unit / 2)
    # The last c at which that gains a zero eigenvalue is the largest eigenvalue of M.
    M = np.block([[0 * eye, 2 * B], [-eye, -4 * B1]])
    c = float(unit * np.linalg.eigvals(M).real.max())
    return similarity(D + c * (1 - eye)), c
