"""Random matrices built backwards from their answers, so that the arithmetic comes out clean."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import isqrt

import numpy as np
from numpy.random import Generator

from pedagogy.maths import Array
from pedagogy.maths.pca import shares
from pedagogy.maths.pcoa import double_center, similarity
from pedagogy.maths.retention import broken_stick, mean_rule


def until(draw: Callable[[], Array], good: Callable[[Array], object]) -> Array:
    while not good(drawn := draw()):
        pass
    return drawn


def deviations(rng: Generator, n: int, size: int) -> Array:
    """Two columns of whole numbers up to `size`, each adding up to 0 and not all zeros."""

    def column() -> Array:
        tries = rng.integers(-size, size + 1, (1000, n))
        return next(row for row in tries[tries @ np.ones(n, int) == 0] if row.any())

    return np.c_[column(), column()]


def components(rng: Generator, n: int, size: int) -> Array:
    """Deviations that are already principal components: perpendicular, the first the longer."""
    return until(
        lambda: deviations(rng, n, size),
        lambda Y: Y[:, 0] @ Y[:, 1] == 0 and Y[:, 0] @ Y[:, 0] > Y[:, 1] @ Y[:, 1],
    )


def table_with_whole_S(rng: Generator) -> Array:
    n = int(rng.integers(4, 6))
    Xc = until(
        lambda: deviations(rng, n, 5),
        lambda Xc: (Xc.T @ Xc).all() and not (Xc.T @ Xc % n).any(),
    )
    return Xc + rng.choice(np.arange(6, 21), 2, replace=False)


def table_with_whole_scores(rng: Generator) -> Array:
    """Components that are multiples of 5, turned by the angle of a 3-4-5 triangle."""
    a, b = rng.permutation([3, 4]) * [1, rng.choice([-1, 1])]
    return components(rng, 4, 3) @ np.array([[a, b], [-b, a]]) + 10 * rng.integers(3, 9, 2)


def matrix_with_whole_eigenvalues(rng: Generator, p: int) -> Array:
    """cI + Σ k·vvᵀ has the perpendicular v as eigenvectors, with eigenvalues c + k‖v‖², and c."""
    reach, most, lowest = (4, 3, 12) if p == 2 else (2, 2, 5)

    def draw() -> Array:
        V = until(
            lambda: rng.integers(-reach, reach + 1, (p, p - 1)),
            lambda V: V.any(axis=0).all() and not np.triu(V.T @ V, 1).any(),
        )
        return rng.integers(1, lowest + 1) * np.eye(p) + V * rng.integers(1, most + 1, p - 1) @ V.T

    def good(S: Array) -> object:
        lam = np.linalg.eigvalsh(S)
        linked = np.count_nonzero(np.triu(S, 1)) >= p - 1
        return linked and np.diff(lam).min() > 0.5 and lam[-1] < (60.5 if p == 2 else 15.5)

    return until(draw, good)


def whole_eigenvalues(rng: Generator, share: float) -> Array:
    """Different whole numbers, with a total that gives the broken stick short decimals.

    A stick broken at random mostly keeps nothing, so what it and the mean keep is drawn first.
    No rule meets a tie, which textbooks settle differently, even in shares rounded to 1%.
    """
    kept = rng.choice([(0, 3), (1, 1), (1, 2), (2, 2), (3, 2)], p=[0.2, 0.35, 0.1, 0.2, 0.15])

    def draw() -> Array:
        p, total = [(4, 48), (4, 96), (5, 60), (5, 120)][rng.integers(4)]
        return np.sort(1 + rng.multinomial(total - p, rng.dirichlet(np.ones(p))))[::-1]

    def good(lam: Array) -> object:
        (by_stick, pieces), (by_mean, mean) = broken_stick(lam, len(lam)), mean_rule(lam, len(lam))
        if (by_stick, by_mean) != tuple(kept) or len(set(lam)) < len(lam):
            return False
        tied = np.isclose(lam, [pieces, mean])
        return not tied.any() and np.abs(shares(lam).cumsum() - share).min() > 0.0051

    return until(draw, good)


def correlations_with_simple_partials(rng: Generator) -> Array:
    """A 3 × 3 correlation matrix, with its variables shuffled and some of them reversed."""
    a, b, c = simple_triples()[rng.integers(len(simple_triples()))]
    order, sign = rng.permutation(3), rng.choice([-1, 1], 3)
    return np.array([[1, a, b], [a, 1, c], [b, c, 1]])[np.ix_(order, order)] * np.outer(sign, sign)


@cache
def simple_triples() -> list[tuple[float, float, float]]:
    """Correlations that are simple fractions, and whose three partial correlations are too."""

    def simple(r: int, s: int, t: int) -> bool:
        # a = (r − st) / √((1 − s²)(1 − t²)), with every correlation counted in sixtieths
        top, square = 60 * r - s * t, (3600 - s * s) * (3600 - t * t)
        root = isqrt(square)
        return root**2 == square and abs(top) < root and Fraction(top, root).denominator <= 30

    sixtieths = [r for r in range(5, 60) if Fraction(r, 60).denominator <= 20]
    return [
        (a / 60, b / 60, sign * c / 60)
        for a, b, c in combinations_with_replacement(sixtieths, 3)
        for sign in (1, -1)
        if simple(a, b, sign * c) and simple(b, a, sign * c) and simple(sign * c, a, b)
    ]


def distances_with_simple_B(rng: Generator) -> Array:
    """Whole distances between four objects, with no short cut, whose B is in quarters."""

    def draw() -> Array:
        half = np.triu(rng.integers(2, 11, (4, 4)), 1)
        return (half + half.T).astype(float)

    def good(D: Array) -> object:
        triangles = (D[:, :, None] + D[None] >= D[:, None, :]).all()
        return (
            triangles and len(set(D.flat)) > 3 and not (4 * double_center(similarity(D)) % 1).any()
        )

    return until(draw, good)
