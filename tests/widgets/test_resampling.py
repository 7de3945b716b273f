"""The explorers of how sure a result is."""

import numpy as np
import pytest

import pedagogy as pg
from widgets.reading import named_marks, numbers


def swing(explorer, **values):
    explorer.set(**values)
    return float(numbers(explorer)[-1])


def test_the_axis_swings_as_the_gap_closes_and_steadies_as_n_grows():
    explorer = pg.widgets.swinging_axes()
    theory = 1.96 * np.degrees(np.sqrt(4 / 400) / 3)
    assert swing(explorer, n=400, gap=3) == pytest.approx(theory, abs=1)
    assert swing(explorer, n=50, gap=3) < 15 < 45 < swing(explorer, gap=0.3)
    assert swing(explorer, n=400) < 45 < swing(explorer, gap=0.05)


def test_the_caption_is_the_permanova_of_the_points_drawn():
    explorer = pg.widgets.two_groups()
    explorer.set(shift=0.4, spread=1.5)
    points = list(named_marks(explorer, 0).values())
    test = pg.permanova(pg.distances(points), [0] * 40 + [1] * 10)
    expected = [test.statistic, test.r2, test.p_value, *test.spreads]
    assert [float(x) for x in numbers(explorer)] == pytest.approx(expected, abs=0.005)


def test_spread_alone_makes_the_p_value_small():
    explorer = pg.widgets.two_groups()
    assert float(numbers(explorer)[2]) > 0.4
    explorer.set(spread=3)
    assert float(numbers(explorer)[2]) < 0.05 and explorer.values["shift"] == 0


@pytest.mark.parametrize(
    ("name", "grip", "place", "expected"),
    [
        ("swinging_axes", 0, (3, 1), {"gap": 1.25}),  # the ellipse is at 2√λ
        ("swinging_axes", 1, (2.5, 0), {"gap": 1.5}),
        ("two_groups", 0, (1.2, 4), {"shift": 1.2}),
        ("two_groups", 1, (2.5, 2.5), {"spread": 2.5}),
    ],
)
def test_a_handle_sets_its_control(name, grip, place, expected):
    explorer = getattr(pg.widgets, name)()
    explorer.drag(grip, place)
    assert explorer.values == pytest.approx(explorer.defaults | expected)
