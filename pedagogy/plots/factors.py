"""Pictures of a factor analysis, and of a correspondence analysis."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.plots.marks import dots, segments
from pedagogy.plots.names import map_axes, named, write
from pedagogy.plots.style import BLUE, PALE, RED, axes_for, described, draws, short, styled

SALIENT, MOST_ROWS, MOST_COLUMNS = 0.4, 30, 8
PITCH = 2  # between one factor's zero and the next: room for loadings from −1 to 1


@draws(FactorAnalysis, "pg.factor_analysis")
def factor_loadings(fa: FactorAnalysis, ax: Axes | None = None) -> Figure:
    """A column of bars for each factor, with loadings beyond ±0.4 in colour."""
    rows = np.sort(np.argsort(-fa.last.h2, kind="stable")[:MOST_ROWS])
    L = fa.L[rows, :MOST_COLUMNS]
    p, k = L.shape
    ax = axes_for(ax, min(1000, 260 + 170 * k), max(240, 70 + 16 * p))
    y, x = np.indices(L.shape)
    colours = np.select([L >= SALIENT, L <= -SALIENT], [BLUE, RED], PALE)
    ax.barh(y.ravel(), L.ravel(), left=PITCH * x.ravel(), height=0.75, color=colours.ravel())
    zeros = PITCH * np.arange(k)
    segments(ax, np.c_[zeros, [-1] * k], np.c_[zeros, [p] * k])
    names = [f"{name} ({share:.0%})" for name, share in fa.explained.iloc[:k].items()]
    ax.set(xlim=(-1, zeros[-1] + 1), ylim=(p - 0.4, -0.6), xlabel="loading")
    ax.set_xticks((zeros[:, None] + [0, 0.8]).ravel(), ["0", "0.8"] * k)
    ax.secondary_xaxis("top").set_ticks(zeros, names)
    ax.set_yticks(
        range(p), [short(name) for name in fa.spread.variables[rows]], size=10, parse_math=False
    )
    omitted = [f"the {p} of {fa.spread.p} variables of highest communality"] * (p < fa.spread.p)
    omitted += [f"the first {k} of {len(fa.T)} factors"] * (k < len(fa.T))
    if omitted:
        ax.set_title("Showing " + "\nand ".join(omitted))
    kind = "varimax" if fa.rotated else "unrotated"
    return described(ax, f"Bars of the {kind} loadings of {p} variables on {k} factors.")


@styled
def correspondence_map(
    table: pd.DataFrame, lam: Array, rows: Array, columns: Array, ax: Axes | None = None
) -> Figure:
    """The rows and columns of a table of counts on the first two axes that lesson 15 computes."""
    if (len(rows), len(columns)) != table.shape or len(lam) < 2:
        raise DataError(
            "The map needs coordinates on two axes for every row and column of the table, "
            "and so a table of at least 3 × 3."
        )
    rows, columns = rows[:, :2], columns[:, :2]
    names = named(rows, table.index, BLUE, bold=True) + named(columns, table.columns, RED)
    ax = map_axes(axes_for(ax, 860, 440), names, rows, columns)
    keys = dots(ax, rows) + dots(ax, columns, color=RED, marker="^")
    kinds = [short(table.index.name or "rows"), short(table.columns.name or "columns")]
    ax.legend(keys, kinds, loc="upper left", bbox_to_anchor=(1, 1), handlelength=1)
    first, second = (f"axis {j + 1} ({lam[j] / lam.sum():.1%} of the inertia)" for j in (0, 1))
    ax.set(xlabel=first, ylabel=second)
    write(ax, names, np.vstack([rows, columns]))
    return described(ax, f"{len(rows):,} rows and {len(columns):,} columns on {first}, {second}.")
