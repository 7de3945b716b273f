"""Numbers that a DataFrame holds as text. A typo is refused: it must not cost a whole variable."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.tables import names as hints
from pedagogy.tables.cells import EMPTY, MISSING, NUMBER, WORD, classify, holds_numbers, is_code
from pedagogy.wording import listing


def with_numbers(frame: pd.DataFrame, profile: list[Hashable]) -> tuple[pd.DataFrame, Array]:
    """The table with such columns as floats, and which rows have words in place of every number.

    A transposed table has those rows where its columns of text were.
    """
    wordy = np.zeros(len(frame), dtype=bool)
    frame = frame.infer_objects()
    free = ~frame.columns.isin(profile)
    if unreal := [name for name, dtype in frame.dtypes[free].items() if dtype.kind == "c"]:
        message = ngettext(
            "Column {names} holds complex numbers. Give real ones.",
            "Columns {names} hold complex numbers. Give real ones.",
            len(unreal),
        )
        raise DataError(message.format(names=listing(unreal)), id="complex-numbers")
    places = [j for j in np.flatnonzero(free) if is_text(frame.iloc[:, j])]
    values, kind, meant = read_cells(frame.iloc[:, places].to_numpy(dtype=object))
    if not meant.any():
        return frame, wordy
    columns, values, kind = frame.columns[places][meant], values[:, meant], kind[:, meant]
    if len(columns) > 1:
        wordy = (kind <= WORD).all(axis=1) & ((kind == WORD).mean(axis=1) >= 0.5)
        wordy &= frame.loc[:, numeric(frame) & free].isna().all(axis=1).to_numpy()
    refuse_typos(frame[columns], np.isnan(values) & (kind != EMPTY) & ~wordy[:, None])
    parts = [frame.drop(columns=columns), pd.DataFrame(values, frame.index, columns)]
    return pd.concat(parts, axis=1)[frame.columns], wordy


def numeric_part(frame: pd.DataFrame) -> pd.DataFrame:
    """Every column of numbers, or of True and False, whether or not it would be active."""
    if all_numeric(frame):
        return frame
    frame = with_numbers(frame, [])[0]
    yes_no = [name for name in frame.columns[~numeric(frame)] if is_yes_no(frame[name])]
    frame = frame.astype(dict.fromkeys(yes_no, "boolean")).astype(dict.fromkeys(yes_no, float))
    if not numeric(frame).any():
        message = _("There is no numeric column among {names}.")
        raise DataError(message.format(names=listing(frame.columns)), id="no-numeric-column")
    return frame.loc[:, numeric(frame)]


def all_numeric(frame: pd.DataFrame) -> bool:
    return all(dtype.kind in "iuf" for dtype in set(frame.dtypes.to_numpy()))


def numeric(frame: pd.DataFrame) -> Array:
    return np.array([dtype.kind in "iuf" for dtype in frame.dtypes.to_numpy()], dtype=bool)


def is_text(column: pd.Series) -> bool:
    """Categories, dates, and yes and no are not."""
    return pd.api.types.is_string_dtype(column.dtype) and not is_yes_no(column)


def is_yes_no(column: pd.Series) -> bool:
    return pd.api.types.infer_dtype(column) == "boolean"


def read_cells(cells: Array) -> tuple[Array, Array, Array]:
    """The value and the kind of each cell, and which columns were meant to hold numbers."""
    try:
        codes, distinct = pd.factorize(cells.ravel())  # each distinct cell is read once
    except TypeError:
        message = _("Some cells hold whole lists. Give one value to a cell.")
        raise DataError(message, id="lists-in-cells") from None
    values = np.array([*map(as_number, distinct), np.nan])
    text, kind = classify([*(str(cell).replace("\0", "") for cell in distinct), ""], ())
    kind[~np.isnan(values)] = NUMBER
    kind[[k for k in np.flatnonzero(kind == MISSING) if text[k].lower() == "nan"]] = EMPTY
    codes = codes.reshape(cells.shape)
    meant = np.array([is_meant(text[column], kind[column]) for column in codes.T], dtype=bool)
    # Among numbers, the word Total is the name of its row.
    words = [k for k in np.unique(codes[:, meant]) if kind[k] == WORD]
    kind[[k for k in words if hints.SUMMARY.fullmatch(text[k])]] = EMPTY
    return values[codes], kind[codes], meant


def is_meant(text: Array, kind: Array) -> bool:
    return not kind.any() or holds_numbers(text, kind) and not is_code(text)


def as_number(cell: Any) -> float:
    try:
        # Python would read the code 2020_01 as 202001, and True as 1.
        return np.nan if isinstance(cell, bool) or "_" in str(cell) else float(cell)
    except (TypeError, ValueError):
        return np.nan


def refuse_typos(frame: pd.DataFrame, unread: Array) -> None:
    if unread.any():
        j = unread.any(axis=0).argmax()
        name, cells = frame.columns[j], frame.iloc[unread[:, j], j]
        typo = _("{cell} in row {row}")
        typos = (typo.format(cell=repr(cell), row=row) for row, cell in cells.items())
        message = _(
            "Column {name} looks numeric but has {typos}. Correct the cells (pg.read_table "
            "understands decimal commas and marks such as NA), or pass profile={labels} if the "
            "column holds categories."
        ).format(name=name, typos=listing(typos, len(cells)), labels=[name])
        raise DataError(message, id="text-among-numbers")
