"""Numbers, matrices and written-out sums, as LaTeX. Users' names never enter a formula."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import sympy as sp

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.numerics.exact import tidy

LONGEST_EXACT = 70  # characters of LaTeX; past this a surd says less than its decimal
SCIENTIFIC = "z.3g"
OPERAND = re.compile(r"⟨(?P<usual>\S+) (?P<value>\S+)⟩")  # a number that is yet to be rounded


def number(x: Any, form: str | None = None) -> str:
    r"""One number: exact if it is, otherwise to three decimals or in the format `form`.

    >>> number(sp.Rational(1, 3)), number(2.0), number(2.5e-7, ".3f")
    ('\\frac{1}{3}', '2', '2.5 \\times 10^{-7}')
    """
    return in_symbols(x) or scientific(rounded(float(x), form))


def operand(x: Any, form: str | None = None) -> str:
    """A number in a sum. It carries all its digits, until `adding_up` picks those to show."""
    return in_symbols(x) or f"⟨{rounded(float(x), form)} {float(x)}⟩"


def precise(x: float, digits: int) -> str:
    """A number with at least this many significant digits, for the reader to carry on with."""
    return scientific(significant(x, digits, rounded(x)))


def in_symbols(x: Any) -> str | None:
    """The LaTeX of whatever is not to be written as a decimal."""
    if not isinstance(x, sp.Basic):
        return words(_("undefined")) if np.isnan(float(x)) else None
    exact = sp.latex(x if x.free_symbols else tidy(x), order="old" if x.free_symbols else None)
    return exact if len(exact) <= LONGEST_EXACT or x.free_symbols else None


def rounded(x: float, form: str | None = None) -> str:
    """In the given format, unless that is off by a quarter: only a zero is written as 0.000."""
    out_of_place = 0.01 <= abs(x) < 1000 if form == SCIENTIFIC else abs(x) >= 1e9
    if form is None or out_of_place:  # in a column of mixed units
        form = column_format(np.array([x]))
    text = format(x, form)
    return format(x, SCIENTIFIC) if abs(float(text) - x) > abs(x) / 4 else text


def significant(x: float, digits: int, usual: str) -> str:
    """The usual form of x, or so many significant digits if they come closer."""
    return min(usual, format(x, f".{digits or 1}g"), key=lambda text: abs(float(text) - x))


def scientific(text: str) -> str:
    return re.sub(r"e(.+)", lambda power: rf" \times 10^{{{int(power[1])}}}", text)


def column_format(column: Array) -> str:
    """The fewest decimals that write a column exactly, or else three."""
    column = column[np.isfinite(column)]
    size = np.abs(column).max(initial=0)
    if size > 1e12 or 0 < size < 0.01:
        return SCIENTIFIC
    exact = (d for d in range(3) if np.allclose(column, column.round(d), rtol=1e-13, atol=1e-9))
    return f"z.{next(exact, 3)}f"


def numbers(A: Any, write: Callable[..., str] = number) -> Array:
    """The LaTeX of every entry. A column shares one format."""
    A = np.asarray(A)
    if A.dtype == object:
        return np.frompyfunc(write, 1, 1)(A)
    columns = A.reshape(len(A), -1).T
    written = [[write(x, form) for x in c] for c in columns for form in [column_format(c)]]
    return np.array(written, dtype=object).T.reshape(A.shape)


def operands(A: Any) -> Array:
    return numbers(A, operand)


def in_one_unit(A: Array) -> Array:
    """The LaTeX of entries that share a unit, so that the largest tells what is rounding noise."""
    if A.dtype != object:
        A = np.where(np.abs(A) < 1e-13 * np.abs(A[np.isfinite(A)]).max(initial=0), 0.0, A)
    return numbers(A)


def factor(written: str, powered: bool = False) -> str:
    """Brackets around a written number that would mislead next to a sign or a power."""
    seen = OPERAND.sub(lambda match: scientific(match["usual"]), written)
    simple = seen.replace(".", "").isdigit()
    bare = simple or not (powered or "-" in seen or "+" in seen or r"\times" in seen)
    return written if bare else rf"\left({written}\right)"


def shown(n: int, most: int) -> list[int | None]:
    """Which of n places to show: the first few, None for the gap, and the last.

    >>> shown(9, 4)
    [0, 1, None, 8]
    """
    return list(range(n)) if n <= most else [*range(most - 2), None, n - 1]


def corners(n: int) -> list[int]:
    """Enough of n places for a matrix that is cut down to them to be abridged the same."""
    return [0, 1, 2, 3, -1] if n > 4 else list(range(n))


def abridged(A: Array, rows: int, columns: int, write: Callable[[Array], Array]) -> Array:
    """The written corners of a matrix, with dots for the rest. Only the corners are touched."""
    down, across = shown(A.shape[0], rows), shown(A.shape[1], columns)
    visible = np.ix_([i for i in down if i is not None], [j for j in across if j is not None])
    cells = write(A[visible])
    if None in across:
        cells = np.insert(cells, -1, r"\cdots", axis=1)
    if None in down:
        cells = np.insert(cells, -1, [r"\ddots" if j is None else r"\vdots" for j in across], 0)
    return cells


def matrix(
    A: Any,
    rows: int = 4,
    columns: int = 4,
    bars: bool = False,
    write: Callable[[Array], Array] = in_one_unit,
) -> str:
    """A matrix, abridged to the given size. A vector is a column."""
    A = np.asarray(A)
    cells = abridged(A.reshape(len(A), -1), rows, columns, write)
    gap = r" \\[0.6em] " if any(r"\frac" in cell for cell in cells.flat) else r" \\ "
    body = gap.join(" & ".join(row) for row in cells)
    left, right = "||" if bars else "()"
    return rf"\left{left}\begin{{array}}{{{'r' * cells.shape[1]}}}{body}\end{{array}}\right{right}"


def terms(template: str, *columns: Any, most: int = 4, per_line: int = 5) -> str:
    """A sum of operands: `template`, with each # standing for one column's entry."""
    places = shown(len(columns[0]), most)
    picked = [i for i in places if i is not None]
    written = zip(*(operands(np.asarray(column)[picked]) for column in columns), strict=True)
    pieces = [fill(template, entries) for entries in written]
    if None in places:
        pieces.insert(-1, r"\cdots")
    return wrapped(pieces, per_line)


