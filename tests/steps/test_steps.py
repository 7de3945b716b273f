"""Worked steps: their arithmetic, their exact forms, and how they are shown."""

import re

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from support import AWKWARD_NAMES, XY, assert_close, awkward_table, refused, simulated

import pedagogy as pg
from pedagogy.maths.moments import center, covariance
from pedagogy.numerics.exact import exact_eigen, rationals
from pedagogy.steps.pca import WIDEST_EXACT
from steps.printed import chains, evaluate

NEWBORNS = pg.datasets.newborns()
FIT = pg.pca(NEWBORNS, "covariance").flip(2, 3, 4)


def on_a_calculator(step):
    (sides,) = chains(step).values()
    return evaluate(sides[0])


@pytest.mark.parametrize(
    ("result", "entry", "printed"),
    [
        (FIT.moments.means, "x1", 81),
        (FIT.moments.centered, (2, "x2"), -3.278),
        (FIT.moments.standardized, (4, 4), 2.338),
        (FIT.moments.covariance, (1, 2), 43.133),
        (FIT.moments.correlation, ("x3", "x4"), 0.784),
        (FIT.scores, (3, "CP2"), -3.295),
        (FIT.explained, "CP1", 0.934),
        (FIT.reconstruct(4), (3, "x1"), 77),
        (pg.pca(NEWBORNS).reconstruct(4), (3, "x3"), 4.41),
    ],
)
def test_one_entry_is_a_sum_that_comes_out(result, entry, printed):
    (step,) = pg.explain(result, entry)
    assert on_a_calculator(step) == pytest.approx(printed, abs=0.01)
    assert float(step.result.split("=")[-1]) == printed


@pytest.mark.parametrize(
    "thing",
    [
        NEWBORNS,
        XY.to_numpy().tolist(),
        XY.assign(k=0.1),
        pg.datasets.harman74(),
        FIT,
        FIT.moments,
        FIT.eigenvalues,
        FIT.eigenvectors,
        pg.pca(XY, ddof=1),
        pg.pca(simulated(4, 300)),
        pg.pca([[0, 0], [2, 2]], "covariance"),
        pg.pca([[1], [2], [4]]),
        pg.pca(XY * 1e-9, "covariance"),
        pg.pca_from_matrix(pg.datasets.harman74()),
        pg.check_properties(FIT),
    ],
)
def test_every_step_is_whole_and_reads_in_a_terminal(thing):
    steps = pg.explain(thing)
    assert len(steps)
    for step in steps:
        assert all([step.title, step.formula, step.numbers, len(step.result), step.why])
    assert not re.search(r"[\\{}$‹›@]|-0\.000\b|\bnan\b", repr(steps))


def test_the_divisor_in_the_formula_is_the_one_used():
    (step,) = pg.explain(pg.moments(XY, ddof=1).covariance, ("x", "y"))
    assert r"\frac{1}{n-1}" in step.formula
    assert on_a_calculator(step) == pytest.approx(2)


def test_a_slice_keeps_its_numbers():
    steps = pg.explain(FIT)
    assert [step.number for step in steps[2:4]] == [3, 4]
    assert repr(steps[-1]).splitlines()[0].endswith(f" 7. {steps[-1].title}")
    assert f" 3. {steps[2].title}" in steps[2:3].to_markdown()


def test_large_tables_are_abridged():
    text = repr(pg.explain(pg.pca(simulated(20_000, 50))))
    assert "⋯" in text and "⋮" in text and "20000" in text
    assert len(text) < 12_000


def test_a_small_case_is_exact_from_table_to_scores():
    text = repr(pg.explain(pg.pca(XY, "covariance"), exact=True))
    for worked_by_hand in ("8/5", "λ² - 4 λ + 36/25 = 0", "λ₁ = 18/5, λ₂ = 2/5", "√2/2", "9/10"):
        assert worked_by_hand in text


def test_exact_steps_follow_a_flip():
    fit = pg.pca_from_matrix([[5, 2], [2, 2]]).flip(1)
    assert "-0.894" in repr(pg.explain(fit.eigenvectors, "CP1", exact=True))


