"""The retention rules, Anderson's test and parallel analysis."""

import re

import numpy as np
import pytest
from hypothesis import given
from support import (
    XY,
    T,
    assert_as_printed,
    assert_close,
    questionnaire,
    reference,
    simulated,
    tables,
)

import pedagogy as pg
from pedagogy.analysis.chance import chance_eigenvalues
from pedagogy.analysis.verdicts import by_parallel
from pedagogy.numerics import chance
from pedagogy.progress import progress

NEWBORNS = pg.datasets.newborns()
S, R = pg.pca(NEWBORNS, "covariance"), pg.pca(NEWBORNS)
HARMAN = pg.pca_from_matrix(pg.datasets.harman74(), n=145)
each_matrix = pytest.mark.parametrize("matrix", ["covariance", "correlation"])


def kept(fit, **options):
    return {v.rule: v.kept for v in pg.retention(fit, **options)}


def verdict(fit, rule, **options):
    return pg.retention(fit, rules=rule, **options)[rule]


def with_eigenvalues(*lam, n=None):
    return pg.pca_from_matrix(np.diag(lam), n)


def test_the_slides_verdicts():
    for share, from_S, from_R in [(0.8, 1, 2), (0.9, 1, 2), (0.99, 2, 3), (1, 4, 4)]:
        assert verdict(S, "fixed share", share=share).kept == from_S
        assert verdict(R, "fixed share", share=share).kept == from_R
    assert (verdict(S, "mean").kept, verdict(R, "mean").kept) == (1, 2)
    assert_as_printed(verdict(S, "mean").line, 36.565)
    assert "93.40%" in verdict(S, "fixed share").reason


def test_exact_ties_go_the_way_that_each_rule_states():
    fit = pg.pca(XY)  # 1.8 and 0.2
    assert verdict(fit, "fixed share", share=0.9).kept == 1
    assert verdict(with_eigenvalues(0.3, 0.2, 0.1), "mean").kept == 2
    assert verdict(with_eigenvalues(0.3, 0.1), "broken stick").kept == 0


def test_the_elbow_is_farthest_below_the_line():
    assert verdict(with_eigenvalues(9, 8, 2, 1.5, 1), "elbow").kept == 2
    for lam in [(4, 3, 2, 1), (5, 4.9, 1), (2, 2, 2), (5, 1)]:
        assert verdict(with_eigenvalues(*lam), "elbow").kept is None


def test_the_broken_stick_is_what_breaking_sticks_gives():
    cuts = np.sort(np.random.default_rng(0).uniform(size=(50_000, 23)))
    pieces = np.sort(np.diff(cuts, prepend=0, append=1)).mean(axis=0)[::-1]
    assert_close(verdict(HARMAN, "broken stick").line / 24, pieces, 0.01)


def test_a_rule_stops_at_its_first_failure():
    assert verdict(with_eigenvalues(10, 4.5, 2.5, 2, 1), "broken stick").kept == 1


def test_omitted_zeros_count_in_p():
    fit = with_eigenvalues(5, 3, 0, 0)
    assert len(fit.lam) == 2
    assert_close(verdict(fit, "mean").line, [2, 2])
    assert_close(verdict(fit, "broken stick").line, [2 * 25 / 12, 2 * 13 / 12])
    assert list(kept(fit).values())[:4] == [2, 2, 2, 2]
    assert re.search(r" 4 \D+, 2 ", verdict(fit, "mean").reason)  # 2 of the 4 are zero
    assert_close(verdict(pg.pca(simulated(6, 40)), "mean").line, np.ones(5))


@given(tables())
def test_units_never_change_a_verdict(X):
    units = 10.0 ** np.linspace(-6, 6, X.shape[1])
    assert kept(pg.pca(X * units), draws=39) == kept(pg.pca(X, ddof=1), draws=39)
    tiny, plain = pg.pca(X * 1e-30, "covariance", ddof=1), pg.pca(X, "covariance")
    assert kept(tiny, draws=39) == kept(plain, draws=39)


@each_matrix
@pytest.mark.parametrize("name", ["newborns", "usarrests"])
def test_anderson_matches_r(name, matrix):
    fit = pg.pca(getattr(pg.datasets, name)(), matrix)
    for expected in reference(name)[matrix]["anderson"]:
        test = pg.anderson(fit, kept=expected["kept"], corrected=False)
        for key, value in expected.items():
            assert_close(getattr(test, key), value)


def test_anderson_warns_only_of_r():
    title_of_S, title_of_R = (repr(pg.anderson(fit, 1)).splitlines()[0] for fit in (S, R))
    assert title_of_R.startswith(title_of_S) and title_of_R.endswith(" R")
    assert verdict(R, "Anderson").reason.endswith(" R.")
    assert not verdict(S, "Anderson").reason.endswith(" R.")


def test_anderson_takes_bartletts_multiplier_by_default():
    test = pg.anderson(S, kept=2)  # 9 − 1 − 2 − 12/12 = 5, in place of 8
    assert (round(test.statistic, 3), round(test.p_value, 4)) == (7.475, 0.0238)


@pytest.mark.parametrize(("n", "p", "k"), [(9, 4, 2), (20, 12, 3), (60, 6, 0)])
def test_anderson_holds_its_level(n, p, k):
    rng, spread = np.random.default_rng(0), np.where(np.arange(p) < k, 10, 1)
    fits = (pg.pca(rng.normal(size=(n, p)) * spread, "covariance") for _ in range(1000))
    assert 0.03 < np.mean([pg.anderson(fit, kept=k).p_value < 0.05 for fit in fits]) < 0.09


