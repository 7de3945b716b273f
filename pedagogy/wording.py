"""How values are written into a sentence, and how a sentence is known in any language."""

from collections.abc import Iterable
from itertools import islice
from typing import Self

from pedagogy.locale import ngettext


class Sentence(str):
    """Text with an id, which tells code and tests what was said without their reading it."""

    id: str

    def __new__(cls, text: str, id: str = "") -> Self:
        sentence = super().__new__(cls, text)
        sentence.id = id
        return sentence


def decimal(x: float) -> str:
    """Three decimals, as on the slides; three significant digits where those would say nothing.

    >>> decimal(136.61529), decimal(0.0032457), decimal(-0.0), decimal(2.89e-6)
    ('136.615', '0.00325', '0.000', '2.89e-06')
    """
    return f"{x:z.3f}" if x == 0 or 0.01 <= abs(x) < 1e9 else f"{x:.3g}"


def quoted(value: object) -> str:
    """A value for a message: itself if it is short, and otherwise only what it is.

    >>> quoted("cov"), quoted(list(range(99)))
    ("'cov'", '<list>')
    """
    text = repr(value)
    short = isinstance(value, str) or len(text) <= 60 and "\n" not in text
    return text if short else f"<{type(value).__name__}>"


def listing(items: Iterable[object], total: int | None = None, most: int = 6) -> str:
    """Name the first few items and count the rest.

    >>> listing("abcdefgh", most=3)
    'a, b, c and 5 more'
    """
    if total is None:
        items = list(items)
        total = len(items)
    shown, rest = ", ".join(str(item) for item in islice(items, most)), total - most
    if rest <= 0:
        return shown
    more = ngettext("{items} and {n:,} more", "{items} and {n:,} more", rest)
    return more.format(items=shown, n=rest)


def hide_dollars(html: str) -> str:
    """Give each $ and backslash an element of its own, or MathJax would take names for formulas.

    >>> hide_dollars("<b>cost_$</b>")
    '<b>cost_<span>&#36;</span></b>'
    """
    return html.translate({ord(mark): f"<span>&#{ord(mark)};</span>" for mark in "$\\"})
