"""The explorers of the biplot."""

import numpy as np
import pandas as pd
import pytest
from support import (
    XY,
    T,
    awkward_table,
    simulated,
)

import pedagogy as pg
from widgets.reading import numbers
from widgets.sound import assert_sound


def slides():
    return pg.pca(pg.datasets.newborns(), "covariance").flip(2, 3, 4)


OWN_DATA = {
    "awkward": awkward_table,
    "tall": lambda: simulated(20_000, 8),
    "wide": lambda: simulated(10, 2000),
    "constant": lambda: pg.pca(XY.assign(c=0.1), "covariance"),
    "repeated rows": lambda: pd.concat([T.head(1)] * 30 + [T], ignore_index=True),
}


@pytest.mark.parametrize("data", OWN_DATA)
@pytest.mark.parametrize("widget", ["biplot_scaling", "read_biplot"])
def test_explorers_are_sound(widget, data):
    assert_sound(getattr(pg.widgets, widget)(OWN_DATA[data]()))


def test_the_scaling_explorer_finds_the_misleading_angle():
    explorer = pg.widgets.biplot_scaling(slides())
    explorer.set(alpha=1, axes=(1, 2))
    x1, x2 = np.array([-0.200, 0.659]), np.array([3.163, -1.704])  # the slides' arrows
    cosine = x1 @ x2 / np.hypot(*x1) / np.hypot(*x2)
    assert "x1" in explorer.text and "x2" in explorer.text
    assert [float(x) for x in numbers(explorer)[1:]] == [pytest.approx(cosine, abs=1e-3), 0.952]


def test_readings_do_not_depend_on_the_scaling():
    explorer = pg.widgets.read_biplot()
    explorer.set(variable=2)
    before = explorer.text
    explorer.set(alpha=0)
    assert explorer.text == before
    assert numbers(explorer)[1::2] == ["6", "4.32"]  # the row, and its true weight
