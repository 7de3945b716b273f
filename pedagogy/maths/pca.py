"""Principal component analysis of a centred table: lessons 05 and 06.

λ holds the variances of the components, the columns of u their axes, and CP the scores.

>>> Xc = center(np.array([[1.0, 2.0], [2.0, 1.0], [3.0, 4.0], [4.0, 3.0], [5.0, 5.0]]))
>>> S, lam, u, CP = covariance_pca(Xc)
>>> lam.round(3).tolist(), CP[-1].round(3).tolist()
([3.6, 0.4], [2.828, 0.0])
"""

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.eigen import Solver, eigenpairs, signs
from pedagogy.maths.moments import center, correlation, covariance, standard_deviations, standardize

Arrays = tuple[Array, ...]


def covariance_pca(Xc: Array, ddof: int = 0, solve: Solver = eigenpairs) -> Arrays:
    """The PCA of a centred table, in its own units."""
    # S = X̃ᵀX̃ / n
    S = covariance(Xc, ddof)
    # Su = λu
    lam, u = solve(S)
    # CP = X̃u
    CP = Xc @ u
    return S, lam, u, CP


def correlation_pca(Xc: Array, ddof: int = 0, solve: Solver = eigenpairs) -> Arrays:
    """The PCA of a centred table, with each variable in standard deviations."""
    # S = X̃ᵀX̃ / n, and R = ZᵀZ / n is S with its units divided out
    S = covariance(Xc, ddof)
    R, s = correlation(S), standard_deviations(S)
    # Ru = λu
    lam, u = solve(R)
    # CP = Zu, where zᵢⱼ = x̃ᵢⱼ / sⱼ. Dividing row j of u by sⱼ does the same.
    CP = Xc @ (u / s[:, None])
    return S, lam, u, CP


def wide_pca(Y: Array, ddof: int = 0, solve: Solver = eigenpairs) -> Arrays:
    """The PCA of X̃ or Z from an n × n problem, for more variables than individuals.

    YYᵀw = μw gives YᵀY(Yᵀw) = μ(Yᵀw): the same μ, with Yᵀw as its eigenvector (lesson 12).
    """
    # YYᵀw = μw. Centring uses up one dimension, so the last μ is zero.
    mu, w = solve(Y @ Y.T)
    mu, w = mu[:-1], w[:, :-1]
    # λ = μ / n
    lam = mu / (len(Y) - ddof)
    # u = Yᵀw / √μ. Order "F" keeps each long column in one piece of memory.
    u = np.matmul(Y.T, w / np.sqrt(mu), order="F")
    # CP = Yu = w√μ
    CP = w * np.sqrt(mu)
    u *= (sign := signs(u))
    return lam, u, CP * sign


def project(X: Array, mean: Array, scale: Array, u: Array) -> Array:
    """The scores of new rows. `scale` is s in a correlation PCA, and otherwise 1."""
    # y = (x − x̄) / s, with the means and spreads of the active rows
    Y = standardize(center(X, mean), scale)
    # CP = Yu
    return Y @ u


def reconstruct(CP: Array, u: Array, k: int, mean: Array, scale: Array) -> Array:
    """The table as its first k components remember it."""
    # Y ≈ CP uᵀ, with the first k columns of each
    Y = CP[:, :k] @ u[:, :k].T
    # x = y s + x̄
    return Y * scale + mean


def shares(lam: Array) -> Array:
    # λₘ / Σλ: each component's fraction of the total variance
    return lam / lam.sum()
