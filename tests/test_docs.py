"""The manual and the course agree with the package."""

import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from running import is_deeper
from support import explorer_names

import pedagogy as pg
from pedagogy.course import lessons
from pedagogy.course.web.folders import is_notes
from pedagogy.exercises import catalogue

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(lesson):
    return "\n".join(cell.source for cell in nbformat.read(lesson, 4).cells)


def test_the_reference_has_every_public_name():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = [f"pg.{name}" for name in pg.__all__]
    for part in ("plots", "widgets", "exercises"):
        names += [f"pg.{part}.{name}" for name in getattr(pg, part).__all__]
    assert [name for name in names if not re.search(rf"{name}\b", reference)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\(([^)#:]+)#?([^):]*)\)", page.read_text(encoding="utf-8")
    ):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_guide_names_real_exercises():
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    names = re.findall(r"`(\d\d-[a-z-]+)`", guide)
    assert names and all(catalogue.find(name) for name in names)


def test_every_widget_and_plot_is_in_a_lesson():
    course = "\n".join(map(text_of, lessons.lessons(ROOT / "notebooks")))
    calls = [f"pg.widgets.{name}(" for name in pg.widgets.__all__]
    calls += [f"pg.plots.{name}(" for name in pg.plots.__all__]
    assert [call for call in calls if call not in course] == []
    assert len(explorer_names()) >= 18


def test_the_course_map_and_the_speaker_notes_give_each_lessons_minutes():
    first, *others = lessons.lessons(ROOT / "notebooks")
    promised = dict(re.findall(r"\((\d\d_\w+\.ipynb)\) \|.*\| (\d+) \|", text_of(first)))
    for lesson in others:
        text = text_of(lesson)
        minutes = re.search(r"About (\d+) minutes", text)[1]
        assert promised[lesson.name] == minutes, lesson.name
        assert sum(time for _, _, time in sections(lesson)) == int(minutes) <= 45, lesson.name


def sections(lesson):
    """(First slide, last slide, minutes) of each essential run of slides that a note times."""
    titles = []
    for cell in nbformat.read(lesson, 4).cells:
        if is_deeper(cell):
            continue
        if cell.metadata.get("slideshow", {}).get("slide_type") == "slide":
            titles.append(cell.source.splitlines()[0].lstrip("# "))
        elif is_notes(cell):
            yield titles[0], titles[-1], int(re.search(r"Time: (\d+) minute", cell.source)[1])
            titles = []


def minutes_of(number, slides):
    """The notes' minutes for `all`, or for `First title … Last title`."""
    firsts, lasts, minutes = zip(
        *sections(lessons.lessons(ROOT / "notebooks")[number]), strict=True
    )
    if slides == "all":
        return sum(minutes)
    first, last = slides.split(" … ")
    assert first in firsts and last in lasts, f"no note's minutes begin and end with {slides}"
    return sum(minutes[firsts.index(first) : lasts.index(last) + 1])


def test_the_plans_add_up_to_the_notes_minutes():
    guide = (ROOT / "docs/instructors.md").read_text(encoding="utf-8")
    plans = re.findall(r"^### [^\n]*?(\d+) minutes\n(.*?)(?=^#)", guide, re.M | re.S)
    assert len(plans) == 3
    for length, text in plans:
        header, _, *rows = (
            [cell.strip() for cell in line.split("|")]
            for line in text.splitlines()
            if line.startswith("|")
        )
        classes = Counter()
        for row in (dict(zip(header, cells, strict=True)) for cells in rows):
            minutes = minutes_of(int(row["Lesson"]), row["Slides"])
            assert int(row["Minutes"]) == minutes, row
            classes[row.get("Class")] += minutes
        assert 0.7 * int(length) <= min(classes.values()) <= max(classes.values()) <= int(length)
