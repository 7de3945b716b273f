"""The steps of KMO and of Bartlett's test."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import KMO, Bartlett, ChiSquared
from pedagogy.maths import Array
from pedagogy.steps import noise
from pedagogy.steps.latex import (
    factor,
    lines,
    matrix,
    number,
    operand,
    operands,
    put,
    subscript,
    terms,
)
from pedagogy.steps.moments import correlation_step
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.tables.validation import position


@explains(KMO)
def kmo_steps(found: KMO) -> Iterator[Step]:
    yield correlation_step(found.spread)
    yield from partial_steps(found)
    yield overall_step(found)
    yield variable_step(found)


@explains(KMO, "partial_correlations")
def partial_steps(found: KMO, entry: Entry = None) -> Iterator[Step]:
    names, Q = found.spread.variables, found.inverse
    j, k = (0, 1) if entry is None else locate(entry, names, names)
    floor = noise.of_unitless(found.spread)
    A = denoised(found.partial_correlations, floor)
    Q = denoised(Q, floor * np.sqrt(np.outer(Q.diagonal(), Q.diagonal())))
    symbol, value = f"a{subscript(j, k)}", number(A.iloc[j, k], "z.3f")
    title = f"The partial correlation of {names[j]} and {names[k]}"
    if j == k:
        yield Step(title, "a_{jj} = 1", "", f"{symbol} = 1", "A residual is compared with itself.")
        return
    if entry is None:
        R = matrix(denoised(found.spread.R, floor), write=operands)
        yield Step(
            "Invert R",
            "Q = R^{-1}",
            "Q = " + adding_up(R + "^{-1}", Q),
            pd.DataFrame(Q, names, names, copy=False),
            "Row j of the inverse holds the regression of variable j on all the others.",
        )
    above, below = factor(operand(Q[j, k], "z.3f")), put(r"\sqrt{# \cdot #}", Q[j, j], Q[k, k])
    put_in = f"{symbol} = " + adding_up(rf"-\frac{{{above}}}{{{below}}}", A.iloc[j, k])
    yield Step(
        "The partial correlations" if entry is None else title,
        r"a_{jk} = -\frac{q_{jk}}{\sqrt{q_{jj} \, q_{kk}}}, \qquad Q = R^{-1}",
        f"{put_in} = {value}" if entry is None else put_in,
        A if entry is None else f"{symbol} = {value}",
        "It is the correlation left between two variables once the others are accounted for.",
    )


def overall_step(found: KMO) -> Step:
    p, floor = found.spread.p, noise.of_unitless(found.spread)
    r2, a2 = found.r2.sum() / 2, found.a2.sum() / 2
    ends = np.unique(np.clip([0, 1, 2, p - 2, p - 1], 0, p - 1))  # all that the sums show
    pairs = tuple(ends[side] for side in np.triu_indices(len(ends), 1))
    r, a = (
        adding_up(terms("#^2", denoised(M[pairs], floor), most=4), total)
        for M, total in ((found.spread.R, r2), (found.A, a2))
    )
    return Step(
        "KMO",
        r"\text{KMO} = \frac{\sum r_{jk}^2}{\sum r_{jk}^2 + \sum a_{jk}^2}"
        r" \quad \text{over the pairs } j < k",
        lines(rf"\sum r_{{jk}}^2 &= {r} = {number(r2)}", rf"\sum a_{{jk}}^2 &= {a} = {number(a2)}"),
        rf"\text{{KMO}} = {ratio(r2, a2, found.overall)} = {number(found.overall, '.3f')}",
        "What many variables share leaves small partial correlations, and a ratio near 1. "
        + found.conclusion,
    )


@explains(KMO, "per_variable")
def variable_step(found: KMO, entry: Entry = None) -> Step:
    names = found.spread.variables
    j = 0 if entry is None else position(entry, names, "variable")
    symbol, value = rf"\text{{KMO}}{subscript(j)}", number(found.per_variable.iloc[j], "z.3f")
    r2, a2 = denoised(np.array([found.r2[j], found.a2[j]]), noise.of_unitless(found.spread) ** 2)
    return Step(
        "The KMO of each variable" if entry is None else f"The KMO of {names[j]}",
        r"\text{KMO}_j = \frac{\sum_k r_{jk}^2}{\sum_k r_{jk}^2 + \sum_k a_{jk}^2}"
        r" \quad \text{over } k \ne j",
        f"{symbol} = {ratio(r2, a2, found.per_variable.iloc[j])}",
        found.per_variable if entry is None else f"{symbol} = {value}",
        "The same ratio on one row of each matrix points to the variables that fit in worst.",
    )


def ratio(r2: float, a2: float, kmo: float) -> str:
    return adding_up(put(r"\frac{#}{# + #}", r2, r2, a2), kmo)


@explains(Bartlett)
def bartlett_steps(test: Bartlett) -> Iterator[Step]:
    n, p = test.spread.n, test.spread.p
    logs, log_det = log_sum(test.lam)
    statistic = test.statistic if log_det else 0
    product = put(r"-\left(# - 1 - \frac{#}{6}\right) \cdot #", n, 2 * p + 5, log_det)
    yield Step(
        "The determinant of R, as a logarithm",
        r"\ln(\det R) = \ln \lambda_1 + \cdots + \ln \lambda_p",
        rf"\ln(\det R) = {logs}",
        rf"\ln(\det R) = {number(log_det)}",
        "It is 0 when R = I, and falls as correlations flatten the cloud.",
    )
    yield Step(
        "Bartlett's statistic",
        r"\chi^2 = -\left(n - 1 - \frac{2p + 5}{6}\right) \ln(\det R)",
        rf"\chi^2 = {adding_up(product, statistic)}",
        rf"\chi^2 = {number(statistic)}",
        "The more individuals there are, the more the same flattening counts as evidence.",
    )
    yield p_value_step(
        test,
        statistic,
        r"\frac{p (p - 1)}{2}",
        rf"\frac{{{p} \cdot {p - 1}}}{{2}}",
        "unrelated variables",
    )


def log_sum(lam: Array) -> tuple[str, float]:
    """Σ ln λ written out, and its value."""
    total = denoised(np.log(lam).sum(), noise.SUMMED * len(lam))
    return adding_up(terms(r"\ln #", lam, most=4), total), total


def p_value_step(test: ChiSquared, statistic: float, df: str, put_in: str, hypothesis: str) -> Step:
    tail = rf"P\left(\chi^2 \ge {number(statistic)}\right)"
    value = "< 10^{-300}" if test.p_value < 1e-300 else f"= {number(test.p_value)}"
    return Step(
        "Degrees of freedom and p-value",
        rf"\text{{df}} = {df}",
        rf"\text{{df}} = {put_in} = {test.df}",
        rf"\text{{p-value}} = {tail} {value}",
        f"This is how often a normal population with {hypothesis} would give a statistic so "
        "large. The χ² distribution is an approximation that improves with n.",
    )
