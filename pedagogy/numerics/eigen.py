"""Eigensolvers that know a zero from a small number, whatever the units."""

import numpy as np

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import TIE, eigenpairs, signs
from pedagogy.maths.moments import covariance, standard_deviations, variances
from pedagogy.maths.pca import Arrays, wide_pca
from pedagogy.progress import busy

# Both are ratios, so that units never change a verdict.
NOISE = 1e-12  # an eigenvalue of R this far below the first is a zero
WELL_CONDITIONED = 1e-7  # down to here, eigh gets nine digits of every eigenvalue right


def announced(A: Array) -> tuple[Array, Array]:
    """`eigenpairs`, with a sign of life if it will take a while."""
    with busy(_("Solving a {n:,} × {n:,} eigenproblem").format(n=len(A)), len(A) > 2500):
        return eigenpairs(A)


def principal_axes(S: Array, blur: float = 0) -> tuple[Array, Array]:
    """The eigenpairs of a covariance matrix whose eigenvalues are not zero.

    A printed matrix was rounded, which may take an eigenvalue of R as far as `blur` below zero.
    """
    if not 0 < S.trace() < np.inf:  # no axes: the analysis will say what is wrong with its table
        return S[0, :0], S[:, :0]
    lam, u = announced(S)
    if lam[-1] > WELL_CONDITIONED * lam[0]:
        return lam, u
    # A tiny eigenvalue may be a true zero or a variable in tiny units. Only R can tell.
    s = nonzero(standard_deviations(S))
    is_R = np.allclose(s, 1)
    mu, v = (lam, u) if is_R else announced(S / np.outer(s, s))
    if mu[-1] < -1e3 * NOISE * mu[0] - blur:
        message = _(
            "No table has this matrix: one direction would have variance {variance:.3g}. "
            "Look for a mistyped entry, or give the entries with more decimals."
        )
        raise DataError(message.format(variance=lam[-1]), id="impossible-matrix")
    k = rank(mu)
    if is_R:
        return lam[:k], u[:, :k]
    return axes_of_root(np.sqrt(mu[:k, None]) * v[:, :k].T * s, k)


def components_of_wide(Y: Array, ddof: int) -> Arrays:
    """`wide_pca`, unless a tiny eigenvalue has cost the n × n problem its digits."""
    with np.errstate(all="ignore"):
        lam, u, CP = wide_pca(Y, ddof, solve=announced)
    if lam[-1] > WELL_CONDITIONED * lam[0]:
        return lam, u, CP
    Z = Y / nonzero(np.sqrt(variances(Y)))
    lam, u = axes_of_root(Y / np.sqrt(len(Y) - ddof), rank(np.linalg.eigvalsh(covariance(Z.T))))
    return lam, u, Y @ u


def axes_of_root(root: Array, k: int) -> tuple[Array, Array]:
    """The first k eigenpairs of rootᵀ·root. The SVD never squares, so small ones survive."""
    order = np.argsort(-variances(root), kind="stable")  # most accurate with the large ones first
    # With the variables as rows, even a tiny one's weights keep their digits.
    svd = np.linalg.svd(root[:, order].T, full_matrices=False)
    u = svd.U[np.argsort(order), :k]
    return svd.S[:k] ** 2, u * signs(u)


def rank(eigenvalues_of_R: Array) -> int:
    return int((eigenvalues_of_R > NOISE * eigenvalues_of_R.max()).sum())


def without_noise(lam: Array, size: float) -> Array:
    """A true zero comes out of the arithmetic as ±10⁻¹⁶ or so of the matrix's size."""
    return np.where(np.abs(lam) <= NOISE * size, 0.0, lam)


def ties(lam: Array) -> list[list[int]]:
    """The runs of equal eigenvalues, numbered from 1.

    >>> ties(np.array([3.0, 2.0, 2.0, 1.0]))
    [[2, 3]]
    """
    differs = ~np.isclose(lam[1:], lam[:-1], rtol=TIE, atol=0)
    runs = np.split(np.arange(1, len(lam) + 1), np.flatnonzero(differs) + 1)
    return [run.tolist() for run in runs if len(run) > 1]


def nonzero(s: Array) -> Array:
    """Standard deviations that are safe to divide by: a constant column stays all zeros."""
    return np.where(s > 0, s, 1.0)
