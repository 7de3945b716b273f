"""One lesson as a page: its body, its outline, and what the contents say of it."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode

from pedagogy.course.web import downloads
from pedagogy.course.web.answers import exercises_in
from pedagogy.course.web.cells import Writer
from pedagogy.course.web.folders import Edition, Lesson

HEADINGS = re.compile("^h[1-6]$")
MINUTES = re.compile(r"\b(\d+)\s+min(?:\b|ut)")  # the unit's symbol, or its name's Latin root
TURNS = re.compile(r"\s*[←→][←→|\s]*")


@dataclass
class Page:
    lesson: Lesson
    body: BeautifulSoup
    exercises: dict[str, bool]  # is each on the essential path?
    recordings: dict[str, bytes]
    data: list[str]  # files that its code reads
    linked: list[str]
    missing: list[str]  # linked, and not in the folder

    @property
    def file(self) -> str:
        return f"{self.lesson.name}.html"

    @property
    def address(self) -> str:
        return quote(self.file)

    @cached_property
    def title(self) -> str:
        return self.body.find_all("h1", limit=1)[0].text

    @property
    def outline(self) -> list[Tag]:
        return self.body.find_all("h2")

    @property
    def question(self) -> str:
        """What its opening paragraph has in bold."""
        bold = self.body.select_one("h1 + p > strong")
        return bold.text if bold else ""

    @property
    def picture(self) -> str:
        """Its first figure."""
        return str(self.body.select_one(".output > img") or "")

    @property
    def minutes(self) -> int | None:
        said = MINUTES.findall(self.body.contents[0].text)
        return int(said[-1]) if said else None


def body_of(cells: list[NotebookNode], writer: Writer) -> BeautifulSoup:
    body = BeautifulSoup("", "html.parser")
    for cell in cells:
        if cell.source.strip():
            box = body.new_tag("div", attrs={"class": f"cell {cell.cell_type}"})
            box.append(writer.cell(cell))
            body.append(box)
    opening = body.find(HEADINGS)
    if not opening or opening.name != "h1":
        box = body.new_tag("div", attrs={"class": "cell"})
        box.append(body.new_tag("h1", string=writer.name.replace("_", " ").strip()))
        body.insert(0, box)
    order_headings(body.find_all(HEADINGS))
    return body


def order_headings(headings: list[Tag]) -> None:
    """Give each JupyterLab's anchor, and skip no level: screen readers find their way by them."""
    above: list[str] = []
    taken: list[str] = []
    for heading in headings:
        anchor = heading.text.replace(" ", "-")
        heading["id"] = f"{anchor}-{taken.count(anchor)}" if anchor in taken else anchor
        above = [name for name in above if name < heading.name] + [heading.name if taken else "h0"]
        heading.name = f"h{min(len(above), 6)}"
        taken.append(anchor)


def describe(body: BeautifulSoup) -> None:
    """Supply what a screen reader expects, and Markdown or pandas leave out."""
    for image in body.find_all("img", alt=False):
        image["alt"] = ""
    for header in body.find_all("th"):
        if not header.text.strip():
            header.name = "td"
        elif header.math and header.math.text == header.text:  # a formula gives a column no name
            header.math["aria-label"] = header.text


def let_scroll(body: BeautifulSoup) -> None:
    for wide in body.find_all("table") + body.find_all("math", display="block"):
        if not wide.find_parent(class_="wide"):
            box = "div" if wide.name == "table" else "span"  # a formula stands within a paragraph
            wide.wrap(body.new_tag(box, attrs={"class": "wide"}))


def drop_turns(body: BeautifulSoup) -> None:
    """A lesson ends with links to its neighbours, and a page has its own."""
    for last in body.find_all("div", recursive=False)[-1].select(".cell > p:last-child"):
        around_links = "".join(last.find_all(string=True, recursive=False))
        if TURNS.fullmatch(around_links):
            last.decompose()


def page_of(lesson: Lesson, cells: list[NotebookNode], edition: Edition) -> Page:
    cells = downloads.public(cells, lesson.language)
    writer = Writer(lesson.name, quote(lesson.download))
    body = body_of(cells, writer)
    drop_turns(body)
    describe(body)
    let_scroll(body)
    exercises = {
        name: "deeper" not in cell.metadata.get("tags", [])
        for cell in cells
        for name in exercises_in(cell)
    }
    linked, missing = downloads.relink(body, edition)
    data = downloads.data_read(cells, edition.folder)
    return Page(lesson, body, exercises, writer.recordings, data, linked, missing)
