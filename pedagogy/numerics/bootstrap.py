"""The PCA of one draw after another. A draw may lose a dimension, or all of a column's spread."""

from collections.abc import Iterator

import numpy as np

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.bootstrap import draw_rows
from pedagogy.maths.moments import center, covariance, standard_deviations, standardize, variances
from pedagogy.numerics.eigen import components_of_wide, nonzero, principal_axes
from pedagogy.progress import progress

Draw = tuple[Array, Array, bool]  # λ, u, and whether a column lost its spread


def refits(X: Array, k: int, ddof: int, standardise: bool, draws: int, seed: int) -> Iterator[Draw]:
    """The first k components of each draw. One that a draw lacks has λ = 0 and u = 0."""
    X, rng = np.ascontiguousarray(X), np.random.default_rng(seed)
    varying, axes = np.count_nonzero(np.ptp(X, axis=0)), wide if X.shape[1] > len(X) else tall
    for _draw in progress(range(draws), desc=_("Bootstrap")):
        found, vectors, s = axes(X, draw_rows(len(X), rng), ddof, standardise)
        lam, u = np.zeros(k), np.zeros((X.shape[1], k))
        lam[: len(found)], u[:, : len(found)] = found[:k], vectors[:, :k]
        yield lam, u, np.count_nonzero(s) < varying


def shifted(X: Array, rows: Array) -> Array:
    """These rows, measured from the first: a constant column is then exactly 0, even centred."""
    drawn = X.take(rows, axis=0)
    drawn -= X[rows[0]]
    return drawn


def tall(X: Array, rows: Array, ddof: int, standardise: bool) -> tuple[Array, Array, Array]:
    """λ, u and the standard deviations of a draw."""
    S = covariance(center(shifted(X, rows)), ddof)
    s = standard_deviations(S)
    return *principal_axes(S / np.outer(nonzero(s), nonzero(s)) if standardise else S), s


def wide(X: Array, rows: Array, ddof: int, standardise: bool) -> tuple[Array, Array, Array]:
    """The same from the distinct rows alone, since repeats would make the n × n problem singular.

    A row that came c times adds to every sum of products what √c times that row adds.
    """
    distinct, counts = np.unique(rows, return_counts=True)
    Y = shifted(X, distinct)
    Y = center(Y, counts @ Y / len(rows)) * np.sqrt(counts)[:, None]
    ddof -= len(rows) - len(distinct)  # the divisor stays that of n rows
    s = np.sqrt(variances(Y, ddof))
    if not s.any():
        return s[:0], Y.T[:, :0], s
    lam, u, _scores = components_of_wide(standardize(Y, nonzero(s)) if standardise else Y, ddof)
    return lam, u, s
