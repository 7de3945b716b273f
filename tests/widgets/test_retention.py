"""The explorers of how many components to keep."""

import numpy as np
import pandas as pd
from support import (
    awkward_table,
    reference,
    simulated,
)

import pedagogy as pg
from pedagogy.widgets.pointing import Grip
from widgets.reading import numbers
from widgets.sound import assert_sound

HARMAN = pg.pca_from_matrix(pg.datasets.harman74(), n=145)


def test_the_threshold_colours_the_components_that_it_needs():
    explorer = pg.widgets.share_threshold(HARMAN)
    held = np.cumsum(reference("harman74")["eigenvalues"]) / 24
    for percent, count in [(70, 8), (90, 16)]:
        assert held[count - 2] < percent / 100 <= held[count - 1]
        explorer.set(percent=percent)
        with explorer.moving_parts() as (_, moving):
            bars, line = (a for a in moving if not isinstance(a, Grip))
            assert len(bars.get_paths()) == count and numbers(explorer)[:2] == [str(count), "24"]
            assert line.get_ydata()[0] == percent / 100


def test_noise_splits_the_rules():
    explorer = pg.widgets.planted_rank()
    assert numbers(explorer) == ["6", "6", "3"]
    explorer.set(noise=1.5)
    with explorer.moving_parts():
        wrong = pd.Series(*explorer.figure.axes[1].lines[-1].get_data())
    assert wrong[0] > 3 and wrong[1] > 3 and wrong[3] == 0  # share, mean and stick
    explorer.set(n=20)
    assert int(numbers(explorer)[0]) <= 1


def test_explorers_are_sound():
    for data in (awkward_table(), simulated(20_000, 100), simulated(9, 500)):
        assert_sound(pg.widgets.share_threshold(data))
