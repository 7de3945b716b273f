"""The explorers of factor analysis."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, refused

import pedagogy as pg
from widgets.reading import numbers
from widgets.sound import assert_sound


def planted(k, each, seed=0):
    """Loadings with `each` strong variables on every factor."""
    rng = np.random.default_rng(seed)
    strong = np.repeat(np.eye(k), each, axis=0) * rng.uniform(0.5, 0.8, (k * each, 1))
    return strong + rng.uniform(-0.15, 0.15, strong.shape)


def implied(L):
    R = np.asarray(L) @ np.transpose(L)
    np.fill_diagonal(R, 1)
    return R


def sample(L, n=200):
    return np.random.default_rng(1).normal(size=(n, len(L))) @ np.linalg.cholesky(implied(L)).T


def awkward():
    return pd.DataFrame(sample(planted(2, 3), 2000), columns=AWKWARD_NAMES)


def test_pca_overstates_a_planted_loading():
    explorer = pg.widgets.components_or_factors()
    explorer.set(loading=0.3, p=3)
    # λ₁ = 1 + (p − 1)l², shared equally among the p variables
    assert numbers(explorer)[:2] == ["0.300", f"{np.sqrt((1 + 2 * 0.09) / 3):.3f}"]


@pytest.mark.parametrize("data", [awkward(), implied(planted(2, 100))])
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
