"""Principal coordinates, a map of objects from the distances between them: lessons 12 and 13.

>>> lam, w, Y = pcoa(similarity(np.array([[0.0, 3, 4], [3, 0, 5], [4, 5, 0]])))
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
    # Bw = λw
    lam, w = solve(B)
    # Y = w√λ, so that YYᵀ = B. Only a positive λ has a root, and so an axis.
    k = np.count_nonzero(lam > 0)
    Y = w[:, :k] * sqrt(lam[:k])
    return lam, w, Y


def similarity(D: Array) -> Array:
    # aᵢₕ = −d²ᵢₕ / 2
    return D**2 / -2


def double_center(A: Array) -> Array:
    # bᵢₕ = aᵢₕ − āₕ − (āᵢ − ā). A is symmetric, so its rows' means are its columns'.
    mean = means(A)
    B = A - mean
    B -= (mean - means(mean))[:, None]
    return B


def trace(A: Array) -> float:
    """The sum of B's eigenvalues, without finding them."""
    # tr(HAH) = tr(A) − n ā, which for distances is Σ d²ᵢₕ / n over the pairs
    return A.trace() - means(A).sum()


def squared_distances(A: Array) -> Array:
    # d²ᵢₕ = aᵢᵢ + aₕₕ − 2aᵢₕ
    return -2 * A + A.diagonal() + A.diagonal()[:, None]


def distance_between(A: Array, i: Array, h: Array) -> Array:
    """The same for some pairs of objects only, and with the root taken."""
    return np.sqrt(np.maximum(A[i, i] + A[h, h] - 2 * A[i, h], 0))


def lingoes(A: Array, lowest: float) -> tuple[Array, float]:
    """Add 2δ to each squared distance. That adds δ to the eigenvalues."""
    # δ = −λₙ
    delta = -lowest
    # d² + 2δ is a − δ, off the diagonal
    corrected = A - delta
    np.fill_diagonal(corrected, A.diagonal())
    return corrected, delta


def cailliez(A: Array) -> tuple[Array, float]:
    """Add δ to each distance: the smallest δ from which on they are Euclidean."""
    D, eye = np.sqrt(squared_distances(A).clip(min=0)), np.eye(len(A))
    unit = D.max()  # in this unit the four blocks below are of one size
    # B becomes B + 2δB₁ + δ²H/2, where B₁ is −D/2, doubly centred
    B, B1 = double_center(similarity(D / unit)), double_center(-D / unit / 2)
    # The last δ at which that gains a zero eigenvalue is the largest eigenvalue of M.
    M = np.block([[0 * eye, 2 * B], [-eye, -4 * B1]])
    delta = float(unit * np.linalg.eigvals(M).real.max())
    return similarity(D + delta * (1 - eye)), delta
