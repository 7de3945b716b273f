"""A table as the product of points and arrows, Y ≈ GFᵀ: lesson 10.

>>> c, G, F = biplot(np.array([[6.0]]), np.array([[1.0]]), np.array([4.0]), alpha=1)
>>> G.tolist(), F.tolist()
([[3.0]], [[2.0]])
"""

import numpy as np

from pedagogy.maths import Array


def biplot(CP: Array, u: Array, lam: Array, alpha: float) -> tuple[Array, Array, Array]:
    """Points G and arrows F. Whatever α is, GFᵀ = CP uᵀ."""
    # cₘ = (√λₘ)^α: the factor that moves from the scores to the eigenvectors
    c = np.sqrt(lam) ** alpha
    # G = CP / c
    G = CP / c
    # F = u c
    F = u * c
    return c, G, F
