"""The form that an exercise gets on a web page. tests/browser/test_quiz.py answers it."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from running import exercise_in

import pedagogy as pg
from pedagogy.course import lessons
from pedagogy.course.quiz import exercise_html
from pedagogy.exercises.catalogue import find


def parsed(name, **options):
    return BeautifulSoup(exercise_html(name, **options), "html.parser")


@pytest.mark.parametrize("path", lessons.lessons(lessons.CHECKOUT), ids=lambda path: path.stem)
def test_the_options_on_offer_are_those_that_the_question_lists(path):
    listed = []
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown":
            listed = re.findall(r"\*\*([a-f])\.?\*\*", cell.source)
        elif (name := exercise_in(cell.source)) and isinstance(find(name).answer, str | set):
            # Options that are columns, or that label a table or a figure, are in no list.
            assert find(name).choices() == listed or not listed, name


@pytest.mark.parametrize(
    "name, table",
    [("01-roles", "penguins"), ("01-read-pairs", "usarrests"), ("18-wine-names", "wine")],
)
def test_every_column_is_on_offer(name, table):
    offered = [box["value"] for box in parsed(name).select("input")]
    assert offered == sorted(set(getattr(pg.datasets, table)().columns) - {"cultivar"})


def test_a_form_does_not_tell_how_many_options_are_right():
    one, three = parsed("08-p-value").fieldset, parsed("10-penguins").fieldset
    assert (len(find("08-p-value").answer), len(find("10-penguins").answer)) == (1, 3)
    assert one == three


def test_a_lessons_comment_and_address_stay_text():
    page = parsed("03-size", form="<b>$x$</b>", notebook='a"><b>.ipynb')
    assert "<b>$x$</b>" in page.legend.text and page.a["href"] == 'a"><b>.ipynb' and not page.b


def test_the_solution_gives_the_value_that_its_code_would():
    assert parsed("01-best-line").select_one(".pg-solution math").text == "78.118"
