"""What the variables share: partial correlations, KMO and Bartlett's test, from lesson 09.

>>> R = np.array([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]])
>>> print(kmo(R).partial[0, 1].round(3), round(kmo(R).overall, 3))
0.333 0.692
"""

from typing import NamedTuple

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.moments import correlation


class Adequacy(NamedTuple):
    inverse: Array
    partial: Array
    r2: Array
    partial2: Array
    each: Array
    overall: float


def kmo(R: Array) -> Adequacy:
    """Kaiser, Meyer and Olkin's comparison of correlations with partial correlations."""
    # Q = R⁻¹
    Q = np.linalg.inv(R)
    # r*ⱼₗ = −qⱼₗ / √(qⱼⱼ qₗₗ), and 1 on the diagonal
    partial = 2 * np.eye(len(R)) - correlation(Q)
    # Σ r²ⱼₗ and Σ r*²ⱼₗ over l ≠ j, for each variable j
    r2, partial2 = off_diagonal_squares(R), off_diagonal_squares(partial)
    # KMO = Σr² / (Σr² + Σr*²), for each variable and over them all
    each, overall = r2 / (r2 + partial2), r2.sum() / (r2.sum() + partial2.sum())
    return Adequacy(Q, partial, r2, partial2, each, float(overall))


def off_diagonal_squares(M: Array) -> Array:
    squares = M**2
    np.fill_diagonal(squares, 0)
    return squares.sum(axis=1)


def bartlett(lam: Array, n: int) -> tuple[float, int]:
    """χ² and its degrees of freedom if the population's R is I, from the λ of our R."""
    p = len(lam)
    # χ² = −(n − 1 − (2p + 5)/6) ln det R, where ln det R = Σ ln λₘ
    chi2 = -(n - 1 - (2 * p + 5) / 6) * np.log(lam).sum()
    # df = p(p − 1) / 2: one for each correlation
    return chi2, p * (p - 1) // 2
