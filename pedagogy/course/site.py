"""The course as linked web pages, made from the lessons' stored outputs."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pedagogy.course import lessons
from pedagogy.course.markup import to_html
from pedagogy.course.pages import templates, write_all
from pedagogy.errors import DataError

LESSON_LINK = re.compile(r"^((?:\./)?\d\d_\w+)\.ipynb(?=#|$)")


@dataclass
class Page:
    file: str
    title: str
    body: str


def picture_html(output: NotebookNode) -> str:
    """Shown at the stored width, since a figure has more pixels than it takes on the page."""
    details = output.metadata.get("image/png", {})
    width = f' width="{int(details["width"])}"' if "width" in details else ""
    source = f"data:image/png;base64,{output.data['image/png'].strip()}"
    return f'<img src="{source}" alt="{escape(details.get("alt", ""))}"{width}>'


def output_html(output: NotebookNode) -> str:
    """The richest form of an output that needs no kernel."""
    data = output.get("data", {})
    if "image/png" in data:
        return picture_html(output)
    if "text/html" in data:
        return data["text/html"]
    if text := data.get("text/markdown") or data.get("text/latex"):
        return to_html(text)
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def cell_html(cell: NotebookNode) -> str:
    if cell.cell_type != "code":
        return to_html(cell.source)
    outputs = (f'<div class="output">{output_html(output)}</div>' for output in cell.outputs)
    return highlight(cell.source, PythonLexer(), HtmlFormatter()) + "\n".join(outputs)


def is_notes(cell: NotebookNode) -> bool:
    return cell.metadata.get("slideshow", {}).get("slide_type") == "notes"


def lesson_page(path: Path) -> Page:
    cells = [cell for cell in nbformat.read(path, 4).cells if not is_notes(cell)]
    try:
        body = BeautifulSoup("\n".join(map(cell_html, cells)), "html.parser")
    except DataError as error:
        raise DataError(f"{path.name}: {error}", error.id) from error
    for link in body.select("a[href]"):
        link["href"] = LESSON_LINK.sub(r"\1.html", str(link["href"]))
    for heading in body.select("h1, h2, h3, h4"):
        heading["id"] = heading.text.replace(" ", "-")  # JupyterLab's anchors
    return Page(f"{path.stem}.html", body.h1.text if body.h1 else path.stem, str(body))


def site_files(source: Path) -> dict[str, bytes]:
    """Each file of the site, by its path within it."""
    pages = [lesson_page(path) for path in lessons.lessons(source)]
    render = templates.get_template("page.html").render
    texts = {
        "index.html": render(contents=pages),
        "style.css": templates.get_template("style.css").render(
            code_colours=HtmlFormatter().get_style_defs(".highlight")
        ),
    }
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        texts[page.file] = render(page=page, before=before, after=after)
    data = {f"data/{path.name}": path.read_bytes() for path in lessons.data_files(source)}
    return {name: text.encode() for name, text in texts.items()} | data


def export(source: Path, destination: Path, overwrite: bool = False) -> Path:
    """Write the site and return its first page."""
    write_all({destination / name: data for name, data in site_files(source).items()}, overwrite)
    return destination / "index.html"
