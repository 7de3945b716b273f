"""Every lesson's exercises, and the checker's idea of a right answer."""

import re
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy as sp
from support import refused

import pedagogy as pg
from pedagogy.exercises import catalogue
from pedagogy.exercises.checker import Exercise

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
each_lesson = pytest.mark.parametrize("lesson", catalogue.lessons())


def is_numeric(answer):
    return not isinstance(answer, str | set) and not callable(answer)


@each_lesson
def test_worked_solutions_run_and_are_accepted(lesson):
    for name, exercise in catalogue.of_lesson(lesson).items():
        scope = {"np": np, "pd": pd, "sp": sp, "pg": pg}
        exec(exercise.code(), scope)
        assert pg.exercises.check(name, scope["answer"]).correct, name


@each_lesson
def test_each_mistake_gets_its_own_diagnosis(lesson):
    for name, exercise in catalogue.of_lesson(lesson).items():
        assert exercise.mistakes, name
        for position, (diagnosis, wrong) in enumerate(exercise.mistakes.items(), 1):
            rounded = [np.round(np.asarray(wrong, float), 3)] if is_numeric(wrong) else []
            for form in [wrong, *rounded]:
                verdict = pg.exercises.check(name, form)
                assert verdict.id == f"mistake-{position}" and not verdict, (name, verdict)
                assert exercise.say(diagnosis) in verdict.text


@each_lesson
def test_three_decimals_are_enough(lesson):
    for name, exercise in catalogue.of_lesson(lesson).items():
        if is_numeric(exercise.answer):
            rounded = np.asarray(exercise.answer, dtype=float).round(3).tolist()
            assert pg.exercises.check(name, rounded).correct, name


@each_lesson
def test_blanks_prompt_and_nonsense_never_raises(lesson):
    for name, exercise in catalogue.of_lesson(lesson).items():
        for blank in (None, ..., "", "...", [..., ...], [[1, ...], [..., 2]], np.array([...])):
            assert pg.exercises.check(name, blank).id == "unanswered"
        for nonsense in (
            "zebra",
            {"k": 9},
            [[1, 2], [3]],
            np.nan,
            print,
            1j,
            sp.Symbol("t"),
            1e308,
        ):
            assert not pg.exercises.check(name, nonsense).correct
        shown = pg.exercises.solution(name).markdown
        assert (
            shown.index(exercise.say(exercise.hints[-1]))
            < shown.rindex("<details>")
            < shown.index("```")
        )
        assert "```" not in pg.exercises.hint(name).markdown


@each_lesson
def test_the_lesson_asks_exactly_its_exercises(lesson):
    (path,) = NOTEBOOKS.glob(f"{lesson}_*.ipynb")
    code = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
    asked = set(re.findall(r'exercises\.check\(\s*"([^"]+)"', code))
    assert asked == set(catalogue.of_lesson(lesson))
    assert len(asked) >= (1 if lesson == "00" else 3)


def exercise(answer, **options):
    return Exercise("demo", answer, ["Look."], **options)


U = np.array([[2, -1], [1, 2]]) / 5**0.5


@pytest.mark.parametrize(
    "given",
    [
        U,
        -U,
        U * [1, -1],
        U.tolist(),
        pd.DataFrame(U),
        [[0.89, -0.45], [0.45, 0.89]],
        sp.Matrix([[2, -1], [1, 2]]) / sp.sqrt(5),
    ],
)
def test_any_right_form_is_accepted(given):
    assert exercise(U, signs="columns").check(given).correct


@pytest.mark.parametrize("given", [0.75, "3/4", "0,75", Fraction(3, 4), sp.Rational(3, 4), [0.75]])
def test_a_number_in_any_spelling(given):
    assert exercise(0.75).check(given).correct


@pytest.mark.parametrize(
    ("right", "given", "id"),
    [
        (U, U.T, "transposed"),
        (U, [[0.9, -0.4], [0.4, 0.9]], "more-digits"),
        (U, [1, 2, 3], "wrong-shape"),
        (U, np.abs(U), "wrong-value"),
        (U, U * [7, 3e9], "wrong-scale"),
        (0.934, 93.4, "percentage"),
        (0.934, 0.94, "wrong-value"),
        (0.934, -0.934, "wrong-sign"),
        ([6, 1], [1, 6], "wrong-order"),
        ([0.934, 0.339], [0.934, 0], "wrong-value"),
        ({"x1", "x2"}, "X1", "incomplete"),
        ("b", "zebra", "wrong-choice"),
        (U, "zebra", "unreadable"),
    ],
)
def test_common_faults_are_named(right, given, id):
    verdict = exercise(right).check(given)
    assert not verdict.correct
    assert verdict.id == id


@pytest.mark.parametrize("given", [["b", "c"], {"C", "B"}, "b, c", "(c) and (b)", "bc"])
def test_choices_in_any_spelling(given):
    assert exercise({"b", "c"}).check(given).correct


def test_significant_digits_count_as_rounding():
    assert exercise([136.615, 8.8613, 0.7379, 0.04678]).check([137, 8.86, 0.738, 0.0468]).correct


def test_an_unknown_name_lists_the_known_ones():
    with refused("unknown-exercise", "03-nothing", "03-by-hand", "03-divisor"):
        pg.exercises.check("03-nothing", 1)
    with refused("unknown-exercise", "nothing", "03-by-hand"):
        pg.exercises.check("nothing", 1)


@pytest.mark.parametrize(
    ("right", "given", "sizes"),
    [
        (U, [1, 2, 3], ["3", "2 × 2"]),
        ([1, 2, 3], np.ones((4, 5)), ["4 × 5", "3"]),
        (U, "?", ["2 × 2"]),
        ([1, 2, 3], "?", ["3"]),
    ],
)
def test_a_wrong_shape_is_named_before_the_right_one(right, given, sizes):
    assert re.findall(r"\d(?: × \d)?", exercise(right).check(given).text) == sizes


@each_lesson
def test_code_leaves_its_comment_to_the_translator(lesson):
    for name, exercise in catalogue.of_lesson(lesson).items():
        assert re.findall("#.*", exercise.worked) in ([], ["#"] if exercise.comment else []), name
