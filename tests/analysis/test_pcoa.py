"""Principal coordinates: the mathematics and the refusals."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given
from scipy.spatial.distance import cdist
from support import (
    assert_as_printed,
    assert_close,
    assert_close_up_to_signs,
    awkward_table,
    reference,
    refused,
    said,
    simulated,
    tables,
)

import pedagogy as pg
from pedagogy.maths.pcoa import double_center
from pedagogy.numerics.exact import rationals

TRIANGLE = np.array([[0, 3, 4], [3, 0, 5], [4, 5, 0]])
STAR = np.array([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]])


def labelled(D, names="abc"):
    return pd.DataFrame(D, list(names), list(names))


def changed(i, k, value, both=True):
    D = TRIANGLE.astype(float)
    D[i, k] = value
    D[k, i] = value if both else D[k, i]
    return labelled(D)


def by_definition(D):
    H = np.eye(len(D)) - 1 / len(D)
    return H @ (-(D**2) / 2) @ H


def manhattan(n, p=6):
    return pg.distances(simulated(n, p), "manhattan")


@given(tables())
def test_pcoa_of_euclidean_distances_is_covariance_pca(X):
    fit, o = pg.pca(X, "covariance", ddof=1), pg.pcoa(pg.distances(X))
    assert_close(o.lam, (len(X) - 1) * fit.lam)
    assert_close_up_to_signs(o.coordinates, fit.scores, 1e-6)
    assert not o.rest.any() and not o.describe_negatives()
    assert_close_up_to_signs(pg.pcoa_from_similarity(X @ X.T).coordinates, fit.scores, 1e-5)


@given(tables(rows=(4, 15)))
def test_corrections_give_euclidean_distances_and_no_smaller_constant_would(X):
    D = cdist(X, X, "cityblock")
    off = 1 - np.eye(len(D))
    for name, longer in {
        "lingoes": lambda c: np.sqrt(D**2 + 2 * c * off),
        "cailliez": lambda c: D + c * off,
    }.items():
        o = pg.pcoa(D, name)
        assert_close(cdist(o.Y, o.Y), longer(o.constant), 1e-7)
        assert o.eigenvalues.min() == 0
        assert not o.constant or np.linalg.eigvalsh(by_definition(longer(0.99 * o.constant)))[0] < 0


def test_europe_matches_r_and_has_north_up():
    d, expected = pg.datasets.eurodist(), reference("eurodist")
    o = pg.pcoa(d)
    assert_close(o.eigenvalues, expected["eigenvalues"])
    assert_close_up_to_signs(o.coordinates.iloc[:, :3], expected["coordinates"])
    for correction in ("lingoes", "cailliez"):
        fixed = pg.pcoa(d, correction)
        assert_close(fixed.constant, expected[correction]["constant"])
        assert_close(fixed.lam, expected[correction]["eigenvalues"])
    east, north = o.coordinates["PCo1"], o.coordinates["PCo2"]
    assert north[["Athens", "Rome", "Paris", "Copenhagen", "Stockholm"]].is_monotonic_increasing
    assert east[["Lisbon", "Madrid", "Paris", "Vienna", "Athens"]].is_monotonic_increasing


def test_a_triangle_has_no_word_about_negative_eigenvalues():
    o = pg.pcoa(TRIANGLE)
    assert_as_printed(o.eigenvalues, [12.9641, 3.7025, 0], 4)
    assert not o.describe_negatives()
    assert not pg.pcoa(pg.distances(simulated(40, 2)).astype("float32")).describe_negatives()
    assert pg.pcoa(TRIANGLE, "cailliez").constant == pg.pcoa(TRIANGLE, "lingoes").constant == 0


@pytest.mark.parametrize(
    "d",
    [
        TRIANGLE * 5e-5,
        (TRIANGLE * 40).astype("uint8"),
        changed(0, 1, 3 + 1e-12, both=False),
        np.tril(TRIANGLE),
        np.where(np.tri(3, k=-1), TRIANGLE, np.nan),
        [[0], [3, 0], [4, 5, 0]],
        labelled(TRIANGLE).loc[["c", "a", "b"]],
    ],
)
def test_the_same_triangle_in_other_forms(d):
    assert_as_printed(100 * pg.pcoa(d).explained(), [77.8, 22.2], 1)


def test_a_negative_eigenvalue_is_kept_and_each_share_names_its_denominator():
    o = pg.pcoa(STAR)
    assert_close(o.eigenvalues, [2, 2, 0, -0.25])
    for over, total in {"positive": 4, "trace": 3.75, "absolute": 4.25}.items():
        assert_close(o.explained(over), [2 / total] * 2)
        assert over in o.explained(over).name
    lines = said(o.describe())
    assert "-0.250" in lines["negatives"] and {"tied", "readable"} <= lines.keys()
    assert all(text in repr(o) for text in (*lines.values(), o.share_label("positive")))


@pytest.mark.parametrize("axes", [None, 2])
def test_large_negative_eigenvalues_are_called_unsuitable(axes):
    assert "unsuitable" in said(pg.pcoa(two_camps(100), axes=axes).describe())
    assert {"readable", "distorted"} & said(pg.pcoa(manhattan(100), axes=axes).describe()).keys()


def test_one_double_center_for_floats_and_fractions():
    B = double_center(rationals(-(STAR**2) / 2))
    assert B[0, 0] == sp.Rational(-3, 16) and not B.sum(axis=0).any()
    assert_close(double_center(-(STAR**2) / 2), by_definition(STAR))


def test_similarities_as_on_the_slides():
    D = manhattan(12).to_numpy()
    for correction in (None, "lingoes", "cailliez"):
        o = pg.pcoa_from_similarity(7 - D**2 / 2, correction)
        assert_close(o.coordinates, pg.pcoa(D, correction).coordinates)
    with refused("too-similar", "(a, b)", "pg.pcoa"):
        pg.pcoa_from_similarity(labelled(TRIANGLE))


def test_flip_and_independence_from_the_callers_matrix():
    D = manhattan(80).to_numpy().copy()
    o, expected = pg.pcoa(D, axes=2), np.linalg.eigvalsh(by_definition(D))[::-1]
    D[:] = 0
    assert_close(o.eigenvalues, expected)
    assert_close(o.flip(2).coordinates, o.coordinates * [1, -1])


def test_correlations_match_rows_by_label():
    table = awkward_table().assign(flat=0.1)
    o = pg.pcoa(pg.distances(table))
    r = o.correlations(table[::-1])
    assert_close(r.iloc[0, 1], np.corrcoef(table.iloc[:, 0], o.Y[:, 1])[0, 1])
    assert r.loc["flat"].isna().all()
    with refused("unmatched-labels", " 0"):
        o.correlations(table[1:])


def two_camps(n):
    """Far from its own camp and near the other: the eigenvalue largest in size is negative."""
    side = np.arange(n) % 2
    D = np.where(side[:, None] == side, 9.0, 1.0) + cdist(*[simulated(n, 3) / 20] * 2)
    return D * (1 - np.eye(n))


def ring(n):
    steps = np.abs(np.arange(n)[:, None] - np.arange(n))
    return np.minimum(steps, n - steps).astype(float)


GRID = np.indices((4, 4, 4, 4)).reshape(4, -1).T
HARD = {
    "ordinary": manhattan(250).to_numpy(),
    "large negative": two_camps(250),
    "tied in pairs": ring(250),
    "tied in fours": cdist(GRID, GRID, "cityblock"),
    "all tied": 1 - np.eye(250),
    "rank 2": cdist(*[simulated(250, 2)] * 2),
    "tiny units": manhattan(250).to_numpy() * 1e-30,
}


@pytest.mark.parametrize("k", [1, 2, 3, 5, 249, 999])
@pytest.mark.parametrize("name", HARD)
def test_the_first_axes_are_exact(name, k):
    B, o = by_definition(HARD[name]), pg.pcoa(HARD[name], axes=k)
    lam = np.linalg.eigvalsh(B)[::-1][:k]
    np.testing.assert_allclose(o.lam, lam[lam > 1e-11 * lam[0]], rtol=0, atol=1e-11 * lam[0])
    np.testing.assert_allclose(B @ o.u, o.u * o.lam, atol=1e-10 * lam[0])
    np.testing.assert_allclose(o.u.T @ o.u, np.eye(len(o.lam)), atol=1e-9)
    assert o.coordinates.equals(pg.pcoa(HARD[name], axes=k).coordinates)


@pytest.mark.parametrize("correction", [None, "lingoes", "cailliez"])
def test_the_first_axes_have_the_same_signs_and_corrections(correction):
    few, every = (pg.pcoa(manhattan(120), correction, axes) for axes in (3, None))
    assert_close(few.coordinates, every.coordinates.iloc[:, :3])
    assert_close(few.explained(), every.explained()[:3])
    assert_close(few.eigenvalues, every.eigenvalues)


def test_a_tie_across_the_cut_is_reported():
    assert "PCo1, PCo2" in said(pg.pcoa(ring(200), axes=1).describe())["tied"]


def test_euclidean_distances_need_no_whole_spectrum_for_their_shares(monkeypatch):
    d = pg.distances(X := simulated(300, 6))
    lam = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    monkeypatch.setattr("numpy.linalg.eigvalsh", None)
    assert_close(pg.pcoa(d, axes=2).shares, lam[:2] / lam.sum())


@pytest.mark.parametrize(
    ("d", "options", "why"),
    [
        (changed(0, 2, 4.5, both=False), {}, ("not-symmetric", "(a, c)")),
        (changed(1, 2, -5), {}, ("negative-distance", "(b, c)", -5)),
        (changed(1, 1, 1), {}, ("own-distance", "(b, b)", "pcoa_from_similarity")),
        (changed(0, 1, np.nan), {}, ("gap-in-matrix", " a,", " b)")),
        (TRIANGLE[:2], {}, ("not-square",)),
        (np.zeros((3, 3)), {}, ("no-map",)),
        ([[0]], {}, ("too-few-objects",)),
        (TRIANGLE * 1e200, {}, ("extreme-values",)),
        (TRIANGLE * 1e-200, {}, ("extreme-values",)),
        (TRIANGLE, {"correction": "lingos"}, ("unknown-option", "lingoes")),
        (TRIANGLE, {"axes": 0}, ("bad-axes", "axes=0")),
        (TRIANGLE, {"axes": (1, 2)}, ("bad-axes", "axes=(1, 2)")),
    ],
)
def test_refusals(d, options, why):
    with refused(*why):
        pg.pcoa(d, **options)


@pytest.mark.parametrize(("n", "correction"), [(10_001, None), (1_001, "cailliez")])
def test_limits_are_met_before_allocating(n, correction):
    huge, pcoa = np.broadcast_to(np.uint8(1), (n, n)), pg.pcoa
    tracemalloc.start()
    with refused("too-many-for-cailliez" if correction else "too-many-objects", f"{n - 1:,}"):
        pcoa(huge, correction)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000
