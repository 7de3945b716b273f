"""A figure as plain data for the player: a backdrop, and frames to lay over it.

Both are layers, with places in the figure's pixels from its top left corner:

    svg      markup
    grips    [{label, box: [left, top, width, height], at: [x, y] or None, color, anywhere}]
    names    [{names: [...], xy: [x, y, x, y, ...]}]

A backdrop also has its `size` and `description`, and a frame its `caption`, as HTML.
"""

from collections.abc import Hashable, Sequence
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from pedagogy.widgets.pointing import Grip, Names
from pedagogy.widgets.vectors import Vectors, css_colour, rounded
from pedagogy.wording import hide_dollars

Layer = dict[str, Any]
BACKDROPS = 8  # how many to keep, for an explorer whose axes change


class Camera:
    """Takes the layers of one figure."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.vectors = figure, Vectors(figure)
        self.backdrops: dict[Hashable, Layer] = {}

    def backdrop(self, moving: Sequence[Artist] = ()) -> Layer:
        """The figure without its moving parts, for the axes as they stand."""
        key = tuple(map(setting, self.figure.axes))
        for ax in self.figure.axes:
            ax.apply_aspect()
        if key not in self.backdrops:
            if len(self.backdrops) == BACKDROPS:
                del self.backdrops[next(iter(self.backdrops))]
            papers = [self.figure.patch, *(ax.patch for ax in self.figure.axes)]
            hidden = [a for a in (*moving, *filter(is_white, papers)) if a.get_visible()]
            for artist in hidden:
                artist.set_visible(False)
            try:
                self.backdrops[key] = self.layer([self.figure], parts(self.figure)) | {
                    "size": self.figure.bbox.size.tolist(),
                    "description": getattr(self.figure, "description", ""),
                }
            finally:
                for artist in hidden:
                    artist.set_visible(True)
        return self.backdrops[key]

    def frame(self, moving: Sequence[Artist], caption: str) -> Layer:
        drawn = sorted(moving, key=Artist.get_zorder)
        return self.layer(drawn, moving) | {"caption": as_html(caption)}

    def layer(self, drawn: Sequence[Artist], others: Sequence[Artist]) -> Layer:
        svg, shown = self.vectors.markup(drawn), [a for a in others if a.get_visible()]
        return {
            "svg": svg,
            "grips": [self.grip(a) for a in shown if isinstance(a, Grip)],
            "names": [self.names(a) for a in shown if isinstance(a, Names)],
        }

    def to_page(self, ax: Any) -> Any:
        return ax.transData + self.vectors.flip

    def grip(self, grip: Grip) -> dict[str, Any]:
        ax: Any = grip.axes
        at = None if grip.xy is None else self.to_page(ax).transform(grip.xy)
        return {
            "label": grip.label,
            "box": self.vectors.place(ax.bbox),
            "at": None if at is None else rounded(np.nan_to_num(at)),
            "color": css_colour(to_rgb(grip.color)),
            "anywhere": grip.anywhere,
        }

    def names(self, marks: Names) -> dict[str, Any]:
        """Those that are in their panel: nobody can point at the others."""
        left, top, width, height = self.vectors.place(marks.axes.bbox)  # type: ignore[union-attr]
        xy = self.to_page(marks.axes).transform(marks.xy)
        inside = ((xy >= (left - 1, top - 1)) & (xy <= (left + width + 1, top + height + 1))).all(1)
        names = [name for name, seen in zip(marks.names, inside, strict=True) if seen]
        return {"names": names, "xy": xy[inside].round().astype(int).ravel().tolist()}


def parts(figure: Figure) -> list[Artist]:
    return [artist for ax in figure.axes for artist in ax.get_children()]


def is_white(patch: Any) -> bool:
    """White paper is left out, so that the page shows through in any theme."""
    return tuple(patch.get_facecolor()) == (1, 1, 1, 1)


def setting(ax: Axes) -> Hashable:
    """Everything about a pair of axes that `draw` may change and the backdrop shows."""
    return ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel(), ax.get_title()


def as_html(text: str) -> str:
    return hide_dollars(escape(text))
