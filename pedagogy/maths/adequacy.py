"""What the variables share: partial correlations, KMO and Bartlett's test, from lesson 09.

>>> R = np.array([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]])
>>> print(kmo(R).A[0, 1].round(3), round(kmo(R).overall, 3))
0.333 0.692
"""

from typing import NamedTuple

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.moments import correlation


class Adequacy(NamedTuple):
    inverse: Array
    A: Array  # the partial correlations
    r2: Array
    a2: Array
    each: Array
    overall: float


def kmo(R: Array) -> Adequacy:
    """Kaiser, Meyer and Olkin's comparison of correlations with partial correlations."""
    # Q = R⁻¹
    Q = np.linalg.inv(R)
    # aⱼₖ = −qⱼₖ / √(qⱼⱼ qₖₖ), and 1 on the diagonal
    A = 2 * np.eye(len(R)) - correlation(Q)
    # Σ r²ⱼₖ and Σ a²ⱼₖ over k ≠ j, for each variable j
    r2, a2 = off_diagonal_squares(R), off_diagonal_squares(A)
    # KMO = Σr² / (Σr² + Σa²), for each variable and over them all
    each, overall = r2 / (r2 + a2), r2.sum() / (r2.sum() + a2.sum())
    return Adequacy(Q, A, r2, a2, each, float(overall))


def off_diagonal_squares(M: Array) -> Array:
    squares = M**2
    np.fill_diagonal(squares, 0)
    return squares.sum(axis=1)


def bartlett(lam: Array, n: int) -> tuple[float, int]:
    """χ² and its degrees of freedom if the population's R is I, from the λ of our R."""
    p = len(lam)
    # χ² = −(n − 1 − (2p + 5)/6) ln det R, where ln det R = Σ ln λⱼ
    chi2 = -(n - 1 - (2 * p + 5) / 6) * np.log(lam).sum()
    # df = p(p − 1) / 2: one for each correlation
    return chi2, p * (p - 1) // 2
