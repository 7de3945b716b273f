"""What the components say of each variable j and each individual i: lesson 11.

>>> import numpy as np
>>> u, lam = np.array([[1, 1], [1, -1]]) / np.sqrt(2), np.array([1.8, 0.2])
>>> (correlations(u, lam, s=np.ones(2)) ** 2).round(3).tolist()
[[0.9, 0.1], [0.9, 0.1]]
>>> individual_cos2(np.array([[3.0, 4.0]])).tolist()
[[0.36, 0.64]]
"""

from pedagogy.maths import Array
from pedagogy.maths.moments import sqrt
from pedagogy.maths.pca import shares


def correlations(u: Array, lam: Array, s: Array) -> Array:
    # Cor(xⱼ, CPₘ) = uⱼₘ √λₘ / sⱼ, where sⱼ is 1 for a standardised variable
    return u * sqrt(lam) / s[:, None]


def communalities(r: Array) -> Array:
    # h²ⱼ = Σₘ r²ⱼₘ, over the components or factors m that are kept
    return (r**2).sum(axis=1)


def variable_contributions(u: Array) -> Array:
    # 100 u²ⱼₘ: an eigenvector's squares add up to 1
    return 100 * u**2


def individual_cos2(CP: Array) -> Array:
    # CP²ᵢₘ / Σₘ CP²ᵢₘ: a share of the row, its squared distance to the centre
    squares = CP**2
    return squares / squares.sum(axis=1, keepdims=True)


def individual_contributions(CP: Array) -> Array:
    # 100 CP²ᵢₘ / Σᵢ CP²ᵢₘ: a share of the column, which is nλₘ
    squares = CP**2
    return squares * (100 / squares.sum(axis=0))


def pooled(contributions: Array, lam: Array) -> Array:
    """Contributions to several components together."""
    # Σₘ cₘ λₘ / Σₘ λₘ: their average, weighted by variance
    return contributions @ shares(lam)
