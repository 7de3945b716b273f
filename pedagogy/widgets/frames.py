"""A figure as plain data for the player: a backdrop, and frames to lay over it.

Both are layers, with places in the figure's pixels from its top left corner:

    svg      markup
    grips    [{label, box: [left, top, width, height], at: [x, y] or None, color, anywhere}]
    names    [{names: [...], xy: [x, y, x, y, ...]}]

A backdrop also has its `size` and `description`, and a frame its `caption`, as HTML.
A frame that needs another backdrop than the one on show brings it along, under `on`.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from html import escape
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle

from pedagogy.widgets.pointing import Grip, Names
from pedagogy.widgets.vectors import Vectors, css_colour, rounded
from pedagogy.wording import hide_dollars

Layer = dict[str, Any]
BACKDROPS = 8  # how many to keep, for an explorer whose axes change
CROWD = 1000  # more markers than this in one artist go as an image


class Camera:
    """Takes the layers of one figure."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.vectors = figure, Vectors(figure)
        self.backdrops: dict[Hashable, Layer] = {}
        self.last: Hashable = None  # the setting for which the panels were last shaped

    def backdrop(self, moving: Sequence[Artist] = ()) -> Layer:
        """The figure without its moving parts, for the axes as they stand."""
        key = tuple(map(setting, self.figure.axes))
        if key != self.last:
            self.last = key
            for ax in self.figure.axes:
                ax.apply_aspect()
        if key not in self.backdrops:
            if len(self.backdrops) == BACKDROPS:
                del self.backdrops[next(iter(self.backdrops))]
            papers = [self.figure.patch, *(ax.patch for ax in self.figure.axes)]
            with meanwhile([*moving, *filter(is_white, papers)], "visible", False):
                self.backdrops[key] = self.layer([self.figure], parts(self.figure)) | {
                    "size": list(rounded(np.array(self.figure.bbox.size))),
                    "description": getattr(self.figure, "description", ""),
                }
        return self.backdrops[key]

    def frame(self, moving: Sequence[Artist], caption: str) -> Layer:
        return self.layer(moving, moving) | {"caption": as_html(caption)}

    def layer(self, drawn: Sequence[Artist], present: Sequence[Artist]) -> Layer:
        shown = [artist for artist in present if artist.get_visible()]
        with (
            meanwhile(filter(is_crowd, shown), "rasterized", True),
            meanwhile(filter(is_grid, shown), "interpolation", "none"),  # one pixel to a cell
        ):
            svg = self.vectors.markup(drawn)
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
    panels = [panel for ax in figure.axes for panel in (ax, *ax.child_axes)]
    return [artist for panel in panels for artist in panel.get_children()]


@contextmanager
def meanwhile(artists: Iterable[Any], name: str, value: Any) -> Iterator[None]:
    """Give some artists a property for the length of a `with` block."""
    with ExitStack() as undo:
        for artist in artists:
            assign = getattr(artist, f"set_{name}")
            undo.callback(assign, getattr(artist, f"get_{name}")())
            assign(value)
        yield


def is_crowd(artist: Artist) -> bool:
    """Would this be smaller and quicker as an image?"""
    if isinstance(artist, Line2D):
        return np.size(artist.get_xdata()) > CROWD and bool(MarkerStyle(artist.get_marker()))
    if isinstance(artist, Collection):
        return isinstance(artist, QuadMesh) or np.size(artist.get_offsets()) > 2 * CROWD
    return False


def is_grid(artist: Artist) -> bool:
    """An image, such as a heat map, with fewer cells than a panel has pixels."""
    return isinstance(artist, AxesImage) and max(artist.get_size()) <= 300


def is_white(patch: Any) -> bool:
    """White paper is left out, so that the page shows through in any theme."""
    return tuple(patch.get_facecolor()) == (1, 1, 1, 1)


def setting(ax: Axes) -> Hashable:
    """Everything about a pair of axes that `draw` may change and the backdrop shows."""
    return ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel(), ax.get_title()


def as_html(text: str) -> str:
    return hide_dollars(escape(text))
