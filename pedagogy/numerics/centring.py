"""Centring that survives a mean much larger than the spread."""

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.moments import center, means


def center_precisely(X: Array) -> tuple[Array, Array]:
    """x̄ and X̃, cleared of the rounding error that such a mean leaves."""
    mean = means(X)
    Xc = center(X, mean)
    if X.dtype == object:  # fractions are never rounded
        return mean, Xc
    spread = np.abs(Xc[:16]).max(axis=0)  # a rough idea is enough
    mean[np.abs(mean) < 1e-14 * spread] = 0  # a column that was already centred
    for j in np.flatnonzero(spread < 1e-4 * np.abs(mean)):
        constant = np.ptp(Xc[:, j]) <= 4 * np.spacing(abs(mean[j]))
        Xc[:, j] = 0 if constant else center(Xc[:, j])
    return mean, Xc
