"""The steps of each retention rule, and of Anderson's test."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.anderson import Anderson, anderson, n_for_anderson
from pedagogy.analysis.retention import Retention
from pedagogy.analysis.verdicts import Verdict, scree_values
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.pca import shares
from pedagogy.steps import noise
from pedagogy.steps.adequacy import log_sum, p_value_step
from pedagogy.steps.latex import fraction, lines, number, operand, put, subscript, terms, words
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step, capitalised
from pedagogy.steps.worked import Entry, equation, sum_step

TRACE = r"\lambda_1 + \cdots + \lambda_p"


@explains(Retention)
@explains(Retention, "table")
def retention_steps(found: Retention) -> Iterator[Step]:
    return map(verdict_step, found)


@explains_entry(Retention)
@explains_entry(Retention, "table")
def rule_step(found: Retention, entry: Entry) -> Step:
    return verdict_step(found[entry])


@explains(Verdict)
def verdict_step(v: Verdict) -> Step:
    """Its id is the rule's."""
    put_in, result = ("", words(_("no verdict"))) if v.kept is None else working(v, v.kept)
    return Step(v.rule, capitalised(v.summary), formula_of(v.rule), put_in, result, v.reason)


def level() -> str:
    return words(_("level"))


def formula_of(rule: str) -> str:
    first_k, mean = r"\lambda_1 + \cdots + \lambda_k", fraction(TRACE, "p")
    held, share, gap = words(_("held")), words(_("share")), words(_("gap"))
    scree = words(_("on a scree of {count} points"), count="N")
    chance = words(_("chance {eigenvalue}"), eigenvalue=r"\lambda_m")
    return {
        "fixed share": rf"{held}_k = {fraction(first_k, TRACE)} \ge {share}",
        "mean": r"\lambda_m \ge \bar{\lambda} = " + mean,
        "elbow": rf"{gap}_m = \lambda_1 - \frac{{m - 1}}{{N - 1}} "
        rf"(\lambda_1 - \lambda_N) - \lambda_m \quad {scree}",
        "broken stick": rf"\lambda_m > b_m = {mean} "
        r"\left(\frac{1}{m} + \cdots + \frac{1}{p}\right)",
        "Anderson": words(
            _("the first {k} at which {equality} has a p-value {bound}"),
            k="k",
            equality=r"\lambda_{k+1} = \cdots = \lambda_p",
            bound=rf"\ge {level()}",
        ),
        "parallel": r"\lambda_m > t_m, \quad "
        + words(_("where {equation}"), equation=rf"P({chance} > t_m) = {level()}"),
    }[rule]


def working(v: Verdict, k: int) -> tuple[str, pd.DataFrame]:
    """The rule's arithmetic at the point of decision, and its numbers on either side."""
    lam, p, total = scree_values(v.fit), v.fit.spread.p, operand(v.fit.lam.sum())
    if v.rule == "Anderson":
        tests = {f"k = {i}": anderson(v.fit, i) for i in around(k, p - 1)}
        rows = {name: (statistic_of(t), t.df, t.p_value) for name, t in tests.items()}
        return f"{level()} = {v.level:g}", pd.DataFrame(rows, ["χ²", _("df"), _("p-value")]).T
    if v.line is None:  # the fixed share
        held, symbol = shares(lam).cumsum(), words(_("held")) + subscript(k - 1)
        put_in = equation(symbol, fraction(terms("#", lam[:k]), total), held[k - 1], ".3f")
        return rf"{put_in} \ge {v.level:g}", beside(k, lam, _("held"), held)
    j = min(k, len(v.line) - 1)  # the first that is not kept
    if v.rule == "elbow":
        gaps, symbol = denoised(v.line - lam, noise.SUMMED * lam[0]), words(_("gap")) + subscript(j)
        gap = put(r"# - \frac{#}{#} (# - #) - #", lam[0], j, len(lam) - 1, *lam[[0, -1, j]])
        return equation(symbol, gap, gaps[j]), beside(k, lam, _("gap"), gaps)
    table = beside(k, v.fit.lam, _("limit"), v.line)
    if v.rule == "parallel":
        return rf"{level()} = {v.level}, \qquad t{subscript(j)} = {number(v.line[j])}", table
    symbol, put_in = r"\bar{\lambda}", fraction(total, p)
    if v.rule == "broken stick":
        pieces = terms(r"\frac{1}{#}", np.arange(j + 1, p + 1))
        symbol, put_in = f"b{subscript(j)}", rf"{put_in} \left({pieces}\right)"
    return equation(symbol, put_in, v.line[j]), table


