"""A matrix in colour."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.analysis.results import origin
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.plots.keys import ColourBar
from pedagogy.plots.labels import variable_label
from pedagogy.plots.lettering import LEADING, SMALLEST, Font
from pedagogy.plots.panel import Panel
from pedagogy.plots.style import INK, styled
from pedagogy.plots.ticks import Columns, Rows, Tags, extra_width
from pedagogy.tables.text import numeric_part
from pedagogy.tables.validation import TableLike, as_frame

MOST_WRITTEN = 8  # rows or columns of a matrix whose entries are written out


@styled
def heatmap(matrix: TableLike, title: str = "", ax: Axes | None = None) -> Figure:
    """A matrix in colour, red above zero and blue below, with its entries if they fit."""
    table = numeric_part(as_frame(matrix))
    A, (n, p) = table.to_numpy(dtype=float, na_value=np.nan), table.shape
    square, small = table.index.equals(table.columns), max(n, p) <= MOST_WRITTEN
    source = made.owner if (made := origin(matrix)) else table  # a result knows its variables
    across = [variable_label(name, source, unit=not square) for name in table.columns]
    down = across if square else [str(name) for name in table.index]
    numbered = square and max(map(len, across)) > 12 and 4 < p <= 40  # long names are written once
    across = [str(j + 1) for j in range(p)] if numbered else across
    width, height = (max(560, 80 * p), 340) if small else (700, 520)
    panel = Panel(ax, width + extra_width(down), height + extra_width(across) // 2)
    limit = np.nanmax(np.abs(A))
    colours, lowest = ("RdBu_r", -limit) if np.nanmin(A) < 0 else ("Reds", 0)
    image = panel.ax.imshow(A, cmap=colours, vmin=lowest, vmax=limit, aspect="auto")
    rows = Rows(panel, panel.ax.yaxis, range(n), down, share=0.3 if small and p > 5 else 0)
    rows.numbered = numbered
    # Where the rows repeat them, a few short names across are enough to count by.
    (Tags if square and max(map(len, across)) < 5 else Columns)(
        panel, panel.ax.xaxis, range(p), across
    )
    panel.ax.set_title(title, y=1)  # left to find the height, matplotlib measures every name again
    if small:
        Entries(panel, A, image)
    else:
        ColourBar(panel, image)
    what = _("Heat map of a {n} by {p} matrix.").format(n=n, p=p)
    return panel.finished(" ".join([what, str(title)]))


class Entries:
    """A number in each cell, with as many digits as fit. If too few do, a colour bar instead."""

    def __init__(self, panel: Panel, A: Array, image: Any) -> None:
        self.panel, self.A, self.image = panel, A, image
        limit = np.nanmax(np.abs(A))
        # A fixed number of decimals must leave the largest entry two digits, and not too many.
        most = 3 if A.shape[1] < 6 else 2
        fixed = [f".{d}f" for d in range(most, -1, -1) if 9.5 <= (limit or 1) * 10**d < 1e7]
        self.formats = [*fixed, ".3g", ".2g"]
        self.bar: ColourBar | None = None
        fullest = self.written(self.formats[0])
        look: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
        self.texts = [
            panel.ax.text(j, i, text, color="white" if abs(x) > 0.6 * limit else INK, **look)
            for ((i, j), x), text in zip(np.ndenumerate(A), fullest, strict=True)
        ]
        panel.around.append(self.make_way)
        panel.within.append(self.fit)

    def written(self, form: str) -> list[str]:
        numbers = ("" if np.isnan(x) else format(x, f"z{form}") for x in self.A.flat)
        return [number.replace("-", "−") for number in numbers]

    def fit(self) -> None:
        width, height = self.panel.box / self.A.shape[::-1]
        full = self.panel.font(12).size

        def size(texts: list[str]) -> float:
            return min(full, height / LEADING, width / (max(map(Font(1).width, texts)) + 0.1))

        options = [self.written(form) for form in self.formats]
        texts = next((t for t in options if size(t) >= max(SMALLEST, 0.7 * full)), None)
        texts = texts or max(options, key=size)
        self.legible = size(texts) >= SMALLEST
        for artist, text in zip(self.texts, texts, strict=True):
            artist.set(text=text, size=max(size(texts), SMALLEST), visible=self.legible)

    def make_way(self) -> None:
        if not self.legible and not self.bar:
            self.bar = ColourBar(self.panel, self.image)
        if self.bar:
            self.bar.ax.set_visible(not self.legible)
