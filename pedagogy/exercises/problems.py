"""Unlimited problems of each kind, with the mistakes that each invites."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
import sympy as sp
from numpy.random import Generator

from pedagogy.analysis.adequacy import kmo
from pedagogy.analysis.exact import exact_pca
from pedagogy.analysis.moments import moments
from pedagogy.analysis.pca import pca, pca_from_matrix
from pedagogy.analysis.pcoa import pcoa
from pedagogy.analysis.retention import retention
from pedagogy.errors import DataError
from pedagogy.exercises import clean
from pedagogy.exercises.key import floats
from pedagogy.exercises.question import Part, Problem
from pedagogy.exercises.rounding import agree
from pedagogy.locale import N_, _
from pedagogy.maths.moments import center, covariance
from pedagogy.maths.pcoa import double_center, squared_distances
from pedagogy.numerics.exact import rationals
from pedagogy.steps import explain
from pedagogy.steps.latex import matrix
from pedagogy.tables.validation import one_of


def part(name: str, answer: Any, hint: str, mistakes: dict[str, Any], **options: Any) -> Part:
    """One part of a problem, less any mistake that these numbers cannot tell from another."""
    exercise = Part(name, np.asarray(answer, dtype=float), [hint], **options)
    for diagnosis, wrong in mistakes.items():
        others = [exercise.answer, *exercise.mistakes.values()]
        if not any(agree(floats(wrong).round(3), other, exercise.signs) for other in others):
            exercise.mistakes[diagnosis] = floats(wrong)
    return exercise


def covariance_problem(rng: Generator) -> Problem:
    X = clean.table_with_whole_S(rng)
    m = moments(X)

    hint = N_("Subtract from each column its own mean.")
    mistakes = {
        N_("This centres the rows. Each column needs its own mean."): center(X.T).T,
        N_("This subtracts the mean of the whole table."): X - X.mean(),
        N_("This is the mean minus each value. Subtract the other way round."): -m.Xc,
    }
    centred = part("centred", m.Xc, hint, mistakes)

    hint = N_("Each entry averages the products of two centred columns.")
    mistakes = {
        N_("This divides by n − 1."): covariance(m.Xc, ddof=1),
        N_("The table was not centred."): covariance(X),
        N_("These are the sums of products. Divide them by n."): m.n * m.S,
        N_("This is R. Covariances keep their units."): m.R,
    }
    S = part("S", m.S, hint, mistakes)

    return Problem(
        N_("Centre this table, and find its covariance matrix S with divisor n."),
        f"X = {matrix(X, rows=5)}",
        [centred, S],
        lambda: [
            *explain(m, exact=True)[:2],
            *(explain(m.covariance, pair, exact=True)[0] for pair in ((1, 1), (1, 2), (2, 2))),
            *explain(m.covariance, exact=True),
        ],
    )


def eigen_problem(rng: Generator, p: int) -> Problem:
    S = clean.matrix_with_whole_eigenvalues(rng, p)
    fit = pca_from_matrix(S)
    solved = exact_pca(fit)[1]
    directions = np.hstack([np.array(v, dtype=float) for v in solved.directions])

    hint = N_("Solve det(S − λI) = 0. The roots add up to tr(S).")
    mistakes = {
        N_("These are the variances, not the eigenvalues."): np.sort(S.diagonal())[::-1],
        N_("These are the shares. Give the eigenvalues themselves."): fit.explained,
    }
    values = part("eigenvalues", fit.lam, hint, mistakes)

    hint = N_("Solve (S − λI)v = 0, and divide by ‖v‖.")
    mistakes = {
        N_("The directions are right. Now divide each by its length."): directions,
        N_("The eigenvectors are in rows. Put each in a column."): fit.u.T,
        N_("The columns are in the wrong order: the largest eigenvalue goes first."): (
            fit.u[:, ::-1]
        ),
    }
    vectors = part("eigenvectors", fit.u, hint, mistakes, signs="columns", in_symbols=solved.u)

    task = N_("Find the eigenvalues of S, largest first, and its unit eigenvectors, as columns.")
    helped = N_(
        "Find the eigenvalues of S, largest first, and its unit eigenvectors, as columns. "
        "One eigenvalue is {value:.0f}."
    )
    return Problem(
        task if p == 2 else helped,
        f"S = {matrix(S)}",
        [values, vectors],
        lambda: explain(fit, exact=True)[:-1],
        slots={"value": fit.lam[-1]},
    )


def scores_problem(rng: Generator) -> Problem:
    X = clean.table_with_whole_scores(rng)
    fit = pca(X, "covariance")
    Xc = fit.moments.Xc

    hint = N_("Centre the table, then multiply it by u.")
    mistakes = {
        N_("The table was not centred."): X @ fit.u,
        N_("This reads the eigenvectors in rows. They are the columns of u."): Xc @ fit.u.T,
        N_("This is the centred table. Now multiply it by u."): Xc,
        N_("This standardises the table, but a covariance PCA only centres it."): (
            fit.moments.Z @ fit.u
        ),
    }
    scores = part("scores", fit.CP, hint, mistakes, signs="columns")

    return Problem(
        N_(
            "The columns of u are the eigenvectors of this table's covariance matrix. "
            "Find the scores."
        ),
        rf"X = {matrix(X)} \qquad u = {matrix(fit.u)}",
        [scores],
        lambda: [*explain(fit)[:2], *explain(fit.scores)],
    )


def retention_problem(rng: Generator) -> Problem:
    share = float(rng.choice([0.7, 0.8, 0.9]))
    lam = clean.whole_eigenvalues(rng, share)
    rules = retention(
        pca_from_matrix(np.diag(lam)), share, rules=["fixed share", "mean", "broken stick"]
    )
    fixed, mean, stick = (int(verdict.kept or 0) for verdict in rules)
    passing = (lam > rules["broken stick"].line).sum()

    hint = N_("Add the eigenvalues in order until they reach the share.")
    mistakes = {
        N_("These fall just short of the share: one more is needed to reach it."): fixed - 1
    }
    by_share = part("share", fixed, hint, mistakes, slack=0)

    hint = N_("Count those that are at least as large as their mean.")
    mistakes = {N_("This compares with 1, which is the mean only for R."): (lam >= 1).sum()}
    by_mean = part("mean", mean, hint, mistakes, slack=0)

    hint = N_("Piece m is the mean eigenvalue times 1/m + … + 1/p.")
    mistakes = {N_("Stop at the first eigenvalue that fails, even if a later one passes."): passing}
    by_stick = part("stick", stick, hint, mistakes, slack=0)

    return Problem(
        N_(
            "A covariance PCA has these eigenvalues. How many components are kept by a fixed share "
            "of {share:.0%}, by the mean eigenvalue, and by the broken stick?"
        ),
        rf"\lambda = {matrix(lam[None, :], columns=5)}",
        [by_share, by_mean, by_stick],
        lambda: explain(rules),
        slots={"share": share},
    )


def kmo_problem(rng: Generator) -> Problem:
    R = clean.correlations_with_simple_partials(rng)
    found, pairs = kmo(R), np.triu_indices(3, 1)
    r, a, inverse = R[pairs], found.A[pairs], sp.Matrix(rationals(R)).inv()
    common = reduce(sp.gcd, inverse)

    hint = N_("With Q = R⁻¹, `r*ⱼₗ = −qⱼₗ/√(qⱼⱼqₗₗ)`. The factor cancels.")
    mistakes: dict[str, Any] = {
        N_("The formula has a minus sign in front."): -a,
        N_("These are the ordinary correlations."): r,
        N_("Divide by the root of the two diagonal entries."): -found.inverse[pairs],
    }
    partials = part("partials", a, hint, mistakes)

    hint = N_("KMO = `Σr²/(Σr² + Σr*²)`, over the three pairs.")
    mistakes = {
        N_("This is 1 − KMO: the correlations go on top."): 1 - found.overall,
        N_("The correlations must be squared."): abs(r).sum() / (abs(r).sum() + abs(a).sum()),
        N_("Leave the diagonal out of the sums."): (R**2).sum() / (R**2 + found.A**2).sum(),
    }
    r2, a2 = ((rationals(x[None]) ** 2).sum() for x in (r, a))
    overall = part("kmo", found.overall, hint, mistakes, in_symbols=np.array([[r2 / (r2 + a2)]]))

    return Problem(
        N_(
            "Find the partial correlations of the pairs (1, 2), (1, 3) and (2, 3), "
            "and then the KMO to three decimals."
        ),
        rf"R = {matrix(rationals(R))} \qquad "
        rf"R^{{-1}} = {sp.latex(common)} {matrix(inverse / common)}",
        [partials, overall],
        lambda: [
            *(explain(found.partial_correlations, pair)[0] for pair in ((1, 2), (1, 3), (2, 3))),
            explain(found)[-2],
        ],
    )


def double_centring_problem(rng: Generator) -> Problem:
    D = clean.distances_with_simple_B(rng)
    o = pcoa(D)
    B = double_center(o.A)
    hint = N_("Take a = −d²/2, subtract its row and column means, and add the grand mean.")
    mistakes = {
        N_("The distances were not squared."): double_center(-D / 2),
        N_("The factor is −1/2: this leaves out the minus sign."): -B,
        N_("The factor is −1/2: this leaves out the half."): 2 * B,
        N_("The grand mean was not added back."): B - o.A.mean(),
        N_("This is centred one way only."): center(o.A),
        N_("This is A. Now centre it twice."): o.A,
    }
    return Problem(
        N_("These are the distances between four objects. Find the doubly centred matrix B."),
        f"D = {matrix(D)}",
        [part("B", B, hint, mistakes)],
        lambda: explain(o, exact=True)[:4],
    )


def pcoa_problem(rng: Generator) -> Problem:
    Y = clean.components(rng, 3, 7)
    squares = squared_distances(Y @ Y.T)
    o = pcoa(np.sqrt(squares))

    hint = N_("Centre −d²/2 twice. One eigenvalue is always 0.")
    mistakes = {
        N_("These are divided by n, as variances are. Those of B are sums of squares."): o.lam / 3,
        N_("The factor is −1/2: this leaves out the half."): 2 * o.lam,
    }
    values = part("eigenvalues", o.lam, hint, mistakes)

    hint = N_("Multiply each unit eigenvector by √λ.")
    mistakes = {
        N_("These are the unit eigenvectors. Multiply each by √λ."): o.u,
        N_("This multiplies by λ. Use its root."): o.u * o.lam,
        N_("The axes are in the wrong order: the larger eigenvalue goes first."): o.Y[:, ::-1],
    }
    coordinates = part("coordinates", o.Y, hint, mistakes, signs="columns")

    return Problem(
        N_(
            "These are the squared distances between three objects. Find the two positive "
            "eigenvalues of B, the larger first, and the principal coordinates, one row for each "
            "object."
        ),
        f"(d_{{ih}}^2) = {matrix(squares)}",
        [values, coordinates],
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
        text = _("The kind goes first, in quotes, as in {call}.")
        raise DataError(text.format(call='pg.exercises.problem("eigen2", 1)'), id="kind-first")
    one_of("kind", kind, KINDS)
    if not isinstance(seed, int | np.integer) or seed < 0:
        text = _("seed={seed!r} must be a whole number from 0 up.")
        raise DataError(text.format(seed=seed), id="bad-seed")
    return KINDS[kind](np.random.default_rng(seed))
