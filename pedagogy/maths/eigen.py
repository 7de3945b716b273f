"""Eigenvalues and eigenvectors of a symmetric matrix, in order and with a sign: lesson 04.

>>> lam, u = eigenpairs(np.array([[5.0, 2.0], [2.0, 2.0]]))
>>> lam.round(3).tolist(), u.round(3).tolist()
([6.0, 1.0], [[0.894, -0.447], [0.447, 0.894]])
"""

from collections.abc import Callable

import numpy as np

from pedagogy.maths import Array

Solver = Callable[[Array], tuple[Array, Array]]  # anything that does the job of `eigenpairs`

TIE = 1e-8  # numbers whose ratio is this close to 1 count as equal


def eigenpairs(A: Array) -> tuple[Array, Array]:
    """Eigenvalues from largest to smallest, and their unit eigenvectors as columns."""
    # Au = λu. NumPy gives the smallest λ first, so turn both round.
    lam, u = np.linalg.eigh(A)
    lam, u = lam[::-1], u[:, ::-1]
    # −u is as good as u, so a rule must choose.
    return lam, u * signs(u)


def signs(u: Array) -> Array:
    """The sign rule: ±1 for each column, to make its entry of largest size positive."""
    # A near-tie goes to the first entry, so that rounding cannot flip an axis.
    large = np.maximum(u.max(axis=0), -u.min(axis=0)) * (1 - TIE)
    first = np.argmax((u >= large) | (u <= -large), axis=0)
    return np.where(u[first, np.arange(u.shape[1])] < 0, -1, 1)


def turn(angle: float) -> Array:
    """Two perpendicular axes, as columns, turned anticlockwise by this many radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])
