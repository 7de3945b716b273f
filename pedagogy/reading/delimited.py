"""A text file becomes a grid of cells."""

import csv
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np

from pedagogy.errors import DataError
from pedagogy.locale import N_, _
from pedagogy.reading.grid import BLOCK, Grid
from pedagogy.reading.lines import Lines
from pedagogy.reading.shortcut import Shortcut
from pedagogy.tables.cells import EMPTY, classify, is_number

SEPARATORS = {
    "\t": N_("Cells are separated by a tab."),
    ";": N_("Cells are separated by a semicolon."),
    "|": N_("Cells are separated by a vertical bar."),
    ",": N_("Cells are separated by a comma."),
    " ": N_("Cells are separated by a space."),
}
# Titles and notes lie at the edges, which are always read cell by cell.
HEAD, HEAD_BYTES, TAIL_BYTES = 200, 30_000, 2000
SPAN = 2**20  # cells that pandas is given at a time


def text_lines(raw: bytes, separator: str | None) -> tuple[Lines, str]:
    """The lines, and the character between their cells."""
    if declared := re.match(rb'(?i)"?sep=([ -~\t])"?[,; \t]*(?=[\r\n]|$)', raw):
        separator, raw = separator or declared[1].decode(), raw[declared.end() :]
    lines = Lines(raw)
    separator = separator or detect_separator(lines)
    if separator == " ":
        lines = Lines(b"\n".join([*map(bytes.strip, raw.splitlines()), b""]))
    return lines, separator


def detect_separator(lines: Lines) -> str:
    """The one that leaves the most digits in cells that are numbers, as ; does in 1,5;2,5."""
    written = filter(bytes.strip, lines.span(0, HEAD).splitlines())
    head = [line[:400].decode(errors="ignore").strip() for line in written]
    sample = head[-30:]  # past any titles

    def merit(separator: str) -> tuple[int, float]:
        used = [separator in line for line in sample]
        return sum(_digits(line, separator) for line in sample), sum(used) / len(used)

    present = [s for s in SEPARATORS if any(s in line for line in sample)]
    merits = {s: merit(s) for s in present if s != " " or "\t" not in present}
    best = max(merits, key=merits.__getitem__, default=None)
    one_column = sum(_digits(line, "\0") for line in sample), 0.4
    return best if best and merits[best] > one_column else ";"  # whose commas are decimal


def _digits(line: str, separator: str) -> int:
    separator = " " if separator == "\t" and "\t" not in line else separator
    cells = [cell.strip() for cell in next(_reader([line], separator), [])]
    numbers = [cell for cell in cells if cell[-1:] != "," and is_number(cell)]
    if separator == " " and re.search("[,;|]", "".join(set(cells) - set(numbers))):
        return 0  # these spaces are inside cells
    return sum(map("".join(numbers).count, "0123456789"))


def _with_tabs(line: bytes, below: bytes) -> bytes:
    """Where tabs part the cells, a row or header that was typed with spaces gets tabs too."""
    cells: list[str] = next(_reader([line[: BLOCK // 2].decode(errors="ignore").strip()], " "), [])
    is_row = 2 * sum(map(is_number, cells)) >= len(cells)
    width = len(below.split(b"\t" if b"\t" in below else None))
    # Not a title of as many words, over a header of names or years.
    heads = len(cells) == width and re.search(rb"\s-?(?!(19|20)\d\d\b)\d", below)
    return "\t".join(cells).encode() if is_row or heads else line


def text_grid(
    lines: Lines, separator: str, missing: Collection[str], spelt: Collection[int]
) -> Grid:
    """Split lines into cells. The columns in `spelt` keep their text in every row."""
    longest = lines[int(np.diff(lines.starts, append=0).argmax())][: BLOCK // 2].decode(
        errors="ignore"
    )
    grid = Grid.blank(len(lines), len(next(_reader([longest], separator))))
    grid.separator, grid.quoted = separator, b'"' in lines.span(0, HEAD)
    said = SEPARATORS.get(separator, N_("Cells are separated by {mark}."))
    grid.say("separator", _(said), mark=repr(separator))

    head, tail = np.searchsorted(lines.starts, [HEAD_BYTES, len(lines.raw) - TAIL_BYTES]).tolist()
    head = min(max(head, 10), HEAD)
    start = _split(grid, lines, range(head), missing)
    while start < tail:
        shortcut = Shortcut(grid, np.arange(start - head // 2, start), missing, spelt)
        start = _skim(shortcut, lines, start, tail)
        start = _split(grid, lines, range(start, min(start + _block(grid), tail)), missing)
    _split(grid, lines, range(start, len(lines)), missing)
    return grid


def _block(grid: Grid) -> int:
    return BLOCK // max(grid.kind.shape[1], 1) + 1


def _skim(shortcut: Shortcut, lines: Lines, start: int, stop: int) -> int:
    """Let pandas read as far as it can. Return where the block that it cannot read starts."""
    grid = shortcut.grid
    size = most = max(SPAN // max(shortcut.width, 1), 2000)  # each call pays for every column
    while start < stop and len(shortcut.plain):
        end = min(start + size, stop)
        if (odd := shortcut.read(lines, start, end)) is not None:
            for rows in np.split(odd, range(0, len(odd), _block(grid)))[1:]:
                _split(grid, lines, rows.tolist(), shortcut.missing)
            start, size = end, min(2 * size, most)
        elif (size := (end - start) // 2) <= _block(grid) // 2:
            break
    return start


def _reader(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _split(grid: Grid, lines: Lines, wanted: range | list[int], missing: Collection[str]) -> int:
    """Read lines cell by cell. Return where that ended, since a quoted cell may span lines."""
    rows, end = {}, wanted.start if isinstance(wanted, range) else 0
    for at in wanted:
        if end <= at < len(lines):
            rows[at], end = _record(lines, at, grid.separator)
    i = np.array(list(rows), dtype=int)
    widths = grid.widths[i] = np.array([len(row) for row in rows.values()], dtype=int)
    grid.widen(widths.max(initial=0))
    if grid.parsed_rows[i].any():  # wipe what pandas made of them
        grid.text.codes[i], grid.kind[i], grid.values[i] = 0, EMPTY, np.nan
        grid.parsed_rows[i] = False
    row_of, column_of = np.nonzero(np.arange(grid.kind.shape[1]) < widths[:, None])
    cells = i[row_of], column_of
    grid.text[cells], grid.kind[cells] = classify(list(chain(*rows.values())), missing)
    return end


def _record(lines: Lines, at: int, separator: str) -> tuple[list[str], int]:
    """The cells of the row that starts at this line, and the line after it."""

    def line(i: int) -> bytes:
        own = lines[i]
        return _with_tabs(own, lines[i + 1]) if separator == "\t" and b"\t" not in own else own

    with suppress(csv.Error):
        reader = _reader((line(i).decode() + "\n" for i in range(at, len(lines))), separator)
        cells, end = next(reader), at + reader.line_num
        if end == at + 1 or not _swallows_rows([*map(line, range(at, end))], separator):
            return cells, end
    message = _('Line {line} opens a quote (") that is not closed. Remove it.')
    raise DataError(message.format(line=at + 1), id="open-quote")


def _swallows_rows(lines: list[bytes], separator: str) -> bool:
    """Whether a quoted cell of several lines never ends, or takes in a row like its own."""
    cells = (line.decode().replace('"', "").split(separator) for line in lines[:20])
    first, *others = ([is_number(cell.strip()) for cell in row] for row in cells)
    return b"".join(lines).count(b'"') % 2 == 1 or any(first) and first in others
