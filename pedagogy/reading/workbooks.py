"""A sheet of a workbook becomes a grid of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetVisibleEnum,
    load_workbook,
)

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.reading.grid import BLOCK, FORMATS, Grid, check_size
from pedagogy.tables.cells import NUMBER, classify
from pedagogy.wording import listing, quoted

SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # xlsx and ods are zip archives; xls
MAX_UNPACKED = 600_000_000
TEXT_CELL = 50  # bytes that a text cell counts for, besides its letters
SMALL = 30_000_000  # bytes of XML that are searched in well under a second


def workbook_grid(raw: bytes, sheet: str | int | None, missing: Collection[str]) -> Grid:
    try:
        if raw.startswith(b"PK"):
            _check_archive(zipfile.ZipFile(io.BytesIO(raw)), len(raw))
        book = load_workbook(io.BytesIO(raw))
        name = _only_table(book) if sheet is None else _sheet_name(sheet, book.sheet_names)
        grid = _cells(book.get_sheet_by_name(name, load_merged_cells=False), missing)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        message = _(
            "The file cannot be opened as a workbook ({error}). It may have a password, or not "
            "be a table format."
        ).format(error=error)
        raise DataError(" ".join([message, _(FORMATS)]), id="bad-workbook") from None
    n = len(book.sheet_names)
    said = _("Read the sheet {name}, one of {n}.") if n > 1 else _("Read the sheet {name}.")
    grid.say("sheet", said, name=repr(name), n=n)
    return grid


def _only_table(book: CalamineWorkbook) -> str:
    """The name of the one visible sheet that holds a table."""
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    if len(names) > 1:
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        names = [s.name for s in sheets if _holds_table(s)] or names
    if len(names) != 1:
        names = names or book.sheet_names
        message = _(
            "The sheets {names} could each be the table. Choose one, as in sheet={first}."
        ).format(names=listing(map(repr, names)), first=repr(names[0]))
        raise DataError(message, id="several-sheets")
    return names[0]


def _sheet_name(sheet: str | int, names: list[str]) -> str:
    if str(sheet) in names:  # a name such as 2024 comes before a number
        return str(sheet)
    if isinstance(sheet, int) and 1 <= sheet <= len(names):
        return names[sheet - 1]
    message = _("There is no sheet {name}, only {names}.")
    raise DataError(
        message.format(name=quoted(sheet), names=listing(map(repr, names))), id="unknown-sheet"
    )


def _cells(sheet: CalamineSheet, missing: Collection[str], most: int | None = None) -> Grid:
    grid = Grid.blank(min(sheet.end[0] + 1, most or 2**31) if sheet.end else 0, sheet.width)
    rows, step = islice(sheet.iter_rows(preserve_errors=True), most), BLOCK // max(sheet.width, 1)
    for start in range(0, len(grid.lines), step):
        block, at = np.array(list(islice(rows, step)), dtype=object), slice(start, start + step)
        numeric = np.array([type(c) in (float, int) for c in block.flat]).reshape(block.shape)
        grid.values[at][numeric], grid.kind[at][numeric] = block[numeric], NUMBER
        # An error, such as #DIV/0!, has its text in .value.
        words = [str(getattr(cell, "value", cell)) for cell in block[~numeric]]
        i, j = np.nonzero(~numeric)
        grid.text[start + i, j], grid.kind[start + i, j] = classify(words, missing)
    return grid


def _holds_table(sheet: CalamineSheet) -> bool:
    numbers = _cells(sheet, (), most=200).kind >= NUMBER
    return numbers.any(axis=1).sum() > 1 and numbers.sum() > 2


def _check_archive(archive: zipfile.ZipFile, packed: int) -> None:
    """Refuse a workbook that would not fit in memory, before the reader allocates it."""
    parts = {part.filename: part.file_size for part in archive.infolist()}
    unpacked = sum(parts.values())
    if unpacked > min(MAX_UNPACKED, max(SMALL, 100 * packed)):
        message = _(
            "The workbook unpacks to {size:,.0f} MB; the limit is {limit} MB, or 100 times the "
            "file's size. Save the sheet as CSV."
        ).format(size=unpacked / 1e6, limit=MAX_UNPACKED // 10**6)
        raise DataError(message, id="workbook-too-large")
    if "xl/workbook.bin" in parts:
        message = _("Binary workbooks (.xlsb) are not read. Save it as .xlsx or CSV.")
        raise DataError(message, id="binary-workbook")
    if "content.xml" in parts:
        _check_ods(_pieces(archive, "content.xml", b"</table:table-row>"))
    shared = [
        len(text)
        for name in parts
        if name.lower().endswith("sharedstrings.xml")
        for piece in _pieces(archive, name, b"si>")
        for text in re.split(rb"</(?:\w+:)?si>", piece)[:-1]
    ]
    for name in parts:
        if re.search(r"worksheets/[^/]+$", name):
            _check_xlsx(
                _pieces(archive, name, b"row>"), np.array([*shared, 0]), parts[name] > SMALL
            )


def _pieces(archive: zipfile.ZipFile, name: str, end: bytes) -> Iterator[bytes]:
    """A part's XML, a few megabytes at a time, each piece cut after the tag `end`."""
    with archive.open(name) as part:
        rest = b""
        while more := part.read(2**22):
            piece, tag, rest = (rest + more).rpartition(end)
            yield piece + tag
        yield rest


def _check_xlsx(pieces: Iterator[bytes], shared: np.ndarray, large: bool) -> None:
    rows = columns = text = 0
    for piece in pieces:
        # A declared range also counts cells that are only formatted: trust it only to save time.
        found = re.findall(rb'dimension ref="\w+:([A-Z]+)(\d+)', piece[:2000]) if large else []
        found += re.findall(rb' r="([A-Z]+)(\d+)"[^>]*+(?<!/)>(?!</)', piece)
        if found:
            letters, numbers = zip(*found, strict=True)
            last = max(set(letters), key=lambda name: (len(name), name))
            columns = max(columns, sum((c - 64) * 26**i for i, c in enumerate(reversed(last))))
            rows = max(rows, *map(int, set(numbers)))
        used = np.array(re.findall(rb't="s"[^>]*><[\w:]+>(\d{1,9})<', piece)).astype(int)
        text += shared.take(used, mode="clip").sum()
        text += TEXT_CELL * (len(used) + piece.count(b'"inlineStr"') + piece.count(b'"str"'))
        check_size(rows, columns, text)


def _check_ods(pieces: Iterator[bytes]) -> None:
    """A run of equal rows or cells is written once, with a count. All sheets load together."""
    element = re.compile(
        rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[ />])"
        rb'(?:[^>]*?-repeated="(\d+)")?([^>]*)>((?:<text:p.*?</text:p>)*)'
    )
    row = column = repeat = columns = earlier = cells = text = 0
    for piece in pieces:
        for match in element.finditer(piece):
            tag, count = match[1], int(match[2] or 1)
            if tag == b"table":
                row, columns, earlier = 0, 0, cells
            elif tag == b"table-row":
                row, column, repeat = row + count, 0, count
            else:
                column += count
                if b"value" in match[0]:
                    columns, text = max(columns, column), text + repeat * count * len(match[4])
                    cells = earlier + row * columns
                    check_size(row + earlier // columns, columns, text)
