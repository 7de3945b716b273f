"""What explains the marks: a legend and a colour bar, beside the axes or under them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colorbar import Colorbar
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation

from pedagogy.plots.lettering import LEADING, Font, Typeset, typeset
from pedagogy.plots.panel import Caption, Panel
from pedagogy.plots.ticks import Numbers

SPACING = 0.35  # between a legend's rows, in sizes
CORNERS: dict[str, Any] = {"corner": "upper right", "right": "upper left", "under": "upper center"}
WIDE = 330  # points: in less room than this, a legend goes under the axes


def colour_bar(ax: Axes, shades: Any, name: str) -> Colorbar:
    """The key to some shades, as tall as the axes."""
    return ax.figure.colorbar(shades, ax.inset_axes((1.02, 0, 0.025, 1)), label=name)


class ColourBar:
    """A colour bar whose lettering follows its panel."""

    def __init__(self, panel: Panel, shades: Any, name: str = "") -> None:
        self.panel, self.ax = panel, colour_bar(panel.ax, shades, name).ax
        self.caption = Caption(self.ax.yaxis.label)
        self.ax.yaxis.set_offset_position("left")
        Numbers(panel, self.ax.yaxis, 6)
        panel.around.append(self.fit)

    def fit(self) -> None:
        self.caption.fit(self.panel.font(12).size, self.panel.box[1])


class Key:
    """A legend of these labelled lines. `corner` is a share of the axes that it may stand in."""

    def __init__(self, panel: Panel, lines: Sequence[Line2D], corner: Any = (0, 0)) -> None:
        self.panel, self.lines, self.corner = panel, lines, np.array(corner)
        self.names = [line.get_label() for line in lines]
        self.handle = 1 if all(line.get_linestyle() == "None" for line in lines) else 2.5
        self.build()
        panel.around.append(self.fit)
        panel.key = self.place

    def fit(self) -> None:
        if self.panel.ax.get_legend() is self.legend and (self.room != self.panel.room).any():
            self.build()

    def in_box(self, width: float, height: float, columns: int = 1) -> Typeset:
        font, rows = self.panel.font(11), -(-len(self.names) // columns)
        beside = (self.handle + 0.4 + (columns > 1)) * font.size
        width = min(width / columns - beside, 20 * font.size)
        return typeset(self.names, font, width, height / rows / (1 + SPACING / LEADING))

    def arranged(self) -> tuple[str, Typeset, int]:
        """The legend's place, its texts and its number of columns."""
        room, count = self.panel.room, len(self.names)

        def height(texts: Typeset, columns: int = 1) -> float:
            return -(-count // columns) * (texts.height + SPACING * texts.font.size)

        sides = [("corner", 0.6 * room * self.corner)] if self.corner.all() else []
        sides += [("right", (0.34, 0.8) * room)] if room[0] >= WIDE else []
        for side, box in sides:
            texts = self.in_box(*box)
            if height(texts) <= box[1] + 1 and (texts.whole or side == "right"):
                return side, texts, 1
        most = 0.96 * room[0], 0.28 * room[1]
        tried = [(self.in_box(*most, columns), columns) for columns in range(1, min(count, 6) + 1)]

        def faults(option: tuple[Typeset, int]) -> tuple[float, ...]:
            texts = option[0]
            letters = sum(len(text) for text in texts.texts) * (not texts.whole)
            excess = max(0, height(*option) - most[1] - 1)
            return excess, not texts.whole, -letters, -texts.font.size, height(*option)

        return "under", *min(tried, key=faults)

    def build(self) -> None:
        self.room = self.panel.room
        self.side, (font, texts, _), columns = self.arranged()
        handles = [shrunk(line, font) for line in self.lines]
        self.legend: Legend = self.panel.ax.legend(
            handles,
            texts,
            loc=CORNERS[self.side],
            ncols=columns,
            fontsize=font.size,
            handlelength=self.handle,
            labelspacing=SPACING,
            columnspacing=1,
            borderpad=0,
            borderaxespad=0,
        )

    def place(self, drawn: Bbox, renderer: Any) -> Bbox:
        """Put the legend beside all else that is drawn, and return the box around both."""
        panel, ax = self.panel, self.panel.ax
        if not (legend := ax.get_legend()):
            return drawn
        if legend is self.legend and self.side != "corner":
            if self.side == "right":
                anchor, shift = (1.0, 1.0), ((drawn.x1 - ax.bbox.x1) / panel.point + 6, 0.0)
            else:  # centred on the whole room, since it may be wider than the axes
                off_centre = (panel.margins[2] - panel.margins[0]) / 2
                anchor, shift = (0.5, 0), (off_centre, (drawn.y0 - ax.bbox.y0) / panel.point - 4)
            inches = Affine2D().scale(1 / 72) + panel.figure.dpi_scale_trans
            legend.set_bbox_to_anchor(anchor, ax.transAxes + ScaledTranslation(*shift, inches))
        box = legend.get_window_extent(renderer)
        if legend is self.legend and self.side == "under":
            return Bbox([[drawn.x0, box.y0], drawn.max])
        return Bbox.union([drawn, box])


def shrunk(line: Line2D, font: Font) -> Line2D:
    """A line's likeness, in proportion to the type."""
    likeness = Line2D([], [])
    likeness.update_from(line)
    likeness.set(markersize=0.55 * font.size, linewidth=line.get_linewidth() * font.size / 11)
    return likeness
