"""Worksheets and their keys on paper, as Chromium prints them."""

import re

import pytest

from pedagogy.course.worksheet import write
from pedagogy.exercises.problems import KINDS

STUDENTS, MM = 2, 96 / 25.4
each_paper = pytest.mark.parametrize("paper", ["A4", "Letter"])
# Makes the text a quarter longer, as a translation may be. A PDF lists each page's links in plain
# text, so links then mark each version's heading and name line, and each problem's start and end.
PREPARE = """() => {
  for (const text of document.querySelectorAll("h1, h2, b, li > p:first-child, td > p")) {
    const words = text.firstChild;
    words.data += ` ${words.data.slice(0, words.length / 4)}`;
  }
  const mark = (element, name) => {
    const link = Object.assign(document.createElement("a"), { href: `mark:${name}` });
    link.append(...element.childNodes);
    element.append(link);
  };
  document.querySelectorAll("section").forEach((section, v) => {
    for (const heading of section.querySelectorAll("h1")) mark(heading, `version-${v}`);
    for (const line of section.querySelectorAll(".name")) mark(line, "name");
    section.querySelectorAll("li").forEach((item, i) => {
      mark(item.querySelector("p"), `start-${v}-${i}`);
      mark([...item.querySelectorAll("p:has(math), .step td")].at(-1), `end-${v}-${i}`);
    });
  });
}"""


@pytest.fixture(scope="module")
def pages(browser, tmp_path_factory):
    sheet, key = write(tmp_path_factory.mktemp("plain"), STUDENTS)
    worked = write(tmp_path_factory.mktemp("worked"), STUDENTS, worked=True)[1]
    with browser.new_context(viewport={"width": round(182 * MM), "height": 900}) as context:
        opened = {name: context.new_page() for name in ("sheet", "key", "worked")}
        for page, path in zip(opened.values(), (sheet, key, worked), strict=True):
            page.goto(path.as_uri())
            page.evaluate(PREPARE)
        yield opened


def marks_by_page(pdf):
    objects = dict(re.findall(r"(?s)(\d+) 0 obj\n(.*?)endobj", pdf.decode("latin-1")))
    for page in (text for text in objects.values() if re.match(r"<</Type /Page\b", text)):
        links = re.findall(r"(\d+) 0 R", "".join(re.findall(r"(?s)/Annots \[(.*?)\]", page)))
        yield {re.search(r"mark:([\w-]+)", objects[link])[1] for link in links}


@each_paper
@pytest.mark.parametrize("name, most", [("sheet", 5), ("key", 1), ("worked", 4)])
def test_every_page_has_a_version_a_name_line_and_whole_problems(pages, name, most, paper):
    printed = list(marks_by_page(pages[name].pdf(format=paper)))
    assert STUDENTS <= len(printed) <= most * STUDENTS
    seen = 0
    for marks in printed:
        starts = {mark.removeprefix("start-") for mark in marks if mark.startswith("start-")}
        (version,) = {start.partition("-")[0] for start in starts}
        whole = {f"{edge}-{start}" for edge in ("start", "end") for start in starts}
        assert marks == {"name", f"version-{version}", *whole}
        seen += len(starts)
    assert seen == STUDENTS * len(KINDS)


def test_each_problem_has_more_room_than_its_printed_working_takes(pages):
    def heights(page, top):
        below = f"item.getBoundingClientRect().bottom - item.querySelector('{top}')"
        script = f"items => items.map(item => {below}.getBoundingClientRect().bottom)"
        return page.locator("li").evaluate_all(script)

    rooms, needs = heights(pages["sheet"], "math"), heights(pages["worked"], ".answers")
    assert len(rooms) == STUDENTS * len(KINDS)
    assert all(room > max(70 * MM, 1.2 * need) for room, need in zip(rooms, needs, strict=True))


def test_nothing_runs_off_the_side(pages):
    for page in pages.values():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
