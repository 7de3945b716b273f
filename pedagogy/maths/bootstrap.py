"""How much a PCA would change in another sample, judged from the one that we have: lesson 18.

A draw is a table of n rows taken from ours at random, with replacement.

>>> u, other = np.eye(2), np.array([[-0.8, 0.6], [-0.6, -0.8]])
>>> aligned(other, u).tolist(), angles(other, u).round(2).tolist()
([[0.8, -0.6], [0.6, 0.8]], [36.87, 36.87])
"""

import numpy as np

from pedagogy.maths import Array

MIDDLE, MOST = (0.025, 0.975), 0.95  # the quantiles that give an interval, and a swing


def draw_rows(n: int, rng: np.random.Generator) -> Array:
    """Which rows make up a draw. Some come twice or more, and about a third never."""
    return rng.integers(n, size=n)


def cosines(drawn: Array, u: Array) -> Array:
    # cos θₘ = Σⱼ uⱼₘ(draw) uⱼₘ, since both axes have length 1
    return np.einsum("jm,jm->m", drawn, u)


def aligned(drawn: Array, u: Array) -> Array:
    """A draw's axes, each pointing the same way as ours. A change of sign is no change."""
    return np.where(cosines(drawn, u) < 0, -drawn, drawn)


def angles(drawn: Array, u: Array) -> Array:
    """How far each axis has turned, from 0° to 90°."""
    # θₘ = arccos |cos θₘ|: without its sign, the cosine is that of the aligned axis
    return np.degrees(np.arccos(np.abs(cosines(drawn, u)).clip(max=1)))


def interval(draws: Array) -> Array:
    """The two ends of the middle 95% of each column."""
    return np.quantile(draws, MIDDLE, axis=0)


def swing(angles: Array) -> Array:
    """The angle that each axis stays within, in 95% of the draws."""
    return np.quantile(angles, MOST, axis=0)


def too_close(lam: Array, n: int) -> Array:
    """With no draws: which axes would trade places with a neighbour in over 5% of samples."""
    # From normal data, the gap λₘ − λₘ₊₁ has the standard deviation √(2(λ²ₘ + λ²ₘ₊₁) / n).
    gap, sd = lam[:-1] - lam[1:], np.sqrt(2 / n) * np.hypot(lam[:-1], lam[1:])
    # A normal value falls 1.645 of those below its mean 5% of the time.
    close = gap < 1.645 * sd
    return np.r_[close, False] | np.r_[False, close]
