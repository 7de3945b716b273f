"""The numbers of a biplot."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from support import (
    XY,
    T,
    assert_as_printed,
    assert_close,
    assert_close_up_to_signs,
    reference,
    tables,
)

import pedagogy as pg

matrices = st.sampled_from(["covariance", "correlation"])


def slides():
    return pg.pca(pg.datasets.newborns(), "covariance").flip(2, 3, 4)


def every_axis(fit, scaling):
    return pg.biplot_coordinates(fit, scaling, fit.components)


def test_the_slides_norms_and_points():
    b = pg.biplot_coordinates(slides(), "R")
    assert_as_printed(b.factors, [35.065, 8.930])
    first = [-0.087, -0.363, -0.122, 0.210, -0.436, -0.039, -0.200, 0.390, 0.646]
    second = [0.023, 0.278, -0.369, -0.754, 0.063, 0.148, 0.158, 0.049, 0.405]
    assert_as_printed(b.points.T, [first, second])


def test_the_slides_arrows():
    printed = [
        [32.764, -0.200, 0.659, 0.160],
        [11.904, 3.163, -1.704, -0.368],
        [1.648, -2.212, 1.458, -0.509],
        [3.409, -8.051, -1.086, -0.009],
    ]
    arrows = every_axis(slides(), "R").arrows
    assert_as_printed(arrows, printed)
    assert arrows.index.tolist() == ["x1", "x2", "x3", "x4"]


def test_arrows_are_covariances_over_root_lambda_not_correlations():
    fit = slides()
    assert_as_printed(pg.biplot_coordinates(fit).arrows.iloc[0, 0], 10.921)
    assert_as_printed(fit.correlations.iloc[0, 0] / np.sqrt(fit.eigenvalues.iloc[0]), 0.086)


@pytest.mark.parametrize("name", ["newborns", "usarrests"])
def test_against_r(name):
    fit, r = pg.pca(getattr(pg.datasets, name)()), reference(name)["correlation"]
    assert_close_up_to_signs(every_axis(fit, "distance").points, r["scores"])
    assert_close_up_to_signs(every_axis(fit, "distance").arrows, r["eigenvectors"])
    assert_close_up_to_signs(every_axis(fit, "correlation").arrows, r["correlations"])


def test_the_default_cosine_of_t():
    assert_as_printed(pg.biplot_coordinates(pg.pca(T)).cosines.loc["x", "y"], 0.806)


@given(tables(), matrices, st.sampled_from(["R", "distance"]) | st.floats(0, 1))
def test_every_scaling_rebuilds_the_table(X, matrix, scaling):
    b = every_axis(pg.pca(X, matrix), scaling)
    Y = (X - X.mean(axis=0)) / (X.std(axis=0) if matrix == "correlation" else 1)
    assert_close(b.points @ b.arrows.T, Y, 1e-7)


@given(tables(), st.sampled_from([0, 1]))
def test_what_each_scaling_keeps(X, ddof):
    fit = pg.pca(X, "covariance", ddof)
    assert_close(pdist(every_axis(fit, "distance").points), pdist(X), 1e-7)
    b = every_axis(fit, "correlation")
    assert_close(b.cosines, np.corrcoef(X.T), 1e-7)
    assert_close(np.linalg.norm(b.arrows, axis=1), X.std(axis=0, ddof=ddof), 1e-7)
    assert_close(b.points.var(ddof=ddof), np.ones(len(fit.components)), 1e-6)


def test_a_constant_variable_has_no_angle():
    cosines = pg.biplot_coordinates(pg.pca(XY.assign(c=0.1), "covariance")).cosines
    assert cosines["c"].isna().all()
    assert_close(cosines.loc["x", "y"], 0.8)


@pytest.mark.parametrize(
    "options",
    [{"scaling": s} for s in ("r", 1.5, -0.1, np.nan, None, [1])]
    + [{"axes": a} for a in ((1, 1), (0, 1), (1, 9), (), "PC1")],
)
def test_bad_options_are_refused(options):
    with pytest.raises(pg.DataError):
        pg.biplot_coordinates(slides(), **options)
