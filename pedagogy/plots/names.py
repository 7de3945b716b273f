"""The names on a map: which ones to show, in what order to place them, and the room they need."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pedagogy.maths import Array
from pedagogy.plots.marks import MOST_LABELS, label, outermost, segments, settle
from pedagogy.plots.style import GREY, INK, axes_for, crosshair, frame, short

FEW_NAMES, MOST_ARROWS, MOST_OBSTACLES = 15, 30, 500


class Name(NamedTuple):
    text: object
    xy: Array
    colour: str
    bold: bool


def named(xy: Array, names: pd.Index, colour: str = INK, bold: bool = False) -> list[Name]:
    """Names for some points, or for the outermost of many. The most crowded choose first."""
    rows = outermost(xy, few=5 if names.dtype.kind == "i" else 12)  # row numbers say less
    gaps = np.linalg.norm(xy[rows, None] - xy[rows], axis=2)
    crowding = np.sort(gaps, axis=1)[:, :4].sum(axis=1)
    return [Name(names[i], xy[i], colour, bold) for i in rows[np.argsort(crowding, kind="stable")]]


def longest(tips: Array) -> Array:
    """The arrows worth drawing: all of a few, and the 12 longest of many."""
    lengths = np.hypot(*tips.T)
    drawable = np.flatnonzero(np.isfinite(lengths))
    if len(drawable) <= MOST_ARROWS:
        return drawable
    return np.sort(drawable[np.argsort(-lengths[drawable], kind="stable")[:12]])


def map_axes(ax: Axes | None, names: list[Name], *clouds: Array) -> Axes:
    """Equal scales around these points, on the user's axes or on new ones that suit the names."""
    height = int(np.clip(380 + 22 * (len(names) - FEW_NAMES), 380, 600))
    letters = max((len(short(name.text)) for name in names), default=0)
    extra = 3 * (height - 380) // 2 + 20 * max(0, letters - 11)
    ax = axes_for(ax, min(720 + extra, 1050), height)
    crosshair(ax)
    frame(ax, *clouds, margin=0.08 if len(names) <= FEW_NAMES else 0.03)
    # Of the width that the cloud leaves over, take enough for a name on either side.
    middle, width = np.mean(ax.get_xlim()), np.ptp(ax.get_xlim())
    pixel = np.ptp(ax.get_ylim()) / ax.bbox.height
    spare = max(0, ax.bbox.width * pixel - width)
    width += min(spare, 2 * pixel * ax.figure.dpi * (0.3 + 0.1 * letters))  # a letter is 0.1 inch
    ax.set_xlim(middle - width / 2, middle + width / 2)
    return ax


def type_size(names: list[Name]) -> int:
    return 11 if len(names) <= FEW_NAMES else 10 if len(names) <= MOST_ARROWS else 9


def write(ax: Axes, names: list[Name], points: Array, tips: Array | None = None) -> None:
    """Place the names clear of each other, of the points and of the arrows to these tips."""
    if not names:
        return
    texts, places, colours, bold = zip(*names, strict=True)
    x, y = np.vstack([places, points[:: len(points) // MOST_OBSTACLES + 1]]).T
    look: dict[str, Any] = {"x_scatter": x, "y_scatter": y, "textcolor": list(colours)}
    look["fontweight"] = ["bold" if b else "normal" for b in bold]
    if len(points) > MOST_LABELS:  # some names will lie on the cloud
        look["bbox"] = {"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0}
    if tips is not None and len(tips):
        look["x_lines"], look["y_lines"] = ([[0, end] for end in ends] for ends in tips.T)
    label(ax, np.array(places), texts, type_size(names), **look)


def write_around_circle(ax: Axes, names: list[Name]) -> None:
    """Give each name a line of its own outside the unit circle: inside, a fan leaves no room."""
    from scipy.optimize import linear_sum_assignment  # slow to import; only this needs it

    settle(ax)
    size = type_size(names)
    pairs = max(1, int(ax.bbox.height / ax.figure.dpi * 72 / (2.5 * size)))
    y = np.linspace(-1.02, 1.02, 2 * pairs)  # an even number of lines, so none is on the axis
    x = np.sqrt(1.12**2 - y**2)
    slots, tips = np.r_[np.c_[x, y], np.c_[-x, y]], np.array([name.xy for name in names])
    # The least total of squared lengths keeps the names in the order of their arrows' tips.
    who, where = linear_sum_assignment(((tips[:, None] - slots) ** 2).sum(axis=2))
    segments(ax, tips[who], slots[where], color=GREY, linewidth=0.8, linestyle=":")
    for i, (x, y) in zip(who, slots[where], strict=True):
        side = "left" if x > 0 else "right"
        ax.text(x, y, short(names[i].text), size=size, color=names[i].colour, ha=side, va="center")
