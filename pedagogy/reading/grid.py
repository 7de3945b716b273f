"""A file as a rectangle of classified cells, and the limits on its size."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.tables.cells import EMPTY
from pedagogy.wording import Sentence, listing

MAX_BYTES = 220_000_000
MAX_CELLS, MAX_ROWS, MAX_COLUMNS = 12_000_000, 1_100_000, 50_000
FORMATS = N_("Save it as CSV, tab-separated text, .xlsx, .xls or .ods.")
BLOCK = 250_000  # cells handled at a time, which bounds the scratch memory
REASONS_TO_SKIP = {
    "asked": N_("as asked"),
    "count": N_("the number of rows"),
    "title": N_("above the header"),
    "header": N_("the header again"),
    "note": N_("text without data, such as units or a note"),
}


def check_size(rows: int, columns: int, size: int = 0) -> None:
    if size > MAX_BYTES:
        message = _(
            "The file holds more than {limit} MB, which is the limit. "
            "Save only the rows and columns that you need."
        )
        raise DataError(message.format(limit=MAX_BYTES // 10**6), id="file-too-large")
    if rows * columns > MAX_CELLS or rows > MAX_ROWS or columns > MAX_COLUMNS:
        message = _(
            "The file spans at least {n:,} × {p:,} cells; the limit is {cells:,} cells, "
            "{rows:,} rows and {columns:,} columns. Delete any stray cells far from the table, or "
            "save only the part that you need."
        ).format(n=rows, p=columns, cells=MAX_CELLS, rows=MAX_ROWS, columns=MAX_COLUMNS)
        raise DataError(message, id="file-too-many-cells")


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
    choices: list[Sentence] = field(default_factory=list)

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

    def either(self, of_lines: str, of_rows: str) -> str:
        """The message in the user's terms: a text file has lines, and a workbook has rows."""
        return of_lines if self.separator else of_rows

    def say(self, id: str, message: str, **slots: object) -> None:
        """Record a choice."""
        self.choices.append(Sentence(message.format(**slots), id))

    def skipped(self, rows: np.ndarray, why: str) -> None:
        if n := len(rows):
            message = self.either(
                ngettext("Skipped line {lines}: {why}.", "Skipped lines {lines}: {why}.", n),
                ngettext("Skipped row {lines}: {why}.", "Skipped rows {lines}: {why}.", n),
            )
            lines = listing(self.lines[rows], n)
            self.say(f"skipped-{why}", message, lines=lines, why=_(REASONS_TO_SKIP[why]))
