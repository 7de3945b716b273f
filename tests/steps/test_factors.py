"""The steps of a factor analysis."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, assert_close, reference

import pedagogy as pg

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


def test_an_unrelated_variable_does_not_sway_the_rotation():
    simple = np.repeat([[0, 0], [0.8, 0], [0, 0.6]], [1, 3, 3], axis=0)
    found = pg.factor_analysis(implied(simple), 2)
    assert_close(found.loadings, simple)
    assert "nan" not in repr(pg.explain(found))


def test_steps_reach_the_reference_values(fa):
    expected = reference("harman74")
    loading = pg.explain(fa.unrotated, ("Cubes", "F1"))[0]
    assert loading.result.endswith(f"{expected['principal_axis_loadings'][1][0]:.3f}")
    rotated = pg.explain(fa.loadings, ("Cubes", "F1"))[0]
    assert rotated.result.endswith(f"{expected['varimax_loadings'][1][0]:.3f}")
    assert f"{expected['communalities'][1]:.3f}" in pg.explain(fa.communalities, "Cubes")[0].result
    L = np.array(expected["varimax_loadings"])
    missed = HARMAN.iloc[1, 3] - L[1] @ L[3]
    assert pg.explain(fa.residuals, ("Cubes", "Flags"))[0].result.endswith(f"{missed:.3f}")
    assert "F2" in pg.explain(fa.explained, 2)[0].title


@pytest.mark.parametrize(("k", "steps"), [(1, 7), (2, 11)])
def test_steps_read_in_a_terminal_and_keep_names_out_of_formulas(k, steps):
    explained = pg.explain(pg.factor_analysis(awkward(), k))
    assert len(explained) == steps
    assert "cost_$" in repr(explained)
    assert not any("cost" in step.formula + step.numbers for step in explained)
    assert "\\" not in repr(explained).replace(AWKWARD_NAMES[-1], "")
