"""Many texts that differ mostly in their numbers, made small. `browser/unpack.js` undoes it.

A text is cut into pieces. Pieces with the same words share a pattern, which holds those words once
and each number as its change from the piece before. Marks move little between frames, so the
changes are small, and gzip does the rest.
"""

import gzip
import json
import re
from base64 import b64encode
from typing import Any

import numpy as np

CUT = re.compile(r'(?=<g |<image |"names"|"xy")')
# Whatever this matches, JavaScript writes back letter for letter.
TENTHS = re.compile(r"([1-9][0-9]{0,3}(?:\.[1-9])?)")


class Patterns:
    def __init__(self) -> None:
        self.found: dict[Any, tuple[int, list[Any]]] = {}  # by position and words: index, rows
        self.pieces: dict[str, tuple[int, int]] = {}

    def add(self, text: str) -> list[tuple[int, int]]:
        """The pattern and the row of each of its pieces."""
        return [self.piece(*each) for each in enumerate(CUT.split(text))]

    def piece(self, position: int, text: str) -> tuple[int, int]:
        if text not in self.pieces:
            split = TENTHS.split(text)
            index, rows = self.found.setdefault((position, *split[::2]), (len(self.found), []))
            self.pieces[text] = index, len(rows)
            rows.append(np.array(split[1::2], dtype=float))
        return self.pieces[text]

    def table(self) -> list[dict[str, Any]]:
        """For each pattern, its words, and the changes of each number in turn, in tenths."""
        table = []
        for (_, *words), (_, rows) in self.found.items():
            changes = np.diff(np.rint(10 * np.array(rows)).astype(int), axis=0, prepend=0)
            table.append({"words": words, "rows": len(rows), "changes": changes.T.ravel().tolist()})
        return table


def compact(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def squeezed(data: Any) -> str:
    """JSON through gzip and base64. The same data give the same text."""
    return b64encode(gzip.compress(compact(data).encode(), 6, mtime=0)).decode()
