"""The commonest step: one sum, worked out. Its number may stand for a whole table of its like."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.steps.latex import number, subscript
from pedagogy.steps.noise import denoised
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.tables import Table
from pedagogy.tables.validation import RESULT, Kind, position

Entry = Any  # one label, or a pair of them
INDICES = re.compile(r"_\{?([a-z]+)\}?")


def equation(symbol: str, put_in: str, value: Any, form: str | None = None) -> str:
    """The symbol, its sum and its value, on one line."""
    return f"{symbol} = {adding_up(put_in, value)} = {number(value, form)}"


def sum_step(
    id: str, title: str, formula: str, symbol: str, put_in: str, value: Any, why: str
) -> Step:
    """A formula, the numbers put in, and the one number that comes out."""
    numbers = f"{symbol} = {adding_up(put_in, value)}" if put_in else ""
    return Step(id, title, formula, numbers, f"{symbol} = {number(value)}", why)


@dataclass(frozen=True)
class Worked:
    """The entry of a table that a step works out: the one asked for, or else the `first`."""

    table: Table
    entry: Entry
    noise: Array | float = 0.0  # below which an entry is a true zero
    kind: Kind = "column"  # what the labels of a Series are, for the refusal of an unknown one
    first: tuple[int, int] = (0, 0)
    form: str | None = None  # how to write the value
    restated: bool = False  # the sum ends in its value even when the whole table follows

    @property
    def whole(self) -> bool:
        return self.entry is None

    @cached_property
    def place(self) -> tuple[int, ...]:
        if self.whole:
            return self.first[: self.table.ndim]
        if isinstance(self.table, pd.Series):
            return (position(self.entry, self.table.index, self.kind),)
        return locate(self.entry, self.table.index, self.table.columns)

    @cached_property
    def value(self) -> Any:
        noise = np.broadcast_to(self.noise, self.table.shape)
        return denoised(self.table.iloc[self.place], noise[self.place])

    def step(
        self,
        title: str,
        formula: str,
        put_in: str,
        why: str,
        whole: str = "",
        symbol: str = "",
        **slots: object,
    ) -> Step:
        """The entry's step or, if none was asked for, the table's, under the title `whole`.

        The titles may name the entry: by {row} and {column} or, in a Series, by {name}. The
        step's id is the table's name, and the `symbol` is the left side of the formula.
        """
        labels = [axis[at] for axis, at in zip(self.table.axes, self.place, strict=True)]
        slots |= {"name": labels[0], "row": labels[0], "column": labels[-1]}
        id, symbol = self.table.attrs[RESULT], symbol or numbered(formula, self.place)
        step = sum_step(id, title.format(**slots), formula, symbol, put_in, self.value, why)
        value = number(self.value, self.form)
        if not (self.whole and whole):
            return replace(step, result=f"{symbol} = {value}")
        numbers = f"{step.numbers} = {value}" if self.restated and put_in else step.numbers
        table = denoised(self.table, self.noise)
        return replace(step, title=whole.format(**slots), numbers=numbers, result=table)


def numbered(formula: str, place: tuple[int, ...]) -> str:
    """A formula's left side, with numbers for its indices. A lone index is the column's.

    >>> numbered("z_{ij} = x_{ij} / s_j", (2, 0)), numbered("m_j = 0", (2, 0))
    ('z_{31}', 'm_{1}')
    """
    left = formula.partition(" = ")[0]
    at = dict(zip("".join(INDICES.findall(left))[::-1], place[::-1], strict=False))
    return INDICES.sub(lambda letters: subscript(*map(at.__getitem__, letters[1])), left)


def is_pair(entry: Entry) -> bool:
    return isinstance(entry, tuple | list) and len(entry) == 2


def locate(entry: Entry, rows: pd.Index, columns: pd.Index) -> tuple[int, int]:
    """The zero-based place of a (row, column) pair of labels."""
    if not is_pair(entry):
        message = _("Name the entry by its row and column, as in entry={example}.")
        example = rows.tolist()[0], columns.tolist()[-1]
        raise DataError(message.format(example=example), id="entry-not-a-pair")
    return position(entry[0], rows, "row"), position(entry[1], columns, "column")
