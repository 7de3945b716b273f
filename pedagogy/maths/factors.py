"""Factor analysis, R ≈ LLᵀ + Ψ: principal-axis factoring and the varimax rotation, lesson 15.

>>> R = np.array([[1, 0.72, 0.63], [0.72, 1, 0.56], [0.63, 0.56, 1]])
>>> next(r for r in rounds(R, k=1) if r.settled).L.round(3).tolist()
[[0.9], [0.8], [0.7]]
"""

from collections.abc import Iterator
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs, signs, turn
from pedagogy.maths.interpretation import communalities
from pedagogy.maths.moments import center

SETTLED = 1e-11  # an iteration has converged when a communality or an angle moves less than this
NEGLIGIBLE = 1e-6  # of a standardised variable's variance


class Round(NamedTuple):
    """One pass from a guess at the communalities to a better one."""

    number: int
    guess: Array
    lam: Array
    u: Array
    L: Array
    h2: Array

    @property
    def change(self) -> float:
        return float(np.abs(self.h2 - self.guess).max())

    @property
    def settled(self) -> bool:
        return self.change < SETTLED


def rounds(R: Array, k: int) -> Iterator[Round]:
    """A PCA of R with the communalities on its diagonal, over and over."""
    # To start, the share of each variable that a regression on the others predicts.
    guess = 1 - 1 / np.linalg.inv(R).diagonal()
    for number in count(1):
        # Rₕu = λu
        lam, u = eigenpairs(reduced(R, guess))
        # L = u√λ for the first k, and h²ⱼ is the sum of row j's squares
        L = loadings(u[:, :k], lam[:k])
        h2 = communalities(L)
        yield Round(number, guess, lam[:k], u[:, :k], L, h2)
        guess = h2


def reduced(R: Array, h2: Array) -> Array:
    # Rₕ = R − Ψ, where Ψ is diagonal with ψⱼ = 1 − h²ⱼ
    return R - np.diag(1 - h2)


def loadings(u: Array, lam: Array) -> Array:
    # L = u√λ. Unlike R, Rₕ may have a negative λ, which gives no factor.
    return u * np.sqrt(lam.clip(min=0))


def residuals(R: Array, L: Array) -> Array:
    # R − LLᵀ − Ψ, where Ψ takes up whatever is left on the diagonal
    missed = R - L @ L.T
    np.fill_diagonal(missed, 0)
    return missed


def normalised(L: Array) -> Array:
    """Kaiser's normalisation: rows of length 1, so that every variable has the same say."""
    h = np.linalg.norm(L, axis=1, keepdims=True)
    return L / np.where(h > NEGLIGIBLE, h, np.inf)  # a variable with no loadings has no direction


def simplicity(L: Array) -> float:
    """What varimax maximises."""
    # The variance of each factor's squared normalised loadings, summed
    return float((normalised(L) ** 2).var(axis=0).sum())


def angle_terms(L1: Array, L2: Array) -> tuple[float, float]:
    # x = L₁² − L₂² and y = 2L₁L₂, centred
    x, y = center(L1**2 - L2**2), center(2 * L1 * L2)
    # 2 Cov(x, y), and Var(x) − Var(y)
    return 2 * x @ y / len(x), (x @ x - y @ y) / len(x)


def best_angle(L1: Array, L2: Array) -> float:
    """The turn, in radians, that makes two columns of normalised loadings simplest."""
    # tan 4φ = 2 Cov(x, y) / (Var(x) − Var(y)). If both vanish, every angle is as good.
    above, below = angle_terms(L1, L2)
    return 0.0 if abs(above) < 1e-15 and below > -1e-15 else float(np.arctan2(above, below)) / 4


def varimax(L: Array) -> Iterator[tuple[Array, float]]:
    """Sweep after sweep: the rotation T so far, and the largest turn of that sweep."""
    B, T = normalised(L), np.eye(L.shape[1])
    while True:
        largest = 0.0
        for pair in map(list, combinations(range(len(T)), 2)):
            # Turn two factors in their own plane, as far as makes them simplest.
            angle = best_angle(*B[:, pair].T)
            if abs(angle) >= SETTLED:
                B[:, pair] = B[:, pair] @ turn(angle)
                T[:, pair] = T[:, pair] @ turn(angle)
            largest = max(largest, abs(angle))
        yield T, largest


def in_order(L: Array, T: Array) -> Array:
    """The same rotation with the strongest factor first, and with the sign rule's signs."""
    T = T[:, np.argsort(-((L @ T) ** 2).sum(axis=0).round(9), kind="stable")]
    return T * signs(L @ T)
