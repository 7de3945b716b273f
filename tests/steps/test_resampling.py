"""The steps of the bootstrap and of PERMANOVA: their sums add up, and are those of the result."""

import re

import numpy as np
import pytest
from support import refused, simulated

import pedagogy as pg
from steps.printed import chains, evaluate, matches, plain, table_cells
from steps.test_steps_add_up import TABLES, check_sums, each_table, explained

LINE = np.abs(np.subtract.outer([0, 2, 6, 8], [0, 2, 6, 8]))


def results(step):
    return [sides[-1] for sides in chains(step).values() if sides]


@each_table
@pytest.mark.parametrize("matrix", ["covariance", "correlation"])
def test_the_sums_of_a_bootstrap_add_up(X, matrix):
    drawn = pg.bootstrap(pg.pca(X, matrix), draws=30)
    assert check_sums([*pg.explain(drawn), *explained(drawn.intervals, drawn.swings)]) == 9


@pytest.mark.parametrize("X", [TABLES["newborns"], simulated(4, 4), simulated(3, 4)])
def test_any_angle_is_the_arc_of_its_printed_cosine(X):
    drawn, lacking = pg.bootstrap(pg.pca(X), draws=8), 0
    for (draw, axis), angle in drawn.angles.stack().items():
        rows, refit, turned = steps = pg.explain(drawn.angles, (draw, axis))
        *cosine, printed = results(turned)
        assert matches(angle, printed) and check_sums(steps) == len(cosine)
        assert float(*cosine or [0]) == pytest.approx(np.cos(np.radians(angle)), abs=1e-3)
        for exact in re.findall(r"arccos\((.*)\)", turned.result):
            assert matches(np.degrees(np.arccos(evaluate(plain(exact)))), printed)
        lacking += not cosine
        if (rows.result > 0).sum() > 2:
            own = pg.pca(np.repeat(X, rows.result, axis=0)).lam
            assert matches(own[0], table_cells(refit)[1, 0])
    assert lacking == (drawn.lam == 0).sum()


@each_table
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_the_sums_of_a_permanova_add_up(X, metric):
    test = pg.permanova(pg.distances(X[:4], metric), list("abab")[: len(X)], draws=99)
    assert check_sums([*pg.explain(test), *explained(test.spreads)]) == 11


def test_four_points_on_a_line():
    test = pg.permanova(LINE, list("aabb"), draws=99)
    steps = pg.explain(test)
    shown = [[evaluate(result) for result in results(step)] for step in steps]
    assert shown == [[40], [2, 4], [36, 0.9], [18], [test.p_value], [1]]


def test_a_long_sum_shows_its_first_pairs_and_its_last():
    x = np.arange(200.0) ** 2
    total = pg.explain(pg.permanova(np.abs(x - x[:, None]), np.arange(200) % 2, draws=1))[0]
    assert r"{1^2 + 4^2 + 9^2 + 16^2 + \cdots + 397^2}{200}" in total.numbers


def test_groups_with_one_centre_or_no_spread():
    x = np.array([0.1, 0.7, 0.3, 0.5])
    steps = pg.explain(pg.permanova(np.abs(x - x[:, None]), list("aabb")))
    assert results(steps[2]) + results(steps[3]) == ["0"] * 3 and check_sums(steps) == 8
    twins = pg.permanova([[0], [0, 0], [1, 1, 0]], list("aab"))
    assert results(pg.explain(twins)[3]) == [r"\infty"]


def test_an_unknown_entry_is_refused():
    with refused("unknown-category", "'a', 'b'"):
        pg.explain(pg.permanova(LINE, list("aabb")).spreads, "c")
    with refused("unknown-row", 10):
        pg.explain(pg.bootstrap(pg.pca(TABLES["newborns"]), draws=9).angles, (10, "CP1"))
