"""The size and the limits of a map, which leave room for its names."""

import numpy as np
from matplotlib.axes import Axes

from pedagogy.maths import Array
from pedagogy.plots.names import FEW_NAMES, Name, Names, halves, places
from pedagogy.plots.panel import Panel, Setting
from pedagogy.plots.style import crosshair
from pedagogy.plots.ticks import scales

MAP_WIDTH = 660  # pixels


def map_panel(
    ax: Axes | None, names: list[Name], width: int = MAP_WIDTH, height: int = 400
) -> Panel:
    """A panel for a map: on the user's axes, or on new ones that suit the names."""
    letters = min(30, max((len(name.text) for name in names), default=0))
    more = int(np.clip(16 * (len(names) - FEW_NAMES) + 8 * max(0, letters - 20), 0, 600 - height))
    more = max(more, 6 * (letters - 20))
    panel = Panel(ax, min(width + more + 12 * max(0, letters - 14), 1000), height + more)
    crosshair(panel.ax)
    scales(panel)
    return panel


class Frame:
    """Equal scales that fill a panel, with room for these clouds and for the names around them."""

    def __init__(self, panel: Panel, names: Names, *clouds: Array) -> None:
        everything = [cloud for cloud in (*clouds, places(names.arrows)) if len(cloud)]
        corners = np.array([f(c, axis=0) for c in everything for f in (np.nanmin, np.nanmax)])
        self.panel, self.names = panel, names
        self.corners = np.array([corners.min(axis=0), corners.max(axis=0)])
        panel.ax.set_aspect("equal")
        panel.ax.set(xlim=(0, 1), ylim=(0, 1))
        self.limits = Setting(panel.ax, "xlim"), Setting(panel.ax, "ylim")
        self.show(self.corners, np.full((2, 2), 20.0), np.full((2, 2), 20.0), 0.8 * panel.room)
        panel.ax.apply_aspect()
        panel.within.append(self.fit)

    def fit(self) -> None:
        """Each mark claims some points before it and after it, across and up."""
        names, box = self.names, self.panel.box
        arrows, points, sides, crowded = names.letter(*box)
        em, tips = points.font.size, places(names.arrows)
        # Should the names go in columns, those stand beyond every tip or, if crowded, everything.
        beyond = self.corners if crowded else tips
        ends = np.where(sides > 0, beyond[:, 0].max(initial=0), beyond[:, 0].min(initial=0))
        xy, size, side = np.c_[ends, tips[:, 1]], 2 * halves(arrows) + (1.2 + 0.3j) * em, sides
        if len(names.points) <= FEW_NAMES:  # many names must find room among the points
            xy, size = np.r_[xy, places(names.points)], np.r_[size, halves(points) + em]
            side = np.r_[side, np.where(places(names.points)[:, 0] < 0, -1, 1)]
        edge = np.full((2, 2), 1.2 * em + 0.02 * box.min())
        before = np.r_[edge, np.c_[size.real * (side < 0), size.imag / 2]]
        after = np.r_[edge, np.c_[size.real * (side > 0), size.imag / 2]]
        self.show(np.r_[self.corners, xy], before, after, box)

    def show(self, xy: Array, before: Array, after: Array, box: Array) -> None:
        # For every two marks: scale × the gap between them + their claims ≤ the box.
        gaps = xy[:, None] - xy
        spare = np.maximum(box - after[:, None] - before, 0.2 * box)
        scale = (spare[gaps > 0] / gaps[gaps > 0]).min() if (gaps > 0).any() else box.min()
        middle = ((scale * xy - before).min(axis=0) + (scale * xy + after).max(axis=0)) / 2
        for limit, centre, length in zip(self.limits, middle, box, strict=True):
            limit.set(((centre - length / 2) / scale, (centre + length / 2) / scale))