def products(a: Any, b: Any, most: int = 4, per_line: int = 5) -> str:
    """The dot product of two vectors, written out."""
    return terms(r"# \cdot #", a, b, most=most, per_line=per_line)


def put(template: str, *values: Any) -> str:
    """`template`, with an operand for each #."""
    return fill(template, [operand(x) for x in values])


def fill(template: str, entries: Sequence[str]) -> str:
    for entry in entries:
        before, _, after = template.partition("#")
        alone = before.endswith("{") and after.startswith("}")
        template = before + (entry if alone else factor(entry, after.startswith("^"))) + after
    return template


def wrapped(pieces: list[str], per_line: int) -> str:
    """Join terms, breaking a long sum into lines that fit a slide."""
    if len(pieces) <= per_line:
        return " + ".join(pieces)
    rows = (" + ".join(pieces[i : i + per_line]) for i in range(0, len(pieces), per_line))
    return r"\begin{array}{l}" + r" \\ {} + ".join(rows) + r"\end{array}"


def fraction(above: object, below: object) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def words(message: str, **formulas: str) -> str:
    r"""Translated words inside a formula, with LaTeX in their slots.

    >>> print(words("over {pairs}", pairs="j < k"))
    \text{over } j < k
    """
    filled = message.format(**{slot: rf"}} {latex} \text{{" for slot, latex in formulas.items()})
    return rf"\text{{{filled}}}".replace(r"\text{}", "").strip()


def lines(*rows: str) -> str:
    """Equations one above the other, aligned at each one's &."""
    return r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"


def subscript(*places: int) -> str:
    """Zero-based places as the blackboard's subscript.

    >>> subscript(0, 1), subscript(11, 2)
    ('_{12}', '_{12,3}')
    """
    return "_{" + ("," if max(places) > 8 else "").join(str(i + 1) for i in places) + "}"
