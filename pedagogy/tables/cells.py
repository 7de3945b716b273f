"""What a cell's text means: nothing, a missing value, a word, or a number and its decimal mark."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pandas as pd

# The kinds of cell. GARBLED is nearly a number (4.3x, <0.5). The last four are numbers: with no
# doubt about a mark (12), with a decimal point (1.5), a decimal comma (1,5), or either (1.234).
EMPTY, MISSING, WORD, GARBLED, NUMBER, POINT, COMMA, EITHER = range(8)

MISSING_MARK = re.compile(
    r"n[./]?[ad]\.?|s[./]?d\.|s/[di]|n[sc]|ns/nc|-?nan|<na>|nat|null|none|nulo|missing|unknown"
    r"|not available|no data|sin datos?|no disponible|no aplica|desconocido|perdido|faltante"
    r"|[-–—−]+|[.…?*:]{1,3}|\\n|#[¡¿]?[^\W\d]+(/0)?[!?]|#n/[ad]|err:\d+",
    re.IGNORECASE,
)
_UNIT = r"[%‰$€£¥]|US\$|R\$|EUR|USD|GBP|MXN|[°º][CF]?|[kmµ]?g|[kcmµ]m|m[lL]|(?<= )[mlLsh]"
_AMOUNT = re.compile(
    rf"'?(\()?([-+−–] ?)?(?:(?:[$€£¥]|US\$|R\$|EUR|USD) ?)?(?(2)|[-+−–]?)"
    rf"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9.,])?)"
    rf"(?P<power>[eE][-+−]?[0-9]+)? ?(?:{_UNIT})?(?(1)\))"
)
_WITH_POINT, _WITH_COMMA = (
    re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}'’ ])(\d\d\d?\2)*\d{{3}})([{mark}]\d*)?")
    for mark, group in (".,", ",.")
)
_GARBLED = re.compile(
    r"[<>≤≥~≈]=? ?-?[\w.,]+|[-−]?[\d.,]*\d ?[^\d\s]{0,3}|[-\d.,]+([;\t][-\d.,]*)+"
)
_STARS = re.compile(r"^([-−–]?0?[.,]\d+) ?\*{1,3}$")  # a correlation and its significance
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\x1a]")
_SHAPE = bytes.maketrans(b"23456789", b"11111111")


def kind_of(cell: str) -> int:
    """Classify one cell.

    >>> [kind_of(cell) for cell in ("1.234,5 €", "1.234", "n/a")] == [COMMA, EITHER, MISSING]
    True
    """
    if amount := _AMOUNT.fullmatch(_STARS.sub(r"\1", cell)):
        digits = amount["digits"]
        point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
        if point and comma:  # no thousands mark comes before an exponent
            marked = EITHER if not amount["power"] else POINT if "." in digits else COMMA
            return marked if "." in digits or "," in digits else NUMBER
        if point or comma:
            return POINT if point else COMMA
    if re.fullmatch(r"[-+−]?inf(inity)?", cell, re.IGNORECASE):
        return NUMBER
    if not cell or MISSING_MARK.fullmatch(cell):
        return MISSING if cell else EMPTY
    return GARBLED if _GARBLED.fullmatch(cell) and cell.count(".") < 2 else WORD


def is_number(cell: str) -> bool:
    return len(cell) < 400 and _is_number(cell.encode().translate(_SHAPE))


@lru_cache(maxsize=1000)
def _is_number(shape: bytes) -> bool:
    return kind_of(shape.decode()) >= NUMBER


def classify(cells: list[str], missing: Collection[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the cells without stray spaces, and the kind of each."""
    joined = "\0".join(cells)
    if not joined.isascii():
        joined = _INVISIBLE.sub("", unicodedata.normalize("NFC", joined))
        joined = re.sub("[\xa0\u2007\u2009\u202f]", " ", joined)
    cells = list(map(str.strip, joined.split("\0"))) if cells else []
    # 48.2 and 31.7 have the same shape, 11.1, and a table has few shapes: classify only those.
    shapes = "\0".join(cells).encode().translate(_SHAPE).split(b"\0")[: len(cells)]
    codes, distinct = pd.factorize(np.array(shapes, dtype=object))
    kinds = np.array([kind_of(shape.decode()) for shape in distinct], dtype=np.int8)[codes]
    text = np.array(cells, dtype=object)
    for mark in missing:
        kinds[text == mark] = MISSING
    return text, kinds


def units_in(cells: Collection[str]) -> Counter[str]:
    """How many of these numeric cells have each unit or currency sign."""
    units, others = Counter[str](), "\n".join(cells).encode().translate(None, b"0123456789.,")
    if others.strip(b"\n+-eE"):
        for rest, count in Counter(others.split(b"\n")).items():
            units.update(dict.fromkeys(re.findall(_UNIT, rest.decode()), count))
    return units


def to_numbers(cells: Collection[str], decimal: str) -> tuple[np.ndarray, bool]:
    """Convert numeric cells all at once. Also say whether any had a unit, which is dropped."""
    joined, units = "\n".join(cells), units_in(cells)
    joined = joined.replace("," if decimal == "." else ".", "").replace(",", ".")
    for sign in [*sorted(units, key=len, reverse=True), *" '’)+*"]:
        joined = joined.replace(sign, "")
    for minus in "(", "−", "–", "--":  # accountants write a loss as (4.25)
        joined = joined.replace(minus, "-")
    return np.array(joined.split(), dtype=float), bool(units)


def is_absent(cell: str) -> bool:
    """Whether a cell of a text column is missing. None, Na and ND may well be categories."""
    marked = bool(MISSING_MARK.fullmatch(cell)) and not cell.isalpha()
    return marked or cell in ("", "NA", "NaN", "nan", "NULL")


def is_code(cells: Collection[str]) -> bool:
    """Whether cells are written as postal codes are: digits of one length, some with a 0 first."""
    length = len(next(filter(None, cells), ""))
    alike = length > 2 and all(cell.isdecimal() and len(cell) == length for cell in cells if cell)
    return alike and any(cell[:1] == "0" for cell in cells)


def numeric_columns(kind: np.ndarray) -> np.ndarray:
    """The columns with more numbers, mistyped ones included, than words."""
    numbers = (kind >= NUMBER).sum(axis=0)
    return (numbers > 0) & (numbers + (kind == GARBLED).sum(axis=0) >= (kind == WORD).sum(axis=0))


def holds_numbers(cells: np.ndarray, kind: np.ndarray) -> bool:
    """The same for one column, in which a word such as "trace" may stand for most of the values."""
    if numeric_columns(kind):
        return True
    words, numbers = set(cells[kind == WORD]), kind >= NUMBER
    if numbers.any():
        return len(words) == 1 or len(set(cells[numbers])) > len(words)
    return not words and {cell[0] for cell in cells[kind == GARBLED]} == {"<"}
