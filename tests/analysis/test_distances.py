"""The six distances and their refusals."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import assert_close, refused, said

import pedagogy as pg
from pedagogy.analysis.distances import METRICS

PAIR = pd.DataFrame([[9, 16, 0, 0], [0, 4, 5, 0]], ["a", "b"], list("wxyz"))
BY_HAND = {
    "euclidean": np.sqrt(81 + 144 + 25),
    "manhattan": 9 + 12 + 5,
    "braycurtis": 26 / (25 + 9),
    "jaccard": 1 - 1 / 3,
    "hellinger": np.sqrt(2 - 2 * (4 / 5) * (2 / 3)),
    "chord": np.sqrt(2 - 2 * 64 / np.sqrt(337 * 41)),
}
each_metric = pytest.mark.parametrize("metric", METRICS)


@each_metric
def test_a_pair_by_hand(metric):
    d = pg.distances(PAIR, metric)
    assert_close(d, [[0, BY_HAND[metric]], [BY_HAND[metric], 0]])
    assert list(d.index) == list(d.columns) == ["a", "b"]
    assert_close(pg.distances(PAIR.astype("uint8"), metric), d)


@given(st.integers(0, 10**6), st.sampled_from(["jaccard", "hellinger", "chord"]))
def test_relative_distances_ignore_the_size_of_a_row(seed, metric):
    rng = np.random.default_rng(seed)
    X = rng.poisson(1, (6, 8)) + np.eye(6, 8)
    assert_close(pg.distances(X * rng.uniform(0.1, 9, (6, 1)), metric), pg.distances(X, metric))


@pytest.mark.parametrize("metric", ["braycurtis", "jaccard", "hellinger"])
def test_empty_rows_and_negative_abundances_are_named(metric):
    table = pd.DataFrame([[1, 2], [0, 0], [3, 1]], ["p", "bare", "q"], ["oak", "ash"])
    with refused("zero-rows", "bare"):
        pg.distances(table, metric)
    table.loc["bare"] = [2, -1]
    with refused("negative-abundance", "bare", "ash"):
        pg.distances(table, metric)


def test_what_is_left_out_is_announced():
    d = pg.distances(pg.datasets.penguins().head(6), profile="body_mass", missing="drop")
    for shown in (repr(d), d._repr_html_(), repr(pg.pcoa(d))):
        assert "species" in shown and "body_mass" in shown
    assert d.columns.name.endswith(" 4") and said(pg.pcoa(d).describe())["dropped"].endswith(": 4")
    assert pg.distances(PAIR).columns.name is None


@pytest.mark.parametrize("kind", [bool, "boolean", object])
def test_a_boolean_column_is_a_presence(kind):
    table = pd.DataFrame({"oak": [2, 0, 5], "moss": pd.Series([True, True, False], dtype=kind)})
    before = table.copy()
    assert pg.distances(table, "manhattan").iloc[0].tolist() == [0, 2, 4]
    assert pg.distances(table, "manhattan", profile="moss").iloc[0].tolist() == [0, 2, 3]
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize(
    ("table", "metric", "why"),
    [
        (PAIR, "bray", ("unknown-option", "braycurtis")),
        (PAIR.set_axis(["a", "a"]), "euclidean", ("twin-rows", " a.")),
        ([[1, 2], [None, 3]], "euclidean", ("empty-cells", " 2,", "x1")),
        ({"a": [1, 2], "b": [True, None]}, "jaccard", ("empty-cells", " 1,", " b)")),
        ([[1, 2], [0, 0]], "chord", ("zero-rows", "supplementary=[2]")),
        ([[1e200, 2], [1, 1]], "euclidean", ("extreme-values", " 1 ")),
        (pg.datasets.eurodist(), "euclidean", ("matrix-as-table", "pg.pcoa")),
        (np.zeros((10_001, 2)), "euclidean", ("too-many-objects", "10,000", "10,001")),
    ],
)
def test_refusals(table, metric, why):
    with refused(*why):
        pg.distances(table, metric)
