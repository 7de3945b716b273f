"""A file as a rectangle of classified cells, and the limits on its size."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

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


def run(places: np.ndarray) -> np.ndarray | slice:
    """Ascending places as a slice if they are adjacent, since a slice copies nothing."""
    adjacent = len(places) and places[-1] - places[0] == len(places) - 1
    return slice(places[0], places[-1] + 1) if adjacent else places


def crossing(rows: np.ndarray | slice, columns: Iterable[int]) -> tuple[Any, Any]:
    """The index of the cells where these ascending rows and columns cross."""
    i, j = rows if isinstance(rows, slice) else run(rows), run(np.fromiter(columns, dtype=int))
    return (i, j) if isinstance(i, slice) or isinstance(j, slice) else (i[:, None], j)


class Text:
    """An array of strings, held as places in a list, so that cells without text cost little."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.codes, self.words = np.zeros(shape, np.int32, order="F"), np.array([""], dtype=object)

    def add(self, words: np.ndarray) -> int:
        """Lengthen the list, and return the code of the first new word."""
        first = len(self.words)
        self.words.resize(first + len(words), refcheck=False)  # in place: it may be very long
        self.words[first:] = words
        return first

    def __getitem__(self, at: Any) -> Any:
        return self.words[self.codes[at]]

    def __setitem__(self, at: Any, cells: np.ndarray | list[str]) -> None:
        self.codes[at] = self.add(np.asarray(cells, dtype=object)) + np.arange(len(cells))


@dataclass
class Grid:
    """Cells by position, with the choices made so far in reading them."""

    text: Text
    kind: np.ndarray
    values: np.ndarray  # NaN until a cell is converted
    lines: np.ndarray  # each row's number in the file, from 1
    widths: np.ndarray  # how many cells each row was written with
    # Where these cross, pandas may have given a cell its value and left it no text.
    parsed_rows: np.ndarray
    parsed_columns: set[int] = field(default_factory=set)
    separator: str = ""  # none in a workbook
    quoted: bool = False
    choices: list[Sentence] = field(default_factory=list)

    @classmethod
    def blank(cls, rows: int, columns: int) -> "Grid":
        check_size(rows, columns)
        shape = rows, columns
        kind, values = np.full(shape, EMPTY, np.int8, "F"), np.full(shape, np.nan, order="F")
        lines, widths = np.arange(1, rows + 1), np.full(rows, columns)
        return cls(Text(shape), kind, values, lines, widths, np.zeros(rows, dtype=bool))

    @property
    def layers(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.text.codes, self.kind, self.values

    def widen(self, columns: int) -> None:
        rows, width = self.kind.shape
        if columns > width:
            wider = Grid.blank(rows, columns)
            for new, old in zip(wider.layers, self.layers, strict=True):
                new[:, :width] = old
            self.text.codes, self.kind, self.values = wider.layers

    def kinds(self, rows: np.ndarray) -> np.ndarray:
        """The kinds of cell in these ascending rows, to be read and not written."""
        return self.kind[run(rows)]

    def strings(self, rows: np.ndarray | int, columns: slice | int) -> list[str]:
        """One row or column as text, with the numbers that came without any written out."""
        cells, values = self.text[rows, columns], self.values[rows, columns]
        bare = (self.text.codes[rows, columns] == 0) & ~np.isnan(values)
        cells[bare] = [f"{value:.15g}" for value in values[bare].tolist()]
        return cells.tolist()

    def first_spelt(self, rows: np.ndarray) -> np.ndarray:
        """Those of these rows that come before any that pandas read."""
        parsed = self.parsed_rows[run(rows)]
        return rows[: parsed.argmax()] if parsed.any() else rows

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
