"""Generated problems are clean and right for hundreds of seeds, and print as a worksheet.

Each answer is derived again here from the question as a student sees it, in exact arithmetic.
"""

import re
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from bs4 import BeautifulSoup
from support import refused

import pedagogy as pg
from pedagogy.cli import main
from pedagogy.exercises.problems import KINDS

SEEDS = range(200)


def printed(problem):
    """The matrices in a question, as arrays of fractions."""
    latex = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", problem.given).replace("[0.6em]", "")
    bodies = re.findall(r"\\begin\{array\}\{r+\}(.*?)\\end", latex)
    assert "dots" not in latex
    cells = ([row.replace(" ", "").split("&") for row in body.split(r"\\")] for body in bodies)
    return [np.frompyfunc(Fraction, 1, 1)(np.array(rows, dtype=object)) for rows in cells]


def in_steps_of(step, *arrays):
    return all(x % Fraction(step) == 0 for array in arrays for x in np.ravel(array))


def H(n):
    return np.eye(n, dtype=int).astype(object) - Fraction(1, n)


def whole_eigenpairs(A):
    """Checked exactly: every eigenvalue is a whole number, and no two are equal."""
    lam, u = np.linalg.eigh(A.astype(float))
    whole = [round(x) for x in lam[::-1]]
    assert len(set(whole)) == len(A)
    assert all(sp.Matrix(A - x * np.eye(len(A), dtype=int)).det() == 0 for x in whole)
    return np.array(whole), u[:, ::-1]


def solve_covariance(problem):
    (X,) = printed(problem)
    Xc = H(len(X)) @ X
    S = Xc.T @ Xc / len(X)
    assert in_steps_of(1, Xc, S)
    return Xc, S


def solve_eigen(problem):
    (S,) = printed(problem)
    lam, u = whole_eigenpairs(S)
    assert in_steps_of(1, S) and lam.min() > 0
    assert re.findall(r"\d+", problem.text) == [str(x) for x in lam[2:]]  # the third is given
    return lam, u


def solve_scores(problem):
    X, u = printed(problem)
    CP = H(4) @ X @ u
    G = CP.T @ CP
    assert in_steps_of(1, H(4) @ X, CP) and G[0, 1] == 0 and G[0, 0] > G[1, 1]
    assert (u.T @ u == np.eye(2)).all()
    return (CP,)


def solve_retention(problem):
    ((lam,),) = printed(problem)
    share, p = Fraction(int(re.search(r"(\d+)%", problem.text)[1]), 100), len(lam)
    stick = [sum(lam) / p * sum(Fraction(1, i) for i in range(j, p + 1)) for j in range(1, p + 1)]
    assert in_steps_of("0.1", stick, [sum(lam) / p])
    return (
        next(k for k in range(p + 1) if sum(lam[:k]) >= share * sum(lam)),
        sum(x >= sum(lam) / p for x in lam),
        next((j for j in range(p) if lam[j] <= stick[j]), p),
    )


def solve_kmo(problem):
    R, Q = (sp.Matrix(M) for M in printed(problem))
    assert R.is_positive_definite and (R * Q).is_diagonal()
    r, a = [], []
    for j, k, other in ((0, 1, 2), (0, 2, 1), (1, 2, 0)):
        s, t = R[j, other], R[k, other]
        r.append(R[j, k])
        a.append((R[j, k] - s * t) / sp.sqrt((1 - s**2) * (1 - t**2)))
    assert all(x.is_Rational and x.q <= 30 for x in a)
    r2, a2 = (sum(x**2 for x in values) for values in (r, a))
    return a, r2 / (r2 + a2)


def solve_double_centring(problem):
    (D,) = printed(problem)
    B = -H(4) @ D**2 @ H(4) / 2
    assert in_steps_of("0.25", B)
    return (B,)


def solve_pcoa(problem):
    (squares,) = printed(problem)
    B = -H(3) @ squares @ H(3) / 2
    lam, u = whole_eigenpairs(B)
    Y = u[:, :2] * np.sqrt(lam[:2])
    assert in_steps_of(1, B) and np.allclose(Y, Y.round())
    return lam[:2], Y


SOLVERS = {
    "covariance": solve_covariance,
    "eigen2": solve_eigen,
    "eigen3": solve_eigen,
    "scores": solve_scores,
    "retention": solve_retention,
    "kmo": solve_kmo,
    "double-centring": solve_double_centring,
    "pcoa": solve_pcoa,
}


