"""Correlations, cos², contributions and the onlookers: values, steps and explorers."""

import pytest
from support import XY, awkward_table, simulated

import pedagogy as pg
from widgets.sound import assert_sound


@pytest.mark.parametrize("widget", ["three_loadings", "newcomer"])
@pytest.mark.parametrize(
    "data",
    [
        None,
        awkward_table(),
        simulated(20_000, 3),
        simulated(10, 500),
        pg.pca(XY.assign(c=0.1), "covariance"),
        XY * [1e-7, 1e5] + [0, 1e9],
    ],
)
def test_explorers_are_sound(widget, data):
    assert_sound(getattr(pg.widgets, widget)(data))


def test_loadings_need_only_a_matrix():
    explorer = pg.widgets.three_loadings(pg.pca_from_matrix([[5, 2], [2, 2]]))
    assert f"weight {1 / 5**0.5:.3f}, correlation {(6 / 5 / 2) ** 0.5:.3f}" in explorer.text


def test_the_newcomer_lands_where_a_supplementary_row_would():
    explorer, values = pg.widgets.newcomer(XY), {"x1": 5, "x2": 2}
    explorer.set(**values)  # z = (2, −1)/√2, so the scores are 1/2 and 3/2
    assert "Scores 0.50 and 1.50" in explorer.text
    explorer.set(x1=3, x2=3)
    assert "very centre" in explorer.text
