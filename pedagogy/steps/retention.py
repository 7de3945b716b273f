"""The steps of each retention rule, and of Anderson's test."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.analysis.anderson import Anderson, anderson, n_for_anderson
from pedagogy.analysis.retention import Retention
from pedagogy.analysis.verdicts import Verdict, scree_values
from pedagogy.steps import noise
from pedagogy.steps.adequacy import log_sum, p_value_step
from pedagogy.steps.latex import (
    lines,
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

FORMULAS = {
    "fixed share": r"\text{held}_k = \frac{\lambda_1 + \cdots + \lambda_k}"
    r"{\lambda_1 + \cdots + \lambda_p} \ge \text{share}",
    "mean": r"\lambda_j \ge \bar{\lambda} = \frac{\lambda_1 + \cdots + \lambda_p}{p}",
    "elbow": r"\text{gap}_j = \lambda_1 - \frac{j - 1}{m - 1} (\lambda_1 - \lambda_m) - \lambda_j"
    r" \quad \text{on a scree of } m \text{ points}",
    "broken stick": r"\lambda_j > b_j = \frac{\lambda_1 + \cdots + \lambda_p}{p}"
    r" \left(\frac{1}{j} + \cdots + \frac{1}{p}\right)",
    "Anderson": r"\text{the first } k \text{ at which } \lambda_{k+1} = \cdots = \lambda_p"
    r" \text{ has a p-value} \ge \alpha",
    "parallel": r"\lambda_j > c_j, \quad \text{where } P(\text{chance } \lambda_j > c_j) = \alpha",
}


@explains(Retention)
@explains(Retention, "table")
def retention_steps(found: Retention, entry: Entry = None) -> Iterator[Step]:
    return map(verdict_step, found if entry is None else [found[entry]])


@explains(Verdict)
def verdict_step(v: Verdict) -> Step:
    title, formula = v.summary.capitalize(), FORMULAS[v.rule]
    if v.kept is None:
        return Step(title, formula, "", r"\text{no verdict}", v.reason)
    put_in, table = working(v, v.kept)
    return Step(title, formula, put_in, table, v.reason)


def working(v: Verdict, k: int) -> tuple[str, pd.DataFrame]:
    """The rule's arithmetic at the point of decision, and its numbers on either side."""
    lam, p, total = scree_values(v.fit), v.fit.spread.p, operand(v.fit.lam.sum())
    if v.rule == "Anderson":
        tests = {f"k = {i}": anderson(v.fit, i) for i in around(k, p - 1)}
        rows = {name: (statistic_of(t), t.df, t.p_value) for name, t in tests.items()}
        return rf"\alpha = {v.level:g}", pd.DataFrame(rows, ["χ²", "df", "p-value"]).T
    if v.line is None:  # the fixed share
        held = lam.cumsum() / lam.sum()
        fraction = adding_up(rf"\frac{{{terms('#', lam[:k], most=4)}}}{{{total}}}", held[k - 1])
        share = number(held[k - 1], ".3f")
        put_in = rf"\text{{held}}{subscript(k - 1)} = {fraction} = {share} \ge {v.level:g}"
        return put_in, beside(k, eigenvalue=lam, held=held)
    j = min(k, len(v.line) - 1)  # the first that is not kept
    at, limit = subscript(j), number(v.line[j])
    if v.rule == "elbow":
        gaps = denoised(v.line - lam, noise.SUMMED * lam[0])
        gap = put(r"# - \frac{#}{#} (# - #) - #", lam[0], j, len(lam) - 1, *lam[[0, -1, j]])
        put_in = rf"\text{{gap}}{at} = {adding_up(gap, gaps[j])} = {number(gaps[j])}"
        return put_in, beside(k, eigenvalue=lam, gap=gaps)
    table = beside(k, eigenvalue=v.fit.lam, limit=v.line)
    if v.rule == "parallel":
        return rf"\alpha = {v.level}, \qquad c{at} = {limit}", table
    symbol, put_in = r"\bar{\lambda}", rf"\frac{{{total}}}{{{p}}}"
    if v.rule == "broken stick":
        pieces = terms(r"\frac{1}{#}", np.arange(j + 1, p + 1), most=4)
        symbol, put_in = f"b{at}", rf"{put_in} \left({pieces}\right)"
    return f"{symbol} = {adding_up(put_in, v.line[j])} = {limit}", table


def around(k: int, length: int) -> range:
    """A few zero-based places, up to the first that is not kept."""
    stop = min(length, max(k + 1, 4))
    return range(max(0, stop - 4), stop)


def beside(k: int, **rows: Any) -> pd.DataFrame:
    places = around(k, len(rows["eigenvalue"]))
    return pd.DataFrame(rows).iloc[places].set_axis([f"CP{j + 1}" for j in places]).T


def statistic_of(test: Anderson) -> float:
    """It is a difference of logarithms, which equal eigenvalues do not quite bring to 0."""
    logs = 1 + np.abs(np.log(test.fit.lam[test.kept :]))
    return denoised(test.statistic, 1e-15 * n_for_anderson(test.fit) * logs.sum())


@explains(Anderson)
def anderson_steps(test: Anderson) -> Iterator[Step]:
    tail, n = test.fit.lam[test.kept :], test.fit.spread.n
    q, mean, statistic = len(tail), tail.mean(), statistic_of(test)
    total = terms("#", tail.astype(object), most=4)  # as objects, each has a format of its own
    average = adding_up(rf"\frac{{1}}{{{q}}} \left({total}\right)", mean)
    log_terms, logs = log_sum(tail)
    yield Step(
        f"The {q} eigenvalues left after keeping {test.kept}",
        r"q = p - k, \qquad \bar{\lambda} = \frac{1}{q} (\lambda_{k+1} + \cdots + \lambda_p)",
        lines(
            rf"\bar{{\lambda}} &= {average}",
            rf"\sum \ln \lambda_j &= {log_terms}",
        ),
        rf"\bar{{\lambda}} = {number(mean)}, \qquad \sum \ln \lambda_j = {number(logs)}",
        "If they are only noise, the same in every direction, each is close to their mean.",
    )
    multiplier, with_numbers = "n - 1", f"{n} - 1"
    if test.corrected:
        multiplier += r" - k - \frac{2q^2 + q + 2}{6 q}"
        with_numbers += rf" - {test.kept} - \frac{{{2 * q**2 + q + 2}}}{{{6 * q}}}"
    product = put(rf"\left({with_numbers}\right) \left({q} \ln # - #\right)", mean, logs)
    yield Step(
        "Anderson's statistic",
        rf"\chi^2 = \left({multiplier}\right) "
        r"\left(q \ln \bar{\lambda} - \sum \ln \lambda_j\right)",
        rf"\chi^2 = {adding_up(product, statistic)}",
        rf"\chi^2 = {number(statistic)}",
        "The last bracket is 0 when the q eigenvalues are equal, and grows as they spread out."
        + " The test was derived for S: for R it is only approximate."
        * (test.fit.matrix == "correlation"),
    )
    put_in = rf"\frac{{{q + 2} \cdot {q - 1}}}{{2}}"
    yield p_value_step(
        test, statistic, r"\frac{(q + 2)(q - 1)}{2}", put_in, "these eigenvalues equal"
    )
