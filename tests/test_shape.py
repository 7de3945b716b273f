"""The shape of a lesson: recall, an essential path, folded answers, and fair questions."""

import re
from collections import Counter

import nbformat
import pytest
from running import exercise_in, is_deeper

from pedagogy.course import lessons
from pedagogy.exercises import catalogue

LESSONS = {
    path.name[:2]: nbformat.read(path, 4).cells for path in lessons.lessons(lessons.CHECKOUT)
}
EXERCISES = [e for number in catalogue.lessons() for e in catalogue.of_lesson(number).values()]
each_lesson = pytest.mark.parametrize("cells", LESSONS.values(), ids=LESSONS)


def kind(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


@pytest.mark.parametrize("number", list(LESSONS)[1:])
def test_two_recall_questions_come_first(number):
    names = [name for cell in LESSONS[number] if (name := exercise_in(cell.source))]
    assert ["-recall-" in name for name in names[:3]] == [True, True, False]


@each_lesson
def test_what_is_deeper_says_so_and_is_tagged_throughout(cells):
    for cell in cells:
        if kind(cell) == "slide":
            deeper = cell.source.splitlines()[0].endswith(" · deeper")
        assert is_deeper(cell) == deeper, cell.source
    assert sum(kind(cell) == "slide" and not is_deeper(cell) for cell in cells) <= 21


@each_lesson
def test_an_explorer_has_a_prediction_before_it_and_a_folded_answer_after(cells):
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        if re.search(r"(?m)^pg\.widgets\.(?!step_through|workbench)", cell.source):
            assert "**Predict.**" in before.source, cell.source
            assert after.source.startswith("<details><summary>Notice"), cell.source
    assert not any("**Notice.**" in cell.source for cell in cells)


def options_of(name):
    """The lettered options that stand just before an exercise's cell."""
    cells = LESSONS[name[:2]]
    at = next(i for i, cell in enumerate(cells) if exercise_in(cell.source) == name)
    return dict(re.findall(r"(?m)^- \*\*([a-f])\.\*\* (.*)", cells[at - 1].source))


def test_the_form_of_a_question_does_not_give_its_answer_away():
    assert len(EXERCISES) >= 90
    single = {e.name: e.answer for e in EXERCISES if isinstance(e.answer, str)}
    keys = Counter(single.values())
    assert sorted(keys) == list("abcd") and max(keys.values()) < 0.36 * len(single)
    lengths = {name: {k: len(text) for k, text in options_of(name).items()} for name in single}
    lengths = {name: found for name, found in lengths.items() if found}  # a few stand in tables
    longest = [n for n, found in lengths.items() if found.pop(single[n]) > max(found.values())]
    assert len(longest) <= 0.25 * len(lengths) and len(lengths) >= 20, longest
    counts = Counter(len(e.answer) for e in EXERCISES if isinstance(e.answer, set))
    assert len(counts) >= 3 and max(counts.values()) <= counts.total() / 2
