"""Whatever a user passes in becomes a DataFrame, a label or an option, or is refused."""

from collections.abc import Hashable, Iterable
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.wording import listing, quoted

TableLike = Any  # a DataFrame, an array or a nested list
Labels = Iterable[Hashable] | Hashable | None
Missing = Literal["error", "drop", "zero"]
# What a set of labels stands for. It picks the sentence that refuses an unknown one.
Kind = Literal[
    "row", "column", "variable", "profile variable", "category",
    "component", "axis name", "eigenvalue", "factor",
]  # fmt: skip

MISSING = get_args(Missing)
MAX_CELLS = 100_000_000
# Keys of attrs, which pandas hands down to a table's pieces.
RESULT = "result"  # the name of the result that it came from
NUMBERED = "numbered"  # how many rows there were, if their labels were made up


def as_frame(table: TableLike) -> pd.DataFrame:
    """Label an unlabelled table as the lessons do: rows 1 to n, columns x1 to xp."""
    if isinstance(table, pd.DataFrame | pd.Series | dict):
        frame = table if isinstance(table, pd.DataFrame) else labelled_frame(table)
    else:
        cells = as_cells(table)
        n, p = cells.shape
        refuse_oversized(n, p)
        names = [f"x{j}" for j in range(1, p + 1)]
        frame = pd.DataFrame(cells, pd.RangeIndex(1, n + 1), names, copy=False)
    refuse_oversized(*frame.shape)
    if frame.empty:
        message = _("The table is empty: it is {n} × {p}, in rows by columns.")
        raise DataError(message.format(n=len(frame), p=frame.shape[1]), id="empty-table")
    if frame.columns.has_duplicates:
        twins = frame.columns[frame.columns.duplicated()].unique()
        message = _("More than one column is called {names}. Rename them.")
        raise DataError(message.format(names=listing(twins)), id="repeated-columns")
    return frame


def numbering(table: TableLike) -> int:
    """How many rows were numbered for want of labels: 0 if the labels are the user's own."""
    if isinstance(table, pd.DataFrame | pd.Series):
        n = table.attrs.get(NUMBERED, 0)
        return n if n and table.index.isin(range(1, n + 1)).all() else 0
    return 0 if isinstance(table, dict) else len(table)


def labelled_frame(columns: pd.Series | dict[Hashable, Any]) -> pd.DataFrame:
    try:
        return pd.DataFrame(columns)
    except (TypeError, ValueError):
        message = _("Every column must be a list, and all of the same length.")
        raise DataError(message, id="uneven-columns") from None


def as_cells(table: TableLike) -> Array:
    """A two-dimensional array; the cells of a nested list keep their own types."""
    if isinstance(table, np.ma.MaskedArray):
        table = np.ma.filled(table.astype(float), np.nan)
    try:
        cells = np.asarray(table, dtype=None if isinstance(table, np.ndarray) else object)
    except ValueError:  # a list of tables
        cells = np.empty(0)
    if cells.ndim == 2:
        return cells
    if cells.ndim == 1 and len(cells) and all(np.ndim(row) == 1 for row in cells):
        odd = next(i for i, row in enumerate(cells) if len(row) != len(cells[0]))
        message = ngettext(
            "Row {row} has {count} value but row 1 has {due}. "
            "Give every row the same length, with None for an empty cell.",
            "Row {row} has {count} values but row 1 has {due}. "
            "Give every row the same length, with None for an empty cell.",
            len(cells[odd]),
        ).format(row=odd + 1, count=len(cells[odd]), due=len(cells[0]))
        raise DataError(message, id="uneven-rows")
    message = _(
        "Expected a table with rows and columns: a DataFrame, a 2-D array or a list of rows. "
        "To load a file, call pg.read_table(path) first."
    )
    raise DataError(message, id="not-a-table")


def refuse_oversized(n: int, p: int) -> None:
    if n * p > MAX_CELLS:
        message = _(
            "The table has {n:,} × {p:,} cells; the limit is {limit:,}. Analyse a sample."
        ).format(n=n, p=p, limit=MAX_CELLS)
        raise DataError(message, id="too-many-cells")


def one_of(option: str, value: object, allowed: Iterable[object]) -> None:
    """Refuse a misspelt option instead of quietly taking a default."""
    choices = list(allowed)
    if not (value is None or np.isscalar(value)) or value not in choices:
        message = _("{option}={value} is not one of {allowed}.").format(
            option=option, value=quoted(value), allowed=listing(map(repr, choices), most=12)
        )
        raise DataError(message, id="unknown-option")


