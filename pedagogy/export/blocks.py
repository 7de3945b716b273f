"""The pieces of a page: paragraphs, lists, tables and figures, with users' text kept as text."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

import pandas as pd

from pedagogy.plots.style import Picture
from pedagogy.steps.tables import label_text


class Table(NamedTuple):
    caption: str
    frame: pd.DataFrame
    number: Callable[[float], str] = "{:z.3f}".format  # numbers with units need `decimal`
    whole: bool = False  # never cut short


Block = str | list[str] | Table | Picture


def counted(n: int, noun: str) -> str:
    """A number and its noun.

    >>> counted(1, "row"), counted(1200, "row"), counted(2, "axis")
    ('1 row', '1,200 rows', '2 axes')
    """
    return f"{n:,} {noun}" if n == 1 else f"{n:,} {noun}s".replace("axiss", "axes")


def block_html(block: Block, rows: int = 60, columns: int = 10) -> str:
    """A block as HTML that needs no other file. A table is cut to this size, and says so."""
    if isinstance(block, Table):
        return table_html(block, rows, columns)
    if isinstance(block, Picture):
        source, text = b64encode(block.png()).decode(), escape(block.description)
        image = f'<img src="data:image/png;base64,{source}" alt="{text}">'
        return f'<figure>{image}<figcaption aria-hidden="true">{text}</figcaption></figure>'
    if isinstance(block, list):
        return "<ul>" + "".join(f"<li>{escape(line)}</li>" for line in block) + "</ul>"
    return f"<p>{escape(block)}</p>"


def table_html(table: Table, rows: int, columns: int) -> str:
    n, p = table.frame.shape
    rows, columns = (n, p) if table.whole else (rows, columns)
    corner = table.frame.iloc[:rows, :columns]
    cut = [f"the first {rows} of {n:,} rows"] * (n > rows)
    cut += [f"the first {columns} of {p:,} columns"] * (p > columns)
    caption = table.caption + f" ({', '.join(cut)})" * bool(cut)

    def heading(label: Any, scope: str) -> str:
        return f'<th scope="{scope}">{escape(label_text(label))}</th>'

    def cell(x: Any) -> str:
        if isinstance(x, str):
            return f'<td class="text">{escape(x)}</td>'
        text = "–" if pd.isna(x) else table.number(x) if isinstance(x, float) else str(x)
        return f"<td>{escape(text)}</td>"

    lines = ["<td></td>" + "".join(heading(name, "col") for name in corner.columns)]
    lines += [heading(i, "row") + "".join(map(cell, row)) for i, *row in corner.itertuples()]
    body = "\n".join(f"<tr>{line}</tr>" for line in lines)
    return f"<table><caption>{escape(caption)}</caption>{body}</table>"
