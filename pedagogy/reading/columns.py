"""What each column of the table is: row labels, text, or numbers with a decimal mark."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.reading.grid import Grid, crossing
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
    numeric_columns,
    to_numbers,
)
from pedagogy.wording import listing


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
        raise DataError(f"There is no column {unknown[0]!r}, only {listing(position)}.")
    label = position[labels] if isinstance(labels, str) else min(names) if labels else None
    if labels is None:
        label = label_column(grid, rows, list(names), header)
    names = {j: name for j, name in names.items() if j != label}
    kind, plain = grid.kind[rows], numeric_columns(grid.kind[rows])
    numeric = {
        j: name
        for j, name in names.items()
        if plain[j] or kind[:, j].max() <= MISSING or holds_numbers(grid.text[rows, j], kind[:, j])
        if name not in text and not is_code(grid.text[rows, j])
    }
    return Columns(header, label, names, numeric, missing)


def distinct(names: list[str], what: str, choices: list[str]) -> list[str]:
    """Number the repeats, so that a name picks one row or column."""
    taken, seen, renamed = set(names), Counter[str](), []
    if len(taken) == len(names):
        return names
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        renamed.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    repeats = [name for name in renamed if name not in taken]
    choices.append(f"Repeated {what} were numbered: {listing(repeats)}.")
    return renamed


def column_names(grid: Grid, rows: np.ndarray, header: list[str]) -> dict[int, str]:
    """The name of each column that holds anything, by position: x1, x2, ... where it has none."""
    written, cells = (grid.kind[rows] != EMPTY).any(axis=0), dict(enumerate(header))
    used = [j for j in range(len(written)) if written[j] or cells.get(j)]
    names = [
        cells.get(j) or next(name for i in count(k) if (name := f"x{i}") not in header)
        for k, j in enumerate(used, 1)
    ]
    return dict(zip(used, distinct(names, "column names", grid.choices), strict=True))


def label_column(grid: Grid, rows: np.ndarray, used: list[int], header: list[str]) -> int | None:
    """The first of the columns in use, if it labels the rows."""
    j, kind = used[0], grid.kind[rows]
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
        raise DataError(
            "The first column goes up by one from row to row. Pass labels=True if it only "
            "numbers the rows, or labels=False if it is a variable."
        )
    return j if is_text or is_code(own) or labels_rows(name or "", own) else None


def row_labels(grid: Grid, rows: np.ndarray, found: Columns, choices: list[str]) -> pd.Index:
    """As typed, or as numbers if they count the rows. Total among numbers labels its own row."""
    if found.label is None:
        j = min(found.names)
        words = rows[grid.kind[rows, j] == WORD] if j in found.numeric else []
        if not (named := [i for i in words if hints.SUMMARY.fullmatch(grid.text[i, j])]):
            return pd.RangeIndex(1, len(rows) + 1)
        grid.kind[named, j] = EMPTY
        return pd.Index([grid.text[i, j] if i in named else k for k, i in enumerate(rows, 1)])
    cells = zip(grid.strings(rows, found.label), rows, strict=True)
    labels = distinct([cell or grid.place([i]) for cell, i in cells], "row labels", choices)
    numbers = [label for label in labels if label.isdecimal()]
    counts = all(label == str(k) for k, label in enumerate(numbers, int("0" not in numbers)))
    counts = counts and 2 * len(numbers) > len(labels)
    return pd.Index([int(label) if counts and label.isdecimal() else label for label in labels])


def convert(grid: Grid, rows: np.ndarray, names: dict[int, str], decimal: str | None) -> None:
    """Fill `grid.values` for the numeric columns, whose positions and names are given."""
    columns = list(names)
    kind = grid.kind[crossing(rows, columns)]
    marks = [mark for mark, proof in [(".", POINT), (",", COMMA)] if (kind == proof).any()]
    if (either := kind == EITHER).any() and decimal is None:
        i_of, k_of = np.nonzero(either)
        cells = grid.text[rows[i_of], np.take(columns, k_of)]
        # Commas between cells go with decimal points, unless 1.234 shares its column with 987.
        mixed = (either.any(axis=0) & (kind == NUMBER).any(axis=0)).any()
        if not marks and not mixed and grid.separator == "," and "," not in "".join(cells):
            marks = ["."]
        # One stray 50,5 must not turn every 2.750 into 2750.
        proofs = ((kind == POINT) | (kind == COMMA)).sum()
        groups = len(marks) == 1 and any(marks[0] not in cell for cell in cells)
        if len(marks) != 1 or groups and proofs < 2:
            row, name = rows[i_of[0]], names[columns[k_of[0]]]
            raise DataError(
                f"{cells[0]!r} in {grid.place([row])}, column {name}, could have "
                "a decimal mark or a thousands mark, and the other numbers do not settle it. "
                "Pass decimal='.' or decimal=','."
            )
    decimal = decimal or (marks or ["."])[0]
    if marks or either.any():
        found = " or a ".join({".": "point", ",": "comma"}[m] for m in sorted({*marks, decimal}))
        grid.choices.append(f"The decimal mark is a {found}.")
    by_comma = (kind == COMMA) | (either & (decimal == ","))
    unread = (kind >= NUMBER) & np.isnan(grid.values)[crossing(rows, columns)]
    dropped, pending = [], np.flatnonzero(unread.any(axis=1))
    for k in np.flatnonzero(unread.any(axis=0)):
        j, units, todo = columns[k], Counter[str](), pending[unread[pending, k]]
        for mark, at in (".", rows[todo[~by_comma[todo, k]]]), (",", rows[todo[by_comma[todo, k]]]):
            if len(at):
                grid.values[at, j], found_units = to_numbers(grid.text[at, j], mark)
                units.update(found_units)
        if units:
            _check_units(grid, rows[kind[:, k] >= NUMBER], j, names[j], units)
            dropped.append(f"{min(units)} in {names[j]}")
        grid.text[rows[todo], j] = ""  # free the text
    if dropped:
        grid.choices.append(f"Numbers are as written, less their sign or unit: {listing(dropped)}.")


def _check_units(grid: Grid, rows: np.ndarray, j: int, name: str, units: Counter[str]) -> None:
    """Refuse 5 kg beside 800 g, and 30% beside 0.3."""
    rare, count = units.most_common()[-1]
    if len(units) > 1 or (rare in "%‰" and count < np.count_nonzero(grid.values[rows, j])):
        row = next(i for i in rows if rare in grid.text[i, j])
        raise DataError(
            f"Column {name} mixes units: {grid.place([row])} has {grid.text[row, j]!r}, unlike "
            f"other cells. Write them all in one unit, or pass text=[{name!r}] to keep it as text."
        )


def check_numbers(grid: Grid, rows: np.ndarray, names: dict[int, str], remedies: bool) -> None:
    """Refuse text among numbers: it must neither vanish nor turn a variable into a category."""
    kind = grid.kind[crossing(rows, names)]
    bad = (kind == WORD) | (kind == GARBLED)
    if bad.any():
        at = [(rows[i], list(names)[k]) for i, k in np.argwhere(bad)[:6]]
        cells = (f"{grid.text[i, j]!r} ({grid.place([i])}, column {names[j]})" for i, j in at)
        (i, j), line = at[0], grid.lines[at[0][0]]
        header = f"header={line} if it names the columns, " * bool(
            i - rows[0] < 10 and bad[rows == i].mean() > 0.5
        )
        options = (
            f", or pass missing=[{grid.text[i, j]!r}] if it marks a missing value, skip=[{line}] "
            f"to leave the row out, {header}or text=[{names[j]!r}] if the column is not numeric"
        )
        places = listing(cells, int(bad.sum()))
        raise DataError(f"Not a number: {places}. Correct the file{options * remedies}.")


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
