"""The steps of a biplot: a factor for each axis, the points, the arrows, and an angle."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.biplot import Biplot
from pedagogy.analysis.moments import Moments
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.steps import noise
from pedagogy.steps.latex import fraction, operand, products, put, subscript, terms
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, is_pair
from pedagogy.tables.validation import position


def component_name(b: Biplot, component: Entry) -> str:
    """On axes (2, 3), the number 2 still means CP2, and not the second column."""
    return str(b.fit.components[position(component, b.fit.components, "component")])


def by_component(b: Biplot, table: pd.DataFrame, entry: Entry, floor: Array) -> Worked:
    named = (entry[0], component_name(b, entry[1])) if is_pair(entry) else entry
    return Worked(table, named, floor)


def arrow_noise(b: Biplot) -> Array:
    return noise.of_weights(b.fit)[:, b.axes] * b.c


@explains(Biplot)
def biplot_steps(b: Biplot) -> Iterator[Step]:
    yield factor_step(b)
    if isinstance(b.fit.spread, Moments):
        yield point_step(b)
    yield arrow_step(b)


@explains(Biplot, "factors")
def factor_step(b: Biplot, entry: Entry = None) -> Step:
    named = None if entry is None else component_name(b, entry)
    (at,) = (worked := Worked(b.factors.rename(_("factor")), named, kind="component")).place
    j, spread, lam = b.axes[at], b.fit.spread, operand(b.fit.lam[b.axes[at]])
    formula, put_in = r"(\sqrt{\lambda_m})^\alpha", rf"(\sqrt{{{lam}}})^{{{b.alpha:g}}}"
    why = _(
        "With α = 0 the points keep the component's spread; with α = 1 it all goes to the arrows."
    )
    if b.scaling == "R":
        formula, put_in = r"\sqrt{n \lambda_m}", rf"\sqrt{{{spread.n} \cdot {lam}}}"
        why = _("If λ was computed with the divisor n, this is the length of the column of scores.")
        if isinstance(spread, Moments) and not spread.ddof:
            formula += r" = \sqrt{CP_{1m}^2 + \cdots + CP_{nm}^2}"
            put_in += rf" = \sqrt{{{terms('#^2', noise.scores(b.fit, slice(None), j))}}}"
            why = _("This is the length of the column of scores, as λ is their mean square.")
    return worked.step(
        _("{biplot}: the factor of {name}"),
        f"c_m = {formula}",
        put_in,
        why,
        whole=_("{biplot}: the factor of each axis"),
        biplot=b.name,
        symbol=f"c{subscript(j)}",
    )


@explains(Biplot, "points")
def point_step(b: Biplot, entry: Entry = None) -> Step:
    floor = noise.of_scores(b.fit)[b.axes] / b.c
    i, at = (worked := by_component(b, b.points, entry, floor)).place
    return worked.step(
        _("The point of row {row} on {column}"),
        r"G_{im} = \frac{CP_{im}}{c_m}",
        put(r"\frac{#}{#}", noise.scores(b.fit, i, b.axes[at]), b.c[at]),
        _("Dividing by the factor shrinks most the axis along which the cloud is longest.")
        if b.alpha
        else _("With α = 0 the points are the scores themselves."),
        whole=_("The point of row {row} on {column}, and all the others"),
        symbol=f"g{subscript(i, b.axes[at])}",
    )


@explains(Biplot, "arrows")
def arrow_step(b: Biplot, entry: Entry = None) -> Step:
    k, at = (worked := by_component(b, b.arrows, entry, arrow_noise(b))).place
    why = _(
        "What divides the scores multiplies the weights, so a point times an arrow is unchanged."
    )
    return worked.step(
        _("The arrow of {row} on {column}"),
        r"F_{jm} = u_{jm} \, c_m",
        operand(noise.weights(b.fit)[k, b.axes[at]]) + put(r" \cdot #", b.c[at]),
        why,
        whole=_("The arrow of {row} on {column}, and all the others"),
        symbol=f"f{subscript(k, b.axes[at])}",
    )


@explains(Biplot, "cosines")
def cosine_step(b: Biplot, entry: Entry = None) -> Step:
    j, k = (worked := Worked(b.cosines, entry, noise.SUMMED)).place
    arrows = denoised(b.F, arrow_noise(b))[[j, k]]
    return worked.step(
        _("The cosine between the arrows of {row} and {column}"),
        r"\cos \theta_{jl} = \frac{F_j \cdot F_l}{\|F_j\| \, \|F_l\|}",
        fraction(products(*arrows), put(r"# \cdot #", *np.linalg.norm(arrows, axis=1))),
        _(
            "It is close to the variables' correlation only if α = 1 and these axes hold nearly "
            "all of both variances."
        ),
        whole=_("The cosine between the arrows of {row} and {column}, and all the others"),
    )
