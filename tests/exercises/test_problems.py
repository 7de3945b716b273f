"""Generated problems are clean and right for hundreds of seeds.

Each answer is derived again here from the question as a student sees it, in exact arithmetic.
"""

import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from support import refused

import pedagogy as pg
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
    # No verdict turns on a tie, or on a share that rounds to one.
    assert sum(lam) / p not in lam and (lam != stick).all()
    assert (abs(lam.cumsum() / sum(lam) - share) > Fraction(1, 200)).all()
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
    for parts in zip(*(problem.parts for problem in problems), strict=True):
        answers = Counter(str(part.answer.round(3)) for part in parts)
        assert max(answers.values()) < 0.56 * len(SEEDS), parts[0].name  # no guess is a safe one
        if parts[0].name == "stick":
            assert len(answers) == 4 and answers["0.0"] < len(SEEDS) / 4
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


@pytest.mark.parametrize("kind", KINDS)
def test_exact_answers_are_those_of_the_question_as_printed(kind):
    for seed in range(12):
        problem = pg.exercises.problem(kind, seed)
        for part, solved in zip(problem.parts, SOLVERS[kind](problem), strict=True):
            exact = sp.Matrix(part.exact)
            assert np.allclose(np.array(exact, dtype=float), part.answer, rtol=0, atol=1e-12)
            if part.name == "eigenvectors":
                assert exact.T * exact == sp.eye(exact.rows)
            elif part.name != "coordinates":  # which the solver has only as floats
                assert list(exact) == [sp.Rational(x) for x in np.ravel(solved)]
