"""What several explorers need: the student's data or the newborns, and a few quick marks."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.text import Text

from pedagogy.analysis.moments import Moments, moments
from pedagogy.analysis.pca import PCA, Matrix, pca
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import turn
from pedagogy.plots.marks import segments
from pedagogy.plots.style import BLUE, INK, short
from pedagogy.tables.datasets import newborns
from pedagogy.tables.roles import validate
from pedagogy.tables.text import numeric_part
from pedagogy.tables.validation import Missing, TableLike, as_frame, known

MOST_DOTS = 400  # more would slow a drag and show nothing new; sums still use every row


def two_columns(table: TableLike, x: Hashable, y: Hashable, missing: Missing) -> Moments:
    """Columns x and y: by default the table's first two numeric ones, or two of the newborns'."""
    frame = as_frame(newborns()[["x3", "x4", "x1", "x2"]] if table is None else table)
    named = known([name for name in (x, y) if name is not None], frame.columns, "column")
    wanted = numeric_part(frame[named]).columns if named else None
    roles = validate(frame[named] if len(named) == 2 else frame, missing="zero", active=wanted)[1]
    numeric = roles.variables
    spare = (name for name in numeric if name not in named)
    pair = [next(spare, None) if name is None else name for name in (x, y)]
    if not all(name in numeric for name in pair):
        message = _("This picture needs two numeric columns. Name them with x= and y=.")
        raise DataError(message, id="two-numeric-columns")
    found = moments(frame.loc[roles.is_data, pair], missing=missing, active=pair)
    found.refuse_constants()
    return found


def fit_or_newborns(data: TableLike | PCA, matrix: Matrix) -> PCA:
    """A PCA as given, or that of a table; by default the newborns', with the slides' signs."""
    if data is None:
        return pca(newborns(), matrix).flip(*((2, 3, 4) if matrix == "covariance" else (3,)))
    try:
        return data if isinstance(data, PCA) else pca(data, matrix)
    except DataError as refusal:
        remedy = _("For options, give the widget pg.pca(table, ...).")
        raise DataError(f"{refusal} {remedy}", id=refusal.id) from None


def some(rows: Array) -> Array:
    """Evenly spaced rows, few enough to redraw at once."""
    return rows[:: -(-len(rows) // MOST_DOTS)]


def unit(degrees: Any) -> Array:
    """The unit vector at an angle; for several angles, one in each row."""
    radians = np.radians(degrees)
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def rotation(degrees: float) -> Array:
    """Two perpendicular axes, as columns, turned anticlockwise from the first two."""
    return turn(np.radians(degrees))


def name_axes(ax: Axes, m: Moments, label: str = "{name}") -> None:
    across, up = (label.format(name=short(name)) for name in m.variables)
    ax.set(xlabel=across, ylabel=up)


def line_through(ax: Axes, point: Any, direction: Array, **look: Any) -> None:
    """A straight line from one edge of the axes to the other."""
    reach = direction * (np.ptp(ax.get_xlim()) + np.ptp(ax.get_ylim()))
    segments(
        ax,
        point - reach,
        point + reach,
        **{"linewidth": 2, "scalex": False, "scaley": False} | look,
    )


def bars(ax: Axes, heights: Any, at: Any = None, width: float = 0.6, color: Any = BLUE) -> None:
    """Bars as one artist: `Axes.bar` takes a millisecond for each."""
    at = np.arange(len(heights)) if at is None else at
    sides = ((x - width / 2, x + width / 2, h) for x, h in zip(at, heights, strict=True))
    boxes = [[(a, 0), (a, h), (b, h), (b, 0)] for a, b, h in sides]
    ax.add_collection(PolyCollection(boxes, facecolors=color), autolim=False)


def headline(ax: Axes, text: str, color: str = INK) -> Text:
    """A title that may change on every frame without redrawing the backdrop."""
    return ax.text(0.5, 1.03, text, ha="center", color=color, transform=ax.transAxes)
