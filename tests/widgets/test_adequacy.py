"""The explorers of partial correlations, KMO and Bartlett's test."""

import numpy as np
from support import (
    AWKWARD_NAMES,
    XY,
    assert_close,
    awkward_table,
    reference,
    refused,
    simulated,
    texts,
)

import pedagogy as pg
from widgets.reading import named_marks, numbers
from widgets.sound import assert_sound

NEWBORNS = pg.datasets.newborns()


def test_partial_out_runs_from_the_correlation_to_the_partial_one():
    explorer = pg.widgets.partial_out(NEWBORNS, "x2", "x3")
    assert numbers(explorer)[:2] == ["0.263", "0.263"]
    explorer.set(percent=100)
    drawn = np.corrcoef(list(named_marks(explorer, 0).values()), rowvar=False)[0, 1]
    assert_close(drawn, reference("newborns")["partial_correlations"][1][2])
    with refused("three-variables"):
        pg.widgets.partial_out(XY)


def test_many_rows_make_a_weak_factor_significant():
    explorer = pg.widgets.common_factor()
    p_values = []
    for n in (100, 5000):
        explorer.set(shared=0.03, n=n)
        with explorer.moving_parts():
            kmo, p_value = (ax.lines[-1].get_ydata()[0] for ax in explorer.figure.axes[2:])
        assert kmo < 0.6
        p_values.append(p_value)
    assert p_values[0] > 0.05 and p_values[1] < 1e-11


def test_explorers_are_sound():
    awkward = pg.widgets.partial_out(awkward_table(), AWKWARD_NAMES[0], AWKWARD_NAMES[-1])
    assert any(text.startswith(AWKWARD_NAMES[-1]) for text in texts(awkward.figure))
    large = pg.widgets.partial_out(simulated(50_000, 20))
    for explorer in (awkward, large):
        assert_sound(explorer)
