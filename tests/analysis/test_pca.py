"""PCA against R, against derivations, and against the laws that it must obey."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    XY,
    T,
    assert_close,
    assert_close_up_to_signs,
    reference,
    refused,
    said,
    simulated,
    tables,
)

import pedagogy as pg

MATRICES = ["covariance", "correlation"]
matrices = st.sampled_from(MATRICES)


@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize("name", ["newborns", "usarrests"])
def test_matches_r(name, matrix):
    fit, expected = pg.pca(getattr(pg.datasets, name)(), matrix), reference(name)[matrix]
    assert_close(fit.eigenvalues, expected["eigenvalues"])
    assert_close_up_to_signs(fit.eigenvectors, expected["eigenvectors"])
    assert_close_up_to_signs(fit.scores, expected["scores"])


def test_a_printed_matrix_matches_r_and_has_no_individuals():
    fit = pg.pca_from_matrix(pg.datasets.harman74(), n=145)
    assert fit.matrix == "correlation"
    assert_close(fit.eigenvalues, reference("harman74")["eigenvalues"])
    assert pg.check_properties(fit).passed
    with refused("no-individuals"):
        _ = fit.scores


@pytest.mark.parametrize(
    "printed", [[[5], [2, 2]], [[5, 0], [2, 2]], [[5, 2], [None, 2]], [[5, 2 + 1e-12], [2, 2]]]
)
def test_one_triangle_is_enough(printed):
    assert_close(pg.pca_from_matrix(printed).eigenvalues, [6, 1])


@pytest.mark.parametrize(
    ("matrix", "why"),
    [
        ([[1, 0.5], [0.4, 1]], ("not-symmetric", "(x1, x2)")),
        ([[1, 2], [2, 1]], ("correlation-beyond-one", "(x1, x2)")),
        ([[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]], ("impossible-matrix", "-0.8")),
        ([[-1, 0], [0, 1]], ("negative-variance", "x1")),
        ([[1, 2, 3], [2, 5, 6]], ("not-square",)),
        (pg.datasets.eurodist(), ("zero-diagonal", "pg.pcoa")),
    ],
)
def test_an_impossible_matrix_is_refused(matrix, why):
    with refused(*why):
        pg.pca_from_matrix(matrix)


@pytest.mark.parametrize("ddof", [0, 1])
def test_correlation_ignores_the_divisor(ddof):
    assert_close(pg.pca(XY, ddof=ddof).eigenvalues, [1.8, 0.2])


@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize(
    "disguise",
    [
        lambda t: t + 1e9,
        lambda t: t + 1e14,
        lambda t: (t + 2000).astype("float32"),
        lambda t: (t * 50).astype("uint8"),
        lambda t: t.astype("Int64"),
        lambda t: t.astype(str),
        lambda t: t * 1e-30,
        lambda t: t.to_numpy().tolist(),
    ],
)
def test_offsets_types_and_scales_change_no_share(disguise, matrix):
    fit = pg.pca(disguise(pd.concat([XY] * 4)), matrix)
    assert_close(fit.explained, [0.9, 0.1])
    assert pg.check_properties(fit).passed


@given(st.permutations(range(5)))
def test_row_order_changes_no_sign(order):
    assert_close(pg.pca(XY.iloc[order]).eigenvectors, np.array([[1, 1], [1, -1]]) / 2**0.5)


@pytest.mark.parametrize(("ddof", "eigenvalue"), [(0, 2), (1, 4)])
def test_two_points_have_one_component(ddof, eigenvalue):
    assert_close(pg.pca([[0, 0], [2, 2]], "covariance", ddof).eigenvalues, [eigenvalue])


@pytest.mark.parametrize("matrix", MATRICES)
def test_components_number_the_rank(matrix):
    fit = pg.pca(XY.assign(total=XY.x + XY.y), matrix)
    assert len(fit.eigenvalues) == 2
    assert " 2:" in said(fit.describe())["rank"]
    assert len(pg.pca(simulated(4, 4), matrix).eigenvalues) == 3
    assert len(pg.pca(np.tile(simulated(4, 30), (2, 1)), matrix).eigenvalues) == 3


@pytest.mark.parametrize("scales", [[1e-4, 1, 1e4], [1e4, 1e-4, 1], [1e-8, 1e8, 1]])
def test_a_variable_in_tiny_units_is_not_mistaken_for_a_zero(scales):
    fit = pg.pca(T * scales, "covariance")
    # det S = det R · Π s² with r = 0.8, 0.8, 0.3, every variance 2, and scales that cancel.
    assert fit.eigenvalues.prod() == pytest.approx(0.014 * 8, rel=1e-6)
    assert pg.check_properties(fit).passed


@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize("p", [3, 9], ids=["tall", "wide"])
def test_a_table_that_cannot_be_squared_or_never_varies_is_refused(matrix, p):
    for factor in (1e-200, 1e-120, 1e120, 1e200):
        with refused("extreme-values", "x2"):
            pg.pca(simulated(6, p) * np.where(np.arange(p) == 1, factor, 1), matrix)
    with refused("no-variance"):
        pg.pca(np.full((6, p), 0.1), matrix)


def test_ties_are_reported():
    assert "CP1, CP2" in said(pg.pca([[1, 0], [-1, 0], [0, 1], [0, -1]]).describe())["tied"]
    assert "tied" not in said(pg.pca(XY).describe())


def test_the_summary_says_what_was_done():
    fit = pg.pca(pg.datasets.penguins(), ddof=1, supplementary=[7], missing="drop")
    assert said(fit.describe())["correlation"].endswith(" n − 1")
    for words in (*fit.describe(), "bill_len", "species", "year", ": 7", "4, 272"):
        assert words in repr(fit)


@given(tables(columns=(2, 30)), matrices, st.sampled_from([0, 1]))
def test_eigenvalues_are_those_of_the_svd(X, matrix, ddof):
    Y = X - X.mean(axis=0)
    Y = Y / Y.std(axis=0, ddof=ddof) if matrix == "correlation" else Y
    expected = np.linalg.svdvals(Y)[: min(len(X) - 1, X.shape[1])] ** 2 / (len(X) - ddof)
    fit = pg.pca(X, matrix, ddof)
    assert_close(fit.eigenvalues, expected)
    assert_close(fit.reconstruct(len(expected)), X)
    assert pg.check_properties(fit).passed


@given(tables(), st.integers(0, 2))
def test_reconstruction_loses_the_dropped_eigenvalues(X, k):
    fit = pg.pca(X, "covariance")
    error = ((X - fit.reconstruct(k)) ** 2).sum(axis=1).mean()
    assert error == pytest.approx(fit.eigenvalues.iloc[k:].sum(), abs=1e-9)


@given(tables(), st.integers(0, 999))
def test_turning_the_cloud_keeps_its_covariance_eigenvalues(X, seed):
    Q = np.linalg.qr(np.random.default_rng(seed).normal(size=(X.shape[1],) * 2)).Q
    assert_close(pg.pca(X @ Q, "covariance").eigenvalues, pg.pca(X, "covariance").eigenvalues)


@given(tables(), st.lists(st.integers(-8, 8), min_size=7, max_size=7))
def test_units_never_change_a_correlation_pca(X, powers):
    rescaled = X * 10.0 ** np.array(powers[: X.shape[1]])
    assert_close(pg.pca(rescaled).scores, pg.pca(X).scores, 1e-6)


def test_flip_reverses_only_the_named_axes_and_leaves_the_original():
    fit = pg.pca(T)
    before = fit.scores
    assert_close(fit.flip(2, "CP3").scores, before * [1, -1, -1])
    assert_close(fit.flip([2, 3]).scores, before * [1, -1, -1])
    assert_close(fit.scores, before)
    with refused("unknown-component", " 0.", "CP3"):
        fit.flip(0)


def test_neither_side_can_edit_the_other():
    X = XY.to_numpy(dtype=float).copy()
    fit = pg.pca(X, "covariance")
    X[:] = 0
    scores = fit.scores
    scores.iloc[:] = 0
    assert_close(fit.scores.var(ddof=0), [3.6, 0.4])


@pytest.mark.parametrize("shape", [(40_000, 50), (100, 20_000)])
def test_memory_stays_in_proportion(shape):
    table = pd.DataFrame(simulated(*shape))
    tracemalloc.start()
    _ = pg.pca(table, "covariance").scores
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < (2.2 if shape[0] > shape[1] else 4) * table.to_numpy().nbytes


def test_the_mathematics_loads_no_display_code():
    script = (
        "import sys, pedagogy as pg; pg.pca([[1, 2], [2, 1], [4, 4]]).scores; "
        "print([m for m in ('matplotlib', 'sympy', 'ipywidgets', 'scipy') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
