"""The explorers of loadings and of a supplementary individual."""

import pytest
from support import XY, awkward_table, simulated

import pedagogy as pg
from widgets.reading import numbers
from widgets.sound import assert_sound


@pytest.mark.parametrize("widget", ["three_loadings", "newcomer"])
@pytest.mark.parametrize(
    "data",
    [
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
    assert numbers(explorer)[1:] == [f"{1 / 5**0.5:.3f}", f"{(6 / 5 / 2) ** 0.5:.3f}"]


def test_the_newcomer_lands_where_a_supplementary_row_would():
    explorer, values = pg.widgets.newcomer(XY), {"x1": 5, "x2": 2}
    explorer.set(**values)  # z = (2, −1)/√2, so the scores are 1/2 and 3/2
    assert numbers(explorer) == ["0.50", "1.50", f"{2.5**0.5:.2f}", "1.00"]
    explorer.set(x1=3, x2=3)
    assert numbers(explorer) == ["0.00", "0.00"]  # the centre has no cos²
