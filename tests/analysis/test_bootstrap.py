"""The bootstrap, against a plain loop and against what is known of normal samples."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pseudo import english
from support import assert_close, refused, said, simulated

import pedagogy as pg

NEWBORNS = pg.datasets.newborns().drop(columns="sex").to_numpy()
RARE = np.column_stack([simulated(12, 3), [0.1] * 11 + [0.7]])  # a third of draws miss the 0.7
SPARSE = np.random.default_rng(0).poisson(0.4, (8, 30)) + np.eye(8)[:, np.arange(30) % 8]
TABLES = {
    "tall": simulated(60, 5),
    "too large for one product": simulated(400, 150),
    "wide": simulated(7, 20),
    "square": simulated(6, 6),
    "few rows": NEWBORNS,
    "two rows": simulated(2, 3),
    "one column": simulated(5, 1),
    "rare value": RARE,
    "sparse and wide": SPARSE,
    "dependent": simulated(30, 3) @ np.array([[1, 0, 0, 2], [0, 1, 0, -1], [0, 0, 1, 3]]),
}


def plain_loop(X, fit, draws, standardise, ddof=0, seed=0):
    """Each draw by the SVD of its rows, repeats and all."""
    rng, k = np.random.default_rng(seed), len(fit.lam)
    for _ in range(draws):
        drawn = X[rng.integers(len(X), size=len(X))]
        varies = np.ptp(drawn, axis=0) > 0
        Y = (drawn - drawn.mean(axis=0)) * varies
        Y = Y / np.where(varies, Y.std(axis=0, ddof=ddof), 1) if standardise else Y
        _, singular, axes = np.linalg.svd(Y, full_matrices=False)
        present = singular[:k] > 1e-9 * singular[0]
        cosines = np.abs((axes[:k].T * fit.u).sum(axis=0)) * present
        yield singular[:k] ** 2 / (len(X) - ddof) * present, cosines, not varies.all()


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(("matrix", "ddof"), [("correlation", 0), ("covariance", 1)])
def test_every_draw_is_the_pca_of_its_rows(name, matrix, ddof):
    X = TABLES[name]
    fit, draws = pg.pca(X, matrix, ddof), 3 if X.size > 1000 else 60
    drawn = pg.bootstrap(fit, draws, seed=3)
    loop = plain_loop(X, fit, draws, matrix == "correlation", ddof, seed=3)
    lam, cosines, flat = map(np.array, zip(*loop, strict=True))
    assert_close(drawn.eigenvalues, lam)
    assert_close(np.cos(np.radians(drawn.angles)), cosines, 1e-6)
    assert ((drawn.eigenvalues == 0) == (lam == 0)).all(axis=None)
    warned = said(drawn.warnings())
    assert ("constant-in-draw" in warned) == flat.any() and drawn.flat == flat.sum()
    assert ("lower-rank" in warned) == (lam == 0).any()


@pytest.mark.parametrize("ddof", [0, 1])
def test_standardising_as_a_transform_is_done_again_in_each_draw(ddof):
    of_Z = pg.bootstrap(pg.pca(NEWBORNS, "covariance", ddof, transform="standardize"), 50)
    assert_close(of_Z.eigenvalues, pg.bootstrap(pg.pca(NEWBORNS), 50).eigenvalues)
    assert_close(of_Z.eigenvalues.sum(axis=1), np.full(50, 4))


def test_only_the_active_rows_are_drawn_after_their_transform():
    fit = pg.pca(NEWBORNS, "covariance", supplementary=[9], transform="log")
    lam = [draw[0] for draw in plain_loop(np.log(NEWBORNS[:8]), fit, 20, False)]
    assert_close(pg.bootstrap(fit, 20).eigenvalues, lam)


def test_units_origins_and_signs_change_nothing():
    drawn = pg.bootstrap(pg.pca(RARE), 99)
    other = pg.bootstrap(pg.pca((RARE + 1e4) * [1e-30, 1, 1e9, 1e40]).flip(1, 3), 99)
    assert_close(other.eigenvalues, drawn.eigenvalues, 1e-7)
    assert_close(other.angles, drawn.angles, 1e-5)


def test_a_variable_in_tiny_units_keeps_its_component():
    X = simulated(40, 3) * [1, 1, 1e-9]
    drawn, rng = pg.bootstrap(pg.pca(X, "covariance"), 5), np.random.default_rng(0)
    for lam in drawn.lam:
        determinant = np.linalg.det(np.cov(X[rng.integers(40, size=40)].T, ddof=0))
        assert lam.prod() / determinant == pytest.approx(1)


def test_a_large_normal_sample_varies_as_theory_says():
    """sd(λ) = λ√(2/n), and the angle's is √(λ₁λ₂/n) / (λ₁ − λ₂): Anderson (1963)."""
    n = 4000
    fit = pg.pca(np.random.default_rng(1).normal(size=(n, 2)) * [2, 1], "covariance")
    drawn, (first, second) = pg.bootstrap(fit), fit.lam
    assert drawn.lam.std(axis=0) == pytest.approx(fit.lam * np.sqrt(2 / n), rel=0.1)
    sd = np.degrees(np.sqrt(first * second / n) / (first - second))
    assert drawn.swings.tolist() == pytest.approx([1.96 * sd] * 2, rel=0.1)
    width = drawn.intervals["high"] - drawn.intervals["low"]
    assert width.to_numpy() == pytest.approx(2 * 1.96 * fit.lam * np.sqrt(2 / n), rel=0.12)
    assert list(drawn.warnings()) == []


