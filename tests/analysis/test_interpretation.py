"""Correlations, cos², contributions and the onlookers."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    T,
    assert_as_printed,
    assert_close,
    assert_close_up_to_signs,
    reference,
    tables,
)

import pedagogy as pg

MATRICES = ["covariance", "correlation"]
SHARES = ["variable_cos2", "variable_contributions", "individual_cos2", "individual_contributions"]


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize("name", ["newborns", "usarrests"])
def test_against_factominer_whatever_the_divisor(name, matrix, ddof):
    fit, r = pg.pca(getattr(pg.datasets, name)(), matrix, ddof), reference(name)[matrix]
    assert_close_up_to_signs(fit.correlations, r["correlations"])
    for table in SHARES:
        assert_close(getattr(fit, table), r[table])
    assert_close(fit.communalities(2), np.array(r["variable_cos2"])[:, :2].sum(axis=1))


def test_a_covariance_communality_is_a_fraction():
    fit = pg.pca(pg.datasets.newborns(), "covariance")
    undivided = fit.communalities(2) * fit.moments.standard_deviations**2
    assert_as_printed(undivided["x1"], 119.3, decimals=1)
    assert fit.communalities(2).max() <= 1


@given(tables(), st.sampled_from(MATRICES))
def test_definitions_and_totals(X, matrix):
    fit, p = pg.pca(X, matrix), X.shape[1]
    assert_close(fit.correlations, np.corrcoef(X.T, fit.scores.T)[:p, p:], 1e-6)
    for cos2 in (fit.variable_cos2, fit.individual_cos2):
        assert_close(cos2.sum(axis=1), 1, 1e-7)
    for contributions in (fit.variable_contributions, fit.individual_contributions):
        assert_close(contributions.sum(), 100)


@given(tables(rows=(10, 25)), st.sampled_from(MATRICES), st.sampled_from([0, 1]))
def test_a_supplementary_twin_lands_on_its_original(X, matrix, ddof):
    fit = pg.pca(np.vstack([X, X[2]]), matrix, ddof, supplementary=[len(X) + 1])
    assert_close(fit.scores, pg.pca(X, matrix, ddof).scores, 1e-6)
    assert_close(fit.supplementary_scores.iloc[0], fit.scores.iloc[2], 1e-7)


def test_a_numeric_profile_variable():
    fit = pg.pca(T, profile=["z"])
    assert_as_printed(fit.profile_correlations.abs().loc["z"], [0.5798, 0.7906], decimals=4)
    assert_close(fit.eigenvalues, [1.8, 0.2])


def test_category_means_against_r_scores():
    newborns, scores = pg.datasets.newborns(), reference("newborns")["correlation"]["scores"]
    expected = pd.DataFrame(scores).groupby(newborns["sex"].to_numpy()).mean()
    assert_close_up_to_signs(pg.pca(newborns).profile_means.loc["sex"], expected)
