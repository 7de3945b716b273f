"""Read a table from a file as people save it, and say what was decided on the way."""

import html
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from pedagogy.errors import DataError, reason
from pedagogy.locale import _, ngettext
from pedagogy.progress import busy
from pedagogy.reading import columns, layout, matrices, shortcut
from pedagogy.reading.delimited import text_grid, text_lines
from pedagogy.reading.grid import MAX_BYTES, Grid, check_size, crossing
from pedagogy.reading.lines import as_utf8
from pedagogy.reading.workbooks import SIGNATURES, workbook_grid
from pedagogy.tables.cells import EMPTY, NUMBER
from pedagogy.tables.validation import one_of
from pedagogy.wording import Sentence, hide_dollars, listing

Source = str | Path | bytes | memoryview | BinaryIO
Layout = tuple[Grid, np.ndarray, columns.Columns]  # the cells, the rows of data, their columns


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
        one_of("diagonal", diagonal, (None, True, False))
        options = Options(
            separator=separator,
            encoding=encoding,
            decimal=decimal,
            header=header,
            labels=labels,
            skip=_several(skip),
            keep=keep if isinstance(keep, bool) else _several(keep),
            missing=list(map(str, _several(missing))),
            text=list(map(str, _several(text))),
        )
        grid, rows, found = _load(source, sheet, options)
        columns.convert(grid, rows, found.numeric, decimal)
        _blank_out(grid, options.missing)
        frame = _matrix(grid, rows, found, diagonal)
        if frame is None:
            if layout.is_staircase(grid.kinds(rows)):  # but no triangle after all
                layout.check_widths(grid, rows, found.header, options.kept(grid))
            frame = _table(grid, rows, found)
    except DataError as error:
        raise DataError(f"{name}: {error}" if name else str(error), error.id) from None
    table = LoadedTable(frame)
    table.attrs["choices"] = grid.choices
    return table


@dataclass(frozen=True)
class Options:
    """How the user says that the file is written."""

    separator: str | None
    encoding: str | None
    decimal: str | None
    header: int | bool | None
    labels: str | bool | None
    skip: list[int]
    keep: list[int] | bool
    missing: list[str]
    text: list[str]

    def __post_init__(self) -> None:
        one_of("decimal", self.decimal, (None, ".", ","))
        mark, header, labels, keep = self.separator, self.header, self.labels, self.keep
        if not (mark is None or isinstance(mark, str) and len(mark) == 1):
            raise DataError(_("separator= must be a single character."), id="bad-separator")
        if not (isinstance(labels, str | bool | None) and isinstance(self.encoding, str | None)):
            message = _("labels= takes a column's name, True or False, and encoding= a name.")
            raise DataError(message, id="bad-name")
        top = [] if header is None or header is False else [header]
        lines = [*top, *self.skip, *([] if isinstance(keep, bool) else keep)]
        if not all(isinstance(i, int | np.integer) and i > 0 for i in lines):
            message = _(
                "header=, skip= and keep= take the numbers of lines, which count from 1. Every "
                "column is read: to analyse one that is set aside, pass active= to the analysis."
            )
            raise DataError(message, id="bad-line")

    def kept(self, grid: Grid) -> np.ndarray:
        if isinstance(self.keep, bool):
            return np.full(len(grid.lines), self.keep)
        return np.isin(grid.lines, self.keep)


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
                message.format(path=path.absolute(), reason=reason(error)), id="cannot-open"
            ) from None
    raw = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(raw, str | bytes | bytearray | memoryview):
        message = _("Give a path, bytes or a file. A table can go straight to an analysis.")
        raise DataError(message, id="not-a-file")
    check_size(0, 0, len(raw))
    return raw.encode() if isinstance(raw, str) else bytes(raw)


def _load(source: Source, sheet: str | int | None, options: Options) -> Layout:
    raw = _contents(source)
    if raw.startswith(SIGNATURES):
        with busy(_("Reading the workbook"), len(raw) > 8e6):
            return _lay_out(workbook_grid(raw, sheet, options.missing), options)
    with busy(_("Reading the file"), len(raw) > 5e7):
        raw, encoding = as_utf8(raw, options.encoding)
        (lines, separator), spelt = text_lines(raw, options.separator), set[int]()
        while True:  # again if the shortcut took a column whose spelling matters
            grid = text_grid(lines, separator, options.missing, spelt)
            grid, rows, found = _lay_out(grid, options)
            if not (misread := shortcut.misread(grid, lines, rows, found, options.decimal)):
                break
            spelt |= misread
            del grid  # before the next one is made
    said = _("The text is encoded in {encoding}.").format(encoding=encoding.upper())
    grid.choices.insert(0, Sentence(said, id="encoding"))
    return grid, rows, found


