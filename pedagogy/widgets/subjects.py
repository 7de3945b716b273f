"""What an explorer shows: the student's data or the newborns, how much of it, and by what names."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from pedagogy.analysis.moments import Moments, Spread, moments
from pedagogy.analysis.pca import PCA, Matrix, pca
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.plots.labels import variable_label
from pedagogy.plots.lettering import shortened
from pedagogy.plots.planes import plane
from pedagogy.tables.datasets import newborns
from pedagogy.tables.roles import validate
from pedagogy.tables.text import numeric_part
from pedagogy.tables.validation import Missing, TableLike, as_frame, known

MOST_DOTS = 400  # more would slow a drag and show nothing new; sums still use every row
MOST_VARIABLES = 6  # as many as fit side by side
LONGEST_LABEL = 40  # letters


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


def some(rows: Any) -> Any:
    """Evenly spaced rows, few enough to redraw at once."""
    return rows[:: -(-len(rows) // MOST_DOTS)]


def main_variables(fit: PCA) -> Array:
    """The variables that vary; of many, the few with most variance on the first plane."""
    pair, varying = plane(fit, (1, 2)), np.flatnonzero(fit.spread.s > 0)
    shown = fit.u[:, pair][varying] ** 2 @ fit.lam[pair]
    return np.sort(varying[np.argsort(-shown, kind="stable")[:MOST_VARIABLES]])


def row_names(labels: Iterable[Hashable]) -> list[str]:
    """What pointing at each individual says. A bare number would pass for a value."""
    row = _("row {number}")
    return [row.format(number=x) if isinstance(x, int | np.integer) else str(x) for x in labels]


def individuals(m: Moments) -> list[str]:
    """The names of `some` rows of a table."""
    return row_names(some(m.roles.individuals))


def abridged(names: Iterable[object]) -> list[str]:
    """Names short enough to label a control, and still different."""
    return shortened(list(map(str, names)), lambda name: len(name) <= LONGEST_LABEL)


def variables(m: Spread, chosen: Any = slice(None), unit: bool = False) -> list[str]:
    return [variable_label(name, m, unit) for name in m.variables[chosen]]
