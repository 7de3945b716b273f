"""PERMANOVA's sum of squares within the groups, for a whole batch of shuffles at a time."""

import numpy as np

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.permanova import dealt, within
from pedagogy.numerics.batches import batches

BAND = 128  # rows of the matrix in one product
FEW = 16  # a group with under one object in this many is quicker to look up than to multiply


def shuffled_within(D2: Array, sizes: Array, draws: int, seed: int) -> Array:
    """SS within, for each of `draws` shuffles of the objects into groups of these sizes."""
    rng, counts = np.random.default_rng(seed), batches(draws, len(D2), _("Shuffling"))
    return np.concatenate([within(D2, dealt(sizes, rng, count), add=each_row) for count in counts])


def each_row(D2: Array, members: Array) -> Array:
    """`over_pairs`, for each row of members."""
    return (looked_up if members.shape[1] * FEW < len(D2) else multiplied)(D2, members)


def looked_up(D2: Array, members: Array) -> Array:
    total, members = np.zeros(len(members)), np.sort(members)  # in order, memory is read faster
    for i in range(1, members.shape[1]):
        total += D2.take(members[:, i, None] * len(D2) + members[:, :i]).sum(axis=1)
    return total


def multiplied(D2: Array, members: Array) -> Array:
    """With z as 1 for a member and 0 for the rest, the sum is zᵀD²z / 2: one product for all."""
    total, z = np.zeros(len(members)), np.zeros((len(members), len(D2)))
    np.put_along_axis(z, members, 1, axis=1)
    for i in range(0, len(D2), BAND):  # from the diagonal on, which is half the work
        sums = z[:, i : i + BAND] @ D2[i : i + BAND, i:]
        sums[:, :BAND] /= 2  # the pairs inside the band come twice
        total += np.vecdot(sums, z[:, i:])
    return total
