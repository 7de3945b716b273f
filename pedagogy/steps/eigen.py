"""The steps that solve an eigenproblem: numerically, or exactly where that can be read."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import sympy as sp

from pedagogy.maths import Array
from pedagogy.numerics.exact import LAMBDA, ExactEigen, length
from pedagogy.steps.latex import (
    corners,
    matrix,
    number,
    numbers,
    operand,
    operands,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step

RESOLVED = 1e-9  # of its terms: a smaller sum would take more digits than a calculator has
WHY_EIGENVALUES = "Only for these λ does {A}u = λu have a solution other than u = 0."


def determinant(A: Array) -> str:
    """|A − λI|, with the numbers put in."""
    cells = operands(A)
    np.fill_diagonal(cells, [rf"{entry} - \lambda" for entry in cells.diagonal()])
    return matrix(cells, bars=True, write=np.asarray)


def roots(A: Array) -> Array:
    """From largest to smallest. With the large entries first, small eigenvalues survive."""
    order = np.argsort(-A.diagonal())
    return np.linalg.eigvalsh(A[np.ix_(order, order)])[::-1]


def eigenvalue_step(A: Array, name: str, eigenvalues: pd.Series, meaning: str) -> Step:
    """`A` need only be right in the corners that an abridged matrix shows."""
    lam, some = eigenvalues.to_numpy(), corners(len(A))
    sizes = np.resize(np.sort(A.diagonal())[::-1], len(lam))
    written = adding_up(
        determinant(A[np.ix_(some, some)]),
        denoised(lam, RESOLVED * sizes),
        then=lambda rounded: roots(np.atleast_2d(rounded))[: len(lam)],
    )
    return Step(
        f"The eigenvalues of {name}",
        rf"\det({name} - \lambda I) = 0",
        f"{written} = 0",
        eigenvalues,
        f"{WHY_EIGENVALUES.format(A=name)} {meaning}",
    )


def eigenvector_step(A: Array, name: str, lam: Array, vectors: pd.DataFrame, j: int = 0) -> Step:
    some, v = corners(len(A)), vectors.iloc[corners(len(vectors)), j].to_numpy()
    A, u = A[np.ix_(some, some)], matrix(v, write=operands)
    # As a row, each entry of λu is held to digits of its own.
    stretched = denoised(lam[j] * v, RESOLVED * np.abs(A) @ np.abs(v))[None, :]
    return Step(
        f"The eigenvectors of {name}",
        rf"{name} u_j = \lambda_j u_j, \qquad u_j^\top u_j = 1",
        adding_up(f"{matrix(A, write=operands)} {u} = {operand(lam[j])} {u}", stretched),
        vectors,
        f"{name} stretches each column by its λ without turning it, as shown here for "
        f"{vectors.columns[j]}. The opposite vector would do equally well.",
    )


def polynomial_step(solved: ExactEigen, name: str) -> Step:
    return Step(
        "The characteristic polynomial",
        rf"\det({name} - \lambda I) = 0",
        f"{matrix(solved.A - LAMBDA * sp.eye(solved.A.rows), 6, 6, bars=True)} = 0",
        f"{sp.latex(solved.polynomial)} = 0",
        WHY_EIGENVALUES.format(A=name),
    )


def roots_step(solved: ExactEigen, eigenvalues: pd.Series, meaning: str) -> Step:
    """The exact roots or, when a factor is too hard, the numeric `eigenvalues`."""
    factors = [sp.monic(f) ** power for f, power in sp.factor_list(solved.polynomial)[1]]
    product = sp.Mul(*factors)
    factored = f"{sp.latex(product if solved.values else product.evalf(6))} = 0"
    formula = r"(\lambda - \lambda_1)(\lambda - \lambda_2) \cdots = 0"
    if not solved.values:
        why = "A factor of degree 3 or more has no readable roots, so from here on we use decimals."
        return Step("Its roots, the eigenvalues", formula, factored, eigenvalues, why)
    roots = (rf"\lambda_{{{j}}} = {number(x)}" for j, x in enumerate(solved.values, 1))
    return Step("Its roots, the eigenvalues", formula, factored, r", \quad ".join(roots), meaning)


def exact_vector_steps(solved: ExactEigen, name: str, which: list[int]) -> Iterator[Step]:
    """For each wanted eigenvalue: the null space, then the normalisation."""
    for j in which:
        value, v, k = solved.values[j], solved.directions[j], j + 1
        shifted = (solved.A - value * sp.eye(solved.A.rows)).expand()
        u, tied = solved.u[:, j], solved.values.count(value) > 1
        yield Step(
            f"The direction of eigenvector {k}",
            rf"({name} - \lambda_{k} I) \, v = 0",
            rf"{matrix(shifted, 6, 6)} v = 0",
            f"v_{k} = {matrix(v, 6)}",
            "This eigenvalue is repeated, so its solutions fill more than a line. Any "
            "perpendicular set of them will do."
            if tied
            else "The solutions (the null space) form a line. Any vector along it will do.",
        )
        yield Step(
            f"Eigenvector {k}, scaled to length 1",
            rf"u_{k} = v_{k} / \| v_{k} \|",
            rf"u_{k} = \frac{{1}}{{{number(length(v))}}} {matrix(v, 6)}",
            rf"u_{k} = {matrix(u, 6)} \approx {matrix(u.astype(float), 6, write=numbers)}",
            "With length 1, projecting on the vector measures in the data's own units.",
        )
