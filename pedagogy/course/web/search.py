"""The text of every section, for the search on the contents page."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from bs4 import Tag

from pedagogy.course.web.cells import as_script
from pedagogy.course.web.page import HEADINGS, Page


def blocks(page: Page) -> Iterator[Tag]:
    """Prose and code, but no output, and no folded answer."""
    for cell in page.body.find_all(recursive=False):
        found = cell.find_all(recursive=False)
        if "code" in cell["class"]:
            found = cell.find_all(class_="highlight", recursive=False)
        yield from (block for block in found if block.name != "details")


def sections(page: Page) -> Iterator[dict[str, Any]]:
    """A term is bold where it is defined."""
    section: dict[str, Any] = {}
    for block in blocks(page):
        if HEADINGS.match(block.name):
            if section:
                yield section
            address = f"{page.address}#{quote(str(block['id']))}"
            section = {"address": address, "lesson": page.title, "title": block.text}
            section |= {"terms": [], "text": ""}
        elif section:
            section["terms"] += [bold.text for bold in block.find_all("strong")]
            section["text"] = " ".join([section["text"], *block.text.split()]).lstrip()
    if section:
        yield section


def index_script(pages: list[Page]) -> bytes:
    return as_script([section for page in pages for section in sections(page)])
