"""Reading what a student typed, as numbers or as choices, in English or Spanish spelling."""

import re
from typing import Any

import numpy as np

from pedagogy.maths import Array

AND = r"\b(?:and|y)\b"
PADDING = r"\b(?:the|options?|las?|el|los|letras?|opci[oó]n(?:es)?)\b|[().]"


def is_blank(answer: Any) -> bool:
    """Whether the answer still is, or still holds, the ... that the lesson left in its place."""
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        return not answer or any(map(is_blank, answer))
    return answer is None or answer is ... or isinstance(answer, str) and not answer.strip(". ")


def as_numbers(answer: Any, shape: tuple[int, ...]) -> Array | None:
    """Floats from a list, array, table, SymPy object or text; else None.

    The `shape` that is expected tells whether "18,8" is one number or two.
    """
    try:
        cells = np.array(split(answer, shape) if isinstance(answer, str) else answer, dtype=object)
        numbers = np.reshape([as_number(x) for x in cells.flat], cells.shape).squeeze()
    except (TypeError, ValueError, ArithmeticError):
        return None
    return numbers if numbers.size and (np.abs(numbers) < 1e100).all() else None


def as_number(x: Any) -> float:
    """
    >>> as_number("3/4"), as_number("−0,5"), as_number("92 %")
    (0.75, -0.5, 0.92)
    """
    if not isinstance(x, str):
        return float(x)
    text = tidy(x).replace(",", ".")
    top, slash, bottom = text.removesuffix("%").partition("/")
    return float(top) / float(bottom if slash else 1) / (100 if text.endswith("%") else 1)


def tidy(text: str) -> str:
    """With plain minus signs, no degree signs, and no spaces inside a number."""
    text = re.sub("[−–]", "-", text.strip()).replace("°", "").replace("º", "")
    return re.sub(r"\s+(?=[%/])|(?<=[-/])\s+", "", text)


def split(text: str, shape: tuple[int, ...]) -> list[Any]:
    """The numbers in a text. The rows of a matrix end at brackets or line ends, or else at ";"."""
    if len(shape) == 2:
        rows = re.split(r"[\])\n]" if re.search(r"[\])\n].*\d", text) else ";", text)
        return [split(row, shape[1:]) for row in rows if re.search(r"\d", row)]
    text = tidy(text)
    words = re.sub(rf"{AND}|[;()\[\]]|(?<=[^-\d\s]),|,(?!\d)", " ", text).split()
    pieces = " ".join(words).replace(",", " ").split()
    if any(word.count(",") + word.count(".") > 1 for word in words):
        return pieces  # "17,15,0.548"
    commas_are_free = re.search(r"\d[\s;]+-?\d", text)  # something else parts the numbers
    return words if commas_are_free or (len(pieces),) != shape else pieces


def as_words(answer: Any) -> frozenset[str]:
    """A choice, or several, without regard to case, order or punctuation. "bc" is b and c.

    >>> sorted(as_words("la b y la e")), sorted(as_words("b e c"))
    (['b', 'e'], ['b', 'c'])
    """
    several = np.iterable(answer) and not isinstance(answer, str)
    text = ",".join(map(str, answer if several else [answer])).casefold()
    text = re.sub(PADDING, " ", re.sub(AND, ",", text))
    # Between two choices, and out of alphabetical order, a bare e is the Spanish "and".
    text = re.sub(r"(?<=\w) +e +(?!f\b)(?=\w)", ",", text)
    words = re.findall(r"\w+", text)
    return frozenset(c for w in words for c in (w if re.fullmatch("[a-f]+", w) else [w]))
