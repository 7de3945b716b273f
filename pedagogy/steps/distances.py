"""The steps from two rows of a table to the distance between them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.distances import METRICS, Comparison, MetricName, between_rows
from pedagogy.maths import Array
from pedagogy.steps.latex import (
    number,
    operand,
    put,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.transforms import transform_steps

SUM = {"most": 25, "per_line": 5}
PREPARATIONS = {
    "hellinger": (
        r"y_{ij} = \sqrt{x_{ij} / \sum_j x_{ij}}",
        "Shares ignore how much there is in all, and the root quietens the dominant columns.",
    ),
    "chord": (
        r"y_{ij} = x_{ij} / \sqrt{\sum_j x_{ij}^2}",
        "Each row is scaled to length 1, so that only its direction counts.",
    ),
}


@explains(Comparison, "distances")
def distance_steps(source: Comparison, entry: Entry = None) -> Iterator[Step]:
    """One pair, term by term: the first two rows, unless `entry` names others."""
    rows, metric = source.roles.individuals, METRICS[source.metric]
    i, k = (0, 1) if entry is None else locate(entry, rows, rows)
    pair = source.X[[i, k]]
    yield from transform_steps(source.roles, source.X, [i, k])
    if source.metric in PREPARATIONS:
        yield preparation_step(source, i, k)
    formula, put_in, why = working(source.metric, *metric.prepare(pair))
    symbol, value = f"d{subscript(i, k)}", between_rows(pair, source.metric)[0, 1]
    value = denoised(value, 1e-15 if source.metric in PREPARATIONS else 0)  # rows in proportion
    put_in = adding_up(put_in, value)
    title = f"The {metric.title} distance between {rows[i]} and {rows[k]}"
    yield Step(
        title, f"d_{{ik}} = {formula}", f"{symbol} = {put_in}", f"{symbol} = {number(value)}", why
    )


def preparation_step(source: Comparison, i: int, k: int) -> Step:
    x, (formula, why) = source.X[i], PREPARATIONS[source.metric]
    j, Y = int(np.abs(x).argmax()), METRICS[source.metric].prepare(source.X[[i, k]])
    put_in = operand(x[j]) + put(r" / \sqrt{#}", x @ x)
    if source.metric == "hellinger":
        put_in = put(r"\sqrt{# / #}", x[j], x.sum())
    table = pd.DataFrame(Y, source.roles.individuals[[i, k]], source.roles.variables)
    put_in = f"y{subscript(i, j)} = {adding_up(put_in, Y[0, j])} = {number(Y[0, j])}"
    return Step("Rescale the two rows", formula, put_in, table, why)


def working(metric: MetricName, a: Array, b: Array) -> tuple[str, str, str]:
    """The formula, the formula with two prepared rows put in, and what it measures."""
    if metric == "jaccard":
        both = (a & b).sum()
        return (
            r"1 - \frac{\text{present in both}}{\text{present in either}}",
            rf"1 - \frac{{{both}}}{{{both} + {a.sum() - both} + {b.sum() - both}}}",
            "Either means both, only the first, or only the second. Amounts do not count, and "
            "nor does a column that both rows lack.",
        )
    seen = (a != 0) | (b != 0)
    zeros = f" Not written: the {(~seen).sum():,} terms 0 − 0." * bool(0 < seen.sum() < len(a) - 1)
    a, b = (a[seen], b[seen]) if zeros else (a, b)
    if METRICS[metric].in_scipy == "euclidean":
        x, squares = (
            "x" if metric == "euclidean" else "y",
            terms("(# - #)^2", a, b, most=12, per_line=3),
        )
        formula = rf"\sqrt{{\sum_j ({x}_{{ij}} - {x}_{{kj}})^2}}"
        why = "The straight line between the two rows, by Pythagoras."
        return formula, rf"\left[{squares}\right]^{{1/2}}", why + zeros
    formula, gaps = r"\sum_j |x_{ij} - x_{kj}|", terms("|# - #|", a, b, **SUM)
    if metric == "manhattan":
        return formula, gaps, "Every difference counts at its own size, unsquared." + zeros
    return (
        rf"\frac{{{formula}}}{{\sum_j x_{{ij}} + \sum_j x_{{kj}}}}",
        put(r"\frac{1}{# + #}", a.sum(), b.sum()) + rf" \left[{gaps}\right]",
        "The Manhattan distance as a share of both totals: 1 means nothing in common." + zeros,
    )
