"""The steps that solve an eigenproblem: numerically, or exactly where that can be read."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import sympy as sp

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.numerics.exact import LAMBDA, ExactEigen, length
from pedagogy.steps.latex import corners, matrix, number, numbers, operand, operands
from pedagogy.steps.noise import denoised
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step

RESOLVED = 1e-9  # of its terms: a smaller sum would take more digits than a calculator has

VECTORS = {"S": "u", "R": "u", "B": "w"}  # the letter of each matrix's eigenvectors


def eigenvalue_steps(
    A: Array | ExactEigen, name: str, eigenvalues: pd.Series, meaning: str
) -> Iterator[Step]:
    """Of an exact solution, or of a matrix that need only be right in the corners that show."""
    formula, table = rf"\det({name} - \lambda I) = 0", eigenvalues.rename(_("eigenvalue"))
    why = _("Only for these λ does {A}v = λv have a solution other than v = 0.").format(A=name)
    if isinstance(A, ExactEigen):
        title, polynomial = _("The characteristic polynomial"), f"{sp.latex(A.polynomial)} = 0"
        put_in = f"{matrix(A.A - LAMBDA * sp.eye(A.A.rows), 6, 6, bars=True)} = 0"
        yield Step("polynomial", title, formula, put_in, polynomial, why)
        yield roots_step(A, table, meaning)
    else:
        title, put_in = _("The eigenvalues of {A}"), f"{determinant(A, table.to_numpy())} = 0"
        yield Step("eigenvalues", title.format(A=name), formula, put_in, table, f"{why} {meaning}")


def determinant(A: Array, lam: Array) -> str:
    """|A − λI|, with the digits that it takes for its roots to be `lam`."""
    cells = operands(A[np.ix_(corners(len(A)), corners(len(A)))])
    np.fill_diagonal(cells, [rf"{entry} - \lambda" for entry in cells.diagonal()])
    sizes = np.resize(np.sort(A.diagonal())[::-1], len(lam))
    return adding_up(
        matrix(cells, bars=True, write=np.asarray),
        denoised(lam, RESOLVED * sizes),
        then=lambda rounded: roots(np.atleast_2d(rounded))[: len(lam)],
    )


def roots(A: Array) -> Array:
    """From largest to smallest. With the large entries first, small eigenvalues survive."""
    order = np.argsort(-A.diagonal())
    return np.linalg.eigvalsh(A[np.ix_(order, order)])[::-1]


def roots_step(solved: ExactEigen, eigenvalues: pd.Series, meaning: str) -> Step:
    """The exact roots or, when a factor is too hard, the numeric `eigenvalues`."""
    product = sp.Mul(*(sp.monic(f) ** power for f, power in sp.factor_list(solved.polynomial)[1]))
    exact = [rf"\lambda_{{{j}}} = {number(x)}" for j, x in enumerate(solved.values, 1)]
    too_hard = _(
        "A factor of degree 3 or more has no readable roots, so from here on we use decimals."
    )
    return Step(
        "roots",
        _("Its roots, the eigenvalues"),
        r"(\lambda - \lambda_1)(\lambda - \lambda_2) \cdots = 0",
        f"{sp.latex(product if exact else product.evalf(6))} = 0",
        r", \quad ".join(exact) or eigenvalues,
        meaning if exact else too_hard,
    )


def eigenvector_step(A: Array, name: str, lam: Array, vectors: pd.DataFrame, j: int = 0) -> Step:
    some, v = corners(len(A)), vectors.iloc[corners(len(vectors)), j].to_numpy()
    A, u = A[np.ix_(some, some)], matrix(v, write=operands)
    e = VECTORS[name]
    # As a row, each entry of λu is held to digits of its own.
    stretched = denoised(lam[j] * v, RESOLVED * np.abs(A) @ np.abs(v))[None, :]
    return Step(
        "eigenvectors",
        _("The eigenvectors of {A}").format(A=name),
        rf"{name} {e}_m = \lambda_m {e}_m, \qquad {e}_m^\top {e}_m = 1",
        adding_up(f"{matrix(A, write=operands)} {u} = {operand(lam[j])} {u}", stretched),
        vectors,
        _(
            "{A} stretches each column by its λ without turning it, as shown here for {axis}. "
            "The opposite vector would do equally well."
        ).format(A=name, axis=vectors.columns[j]),
    )


def exact_vector_steps(solved: ExactEigen, name: str, which: range) -> Iterator[Step]:
    """For each wanted eigenvalue: the null space, then the normalisation."""
    line = _("The solutions (the null space) form a line. Any vector along it will do.")
    tie = _(
        "This eigenvalue is repeated, so its solutions fill more than a line. Any "
        "perpendicular set of them will do."
    )
    e = VECTORS[name]
    for j in which:
        value, v, u, k = solved.values[j], solved.directions[j], solved.u[:, j], j + 1
        shifted = (solved.A - value * sp.eye(solved.A.rows)).expand()
        yield Step(
            "direction",
            _("The direction of eigenvector {k}").format(k=k),
            rf"({name} - \lambda_{k} I) \, v = 0",
            rf"{matrix(shifted, 6, 6)} v = 0",
            f"v_{k} = {matrix(v, 6)}",
            tie if solved.values.count(value) > 1 else line,
        )
        yield Step(
            "unit-length",
            _("Eigenvector {k}, scaled to length 1").format(k=k),
            rf"{e}_{k} = v_{k} / \| v_{k} \|",
            rf"{e}_{k} = \frac{{1}}{{{number(length(v))}}} {matrix(v, 6)}",
            rf"{e}_{k} = {matrix(u, 6)} \approx {matrix(u.astype(float), 6, write=numbers)}",
            _("With length 1, projecting on the vector measures in the data's own units."),
        )