def is_count(value: object) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool)


def check_seed(seed: int) -> None:
    if not is_count(seed) or not 0 <= seed < 2**32:
        message = _("seed={seed} must be a whole number from 0 up.").format(seed=quoted(seed))
        raise DataError(message, id="bad-seed")


def several(wanted: Labels, labels: pd.Index) -> list[Any]:
    """One label or several, as a list."""
    if wanted is None:
        return []
    if isinstance(wanted, pd.DataFrame) or getattr(wanted, "ndim", 1) != 1:
        return [wanted]
    one = isinstance(wanted, tuple) and labels.dtype.kind == "O" and is_label(wanted, labels)
    return [wanted] if one or not pd.api.types.is_list_like(wanted) else list(wanted)  # type: ignore[arg-type]


def is_label(name: Any, labels: pd.Index) -> bool:
    # True would pass for the label 1.
    mistaken = isinstance(name, bool | np.bool_) and labels.dtype.kind in "iuf"
    return pd.api.types.is_hashable(name) and not mistaken and name in labels


def among(labels: pd.Index, chosen: list[Hashable]) -> Array:
    return labels.isin(chosen) if chosen else np.zeros(len(labels), dtype=bool)


def known(wanted: Labels, labels: pd.Index, kind: Kind) -> list[Hashable]:
    """One label or several, as a list, all of which the table must have."""
    if not (names := several(wanted, labels)):
        return []
    if unknown := [name for name in names if not is_label(name, labels)]:
        message = no_such(kind, len(unknown)).format(
            names=listing(map(quoted, unknown), len(unknown)),
            labels=listing(map(repr, labels), len(labels), 12),
        )
        raise DataError(message, id=f"unknown-{kind.replace(' ', '-')}")
    if isinstance(labels, pd.MultiIndex | pd.DatetimeIndex | pd.PeriodIndex | pd.IntervalIndex):
        # "2020-01" or an outer level stands for the labels that `.loc` would pick.
        at = np.arange(len(labels))
        return [x for name in names for x in labels[np.ravel(at[labels.get_loc(name)])]]
    return list(names)


def no_such(kind: Kind, n: int) -> str:
    """The refusal of n unknown labels. Only rows and columns are asked for several at a time."""
    return {
        "row": ngettext(
            "The table has no row {names}. Name its rows by their labels: {labels}.",
            "The table has no rows {names}. Name its rows by their labels: {labels}.",
            n,
        ),
        "column": ngettext(
            "The table has no column {names}. Name its columns by their labels: {labels}.",
            "The table has no columns {names}. Name its columns by their labels: {labels}.",
            n,
        ),
        "variable": _(
            "The table has no variable {names}. Name its variables by their labels: {labels}."
        ),
        "profile variable": _(
            "The table has no profile variable {names}. "
            "Name its profile variables by their labels: {labels}."
        ),
        "category": _(
            "The table has no category {names}. Name its categories by their labels: {labels}."
        ),
        "component": _(
            "The table has no component {names}. Name its components by their labels: {labels}."
        ),
        "axis name": _("The table has no axis {names}. Name its axes by their labels: {labels}."),
        "eigenvalue": _(
            "The table has no eigenvalue {names}. Name its eigenvalues by their labels: {labels}."
        ),
        "factor": _("The table has no factor {names}. Name its factors by their labels: {labels}."),
    }[kind]


def position(label: Hashable, labels: pd.Index, kind: Kind) -> int:
    """Where a label stands. Among names, a whole number counts from 1 as on the blackboard."""
    counts = isinstance(label, int | np.integer) and labels.dtype.kind not in "iuf"
    if counts and label not in labels and label in range(1, len(labels) + 1):
        return range(1, len(labels) + 1).index(label)  # type: ignore[arg-type]
    return int(labels.get_indexer_for(known([label], labels, kind))[0])


def cells_at(where: Array, frame: pd.DataFrame) -> str:
    """Name the cells that a mask points to."""
    cells, place = np.argwhere(where), _("(row {row}, column {column})")
    names = (place.format(row=frame.index[i], column=frame.columns[j]) for i, j in cells)
    return listing(names, len(cells))
