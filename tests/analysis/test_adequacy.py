"""KMO, partial correlations and Bartlett's test."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from support import (
    XY,
    T,
    assert_as_printed,
    assert_close,
    reference,
    refused,
    said,
    simulated,
    tables,
)

import pedagogy as pg

NEWBORNS, HARMAN = pg.datasets.newborns(), pg.datasets.harman74()
both = pytest.mark.parametrize("method", [pg.kmo, pg.bartlett])


@pytest.mark.parametrize("name", ["newborns", "usarrests"])
def test_tables_match_r(name):
    table, expected = getattr(pg.datasets, name)(), reference(name)
    found, test = pg.kmo(table), pg.bartlett(table)
    assert_close(found.overall, expected["kmo"])
    assert_close(found.per_variable, expected["kmo_per_variable"])
    assert_close(found.partial_correlations, expected["partial_correlations"])
    for key, value in expected["bartlett"].items():
        assert_close(getattr(test, key), value)


def test_a_published_matrix_matches_r():
    expected = reference("harman74")
    assert_close(pg.kmo(HARMAN).overall, expected["kmo"])
    assert_close(pg.bartlett(HARMAN, expected["n"]).statistic, expected["bartlett"])


def test_the_newborns_fail_kmo_and_pass_bartlett():
    found, test = pg.kmo(NEWBORNS), pg.bartlett(NEWBORNS)
    assert_as_printed(found.overall, 0.4225, 4)
    assert found.conclusion.id == "unacceptable" and found.conclusion in repr(found)
    profile = said(found.spread.describe())["profile"]
    assert profile.endswith(": sex") and profile in repr(found)
    assert all(value in repr(test) for value in ("χ² = 35.895", "= 6,", "= 2.89e-06"))


def lower_triangle(A):
    return [row[: i + 1] for i, row in enumerate(A.to_numpy().tolist())]


@pytest.mark.parametrize(
    "form",
    [
        lambda m: m,
        lambda m: m.correlation,
        lambda m: m.covariance,
        lambda m: m.covariance.to_numpy(),
        lambda m: lower_triangle(m.correlation),
        lambda m: pg.pca(NEWBORNS, "covariance", ddof=1),
        lambda m: pg.pca_from_matrix(m.covariance),
        lambda m: NEWBORNS,
    ],
)
def test_every_form_of_the_same_data_agrees(form):
    data, expected = form(pg.moments(NEWBORNS)), reference("newborns")
    assert_close(pg.kmo(data).overall, expected["kmo"])
    assert_close(pg.bartlett(data, n=9).statistic, expected["bartlett"]["statistic"])


@given(tables(rows=(10, 25), columns=(3, 7)))
def test_a_partial_correlation_is_the_correlation_of_two_residuals(X):
    others = np.c_[np.ones(len(X)), X[:, 1:-1]]
    residuals = X[:, [0, -1]] - others @ np.linalg.lstsq(others, X[:, [0, -1]])[0]
    assert_close(pg.kmo(X).partial_correlations.iloc[0, -1], np.corrcoef(residuals.T)[0, 1], 1e-7)


def test_units_and_offsets_change_nothing():
    scaled = T * [1e-4, 1, 1e4] + [0, 1e6, 0]
    assert_as_printed(pg.kmo(scaled).overall, 0.3280, 4)
    assert_close(pg.kmo(scaled).per_variable, pg.kmo(T).per_variable)
    assert_close(pg.bartlett(scaled).statistic, pg.bartlett(T).statistic)


def test_roles_and_empty_cells_are_passed_on():
    penguins = pg.datasets.penguins()
    with refused("empty-cells", 272):
        pg.kmo(penguins)
    numeric = penguins.select_dtypes("number").dropna()
    options = {"missing": "drop", "profile": numeric.columns[0], "supplementary": [1]}
    rest = numeric.iloc[1:, 1:]
    assert_close(pg.kmo(penguins, **options).overall, pg.kmo(rest).overall)
    assert_close(pg.bartlett(penguins, **options).statistic, pg.bartlett(rest).statistic)
    assert ": 4, 272" in repr(pg.bartlett(penguins, **options))


@both
@pytest.mark.parametrize(
    ("table", "why"),
    [
        (XY.assign(c=0.1), ("constant-column", " c,")),
        (XY.assign(total=XY.x + XY.y), ("dependent-columns", " x, y, total ")),
        (T.assign(w=1e9 * (T.x - T.z)), ("dependent-columns", " x, z, w ")),
        (T.head(3), ("square-table", "n = 3", "p = 3")),
        (simulated(20, 20_000), ("too-few-individuals", "n = 20", "p = 20,000")),
        (XY[["x"]], ("one-variable",)),
    ],
)
def test_a_singular_matrix_is_refused_with_its_cause(method, table, why):
    with refused(*why):
        method(table)


def test_every_dependency_is_named_and_no_bystander():
    table = pd.DataFrame(simulated(30, 4), columns=list("abcd"))
    with refused("dependent-columns", " a, b, d, e, f ", " 2 "):
        pg.kmo(table.assign(e=table.a * 2, f=table.b + table.d))


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: pg.bartlett(HARMAN), ("needs-n", "n=")),
        (lambda: pg.bartlett(HARMAN, n=24), ("too-few-individuals", "n = 24")),
        (lambda: pg.bartlett(HARMAN, n=14.5), ("bad-n", "n=14.5")),
        (lambda: pg.bartlett(NEWBORNS, n=90), ("wrong-n", "n=90", " 9 ")),
        (lambda: pg.kmo(HARMAN, profile="Cubes"), ("roles-need-a-table", "profile=")),
        (lambda: pg.kmo(np.eye(3)), ("no-correlation",)),
        (
            lambda: pg.kmo([[1, 0.9, 0.9], [0.9, 1, -0.9], [0.9, -0.9, 1]]),
            ("impossible-matrix", "-0.8"),
        ),
        (lambda: pg.kmo([[1, 0.5], [0.4, 1]]), ("square-table",)),
    ],
)
def test_other_refusals(call, why):
    with refused(*why):
        call()


def test_a_determinant_too_small_for_a_float():
    # Equal correlations r give det R = (1 − r)^(p − 1) (1 + (p − 1) r).
    p, r, n = 400, 0.9, 1000
    test = pg.bartlett(r + (1 - r) * np.eye(p), n)
    log_det = (p - 1) * np.log(1 - r) + np.log(1 + (p - 1) * r)
    assert_close(test.statistic, -(n - 1 - (2 * p + 5) / 6) * log_det)
    assert " < 1e-300" in repr(test)
