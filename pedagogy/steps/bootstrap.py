"""The steps of a bootstrap: one draw in full, and then what all of them say."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from pedagogy.analysis.bootstrap import Bootstrap, is_standardised
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.bootstrap import MIDDLE, MOST, aligned, cosines
from pedagogy.numerics.bootstrap import Draw
from pedagogy.steps.latex import number, precise, products, put, subscript, words
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, equation

NOISE = 1e-12  # in the entries of a unit vector
FLAT = 1e-5  # degrees: what rounding leaves of an angle of 0


@explains(Bootstrap)
def bootstrap_steps(drawn: Bootstrap) -> Iterator[Step]:
    yield from angle_steps(drawn)
    yield from (interval_step(drawn), swing_step(drawn))


@explains(Bootstrap, "eigenvalues")
def eigenvalue_steps(drawn: Bootstrap, entry: Entry = None) -> Iterator[Step]:
    i = Worked(drawn.eigenvalues, entry).place[0]
    return draw_steps(drawn, i, drawn.again(i)[0])


@explains(Bootstrap, "angles")
def angle_steps(drawn: Bootstrap, entry: Entry = None) -> Iterator[Step]:
    i, m = Worked(drawn.angles, entry).place
    counts, draw = drawn.again(i)
    yield from draw_steps(drawn, i, counts)
    yield angle_step(drawn, draw, i, m)


def draw_steps(drawn: Bootstrap, i: int, counts: Array) -> Iterator[Step]:
    fit, label = drawn.fit, _("draw {number}").format(number=i + 1)
    yield Step(
        "draw",
        _("The rows of draw {number}").format(number=i + 1),
        words(_("take {rows} rows at random, putting each back"), rows=f"n = {len(counts)}"),
        "",
        pd.Series(counts, fit.moments.roles.individuals, name=_("times drawn")),
        _("Our sample stands in for the population, and a draw for another sample from it."),
    )
    why = _("The draw is centred on its own means, as a new sample would be.")
    if is_standardised(fit):
        why = _("The draw is centred and standardised afresh, as a new sample would be.")
    matrix = "R" if fit.matrix == "correlation" else "S"
    yield Step(
        "refit",
        _("The eigenvalues of that draw"),
        rf"{matrix} u = \lambda u",
        "",
        pd.DataFrame([fit.lam, drawn.lam[i]], [_("our table"), label], fit.components),
        why,
    )


def angle_step(drawn: Bootstrap, draw: Draw, i: int, m: int) -> Step:
    title = _("How far {axis} has turned, in degrees").format(axis=drawn.fit.components[m])
    theta, mark = rf"\theta{subscript(m)}", words(_("draw"))
    formula = rf"\cos \theta_m = \sum_j u_{{jm}}^{{{mark}}} \, u_{{jm}}"
    degrees = denoised(drawn.theta[i, m], FLAT)
    if m >= len(draw.lam):
        why = _("This draw has too low a rank to have that axis, which counts as a right angle.")
        return Step("angle", title, formula, "", f"{theta} = {number(degrees)}", why)
    u = drawn.fit.u[:, [m]]
    axis = aligned(draw.u[:, [m]], u)
    put_in = products(denoised(axis[:, 0], NOISE), denoised(u[:, 0], NOISE))
    cos = denoised(cosines(axis, u)[0], NOISE) if degrees else 1
    cosine = equation(rf"\cos {theta}", put_in, cos, ".3f")
    # The nearer a cosine is to 1, the more of its digits the angle needs.
    digits = 4 + int(-np.log10(max(1 - cos, 1e-14)))
    result = rf"{theta} = \arccos({precise(cos, digits)}) = {number(degrees)}"
    why = _("The draw's axis is first made to point our way, since a change of sign is no change.")
    return Step("angle", title, formula, cosine, result, why)


@explains(Bootstrap, "intervals")
def interval_step(drawn: Bootstrap, entry: Entry = None) -> Step:
    m, end = (worked := Worked(drawn.intervals, entry, restated=True)).place
    formula, put_in, where = quantile(drawn.lam[:, m], MIDDLE[end])
    ends = [_("low"), _("high")]
    step = worked.step(
        _("One end of the interval for {row}"),
        formula,
        put_in,
        " ".join([_("The interval leaves out 2.5% of the draws at each end."), where]),
        whole=_("The middle 95% of each eigenvalue, worked out for {row}"),
        symbol=words(ends[end]),
    )
    return replace(step, result=drawn.intervals.set_axis(ends, axis=1)) if worked.whole else step


@explains(Bootstrap, "swings")
def swing_step(drawn: Bootstrap, entry: Entry = None) -> Step:
    swings = drawn.swings.rename(_("swing"))
    (m,) = (worked := Worked(swings, entry, FLAT, "component", restated=True)).place
    formula, put_in, where = quantile(denoised(drawn.theta[:, m], FLAT), MOST)
    return worked.step(
        _("The swing of {name}, in degrees"),
        formula,
        put_in,
        " ".join([_("An axis stays within its swing in 95% of the draws."), where]),
        whole=_("The swing of each axis in degrees, worked out for {name}"),
        symbol=words(_("swing")),
    )


def quantile(values: Array, share: float) -> tuple[str, str, str]:
    """The formula and the sum that read a quantile off the sorted draws, and where it falls."""
    place = round(1 + share * (len(values) - 1), 6)
    below, above = np.sort(values)[[int(np.floor(place)) - 1, int(np.ceil(place)) - 1]]
    lower, upper, part = words(_("below")), words(_("above")), words(_("fraction"))
    where = _(
        "With the draws in rising order, that is at place {sum}, read between its neighbours."
    )
    return (
        rf"{lower} + ({upper} - {lower}) \cdot {part}",
        put(r"# + (# - #) \cdot #", below, above, below, round(place % 1, 6)),
        where.format(sum=f"1 + {share} × {len(values) - 1} = {place:.10g}"),
    )
