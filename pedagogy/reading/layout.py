"""Where the table is in a grid: its header, its rows, and the notes around them."""

import re

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.reading.grid import Grid, run
from pedagogy.tables import names as hints
from pedagogy.tables.cells import (
    COMMA,
    EMPTY,
    GARBLED,
    MISSING,
    NUMBER,
    POINT,
    WORD,
    numeric_columns,
    to_numbers,
)
from pedagogy.wording import listing

_UNITS = re.compile(
    r"[(\[].*[)\]]|.*[%°º/$€].*|[kcmµnd]?[gmlsh][23²³]?|min|ppm|ha|units?|unidad(es)?"
    r"|d[ií]as|days|años|years|meses|months",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[*`©]|#\D|(source|fuente|not[ea])s?\b|[^\d:=]+[:=]", re.IGNORECASE)
_HEADING = re.compile(r"names?|nombres?|wave\w*|nm|species|especies?|compound|compuesto", re.I)


def _wordy(kind: np.ndarray) -> np.ndarray:
    return (kind == WORD) | (kind == GARBLED)


def is_staircase(kind: np.ndarray) -> bool:
    """Whether each row has one number more than the last, or one fewer, as a triangle does."""
    for part in kind[:50], kind:  # the first rows clear nearly every table
        counts = ((part >= NUMBER) | (part == MISSING)).sum(axis=1)
        steps = set(np.diff(counts[counts > 0]).tolist())
        if not (steps <= {1} or steps <= {-1}):
            return False
    return bool(steps) and counts[counts > 0].min() <= 2


def check_staircase(grid: Grid, rows: np.ndarray) -> None:
    """Refuse a triangle in which a line or two break the steps."""
    counts = ((grid.kinds(rows) >= NUMBER) | (grid.kinds(rows) == MISSING)).sum(axis=1)
    for step in (1, -1) if len(rows) > 3 and abs(counts.max() - len(rows)) < 3 else ():
        due = step * np.arange(len(rows))
        due += int(np.median(counts - due))
        if due.min() in (0, 1) and 0 < len(odd := np.flatnonzero(counts != due)) <= len(rows) / 4:
            count, line = counts[odd[0]], grid.lines[rows[odd[0]]]
            fault = grid.either(
                ngettext("Line {line} has {n} number.", "Line {line} has {n} numbers.", count),
                ngettext("Row {line} has {n} number.", "Row {line} has {n} numbers.", count),
            ).format(line=line, n=count)
            remedy = _("This is a triangle of a matrix, so it should have {n}. Correct it.")
            raise DataError(f"{fault} {remedy.format(n=due[odd[0]])}", id="broken-triangle")


def telling_rows(grid: Grid, rows: np.ndarray) -> np.ndarray:
    """The rows to look at for the layout: of those that pandas found regular, a sample will do.

    It far outnumbers the other rows, so that what is usual stays so. A matrix is seen whole.
    """
    telling = ~grid.parsed_rows[run(rows)] | (abs(len(rows) - grid.kind.shape[1]) < 100)
    telling[:: len(rows) // (10 * np.count_nonzero(telling) + 1) + 1] = True
    telling[:250] = telling[-50:] = True
    return rows[telling]


def wide_rows(grid: Grid, rows: np.ndarray) -> np.ndarray:
    """Those of these rows that have more than one cell."""
    return rows[(grid.kinds(rows) != EMPTY).sum(axis=1) > 1]


def matrix_conventions(grid: Grid, rows: np.ndarray) -> np.ndarray:
    """Put labels that end a triangle's rows first, and leave out PHYLIP's count of the rows."""
    kind = grid.kinds(rows)
    if len(rows) > 2 and is_staircase(kind):
        last = kind.shape[1] - 1 - (kind != EMPTY)[:, ::-1].argmax(axis=1)
        if (grid.kind[rows, last] == WORD).all() and (kind[1:, 0] != WORD).all():
            for layer in grid.layers:
                for i, j in zip(rows, last, strict=True):
                    layer[i, : j + 1] = np.roll(layer[i, : j + 1], 1)
    top = "|".join(filter(None, grid.strings(rows[0], slice(None))))
    if top == str(len(rows) - 1) and (kind[1:, 0] == WORD).all():
        grid.skipped(rows[:1], "count")
        return rows[1:]
    return rows


def keep_label_words(grid: Grid, rows: np.ndarray) -> None:
    """In a first column of words, Na and NA are words too: sodium, Namibia."""
    j = (grid.kinds(rows) != EMPTY).any(axis=0).argmax()
    if not numeric_columns(kind := grid.kinds(rows)[:, j]):
        marked = rows[kind == MISSING]
        grid.kind[[i for i in marked if grid.text[i, j].isalpha()], j] = WORD


def _data_rows(grid: Grid, rows: np.ndarray) -> np.ndarray:
    """The rows with a number, less notes: 'Year, 2024' above, 'Source: INE, 2024' below."""
    kind = grid.kinds(rows)
    data, filled = kind.max(axis=1) >= NUMBER, (kind != EMPTY).sum(axis=1)
    usual, notes = np.median(filled[data]) if data.any() else 0, np.zeros_like(data)
    names = np.flatnonzero(_wordy(kind[:50]).sum(axis=1) >= usual)
    for edge in range(names[0] if len(names) else 0), range(len(rows) - 1, -1, -1):
        for i in edge:
            start = int((kind[i] != EMPTY).argmax())
            short = filled[i] < usual and (kind[i] >= NUMBER).sum() < 2 and kind[i, start] == WORD
            if data[i] and not (
                short and (edge.step > 0 or _NOTE.match(grid.text[rows[i], start]))
            ):
                break
            notes[i] = True
    return data & ~notes


def find_header(grid: Grid, rows: np.ndarray) -> int | None:
    """The row that names the columns, if there is one."""
    if not (grid.kinds(rows) >= NUMBER).any():
        return int([*wide_rows(grid, rows), rows[0]][0])
    kind, has_number = grid.kinds(rows), _data_rows(grid, rows)
    numeric, filled = numeric_columns(kind[has_number]), kind != EMPTY
    corner = filled[has_number].any(axis=0).argmax()
    wide = filled.sum(axis=1) + ~filled[:, corner] > np.median(filled[has_number].sum(axis=1)) / 2
    numbers, words = (kind >= NUMBER)[:, numeric].sum(axis=1), _wordy(kind)[:, numeric].sum(axis=1)
    data = has_number & wide & (numbers > words)
    first = int(np.argmax(data if data.any() else has_number))

    def merit(i: int) -> tuple[bool, int, bool]:
        cells = [cell for cell in grid.strings(rows[i], slice(None)) if cell]
        units = 2 * sum(bool(_UNITS.fullmatch(cell)) for cell in cells) > len(cells)
        return not units, len(set(cells)), i == first - 1 or rows[i + 1] == rows[i] + 1

    above = [i for i in range(max(first - 50, 0), first) if wide[i] and words[i]]
    above = [i for i in above if 2 * (words[i] + numbers[i]) >= numeric.sum()]
    if above:
        return int(rows[max(above, key=merit)])
    if is_staircase(kind):
        return None
    top = int(has_number.argmax())
    whole = not re.search("[.,]", "".join(grid.strings(rows[top], slice(1, None))))
    if whole and has_number.sum() > 3 and is_staircase(kind[top + 1 :]):
        return int(rows[top])
    if _numbers_are_names(grid, rows[first:], numeric):
        return int(rows[first])
    title = rows[first] - 1
    integers = grid.separator == "," and not (kind > NUMBER).any()
    if integers and title in rows and 2 * (grid.kind[title] == WORD).sum() >= numeric.sum():
        message = _(
            "If line {line} is the header, decimal commas have split the numbers: pass "
            "separator=';' for one column, or save with semicolons. If not, pass header=False."
        )
        raise DataError(message.format(line=grid.lines[title]), id="split-decimals")
    return None


@np.errstate(all="ignore")
def _numbers_are_names(grid: Grid, rows: np.ndarray, numeric: np.ndarray) -> bool:
    """Whether a first row of numbers is a header: years, wavelengths, pandas' 0, 1, 2."""
    kind = grid.kind[rows[:50]]
    top, values = kind[0], grid.values[rows[:50]]
    for mark, cells in (".", (kind >= NUMBER) & (kind != COMMA)), (",", kind == COMMA):
        cells &= np.isnan(values)
        values[cells] = to_numbers(grid.text[rows[:50]][cells], mark)[0]
    corner = int((kind != EMPTY).any(axis=0).argmax())
    names, below = values[0, top >= NUMBER], values[1:, top >= NUMBER]
    if not below.size:
        return False
    if top[corner] == EMPTY:  # above row labels, or a missing value?
        counted = (np.diff(values[1:, corner]) == 1).all()
        if counted or not numeric[corner] or np.array_equal(values[1:, corner], names[:49]):
            return True
    elif len(rows) == len(names) and np.array_equal(below[:, 0], names[1:50]):
        return False  # a symmetric matrix

    steps, whole = np.diff(names), np.array_equal(names, names.round())
    ordered = len(names) > 1 and bool((steps > 0).all() or (steps < 0).all())
    years = ordered and whole and (abs(names - 2000) <= 100).all()
    from_zero = ordered and np.array_equal(names, np.arange(len(names)))
    # Signs that numbers in order are names. One is a doubt. Two are enough over labels of
    # another kind, or in a long row: Ana, 5, 6, 7 may well be a pupil.
    regular = len(names) > 2 and any(
        np.allclose(step, step[0], rtol=0.02, atol=0) for step in (steps, names[1:] / names[:-1])
    )
    alike = (np.diff(below) * np.sign(steps) > 0).all(axis=1)  # rows that run in the same order
    unusual = len(names) > (2 if whole else 4) and alike.mean() < 0.5
    outside = (names < below).all(axis=0) | (names > below).all(axis=0)
    apart = outside.all() and not numeric[corner] and (whole or len(below) > 2)
    first, *stems = (re.sub(r"\d+|\b[A-Z]\b", "", cell) for cell in grid.text[rows[:50], corner])
    alien = top[corner] == WORD and first not in stems
    unlike = alien and len(set(stems)) == 1 < len(stems)
    signs = ordered * sum([regular, unusual, apart, unlike])
    word = grid.text[rows[0], corner]
    if (
        any(heading.fullmatch(word) for heading in (hints.IDENTIFIER, hints.CODE, _HEADING))
        or (top[corner] == WORD and numeric[corner] and not hints.SUMMARY.fullmatch(word))
        or (ordered and WORD in top[numeric])
        or (years and not (abs(below - 2000) <= 100).all())
        or (from_zero and len(names) > 2 and (below != below.round()).any())
        or (signs > 1 and alien and len(names) > (2 if unlike else 7))
    ):
        return True
    # Codes in no order: whole numbers above fractions, or after a word unlike the labels below.
    codes = whole and len(set(names)) == len(names) > 1 and names.min() >= 0
    if years or from_zero or signs or codes and (alien or (below % 1 > 0).mean() > 0.8):
        doubt = grid.either(
            _("The numbers in line {line} could be the columns' names or the first row of data."),
            _("The numbers in row {line} could be the columns' names or the first row of data."),
        )
        message = " ".join([doubt, _("Pass header={line} for names, or header=False for data.")])
        raise DataError(message.format(line=grid.lines[rows[0]]), id="doubtful-header")
    return False


def two_level_header(grid: Grid, rows: np.ndarray, header: int) -> np.ndarray:
    """Join a header of two rows, if one leaves columns alike. Return the rows less the other."""
    for upper in header, header - 1:
        if upper not in rows or upper + 1 not in rows or upper + 2 >= len(grid.kind):
            continue
        high, low, after = (grid.strings(upper + i, slice(None)) for i in range(3))
        own = (high if upper == header else low)[1:]
        index_name = after[0] and not any(after[1:])  # pandas gives it a row of its own
        wordy = _wordy(grid.kind[upper + 1, 1:]).all()
        codes = "".join(low[1:]).isdecimal() and not high[0] and (index_name or not low[0])
        if len(own) < 2 or not (high[1] and all(low[1:]) and (wordy or codes)):
            continue
        groups = pd.Series([cell or None for cell in high[1:]]).ffill()  # merged cells
        names = [f"{group} {name}" for group, name in zip(groups, low[1:], strict=True)]
        alike = len(set(own) - {""}) < len(own)
        if len(set(names)) == len(names) and (
            alike or index_name and bool(high[0]) == bool(low[0])
        ):
            grid.text[header] = [after[0] if index_name else low[0] or high[0], *names]
            grid.kind[header, 1:] = WORD
            others = np.setdiff1d(upper + np.arange(3 if index_name else 2), header)
            n = len(others)
            message = grid.either(
                ngettext("The names take in line {lines}.", "The names take in lines {lines}.", n),
                ngettext("The names take in row {lines}.", "The names take in rows {lines}.", n),
            )
            grid.say("two-headers", message, lines=listing(grid.lines[others]))
            return np.setdiff1d(rows, others)
    return rows


def below_header(grid: Grid, rows: np.ndarray, header: int | None, keep: np.ndarray) -> np.ndarray:
    """The rows of data, in a table of numbers or one of text alone, such as the samples' groups."""
    if (grid.kinds(rows) >= NUMBER).any():
        rows = rows if header is None else two_level_header(grid, rows, header)
        return body_rows(grid, rows, header, keep)
    if header is None:
        return rows
    return np.array([i for i in rows[rows > header] if grid.text[i, 0][:1] != "#"], dtype=int)


def body_rows(grid: Grid, rows: np.ndarray, header: int | None, keep: np.ndarray) -> np.ndarray:
    """The rows of data: not the titles, units, repeated headers or notes."""
    if header is not None:
        grid.skipped(rows[rows < header], "title")
        rows = rows[rows > header]
        same = rows[(grid.kinds(rows) == grid.kind[header]).all(axis=1)]
        if _wordy(grid.kind[header]).any():
            names = grid.strings(header, slice(None))
            same = same[(grid.text[same] == grid.text[header]).all(axis=1)]
            again = np.array([i for i in same if grid.strings(i, slice(None)) == names], dtype=int)
            grid.skipped(again, "header")
            rows = np.setdiff1d(rows, again, assume_unique=True)
    kind, has_number = grid.kinds(rows), _data_rows(grid, rows)
    if not has_number.any():
        message = grid.either(
            _("There are no numbers below the header, line {line}."),
            _("There are no numbers below the header, row {line}."),
        )
        raise DataError(message.format(line=grid.lines[header or 0]), id="no-numbers")
    numeric, (first, last) = numeric_columns(kind[has_number]), np.flatnonzero(has_number)[[0, -1]]
    triangle, width = is_staircase(kind[first : last + 1]), np.median(grid.widths[rows])

    def is_note(i: int) -> bool:
        cells, outside = grid.text[rows[i], kind[i] != EMPTY], not first < i < last
        sentence = _NOTE.match(cells[0]) or cells[0].count(" ") > 4
        apart = i > last and rows[i] - rows[last] > i - last  # after a blank line
        dashes = not "".join(cells).strip("-–—=_")
        if outside and dashes and (len(cells) > 1 or numeric.sum() > 1 and not triangle):
            return True  # a rule, or dashes for no unit
        if (kind[i, numeric] == GARBLED).any() or not _wordy(kind[i]).any():
            return bool(outside and sentence)
        if sentence and (outside or len(cells) == 1):
            return True
        if words := (kind[i, numeric] == WORD).sum():  # units, a heading, a note, or mistyped data
            if i < first:
                return words > 1 or len(cells) == 1 or any(map(_UNITS.fullmatch, cells))
            return (len(cells) == 1 or i > last) and (words < numeric.sum() or apart)
        if triangle and i in (first - 1, last + 1) or MISSING in kind[i]:
            return False  # a label whose row of the triangle is empty
        return apart or grid.widths[rows[i]] < width or (header is None and i < first)

    notes = rows[[i for i in np.flatnonzero(~has_number & ~keep[rows]).tolist() if is_note(i)]]
    grid.skipped(notes, "note")
    return np.setdiff1d(rows, notes, assume_unique=True)


def check_widths(grid: Grid, rows: np.ndarray, names: list[str], keep: np.ndarray) -> None:
    """Refuse rows with too few or too many cells: their values may be in the wrong columns."""
    widths, kind = grid.widths[rows], grid.kinds(rows)
    usual, last = np.bincount(widths).argmax(), np.flatnonzero(kind.any(axis=0)).max(initial=0)
    named = int(max((j + 1 for j, name in enumerate(names) if name), default=min(usual, last + 1)))
    # A cell with no name above it may close a row of the usual width, but not pass the header.
    past = kind[:, named:].any(axis=1)
    extra = past & ((widths != usual) | kind[:, len(names) or usual :].any(axis=1))
    if len(bad := rows[((widths < named) | extra) & ~keep[rows]]):
        # Filling from the left is right only if no cell is split, or missing further in.
        short = grid.separator not in " \t" and not grid.kind[bad, named - 1 :].any()
        raise DataError(_ragged(grid, bad, named, short), id="ragged-lines")


def _ragged(grid: Grid, rows: np.ndarray, due: int, short: bool) -> str:
    """What is wrong with these rows, and the options that are safe for them."""
    lines, count, n = grid.lines[rows].tolist(), grid.widths[rows[0]], len(rows)
    correct = ngettext("Correct line {lines}.", "Correct lines {lines}.", n)
    skip = ngettext(
        "Correct line {lines} or pass skip={numbers} to leave it out.",
        "Correct lines {lines} or pass skip={numbers} to leave them out.",
        n,
    )
    keep = ngettext(
        "If only its last cells are missing, pass keep={numbers}.",
        "If only their last cells are missing, pass keep={numbers}.",
        n,
    )
    sentences = [
        ngettext("The table has {due} column.", "The table has {due} columns.", due),
        ngettext("Line {line} has {count} cell.", "Line {line} has {count} cells.", count),
        correct if n > 6 else skip,
        *([keep] if short else []),
        _("The cells were split at {mark}."),
    ]
    return " ".join(sentences).format(
        due=due,
        line=lines[0],
        count=count,
        lines=listing(lines),
        numbers=n > 6 or lines,
        mark=repr(grid.separator),
    )


def header_cells(grid: Grid, header: int, rows: np.ndarray) -> list[str]:
    """The header, with an empty first cell added where the row labels have none, as R writes it."""
    names = [" ".join(name.split()) for name in grid.strings(header, slice(grid.widths[header]))]
    if names[0] == "#" and len(names) > np.median(grid.widths[rows]):
        return names[1:]  # as numpy.savetxt writes it
    first = grid.strings(rows[:200], 0)
    longer = (grid.kind[rows, len(names) : len(names) + 1] != EMPTY).any() and (
        np.median(grid.widths[rows]) > len(names) or is_staircase(grid.kinds(rows))
    )
    # In 'x' above '2,5' and '3,5' the extra cell may be the decimals of a number split in two.
    split = grid.separator == "," and not grid.quoted and WORD not in grid.kind[rows, 0]
    split = split and POINT not in grid.kinds(rows)
    matrix = [name for name in names if name][:200] == first and WORD in grid.kind[rows, 0]
    if names[0] and len(set(first)) == len(first) and (matrix or longer) and not split:
        grid.widen(len(names) + 1)
        return ["", *names]
    return names
