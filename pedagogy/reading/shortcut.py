"""Long runs of plain numbers go through pandas' parser, which is many times quicker than ours.

The shortcut decides nothing. It guesses from earlier lines which columns it may take, and it keeps
their values but not their spelling. If the spelling turns out to matter, they are read again.
"""

import io
import re
from collections import defaultdict
from collections.abc import Collection
from itertools import count

import numpy as np
import pandas as pd

from pedagogy.reading.columns import Columns
from pedagogy.reading.grid import Grid, crossing, run
from pedagogy.reading.lines import Lines
from pedagogy.tables.cells import (
    COMMA,
    EMPTY,
    MISSING,
    NUMBER,
    POINT,
    WORD,
    classify,
    is_code,
    kind_of,
)

# pandas 3.0, which conda-forge has, drops a long number's last digits unless told not to.
EVERY_DIGIT = {"float_precision": "round_trip"} if pd.__version__.startswith("3.0.") else {}
PROOFS = {".": POINT, ",": COMMA}
NO_MARK = "\x01"  # a decimal mark that never occurs: only whole numbers pass


class Shortcut:
    """How pandas is to read lines that are written like some `rows` of the grid."""

    def __init__(
        self, grid: Grid, rows: np.ndarray, missing: Collection[str], spelt: Collection[int]
    ) -> None:
        self.grid, self.missing = grid, missing
        rows = rows[(grid.kind[rows] >= NUMBER).any(axis=1)]
        self.width = int(np.bincount(grid.widths[rows], minlength=1).argmax())
        text, kind = grid.text[rows, : self.width], grid.kind[rows, : self.width]
        plain = _plain_columns(text, kind, len(grid.lines))
        plain[[j for j in spelt if j < self.width]] = False
        # It takes two proofs of a decimal mark, as it does in `columns.convert`.
        marks = [mark for mark, proof in PROOFS.items() if (kind[:, plain] == proof).sum() > 1]
        self.decimal = marks[0] if len(marks) == 1 else NO_MARK
        # Thousands marks and units are beyond pandas.
        digits = f"0123456789+-eE{self.decimal}"
        numbers = np.where(kind >= NUMBER, text, "")[:, plain].T.tolist()
        plain[plain] = [not "".join(column).strip(digits) for column in numbers]
        seen = set(text[:, plain][kind[:, plain] == MISSING])
        self.gap = MISSING if seen else EMPTY
        self.gaps = ["", "NA", "NaN", "nan", *(cell for cell in seen if kind_of(cell) < NUMBER)]
        self.plain = np.flatnonzero(plain & grid.separator.isascii())

    def read(self, lines: Lines, start: int, stop: int) -> np.ndarray | None:
        """Fill these rows, and return those that need a closer look. None if pandas cannot."""
        grid, span, at = self.grid, lines.span(start, stop), slice(start, stop)
        # Each different cell of the other columns is given a number, and classified once.
        codes = defaultdict[str, int](count().__next__)
        others = np.delete(np.arange(self.width), self.plain)
        block = self._parse(span, dict.fromkeys(others.tolist(), codes.__getitem__))
        if block is None or block.shape != (stop - start, self.width):
            return None
        words, kinds = classify(list(codes), self.missing)
        which, values = block[:, others].astype(int), block[crossing(slice(None), self.plain)]
        gaps, cells = np.isnan(values), crossing(at, self.plain)
        grid.values[cells], grid.kind[cells] = values, NUMBER - np.int8(NUMBER - self.gap) * gaps
        grid.text.codes[at, others] = grid.text.add(words) + which
        grid.kind[at, others] = kinds[which]
        grid.widths[at], grid.parsed_rows[at] = self.width, True
        grid.parsed_columns.update(self.plain.tolist())
        # pandas fills a short line with empty cells, and does not say so.
        odd = grid.kind[at, self.width - 1] <= MISSING
        odd &= odd.any() and not self._all_whole(span, stop - start, codes)
        if gaps.any():  # a row with hardly a number may be blank, or a note
            odd |= np.count_nonzero(~gaps, axis=1) < min(2, len(self.plain) / 2)
        return start + np.flatnonzero(odd)

    def _all_whole(self, span: bytes, lines: int, words: Collection[str]) -> bool:
        """Whether the separators prove that no line is short. pandas refuses long ones."""
        separator = self.grid.separator
        if separator == " " or b'"' in span and separator in self.decimal + "".join(words):
            return False  # not all of them part cells
        found = np.count_nonzero(np.frombuffer(span, np.uint8) == ord(separator))
        return found == lines * (self.width - 1)

    def _parse(self, span: bytes, converters: dict) -> np.ndarray | None:
        # pandas is a third quicker if it need not look for spaces after the separators.
        separator = self.grid.separator
        padded = f"{separator} ".encode() in span[:2000] or b'"' in span and b' "' in span
        try:
            block = pd.read_csv(
                io.BytesIO(span),
                sep=separator,
                decimal=self.decimal,
                header=None,
                skipinitialspace=padded or separator == " ",
                skip_blank_lines=False,
                converters=converters,
                keep_default_na=False,
                na_values=self.gaps,
                low_memory=False,
                **EVERY_DIGIT,
            ).to_numpy()
        except ValueError:
            return None
        return block if block.dtype.kind in "iuf" else None


