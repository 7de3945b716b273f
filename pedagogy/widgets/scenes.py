"""The panels and the quick marks that several explorers draw."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from pedagogy.analysis.moments import Moments
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import turn
from pedagogy.plots.lettering import Font, shortened
from pedagogy.plots.marks import arrows, dots, segments
from pedagogy.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    PALE,
    PIXELS_PER_INCH,
    RED,
    Picture,
    canvas,
    crosshair,
)
from pedagogy.plots.ticks import Spaced
from pedagogy.widgets.pointing import name_marks
from pedagogy.widgets.subjects import individuals, some, variables
from pedagogy.wording import decimal

WIDTH, HEIGHT = 920, 385  # fills a cell, and leaves a slide room for its question and its answer
LONGEST_TAG = 8  # letters
POINTS_PER_PIXEL = 72 / PIXELS_PER_INCH


# Panels


def panels(*widths: float, height: int = HEIGHT, **grid: Any) -> tuple[Picture, Any]:
    """A picture with a row of panels, whose widths are in these proportions."""
    spacing = {"width_ratios": widths, "wspace": 0.04}
    figure, rows = canvas(
        WIDTH, height, ncols=len(widths), gridspec_kw=spacing, squeeze=False, **grid
    )
    for ax in rows[0]:
        ax.xaxis.set_major_locator(Spaced(Font(11)))  # however long the user's numbers are
    return figure, rows[0]


def fill_panel(ax: Axes, *clouds: Array, margin: float = 0.05) -> None:
    """Equal scales that hold these points, and reach as far beyond as the panel has room for.

    Call it once the picture has its labels: it lays the picture out to measure that room.
    """
    figure: Any = ax.figure
    figure.get_layout_engine().execute(figure)
    points, room = np.vstack(clouds), ax.bbox.size
    low, high = points.min(axis=0), points.max(axis=0)
    half = room * ((high - low) / room).max() * (0.5 + margin)
    across, up = (low + high)[:, None] / 2 + np.outer(half, [-1, 1])
    ax.set(xlim=across, ylim=up, aspect="equal")


def square_panel(ax: Axes, reach: float) -> None:
    """Equal scales about the origin, with room for a circle of this radius."""
    crosshair(ax)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")


def centred_cloud(ax: Axes, m: Moments) -> tuple[Array, float]:
    """Draw the centred cloud, with room to turn it. Returns its points and the panel's reach."""
    points = some(m.Xc)
    reach = 1.06 * np.hypot(*points.T).max() or 1
    square_panel(ax, reach)
    people(ax, points, individuals(m))
    name_axes(ax, variables(m, unit=True), _("{name}, centred"))
    return points, reach


def name_axes(ax: Axes, names: Sequence[str], label: str = "{name}") -> None:
    across, up = fitted([label.format(name=name) for name in names], min(320, 1.25 * ax.bbox.width))
    ax.set(xlabel=across, ylabel=up)


def name_rows(ax: Axes, names: Sequence[str]) -> None:
    """A row for each name, from the top down, for `level_bars`."""
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.set_yticks(range(len(names)), fitted(names, 220, size=10), size=10)


def matrix_panel(ax: Axes, title: str) -> None:
    """An empty 2 × 2 grid, for `fill_matrix` to write in."""
    ax.set(xlim=(0, 2), ylim=(2, 0), xticks=[], yticks=[], title=title)
    ax.set_box_aspect(0.7)
    ax.spines[:].set(visible=True, color=PALE)
    segments(ax, np.array([[1, 0], [0, 1]]), np.array([[1, 2], [2, 1]]), color=PALE)


def fill_matrix(ax: Axes, S: Array) -> None:
    entries = [decimal(x) for x in np.where(np.abs(S) < 1e-12 * S.trace(), 0, S).flat]
    size = min(16, 120 / max(map(len, entries)))
    for (j, k), entry in zip(np.ndindex(2, 2), entries, strict=True):
        write(ax, (k + 0.5, j + 0.5), entry, color=INK if j == k else RED, size=size)


# Marks


def unit(degrees: Any) -> Array:
    """The unit vector at an angle; for several angles, one in each row."""
    radians = np.radians(degrees)
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def people(ax: Axes, xy: Array, names: Sequence[str], **look: Any) -> None:
    """Dots that say who they are when pointed at."""
    dots(ax, xy, **look)
    name_marks(ax, xy, names)


def corners(ax: Axes) -> Array:
    """The bottom left and the top right corner, in data coordinates."""
    return np.array([ax.get_xlim(), ax.get_ylim()]).T


def within(ax: Axes, xy: Any, color: str) -> Array:
    """The points, with any that are off the panel held at its edge by an outward arrowhead."""
    xy, (low, high) = np.atleast_2d(xy), corners(ax)
    (left, below), (right, above) = (xy < low).T, (xy > high).T
    inset = 8 * (high - low) / ax.bbox.size
    held = np.where(xy < low, low + inset, np.where(xy > high, high - inset, xy))
    for marker, off in zip("<v>^", (left, below, right, above), strict=True):
        if off.any():
            ax.plot(*held[off].T, marker, color=color, markersize=11, zorder=4, gid="edge")
    return held


