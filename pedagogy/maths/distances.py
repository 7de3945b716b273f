"""How far apart the rows of a table are: lesson 13.

>>> pairwise(np.array([[0.0, 0.0], [3.0, 4.0]]), "cityblock").tolist()
[[0.0, 7.0], [7.0, 0.0]]
"""

import numpy as np

from pedagogy.maths import Array


def pairwise(Y: Array, formula: str) -> Array:
    """The distance between every two rows i and h, by one of SciPy's formulas."""
    from scipy.spatial.distance import pdist, squareform  # slow to import

    # euclidean   √Σⱼ (yᵢⱼ − yₕⱼ)²
    # cityblock   Σⱼ |yᵢⱼ − yₕⱼ|, which is Manhattan's
    # braycurtis  Σⱼ |yᵢⱼ − yₕⱼ| / Σⱼ (yᵢⱼ + yₕⱼ)
    # jaccard     the species in just one of the rows / those in either
    return squareform(pdist(np.ascontiguousarray(Y), formula))


def presence(X: Array) -> Array:
    """Jaccard's distance is between these rows."""
    return X > 0


def root_shares(X: Array) -> Array:
    """Hellinger's distance is the Euclidean distance between these rows."""
    # yᵢⱼ = √(xᵢⱼ / Σⱼ xᵢⱼ)
    return np.sqrt(X / X.sum(axis=-1, keepdims=True))


def unit_rows(X: Array) -> Array:
    """The chord distance is the Euclidean distance between these rows."""
    # yᵢⱼ = xᵢⱼ / √(Σⱼ x²ᵢⱼ)
    return X / np.linalg.norm(X, axis=1, keepdims=True)


def absolute_differences(Y: Array) -> Array:
    """What each column adds to the Manhattan distances of all the pairs."""
    # Σ |yᵢ − yₕ|: once sorted, the i-th value is added i − 1 times and subtracted n − i times
    return np.arange(1 - len(Y), len(Y), 2) @ np.sort(Y - Y[0], axis=0)
