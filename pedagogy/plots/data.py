"""Pictures of a table or matrix as it stands, before any analysis."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.plots.marks import dot_size, dots, grouping, legend
from pedagogy.plots.style import BLUE, INK, RED, axes_for, canvas, described, short, styled
from pedagogy.tables.roles import validate
from pedagogy.tables.text import numeric_part
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame, several
from pedagogy.wording import decimal, listing

MOST_PANELS, MOST_DOTS = 8, 20_000


@styled
def pairs(
    data: TableLike | PCA,
    groups: Any = None,
    missing: Missing = "error",
    *,
    profile: Labels = None,
    supplementary: Labels = None,
    active: Labels = None,
) -> Figure:
    """The scatter matrix of a PCA's components, or of the part of a table that a PCA would use."""
    if isinstance(data, PCA):
        X, roles = data.CP, data.moments.roles
        names = [f"{name}\n({share:.1%})" for name, share in data.explained.items()]
    else:
        named = several(profile, as_frame(data).columns)
        named += [] if groups is None or pd.api.types.is_list_like(groups) else [groups]
        X, roles = validate(data, named, supplementary, missing, active)
        names = [short(name, 14) for name in roles.variables]
    p, split = min(len(names), MOST_PANELS), grouping(groups, roles.profile, roles.numbered)
    if p < 2:
        raise DataError("A scatter matrix needs at least two numeric columns.")
    # S is symmetric and so is this picture: the lower triangle says it all.
    size = max(420, 110 * p - 110)
    grid = {"nrows": p - 1, "ncols": p - 1, "sharex": "col", "sharey": "row", "squeeze": False}
    figure, panels = canvas(size + 280, size, **grid)
    every = -(-len(X) // MOST_DOTS)
    thinned = [g._replace(members=np.arange(len(X))[g.members][::every]) for g in split]
    for (row, column), ax in np.ndenumerate(panels):
        if column > row:
            ax.remove()
            continue
        dots(ax, X[:, [column, row + 1]], thinned, markersize=0.8 * dot_size(len(X)))
        ax.set(xlabel=names[column] * (row == p - 2), ylabel=names[row + 1] * (column == 0))
        ax.margins(0.12)
        ax.xaxis.set_major_locator(MaxNLocator(3))
        ax.yaxis.set_major_locator(MaxNLocator(3))
    legend(figure, split, loc="upper right" if p > 2 else "outside right upper")
    omitted = [f"the first {p} of {len(names)} columns"] * (p < len(names))
    omitted += [f"one row in {every}"] * (every > 1)
    if omitted:
        figure.suptitle("Showing " + " and ".join(omitted))
    shown = listing((" ".join(name.split()) for name in names[:p]), most=p)
    return described(panels[0, 0], f"Scatter matrix of {shown} for {len(X):,} individuals.")


@styled
def heatmap(matrix: TableLike, title: str = "", ax: Axes | None = None) -> Figure:
    """A matrix in colour, red above zero and blue below, with its entries if they fit."""
    table = numeric_part(as_frame(matrix))
    A, (n, p) = table.to_numpy(dtype=float, na_value=np.nan), table.shape
    ax = axes_for(ax, *((520, 340) if max(n, p) <= 8 else (700, 520)))
    limit = np.nanmax(np.abs(A))
    colours, lowest = ("RdBu_r", -limit) if np.nanmin(A) < 0 else ("Reds", 0)
    image = ax.imshow(A, cmap=colours, vmin=lowest, vmax=limit, aspect="auto")
    down, across, size = range(0, n, -(-n // 30)), range(0, p, -(-p // 30)), 11 - (n > 12)
    turned = max(len(str(name)) for name in table.columns[across]) * len(across) > 36
    ax.set_yticks(down, [short(name) for name in table.index[down]], size=size, parse_math=False)
    ax.set_xticks(
        across, [short(c, 12) for c in table.columns[across]], size=size, parse_math=False
    )
    ax.tick_params("x", labelrotation=90 * turned)
    ax.set_title(title)
    if max(n, p) <= 8:
        for (i, j), x in np.ndenumerate(A):
            colour = "white" if abs(x) > 0.6 * limit else INK
            ax.text(j, i, f"{x:z.{3 if p < 6 else 2}f}", ha="center", va="center", color=colour)
    else:
        ax.figure.colorbar(image)
    return described(ax, f"Heat map of a {n} by {p} matrix. {title}")


@styled
def histogram(values: Any, name: str, marks: dict[str, float], ax: Axes | None = None) -> Figure:
    """The distribution of some values, with a labelled vertical line at each mark."""
    if not isinstance(marks, dict) or not all(isinstance(x, Real) for x in marks.values()):
        raise DataError('marks= takes a number for each name, as in {"ours": 1.229}.')
    ax, values = axes_for(ax, 700, 300), numeric_part(as_frame({str(name): values})).iloc[:, 0]
    ax.hist(values, bins=40, color=BLUE)
    for text, x in marks.items():
        ax.axvline(x, color=RED)
        ax.text(x, 1.02, text, color=RED, ha="center", transform=ax.get_xaxis_transform())
    ax.set(xlabel=name, ylabel="count")
    lines = listing(f"{text} at {decimal(x)}" for text, x in marks.items())
    return described(ax, f"Histogram of {len(values):,} values of {name}, with {lines}.")
