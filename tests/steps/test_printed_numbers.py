"""Every number that the PCA slides print, up to the end of the properties."""

import numpy as np
import pytest
from support import assert_as_printed

import pedagogy as pg


def rows(text):
    return np.array([row.split() for row in text.strip().split("\n")], dtype=float)


@pytest.fixture(scope="module")
def cov():
    return pg.pca(pg.datasets.newborns(), "covariance").flip(2, 3, 4)


@pytest.fixture(scope="module")
def cor():
    return pg.pca(pg.datasets.newborns(), "correlation").flip(3)


def test_centred_table(cov):
    printed = """
        -3.000 -0.578 -0.881 -0.133
        -12.000 -3.278 -1.481 -3.333
        -4.000 -2.478 0.779 2.567
        7.000 0.222 1.889 6.867
        -14.000 -5.778 -0.421 -2.433
        -1.000 -0.778 0.689 -1.933
        -7.000 -0.778 -1.321 -1.333
        13.000 4.222 0.669 0.667
        21.000 9.222 0.079 -0.933"""
    assert_as_printed(cov.moments.centered, rows(printed))
    assert list(cov.moments.roles.profile.query("sex == 'boy'").index) == [4, 8, 9]


def test_covariance_matrix(cov):
    printed = """
        119.333 43.133 6.148 12.511
        43.133 17.193 1.148 1.886
        6.148 1.148 1.111 2.428
        12.511 1.886 2.428 8.624"""
    assert_as_printed(cov.moments.covariance, rows(printed))


def test_covariance_eigenpairs(cov):
    printed = """
        0.934 -0.022 0.256 0.247
        0.339 0.354 -0.661 -0.568
        0.047 -0.248 0.566 -0.785
        0.097 -0.902 -0.421 -0.013"""
    assert_as_printed(cov.eigenvalues, [136.615, 8.861, 0.738, 0.047])
    assert_as_printed(cov.eigenvalues["CP4"], 0.0468, 4)
    assert_as_printed(cov.eigenvectors, rows(printed))


def test_covariance_scores(cov):
    printed = """
        -3.054 0.201 -0.827 0.280
        -12.719 2.480 -0.333 0.103
        -4.293 -3.295 -0.025 -0.228
        7.373 -6.736 -0.183 0.029
        -15.299 0.565 1.029 0.183
        -1.354 1.319 1.463 -0.321
        -6.997 1.411 -1.460 -0.233
        13.677 0.437 0.629 0.282
        22.666 3.618 -0.292 -0.095"""
    assert_as_printed(cov.scores, rows(printed))


def test_covariance_properties(cov):
    covariances = """
        127.653 -0.198 0.189 0.012
        46.377 3.138 -0.488 -0.027
        6.422 -2.195 0.417 -0.037
        13.283 -7.989 -0.311 -0.001"""
    lam = [136.615, 8.861, 0.738, 0.047]
    printed = {
        "variances": lam,
        "total variance": 146.261,
        "sum of eigenvalues": 146.261,
        "diagonal": np.diag(lam),
        "generalised variance": 41.785,
        "eigenvalue product": 41.785,
        "covariances": rows(covariances),
    }
    checks = pg.check_properties(cov)
    for name, value in printed.items():
        assert_as_printed(checks[name].left, value)
        assert_as_printed(checks[name].right, value)
    assert_as_printed(cov.explained.cumsum(), [0.934, 0.995, 1, 1])
    assert_as_printed(cov.explained.cumsum()["CP3"], 0.9997, 4)  # misprinted as 0.999


def test_standardised_table(cor):
    printed = """
        -0.275 -0.139 -0.836 -0.045
        -1.099 -0.791 -1.405 -1.135
        -0.366 -0.598 0.739 0.874
        0.641 0.054 1.792 2.338
        -1.282 -1.393 -0.400 -0.829
        -0.092 -0.188 0.654 -0.658
        -0.641 -0.188 -1.254 -0.454
        1.190 1.018 0.635 0.227
        1.922 2.224 0.075 -0.318"""
    assert_as_printed(cor.moments.standardized, rows(printed))


def test_correlation_matrix(cor):
    printed = """
        1.000 0.952 0.534 0.390
        0.952 1.000 0.263 0.155
        0.534 0.263 1.000 0.784
        0.390 0.155 0.784 1.000"""
    assert_as_printed(cor.moments.correlation, rows(printed))


def test_correlation_eigenpairs(cor):
    printed = """
        0.573 0.359 -0.038 0.736
        0.478 0.578 0.145 -0.646
        0.499 -0.459 -0.707 -0.201
        0.442 -0.572 0.691 -0.029"""
    assert_as_printed(cor.eigenvalues, [2.560, 1.229, 0.208, 0.003])
    assert_as_printed(cor.eigenvalues["CP4"], 0.00325, 5)
    assert_as_printed(cor.eigenvectors, rows(printed))


def test_correlation_scores(cor):
    printed = """
        -0.661 0.231 0.550 0.057
        -2.209 0.443 0.137 0.018
        0.259 -1.316 0.008 -0.058
        2.319 -1.899 0.332 0.008
        -1.965 -0.608 -0.444 0.061
        -0.107 -0.065 -0.941 -0.058
        -1.282 0.497 0.570 -0.085
        1.585 0.594 -0.189 0.084
        2.061 2.122 -0.023 -0.027"""
    assert_as_printed(cor.scores, rows(printed))


def test_correlation_properties(cor):
    correlations = """
        0.916 0.398 -0.017 0.042
        0.764 0.641 0.066 -0.037
        0.798 -0.509 -0.323 -0.011
        0.706 -0.634 0.315 -0.002"""
    lam = [2.560, 1.229, 0.208, 0.003]
    printed = {
        "variances": (lam, 3),
        "total variance": (4, 3),
        "diagonal": (np.diag(lam), 3),
        "uncorrelated": (np.eye(4), 3),  # the slides say that this is diag(λ)
        "generalised variance": (0.00213, 5),
        "eigenvalue product": (0.00213, 5),
        "correlations": (rows(correlations), 3),
    }
    checks = pg.check_properties(cor)
    for name, (value, decimals) in printed.items():
        assert_as_printed(checks[name].left, value, decimals)
        assert_as_printed(checks[name].right, value, decimals)
    assert_as_printed(cor.correlations, rows(correlations))
    assert_as_printed(cor.explained.cumsum(), [0.640, 0.947, 0.999, 1])
