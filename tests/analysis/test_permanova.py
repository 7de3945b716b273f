"""PERMANOVA, against vegan, the analysis of variance, and every way of dealing a few objects."""

import tracemalloc
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pseudo import english
from scipy.stats import f_oneway
from support import assert_close, reference, refused, said, simulated

import pedagogy as pg

WINE, NEWBORNS = pg.datasets.wine(), pg.datasets.newborns()
LINE = np.abs(np.subtract.outer([0, 2, 6, 8], [0, 2, 6, 8]))


def apart(x):
    return np.abs(np.subtract.outer(x, x))


def test_the_wines_as_in_vegan():
    test = pg.permanova(pg.distances(WINE, "manhattan", transform="standardize"), "cultivar", 9999)
    expected = reference("wine")["permanova_manhattan_standardised"]
    assert {name: getattr(test, name) for name in expected} == pytest.approx(expected, rel=1e-9)
    assert list(said(test.warnings())) == ["smallest-p"]


def test_one_variable_gives_the_analysis_of_variance():
    x, groups = np.random.default_rng(2).normal(size=90), np.repeat([1, 2, 3], [20, 30, 40])
    test, anova = pg.permanova(apart(x), groups, 9999), f_oneway(*np.split(x, [20, 50]))
    assert test.statistic == pytest.approx(anova.statistic)
    assert test.p_value == pytest.approx(anova.pvalue, abs=0.02)
    assert_close(test.spreads, [part.std() for part in np.split(x, [20, 50])])


@pytest.mark.parametrize("sizes", [[3, 4], [150, 140, 7, 2, 1], [2] * 30])
def test_every_shuffle_is_the_statistic_of_its_groups(sizes):
    X, groups = simulated(sum(sizes), 3), np.repeat(range(len(sizes)), sizes)
    test, rng = pg.permanova(pg.distances(X), groups, 20, seed=5), np.random.default_rng(5)
    for within in test.shuffled_within:
        parts = np.split(X[rng.permutation(len(X))], np.cumsum(sizes)[:-1])
        assert within == pytest.approx(sum(((x - x.mean(axis=0)) ** 2).sum() for x in parts))


@pytest.mark.parametrize("unit", [0.1, 1e-30, 7e20])
@pytest.mark.parametrize("x", [[1, 2, 3, 7, 8, 9], [1, 2, 3, 2, 3, 4], [1, 2, 6, 3, 3, 3]])
def test_ties_count_as_exact_fractions_count_them(x, unit):
    def gap(first):  # for two groups of one size, the pseudo-F grows with it
        return abs(sum(x[i] for i in first) - Fraction(sum(x), 2))

    exact = np.mean([gap(first) >= gap(range(3)) for first in combinations(range(6), 3)])
    test = pg.permanova(apart(np.array(x) * unit), list("aaabbb"), 9999)
    assert test.p_value == pytest.approx(exact, abs=0.015)
    assert "10" in said(test.warnings())["few-ways"]


def test_equal_distances_tie_in_every_shuffle():
    test = pg.permanova(0.3 * (1 - np.eye(300)), np.arange(300) % 23, 99)
    assert (test.statistic, test.p_value) == (pytest.approx(1), 1)


def test_groups_of_identical_objects_are_infinitely_far_apart():
    test = pg.permanova(apart([0, 0, 5, 5]), list("aabb"))
    assert (test.statistic, test.r2) == (np.inf, 1) and "inf" in repr(test)
    assert test.p_value == pytest.approx(1 / 3, abs=0.05)


def test_labels_that_mean_nothing_are_rejected_at_the_level():
    rng, d = np.random.default_rng(0), apart(simulated(24, 1)[:, 0] ** 2)
    tests = (pg.permanova(d, rng.permutation(24) % 3, 19, seed) for seed in range(300))
    assert np.mean([test.p_value <= 0.2 for test in tests]) == pytest.approx(0.2, abs=0.06)


def test_unequal_spread_is_named():
    x = np.r_[np.linspace(-1, 1, 40), np.linspace(-9, 9, 6), 0]
    test = pg.permanova(apart(x), ["tight"] * 40 + ["loose"] * 6 + ["single"])
    warned = said(test.warnings())
    assert warned["unequal-spread"].index("loose") < warned["unequal-spread"].index("tight")
    assert "single" in warned["alone"] and "single" not in warned["unequal-spread"]
    assert all(f"{spread:.3f}" in repr(test) for spread in test.spreads)


def test_groups_are_matched_as_everywhere():
    d, sex = pg.distances(NEWBORNS), NEWBORNS["sex"]
    named, unused = pg.permanova(d, "sex"), pd.CategoricalDtype(["girl", "nobody", "boy"])
    for groups in (sex[::-1], sex.tolist(), sex.to_numpy(), sex == "girl", sex.astype(unused)):
        assert pg.permanova(d, groups).statistic == pytest.approx(named.statistic)
    for given in (d.to_numpy(), np.tril(d), pg.pcoa(d, axes=1)):
        assert pg.permanova(given, sex.tolist()).p_value == named.p_value
    fewer = pg.distances(NEWBORNS, supplementary=[2])
    assert pg.permanova(fewer, sex).statistic == pg.permanova(fewer, "sex").statistic


def test_a_pcoa_stands_for_its_distances_before_any_correction():
    d = pg.distances(NEWBORNS, "manhattan")
    of_map = pg.permanova(pg.pcoa(d, "lingoes"), "sex")
    assert of_map.statistic == pytest.approx(pg.permanova(d, "sex").statistic)


def test_the_shuffles_are_not_kept():
    d, groups = apart(np.arange(100.0)), np.arange(100) % 2
    tracemalloc.start()
    pg.permanova(d, groups, 50_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6 < 50_000 * groups.nbytes


REFUSALS = {
    "needs-distances": (NEWBORNS, "sex", "pg.distances"),
    "too-few-objects": ([[0, 1], [1, 0]], ["a", "b"], 3),
    "own-distance": (9 - LINE, list("aabb"), 9),
    "not-symmetric": (LINE + np.eye(4, k=1), list("aabb"), 3),
    "no-distances": (np.zeros((4, 4)), list("aabb"), 0),
    "no-profile": (LINE, "site", "'site'"),
    "unknown-profile-variable": (pg.distances(NEWBORNS), "Sex", "'sex'"),
    "wrong-length": (LINE, list("aab"), 3),
    "not-a-column": (pg.distances(NEWBORNS), NEWBORNS, "groups="),
    "missing-group": (LINE, ["a", "a", None, "b"], 3),
    "one-group": (LINE, list("aaaa"), "PERMANOVA"),
    "all-alone": (LINE, [0.5, 1.5, 2.5, 3.5], "groups="),
}


@pytest.mark.parametrize("id", REFUSALS)
def test_refusals(id):
    d, groups, named = REFUSALS[id]
    with refused(id, named):
        pg.permanova(d, groups)


def test_refusals_of_options_and_of_other_things():
    with refused("bad-draws", 0):
        pg.permanova(LINE, list("aabb"), draws=0)
    with refused("bad-seed", -1):
        pg.permanova(LINE, list("aabb"), seed=-1)
    for wrong in (pg.pca(NEWBORNS), None, "d", [1, 2, 3]):
        with refused("needs-distances"):
            pg.permanova(wrong, "sex")


def test_the_summary_has_no_english(pseudo):
    test = pg.permanova(pg.distances([[0], [1], [20], [29], [60]]), [1, 1, 2, 2, 3], draws=1)
    assert len(list(test.warnings())) == 4 and english(repr(test)) == []
