"""Means, centring, standardising, S and R: lessons 02 and 03.

A table X has a row i for each of n individuals, and a column j for each of p variables. The
divisor is n − ddof, and ddof is 0 unless you ask for 1.

>>> Xc = center(np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 4.0], [4.0, 3.0], [5.0, 5.0]]))
>>> covariance(Xc).tolist()
[[2.0, 1.6], [1.6, 2.0]]
>>> correlation(covariance(Xc)).round(3).tolist()
[[1.0, 0.8], [0.8, 1.0]]
"""

import numpy as np

from pedagogy.maths import Array


def means(X: Array) -> Array:
    # x̄ = 1ᵀX / n
    return np.ones(len(X), dtype=X.dtype) @ X / len(X)


def center(X: Array, mean: Array | None = None) -> Array:
    # X̃ = HX = X − 1x̄ᵀ, with no need to build the n × n matrix H
    return X - (means(X) if mean is None else mean)


def variances(Xc: Array, ddof: int = 0) -> Array:
    # s²ⱼ = Σᵢ x̃²ᵢⱼ / n, the diagonal of S
    return (Xc**2).sum(axis=0) / (len(Xc) - ddof)


def standardize(Xc: Array, s: Array) -> Array:
    # zᵢⱼ = x̃ᵢⱼ / sⱼ
    return Xc / s


def covariance(Xc: Array, ddof: int = 0) -> Array:
    # S = X̃ᵀX̃ / n
    return Xc.T @ Xc / (len(Xc) - ddof)


def standard_deviations(S: Array) -> Array:
    # sⱼ = √sⱼⱼ
    return sqrt(S.diagonal())


def correlation(S: Array) -> Array:
    # rⱼₗ = sⱼₗ / (sⱼ sₗ), which is also ZᵀZ / n
    s = standard_deviations(S)
    return S / np.outer(s, s)


def cross_correlation(X: Array, Y: Array) -> Array:
    """The correlation of every column of X with every column of Y."""
    Xc, Yc = center(X), center(Y)
    # r = x̃ᵀỹ / (‖x̃‖ ‖ỹ‖): the cosine between two centred columns
    return Xc.T @ Yc / np.outer(np.linalg.norm(Xc, axis=0), np.linalg.norm(Yc, axis=0))


def sqrt(x: Array) -> Array:
    """Square roots: floats of floats, and surds of SymPy's fractions."""
    if x.dtype != object:
        return np.sqrt(x)
    import sympy  # slow to import, and only exact arithmetic needs it

    return np.frompyfunc(sympy.sqrt, 1, 1)(x)
