"""Pictures of a factor analysis, and of a correspondence analysis."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.plots.frames import Frame, map_panel
from pedagogy.plots.keys import Key
from pedagogy.plots.labels import variable_label
from pedagogy.plots.marks import Group, dots, segments
from pedagogy.plots.names import Names, named
from pedagogy.plots.panel import Panel
from pedagogy.plots.style import BLUE, PALE, RED, draws, result_of, styled
from pedagogy.plots.ticks import Columns, Rows, Tags, extra_width

SALIENT, MOST_ROWS, MOST_COLUMNS = 0.4, 30, 8
PITCH = 2  # between one factor's zero and the next: room for loadings from −1 to 1


@draws(result_of(FactorAnalysis, "pg.factor_analysis"))
def factor_loadings(fa: FactorAnalysis, ax: Axes | None = None) -> Figure:
    """A column of bars for each factor, with loadings beyond ±0.4 in colour."""
    rows = np.sort(np.argsort(-fa.last.h2, kind="stable")[:MOST_ROWS])
    L = fa.L[rows, :MOST_COLUMNS]
    p, k = L.shape
    names = [variable_label(name, fa, unit=False) for name in fa.spread.variables[rows]]
    panel = Panel(ax, min(1000, 260 + 170 * k + extra_width(names)), max(240, 80 + 18 * p))
    ax, (y, x), zeros = panel.ax, np.indices(L.shape), PITCH * np.arange(k)
    colours = np.select([L >= SALIENT, L <= -SALIENT], [BLUE, RED], PALE)
    ax.barh(y.ravel(), L.ravel(), left=PITCH * x.ravel(), height=0.75, color=colours.ravel())
    segments(ax, np.c_[zeros, [-1] * k], np.c_[zeros, [p] * k])
    ax.set(xlim=(-1, zeros[-1] + 1), ylim=(p - 0.4, -0.6), xlabel=_("loading"))
    heading = _("{factor} ({share:.0%})")
    factors = [heading.format(factor=f, share=s) for f, s in fa.explained.iloc[:k].items()]
    Rows(panel, ax.yaxis, range(p), names)
    Tags(panel, ax.xaxis, (zeros[:, None] + [0, 0.8]).ravel(), ["0", "0.8"] * k)
    Columns(panel, ax.secondary_xaxis("top").xaxis, zeros, factors)
    if notes := omissions(p, fa.spread.p, k, len(fa.T)):
        ax.set_title("\n".join(notes))
    varimax = ngettext(
        "Bars of the varimax loadings of {p} variables on {k} factor.",
        "Bars of the varimax loadings of {p} variables on {k} factors.",
        k,
    )
    unrotated = ngettext(
        "Bars of the unrotated loadings of {p} variables on {k} factor.",
        "Bars of the unrotated loadings of {p} variables on {k} factors.",
        k,
    )
    return panel.finished((varimax if fa.rotated else unrotated).format(p=p, k=k))


def omissions(p: int, variables: int, k: int, factors: int) -> list[str]:
    few_variables = ngettext(
        "Showing the {p} of {n} variable of highest communality",
        "Showing the {p} of {n} variables of highest communality",
        variables,
    ).format(p=p, n=variables)
    few_factors = ngettext(
        "Showing the first {k} of {n} factor", "Showing the first {k} of {n} factors", factors
    ).format(k=k, n=factors)
    cut = {few_variables: p < variables, few_factors: k < factors}
    return [note for note in cut if cut[note]]


@styled
def correspondence_map(
    table: pd.DataFrame, lam: Array, rows: Array, columns: Array, ax: Axes | None = None
) -> Figure:
    """The rows and columns of a table of counts on the first two axes that lesson 15 computes."""
    if (len(rows), len(columns)) != table.shape or len(lam) < 2:
        message = _(
            "The map needs coordinates on two axes for every row and column of the table, "
            "and so a table of at least 3 × 3."
        )
        raise DataError(message, id="no-correspondence-map")
    rows, columns = rows[:, :2], columns[:, :2]
    names = named(rows, table.index, BLUE, bold=True) + named(columns, table.columns, RED)
    panel, points = map_panel(ax, names), np.vstack([rows, columns])
    kinds = str(table.index.name or _("rows")), str(table.columns.name or _("columns"))
    drawn = dots(panel.ax, rows, [Group(kinds[0], slice(None), BLUE, "o")])
    drawn += dots(panel.ax, columns, [Group(kinds[1], slice(None), RED, "^")])
    Key(panel, drawn)
    Frame(panel, Names(panel, names, points), points)
    label = _("axis {j} ({share:.1%} of the inertia)")
    x, y = (label.format(j=j + 1, share=lam[j] / lam.sum()) for j in (0, 1))
    panel.ax.set(xlabel=x, ylabel=y)
    what = ngettext(
        "{n:,} row and {p:,} columns on {x}, {y}.",
        "{n:,} rows and {p:,} columns on {x}, {y}.",
        len(rows),
    )
    return panel.finished(what.format(n=len(rows), p=len(columns), x=x, y=y))
