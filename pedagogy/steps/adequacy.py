"""The steps of KMO and of Bartlett's test."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import KMO, Bartlett, ChiSquared
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.steps import noise
from pedagogy.steps.latex import (
    factor,
    fraction,
    lines,
    matrix,
    number,
    operand,
    operands,
    put,
    terms,
    words,
)
from pedagogy.steps.moments import correlation_matrix_step
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, equation, sum_step

RATIO = r"\frac{#}{# + #}"


@explains(KMO)
def kmo_steps(found: KMO) -> Iterator[Step]:
    yield correlation_matrix_step(found.spread)
    yield from partial_steps(found)
    yield from (overall_step(found), variable_step(found))


@explains(KMO, "partial_correlations")
def partial_steps(found: KMO) -> Iterator[Step]:
    names, Q = found.spread.variables, inverse(found)
    R = matrix(denoised(found.spread.R, noise.of_unitless(found.spread)), write=operands)
    yield Step(
        "inverse",
        _("Invert R"),
        "Q = R^{-1}",
        "Q = " + adding_up(R + "^{-1}", Q),
        pd.DataFrame(Q, names, names, copy=False),
        _("Row j of the inverse holds the regression of variable j on all the others."),
    )
    yield partial_step(found)


def inverse(found: KMO) -> Array:
    q = found.inverse.diagonal()
    return denoised(found.inverse, noise.of_unitless(found.spread) * np.sqrt(np.outer(q, q)))


@explains_entry(KMO, "partial_correlations")
def partial_step(found: KMO, entry: Entry = None) -> Step:
    A, Q, floor = found.partial_correlations, inverse(found), noise.of_unitless(found.spread)
    j, k = (worked := Worked(A, entry, floor, first=(0, 1), form="z.3f", restated=True)).place
    title = _("The partial correlation of {row} and {column}")
    if j == k:
        why = _("A residual is compared with itself.")
        return Worked(A, entry).step(title, "r^*_{jj} = 1", "", why)
    above, below = factor(operand(Q[j, k], "z.3f")), put(r"\sqrt{# \cdot #}", Q[j, j], Q[k, k])
    return worked.step(
        title,
        r"r^*_{jl} = -\frac{q_{jl}}{\sqrt{q_{jj} \, q_{ll}}}, \qquad Q = R^{-1}",
        f"-{fraction(above, below)}",
        _("It is the correlation left between two variables once the others are accounted for."),
        whole=_("The partial correlations"),
    )


def overall_step(found: KMO) -> Step:
    p, floor = found.spread.p, noise.of_unitless(found.spread)
    r2, a2 = found.r2.sum() / 2, found.a2.sum() / 2
    ends = np.unique(np.clip([0, 1, 2, p - 2, p - 1], 0, p - 1))  # all that the sums show
    pairs = tuple(ends[side] for side in np.triu_indices(len(ends), 1))
    r, a = (terms("#^2", denoised(M[pairs], floor)) for M in (found.spread.R, found.A))
    over = words(_("over the pairs {pairs}"), pairs="j < l")
    why = _("What many variables share leaves small partial correlations, and a ratio near 1.")
    return Step(
        "kmo",
        "KMO",
        r"\text{KMO} = \frac{\sum r_{jl}^2}{\sum r_{jl}^2 + \sum (r^*_{jl})^2} \quad " + over,
        lines(
            rf"\sum r_{{jl}}^2 &= {adding_up(r, r2)} = {number(r2)}",
            rf"\sum (r^*_{{jl}})^2 &= {adding_up(a, a2)} = {number(a2)}",
        ),
        equation(r"\text{KMO}", put(RATIO, r2, r2, a2), found.overall, ".3f"),
        " ".join([why, found.conclusion]),
    )


@explains(KMO, "per_variable")
def variable_step(found: KMO, entry: Entry = None) -> Step:
    (j,) = (worked := Worked(found.per_variable, entry, kind="variable", form="z.3f")).place
    r2, a2 = denoised(np.array([found.r2[j], found.a2[j]]), noise.of_unitless(found.spread) ** 2)
    over = words(_("over {others}"), others=r"l \ne j")
    return worked.step(
        _("The KMO of {name}"),
        r"\text{KMO}_j = \frac{\sum_l r_{jl}^2}{\sum_l r_{jl}^2 + \sum_l (r^*_{jl})^2} \quad "
        + over,
        put(RATIO, r2, r2, a2),
        _("The same ratio on one row of each matrix points to the variables that fit in worst."),
        whole=_("The KMO of each variable"),
    )


@explains(Bartlett)
def bartlett_steps(test: Bartlett) -> Iterator[Step]:
    n, p = test.spread.n, test.spread.p
    logs, log_det = log_sum(test.lam)
    statistic = test.statistic if log_det else 0
    yield sum_step(
        "log-determinant",
        _("The determinant of R, as a logarithm"),
        r"\ln(\det R) = \ln \lambda_1 + \cdots + \ln \lambda_p",
        r"\ln(\det R)",
        logs,
        log_det,
        _("It is 0 when R = I, and falls as correlations flatten the cloud."),
    )
    yield sum_step(
        "bartlett",
        _("Bartlett's statistic"),
        r"\chi^2 = -\left(n - 1 - \frac{2p + 5}{6}\right) \ln(\det R)",
        r"\chi^2",
        put(r"-\left(# - 1 - \frac{#}{6}\right) \cdot #", n, 2 * p + 5, log_det),
        statistic,
        _("The more individuals there are, the more the same flattening counts as evidence."),
    )
    why = _(
        "This is how often a normal population with unrelated variables would give a statistic "
        "so large."
    )
    yield p_value_step(test, statistic, "p (p - 1)", rf"{p} \cdot {p - 1}", why)


def log_sum(lam: Array) -> tuple[str, float]:
    """Σ ln λ written out, and its value."""
    total = denoised(np.log(lam).sum(), noise.SUMMED * len(lam))
    return adding_up(terms(r"\ln #", lam), total), total


def p_value_step(test: ChiSquared, statistic: float, product: str, put_in: str, why: str) -> Step:
    """The degrees of freedom are half of `product`."""
    df, tail = words(_("df")), rf"P\left(\chi^2 \ge {number(statistic)}\right)"
    value = "< 10^{-300}" if test.p_value < 1e-300 else f"= {number(test.p_value)}"
    return Step(
        "p-value",
        _("Degrees of freedom and p-value"),
        f"{df} = {fraction(product, 2)}",
        f"{df} = {fraction(put_in, 2)} = {test.df}",
        words(_("p-value")) + f" = {tail} {value}",
        " ".join([why, _("The χ² distribution is an approximation that improves with n.")]),
    )
