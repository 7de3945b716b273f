"""The property checks can fail, and fail for the right reasons."""

from dataclasses import replace

import numpy as np
import pytest
from support import refused, simulated

import pedagogy as pg


@pytest.fixture(params=["covariance", "correlation"])
def fit(request):
    return pg.pca(pg.datasets.newborns(), request.param)


def failing(fit, **claimed):
    return {check.name for check in pg.check_properties(fit, **claimed) if not check.holds}


def turned(fit, degrees, j=0, k=1):
    c, s, turn = np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), np.eye(4)
    turn[np.ix_([j, k], [j, k])] = [[c, -s], [s, c]]
    return fit.u @ turn


def test_a_pca_passes_with_any_signs(fit):
    assert not failing(fit)
    assert not failing(fit.flip(1, 3))
    assert not failing(fit, axes=-fit.u)


def test_a_turn_keeps_the_totals_and_breaks_the_rest(fit):
    broken = {"variances", "diagonal", "uncorrelated", "shares", "covariances", "correlations"}
    assert failing(fit, axes=turned(fit, 30)) == broken | {"most inertia"}


def test_a_hundredth_of_a_degree_between_the_smallest_axes_is_noticed(fit):
    assert "uncorrelated" in failing(fit, axes=turned(fit, 0.01, 2, 3))


def test_units_do_not_hide_a_fault():
    fit = pg.pca(pg.datasets.newborns().drop(columns="sex") * 1e-12, "covariance")
    assert not failing(fit)
    assert "diagonal" in failing(fit, axes=turned(fit, 1))


def test_every_check_can_fail(fit):
    faults = {
        "ordered": failing(fit, axes=fit.u[:, ::-1]),
        "orthonormal": failing(fit, axes=2 * fit.u),
        "total variance": failing(fit, scores=fit.CP * np.sqrt(9 / 8)),
        "generalised variance": failing(fit, scores=fit.CP * [1, 1, 1, 2]),
        "centred": failing(fit, scores=fit.CP + 1),
        "nothing lost": failing(fit, scores=fit.CP[::-1]),
        "sum of eigenvalues": failing(replace(fit, lam=fit.lam * 9 / 8)),
        "eigenvalue product": failing(replace(fit, lam=fit.lam * [1, 1, 1, 1.01])),
        "diagonal": failing(fit, axes=fit.u.T),
    }
    for name, failed in faults.items():
        assert name in failed
    assert set().union(*faults.values()) == set(pg.check_properties(fit).checks)


def test_the_summary_names_what_fails(fit):
    checks = pg.check_properties(fit, axes=turned(fit, 30))
    failed, held = checks["uncorrelated"], checks["total variance"]
    assert not checks
    assert f"{failed.outcome}  {failed.label}" in repr(checks) and failed.outcome != held.outcome
    assert checks.table["holds"].sum() == 8


def test_a_determinant_too_small_for_a_float_is_still_checked():
    fit = pg.pca(simulated(300, 100) * 1e-5, "covariance")
    assert not failing(fit)
    assert "eigenvalue product" in failing(replace(fit, lam=fit.lam * 1.01))


def test_the_wrong_shape_is_refused(fit):
    with refused("wrong-shape", "axes=", "(4, 4)", "(3, 3)"):
        pg.check_properties(fit, axes=np.eye(3))
