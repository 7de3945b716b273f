"""A text file becomes a grid of cells."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterable
from itertools import chain, pairwise
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import N_, _
from pedagogy.reading.grid import BLOCK, FORMATS, Grid, check_size
from pedagogy.tables.cells import COMMA, MISSING, NUMBER, POINT, WORD, classify, is_code, kind_of

SEPARATORS = {
    "\t": N_("Cells are separated by a tab."),
    ";": N_("Cells are separated by a semicolon."),
    "|": N_("Cells are separated by a vertical bar."),
    ",": N_("Cells are separated by a comma."),
    " ": N_("Cells are separated by a space."),
}
HEAD = 200  # lines always read cell by cell
# pandas 3.0, which conda-forge has, drops a long number's last digits unless told not to.
EVERY_DIGIT = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}


def text_lines(raw: bytes, encoding: str | None) -> tuple[list[bytes], str]:
    """Return the lines in UTF-8, the most compact form to work on, and the encoding they had."""
    _check_size_roughly(raw)
    from bs4 import UnicodeDammit  # imported late: a workbook does not need it

    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        message = _("There is no encoding {name}. One example is 'cp1251'.")
        raise DataError(message.format(name=repr(encoding)), id="unknown-encoding") from None
    text = UnicodeDammit(raw or b"\n", [encoding or ""], user_encodings=["utf-8", "windows-1252"])
    markup, found = text.unicode_markup or "", str(text.original_encoding)
    del text
    raw = b"".join(markup[i : i + BLOCK].encode() for i in range(0, len(markup), BLOCK))
    del markup
    raw = raw.replace(b"\0", b"")  # padding, or the high bytes of UTF-16 without its mark
    if re.search(rb"^(%PDF|\$FL|\{\\rtf)|[\x01-\x08\x0e-\x19]", raw[:2000]):
        raise DataError(
            " ".join([_("This is not a table format."), _(FORMATS)]), id="unknown-format"
        )
    return raw.splitlines(), found


def _check_size_roughly(raw: bytes) -> None:
    """Refuse a huge file before decoding it: no table is narrower than its middle line."""
    ends = max(raw.count(b"\n"), raw.count(b"\r") if b"\r" in raw else 0)
    middle = b"".join(raw[len(raw) // 2 : len(raw) // 2 + BLOCK].splitlines()[1:2])
    middle = re.sub(rb'"[^"]*"', b"", middle)
    check_size(ends, 1 + (middle.count(b";") or middle.count(b"\t") or middle.count(b",")))


def detect_separator(lines: list[bytes]) -> str:
    """The one that leaves the most digits in cells that are numbers, as ; does in 1,5;2,5."""
    head = [line[:400].decode(errors="ignore").strip() for line in lines[:HEAD] if line.strip()]
    sample = head[-30:]  # past any titles

    def merit(separator: str) -> tuple[int, float]:
        used = [separator in line for line in sample]
        return sum(_digits(line, separator) for line in sample), sum(used) / len(used)

    present = [s for s in SEPARATORS if any(s in line for line in sample)]
    best = max((s for s in present if s != " " or "\t" not in present), key=merit, default=None)
    one_column = sum(_digits(line, "\0") for line in sample), 0.4
    return best if best and merit(best) > one_column else ";"  # whose commas are decimal


def _digits(line: str, separator: str) -> int:
    separator = " " if separator == "\t" and "\t" not in line else separator
    cells = [cell.strip() for cell in next(_reader([line], separator), [])]
    numbers = [cell for cell in cells if cell[-1:] != "," and kind_of(cell) >= NUMBER]
    if separator == " " and re.search("[,;|]", "".join(set(cells) - set(numbers))):
        return 0  # these spaces are inside cells
    return sum(map(str.isdigit, "".join(numbers)))


def _with_tabs(lines: list[bytes]) -> list[bytes]:
    """Where tabs part the cells, a row or header that was typed with spaces gets tabs too."""

    def parted(line: bytes, below: bytes) -> bytes:
        cells: list[str] = next(
            _reader([line[: BLOCK // 2].decode(errors="ignore").strip()], " "), []
        )
        is_row = 2 * sum(kind_of(cell) >= NUMBER for cell in cells) >= len(cells)
        width = len(below.split(b"\t" if b"\t" in below else None))
        # Not a title of as many words, over a header of names or years.
        heads = len(cells) == width and re.search(rb"\s-?(?!(19|20)\d\d\b)\d", below)
        return "\t".join(cells).encode() if is_row or heads else line

    return [
        line if b"\t" in line else parted(line, below) for line, below in pairwise([*lines, b""])
    ]


def text_grid(
    lines: list[bytes], separator: str | None, missing: Collection[str], quick: bool
) -> Grid:
    """Split lines into cells. If `quick`, pandas converts the long runs of plain numbers."""
    if declared := re.fullmatch(rb'"?sep=([ -~\t])"?[,;\s]*', b"".join(lines[:1]), re.IGNORECASE):
        separator, lines[0] = separator or declared[1].decode(), b""
    separator = separator or detect_separator(lines)
    if separator in " \t":
        lines[:] = _with_tabs(lines) if separator == "\t" else map(bytes.strip, lines)
    mark = separator.encode()
    counts = np.array([line.count(mark) + 1 for line in lines], dtype=int)
    longest = lines[counts.argmax()].decode()[:BLOCK] if lines else ""
    grid = Grid.blank(len(lines), len(next(_reader([longest], separator))))
    grid.separator, grid.quoted = separator, any(b'"' in line for line in lines[:HEAD])
    said = SEPARATORS.get(separator, N_("Cells are separated by {mark}."))
    grid.say("separator", _(said), mark=repr(separator))

    start = _split(grid, lines, 0, HEAD, missing)
    while start < len(lines):
        stop = min(start + BLOCK // max(grid.kind.shape[1], 1), len(lines))
        regular = quick and (counts[start:stop] == grid.widths[HEAD - 1]).all()
        if not (regular and _parse(grid, lines, start, stop, missing)):
            stop = _split(grid, lines, start, stop, missing)
        lines[start:stop] = [b""] * (stop - start)  # free what has been read
        start = stop
    return grid


def _reader(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _split(grid: Grid, lines: list[bytes], start: int, stop: int, missing: Collection[str]) -> int:
    """Read lines cell by cell. Return where that ended, since a quoted cell may span lines."""
    reader = _reader((lines[i].decode() + "\n" for i in range(start, len(lines))), grid.separator)
    rows, at = {}, start
    try:
        while at < min(stop, len(lines)):
            rows[at] = next(reader)
            if start + reader.line_num > at + 1 and _swallows_rows(
                lines[at : start + reader.line_num], grid.separator
            ):
                raise csv.Error
            at = start + reader.line_num
    except csv.Error:
        message = _('Line {line} opens a quote (") that is not closed. Remove it.')
        raise DataError(message.format(line=at + 1), id="open-quote") from None
    widths = grid.widths[list(rows)] = np.array([len(row) for row in rows.values()], dtype=int)
    grid.widen(widths.max(initial=0))
    row_of, column_of = np.nonzero(np.arange(grid.kind.shape[1]) < widths[:, None])
    cells = np.array(list(rows), dtype=int)[row_of], column_of
    grid.text[cells], grid.kind[cells] = classify(list(chain(*rows.values())), missing)
    return at


def _swallows_rows(lines: list[bytes], separator: str) -> bool:
    """Whether a quoted cell of several lines never ends, or takes in a row like its own."""
    cells = (line.decode().replace('"', "").split(separator) for line in lines[:20])
    first, *others = ([kind_of(cell.strip()) >= NUMBER for cell in row] for row in cells)
    return b"".join(lines).count(b'"') % 2 == 1 or any(first) and first in others


def _parse(grid: Grid, lines: list[bytes], start: int, stop: int, missing: Collection[str]) -> bool:
    """Read a block at pandas' speed if it continues the numeric columns of the file's head."""
    width = grid.widths[HEAD - 1]
    text, kind = grid.text[HEAD // 2 : HEAD, :width], grid.kind[HEAD // 2 : HEAD, :width]
    plain = (kind >= NUMBER).any(axis=0) & (kind != WORD).all(axis=0)
    plain &= [j > 0 and not is_code(text[:, j]) for j in range(width)]  # labels keep their spelling
    # Unless the head proves the decimal mark, name one that never occurs: only integers pass.
    marks = [mark for mark, proof in [(".", POINT), (",", COMMA)] if proof in kind[:, plain]]
    decimal = marks[0] if len(marks) == 1 else "\x01"
    if not plain.any() or any(line.count(b'"') % 2 for line in lines[start:stop] if grid.quoted):
        return False
    try:
        block = pd.read_csv(
            io.BytesIO(b"\n".join(lines[start:stop])),
            sep=grid.separator,
            decimal=decimal,
            header=None,
            skipinitialspace=True,
            dtype={j: float if plain[j] else object for j in range(width)},
            keep_default_na=False,
            na_values={j: ["", "NA", "NaN", "nan"] for j in np.flatnonzero(plain).tolist()},
            **EVERY_DIGIT,
        )
    except ValueError:
        return False
    if block.shape != (stop - start, width):
        return False
    numeric, other = np.flatnonzero(plain), np.flatnonzero(~plain)
    values, words = block[numeric].to_numpy(), block[other].to_numpy()
    if np.isnan(values).all(axis=1).any():  # a blank row, or one of missing marks?
        return False
    rows = slice(start, stop)
    grid.values[rows, numeric], grid.widths[rows] = values, width
    grid.kind[rows, numeric] = np.where(np.isnan(values), MISSING, NUMBER)
    cleaned = classify(words.ravel().tolist(), missing)
    grid.text[rows, other], grid.kind[rows, other] = (a.reshape(words.shape) for a in cleaned)
    return True
