"""What each column of the table is: row labels, text, or numbers with a decimal mark."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import N_, _
from pedagogy.reading.grid import BLOCK, Grid, crossing
from pedagogy.reading.layout import is_staircase
from pedagogy.tables import names as hints
from pedagogy.tables.bystanders import labels_rows
from pedagogy.tables.cells import (
    COMMA,
    EITHER,
    EMPTY,
    GARBLED,
    MISSING,
    NUMBER,
    POINT,
    WORD,
    holds_numbers,
    is_absent,
    is_code,
    to_numbers,
    units_in,
)
from pedagogy.wording import listing

DECIMAL_MARKS = {
    ".": N_("The decimal mark is a point."),
    ",": N_("The decimal mark is a comma."),
    ",.": N_("The decimal mark is a comma or a point."),
}


@dataclass
class Columns:
    """Columns by their position in the grid."""

    header: list[str]  # as written; empty if there is none
    label: int | None
    names: dict[int, str]  # every column but the labels
    numeric: dict[int, str]
    missing: list[str]  # the user's own marks


def find_columns(
    grid: Grid,
    rows: np.ndarray,
    header: list[str],
    labels: str | bool | None,
    text: list[str],
    missing: list[str],
) -> Columns:
    """Decide which column labels the rows, and which of the others hold numbers."""
    names = column_names(grid, rows, header)
    position = {name: j for j, name in names.items()}
    if unknown := [n for n in [*text, labels] if isinstance(n, str) and n not in position]:
        message = _("There is no column {name}, only {names}.")
        raise DataError(
            message.format(name=repr(unknown[0]), names=listing(position)), id="no-such-column"
        )
    label = position[labels] if isinstance(labels, str) else min(names) if labels else None
    if labels is None:
        label = label_column(grid, rows, list(names), header)
    names = {j: name for j, name in names.items() if j != label}
    kind = grid.kinds(rows)
    wordless = ((kind != WORD) & (kind != GARBLED)).all(axis=0)

    def is_numeric(j: int) -> bool:
        if wordless[j] and j in grid.parsed_columns:
            return True
        cells = grid.text[rows, j]
        return (wordless[j] or holds_numbers(cells, kind[:, j])) and not is_code(cells)

    numeric = {j: name for j, name in names.items() if name not in text and is_numeric(j)}
    return Columns(header, label, names, numeric, missing)


def distinct(names: list[str]) -> tuple[list[str], list[str]]:
    """Number the repeats, so that a name picks one row or column. Also return those new names."""
    taken, seen, renamed = set(names), Counter[str](), []
    if len(taken) == len(names):
        return names, []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        renamed.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return renamed, [name for name in renamed if name not in taken]


def column_names(grid: Grid, rows: np.ndarray, header: list[str]) -> dict[int, str]:
    """The name of each column that holds anything, by position: x1, x2, ... where it has none."""
    written, cells = (grid.kinds(rows) != EMPTY).any(axis=0), dict(enumerate(header))
    used = [j for j in range(len(written)) if written[j] or cells.get(j)]
    names = [
        cells.get(j) or next(name for i in count(k) if (name := f"x{i}") not in header)
        for k, j in enumerate(used, 1)
    ]
    names, repeats = distinct(names)
    if repeats:
        said = _("Repeated column names were numbered: {names}.")
        grid.say("repeated-names", said, names=listing(repeats))
    return dict(zip(used, names, strict=True))


def label_column(grid: Grid, rows: np.ndarray, used: list[int], header: list[str]) -> int | None:
    """The first of the columns in use, if it labels the rows."""
    if (j := used[0]) in grid.parsed_columns:  # if these rows say yes, the file is read again
        rows = grid.first_spelt(rows)
    kind = grid.kinds(rows)
    cells, name = grid.strings(rows, j), header[j] if j < len(header) else None
    if len(used) < 2 or not any(cells):
        return None
    if name == "" or cells == [name for name in header[j + 1 :] if name]:
        return j
    if len(set(cells)) == 1 < len(cells) and hints.CODE.fullmatch(name or ""):
        return label_column(grid, rows, used[1:], header)  # it labels the file, as mothur's does
    is_text = not holds_numbers(grid.text[rows, j], kind[:, j])
    top = grid.strings(rows[0], slice(None))
    symmetric = len(rows) > 2 and cells == [top[k] for k in used]
    if not is_text and (
        symmetric or is_staircase(kind) and top.count("") == len(top) - 1 and not header
    ):
        return None  # the first column of a matrix without labels
    # Rows of totals need not have labels of their own.
    total = hints.TOTAL if is_text else hints.SUMMARY
    aside = {"", *filter(total.fullmatch, grid.text[rows[kind[:, j] == WORD], j])}
    own = [cell for cell in cells if cell not in aside]
    if len(set(own)) < len(own) or 2 * len(own) <= len(cells):
        return None
    if not is_text and not header and len(own) < 8 and labels_rows("", own):
        message = _(
            "The first column goes up by one from row to row. Pass labels=True if it only "
            "numbers the rows, or labels=False if it is a variable."
        )
        raise DataError(message, id="doubtful-labels")
    return j if is_text or is_code(own) or labels_rows(name or "", own) else None


def row_labels(grid: Grid, rows: np.ndarray, found: Columns) -> pd.Index:
    """As typed, or as numbers if they count the rows. Total among numbers labels its own row."""
    if found.label is None:
        j = min(found.names)
        words = rows[grid.kind[rows, j] == WORD] if j in found.numeric else []
        if not (named := [i for i in words if hints.SUMMARY.fullmatch(grid.text[i, j])]):
            return pd.RangeIndex(1, len(rows) + 1)
        grid.kind[named, j] = EMPTY
        return pd.Index([grid.text[i, j] if i in named else k for k, i in enumerate(rows, 1)])
    labels = grid.strings(rows, found.label)
    for i in np.flatnonzero(grid.kinds(rows)[:, found.label] <= MISSING).tolist():
        # Options name a row by its label, so a made-up one is the same in every language.
        labels[i] = labels[i] or grid.either("line {}", "row {}").format(grid.lines[rows[i]])
    labels, repeats = distinct(labels)
    if repeats:
        said = _("Repeated row labels were numbered: {names}.")
        grid.say("repeated-labels", said, names=listing(repeats))
    numbers = list(filter(str.isdecimal, labels))
    count = range(start := int("0" not in numbers), start + len(numbers))
    if 2 * len(numbers) <= len(labels) or numbers != list(map(str, count)):
        return pd.Index(labels)
    if len(numbers) == len(labels):
        return pd.Index(np.arange(count.start, count.stop))
    return pd.Index([int(label) if label.isdecimal() else label for label in labels])


def convert(grid: Grid, rows: np.ndarray, names: dict[int, str], decimal: str | None) -> None:
    """Fill `grid.values` for the numeric columns, whose positions and names are given."""
    columns = np.array(list(names), dtype=int)
    kind = grid.kind[crossing(rows, columns)]
    marks = [mark for mark, proof in [(".", POINT), (",", COMMA)] if (kind == proof).any()]
    if (either := kind == EITHER).any() and decimal is None:
        doubtful = np.flatnonzero(either.any(axis=1))
        i_of, k_of = np.nonzero(either[doubtful])
        i_of = doubtful[i_of]
        cells = grid.text[rows[i_of], columns[k_of]]
        # Commas between cells go with decimal points, unless 1.234 shares its column with 987.
        mixed = (either.any(axis=0) & (kind == NUMBER).any(axis=0)).any()
        if not marks and not mixed and grid.separator == "," and "," not in "".join(cells):
            marks = ["."]
        # One stray 50,5 must not turn every 2.750 into 2750.
        proofs = np.count_nonzero((kind == POINT) | (kind == COMMA))
        groups = len(marks) == 1 and any(marks[0] not in cell for cell in cells)
        if len(marks) != 1 or groups and proofs < 2:
            message = _(
                "{cell} could have a decimal mark or a thousands mark, and the other numbers do "
                "not settle it. Pass decimal='.' or decimal=','."
            ).format(cell=_cell_at(grid, rows[i_of[0]], columns[k_of[0]], names))
            raise DataError(message, id="doubtful-decimal")
    decimal = decimal or (marks or ["."])[0]
    if marks or either.any():
        grid.say("decimal", _(DECIMAL_MARKS["".join(sorted({*marks, decimal}))]))
    unread = (kind >= NUMBER) & (grid.text.codes[crossing(rows, columns)] > 0)
    pending, has_units = np.flatnonzero(unread.any(axis=1)), False
    for part in np.array_split(pending, len(pending) * len(columns) // BLOCK + 1):
        i, k = np.nonzero(unread[part])
        by_comma = np.isin(kind[part[i], k], [COMMA, EITHER] if decimal == "," else [COMMA])
        for mark, chosen in (".", ~by_comma), (",", by_comma):
            at = rows[part[i[chosen]]], columns[k[chosen]]
            grid.values[at], found = to_numbers(grid.text[at].tolist(), mark)
            has_units |= found
    if has_units:
        _check_units(grid, rows, names)


def _cell_at(grid: Grid, i: int, j: int, names: dict[int, str]) -> str:
    return grid.either(
        _("{text} (line {line}, column {column})"), _("{text} (row {line}, column {column})")
    ).format(text=repr(grid.text[i, j]), line=grid.lines[i], column=names[j])


def _check_units(grid: Grid, rows: np.ndarray, names: dict[int, str]) -> None:
    """Say which units were dropped. Refuse 5 kg beside 800 g, and 30% beside 0.3."""
    dropped = []
    for j, name in names.items():
        written = rows[(grid.kinds(rows)[:, j] >= NUMBER) & (grid.text.codes[rows, j] > 0)]
        if not (units := units_in(grid.text[written, j].tolist())):
            continue
        rare, n = units.most_common()[-1]
        if len(units) > 1 or rare in "%‰" and n < np.count_nonzero(abs(grid.values[rows, j]) > 0):
            row = next(i for i in written if rare in units_in([grid.text[i, j]]))
            message = _(
                "Column {name} mixes units: {cell} is unlike other cells. Write them all in one "
                "unit, or pass text={labels} to keep it as text."
            ).format(name=name, cell=_cell_at(grid, row, j, names), labels=[name])
            raise DataError(message, id="mixed-units")
        dropped.append(_("{unit} in {column}").format(unit=rare, column=name))
    said = _("Numbers are as written, less their sign or unit: {units}.")
    grid.say("units", said, units=listing(dropped))


def check_numbers(grid: Grid, rows: np.ndarray, names: dict[int, str], remedies: bool) -> None:
    """Refuse text among numbers: it must neither vanish nor turn a variable into a category."""
    kind = grid.kind[crossing(rows, names)]
    bad = (kind == WORD) | (kind == GARBLED)
    if not bad.any():
        return
    at = [(rows[i], list(names)[k]) for i, k in np.argwhere(bad)[:6]]
    (i, j), count = at[0], int(bad.sum())
    if not remedies:
        remedy = _("Correct the file.")
    elif i - rows[0] < 10 and bad[rows == i].mean() > 0.5:
        remedy = _(
            "Correct the file, or pass missing=[{text}] if it marks a missing value, skip=[{line}] "
            "to leave the row out, header={line} if it names the columns, or text=[{column}] if "
            "the column is not numeric."
        )
    else:
        remedy = _(
            "Correct the file, or pass missing=[{text}] if it marks a missing value, skip=[{line}] "
            "to leave the row out, or text=[{column}] if the column is not numeric."
        )
    remedy = remedy.format(text=repr(grid.text[i, j]), line=grid.lines[i], column=repr(names[j]))
    cells = listing((_cell_at(grid, i, j, names) for i, j in at), count)
    fault = _("Not a number: {cells}.").format(cells=cells)
    raise DataError(f"{fault} {remedy}", id="not-a-number")


def assemble(grid: Grid, rows: np.ndarray, found: Columns, index: pd.Index) -> pd.DataFrame:
    """The frame: floats in the numeric columns, text in the others, NaN where a cell is missing."""
    names, numeric = found.names, found.numeric
    values = grid.values[crossing(rows, numeric)]
    frame = pd.DataFrame(values, index, [names[j] for j in numeric], copy=False)
    text = {}
    for j in names.keys() - set(numeric):
        cells = pd.Series(grid.strings(rows, j), index, dtype="str")
        marks = set(grid.text[rows[grid.kind[rows, j] != WORD], j]) | {"NA", "NaN", "nan", "NULL"}
        text[names[j]] = cells.mask(cells.isin([*filter(is_absent, marks), *found.missing]))
        if (grid.kind[rows, j] >= GARBLED).any():  # or an analysis might read it as numbers
            text[names[j]] = text[names[j]].astype("category")
    return pd.concat([frame, pd.DataFrame(text, index)], axis=1)[list(names.values())]