def line_through(ax: Axes, point: Any, direction: Array, **look: Any) -> None:
    """A straight line from one edge of the axes to the other."""
    reach = direction * np.ptp(corners(ax), axis=0).sum()
    look = {"linewidth": 2, "scalex": False, "scaley": False, "gid": "endless"} | look
    segments(ax, point - reach, point + reach, **look)


def named_axes(ax: Axes, tips: Array, names: Sequence[str], colours: Sequence[str]) -> None:
    """Arrows from the origin, each named beside its tip, clear of a handle there."""
    arrows(ax, tips, color=list(colours), width=3)
    for tip, name, colour in zip(tips, names, colours, strict=True):
        write(ax, beyond(ax, tip, tip @ turn(np.pi / 3)), name, color=colour, weight="bold")


def beyond(ax: Axes, xy: Array, direction: Array, pixels: float = 26) -> Array:
    """A place some pixels away from a point, on a panel of equal scales."""
    pixel = np.ptp(ax.get_ylim()) / ax.bbox.height
    return xy + pixels * pixel * direction / (np.hypot(*direction) or 1)


def verdict_marks(ax: Axes, xy: Array, right: Array) -> None:
    """A green dot for each that is right, and a red cross for the others."""
    ax.plot(*xy[right].T, "o", color=GREEN, markersize=10)
    ax.plot(*xy[~right].T, "X", color=RED, markersize=10)


def boxes(lengths: Any, at: Any, width: float) -> Array:
    """The corners of bars that stand at these places."""
    across = np.add.outer(at, width / 2 * np.array([-1, -1, 1, 1]))
    return np.stack([across, np.outer(lengths, [0, 1, 1, 0])], axis=-1)


def bars(ax: Axes, heights: Any, at: Any, width: float = 0.6, color: Any = BLUE) -> None:
    """Bars as one artist: `Axes.bar` takes a millisecond for each."""
    outlines: Any = boxes(heights, at, width)
    ax.add_collection(PolyCollection(outlines, facecolors=color), autolim=False)


def level_bars(ax: Axes, lengths: Array, names: Sequence[str], color: Any) -> None:
    """A bar for each of `name_rows`."""
    rows = np.arange(len(names))
    outlines: Any = boxes(lengths, rows, 0.6)[..., ::-1]
    ax.add_collection(PolyCollection(outlines, facecolors=color), autolim=False)
    name_marks(ax, np.c_[lengths, rows], names)


# Text


def write(ax: Axes, xy: Any, text: str, **look: Any) -> None:
    centred: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
    ax.text(xy[0], xy[1], text, **centred | look)


def headline(ax: Axes, text: str) -> None:
    """A title that may change on every frame without redrawing the backdrop."""
    ax.text(0.5, 1.025, text, ha="center", transform=ax.transAxes)


def fitted(names: Sequence[str], pixels: float, lines: int = 3, size: float = 12) -> list[str]:
    """Names wrapped to a width. Those that would take too many lines are cut, but not alike."""
    font, width = Font(size), pixels * POINTS_PER_PIXEL
    whole = shortened(list(names), lambda name: font.fits(name, width, lines))
    return [font.wrap(name, width) for name in whole]


def tags(figure: Picture, names: Sequence[object], labels: Sequence[str]) -> list[str]:
    """What to write beside some marks: short names, or else letters. A key gives their labels."""
    found = [str(name) for name in names]
    key = [label for name, label in zip(found, labels, strict=True) if name != label]
    if max(map(len, found)) > LONGEST_TAG:
        found = list(ascii_uppercase[: len(names)])
        key = [
            f"{tag}: {label}" for tag, label in zip(found, fitted(labels, 420, 1, 10), strict=True)
        ]
    if key:
        columns = min(
            len(key), int(WIDTH * POINTS_PER_PIXEL / (max(map(Font(10).width, key)) + 15))
        )
        blank = [PolyCollection([], visible=False)] * len(key)
        look = {"handlelength": 0, "handletextpad": 0, "borderpad": 0, "labelspacing": 0.2}
        figure.legend(blank, key, loc="outside lower center", ncols=columns, fontsize=10, **look)
    return found


def apart(wanted: Array, gap: float, reach: float) -> Array:
    """Heights near those wanted and in their order, at least `gap` apart and within ±reach."""
    order, steps = np.argsort(wanted, kind="stable"), gap * np.arange(len(wanted))
    slack = wanted[order] - steps  # they are far enough apart if this never falls
    slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return (slack.clip(-reach, reach - gap * (len(wanted) - 1)) + steps)[np.argsort(order)]


def apart_by_side(ax: Axes, wanted: Array, left: Array, reach: float = np.inf) -> Array:
    """Heights for the names on the left and on the right, a line of text apart on each side."""
    heights, line = wanted.copy(), 18 * np.ptp(ax.get_ylim()) / ax.bbox.height
    for side in (left, ~left):
        heights[side] = apart(wanted[side], line, reach)
    return heights


def leaders(ax: Axes, starts: Array, ends: Array, **look: Any) -> None:
    """Dotted lines from marks to their names."""
    segments(ax, starts, ends, color=GREY, linewidth=0.8, linestyle=":", **look)
