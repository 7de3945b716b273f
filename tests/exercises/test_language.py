"""Everything that an exercise or a problem can show is in the language of the moment."""

import ast
import re
from gettext import NullTranslations
from textwrap import dedent
from types import SimpleNamespace

import numpy as np
import pytest
from pseudo import Pseudo, english

import pedagogy as pg
from pedagogy import locale, scope
from pedagogy.exercises import catalogue
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.problems import KINDS


def assert_translated(*notes, allowed=()):
    for note in notes:
        prose = re.sub(r"(?s)```.*?```", "", note._repr_markdown_())
        assert english(prose, allowed) == [], prose


def replies(exercise):
    return map(exercise.check, [exercise.answer, *exercise.mistakes.values()])


@pytest.mark.parametrize("lesson", catalogue.lessons())
def test_a_lessons_exercises(lesson, pseudo):
    for exercise in catalogue.of_lesson(lesson).values():
        assert_translated(exercise.solution(), *replies(exercise))
        comments = re.findall("#.*", exercise.code())
        assert english(" ".join([exercise.hint().text, *comments])) == []
        assert ast.dump(ast.parse(exercise.code())) == ast.dump(ast.parse(dedent(exercise.worked)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_problem(kind, pseudo):
    for seed in range(5):  # a seed's numbers may leave a mistake out
        problem = pg.exercises.problem(kind, seed)
        assert_translated(problem, problem.hint(), *(r for p in problem.parts for r in replies(p)))
    misaddressed = problem.check(R=1), problem.check(1, 2, 3, 4)
    assert_translated(problem.check(), *misaddressed, allowed=[p.name for p in problem.parts])
    assert english(problem.solution().markdown.replace(pg.explain(problem).to_markdown(), "")) == []


def test_every_general_reply(pseudo):
    M = np.array([[1.24, 2.51], [3.72, 4.96]])
    tries = [
        (
            M,
            [
                None,
                "?",
                1,
                M[0],
                M.T,
                -M,
                100 * M,
                3 * M,
                M.round(),
                M + np.eye(2),
                M + np.eye(2, k=1),
            ],
        ),
        (M[0], ["?", M, M[0, ::-1], [9, 2.51], [9, 9], (1, 24, 2, 51)]),
        (0.749, ["?", M, 0.75]),
        ({"b", "c"}, ["b", "f"]),
    ]
    verdicts = [
        Exercise("00-x", right, [], mistakes={"": 0.751}).check(given)
        for right, answers in tries
        for given in answers
    ]
    assert_translated(*verdicts)
    assert {sentence.id for verdict in verdicts for sentence in verdict.sentences} >= {
        *("right", "unanswered", "unreadable", "more-digits", "transposed", "percentage"),
        *("wrong-shape", "wrong-sign", "wrong-order", "wrong-scale", "wrong-value"),
        *("wrong-choice", "incomplete", "where", "try-hint", "use-points"),
    }


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("check", ["03-x"]),
        ("check", ["x"]),
        ("check", [1]),
        ("hint", [1]),
        ("problem", [1]),
        ("problem", ["kmo", -1]),
    ],
)
def test_a_refusal(function, arguments, pseudo):
    with pytest.raises(pg.DataError) as caught:
        getattr(pg.exercises, function)(*arguments)
    assert english(caught.value, allowed=[*catalogue.of_lesson("03"), "answer"]) == []


@pytest.mark.parametrize("changes", [{"n": 50}, {"n": 50, "p": 3}])
def test_the_note_on_borrowed_variables(changes, pseudo, capsys):
    hooks, names = {}, {"n": 9, "p": 4}
    scope.watch(SimpleNamespace(user_ns=names, events=SimpleNamespace(register=hooks.__setitem__)))
    hooks["pre_run_cell"](SimpleNamespace(raw_cell="pg.exercises.check("))
    names.update(changes)
    hooks["post_run_cell"](None)
    printed = capsys.readouterr().out
    assert f": {', '.join(changes)}." in printed and english(printed) == []


def test_a_change_of_language_shows_at_once(monkeypatch):
    monkeypatch.setattr(locale, "translations", NullTranslations())
    problem = pg.exercises.problem("eigen3")

    def shown():
        reply = pg.exercises.check("03-by-hand", 16 / 3)
        return [pg.exercises.hint("03-by-hand").text, reply.text, problem.text, problem.hint().text]

    assert all(map(english, shown()))
    monkeypatch.setattr(locale, "translations", Pseudo())
    assert not any(map(english, shown()))


def test_a_catalogues_header_is_not_the_meaning_of_a_right_part(monkeypatch):
    """gettext keeps its header as the translation of the empty string."""
    problem = pg.exercises.problem("kmo")
    header = SimpleNamespace(gettext=lambda text: text or "Content-Type")
    monkeypatch.setattr(locale, "translations", header)
    assert problem.parts[0].check(problem.parts[0].answer).sentences == ("",)
