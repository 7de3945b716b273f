"""Answers as they are typed on a Spanish keyboard, and calls with their arguments mixed up."""

import numpy as np
import pytest
from support import refused, said

import pedagogy as pg


@pytest.mark.parametrize(
    ("name", "given"),
    [
        *[("06-kilos", x) for x in ("0,92", ",92", "92%", "92 %", "91,97\u00a0%", " 0.92 ")],
        *[("13-lingoes", x) for x in ("0,47; 11", "47 % y 11", ["47,4%", 11], "0,47,11")],
        *[("13-by-hand", x) for x in ("17 15 0,548 1", "17,15,0.548,1", "[17, 15, 17 / 31, 1]")],
        *[("00-warm-up", x) for x in ("-3,-1,4", "(− 3; –1; 4)")],
        ("04-eigenvalues", "18,8"),
        ("01-best-line", "78,1º"),
        ("10-by-hand", [[2, "−0,5"], ["1,5", "1,2"]]),
        ("10-by-hand", "2 −0,5; 1,5 1,2"),
        ("10-by-hand", "(2; −0,5), (1,5; 1,2)"),
        ("02-centre", "[[-2,-20],[-1,10],[3,10]]"),
        *[("10-angle", x) for x in ("b y c", "B Y C", "b & c", "la b y la c", "b) y c)", "b e c")],
        *[("13-reading", x) for x in ("b y e", "e y b", "b e", "b e e", "las opciones b y e")],
        *[("14-roles", x) for x in ("b, c y e", "b c e", "b, e, c", "b y e y c", list("bec"))],
        ("03-divisor", "la opción b"),
        ("01-roles", "bill_len, bill_dep, flipper_len y body_mass"),
    ],
)
def test_right_in_any_spelling(name, given):
    assert pg.exercises.check(name, given).correct


@pytest.mark.parametrize(
    ("name", "given", "id", "value"),
    [
        ("10-angle", "b, c y e", "mistake-3", "α"),
        ("12-same-map", "a y e", "mistake-3", "MDS"),
        ("03-divisor", "b o c", "mistake-2", ""),
        ("06-kilos", "0,92%", "percentage", "100"),
        ("06-kilos", "−0,92", "wrong-sign", ""),
        ("06-kilos", "1/0", "unreadable", ""),
        ("04-eigenvectors", "no sé", "unreadable", "2 × 2"),
        ("06-kilos", "0,92 0,08", "wrong-shape", "2"),
        ("13-by-hand", "17 15 0,548", "wrong-shape", "3"),
        ("14-soils", "75 %", "more-digits", ""),
        ("14-soils", (0, 75), "more-digits", ""),
        ("03-by-hand", (5, 33), "mistake-1", "n − 1"),
        ("04-eigenvalues", [18, 8, 0], "wrong-shape", "3"),
        ("07-missing-eigenvalues", [8, 5, 1], "wrong-shape", "3"),
    ],
)
def test_a_spelling_hides_no_fault(name, given, id, value):
    verdict = pg.exercises.check(name, given)
    assert not verdict.correct
    assert verdict.id == id and value in verdict.text


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("06-kilos", [(0, 92)]),
        ("06-kilos", [0, 92]),
        ("13-by-hand", [[17, 15, 0, 55, 1]]),
        ("14-by-hand", [np.array([14, 4, 3, 6])]),
        ("10-by-hand", [[[2, -0.5], [1, 5, 1, 2]]]),
    ],
)
def test_unquoted_decimal_commas_pass_with_advice(name, arguments):
    verdict = pg.exercises.check(name, *arguments)
    assert verdict.correct
    assert "use-points" in said(verdict.sentences)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("10-by-hand", [[2, -0, 5], [1, 5, 1, 2]]),  # right, as it was typed
        ("09-by-hand", [-0, 33, 0, 69]),  # wrong, as it was typed
    ],
)
def test_a_sign_that_python_may_have_lost_is_not_guessed(name, given):
    verdict = pg.exercises.check(name, given)
    assert not verdict.correct
    assert "use-points" in said(verdict.sentences) and verdict.id in ("wrong-shape", "unreadable")


def test_a_problem_given_too_many_arguments_mentions_decimal_commas():
    verdict = pg.exercises.problem("kmo", 1).check([0.1, 0.2, 0.3], 0, 69)
    assert list(said(verdict.sentences)) == ["too-many-answers", "use-points"]


@pytest.mark.parametrize("answer", [[1, 2], np.eye(2), 0.5, "b", {"b"}, None, ...], ids=repr)
def test_swapped_arguments_are_explained(answer):
    with refused("name-first", "pg.exercises.check("):
        pg.exercises.check(answer, "03-by-hand")
    for helper in (pg.exercises.hint, pg.exercises.solution):
        for arguments in ([answer, "03-by-hand"], ["03-by-hand", answer], [answer]):
            named = len(arguments) == 1 and isinstance(answer, str)
            with refused("unknown-exercise" if named else "name-alone", "03-by-hand"):
                helper(*arguments)
    with pytest.raises(pg.DataError, match="eigen2") as caught:
        pg.exercises.problem(answer, "eigen2")
    assert caught.value.id == "kind-first" or isinstance(answer, str)  # "b" is an unknown kind
