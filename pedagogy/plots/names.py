"""The names on a map: which ones to show, how to set them, and the room that they need."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

from pedagogy.locale import ngettext
from pedagogy.maths import Array
from pedagogy.plots.lettering import LEADING, SMALLEST, Font, Typeset, typeset
from pedagogy.plots.marks import MOST_LABELS, dot_size
from pedagogy.plots.panel import Panel, Setting, extent
from pedagogy.plots.placement import Boxes, Scene, column, conflicts, scattered, thinned, unplaced
from pedagogy.plots.style import GREY, INK, styled

FEW_NAMES, MOST_ARROWS = 15, 30
ADJUSTED = "text", "fontsize", "position", "horizontalalignment", "visible"
INKED = 0.35  # the most of the axes that the points' names may cover
NOWHERE = np.zeros((0, 2))
CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 150))[:, None].view(float)


class Name(NamedTuple):
    text: str
    xy: Array
    colour: str = INK
    bold: bool = False
    tail: tuple[float, float] | None = None  # of the arrow that it names, if it names one


def named(xy: Array, names: pd.Index, colour: str = INK, bold: bool = False) -> list[Name]:
    """Names for some points, or for the outermost of many. The most crowded choose first."""
    rows = outermost(xy, few=5 if names.dtype.kind == "i" else 12)  # row numbers say less
    gaps = np.linalg.norm(xy[rows, None] - xy[rows], axis=2)
    order = np.argsort(np.sort(gaps, axis=1)[:, :4].sum(axis=1), kind="stable")
    return [Name(str(names[i]), xy[i], colour, bold) for i in rows[order]]


def arrow_names(tips: Array, names: Iterable[str], colour: str, bold: bool = False) -> list[Name]:
    return [Name(name, tip, colour, bold, (0, 0)) for name, tip in zip(names, tips, strict=True)]


def outermost(xy: Array, few: int) -> Array:
    """The rows worth a name: all of a small cloud, and the few farthest points of a large one."""
    if len(xy) <= MOST_LABELS:
        return np.arange(len(xy))
    return np.sort(np.argpartition(-np.hypot(*(xy - xy.mean(axis=0)).T), few)[:few])


def longest(tips: Array) -> Array:
    """The arrows worth drawing: all of a few, and the 12 longest of many."""
    lengths = np.hypot(*tips.T)
    drawable = np.flatnonzero(np.isfinite(lengths))
    if len(drawable) <= MOST_ARROWS:
        return drawable
    return np.sort(drawable[np.argsort(-lengths[drawable], kind="stable")[:12]])


def places(names: list[Name]) -> Array:
    return np.array([name.xy for name in names], float).reshape(-1, 2)


class Lettered(NamedTuple):
    """Names as they are set for axes of one size."""

    arrows: Typeset
    points: Typeset
    sides: Array  # for each arrow's name, 1 if it belongs on the right and −1 on the left
    crowded: bool  # whether the arrows' names go in columns


class Names(Artist):
    """Names that find their places when the axes are drawn, clear of these dots and this rim.

    The names of arrows come first. If any of them finds no clear place by its tip, they all go
    in columns, with leaders. Other names that find none are left out, and counted in a corner.
    """

    zorder = 2.4  # over the dots, and before the leaders and the texts that it moves

    def __init__(
        self, panel: Panel, names: list[Name], dots: Array = NOWHERE, rim: Array = NOWHERE
    ) -> None:
        super().__init__()
        ax = panel.ax
        self.arrows = [name for name in names if name.tail is not None]
        self.points = [name for name in names if name.tail is None]
        self.panel, self.ax, self.dots, self.rim = panel, ax, dots, rim
        self.size = 11 if len(names) <= FEW_NAMES else 10 if len(names) <= MOST_ARROWS else 9
        self.lettered: tuple[object, Any] = None, None
        self.placed: object = None
        paper = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0}
        look: dict[str, Any] = {"va": "center", "parse_math": False, "in_layout": False}
        look |= {"zorder": 5, "bbox": paper if len(names) <= MOST_ARROWS else None}
        self.texts = [written(ax, name, look) for name in self.arrows + self.points]
        self.settings = [[Setting(text, what) for what in ADJUSTED] for text in self.texts]
        self.leaders = Line2D([], [], color=GREY, linewidth=0.6, zorder=2.5, in_layout=False)
        self.note = Text(color=GREY, style="italic", ha="center", visible=False, **look)
        self.note.set(figure=ax.figure, transform=ax.transData)
        self.set_in_layout(False)
        for artist in (self, self.leaders):
            ax.add_artist(artist)

    def letter(self, width: float, height: float) -> Lettered:
        """Set the names for axes of this size."""
        if (asked := (round(width), round(height), self.panel.scale)) != self.lettered[0]:
            self.lettered = asked, self.lettered_for(width, height)
        return self.lettered[1]

    def lettered_for(self, width: float, height: float) -> Lettered:
        size = max(SMALLEST, self.size * self.panel.scale)
        sides = sides_of(places(self.arrows)[:, 0], int((height - 2) / (LEADING * SMALLEST)))
        most = max(1, (sides > 0).sum(), (sides < 0).sum())
        arrows = set_for_arrows(self.arrows, size, width, (height - 2) / most, len(set(sides)))
        many_and_long = most > 8 and len(self.arrows) * arrows.width > width
        crowded = many_and_long or most * arrows.height > 0.7 * height
        return Lettered(arrows, set_for_points(self.points, size, width, height), sides, crowded)

    @styled
    def draw(self, renderer: Any) -> None:
        ax = self.ax
        size = extent(ax.bbox) * 72 / ax.figure.dpi
        if (asked := (size.round(1).tolist(), ax.viewLim.bounds, self.panel.scale)) != self.placed:
            self.placed = asked
            self.place(size)
        self.note.draw(renderer)

    def get_children(self) -> list[Artist]:
        return [self.note]

    def in_points(self, xy: Array, size: Array) -> Array:
        fractions = (self.ax.transScale + self.ax.transLimits).transform(xy)
        return (fractions * size) @ [1, 1j]

    def in_data(self, z: Array, size: Array) -> Array:
        fractions = np.c_[z.real, z.imag] / size
        return (self.ax.transScale + self.ax.transLimits).inverted().transform(fractions)

    def scene(self, size: Array, em: float) -> Scene:
        dots = self.in_points(np.vstack([self.dots, places(self.points)]), size)
        radius = self.panel.scale * dot_size(max(1, len(self.dots))) / 2 + 0.5
        tails = np.array([name.tail for name in self.arrows], float).reshape(-1, 2)
        lines = (self.in_points(xy, size) for xy in (tails, places(self.arrows), self.rim))
        tails, tips, rim = lines
        return Scene(complex(*size), thinned(dots), radius, tails, tips, rim, em)

    def place(self, size: Array) -> None:
        arrows, points, sides, crowded = self.letter(*size)
        scene = self.scene(size, points.font.size)
        spots = np.append(scene.tips, self.in_points(places(self.points), size))
        in_view = ~scene.outside(spots, np.array(-1.5 - 1.5j))  # the user may have zoomed in
        half, count = np.append(halves(arrows), halves(points)), len(self.arrows)
        boxes, shown = unplaced(len(spots)), np.zeros(len(spots), bool)
        rows = np.flatnonzero(in_view[:count])
        if not crowded:
            choices = [scene.options(spots[i], half[i], int(i)) for i in rows]
            found, shown[rows] = scattered(choices, unplaced(0))
            boxes.put(rows, found)
        if not shown[rows].all():
            shown[:] = False
            for side in np.unique(sides[rows]):
                own = rows[sides[rows] == side][: int(size[1] / arrows.font.height(""))]
                boxes.put(own, column(scene, spots[own], half[own], side))
                shown[own] = True
        rows = count + np.flatnonzero(in_view[count:])
        choices = [scene.options(spots[i], half[i], None) for i in rows]
        found, shown[rows] = scattered(choices, boxes.at(shown))
        boxes.put(rows, found)
        self.count_missing(scene, boxes, shown, in_view, size)
        self.write([arrows, points], boxes, shown, size)

    def count_missing(
        self, scene: Scene, boxes: Boxes, shown: Array, in_view: Array, size: Array
    ) -> None:
        """Say how many names are left out, in the emptiest corner. Names in its way join them."""
        self.note.set_visible(False)
        if shown[in_view].all():
            return
        font = Font(max(SMALLEST, 0.9 * scene.em))
        half = complex(font.width(missing(100)), font.height("")) / 2
        x, y = np.array([half.real, half.imag]) + 2
        corners = np.add.outer([size[0] - x, x], 1j * np.array([y, size[1] - y])).ravel()
        options = Boxes(corners, np.full(4, half), corners, corners)
        hit = np.array([conflicts(options, boxes.at([i])) > 0 for i in range(len(shown))])
        weights = shown * np.where(np.arange(len(shown)) < len(self.arrows), 100, 1)
        best = (weights @ hit).argmin()
        shown &= ~hit[:, best]
        self.note.set(text=missing((in_view & ~shown).sum()), size=font.size, visible=True)
        self.note.set_position(self.in_data(corners[[best]], size)[0])

    def write(self, sets: list[Typeset], boxes: Boxes, shown: Array, size: Array) -> None:
        """Move the texts to their boxes, each flush with the side that faces its point."""
        lettering = [(text, font.size) for font, texts, _ in sets for text in texts]
        lean = np.round((boxes.centre - boxes.end).real / np.maximum(boxes.half.real, 1e-9))
        lean = lean.clip(-1, 1).astype(int)
        anchors = self.in_data(boxes.centre - lean * boxes.half.real, size)
        for i, settings in enumerate(self.settings):
            side = ("right", "center", "left")[lean[i] + 1]
            values = *lettering[i], tuple(anchors[i]), side, bool(shown[i])
            for setting, value in zip(settings, values, strict=True):
                setting.set(value)
        led = boxes.at(shown & (boxes.start != boxes.end))
        path = np.c_[led.start, led.end, np.full(len(led.end), np.nan)].ravel()
        self.leaders.set_data(*self.in_data(path, size).T)


def written(ax: Axes, name: Name, look: dict[str, Any]) -> Text:
    x, y = name.xy
    return ax.text(x, y, name.text, c=name.colour, weight="bold" if name.bold else "normal", **look)


def missing(count: int) -> str:
    message = ngettext("No room for {n} name", "No room for {n} names", count)
    return message.format(n=count)


def lettering_of(names: list[Name], size: float) -> tuple[list[str], Font]:
    return [name.text for name in names], Font(size, any(name.bold for name in names))


def set_for_arrows(
    names: list[Name], size: float, width: float, pitch: float, sides: int
) -> Typeset:
    """Names that would fit in columns, `pitch` apart, on one side or both of axes this wide."""
    line = LEADING * size
    share = 0.3 if sides > 1 or pitch > 4 * line else 0.42
    length = min(share * width, (14 if pitch > 2.5 * size else 24) * size)
    depth = max(0.8 * pitch, min(pitch, line))  # names on several lines need a gap
    found = typeset(*lettering_of(names, size), length, depth)
    if found.whole or depth <= 2 * line:
        return found
    # Since they are cut anyway, they can leave more of the width to the map.
    return typeset(*lettering_of(names, size), max(0.7 * length, min(length, 7.5 * size)), depth)


def set_for_points(names: list[Name], size: float, width: float, height: float) -> Typeset:
    """Names that together leave most of the axes free."""
    line, area = LEADING * size, INKED * width * height / max(1, len(names))
    length = min(0.3 * width, 13 * size)
    lines = 2 if area > 2 * line * length else 1
    length = np.clip(area / line, min(length, 9 * SMALLEST), length)
    return typeset(*lettering_of(names, size), length, lines * line)


def halves(names: Typeset) -> Array:
    font = names.font
    return np.array([complex(font.width(text), font.height(text)) / 2 for text in names.texts])


def sides_of(x: Array, capacity: int) -> Array:
    """Left or right, as each arrow points, unless a side has more names than lines."""
    right = np.clip((x >= 0).sum(), len(x) - capacity, capacity)
    return np.where(np.argsort(np.argsort(-x, kind="stable")) < right, 1, -1)
