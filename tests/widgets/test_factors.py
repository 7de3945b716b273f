"""Factor analysis, its steps and pictures, and lesson 15's correspondence analysis."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, refused

import pedagogy as pg
from widgets.sound import assert_sound

HARMAN = pg.datasets.harman74()


@pytest.fixture(scope="module")
def fa():
    return pg.factor_analysis(HARMAN, 4)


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
    assert_sound(explorer)
    explorer.set(loading=0.3, p=3)
    # λ₁ = 1 + (p − 1)l², shared equally among the p variables
    assert f"of 0.300, and PCA of {np.sqrt((1 + 2 * 0.09) / 3):.3f}" in explorer.text


@pytest.mark.parametrize("data", [None, awkward(), implied(planted(2, 100))])
def test_turning_the_factors_never_changes_their_total(data):
    explorer = pg.widgets.rotate_factors(data)
    assert_sound(explorer)
    before = explorer.text
    explorer.set(angle=-30)
    assert explorer.text != before
    assert explorer.text.split(":")[-1] == before.split(":")[-1]


def test_only_two_factors_can_be_turned(fa):
    with refused("two-factors", 4, "factors=2"):
        pg.widgets.rotate_factors(fa)
