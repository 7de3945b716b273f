"""Read a table from a file as people save it, and say what was decided on the way."""

import html
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.progress import busy
from pedagogy.reading import columns, layout, matrices
from pedagogy.reading.delimited import text_grid, text_lines
from pedagogy.reading.grid import MAX_BYTES, Grid, check_size, crossing
from pedagogy.reading.workbooks import SIGNATURES, workbook_grid
from pedagogy.tables.cells import EMPTY, NUMBER
from pedagogy.tables.validation import one_of
from pedagogy.wording import Sentence, hide_dollars, listing

Source = str | Path | bytes | memoryview | BinaryIO


class LoadedTable(pd.DataFrame):
    """A DataFrame whose preview lists the choices made in reading it. Its slices are plain ones."""

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{html.escape(line)}</li>" for line in self.attrs.get("choices", []))
        table = super()._repr_html_() or f"<pre>{html.escape(repr(self))}</pre>"
        return hide_dollars(f"<div>{table}<ul>{items}</ul></div>")


def read_table(
    source: Source,
    *,
    name: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | bool | None = None,
    labels: str | bool | None = None,
    skip: Collection[int] = (),
    keep: Collection[int] | bool = (),
    missing: Collection[str | float] = (),
    text: Collection[str] = (),
    diagonal: bool | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx, xls or ods file, from a path, bytes or a binary file called `name`.

    Every row and column of data is read. Which of them take part is for the analysis to say.
    Options are needed only when a refusal asks for one. Lines and sheets count from 1.

    sheet      the sheet's name or number
    encoding   for text that is not UTF-8, UTF-16 or Windows-1252
    separator  the character between cells
    decimal    "." or ",": settles numbers such as 1.234
    header     the line that names the columns, or False for none
    labels     the column that labels the rows: its name, True for the first, False for none
    skip       lines to leave out
    keep       lines that are data although they are short, or look like notes
    missing    further marks for a missing value, such as -999
    text       columns to keep as text
    diagonal   whether a triangular matrix includes its diagonal

    >>> table = read_table("sitio;peso\\nA;2,75\\nB;1.204,5".encode())
    >>> table["peso"].to_dict()
    {'A': 2.75, 'B': 1204.5}
    >>> table.attrs["choices"][1:3]
    ['Cells are separated by a semicolon.', 'The header is line 1.']
    """
    if isinstance(source, str | Path):
        name = name or Path(source).name
    try:
        one_of("decimal", decimal, (None, ".", ","))
        one_of("diagonal", diagonal, (None, True, False))
        if not (separator is None or isinstance(separator, str) and len(separator) == 1):
            raise DataError(_("separator= must be a single character."), id="bad-separator")
        if not isinstance(labels, str | bool | None) or not isinstance(encoding, str | None):
            message = _("labels= takes a column's name, True or False, and encoding= a name.")
            raise DataError(message, id="bad-name")
        skip, lines = _several(skip), [] if isinstance(keep, bool) else _several(keep)
        top = [] if header is None or header is False else [header]
        if not all(isinstance(i, int | np.integer) and i > 0 for i in [*skip, *lines, *top]):
            message = _(
                "header=, skip= and keep= take the numbers of lines, which count from 1. Every "
                "column is read: to analyse one that is set aside, pass active= to the analysis."
            )
            raise DataError(message, id="bad-line")
        marks, text = list(map(str, _several(missing))), list(map(str, _several(text)))
        quick = not text and not isinstance(labels, str)  # else any column may need its spelling
        grid = _load(source, sheet, encoding, separator, marks, quick)
        kept = np.isin(grid.lines, lines) | (keep is True)
        rows, cells = _locate(grid, header, skip, kept)
        found = columns.find_columns(grid, rows, cells, labels, text, marks)
        columns.convert(grid, rows, found.numeric, decimal)
        for code in pd.to_numeric(marks, errors="coerce"):  # -999 also marks -999.0
            grid.values[grid.values == code] = np.nan
        if marks:
            grid.say("missing-marks", _("Also taken as missing: {marks}."), marks=listing(marks))
        frame = _matrix(grid, rows, found, diagonal)
        if frame is None:
            if layout.is_staircase(grid.kind[rows]):  # but no triangle after all
                layout.check_widths(grid, rows, cells, kept)
            frame = _table(grid, rows, found)
    except DataError as error:
        raise DataError(f"{name}: {error}" if name else str(error), error.id) from None
    table = LoadedTable(frame)
    table.attrs["choices"] = grid.choices
    return table


def _several(option: object) -> list:
    """An option's values, where a single one may be given bare."""
    if isinstance(option, Collection) and not isinstance(option, str):
        return list(option)
    return [] if option is None else [option]


def _contents(source: Source) -> bytes:
    if isinstance(source, str | Path):
        path = Path(source).expanduser()
        try:
            check_size(0, 0, path.stat().st_size)
            with path.open("rb") as file:
                return _contents(file)
        except OSError as error:
            message = _("Cannot open {path}: {reason}.")
            raise DataError(
                message.format(path=path.absolute(), reason=error.strerror), id="cannot-open"
            ) from None
    raw = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(raw, str | bytes | bytearray | memoryview):
        message = _("Give a path, bytes or a file. A table can go straight to an analysis.")
        raise DataError(message, id="not-a-file")
    check_size(0, 0, len(raw))
    return raw.encode() if isinstance(raw, str) else bytes(raw)


def _load(
    source: Source,
    sheet: str | int | None,
    encoding: str | None,
    separator: str | None,
    missing: list[str],
    quick: bool,
) -> Grid:
    raw = _contents(source)
    if raw.startswith(SIGNATURES):
        with busy(_("Reading the workbook"), len(raw) > 8e6):
            return workbook_grid(raw, sheet, missing)
    with busy(_("Reading the file"), len(raw) > 5e7):
        lines, found = text_lines(raw, encoding)
        del raw
        grid = text_grid(lines, separator, missing, quick)
    said = _("The text is encoded in {encoding}.").format(encoding=found.upper())
    grid.choices.insert(0, Sentence(said, id="encoding"))
    return grid


def _locate(
    grid: Grid, header: int | bool | None, skip: list[int], keep: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    """The rows of data, and the header's cells (none if there is no header)."""
    unwanted = np.isin(grid.lines, skip)
    grid.skipped(np.flatnonzero(unwanted), "asked")
    rows = np.flatnonzero((grid.kind != EMPTY).any(axis=1) & ~unwanted)
    has_numbers, wide = (
        (grid.kind[rows] >= NUMBER).any(),
        (grid.kind[rows] != EMPTY).sum(axis=1) > 1,
    )
    if not has_numbers and (wide.sum() < 2 or grid.separator == " "):
        if grid.separator and len(rows):
            message = _("The file holds no table. If it has one, pass separator=.")
            raise DataError(message, id="no-table-or-separator")
        raise DataError(_("The file holds no table."), id="no-table")
    rows = layout.matrix_conventions(grid, rows)
    layout.keep_label_words(grid, rows)
    if header is None:
        top = layout.find_header(grid, rows) if has_numbers else int(rows[wide.argmax()])
    else:
        top = None if not header else int(rows[0]) if header is True else header - 1
        if top is not None and top not in rows:
            message = _("header={line} is an empty or skipped line. Lines count from 1.")
            raise DataError(message.format(line=header), id="empty-header")
    if top is None:
        grid.say("no-header", _("There is no header."))
    else:
        said = grid.either(_("The header is line {line}."), _("The header is row {line}."))
        grid.say("header", said, line=grid.lines[top])
    if has_numbers:
        rows = rows if top is None else layout.two_level_header(grid, rows, top)
        rows = layout.body_rows(grid, rows, top, keep)
    elif top is not None:  # a table of text alone, such as the samples' groups
        rows = np.array([i for i in rows[rows > top] if grid.text[i, 0][:1] != "#"], dtype=int)
    cells = [] if top is None else layout.header_cells(grid, top, rows)
    if not layout.is_staircase(grid.kind[rows]):
        layout.check_staircase(grid, rows)
        layout.check_widths(grid, rows, cells, keep)  # now, before misplaced cells mislead
    return rows, cells


def _matrix(
    grid: Grid, rows: np.ndarray, found: columns.Columns, diagonal: bool | None
) -> pd.DataFrame | None:
    """The square frame, if the table is a distance, correlation or covariance matrix."""
    triangle = layout.is_staircase(grid.kind[rows])
    if found.numeric != found.names or not (triangle or len(rows) == len(found.names)):
        return None
    sides = bool(found.header), found.label is not None
    index = pd.RangeIndex(1, len(rows) + 1)
    if found.label is not None:
        index = columns.row_labels(replace(grid, choices=[]), rows, found).map(str)
    frame = columns.assemble(grid, rows, found, index)
    if triangle:
        filled = grid.kind[crossing(rows, found.names)] != EMPTY
        matrix = matrices.from_triangle(frame, filled, *sides, diagonal)
    else:
        matrix = matrices.from_square(frame, *sides)
    if matrix is not None:
        columns.check_numbers(grid, rows, found.numeric, remedies=False)
        empty = matrix.isna().sum().sum()
        with_gaps = ngettext(
            "This is a square matrix of {n:,} rows and columns, with {empty:,} cell empty.",
            "This is a square matrix of {n:,} rows and columns, with {empty:,} cells empty.",
            empty,
        )
        said = with_gaps if empty else _("This is a square matrix of {n:,} rows and columns.")
        grid.say("matrix", said, n=len(matrix), empty=empty)
    return matrix


def _table(grid: Grid, rows: np.ndarray, found: columns.Columns) -> pd.DataFrame:
    """The frame of individuals by variables."""
    say, index = grid.say, columns.row_labels(grid, rows, found)
    columns.check_numbers(grid, rows, found.numeric, remedies=True)
    if found.label is None:
        say("numbered", _("Rows are numbered from 1."))
    else:
        index.name = "".join(found.header[found.label : found.label + 1]) or None
        unnamed = _("Row labels come from the first column.")
        say("labels", _("Row labels come from {name}.") if index.name else unnamed, name=index.name)
        if index.dtype.kind == "i" and index.name:
            say("count", _("That column only counts the rows; labels=False reads it as numbers."))
    frame = columns.assemble(grid, rows, found, index)
    written = (grid.kind[rows] != EMPTY).any(axis=0)
    if empty := [name for j, name in found.names.items() if not written[j]]:
        frame = frame.drop(columns=empty)
        say("empty-columns", _("Empty columns were left out: {names}."), names=listing(empty))
    if text := [name for j, name in found.names.items() if j not in found.numeric]:
        say("text-columns", _("Text columns: {names}."), names=listing(text))
    gaps = frame.isna().sum()
    if gaps.any():
        each = _("{count:,} in {column}")
        counts = (each.format(count=n, column=name) for name, n in gaps[gaps > 0].items())
        say("missing", _("Missing cells: {counts}."), counts=listing(counts))
    else:
        say("complete", _("Missing cells: none."))
    return frame
