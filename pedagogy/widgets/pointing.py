"""What a pointer can do on a picture: drag a handle, drag across a panel, or ask a mark's name.

Each is an artist that draws nothing, so it belongs to the backdrop or to one frame as any other.
"""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from pedagogy.maths import Array
from pedagogy.plots.style import RED

Move = Callable[[float, float], dict[str, Any]]


class Grip(Artist):
    """Something to drag: the handle at `xy` or, without one, the whole panel."""

    def __init__(
        self, move: Move, label: str, xy: Array | None, color: Any = RED, anywhere: bool = False
    ) -> None:
        super().__init__()
        self.move, self.label, self.xy, self.color, self.anywhere = move, label, xy, color, anywhere
        self.set_in_layout(False)

    def values(self, to_data: Transform, start: Array, now: Array) -> dict[str, Any]:
        """What a drag between two places on the page asks of the controls."""
        start, now = to_data.transform([start, now])
        x, y = map(float, now - start if self.xy is None else now)
        return self.move(x, y)


class Names(Artist):
    """Who is at each of some points."""

    def __init__(self, xy: Array, names: list[str]) -> None:
        super().__init__()
        self.xy, self.names = xy, names
        self.set_in_layout(False)


def handle(
    ax: Axes, xy: Any, move: Move, label: str, color: Any = RED, anywhere: bool = False
) -> None:
    """A ring at `xy`. Dragged to (x, y), it gives the controls the values in `move(x, y)`.

    `label` is its tooltip. With `anywhere`, a mouse pressed anywhere in the panel fetches it.
    """
    ax.add_artist(Grip(move, label, np.asarray(xy, dtype=float), color, anywhere))


def surface(ax: Axes, move: Move, label: str) -> None:
    """Dragging anywhere in the panel by (dx, dy) gives the controls `move(dx, dy)`."""
    ax.add_artist(Grip(move, label, None))


def name_marks(ax: Axes, xy: Any, names: Iterable[Any]) -> None:
    """Pointing near one of these points shows its name, and lights every point of that name."""
    ax.add_artist(Names(np.asarray(xy, dtype=float).reshape(-1, 2), [str(name) for name in names]))
