"""The numbers and the names along an axis, kept from running into each other."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, ScalarFormatter

from pedagogy.maths import Array
from pedagogy.plots.lettering import LEADING, SMALLEST, Font, Typeset, typeset
from pedagogy.plots.panel import Panel

ROW_NAMES, COLUMN_NAMES = 0.42, 0.3  # the most of the room's width and height that they may take
MARKUP = re.compile(r"[${}]|\\\w+")
ALL = -np.inf, np.inf


class Spaced(MaxNLocator):
    """Round numbers within the limits, as many as leave a gap between their labels."""

    def __init__(
        self, font: Font, most: int = 8, integer: bool = False, within: tuple[float, float] = ALL
    ) -> None:
        super().__init__(most, steps=[1, 2, 5, 10], integer=integer, min_n_ticks=1)
        self.font, self.most, self.within = font, most, within
        self.overhang = np.inf  # how far a label may reach beyond the axis's ends, in points
        self.found: tuple[object, Array] = None, np.array([])

    def __call__(self) -> Any:
        axis: Any = self.axis
        low, high = sorted(axis.get_view_interval())
        length = axis.axes.bbox.size[int(axis.axis_name == "y")] * 72 / axis.figure.dpi
        if (asked := (low, high, round(length, 3), self.font, self.overhang)) != self.found[0]:
            self.found = asked, self.spaced(axis, low, high, length)
        return self.found[1]

    def spaced(self, axis: Any, low: float, high: float, length: float) -> Array:
        per_unit, ends = length / (high - low), np.array([[low], [high]])
        low, high = np.clip([low, high], *self.within)
        for bins in range(self.most, 0, -1):
            self.set_params(nbins=bins)
            ticks = np.array(self.tick_values(low, high))
            ticks = ticks[np.abs(ticks - (low + high) / 2) <= (high - low) * (0.5 + 1e-9)]
            labels = axis.get_major_formatter().format_ticks(ticks)
            sizes = np.array([self.extent(label, axis) for label in labels])
            if len(ticks) < 2 or (ticks[1] - ticks[0]) * per_unit >= sizes.max() + self.font.size:
                break
        return ticks[np.abs(ticks - ends).min(axis=0) * per_unit + self.overhang >= sizes / 2]

    def extent(self, label: str, axis: Any) -> float:
        return self.font.width(MARKUP.sub("", label)) if axis.axis_name == "x" else self.font.size


def set_font(axis: Axis, font: Font, pad: float | None = None) -> None:
    """Size an axis's labels, and its ticks with them. Labels with a `pad` have no ticks."""
    first: Any = axis.majorTicks[0]
    length = font.size / 3
    if first.label1.get_fontsize() != font.size or pad not in (None, first.get_pad()):
        axis.set_tick_params(labelsize=font.size, length=0 if pad else length, pad=pad or length)
    axis.get_offset_text().set_fontsize(font.size)
    if isinstance(locator := axis.get_major_locator(), Spaced):
        locator.font = font


class Numbers:
    """An axis with a scale."""

    def __init__(self, panel: Panel, axis: Axis, most: int = 8, integer: bool = False) -> None:
        self.panel, self.axis = panel, axis
        self.largest: Any = axis.majorTicks[
            0
        ].label1.get_fontsize()  # a user's axes may ask for less
        if isinstance(axis.get_major_formatter(), ScalarFormatter):
            axis.set_major_locator(Spaced(panel.font(11), most, integer))
        panel.around.append(self.fit)

    def fit(self) -> None:
        set_font(self.axis, Font(min(self.panel.font(11).size, self.largest)))
        for text in [*self.axis.get_ticklabels(which="both"), self.axis.get_offset_text()]:
            text.set_parse_math(True)  # a log scale writes its powers as mathematics


def scales(panel: Panel, most: int = 8) -> None:
    """Numbers on both axes."""
    for axis in (panel.ax.xaxis, panel.ax.yaxis):
        Numbers(panel, axis, most)


class Tags:
    """Short texts at evenly spaced places across. Where they would touch, some are passed over."""

    pad: float | None = None
    at_first = 10  # labels until the figure is drawn: ticks are slow to make

    def __init__(
        self, panel: Panel, axis: Axis, places: Any, names: Sequence[object], share: float = 0
    ) -> None:
        self.panel, self.axis, self.share = panel, axis, share
        self.places, self.names = np.asarray(places), [str(name) for name in names]
        self.step = np.abs(np.diff(self.places)).min() if len(self.places) > 1 else 1
        self.shown: object = None
        self.formatter: object = None  # ours, until the user sets other labels
        self.show(panel.font(11), self.names, -(-len(names) // self.at_first))
        panel.around.append(self.fit)

    @property
    def pitch(self) -> float:
        """From one place to the next, in points."""
        upright, ax = self.axis.axis_name == "y", self.panel.ax  # type: ignore[attr-defined]
        span = np.ptp(ax.get_ylim() if upright else ax.get_xlim())
        return float(self.panel.box[int(upright)] * self.step / span)

    def fit(self) -> None:
        font = self.panel.font(11)
        widest = max(map(font.width, self.names)) + 0.4 * font.size
        if (shrunk := font.size * self.pitch / widest) >= max(SMALLEST, 0.7 * font.size):
            self.show(Font(min(shrunk, font.size)), self.names, 1)
        else:
            self.show(font, self.names, int(np.ceil(widest / self.pitch)))

    def show(self, font: Font, texts: list[str], every: int, **look: Any) -> None:
        """Label one place in `every`; `texts` has those labels, or one for each place."""
        texts = texts[::every] if len(texts) == len(self.places) else texts
        theirs = self.shown and self.axis.get_major_formatter() is not self.formatter
        if not theirs and self.shown != (texts, look):
            self.axis.set_ticks(self.places[::every], texts, parse_math=False, **look)
            self.shown, self.formatter = (texts, look), self.axis.get_major_formatter()
        set_font(self.axis, font, self.pad)

    def stacked(self, length: float) -> tuple[Typeset, int]:
        """The names as lines of this length, one beside the other, and how many share a line."""
        every = int(np.ceil(max(1.02 * SMALLEST / self.pitch, len(self.names) / 40)))
        font = self.panel.font(11)
        length = min(length, 22 * font.size)
        return typeset(self.names[::every], font, length, 0.92 * every * self.pitch), every


class Rows(Tags):
    """Users' names down the side."""

    numbered, at_first = False, 30

    def fit(self) -> None:
        (font, texts, _), every = self.stacked((self.share or ROW_NAMES) * self.panel.room[0])
        if self.numbered:
            texts = [f"{text} ({every * i + 1})" for i, text in enumerate(texts)]
        self.show(font, texts, every, multialignment="right")


class Columns(Tags):
    """Users' names across: level if they fit whole, and otherwise turned."""

    def arranged(self) -> tuple[Typeset, int, int]:
        font, most = self.panel.font(11), (self.share or COLUMN_NAMES) * self.panel.room[1]
        if len(self.names) <= 40:
            level = typeset(self.names, font, self.pitch - font.size / 3, 3 * LEADING * font.size)
            if level.whole and level.height < most:
                return level, 1, 0
        return *self.stacked(most), 90

    def fit(self) -> None:
        (font, texts, _), every, angle = self.arranged()
        self.show(font, texts, every, rotation=angle, multialignment="right" if angle else "center")


def extra_width(names: Sequence[str]) -> int:
    """The pixels to add to a new picture that has these names down its side."""
    return 8 * int(np.clip(max(map(len, names)) - 16, 0, 24))
