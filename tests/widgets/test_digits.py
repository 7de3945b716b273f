"""The digits and their explorers, against scikit-learn."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from support import assert_as_printed, assert_close, refused

import pedagogy as pg
from widgets.reading import numbers

X, DIGIT = load_digits(return_X_y=True)


def shown(explorer):
    with explorer.moving_parts():
        return [image.get_array().ravel() for ax in explorer.figure.axes for image in ax.images]


def through(table, k):
    peer = PCA(k, svd_solver="full").fit(table)
    return peer.inverse_transform(peer.transform(table)), peer.explained_variance_ratio_.sum()


def test_the_pixels_are_analysed_and_the_digit_looks_on():
    fit = pg.pca(pg.datasets.digits(), "covariance")
    assert np.array_equal(fit.moments.X, X) and X.shape == (1797, 64)
    assert fit.moments.roles.profile.to_dict("list") == {"digit": DIGIT.tolist()}
    theirs = PCA(svd_solver="full").fit(X).explained_variance_ * 1796 / 1797
    assert_close(np.r_[fit.lam, 0, 0, 0], theirs)


@pytest.mark.parametrize(("k", "noise"), [(10, 0), (14, 4), (64, 6)])
def test_a_digit_is_rebuilt_from_the_noisy_table_and_judged_against_the_clean_one(k, noise):
    explorer = pg.widgets.rebuild_digit(noise)
    explorer.set(k=k, image=8)
    seen = X + noise * np.random.default_rng(0).normal(size=X.shape)
    rebuilt, share = through(seen, k)
    assert_close(shown(explorer), [X[7], seen[7], rebuilt[7]])
    _, percent, error, _, whole = map(float, numbers(explorer))
    assert_as_printed(100 * share, percent, 1)
    assert_as_printed(np.sqrt(np.square([rebuilt - X, seen - X]).mean((1, 2))), [error, whole], 2)


def test_with_none_kept_every_image_is_the_mean():
    explorer = pg.widgets.rebuild_digit()
    explorer.drag(0, (-3, 1))
    assert explorer.values["k"] == 0
    assert_close(shown(explorer)[2], X.mean(axis=0))


@pytest.mark.parametrize("noise", [-1, 7, "4", np.nan])
def test_noise_off_the_slider_is_refused(noise):
    with refused("bad-noise", "noise=", 6):
        pg.widgets.rebuild_digit(noise)


def test_a_point_of_the_map_rebuilds_an_image_and_finds_its_neighbour():
    explorer, peer = pg.widgets.digit_map(), PCA(2, svd_solver="full").fit(X)
    explorer.drag(0, (22.1, 0.4))
    assert explorer.values == {"CP1": 22, "CP2": 0.5}
    i = np.linalg.norm(peer.transform(X) - (22, 0.5), axis=1).argmin()
    assert_close(shown(explorer), [peer.inverse_transform([[22, 0.5]])[0], X[i]])
    assert numbers(explorer)[-2:] == [str(i + 1), str(DIGIT[i])]
