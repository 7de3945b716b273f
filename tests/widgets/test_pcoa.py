"""The explorers of principal coordinates."""

import numpy as np
import pytest
from support import awkward_table, refused, simulated

import pedagogy as pg
from widgets.reading import numbers
from widgets.sound import assert_sound


def manhattan(n, p=6):
    return pg.distances(simulated(n, p), "manhattan")


@pytest.mark.parametrize(
    "make",
    [
        lambda: pg.widgets.stretch_distance([[0], [1, 0], [2, 1, 0]]),
        lambda: pg.widgets.stretch_distance(pg.distances(awkward_table().T), ("<b>", "a|b")),
        lambda: pg.widgets.stretch_distance(manhattan(300)),
        lambda: pg.widgets.choose_distance(awkward_table(), np.arange(12)),
        lambda: pg.widgets.choose_distance(simulated(5_000, 4)),
        lambda: pg.widgets.choose_distance(pg.datasets.penguins()[:40], missing="drop"),
    ],
)
def test_explorers_are_sound(make):
    assert_sound(make())


def test_the_rectangle_folds_until_it_cannot():
    # Hinged on the other diagonal, the rectangle's diagonal can be from 1.4 to 5, 28% to 100%.
    explorer = pg.widgets.stretch_distance()
    for percent, said in {26: "obeys", 102: "obeys", 142: "breaks"}.items():
        explorer.set(percent=percent)
        assert explorer.text.id == said
    for percent, dimensions in {28: "2", 60: "3"}.items():
        explorer.set(percent=percent)
        assert (explorer.text.id, numbers(explorer)[-1]) == ("euclidean", dimensions)


def test_distances_that_cannot_be_stretched_are_refused():
    with refused("too-many-objects", 300, 301):
        pg.widgets.stretch_distance(manhattan(301))
    with refused("three-objects"):
        pg.widgets.stretch_distance([[0, 1], [1, 0]])
    with refused("pair-coincides", 1, 2):
        pg.widgets.stretch_distance([[0], [0, 0], [1, 1, 0]], (1, 2))
