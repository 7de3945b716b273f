"""The steps from two rows of a table to the distance between them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.distances import METRICS, Comparison, MetricName, between_rows
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.steps.latex import fraction, operand, put, subscript, terms, words
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step
from pedagogy.steps.transforms import transform_steps
from pedagogy.steps.worked import Entry, equation, locate, sum_step

TITLES = {
    "euclidean": N_("The Euclidean distance between {i} and {k}"),
    "manhattan": N_("The Manhattan distance between {i} and {k}"),
    "braycurtis": N_("The Bray–Curtis distance between {i} and {k}"),
    "jaccard": N_("The Jaccard distance between {i} and {k}"),
    "hellinger": N_("The Hellinger distance between {i} and {k}"),
    "chord": N_("The chord distance between {i} and {k}"),
}
RESCALED = ("hellinger", "chord")


@explains(Comparison, "distances")
def distance_steps(source: Comparison, entry: Entry = None) -> Iterator[Step]:
    """One pair, term by term: the first two rows, unless `entry` names others."""
    rows, metric = source.roles.individuals, source.metric
    i, k = (0, 1) if entry is None else locate(entry, rows, rows)
    pair, rescaled = source.X[[i, k]], metric in RESCALED
    yield from transform_steps(source.roles, source.X, [i, k])
    if rescaled:
        yield rescaling_step(source, i, k)
    a, b = METRICS[metric].prepare(pair)
    formula, put_in, why = of_presences(a, b) if metric == "jaccard" else of_amounts(metric, a, b)
    d = denoised(between_rows(pair, metric)[0, 1], 1e-15 if rescaled else 0)  # rows in proportion
    title = _(TITLES[metric]).format(i=rows[i], k=rows[k])
    yield sum_step("distances", title, "d_{ih} = " + formula, f"d{subscript(i, k)}", put_in, d, why)


def rescaling_step(source: Comparison, i: int, k: int) -> Step:
    x, Y = source.X[i], METRICS[source.metric].prepare(source.X[[i, k]])
    j = int(np.abs(x).argmax())
    formula = r"y_{ij} = x_{ij} / \sqrt{\sum_j x_{ij}^2}"
    put_in = operand(x[j]) + put(r" / \sqrt{#}", x @ x)
    why = _("Each row is scaled to length 1, so that only its direction counts.")
    if source.metric == "hellinger":
        formula = r"y_{ij} = \sqrt{x_{ij} / \sum_j x_{ij}}"
        put_in = put(r"\sqrt{# / #}", x[j], x.sum())
        why = _(
            "Shares ignore how much there is in all, and the root quietens the dominant columns."
        )
    table = pd.DataFrame(Y, source.roles.individuals[[i, k]], source.roles.variables)
    numbers = equation(f"y{subscript(i, j)}", put_in, Y[0, j])
    return Step("rescale", _("Rescale the two rows"), formula, numbers, table, why)


def of_presences(a: Array, b: Array) -> tuple[str, str, str]:
    """Jaccard's formula, the formula with two rows put in, and what it measures."""
    both = (a & b).sum()
    return (
        "1 - " + fraction(words(_("present in both")), words(_("present in either"))),
        "1 - " + fraction(both, f"{both} + {a.sum() - both} + {b.sum() - both}"),
        _(
            "Either means both, only the first, or only the second. Amounts do not count, and "
            "nor does a column that both rows lack."
        ),
    )


def of_amounts(metric: MetricName, a: Array, b: Array) -> tuple[str, str, str]:
    """The same for the other distances. Columns that both rows lack are counted, not written."""
    seen, notes = (a != 0) | (b != 0), []
    if 1 < (zeros := (~seen).sum()) < len(a):
        note = ngettext(
            "Not written: the {n:,} term 0 − 0.", "Not written: the {n:,} terms 0 − 0.", zeros
        )
        a, b, notes = a[seen], b[seen], [note.format(n=zeros)]
    formula, put_in = r"\sum_j |x_{ij} - x_{hj}|", terms("|# - #|", a, b, most=25)
    if metric == "manhattan":
        why = _("Every difference counts at its own size, unsquared.")
    elif metric == "braycurtis":
        formula = fraction(formula, r"\sum_j x_{ij} + \sum_j x_{hj}")
        put_in = put(r"\frac{1}{# + #}", a.sum(), b.sum()) + rf" \left[{put_in}\right]"
        why = _("The Manhattan distance as a share of both totals: 1 means nothing in common.")
    else:
        x, squares = (
            "y" if metric in RESCALED else "x",
            terms("(# - #)^2", a, b, most=12, per_line=3),
        )
        formula = rf"\sqrt{{\sum_j ({x}_{{ij}} - {x}_{{hj}})^2}}"
        put_in = rf"\left[{squares}\right]^{{1/2}}"
        why = _("The straight line between the two rows, by Pythagoras.")
    return formula, put_in, " ".join([why, *notes])
