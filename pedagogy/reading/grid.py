"""A file as a rectangle of classified cells, and the limits on its size."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pedagogy.errors import DataError
from pedagogy.tables.cells import EMPTY
from pedagogy.wording import listing

MAX_BYTES = 220_000_000
MAX_CELLS, MAX_ROWS, MAX_COLUMNS = 12_000_000, 1_100_000, 50_000
FORMATS = "Save it as CSV, tab-separated text, .xlsx, .xls or .ods."
BLOCK = 250_000  # cells handled at a time, which bounds the scratch memory


def check_size(rows: int, columns: int, size: int = 0) -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"The file holds more than {MAX_BYTES // 10**6} MB, which is the limit. "
            "Save only the rows and columns that you need."
        )
    if rows * columns > MAX_CELLS or rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise DataError(
            f"The file spans at least {rows:,} rows by {columns:,} columns; the limit is "
            f"{MAX_CELLS:,} cells, {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. Delete any stray "
            "cells far from the table, or save only the part that you need."
        )


def crossing(rows: np.ndarray, columns: Iterable[int]) -> tuple[np.ndarray, np.ndarray | slice]:
    """The index of the cells where these rows and these ascending columns cross."""
    j = np.fromiter(columns, dtype=int)
    adjacent = len(j) and j[-1] - j[0] == len(j) - 1  # a slice is several times faster
    return (rows, slice(j[0], j[-1] + 1)) if adjacent else (rows[:, None], j)


@dataclass
class Grid:
    """Cells by position, with the choices made so far in reading them."""

    text: np.ndarray
    kind: np.ndarray
    values: np.ndarray  # NaN until a cell is converted
    lines: np.ndarray  # each row's number in the file, from 1
    widths: np.ndarray  # how many cells each row was written with
    separator: str = ""  # none in a workbook
    quoted: bool = False
    choices: list[str] = field(default_factory=list)

    @classmethod
    def blank(cls, rows: int, columns: int) -> "Grid":
        check_size(rows, columns)
        shape = rows, columns
        text, values = np.empty(shape, dtype=object), np.full(shape, np.nan)
        text.fill("")
        kind = np.full(shape, EMPTY, dtype=np.int8)
        return cls(text, kind, values, np.arange(1, rows + 1), np.full(rows, columns))

    def widen(self, columns: int) -> None:
        rows, width = self.kind.shape
        if columns > width:
            wider = Grid.blank(rows, columns)
            for layer in "text", "kind", "values":
                getattr(wider, layer)[:, :width] = getattr(self, layer)
                setattr(self, layer, getattr(wider, layer))

    def strings(self, rows: np.ndarray | int, columns: slice | int) -> list[str]:
        """One row or column as text, with a workbook's numbers written out."""
        pairs = zip(self.text[rows, columns], self.values[rows, columns].tolist(), strict=True)
        return [text or ("" if value != value else f"{value:.15g}") for text, value in pairs]

    def place(self, rows: np.ndarray | list[int]) -> str:
        """Name rows as the user sees them: 'line 4' in a text file, 'rows 4, 5' in a workbook."""
        word = ("line" if self.separator else "row") + "s" * (len(rows) > 1)
        return f"{word} {listing(self.lines[rows], len(rows))}"

    def skipped(self, rows: np.ndarray, why: str) -> None:
        if len(rows):
            self.choices.append(f"Skipped {self.place(rows)}: {why}.")
