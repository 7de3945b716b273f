"""The PCA of one draw after another. A draw may lose a dimension, or all of a column's spread.

Here a draw is how many times each row came, so that no row is ever copied twice.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.bootstrap import angles, draw_rows
from pedagogy.maths.moments import center, covariance, standardize, variances
from pedagogy.numerics.batches import batches
from pedagogy.numerics.eigen import WELL_CONDITIONED, components_of_wide, nonzero, principal_axes

PRODUCTS = 8_000_000  # np²; up to here, the products of every two columns are worth storing


class Draw(NamedTuple):
    lam: Array
    u: Array  # with any signs
    constant: int  # how many columns never vary


def times_drawn(n: int, seed: int) -> Iterator[Array]:
    """How many times each row comes, in one draw after another."""
    rng = np.random.default_rng(seed)
    while True:
        yield np.bincount(draw_rows(n, rng), minlength=n)


def refits(Xc: Array, ddof: int, standardise: bool, draws: int, seed: int) -> Iterator[Draw]:
    """The components of each draw, as many as its rank."""
    (n, p), times = Xc.shape, times_drawn(len(Xc), seed)
    Xc = np.ascontiguousarray(Xc)
    products = column_products(Xc) if p < n and n * p * p <= PRODUCTS else None
    for batch in batches(draws, max(n, p * p), _("Bootstrap")):
        counts = np.array([*islice(times, batch)], dtype=float)
        quick = {} if products is None else together(Xc, products, counts, ddof, standardise)
        for i, own in enumerate(counts):
            yield quick.get(i) or alone(Xc, own, ddof, standardise)


def measured(found: Iterator[Draw], draws: int, u: Array) -> tuple[Array, Array, Array]:
    """Each draw's eigenvalues, its angles to the axes u, and its count of constant columns."""
    k, constant = u.shape[1], np.zeros(draws, int)
    lam, theta = np.zeros((draws, k)), np.full((draws, k), 90.0)  # for an axis that a draw lacks
    for i, draw in enumerate(found):
        rank = min(k, len(draw.lam))
        lam[i, :rank], constant[i] = draw.lam[:rank], draw.constant
        theta[i, :rank] = angles(draw.u[:, :rank], u[:, :rank])
    return lam, theta, constant


def column_products(Xc: Array) -> Array:
    j, l = np.tril_indices(Xc.shape[1])  # noqa: E741
    return Xc[:, j] * Xc[:, l]


def together(
    Xc: Array, products: Array, counts: Array, ddof: int, standardise: bool
) -> dict[int, Draw]:
    """A batch of draws from one matrix product, by their places: those that it gets precisely."""
    n, p = Xc.shape
    # The mean of the products, less the product of the means. Only the lower triangle is read.
    raw, mean = np.zeros((len(counts), p, p)), counts @ Xc / n
    raw[:, *np.tril_indices(p)] = counts @ products / n
    S = (raw - mean[:, :, None] * mean[:, None, :]) * (n / (n - ddof))
    # That subtraction loses digits where a column is constant in the draw, or nearly so.
    var = S.diagonal(axis1=1, axis2=2)
    precise = np.flatnonzero((var > 0.01 * raw.diagonal(axis1=1, axis2=2)).all(axis=1))
    S, s = S[precise], np.sqrt(var[precise])
    lam, u = np.linalg.eigh(S / (s[:, :, None] * s[:, None, :]) if standardise else S, UPLO="L")
    return {
        int(i): Draw(values[::-1], vectors[:, ::-1], 0)
        for i, values, vectors in zip(precise, lam, u, strict=True)
        if values[0] > WELL_CONDITIONED * values[-1]
    }


def alone(Xc: Array, counts: Array, ddof: int, standardise: bool) -> Draw:
    """One draw of any shape and rank, with the care that `pca` takes."""
    came = np.flatnonzero(counts)
    Y = Xc[came]
    Y -= Y[0].copy()  # a constant column is then exactly 0, even after centring
    Y = center(Y, counts[came] @ Y / len(Xc))
    # A row that came c times adds as much to a sum of products as √c times that row does.
    Y *= np.sqrt(counts[came, None])
    ddof -= len(Xc) - len(Y)  # the divisor stays that of n rows
    s = np.sqrt(variances(Y, ddof))
    Y = standardize(Y, nonzero(s)) if standardise else Y
    wide = len(s) > len(Y) and s.any()
    lam, u = components_of_wide(Y, ddof)[:2] if wide else axes_of_tall(Y, ddof)
    return Draw(lam, u, int((s == 0).sum()))


def axes_of_tall(Y: Array, ddof: int) -> tuple[Array, Array]:
    """Rows that are all alike have no axes."""
    return principal_axes(covariance(Y, ddof)) if Y.any() else (np.empty(0), Y.T[:, :0])
