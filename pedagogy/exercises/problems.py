"""Unlimited problems of each kind, with the mistakes that each invites."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import numpy as np
import sympy as sp
from numpy.random import Generator

from pedagogy.analysis.adequacy import kmo
from pedagogy.analysis.exact import exact_pca, rationals
from pedagogy.analysis.moments import center, covariance, moments
from pedagogy.analysis.pca import pca, pca_from_matrix
from pedagogy.analysis.pcoa import pcoa
from pedagogy.analysis.retention import retention
from pedagogy.analysis.similarities import double_center
from pedagogy.errors import DataError
from pedagogy.exercises import clean
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.question import Problem
from pedagogy.exercises.rounding import Signs, agree
from pedagogy.steps import explain
from pedagogy.steps.latex import matrix
from pedagogy.tables.validation import one_of


def part(
    name: str, answer: Any, hint: str, mistakes: dict[str, Any], signs: Signs = "fixed"
) -> Exercise:
    """One part of a problem, less any mistake that these numbers cannot tell from another."""
    exercise = Exercise(name, np.asarray(answer, dtype=float), "", [hint], "", {}, signs)
    for diagnosis, wrong in mistakes.items():
        wrong = np.asarray(wrong, dtype=float).squeeze()
        others = [exercise.answer, *exercise.mistakes.values()]
        if not any(agree(wrong.round(3), other, signs) for other in others):
            exercise.mistakes[diagnosis] = wrong
    return exercise


def count(name: str, answer: int, hint: str, mistakes: dict[str, Any]) -> Exercise:
    return replace(part(name, answer, hint, mistakes), slack=0)


def covariance_problem(rng: Generator) -> Problem:
    X = clean.table_with_whole_S(rng)
    m = moments(X)
    centring = {
        "This centres the rows. Each column needs its own mean.": center(X.T).T,
        "This subtracts the mean of the whole table.": X - X.mean(),
        "This is the mean minus each value. Subtract the other way round.": -m.Xc,
    }
    dividing = {
        "This divides by n − 1.": covariance(m.Xc, ddof=1),
        "The table was not centred.": covariance(X),
        "These are the sums of products. Divide them by n.": m.n * m.S,
        "This is R. Covariances keep their units.": m.R,
    }
    return Problem(
        "Centre this table, and find its covariance matrix S with divisor n.",
        f"X = {matrix(X, rows=5)}",
        [
            part("centred", m.Xc, "Subtract from each column its own mean.", centring),
            part("S", m.S, "Each entry averages the products of two centred columns.", dividing),
        ],
        lambda: [
            *explain(m, exact=True)[:2],
            *(explain(m.covariance, pair, exact=True)[0] for pair in ((1, 1), (1, 2), (2, 2))),
            *explain(m.covariance, exact=True),
        ],
    )


def eigen_problem(rng: Generator, p: int) -> Problem:
    S = clean.matrix_with_whole_eigenvalues(rng, p)
    fit = pca_from_matrix(S)
    directions = np.hstack([np.array(v, dtype=float) for v in exact_pca(fit)[1].directions])
    values = {
        "These are the variances, not the eigenvalues.": np.sort(S.diagonal())[::-1],
        "These are the shares. Give the eigenvalues themselves.": fit.explained,
    }
    vectors = {
        "The directions are right. Now divide each by its length.": directions,
        "The eigenvectors are in rows. Put each in a column.": fit.u.T,
        "The columns are in the wrong order: the largest eigenvalue goes first.": fit.u[:, ::-1],
    }
    return Problem(
        "Find the eigenvalues of S, largest first, and its unit eigenvectors, as columns."
        + f" One eigenvalue is {fit.lam[-1]:.0f}." * (p == 3),
        f"S = {matrix(S)}",
        [
            part(
                "eigenvalues", fit.lam, "Solve det(S − λI) = 0. The roots add up to tr(S).", values
            ),
            part(
                "eigenvectors", fit.u, "Solve (S − λI)v = 0, and divide by ‖v‖.", vectors, "columns"
            ),
        ],
        lambda: explain(fit, exact=True)[:-1],
    )


def scores_problem(rng: Generator) -> Problem:
    X = clean.table_with_whole_scores(rng)
    fit = pca(X, "covariance")
    Xc = fit.moments.Xc
    mistakes = {
        "The table was not centred.": X @ fit.u,
        "This reads the eigenvectors in rows. They are the columns of u.": Xc @ fit.u.T,
        "This is the centred table. Now multiply it by u.": Xc,
        "This standardises the table, but a covariance PCA only centres it.": fit.moments.Z @ fit.u,
    }
    return Problem(
        "The columns of u are the eigenvectors of this table's covariance matrix. Find the scores.",
        rf"X = {matrix(X)} \qquad u = {matrix(fit.u)}",
        [part("scores", fit.CP, "Centre the table, then multiply it by u.", mistakes, "columns")],
        lambda: [*explain(fit)[:2], *explain(fit.scores)],
    )


def retention_problem(rng: Generator) -> Problem:
    lam, share = clean.whole_eigenvalues(rng), float(rng.choice([0.7, 0.8, 0.9]))
    rules = retention(
        pca_from_matrix(np.diag(lam)), share, rules=["fixed share", "mean", "broken stick"]
    )
    fixed, mean, stick = (int(verdict.kept or 0) for verdict in rules)
    pieces = rules["broken stick"].line
    short = {"These fall just short of the share: one more is needed to reach it.": fixed - 1}
    kaiser = {"This compares with 1, which is the mean only for R.": (lam >= 1).sum()}
    onward = {
        "Stop at the first eigenvalue that fails, even if a later one passes.": (lam > pieces).sum()
    }
    return Problem(
        f"A covariance PCA has these eigenvalues. How many components are kept by a fixed share "
        f"of {share:.0%}, by the mean eigenvalue, and by the broken stick?",
        rf"\lambda = {matrix(lam[None, :], columns=5)}",
        [
            count(
                "share", fixed, "Add the eigenvalues in order until they reach the share.", short
            ),
            count("mean", mean, "Count those that are at least as large as their mean.", kaiser),
            count("stick", stick, "Piece j is the mean eigenvalue times 1/j + … + 1/p.", onward),
        ],
        lambda: explain(rules),
    )


def kmo_problem(rng: Generator) -> Problem:
    R = clean.correlations_with_simple_partials(rng)
    found, pairs = kmo(R), np.triu_indices(3, 1)
    r, a, inverse = R[pairs], found.A[pairs], sp.Matrix(rationals(R)).inv()
    common = reduce(sp.gcd, inverse)
    partials = {
        "The formula has a minus sign in front.": -a,
        "These are the ordinary correlations.": r,
        "Divide by the root of the two diagonal entries.": -found.inverse[pairs],
    }
    ratios = {
        "This is 1 − KMO: the correlations go on top.": 1 - found.overall,
        "The correlations must be squared.": abs(r).sum() / (abs(r).sum() + abs(a).sum()),
        "Leave the diagonal out of the sums.": (R**2).sum() / (R**2 + found.A**2).sum(),
    }
    return Problem(
        "Find the partial correlations a₁₂, a₁₃ and a₂₃, and then the KMO to three decimals.",
        rf"R = {matrix(rationals(R))} \qquad "
        rf"R^{{-1}} = {sp.latex(common)} {matrix(inverse / common)}",
        [
            part(
                "partials", a, "With Q = R⁻¹, aⱼₖ = −qⱼₖ/√(qⱼⱼqₖₖ). The factor cancels.", partials
            ),
            part("kmo", found.overall, "KMO = Σr²/(Σr² + Σa²), over the three pairs.", ratios),
        ],
        lambda: [
            *(explain(found.partial_correlations, pair)[0] for pair in ((1, 2), (1, 3), (2, 3))),
            explain(found)[-2],
        ],
    )


def double_centring_problem(rng: Generator) -> Problem:
    D = clean.distances_with_simple_B(rng)
    o = pcoa(D)
    B = double_center(o.A)
    mistakes = {
        "The distances were not squared.": double_center(-D / 2),
        "The factor is −1/2: this leaves out the minus sign.": -B,
        "The factor is −1/2: this leaves out the half.": 2 * B,
        "The grand mean was not added back.": B - o.A.mean(),
        "This is centred one way only.": center(o.A),
        "This is A. Now centre it twice.": o.A,
    }
    hint = "Take a = −d²/2, subtract its row and column means, and add the grand mean."
    return Problem(
        "These are the distances between four objects. Find the doubly centred matrix B.",
        f"D = {matrix(D)}",
        [part("B", B, hint, mistakes)],
        lambda: explain(o, exact=True)[:4],
    )


def pcoa_problem(rng: Generator) -> Problem:
    Y = clean.components(rng, 3, 7)
    squares = ((Y[:, None] - Y[None]) ** 2).sum(axis=2)
    o = pcoa(np.sqrt(squares))
    values = {
        "These are divided by n, as variances are. Those of B are sums of squares.": o.lam / 3,
        "The factor is −1/2: this leaves out the half.": 2 * o.lam,
    }
    coordinates = {
        "These are the unit eigenvectors. Multiply each by √λ.": o.u,
        "This multiplies by λ. Use its root.": o.u * o.lam,
        "The axes are in the wrong order: the larger eigenvalue goes first.": o.Y[:, ::-1],
    }
    return Problem(
        "These are the squared distances between three objects. Find the two positive eigenvalues "
        "of B, the larger first, and the principal coordinates, one row for each object.",
        f"(d_{{ik}}^2) = {matrix(squares)}",
        [
            part("eigenvalues", o.lam, "Centre −d²/2 twice. One eigenvalue is always 0.", values),
            part(
                "coordinates", o.Y, "Multiply each unit eigenvector by √λ.", coordinates, "columns"
            ),
        ],
        lambda: explain(o, exact=True)[:-1],
    )


KINDS: dict[str, Callable[[Generator], Problem]] = {
    "covariance": covariance_problem,
    "eigen2": partial(eigen_problem, p=2),
    "eigen3": partial(eigen_problem, p=3),
    "scores": scores_problem,
    "retention": retention_problem,
    "kmo": kmo_problem,
    "double-centring": double_centring_problem,
    "pcoa": pcoa_problem,
}


def problem(kind: str, seed: int = 0) -> Problem:
    """A fresh problem for pencil and paper. The same kind and seed give the same problem.

    >>> problem("eigen2", seed=1).check(eigenvalues=[1, 0]).correct
    False
    """
    if not isinstance(kind, str):
        raise DataError('The kind goes first, in quotes, as in pg.exercises.problem("eigen2", 1).')
    one_of("kind", kind, KINDS)
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise DataError(f"seed={seed!r} must be a whole number from 0 up.")
    return KINDS[kind](np.random.default_rng(seed))
