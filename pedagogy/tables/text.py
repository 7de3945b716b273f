"""Numbers that a DataFrame holds as text. A typo is refused: it must not cost a whole variable."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_complex_dtype, is_object_dtype, is_string_dtype

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.tables import names as hints
from pedagogy.tables.cells import (
    EMPTY,
    GARBLED,
    MISSING,
    NUMBER,
    WORD,
    classify,
    holds_numbers,
    is_code,
    numeric_columns,
)
from pedagogy.tables.validation import among
from pedagogy.wording import listing


def with_numbers(frame: pd.DataFrame, profile: list[Hashable]) -> tuple[pd.DataFrame, Array]:
    """The table with such columns as floats, and which rows have words in place of every number.

    A transposed table has those rows where its columns of text were.
    """
    wordy = np.zeros(len(frame), dtype=bool)
    frame = frame.infer_objects() if having(frame, is_object_dtype).any() else frame
    free = ~among(frame.columns, profile)
    if len(unreal := frame.columns[free & having(frame, is_complex_dtype)]):
        message = ngettext(
            "Column {names} holds complex numbers. Give real ones.",
            "Columns {names} hold complex numbers. Give real ones.",
            len(unreal),
        )
        raise DataError(message.format(names=listing(unreal)), id="complex-numbers")
    # Categories, dates, and yes and no are not text.
    places = np.flatnonzero(free & having(frame, is_string_dtype) & ~yes_no(frame))
    values, kind, meant = read_cells(objects(frame, places))
    if not meant.any():
        return frame, wordy
    places, values, kind = places[meant], values[:, meant], kind[:, meant]
    if len(places) > 1:
        wordy = (kind <= WORD).all(axis=1) & ((kind == WORD).mean(axis=1) >= 0.5)
        wordy &= frame.loc[:, numeric(frame) & free].isna().all(axis=1).to_numpy()
    refuse_typos(frame, places, np.isnan(values) & (kind != EMPTY) & ~wordy[:, None])
    return replaced(frame, places, values), wordy


def numeric_part(frame: pd.DataFrame) -> pd.DataFrame:
    """Every column of numbers, or of True and False, whether or not it would be active."""
    if all_numeric(frame):
        return frame
    frame = with_numbers(frame, [])[0]
    frame = as_floats(frame, np.flatnonzero(yes_no(frame)))
    if not numeric(frame).any():
        message = _("There is no numeric column among {names}.")
        raise DataError(message.format(names=listing(frame.columns)), id="no-numeric-column")
    return frame.loc[:, numeric(frame)]


# A table may have thousands of columns, and pandas is slow to hand them over one by one.


def having(frame: pd.DataFrame, test: Callable[[Any], bool]) -> Array:
    """Which columns have a dtype that passes a test."""
    return np.array([*map(cache(test), frame.dtypes.tolist())], dtype=bool)


def numeric(frame: pd.DataFrame) -> Array:
    return np.array([dtype.kind in "iuf" for dtype in frame.dtypes.to_numpy()], dtype=bool)


def all_numeric(frame: pd.DataFrame) -> bool:
    return all(dtype.kind in "iuf" for dtype in set(frame.dtypes.to_numpy()))


def yes_no(frame: pd.DataFrame) -> Array:
    """Which columns hold True and False. With an empty cell, pandas keeps those as objects."""
    found = having(frame, lambda dtype: dtype.kind == "b")
    if len(places := np.flatnonzero(having(frame, is_object_dtype))):
        found[places] = [infer_dtype(column) == "boolean" for column in objects(frame, places).T]
    return found


def objects(frame: pd.DataFrame, places: Array) -> Array:
    return (frame if len(places) == frame.shape[1] else frame.iloc[:, places]).to_numpy(object)


def replaced(frame: pd.DataFrame, places: Array, values: Array) -> pd.DataFrame:
    """The table with other values in some of its columns."""
    others = np.delete(np.arange(frame.shape[1]), places)
    parts = [frame.iloc[:, others], pd.DataFrame(values, frame.index, frame.columns[places])]
    return pd.concat(parts, axis=1).iloc[:, np.argsort([*others, *places])].__finalize__(frame)


def as_floats(frame: pd.DataFrame, places: Array) -> pd.DataFrame:
    """Numbers in place of True and False, or of categories that are numbers."""
    if not len(places):
        return frame
    cells = objects(frame, places)
    cells, values = np.where(pd.isna(cells), np.nan, cells), np.empty(cells.shape)
    for k, j in enumerate(places):
        try:
            values[:, k] = cells[:, k]
        except (TypeError, ValueError):
            message = _(
                "Column {name} holds text or dates, so it cannot be active. Write it as numbers."
            )
            raise DataError(message.format(name=frame.columns[j]), id="text-as-active") from None
    return replaced(frame, places, values)


# Cells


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
    meant = meant_as_numbers(text[codes], kind[codes])
    # Among numbers, the word Total is the name of its row.
    words = [k for k in pd.unique(codes[:, meant].ravel()) if kind[k] == WORD]
    kind[[k for k in words if hints.SUMMARY.fullmatch(text[k])]] = EMPTY
    return values[codes], kind[codes], meant


def meant_as_numbers(text: Array, kind: Array) -> Array:
    meant = numeric_columns(kind) | ~kind.any(axis=0)
    for j in np.flatnonzero(~meant & (kind >= GARBLED).any(axis=0)):
        meant[j] = holds_numbers(text[:, j], kind[:, j])
    meant[meant] = [not is_code(column) for column in text.T[meant]]
    return meant


def as_number(cell: Any) -> float:
    try:
        # Python would read the code 2020_01 as 202001, and True as 1.
        return np.nan if isinstance(cell, bool) or "_" in str(cell) else float(cell)
    except (TypeError, ValueError):
        return np.nan


def refuse_typos(frame: pd.DataFrame, places: Array, unread: Array) -> None:
    if unread.any():
        k = unread.any(axis=0).argmax()
        name, cells = frame.columns[places[k]], frame.iloc[unread[:, k], places[k]]
        typo = _("{cell} in row {row}")
        typos = (typo.format(cell=repr(cell), row=row) for row, cell in cells.items())
        message = _(
            "Column {name} looks numeric but has {typos}. Correct the cells (pg.read_table "
            "understands decimal commas and marks such as NA), or pass profile={labels} if the "
            "column holds categories."
        ).format(name=name, typos=listing(typos, len(cells)), labels=[name])
        raise DataError(message, id="text-among-numbers")
