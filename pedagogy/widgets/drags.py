"""The gestures that explorers share: turning about the origin, and sliding along a path."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pedagogy.maths import Array
from pedagogy.maths.eigen import turn
from pedagogy.plots.style import PALE
from pedagogy.widgets.pointing import Move, handle
from pedagogy.widgets.scenes import within


def rotation(degrees: float) -> Array:
    """Two perpendicular axes, as columns, turned anticlockwise from the first two."""
    return turn(np.radians(degrees))


def heading(x: float, y: float) -> float:
    """A vector's angle in degrees, from −180 to 180."""
    return float(np.degrees(np.arctan2(y, x)))


def turning(control: str, low: float = 0, period: float = 360, ahead: float = 0) -> Move:
    """Set an angle, from `low` up, by a handle that stands `ahead` degrees further round."""
    return lambda x, y: {control: (heading(x, y) - ahead - low) % period + low}


def along(control: str, values: Any, places: Array) -> Move:
    """Choose the value at which the handle would be nearest to the pointer."""
    return lambda x, y: {control: values[np.hypot(*(places - (x, y)).T).argmin()]}


def track(ax: Axes, places: Array) -> Array:
    """Draw the path of a handle that can go nowhere else, and return it."""
    ax.plot(*places.T, color=PALE, linewidth=5, alpha=0.4, solid_capstyle="round", zorder=0)
    return places


def rider(ax: Axes, xy: Any, control: str, label: str, color: str) -> None:
    """A dot that is dragged along a curve, whose horizontal axis is a control."""
    place = within(ax, xy, color)[0]
    ax.plot(*place, "o", color=color, markersize=8, clip_on=False, zorder=3)
    handle(ax, place, lambda x, y: {control: x}, label, color, anywhere=True)
