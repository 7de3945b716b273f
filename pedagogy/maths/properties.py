"""What is true of every PCA: lesson 07. Each claim is a name, two sides and a natural size.

The left side is measured on the axes and scores under test, and the right side is what the theory
promises. Their difference is judged against the size, so that units never change a verdict.
"""

from collections.abc import Iterator

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.interpretation import correlations
from pedagogy.maths.moments import correlation, means, standard_deviations
from pedagogy.maths.pca import shares

Claims = Iterator[tuple[str, Array | float, Array | float, Array | float]]


def about_scores(Y: Array, u: Array, lam: Array, CP: Array) -> Claims:
    # mean(CP) = 0
    yield "centred", means(CP), np.zeros(len(lam)), np.sqrt(lam)
    # CP uᵀ = Y
    yield "nothing lost", CP @ u.T, Y, np.abs(Y).max(axis=0)


def about_variances(u: Array, lam: Array, S_CP: Array, trace: float) -> Claims:
    """S_CP is the covariance matrix of the scores, and `trace` is the trace of S or R."""
    var, identity = S_CP.diagonal(), np.eye(len(lam))
    # uᵀu = I
    yield "orthonormal", u.T @ u, identity, 1.0
    # Var(CPₘ) = λₘ, from largest to smallest
    yield "variances", var, lam, lam
    yield "ordered", var, np.sort(var)[::-1], lam
    # Σ Var(CPₘ) = Σ λₘ = tr(S)
    yield "total variance", var.sum(), trace, trace
    yield "sum of eigenvalues", lam.sum(), trace, trace
    # Cov(CP) = diag(λ), so Cor(CP) = I
    yield "diagonal", S_CP, np.diag(lam), np.outer(np.sqrt(lam), np.sqrt(lam))
    yield "uncorrelated", correlation(S_CP), identity, 1.0


def about_determinants(lam: Array, S_CP: Array, A: Array) -> Claims:
    """In logarithms: a product of many eigenvalues may not fit in a float."""
    log_det = np.linalg.slogdet(A).logabsdet
    # det Cov(CP) = λ₁ ⋯ λₚ = det S
    yield "generalised variance", np.linalg.slogdet(S_CP).logabsdet, log_det, len(A)
    yield "eigenvalue product", np.log(lam).sum(), log_det, len(A)


def about_shares(lam: Array, S_CP: Array, trace: float) -> Claims:
    # Var(CPₘ) / tr(S) = λₘ / Σλ
    yield "shares", S_CP.diagonal() / trace, shares(lam), lam / trace


def about_variables(u: Array, lam: Array, S_CP: Array, cross: Array, s: Array) -> Claims:
    """`cross` is Cov(Y, CP), and s holds the standard deviations of Y."""
    # Cov(Y, CP) = u diag(λ)
    yield "covariances", cross, u * lam, np.outer(s, np.sqrt(lam))
    # Cor(yⱼ, CPₘ) = uⱼₘ √λₘ / sⱼ
    measured = cross / np.outer(s, standard_deviations(S_CP))
    yield "correlations", measured, correlations(u, lam, s), 1.0


def about_inertia(S_CP: Array, spectrum: Array, trace: float) -> Claims:
    # No k axes keep more than the k largest eigenvalues add up to.
    yield "most inertia", S_CP.diagonal().cumsum(), spectrum[: len(S_CP)].cumsum(), trace
