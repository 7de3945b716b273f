"""Eigenvalues and eigenvectors of symmetric matrices: their order, signs, ties and number."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from pedagogy.analysis.moments import covariance, variances
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.progress import busy
from pedagogy.tables.validation import position

# All three are ratios, so that units never change a verdict.
TIE = 1e-8  # closer than this counts as equal
NOISE = 1e-12  # an eigenvalue of R this far below the first is a zero
WELL_CONDITIONED = 1e-7  # down to here, eigh gets nine digits of every eigenvalue right


def signs(u: Array) -> Array:
    """The sign rule: ±1 for each column, to make its largest entry positive.

    Near-ties go to the first entry, so that rounding cannot flip an axis.
    """
    highest, lowest = u.max(axis=0), u.min(axis=0)
    sign, size = np.where(highest < -lowest, -1, 1), np.maximum(highest, -lowest)
    for j in np.flatnonzero(np.abs(highest + lowest) <= TIE * size):
        first = np.argmax(np.abs(u[:, j]) >= size[j] * (1 - TIE))
        sign[j] = -1 if u[first, j] < 0 else 1
    return sign


def flips(chosen: Iterable[Hashable], axes: pd.Index) -> Array:
    """−1 for each chosen axis, and 1 for the others."""
    sign = np.ones(len(axes))
    each = (j for item in chosen for j in (item if isinstance(item, list | tuple) else [item]))
    sign[[position(j, axes, "component") for j in each]] = -1
    return sign


def turn(angle: float) -> Array:
    """Two perpendicular axes, as columns, turned anticlockwise by this many radians."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def eigenpairs(A: Array) -> tuple[Array, Array]:
    """Eigenvalues from largest to smallest, and their unit eigenvectors as columns.

    >>> lam, u = eigenpairs(np.array([[5.0, 2.0], [2.0, 2.0]]))
    >>> lam.round(3).tolist(), u.round(3).tolist()
    ([6.0, 1.0], [[0.894, -0.447], [0.447, 0.894]])
    """
    with busy(f"Finding {len(A):,} eigenvectors", len(A) > 2500):
        lam, u = np.linalg.eigh(A)
    lam, u = lam[::-1], u[:, ::-1]
    return lam, u * signs(u)


def ties(lam: Array) -> list[list[int]]:
    """The runs of equal eigenvalues, numbered from 1.

    >>> ties(np.array([3.0, 2.0, 2.0, 1.0]))
    [[2, 3]]
    """
    differs = ~np.isclose(lam[1:], lam[:-1], rtol=TIE, atol=0)
    runs = np.split(np.arange(1, len(lam) + 1), np.flatnonzero(differs) + 1)
    return [run.tolist() for run in runs if len(run) > 1]


def principal_axes(S: Array, blur: float = 0) -> tuple[Array, Array]:
    """The eigenpairs of a covariance matrix whose eigenvalues are not zero.

    A printed matrix was rounded, which may take an eigenvalue of R as far as `blur` below zero.
    """
    lam, u = eigenpairs(S)
    if lam[-1] > WELL_CONDITIONED * lam[0]:
        return lam, u
    # A tiny eigenvalue may be a true zero or a variable in tiny units. Only R can tell.
    s = nonzero(np.sqrt(S.diagonal()))
    is_R = np.allclose(s, 1)
    mu, v = (lam, u) if is_R else eigenpairs(S / np.outer(s, s))
    if mu[-1] < -1e3 * NOISE * mu[0] - blur:
        raise DataError(
            f"No table has this matrix: one direction would have variance {lam[-1]:.3g}. "
            "Look for a mistyped entry, or give the entries with more decimals."
        )
    k = rank(mu)
    if is_R:
        return lam[:k], u[:, :k]
    return axes_of_root(np.sqrt(mu[:k, None]) * v[:, :k].T * s, k)


def principal_axes_of_wide(Y: Array, ddof: int) -> tuple[Array, Array, Array]:
    """λ, u and the scores of a centred table with more columns than rows, by the n × n problem.

    YYᵀv = μv gives YᵀY(Yᵀv) = μ(Yᵀv): the same eigenvalues, with eigenvectors along Yᵀv.
    The scores Yu are then v√μ, with no further product.
    """
    n = len(Y)
    mu, v = eigenpairs(Y @ Y.T)
    mu, v = mu[:-1], v[:, :-1]  # centring uses up one of the n dimensions
    if mu[-1] > WELL_CONDITIONED * mu[0]:
        u = ((v / np.sqrt(mu)).T @ Y).T
        sign = signs(u)
        u *= sign
        return mu / (n - ddof), u, v * np.sqrt(mu) * sign
    Z = Y / nonzero(np.sqrt(variances(Y)))
    lam, u = axes_of_root(Y / np.sqrt(n - ddof), rank(np.linalg.eigvalsh(covariance(Z.T))))
    return lam, u, Y @ u


def axes_of_root(root: Array, k: int) -> tuple[Array, Array]:
    """The first k eigenpairs of rootᵀ·root. The SVD never squares, so small ones survive."""
    order = np.argsort(-variances(root), kind="stable")  # most accurate with the large ones first
    # With the variables as rows, even a tiny one's weights keep their digits.
    left, singular, _ = np.linalg.svd(root[:, order].T, full_matrices=False)
    u = left[np.argsort(order), :k]
    return singular[:k] ** 2, u * signs(u)


def rank(eigenvalues_of_R: Array) -> int:
    return int((eigenvalues_of_R > NOISE * eigenvalues_of_R.max()).sum())


def nonzero(s: Array) -> Array:
    """Standard deviations that are safe to divide by: a constant column stays all zeros."""
    return np.where(s > 0, s, 1.0)
