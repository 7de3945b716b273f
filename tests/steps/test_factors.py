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


def implied(L):
    return L @ L.T + np.diag(1 - (L**2).sum(axis=1))


def awkward():
    L = np.repeat([[0.8, 0.1], [0.15, 0.6]], 3, axis=0)
    return pd.DataFrame(implied(L), AWKWARD_NAMES, AWKWARD_NAMES)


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
