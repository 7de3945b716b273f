"""Whether groups differ by more than chance would make them, from distances alone: lesson 18.

D2 holds the squared distances, and a group is the array of its members' places in it.

>>> x = np.array([0.0, 2, 6, 8])
>>> D2, groups = (x - x[:, None]) ** 2, [np.array([0, 1]), np.array([2, 3])]
>>> total, inside = sum_of_squares(D2, np.arange(4)), within(D2, groups)
>>> print(total, inside, pseudo_f(total, inside, n=4, g=2))
40.0 4.0 18.0
"""

from collections.abc import Callable

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.retention import HAIR

Adder = Callable[[Array, Array], Array]  # anything that does the job of `over_pairs`


def over_pairs(D2: Array, members: Array) -> Array:
    # Σ d²ᵢₕ over the pairs i < h. The matrix holds each pair twice.
    return np.sum([D2[i, members].sum() for i in members]) / 2


def sum_of_squares(D2: Array, members: Array, add: Adder = over_pairs) -> Array:
    """The members' squared distances to their centre, added up without finding the centre."""
    # SS = Σ d²ᵢₕ / size
    return add(D2, members) / members.shape[-1]


def within(D2: Array, groups: list[Array], add: Adder = over_pairs) -> Array:
    # SS within = the sum of each group's own SS
    return np.sum([sum_of_squares(D2, members, add) for members in groups], axis=0)


def pseudo_f(total: Array, within: Array, n: int, g: int) -> Array:
    """How far apart g groups lie, against how spread out they are."""
    # SS between = SS total − SS within
    between = total - within
    # pseudo-F = (SS between / (g − 1)) / (SS within / (n − g))
    return (between / (g - 1)) / (within / (n - g))


def share_between(total: Array, within: Array) -> Array:
    # R² = SS between / SS total
    return (total - within) / total


def spread(SS: Array, size: Array) -> Array:
    # √(SS / size): the typical distance from a member to its group's centre
    return np.sqrt(SS / size)


def dealt(sizes: Array, rng: np.random.Generator, draws: int) -> list[Array]:
    """The objects shuffled, and dealt into groups of the same sizes: a row for each shuffle."""
    order = rng.permuted(np.tile(np.arange(sizes.sum()), (draws, 1)), axis=1)
    return np.split(order, sizes.cumsum()[:-1], axis=1)


def as_extreme(within: Array, shuffled: Array) -> int:
    """How many shuffles reach our pseudo-F, ties included."""
    # No shuffle changes SS total, so a pseudo-F as large is an SS within as small.
    return int((shuffled <= within * (1 + HAIR)).sum())


def p_value(count: int, draws: int) -> float:
    # (count + 1) / (draws + 1): the real groups are one more way of dealing
    return (count + 1) / (draws + 1)
