"""Principal coordinates: the mathematics, the refusals, and what shows them."""

import numpy as np
import pytest
from support import awkward_table, simulated

import pedagogy as pg
from widgets.sound import assert_sound


def manhattan(n, p=6):
    return pg.distances(simulated(n, p), "manhattan")


@pytest.mark.parametrize(
    "make",
    [
        lambda: pg.widgets.stretch_distance(),
        lambda: pg.widgets.stretch_distance(pg.distances(awkward_table().T), ("<b>", "a|b")),
        lambda: pg.widgets.stretch_distance(manhattan(300)),
        lambda: pg.widgets.choose_distance(),
        lambda: pg.widgets.choose_distance(awkward_table(), np.arange(12)),
        lambda: pg.widgets.choose_distance(simulated(5_000, 4)),
        lambda: pg.widgets.choose_distance(pg.datasets.penguins()[:40], missing="drop"),
        lambda: pg.widgets.bend_gradient(),
    ],
)
def test_explorers_are_sound(make):
    assert_sound(make())


def test_the_rectangle_folds_until_it_cannot():
    # Hinged on the other diagonal, the rectangle's diagonal can be from 1.4 to 5, 28% to 100%.
    explorer = pg.widgets.stretch_distance()
    for percent, said in {
        26: "obeys",
        28: "2 dim",
        60: "3 dim",
        102: "obeys",
        142: "breaks",
    }.items():
        explorer.set(percent=percent)
        assert said in explorer.text
