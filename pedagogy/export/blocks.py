"""The pieces of a page: paragraphs, lists, tables and figures, with users' text kept as text."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import Any, NamedTuple

import pandas as pd

from pedagogy.locale import _
from pedagogy.plots.style import Picture, styled
from pedagogy.steps.tables import label_text
from pedagogy.widgets.frames import Camera

MOST_VECTORS = 120_000  # characters of SVG; past that, a PNG is the smaller
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
    'height="{height}" font-family="DejaVu Sans,Verdana,sans-serif" stroke-linejoin="round" '
    'text-rendering="geometricPrecision" xml:space="preserve">'
    '<rect width="100%" height="100%" fill="white"/>{marks}</svg>'
)


class Table(NamedTuple):
    id: str
    caption: str
    frame: pd.DataFrame
    number: Callable[[float], str] = "{:z.3f}".format  # numbers with units need `decimal`
    whole: bool = False  # never cut short


Block = str | list[str] | Table | Picture


def block_html(block: Block, rows: int = 60, columns: int = 10) -> str:
    """A block as HTML that needs no other file. A table is cut to this size, and says so."""
    if isinstance(block, Table):
        return table_html(block, rows, columns)
    if isinstance(block, Picture):
        return figure_html(block)
    if isinstance(block, list):
        return "<ul>" + "".join(element("li", line) for line in block) + "</ul>"
    return element("p", block)


def figure_html(figure: Picture) -> str:
    text, (width, height) = escape(figure.description), figure.size.values()
    image = f'<img src="{embedded(figure)}" width="{width}" height="{height}" alt="{text}">'
    return f'<figure>{image}<figcaption aria-hidden="true">{text}</figcaption></figure>'


@styled
def embedded(figure: Picture) -> str:
    """A figure as an address: vectors, which print sharp, unless it has very many marks."""
    marks = Camera(figure).backdrop()["svg"]
    if len(marks) > MOST_VECTORS:
        return f"data:image/png;base64,{b64encode(figure.png()).decode()}"
    marks = re.sub(r"(?<=:)light-dark\((#\w+),#\w+\)", r"\1", marks)  # paper has one theme
    marks = re.sub("[\0-\x1f\ufffe\uffff]", " ", marks)  # one in a name would void the XML
    svg = SVG.format(marks=marks, **figure.size)
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def element(tag: str, text: str) -> str:
    """Text in an element, which carries the id of a `Sentence`."""
    id = getattr(text, "id", "")
    attribute = f' data-id="{id}"' if id else ""
    return f"<{tag}{attribute}>{escape(text)}</{tag}>"


def cut_caption(table: Table, rows: int, columns: int) -> str:
    """The caption of a table's first rows and columns, which says if there are more."""
    n, p = table.frame.shape
    if n > rows and p > columns:
        text = _("{caption} (the first {rows} of {n:,} rows, the first {columns} of {p:,} columns)")
    elif n > rows:
        text = _("{caption} (the first {rows} of {n:,} rows)")
    elif p > columns:
        text = _("{caption} (the first {columns} of {p:,} columns)")
    else:
        return table.caption
    return text.format(caption=table.caption, rows=rows, n=n, columns=columns, p=p)


def table_html(table: Table, rows: int, columns: int) -> str:
    rows, columns = table.frame.shape if table.whole else (rows, columns)
    corner = table.frame.iloc[:rows, :columns]
    caption = element("caption", cut_caption(table, rows, columns))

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
    return f'<table data-id="{table.id}">{caption}{body}</table>'
