"""A labelled result cut down to a grid that fits a slide."""

from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from pedagogy.maths import Array
from pedagogy.steps.latex import abridged, numbers, shown

Table: TypeAlias = pd.DataFrame | pd.Series
ROWS, COLUMNS = 10, 8


class Cell(NamedTuple):
    content: str
    is_maths: bool  # otherwise it is text, to be shown as typed


def grid(table: Table) -> list[list[Cell]]:
    """The header and rows of a table. A Series lies on its side, to save height."""
    if isinstance(table, pd.Series):
        row = abridged(table.to_numpy()[:, None], COLUMNS, 1, numbers).T
        row[row == r"\vdots"] = r"\cdots"
        return labelled(row, [Cell(str(table.name or ""), False)], labels(table.index, COLUMNS))
    cells = abridged(table.to_numpy(), ROWS, COLUMNS, numbers)
    return labelled(cells, labels(table.index, ROWS), labels(table.columns, COLUMNS))


def labels(index: pd.Index, most: int) -> list[Cell]:
    names = ["…" if i is None else index[i] for i in shown(len(index), most)]
    return [Cell(label_text(name), False) for name in names]


def label_text(label: Any) -> str:
    return ": ".join(map(str, label)) if isinstance(label, tuple) else str(label)


def labelled(cells: Array, rows: list[Cell], columns: list[Cell]) -> list[list[Cell]]:
    body = [[Cell(x, True) for x in row] for row in cells]
    return [[Cell("", False), *columns], *([a, *b] for a, b in zip(rows, body, strict=True))]
