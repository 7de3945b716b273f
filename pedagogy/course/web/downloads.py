"""The files that go with a lesson: its notebook, its data, and whatever its text links to."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from pedagogy.course.web.answers import unanswered
from pedagogy.course.web.folders import Edition, is_hidden, is_notes

QUOTED = re.compile(r"""(["'])([^"'\n]{1,200})\1""")
ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]+:|//|#|$")  # an address that names no file here


def public(cells: list[NotebookNode], language: str) -> list[NotebookNode]:
    """What students may see: no speaker notes, and no answers."""
    return [unanswered(cell, language) for cell in cells if not is_notes(cell)]


def handout(notebook: NotebookNode, language: str) -> bytes:
    # The saved state of widgets may hold what a speaker's cell showed.
    metadata = {key: value for key, value in notebook.metadata.items() if key != "widgets"}
    copy = nbformat.from_dict({**notebook, "metadata": metadata})
    copy.cells = public(copy.cells, language)
    return f"{nbformat.v4.writes(copy)}\n".encode()


def within(folder: Path, name: str) -> str | None:
    """A file's path in the site, if this names one in the folder or under it."""
    try:
        path = (folder / name).absolute()
        relative = Path(os.path.normpath(path)).relative_to(os.path.normpath(folder.absolute()))
        return relative.as_posix() if path.is_file() and not is_hidden(relative) else None
    except (OSError, ValueError):  # text that is no path, or a path that leads outside
        return None


def data_read(cells: list[NotebookNode], folder: Path) -> list[str]:
    """The files that the code names in quotes, with or without the folder data."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = (place + name for quote_mark, name in QUOTED.findall(code) for place in ("", "data/"))
    return sorted({found for name in names if (found := within(folder, name))})


def relink(body: BeautifulSoup, edition: Edition) -> tuple[list[str], list[str]]:
    """Point links to lessons at their pages. Return the other files linked: found, and not."""
    pages = {lesson.path.name: f"{lesson.name}.html" for lesson in edition.lessons}
    written = {"index.html", *pages.values(), *(lesson.download for lesson in edition.lessons)}
    found, missing = [], []
    for attribute in ("href", "src"):
        for tag in body.find_all(True, {attribute: True}):
            if ELSEWHERE.match(address := str(tag[attribute])):
                continue
            if unquote((link := urlsplit(address)).path) in written:
                continue
            name = within(edition.folder, unquote(link.path))
            if name is None:
                missing.append(unquote(link.path))
                continue
            tag[attribute] = link._replace(path=quote(pages.get(name, name))).geturl()
            if name not in pages:
                found.append(name)
    return found, missing