def _plain_columns(text: np.ndarray, kind: np.ndarray, lines: int) -> np.ndarray:
    """The columns of numbers that seem to be neither codes nor labels. A triangle has none."""
    written = kind != EMPTY
    if not kind.size or set(np.diff(written.sum(axis=1)).tolist()) in ({1}, {-1}):
        return np.zeros(kind.shape[1], dtype=bool)
    plain = (kind >= NUMBER).any(axis=0) & (kind != WORD).all(axis=0)
    plain &= [not is_code(column) for column in text.T.tolist()]
    j = written.any(axis=0).argmax()
    different = len(set(text[:, j]))
    serial = different == len(text) and (kind[:, j] == NUMBER).all()
    plain[j] &= lines > 2 * len(plain) and written[:, j].all() and different > 1 and not serial
    return plain


def misread(
    grid: Grid, lines: Lines, rows: np.ndarray, found: Columns, decimal: str | None
) -> set[int]:
    """The columns that pandas took, but whose spelling matters now that the layout is known."""
    if not (parsed := grid.parsed_columns):
        return set()
    if len(grid.first_spelt(rows)) < 2:
        return parsed  # even the header may be among its lines
    spelt = rows[~grid.parsed_rows[run(rows)]]
    kind = grid.kind[crossing(spelt, found.numeric)]
    both_marks = all(proof in kind or mark == decimal for mark, proof in PROOFS.items())
    if both_marks or _may_repeat_header(grid, rows, found):
        return parsed
    codes = {j for j in parsed if _may_be_code(grid.text[spelt, j], grid.values[:, j])}
    zeros = bool(codes) and re.search(rb"0(?<![\d.]0)\d\d", lines.raw)
    return parsed - set(found.numeric) | (codes if zeros else set())


def _may_repeat_header(grid: Grid, rows: np.ndarray, found: Columns) -> bool:
    """A header of numbers, as in 'site,2019,2020', passes for data when it comes again."""
    kinds = ((j, kind_of(name)) for j, name in enumerate(found.header))
    words = (j for j, kind in kinds if EMPTY < kind < NUMBER)
    if (first := next(words, None)) is None or first in grid.parsed_columns:
        return False
    return grid.parsed_columns.isdisjoint(words) and found.header[first] in grid.text[rows, first]


def _may_be_code(cells: np.ndarray, values: np.ndarray) -> bool:
    """Whether a column is one of codes, or would be if its smaller values began with a 0."""
    length = len(next(filter(None, cells), ""))
    if not is_code([*cells, "0" * length] if length > 2 else []):
        return False
    return is_code(cells) or np.fmin.reduce(values) < 10 ** min(length - 1, 300)
