"""The steps of a biplot: a factor for each axis, the points, the arrows, and an angle."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.biplot import Biplot
from pedagogy.analysis.moments import Moments
from pedagogy.maths import Array
from pedagogy.steps import noise
from pedagogy.steps.interpretation import Worked, fraction
from pedagogy.steps.latex import (
    number,
    operand,
    put,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.tables.validation import position


def component_name(b: Biplot, component: Entry) -> str:
    """On axes (2, 3), the number 2 still means CP2, and not the second column."""
    return str(b.fit.components[position(component, b.fit.components, "component")])


def by_component(b: Biplot, table: pd.DataFrame, entry: Entry, floor: Array) -> Worked:
    paired = isinstance(entry, tuple | list) and len(entry) == 2
    return Worked(table, (entry[0], component_name(b, entry[1])) if paired else entry, floor)


def arrow_noise(b: Biplot) -> Array:
    return noise.of_weights(b.fit)[:, list(b.axes)] * b.c


@explains(Biplot)
def biplot_steps(b: Biplot) -> Iterator[Step]:
    yield factor_step(b)
    if isinstance(b.fit.spread, Moments):
        yield point_step(b)
    yield arrow_step(b)


@explains(Biplot, "factors")
def factor_step(b: Biplot, entry: Entry = None) -> Step:
    at = 0 if entry is None else position(component_name(b, entry), b.factors.index, "component")
    j, spread = b.axes[at], b.fit.spread
    symbol, lam = f"c{subscript(j)}", operand(b.fit.lam[j])
    formula, put_in = r"(\sqrt{\lambda_j})^\alpha", rf"(\sqrt{{{lam}}})^{{{b.alpha:g}}}"
    why = "With α = 0 the points keep the component's spread; with α = 1 it all goes to the arrows."
    if b.scaling == "R":
        formula, put_in = r"\sqrt{n \lambda_j}", rf"\sqrt{{{spread.n} \cdot {lam}}}"
        why = "If λ was computed with the divisor n, this is the length of the column of scores."
        if isinstance(spread, Moments) and not spread.ddof:
            formula += r" = \sqrt{CP_{1j}^2 + \cdots + CP_{nj}^2}"
            put_in += rf" = \sqrt{{{terms('#^2', noise.scores(b.fit, slice(None), j), most=4)}}}"
            why = "This is the length of the column of scores, as λ is their mean square."
    return Step(
        f"{b.name}: the factor of {'each axis' if entry is None else b.factors.index[at]}",
        f"c_j = {formula}",
        f"{symbol} = {adding_up(put_in, b.c[at])}",
        b.factors if entry is None else f"{symbol} = {number(b.c[at])}",
        why,
    )


@explains(Biplot, "points")
def point_step(b: Biplot, entry: Entry = None) -> Step:
    floor = noise.of_scores(b.fit)[list(b.axes)] / b.c
    i, at = (worked := by_component(b, b.points, entry, floor)).place
    j = b.axes[at]
    return worked.step(
        "The point of row {} on {}",
        r"g_{ij} = \frac{CP_{ij}}{c_j}",
        f"g{subscript(i, j)}",
        put(r"\frac{#}{#}", noise.scores(b.fit, i, j), b.c[at]),
        "Dividing by the factor shrinks most the axis along which the cloud is longest."
        if b.alpha
        else "With α = 0 the points are the scores themselves.",
    )


@explains(Biplot, "arrows")
def arrow_step(b: Biplot, entry: Entry = None) -> Step:
    k, at = (worked := by_component(b, b.arrows, entry, arrow_noise(b))).place
    j = b.axes[at]
    return worked.step(
        "The arrow of {} on {}",
        r"f_{kj} = u_{kj} \, c_j",
        f"f{subscript(k, j)}",
        operand(noise.weights(b.fit)[k, j]) + put(r" \cdot #", b.c[at]),
        "What divides the scores multiplies the weights, so a point times an arrow is unchanged.",
    )


@explains(Biplot, "cosines")
def cosine_step(b: Biplot, entry: Entry = None) -> Step:
    F = denoised(b.F, arrow_noise(b))
    j, k = (worked := Worked(b.cosines, entry, noise.SUMMED)).place
    lengths = put(r"# \cdot #", *np.linalg.norm(F[[j, k]], axis=1))
    return worked.step(
        "The cosine between the arrows of {} and {}",
        r"\cos \theta_{jk} = \frac{f_j \cdot f_k}{\|f_j\| \, \|f_k\|}",
        rf"\cos \theta{subscript(j, k)}",
        fraction(terms(r"# \cdot #", F[j], F[k], most=4), lengths),
        "It is close to the variables' correlation only if α = 1 and these axes hold nearly all "
        "of both variances.",
    )
