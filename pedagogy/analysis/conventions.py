"""What other programs print for the same PCA. docs/conventions.md has the evidence.

They all find the same axes and the same sums of squares along them. They differ in what they
divide those sums by, in the length that they give a loading or a score, and in signs.
"""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
import pandas as pd

from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.results import traced
from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.maths.eigen import signs
from pedagogy.tables.validation import position


class Program(NamedTuple):
    standardises: str  # the divisor behind its standard deviations
    divides: str  # what turns a component's sum of squares into its eigenvalue
    prints: str = "eigenvalue"  # or "square root"
    loadings: str = "unit length"  # or "times root"
    scores: str = "projections"  # or "unit length", "unit variance"
    sign: str = "may differ"


PROGRAMS = {
    "scikit-learn": Program("n", "n − 1", sign="largest +"),  # after StandardScaler
    "statsmodels": Program("n", "1", scores="unit length"),
    "R prcomp": Program("n − 1", "n − 1", prints="square root"),
    "R princomp": Program("n", "n", prints="square root", sign="first +"),
    "FactoMineR": Program("n", "n", loadings="times root", sign="sum +"),
    # From its manuals, not from a run; the divisor is an assumption.
    "SPSS": Program("n − 1", "n − 1", loadings="times root", scores="unit variance"),
}
SIGNS = {
    "as fitted": N_("as fitted"),
    "may differ": N_("may differ"),
    "largest +": N_("largest +"),
    "first +": N_("first +"),
    "sum +": N_("sum +"),
}


class Printout(NamedTuple):
    """One component as one program has it."""

    squares: float  # the sum of the squared projections
    eigenvalue: float
    printed: float
    loadings: Array
    scores: Array


def conventions(fit: PCA, component: Hashable = 1) -> pd.DataFrame:
    """One component as each program would print it, given the same table and matrix.

    The columns are its eigenvalue (or R's `sdev`), its "loading" for each variable, the score of
    the first individual, and its sign rule. Where there is no rule the fit's own sign is shown.

    >>> from pedagogy.analysis.pca import pca
    >>> fit = pca([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]])
    >>> conventions(fit)["eigenvalue or sdev"].round(3).tolist()
    [1.8, 2.25, 9.0, 1.342, 1.342, 1.8, 1.8]
    """
    require_fit(fit)
    j, m = position(component, fit.components, "component"), fit.moments
    found = {name: printout(fit, j, program) for name, program in programs(fit).items()}
    rows = [np.r_[out.printed, out.loadings, out.scores[0]] for out in found.values()]
    loadings = [f"loading {name}" for name in m.variables]
    columns = ["eigenvalue or sdev", *loadings, f"score of {m.roles.individuals[0]}"]
    table = pd.DataFrame(rows, list(found), columns)
    table["sign"] = [_(SIGNS[program.sign]) for program in programs(fit).values()]
    return traced(table, fit, "conventions", j)


def programs(fit: PCA) -> dict[str, Program]:
    own = "n − 1" if fit.moments.ddof else "n"
    found = {"this course": Program(own, own, sign="as fitted")} | PROGRAMS
    if fit.moments.n < fit.moments.p:
        del found["R princomp"]  # it refuses a table with more variables than rows
    return found


def printout(fit: PCA, j: int, program: Program) -> Printout:
    own = fit.moments.n - fit.moments.ddof
    # A standardised column's squares add up to the divisor that standardised it.
    standardised = fit.matrix == "correlation"
    squares = fit.lam[j] * (divisor(fit, program.standardises) if standardised else own)
    eigenvalue = squares / divisor(fit, program.divides)
    root, sign = np.sqrt(eigenvalue), direction(fit.u[:, j], program.sign)
    projections = sign * fit.CP[:, j] * np.sqrt(squares / (own * fit.lam[j]))
    shrink = {"projections": 1, "unit length": np.sqrt(squares), "unit variance": root}
    return Printout(
        squares,
        eigenvalue,
        root if program.prints == "square root" else eigenvalue,
        sign * fit.u[:, j] * (root if program.loadings == "times root" else 1),
        projections / shrink[program.scores],
    )


def divisor(fit: PCA, name: str) -> int:
    return {"n": fit.moments.n, "n − 1": fit.moments.n - 1, "1": 1}[name]


def direction(u: Array, rule: str) -> int:
    """±1, to turn an eigenvector the way that a program's rule wants it."""
    positive = {"largest +": signs(u[:, None])[0], "first +": u[0], "sum +": u.sum()}
    return -1 if positive.get(rule, 1) < -1e-12 else 1  # at a tie, rounding must not decide
