"""The one exception for data that cannot be analysed, and the wording its messages share."""

from collections.abc import Iterable
from itertools import islice


class DataError(ValueError):
    """A refusal of the user's data: it names the place and says what to do."""

    def _render_traceback_(self) -> list[str]:
        """Show only the message in Jupyter: the fault is in the data, not in the call stack."""
        return [f"DataError: {self}"]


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
    shown = ", ".join(str(item) for item in islice(items, most))
    return shown if total <= most else f"{shown} and {total - most:,} more"