@pytest.mark.parametrize("kind", KINDS)
def test_clean_right_and_varied(kind):
    problems = [pg.exercises.problem(kind, seed) for seed in SEEDS]
    for seed, problem in zip(SEEDS, problems, strict=True):
        answers = [np.array(x, dtype=float) for x in SOLVERS[kind](problem)]
        assert problem.check(*answers).correct, seed
        assert problem.check(*(x.round(3) for x in answers)).correct, seed
        assert not problem.check(*answers[:-1], answers[-1] + 1).correct, seed
        for part in problem.parts:
            for diagnosis, wrong in part.diagnoses():
                assert part.check(wrong).id == diagnosis.id, seed
    assert len({problem.question for problem in problems}) > 60  # a class's worth
    assert pg.exercises.problem(kind, 7).question == problems[7].question


@pytest.mark.parametrize("kind", KINDS)
def test_the_solution_is_worked_to_the_end_after_the_hints(kind):
    for seed in range(10):
        problem = pg.exercises.problem(kind, seed)
        steps, shown = pg.explain(problem), problem.solution().markdown
        assert [step.number for step in steps] == list(range(1, len(steps) + 1))
        hints, worked = shown.rsplit("<details>", 1)
        assert hints.strip() == problem.hint().markdown and steps.to_markdown() in worked
        assert "\\" not in repr(steps)
        if (first := problem.parts[0]).name == "eigenvalues":  # exact roots, not decimals
            assert rf"\lambda_{{1}} = {first.answer[0]:.0f}," in worked
        last, answer = steps[-1].result, problem.parts[-1].answer
        if not isinstance(last, str) and kind != "retention":
            assert np.allclose(np.array(last, dtype=float), answer)


def test_an_unanswered_or_misaddressed_problem_prompts():
    problem = pg.exercises.problem("covariance", 1)
    assert [s.id for s in problem.check().sentences] == ["unanswered", "try-hint"] * 2
    misaddressed = problem.check(R=1)
    assert misaddressed.id == "unknown-part" and "centred, S" in misaddressed.text
    with pytest.raises(pg.DataError, match="eigen2"):
        pg.exercises.problem("eigen", 1)
    with refused("bad-seed", "seed=-1"):
        pg.exercises.problem("eigen2", -1)


def test_a_problem_shows_the_reply_to_each_part_and_takes_the_id_of_the_first_fault():
    problem = pg.exercises.problem("covariance", 1)
    centred, S = problem.parts
    diagnosis, wrong = S.diagnoses()[1]
    verdict = problem.check(centred.answer, S=wrong)
    assert verdict.id == "mistake-2" and diagnosis in verdict.text.splitlines()[1]
    assert problem.check(S=wrong).id == "unanswered"


def test_each_student_gets_other_problems_and_the_key_matches(tmp_path):
    main(["worksheet", str(tmp_path), "--students", "12"])
    sheet, key = (
        BeautifulSoup((tmp_path / name).read_text(encoding="utf-8"), "html.parser")
        for name in ("worksheet.html", "answer-key.html")
    )
    questions = [li.text.split() for li in sheet.select("li")]
    assert len(sheet.select("section")) == 12
    assert len(set(map(tuple, questions))) == 12 * len(KINDS)
    assert not sheet.select(".answers, small") and "$" not in sheet.text + key.text
    for question, answered in zip(questions, key.select("ol > li"), strict=True):
        assert answered.text.split()[: len(question)] == question
    first = key.select_one("li")
    S = solve_covariance(eval(first.small.text))[1]
    shown = first.select(".answers math")[1].select("mtd")
    assert [int(cell.text.replace("−", "-")) for cell in shown] == list(S.flat)


def test_a_worked_key_has_every_step_and_no_raw_formula(tmp_path):
    main(["worksheet", str(tmp_path), "--students", "2", "--worked"])
    key = BeautifulSoup((tmp_path / "answer-key.html").read_text(encoding="utf-8"), "html.parser")
    items = key.select("ol > li")
    assert len(items) == 2 * len(KINDS) and "$" not in key.text
    for item in items:
        assert all(step.heading in item.text for step in pg.explain(eval(item.small.text)))


def test_a_worksheet_never_overwrites_unasked(tmp_path):
    (tmp_path / "answer-key.html").write_text("mine")
    arguments = ["worksheet", str(tmp_path), "--students", "1", "--kinds", "kmo"]
    with pytest.raises(SystemExit, match="answer-key.html"):
        main(arguments)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    main([*arguments, "--overwrite"])
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("options", ["--students 0", "--students 2 --kinds eigen"])
def test_a_bad_worksheet_request_says_why(tmp_path, options):
    with pytest.raises(SystemExit, match="pedagogy: "):
        main(["worksheet", str(tmp_path), *options.split()])
