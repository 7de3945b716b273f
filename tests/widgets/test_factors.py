"""The explorers of factor analysis."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, refused, simulated

import pedagogy as pg
from widgets.reading import numbers
from widgets.sound import assert_sound


def test_pca_overstates_a_planted_loading():
    explorer = pg.widgets.components_or_factors()
    explorer.set(loading=0.3, p=3)
    # λ₁ = 1 + (p − 1)l², shared equally among the p variables
    assert numbers(explorer)[:2] == ["0.300", f"{np.sqrt((1 + 2 * 0.09) / 3):.3f}"]


@pytest.mark.parametrize(
    "data", [pd.DataFrame(simulated(2000, 6), columns=AWKWARD_NAMES), simulated(400, 200)]
)
def test_turning_the_factors_never_changes_their_total(data):
    explorer = pg.widgets.rotate_factors(data)
    assert_sound(explorer)
    before = numbers(explorer)
    explorer.set(angle=-30)
    assert numbers(explorer) != before
    assert numbers(explorer)[-1] == before[-1]


def test_only_two_factors_can_be_turned():
    with refused("two-factors", 4, "factors=2"):
        pg.widgets.rotate_factors(pg.factor_analysis(pg.datasets.harman74(), 4))