def around(k: int, length: int) -> range:
    """A few zero-based places, up to the first that is not kept."""
    stop = min(length, max(k + 1, 4))
    return range(max(0, stop - 4), stop)


def beside(k: int, lam: Array, label: str, values: Array) -> pd.DataFrame:
    at = around(k, len(lam))
    return pd.DataFrame([lam[at], values[at]], [_("eigenvalue"), label], [f"CP{j + 1}" for j in at])


def statistic_of(test: Anderson) -> float:
    """It is a difference of logarithms, which equal eigenvalues do not quite bring to 0."""
    logs = 1 + np.abs(np.log(test.fit.lam[test.kept :]))
    return denoised(test.statistic, 1e-15 * n_for_anderson(test.fit) * logs.sum())


@explains(Anderson)
def anderson_steps(test: Anderson) -> Iterator[Step]:
    tail = test.fit.lam[test.kept :]
    q, (log_terms, logs) = len(tail), log_sum(tail)
    total = terms("#", tail.astype(object))  # as objects, each has a format of its own
    average = adding_up(rf"\frac{{1}}{{{q}}} \left({total}\right)", tail.mean())
    yield Step(
        "tail",
        ngettext(
            "The {q} eigenvalue left after keeping {k}",
            "The {q} eigenvalues left after keeping {k}",
            q,
        ).format(q=q, k=test.kept),
        r"q = p - k, \qquad \bar{\lambda} = \frac{1}{q} (\lambda_{k+1} + \cdots + \lambda_p)",
        lines(rf"\bar{{\lambda}} &= {average}", rf"\sum \ln \lambda_m &= {log_terms}"),
        rf"\bar{{\lambda}} = {number(tail.mean())}, \qquad \sum \ln \lambda_m = {number(logs)}",
        _("If they are only noise, the same in every direction, each is close to their mean."),
    )
    yield statistic_step(test, q, tail.mean(), logs)
    why = _(
        "This is how often a normal population with these eigenvalues equal would give a "
        "statistic so large."
    )
    yield p_value_step(test, statistic_of(test), "(q + 2)(q - 1)", rf"{q + 2} \cdot {q - 1}", why)


def statistic_step(test: Anderson, q: int, mean: float, logs: float) -> Step:
    multiplier, with_numbers = "n - 1", f"{test.fit.spread.n} - 1"
    if test.corrected:
        multiplier += r" - k - \frac{2q^2 + q + 2}{6 q}"
        with_numbers += f" - {test.kept} - {fraction(2 * q**2 + q + 2, 6 * q)}"
    why = [
        _("The last bracket is 0 when the q eigenvalues are equal, and grows as they spread out.")
    ]
    if test.fit.matrix == "correlation":
        why.append(_("The test was derived for S: for R it is only approximate."))
    return sum_step(
        "anderson",
        _("Anderson's statistic"),
        rf"\chi^2 = \left({multiplier}\right) "
        r"\left(q \ln \bar{\lambda} - \sum \ln \lambda_m\right)",
        r"\chi^2",
        put(rf"\left({with_numbers}\right) \left({q} \ln # - #\right)", mean, logs),
        statistic_of(test),
        " ".join(why),
    )
