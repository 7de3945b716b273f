"""Factor analysis, and lesson 15's correspondence analysis."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from scipy.stats import chi2_contingency, ortho_group
from support import (
    AWKWARD_NAMES,
    assert_close,
    assert_close_up_to_signs,
    reference,
    refused,
    said,
)

import pedagogy as pg
from pedagogy.analysis.factors import simplest
from pedagogy.maths.eigen import turn
from pedagogy.maths.factors import simplicity

ROOT = Path(__file__).parents[2]
STENERYD = ROOT.parent / "shared" / "data" / "steneryd.csv"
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


def test_harman_matches_r(fa):
    expected = reference("harman74")
    assert_close(fa.communalities, expected["communalities"])
    assert_close_up_to_signs(fa.unrotated, expected["principal_axis_loadings"])
    rotated = np.array(expected["varimax_loadings"])
    by_size = np.argsort(-(rotated**2).sum(axis=0))
    assert_close_up_to_signs(fa.loadings, rotated[:, by_size], 1e-6)
    assert_close(fa.explained, (rotated[:, by_size] ** 2).sum(axis=0) / 24, 1e-6)
    assert_close(pg.factor_analysis(HARMAN, 4, rotation=None).loadings, fa.unrotated)


@given(k=st.integers(1, 4), each=st.integers(4, 6), seed=st.integers(0, 10**6))
def test_a_planted_model_is_recovered_and_no_turn_is_simpler(k, each, seed):
    L = planted(k, each, seed)
    found = pg.factor_analysis(implied(L), k)
    assert_close(found.L @ found.L.T, L @ L.T)
    assert_close(found.communalities, (L**2).sum(axis=1))
    assert found.typical_residual < 1e-9
    assert found.explained.is_monotonic_decreasing
    if k > 1:
        others = [L, *(L @ ortho_group.rvs(k, 20, random_state=seed))]
        assert simplicity(found.L) >= max(map(simplicity, others)) - 1e-12


def test_varimax_leaves_the_worst_angle():
    simple = np.repeat(np.eye(2) * [0.8, 0.6], 3, axis=0)
    worst = simple @ turn(np.pi / 4)  # the slope is zero here too
    assert_close(worst @ simplest(worst, 10), simple)


def test_a_table_its_matrices_and_its_pca_agree():
    X = sample(planted(2, 4))
    expected = pg.factor_analysis(np.corrcoef(X.T), 2).loadings
    rescaled = X * np.logspace(-3, 3, 8) + 1000
    triangle = [list(row[: j + 1]) for j, row in enumerate(np.corrcoef(X.T))]
    for data in (X, rescaled, np.cov(X.T), triangle, pg.pca(X, "covariance")):
        assert_close(pg.factor_analysis(data, 2).loadings, expected)


def test_the_summary_names_what_was_left_out():
    table = awkward().assign(group="a")
    table.iloc[3, 0] = np.nan
    fa = pg.factor_analysis(table, 2, supplementary=[0], missing="drop")
    lines = said(fa.describe())
    assert lines["dropped"].endswith(": 3") and lines["supplementary"].endswith(": 0")
    assert all(value in repr(fa) for value in ("n = 1,998", "group", "<b>", *lines.values()))
    unrotated = pg.factor_analysis(table.dropna(), 2, rotation=None)
    assert lines["principal-axis"] != said(unrotated.describe())["principal-axis"]


DOUBLET = np.repeat([[0.8, 0], [0, 0.6]], [4, 2], axis=0)


@pytest.mark.parametrize(
    ("data", "options", "why"),
    [
        # h² = 0.8 · 0.7 / 0.5, and then 0.8 · 0.6 / 0.48
        ([[1], [0.8, 1], [0.7, 0.5, 1]], {"factors": 1}, ("heywood", "x1 (1.120)")),
        ([[1], [0.8, 1], [0.6, 0.48, 1]], {"factors": 1}, ("heywood", "x1 (1.000)")),
        ([[1], [0.5, 1], [0.5, -0.2, 1]], {"factors": 1}, ("heywood-moving", "x1")),
        (HARMAN, {"factors": 4, "iterations": 5}, ("unsettled", " 5 ", "iterations=")),
        (HARMAN, {"factors": 18}, ("too-many-factors", " 17.")),
        (pg.datasets.newborns(), {"factors": 2}, ("too-many-factors", " 1.")),
        (implied(np.full((6, 1), 0.7)), {"factors": 2}, ("nothing-left", " 1.")),
        (implied(planted(1, 6)), {"factors": 2}, ("undetermined", "pg.pca")),
        (implied(DOUBLET), {"factors": 2}, ("undetermined", " x5, x6,")),
        (np.eye(4), {"factors": 1}, ("no-correlation",)),
        ([[1, 0.5], [0.5, 1]], {"factors": 1}, ("too-few-to-factor",)),
        ([[1], [0.9, 1], [0.9, -0.9, 1]], {"factors": 1}, ("impossible-matrix",)),
        (sample(planted(2, 4), 6), {"factors": 1}, ("too-few-individuals",)),
        (
            awkward().assign(twin=lambda t: t["50%"]),
            {"factors": 2},
            ("dependent-columns", "50%, twin"),
        ),
        (np.eye(501), {"factors": 2}, ("too-large-to-factor", 500, 501)),
        (HARMAN, {"factors": 0}, ("bad-count", "=0")),
        (HARMAN, {"factors": 2.5}, ("bad-count", "factors=2.5")),
        (HARMAN, {"factors": 2, "iterations": 0}, ("bad-count", "=0")),
        (HARMAN, {"factors": 2, "rotation": "promax"}, ("unknown-option", "varimax")),
    ],
)
def test_refusals(data, options, why):
    with refused(*why):
        pg.factor_analysis(data, **options)


def test_an_unfinished_rotation_is_refused(fa):
    with refused("varimax-unsettled", "iterations="):
        simplest(fa.last.L, 2)


@pytest.fixture(scope="module")
def correspondence():
    """The very function that the lesson defines."""
    lesson = nbformat.read(ROOT / "notebooks" / "15_factor_analysis_and_beyond.ipynb", 4)
    (source,) = (c.source for c in lesson.cells if c.source.startswith("def correspondence("))
    scope = {"np": np}
    exec(source, scope)
    return scope["correspondence"]


@pytest.mark.skipif(not STENERYD.exists(), reason="the Steneryd table may not be redistributed")
def test_the_lessons_correspondence_analysis_matches_r(correspondence):
    lam, _, _ = correspondence(pd.read_csv(STENERYD, index_col=0).to_numpy())
    assert_close(lam, reference("steneryd")["correspondence_eigenvalues"])


@given(n=st.integers(3, 9), p=st.integers(3, 9), seed=st.integers(0, 10**6))
def test_its_coordinates_keep_the_chi_squared_distances(correspondence, n, p, seed):
    counts = np.random.default_rng(seed).integers(1, 40, (n, p))
    lam, rows, columns = correspondence(counts)
    assert_close(lam.sum(), chi2_contingency(counts).statistic / counts.sum())
    for table, coordinates in ((counts, rows), (counts.T, columns)):
        mixes = table / table.sum(axis=1, keepdims=True)
        assert_close(pdist(coordinates), pdist(mixes / np.sqrt(table.sum(axis=0) / table.sum())))