def test_an_unreadable_quartic_gives_its_polynomial_and_numeric_roots():
    polynomial, roots = pg.explain(FIT.eigenvalues, exact=True)
    assert r"\lambda^{4}" in polynomial.result
    assert np.allclose(roots.result, [136.615, 8.861, 0.738, 0.047], atol=5e-4)


def test_the_same_functions_run_on_rationals():
    S = covariance(center(rationals(XY.to_numpy() / 10)))
    assert S.tolist() == (sp.Matrix([[10, 8], [8, 10]]) / 500).tolist()


@given(st.lists(st.integers(-3, 3), min_size=6, max_size=6), st.booleans())
def test_exact_eigenpairs_agree_with_lapack(entries, standardised):
    root = np.reshape(entries, (2, 3))
    S = root.T @ root + np.eye(3) if not standardised else root @ root.T + np.eye(2)
    solved = exact_eigen(rationals(S), standardised)
    A, u = np.array(solved.A, dtype=float), solved.u.astype(float)
    lam = np.array(solved.values, dtype=float)
    assert_close(lam, np.linalg.eigvalsh(A)[::-1])
    assert_close(A @ u, u * lam)
    assert_close(u.T @ u, np.eye(len(S)))


def test_names_stay_text():
    steps = pg.explain(pg.pca(awkward_table()))
    prose = re.sub(r"\$\$.*?\$\$", "", steps.to_markdown())
    assert "<b>" not in prose and "a|b" not in prose and "cost_$" not in prose
    assert all(name in repr(steps) for name in AWKWARD_NAMES)
    assert not any("cost" in step.formula + step.numbers for step in steps)


@pytest.mark.parametrize(
    ("call", "refusal"),
    [
        (lambda: pg.explain(FIT.scores, (10, "CP1")), ["unknown-row", 10]),
        (lambda: pg.explain(FIT.explained, "CP9"), ["unknown-component", "CP9"]),
        (lambda: pg.explain(FIT.scores, 3), ["entry-not-a-pair", "(1, 'CP4')"]),
        (lambda: pg.explain(FIT, (3, "CP1")), ["no-entry", "fit.scores"]),
        (lambda: pg.explain(FIT.correlations, exact=True), ["no-exact", "exact=True"]),
        (lambda: pg.explain(pg.pca(simulated(500, 3)), exact=True), ["too-large-for-exact", 500]),
        (lambda: pg.explain(42), ["bare-number"]),
    ],
)
def test_impossible_requests_say_why(call, refusal):
    with refused(*refusal):
        call()


@pytest.mark.parametrize("unit", [1e-90, 1e90])
def test_exact_steps_in_extreme_units_are_right_or_refused(unit):
    share = pg.explain(pg.pca(XY * unit, "covariance"), exact=True)[-1]
    assert share.result.tolist() == [sp.Rational(9, 10), sp.Rational(1, 10)]
    assert_close(pg.explain(pg.pca(XY * [unit, 1]), exact=True)[-1].result, [0.9, 0.1])
    mixed = pg.pca(XY * [unit, 1], "covariance")
    for result in (mixed, mixed.eigenvalues, mixed.eigenvectors, mixed.scores):
        with refused("exact-spreads-apart", "exact=True"):
            pg.explain(result, exact=True)


def test_exact_steps_hold_up_to_the_widest_spreads_allowed():
    fit = pg.pca(XY * [WIDEST_EXACT / 10, 1], "covariance")
    scores = pg.explain(fit, exact=True)[-2].result
    assert_close(scores.astype(float) / np.sqrt(fit.lam), fit.scores / np.sqrt(fit.lam))


def test_each_step_has_an_id():
    ids = " ".join(step.id for step in pg.explain(pg.pca(XY, "covariance"), exact=True))
    vectors = "direction unit-length direction unit-length"
    assert ids == f"means centered covariance polynomial roots {vectors} scores explained"


def test_a_table_derived_from_a_result_is_just_a_table():
    assert pg.explain(FIT.scores[["CP1", "CP2"]])[0].id == "means"
    assert isinstance(pg.explain(FIT.scores)[0].result, pd.DataFrame)


def test_the_means_of_a_centred_table_are_not_rounding_noise():
    assert pg.explain(pg.moments(FIT.scores.to_numpy()).means, 1)[0].result.endswith("= 0")
