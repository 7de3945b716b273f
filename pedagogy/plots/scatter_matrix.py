"""Every two columns against each other."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.plots.keys import Key
from pedagogy.plots.labels import variable_label
from pedagogy.plots.marks import Group, dot_size, dots, grouping, keys
from pedagogy.plots.panel import Panel, Setting
from pedagogy.plots.planes import axis_name
from pedagogy.plots.style import canvas, styled
from pedagogy.plots.ticks import Columns, Rows, Spaced, extra_width, set_font
from pedagogy.tables.roles import validate
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame, several
from pedagogy.wording import listing

MOST_PANELS, MOST_DOTS = 8, 20_000
GAP = 0.1  # between squares, as a share of its cell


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
        names = [axis_name(data, j) for j in range(min(X.shape[1], MOST_PANELS))]
    else:
        named = several(profile, as_frame(data).columns)
        named += [] if groups is None or pd.api.types.is_list_like(groups) else [groups]
        X, roles = validate(data, named, supplementary, missing, active)
        names = [variable_label(name, data) for name in roles.variables[:MOST_PANELS]]
    (n, p), split = X.shape, grouping(groups, roles.profile, roles.numbered)
    if p < 2:
        message = _("A scatter matrix needs at least two numeric columns.")
        raise DataError(message, id="one-column")
    every = -(-n // MOST_DOTS)
    thinned = [g._replace(members=np.arange(n)[g.members][::every]) for g in split]
    panel = Triangle(X, names, thinned).panel
    if legend := keys(split):
        side = len(names) - 1
        Key(panel, legend, corner=(-(-side // 2) / side, side // 2 / side))
    notes = []
    if len(names) < p:
        note = ngettext(
            "Showing the first {k} of {p} column", "Showing the first {k} of {p} columns", p
        )
        notes.append(note.format(k=len(names), p=p))
    if every > 1:
        notes.append(_("Showing one row in {every}").format(every=every))
    what = ngettext(
        "Scatter matrix of {names} for {n:,} individual.",
        "Scatter matrix of {names} for {n:,} individuals.",
        n,
    )
    return panel.finished(what.format(names=listing(names, most=MOST_PANELS), n=n), notes)


class Triangle:
    """The squares under the diagonal. S is symmetric and so is this picture: they say it all.

    They stand in the cells of one blank panel, which carries the names and makes the margins.
    """

    def __init__(self, X: Array, names: list[str], groups: list[Group]) -> None:
        self.side = side = len(names) - 1
        size = max(420, 110 * side) + extra_width(names) // 2
        figure = canvas(size + 240, size)[0]
        blank = figure.axes[0]
        self.panel = Panel(blank, size + 240, size)
        blank.set(xlim=(-0.5, side - 0.5), ylim=(side - 0.5, -0.5), frame_on=False)
        figure.delaxes(blank)  # a user who looks for the figure's axes wants the squares
        figure.artists.append(blank)
        self.panel.around.append(self.fit)
        self.whole = blank.get_position()
        self.rows = Rows(self.panel, blank.yaxis, range(side), names[1:], share=0.24)
        self.columns = Columns(self.panel, blank.xaxis, range(side), names[:-1], share=0.22)
        low, high = X[:, : side + 1].min(axis=0), X[:, : side + 1].max(axis=0)
        margin = 0.12 * np.where(high > low, high - low, np.abs(high) + 1)
        limits = np.c_[low - margin, high + margin]
        self.squares, self.sizes = [], []
        for row, column in np.argwhere(np.tri(side)).tolist():
            ax = figure.add_axes(self.whole.bounds, xlim=limits[column], ylim=limits[row + 1])
            ax.set_axes_locator(partial(self.locate, row, column))
            ax.xaxis.set_visible(row == side - 1)
            ax.yaxis.set_visible(column == 0)
            dot = dot_size(len(X)) * (0.8 if side < 5 else 0.6)
            drawn = dots(ax, X[:, [column, row + 1]], groups, markersize=dot)
            self.sizes += [Setting(line, "markersize") for line in drawn]
            self.squares.append(ax)
        self.scales: list[Any] = [
            a for ax in self.squares for a in (ax.xaxis, ax.yaxis) if a.get_visible()
        ]
        for axis in self.scales:
            axis.set_major_locator(Spaced(self.panel.font(10), 5))
            axis.set_major_formatter(brief)

    def locate(self, row: int, column: int, ax: Axes, renderer: Any) -> Bbox:
        if ax is self.squares[0]:
            self.whole = self.panel(self.panel.ax, renderer)
        whole, corner = self.whole, np.array([column, self.side - 1 - row])
        return Bbox(whole.min + (corner + [[0], [1 - GAP]]) * whole.size / self.side)

    def fit(self) -> None:
        """Keep the names beyond the squares' own numbers."""
        panel = self.panel
        font = panel.font(10 if self.side < 6 else 9)
        for setting in self.sizes:
            setting.set(setting.original * panel.scale**2)
        for axis in self.scales:
            set_font(axis, font)
            axis.get_major_locator().overhang = (GAP * panel.box.min() / self.side - 3) / 2
        upright = [axis for axis in self.scales if axis.axis_name == "y"]
        numbers = [brief(x) for axis in upright for x in axis.get_majorticklocs()]
        self.rows.pad = max(map(font.width, numbers), default=0) + font.size
        self.columns.pad = 2.1 * font.size


def brief(x: float, place: object = None) -> str:
    """A tick's number in full, for a square has no room for a factor at the end of its axis."""
    return f"{x:z.10g}".replace("-", "−") if x == 0 or 1e-4 <= abs(x) < 1e6 else scientific(x)


def scientific(x: float) -> str:
    return np.format_float_scientific(x, precision=9, trim="-", exp_digits=1).replace("-", "−")