def _lay_out(grid: Grid, options: Options) -> Layout:
    rows, kept = _written_rows(grid, options.skip), options.kept(grid)
    seen = layout.telling_rows(grid, rows)
    top = _header(grid, rows, seen, options.header)
    if top is not None and grid.parsed_rows[: top + 1].any():  # a second table, far down
        seen = rows
    body = layout.below_header(grid, seen, top, kept)
    header = [] if top is None else layout.header_cells(grid, top, body)
    rows = np.delete(rows, np.searchsorted(rows, np.setdiff1d(seen, body, assume_unique=True)))
    if not layout.is_staircase(grid.kinds(body)):
        layout.check_staircase(grid, body)
        layout.check_widths(grid, rows, header, kept)  # now, before misplaced cells mislead
    labels, text, missing = options.labels, options.text, options.missing
    return grid, rows, columns.find_columns(grid, rows, header, labels, text, missing)


def _written_rows(grid: Grid, skip: list[int]) -> np.ndarray:
    """The rows that hold anything. A file with no table in them is refused."""
    unwanted = np.isin(grid.lines, skip)
    grid.skipped(np.flatnonzero(unwanted), "asked")
    rows = np.flatnonzero((grid.kind != EMPTY).any(axis=1) & ~unwanted)
    only_text = grid.kinds(rows).max(initial=EMPTY) < NUMBER
    if only_text and (len(layout.wide_rows(grid, rows)) < 2 or grid.separator == " "):
        if grid.separator and len(rows):
            message = _("The file holds no table. If it has one, pass separator=.")
            raise DataError(message, id="no-table-or-separator")
        raise DataError(_("The file holds no table."), id="no-table")
    rows = layout.matrix_conventions(grid, rows)
    layout.keep_label_words(grid, rows)
    return rows


def _header(grid: Grid, rows: np.ndarray, seen: np.ndarray, line: int | bool | None) -> int | None:
    """The row that names the columns: as the user says, or as the rows that were seen do."""
    if line is None:
        top = layout.find_header(grid, seen)
    else:
        top = None if not line else int(rows[0]) if line is True else line - 1
        if top is not None and top not in rows:
            message = _("header={line} is an empty or skipped line. Lines count from 1.")
            raise DataError(message.format(line=line), id="empty-header")
    if top is None:
        grid.say("no-header", _("There is no header."))
    else:
        said = grid.either(_("The header is line {line}."), _("The header is row {line}."))
        grid.say("header", said, line=grid.lines[top])
    return top


def _blank_out(grid: Grid, marks: list[str]) -> None:
    """The user's marks for a missing value, as numbers: -999 also marks -999.0."""
    if marks:
        for code in pd.to_numeric(marks, errors="coerce"):
            grid.values[grid.values == code] = np.nan
        grid.say("missing-marks", _("Also taken as missing: {marks}."), marks=listing(marks))


def _matrix(
    grid: Grid, rows: np.ndarray, found: columns.Columns, diagonal: bool | None
) -> pd.DataFrame | None:
    """The square frame, if the table is a distance, correlation or covariance matrix."""
    triangle = layout.is_staircase(grid.kinds(rows))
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
    written = (grid.kinds(rows) != EMPTY).any(axis=0)
    if empty := [name for j, name in found.names.items() if not written[j]]:
        frame = frame.drop(columns=empty)
        say("empty-columns", _("Empty columns were left out: {names}."), names=listing(empty))
    if text := [name for j, name in found.names.items() if j not in found.numeric]:
        say("text-columns", _("Text columns: {names}."), names=listing(text))
    if (gaps := frame.isna()).any(axis=None):
        gaps = gaps.sum()
        each = _("{count:,} in {column}")
        counts = (each.format(count=n, column=name) for name, n in gaps[gaps > 0].items())
        say("missing", _("Missing cells: {counts}."), counts=listing(counts))
    else:
        say("complete", _("Missing cells: none."))
    return frame