def test_anderson_keeps_the_fewest_that_leave_an_equal_tail():
    assert verdict(with_eigenvalues(9, 5, 1.1, 1, 0.9, n=100), "Anderson").kept == 2
    assert verdict(with_eigenvalues(2, 2, 2, n=100), "Anderson").kept == 0
    assert verdict(S, "Anderson").kept == 4
    assert verdict(S, "Anderson", alpha=0.001).kept == 2


def test_anderson_is_not_fooled_by_unlike_units():
    assert pg.anderson(pg.pca(T * [1e-4, 1, 1e4], "covariance"), kept=1).df == 2


def limits(fit, **options):
    return verdict(fit, "parallel", **options).line


def test_parallel_analysis_is_seeded_and_leaves_the_table_alone():
    before = R.moments.Xc.copy()
    assert (limits(R) == limits(R)).all() and (limits(R) != limits(R, seed=1)).any()
    assert (R.moments.Xc == before).all()


@each_matrix
@pytest.mark.parametrize(("n", "p"), [(12, 4), (5, 8)])
def test_limits_are_those_of_tables_simulated_in_full(n, p, matrix):
    fit, rng = pg.pca(simulated(n, p), matrix), np.random.default_rng(1)
    Y, normal = fit.Y, rng.normal(size=(4000, n, p))
    normal -= normal.mean(axis=1, keepdims=True)
    normal *= Y.std(axis=0) / normal.std(axis=1, keepdims=True)
    shuffles = np.array([rng.permuted(Y, axis=0) for _ in range(4000)])
    for data, null in [(fit, shuffles), (pg.pca_from_matrix(fit.A, n), normal)]:
        expected = np.quantile(np.linalg.svdvals(null) ** 2 / n, 0.95, axis=0)
        assert_close(
            by_parallel(data, chance_eigenvalues(data, 0.05, 4000, 0)).line,
            expected[: len(fit.lam)],
            0.05,
        )


@each_matrix
def test_false_alarms_on_skewed_noise_stay_at_alpha(matrix):
    noise = np.random.default_rng(2).lognormal(size=(400, 20, 4)) * [1, 2, 5, 10]
    fits = enumerate(pg.pca(X, matrix) for X in noise)
    kept = [verdict(fit, "parallel", draws=19, seed=i).kept for i, fit in fits]
    alarms = 400 - kept.count(0) - kept.count(None)  # 20 expected, give or take 4.4
    assert (9 if matrix == "correlation" else 1) <= alarms <= 33 and kept.count(None) < 40


@pytest.mark.parametrize("spread", [1.5, 2, 3, 10, 1000])
def test_parallel_analysis_of_s_declines_when_a_noisy_variable_would_decide_it(spread):
    rng = np.random.default_rng(5)
    six = 0.96**0.5 * rng.normal(size=(200, 1)) + 0.2 * rng.normal(size=(200, 6))
    X = np.c_[six, spread * rng.normal(size=200)]
    for fit in pg.pca(X, "covariance"), pg.pca_from_matrix(np.cov(X.T), 200):
        found = verdict(fit, "parallel", draws=99)
        assert found.kept is None and found.reason.id == "units-decide" and " 1." in found.reason


def test_the_suggested_number_finds_the_factors_of_a_questionnaire():
    found = pg.retention(pg.pca(questionnaire()))
    assert (found.suggested.rule, found.suggested.kept) == ("parallel", 5)
    assert found["fixed share"].kept > 12
    assert pg.retention(found.fit, rules="elbow").suggested.kept == 5
    without_n = pg.retention(with_eigenvalues(5, 4, 1, 1)).suggested
    assert (without_n.rule, without_n.kept) == ("mean", 2)
    noise = pg.retention(pg.pca(np.random.default_rng(0).normal(size=(50, 4))))
    assert (noise["parallel"].kept, noise.suggested.kept) == (0, 1)
    assert noise.suggested.reason.startswith(noise["parallel"].reason)


def test_a_large_table_is_shuffled_unless_normal_tables_give_the_same(monkeypatch):
    rng = np.random.default_rng(3)
    rare = pg.pca(1.0 * (rng.uniform(size=(3000, 8)) < 0.003))
    assert verdict(rare, "parallel", draws=19).chance.shuffled
    mild = pg.pca(rng.gamma(3, size=(3000, 8)))
    quick = verdict(mild, "parallel", draws=600)
    assert not quick.chance.shuffled
    monkeypatch.setattr(chance, "SMALL", np.inf)
    assert_close(quick.line, limits(mild, draws=600), 0.008)


@each_matrix
@pytest.mark.parametrize(("n", "p"), [(100, 12), (20_000, 12), (40, 300)])
def test_parallel_analysis_finds_a_planted_rank(n, p, matrix):
    rng = np.random.default_rng(4)
    X = rng.normal(size=(n, 3))[:, np.arange(p) % 3] + rng.normal(size=(n, p))
    assert verdict(pg.pca(X, matrix), "parallel", draws=39).kept == 3


def test_progress_shows_only_after_a_wait(monkeypatch, capsys):
    monkeypatch.setitem(progress.keywords, "delay", 1000)
    limits(R)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setitem(progress.keywords, "delay", 0)
    limits(R)
    assert "0/999" in capsys.readouterr().err


def test_the_table_shows_every_reason_in_full():
    found = pg.retention(R)
    assert found.table["kept"].tolist() == [2, 2, 2, 2, 4, 1]
    for table in (found.table, found.table[["reason"]]):
        assert all(v.reason in repr(table) for v in found)
        assert " R.</td>" in table._repr_html_()