def test_close_eigenvalues_have_unstable_axes():
    X = np.random.default_rng(0).normal(size=(300, 4)) * [5, 2, 2, 0.5]
    drawn = pg.bootstrap(pg.pca(X, "covariance"), 199)
    assert drawn.unstable == ["CP2", "CP3"] and "CP2, CP3" in said(drawn.warnings())["unstable"]
    low, high = drawn.intervals.loc["CP1"]
    assert all(text in repr(drawn) for text in (f"{low:.3f}", f"{high:.3f}", "199"))
    assert f"{drawn.swings['CP1']:.1f}°" in repr(drawn)


@pytest.mark.parametrize("X", [NEWBORNS, TABLES["wide"]], ids=["tall", "wide"])
def test_the_axes_of_the_draws_point_the_way_of_ours(X):
    drawn = pg.bootstrap(fit := pg.pca(X).flip(4), 60)
    axes = drawn.eigenvectors("CP4")
    assert axes.index.equals(drawn.eigenvalues.query("CP4 > 0").index) and len(axes) < 60
    assert_close(axes @ fit.u[:, 3], np.cos(np.radians(drawn.angles["CP4"][axes.index])))


def test_a_seed_gives_the_same_draws_however_many_follow():
    fit = pg.pca(simulated(2001, 3))  # 249 draws make a batch
    short, long = pg.bootstrap(fit, 260), pg.bootstrap(fit, 510)
    assert_close(short.lam, long.lam[:260], 1e-12)
    assert not np.isin(pg.bootstrap(fit, 9, seed=1).lam, long.lam).any()
    assert long.angles.columns.equals(fit.components) and len(long.angles) == 510


@pytest.mark.parametrize(("shape", "draws"), [((20_000, 3), 300), ((20, 3000), 100)])
def test_the_draws_are_not_kept(shape, draws):
    fit = pg.pca(simulated(*shape))
    tracemalloc.start()
    pg.bootstrap(fit, draws)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6 < draws * fit.moments.Xc.nbytes


def test_refusals():
    fit = pg.pca(NEWBORNS)
    with refused("no-individuals", "pg.pca"):
        pg.bootstrap(pg.pca_from_matrix([[5, 2], [2, 2]], n=50))
    with refused("needs-pca"):
        pg.bootstrap(pd.DataFrame(NEWBORNS))
    for draws in (0, 9.5, True, "99", 10**6):
        with refused("bad-draws", draws):
            pg.bootstrap(fit, draws)
    with refused("bad-seed"):
        pg.bootstrap(fit, seed=None)
    with refused("unknown-component", "CP4"):
        pg.bootstrap(fit, 9).eigenvectors(5)


def test_the_summary_has_no_english(pseudo):
    drawn = pg.bootstrap(pg.pca(np.column_stack([RARE, simulated(12, 6, seed=1)])), 19)
    assert len(list(drawn.warnings())) == 5 and english(repr(drawn)) == []
