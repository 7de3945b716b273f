"""Each explorer of lesson 17 shows the trap that it is there to show."""

import numpy as np
import pytest
from support import assert_as_printed

import pedagogy as pg
from widgets.reading import named_marks, numbers


def values(explorer):
    return [float(number) for number in numbers(explorer)]


def points(explorer, panel):
    return np.array(list(named_marks(explorer, panel).values()))


def test_bent_components_are_uncorrelated_though_one_fixes_the_other():
    explorer = pg.widgets.bend_cloud()
    assert abs(values(explorer)[2]) < 0.2
    explorer.set(bend=1.5)
    share, plain, curved = values(explorer)
    assert plain == 0 and curved > 0.99
    lam = np.linalg.eigvalsh(np.cov(points(explorer, 0).T))
    assert_as_printed(100 * lam[0] / lam.sum(), share, 1)


def test_skew_hands_the_axis_to_three_individuals_and_logarithms_take_it_back():
    explorer = pg.widgets.skew_cloud()
    explorer.set(skew=2)
    *_, r_raw, r_logs, few_raw, few_logs = values(explorer)
    Z = points(explorer, 0)
    squares = np.sort(Z.sum(axis=1) ** 2)  # with two variables and r > 0, CP1 is (z₁ + z₂)/√2
    assert_as_printed(np.corrcoef(Z.T)[0, 1], r_raw)
    assert_as_printed(100 * squares[-3:].sum() / squares.sum(), few_raw, 0)
    assert few_raw > 3 * few_logs and r_raw < r_logs
    explorer.set(skew=0.1)  # so little that a logarithm is nearly a straight line
    assert values(explorer)[1] == pytest.approx(r_logs, abs=0.01)


@pytest.mark.parametrize("height", [6, 6.5, 12])
def test_the_star_takes_the_axis_once_it_makes_the_larger_variance(height):
    explorer = pg.widgets.pull_axis()
    explorer.drag(0, (0, height))
    star = height * 20 / 21  # from the new mean
    across, up = 20 * 1.5**2, 20 * 0.6**2 + height * star  # sums of squares
    angle, contribution = (90, 100 * star**2 / up) if up > across else (0, 0)
    share = 100 * max(across, up) / (across + up)
    assert_as_printed([angle, share, contribution], values(explorer), 0)


def test_the_penguins_correlation_reverses_once_the_species_share_a_centre():
    explorer = pg.widgets.centre_groups()
    assert values(explorer) == [-0.58, 0.31, 0.58, 0.71]
    explorer.drag(0, (0, 0))
    birds = pg.datasets.penguins()
    pair = birds[["flipper_len", "bill_dep"]]
    within = pair - pair.groupby(birds["species"]).transform("mean")
    assert_as_printed(within.corr().iloc[0, 1], values(explorer)[0], 2)


@pytest.mark.parametrize(
    ("name", "setting"), [("bend_cloud", {"bend": 0.85}), ("skew_cloud", {"skew": 1.2})]
)
def test_a_handle_dropped_where_a_value_puts_it_gives_that_value(name, setting):
    explorer = getattr(pg.widgets, name)()
    explorer.set(**setting)
    place = explorer.grips[0][0].xy
    explorer.reset_button.click()
    explorer.drag(0, place)
    assert explorer.values == setting
