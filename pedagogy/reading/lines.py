"""The bytes of a text file become lines of UTF-8."""

import codecs
import re

import numpy as np

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.reading.grid import BLOCK, FORMATS, check_size


class Lines:
    """Lines by number. They stay in one piece, since cutting out a million of them is slow."""

    def __init__(self, raw: bytes) -> None:
        if b"\r" in raw and re.search(rb"\r(?!\n)", raw):
            raw = raw.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        codes, starts, count = np.frombuffer(raw, np.uint8), [np.array([0])], 0
        for at in range(0, len(raw), BLOCK):
            starts.append(at + 1 + np.flatnonzero(codes[at : at + BLOCK] == ord("\n")))
            check_size(count := count + len(starts[-1]), 1)
        if raw and not raw.endswith(b"\n"):
            starts.append(np.array([len(raw)]))
        self.raw, self.starts = raw, np.concatenate(starts)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, i: int) -> bytes:
        """A line without its ending. Past the last one, they are empty."""
        return self.span(i, i + 1).rstrip(b"\r\n")

    def span(self, start: int, stop: int) -> bytes:
        return self.raw[self.starts[min(start, len(self))] : self.starts[min(stop, len(self))]]


def as_utf8(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, the most compact form to work on, and the encoding that it had."""
    raw, found = (raw, "utf-8") if raw.isascii() and not encoding else _recoded(raw, encoding)
    raw = raw.replace(b"\0", b"")  # padding, or the high bytes of UTF-16 without its mark
    if re.search(rb"^(%PDF|\$FL|\{\\rtf)|[\x01-\x08\x0e-\x19]", raw[:2000]):
        message = " ".join([_("This is not a table format."), _(FORMATS)])
        raise DataError(message, id="unknown-format")
    return raw, found


def _recoded(raw: bytes, encoding: str | None) -> tuple[bytes, str]:
    from bs4 import UnicodeDammit  # slow to import

    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        message = _("There is no encoding {name}. One example is 'cp1251'.")
        raise DataError(message.format(name=repr(encoding)), id="unknown-encoding") from None
    text = UnicodeDammit(raw or b"\n", [encoding or ""], user_encodings=["utf-8", "windows-1252"])
    markup = text.unicode_markup or ""
    pieces = (markup[i : i + BLOCK].encode() for i in range(0, len(markup), BLOCK))
    return b"".join(pieces), str(text.original_encoding)
