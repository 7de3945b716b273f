"""What a result says of itself is true, and stays true."""

import numpy as np
import pandas as pd
import pytest
from support import assert_close, reference, refused

import pedagogy as pg

NEWBORNS, MEADOW, WINE = pg.datasets.newborns(), pg.datasets.meadow(), pg.datasets.wine()
X = NEWBORNS.drop(columns="sex")


@pytest.mark.parametrize(
    "wrap", [np.asarray, lambda A: pd.DataFrame(A, copy=False).add_prefix("x")]
)
def test_editing_the_table_afterwards_changes_nothing(wrap):
    def analyses(A):
        fit = pg.pca(wrap(A), profile="x3", supplementary=2)
        return fit, pg.pcoa(pg.distances(wrap(A), profile="x3"))

    A = X.to_numpy(copy=True)
    (fit, o), (same_fit, same_o) = analyses(A), analyses(A.copy())
    A[:] = A[::-1] ** 2
    for name in "profile_correlations", "supplementary_scores", "scores", "correlations":
        assert getattr(fit, name).equals(getattr(same_fit, name))
    assert o.given.source.roles.profile.equals(same_o.given.source.roles.profile)


def test_no_array_of_a_result_can_be_written_to():
    fit, o = pg.pca(NEWBORNS).flip(3), pg.pcoa(pg.distances(NEWBORNS, "manhattan"), "lingoes")
    arrays = {
        fit: "u lam CP A",
        pg.pca(X.T.to_numpy()): "u lam CP",
        fit.moments: "mean Xc S s R",
        pg.pca_from_matrix(X.cov()).spread: "S R s",
        o: "u lam A Y rest",
        pg.biplot_coordinates(fit): "G F c",
        pg.kmo(fit): "A inverse r2",
        pg.factor_analysis(pg.datasets.harman74(), 2): "L T",
    }
    for result, names in arrays.items():
        for name in names.split():
            with pytest.raises(ValueError, match="read-only"):
                getattr(result, name)[0] = 0


def test_the_logarithms_of_the_wines_match_r():
    assert_close(pg.pca(WINE).eigenvalues, reference("wine")["eigenvalues"])
    assert_close(pg.pca(WINE, transform="log").eigenvalues, reference("wine")["log_eigenvalues"])


@pytest.mark.parametrize(
    ("table", "options", "why"),
    [
        (MEADOW, {"transform": "log"}, ("log-of-zero", "log1p")),
        (-X, {"transform": "sqrt"}, ("negative-in-transform", " 1,", "x1")),
        (X.assign(k=0.1), {"transform": "standardize"}, ("constant-in-transform", "profile=['k']")),
        (X, {"transform": "standardize", "metric": "braycurtis"}, ("transform-moves-zero",)),
        (X, {"transform": "ln"}, ("unknown-option", "log1p")),
    ],
)
def test_a_transform_that_cannot_apply_is_refused(table, options, why):
    with refused(*why):
        pg.distances(table, **options)


def test_rotated_components_of_the_wines_match_r():
    ours = pg.factor_analysis(WINE, 3, method="components").loadings.to_numpy()
    theirs = np.array(reference("wine")["varimax_components"])
    theirs = theirs[:, np.argsort(-(theirs**2).sum(axis=0))]
    np.testing.assert_allclose(ours * np.sign((ours * theirs).sum(axis=0)), theirs, atol=2e-6)


def test_variables_of_very_unlike_units_keep_their_weights():
    table = [
        [34e-4, 16e-4, 4.9e12],
        [42e-4, 75e-4, 6.2e12],
        [41e-4, 58e-4, 7e12],
        [84e-4, 81e-4, 4.5e12],
    ]
    assert_close(pg.pca(table, "covariance").variable_cos2.sum(axis=1), [1, 1, 1], 1e-6)


def test_only_the_newborns_own_numbers_get_their_meanings():
    assert list(pg.moments(NEWBORNS, supplementary=4).meanings) == ["x1", "x2", "x3", "x4"]
    assert list(pg.moments(X.assign(x3=1000 * X["x3"])).meanings) == ["x1", "x2", "x4"]
    nested = pd.concat({"a": pd.concat({"b": X}, axis=1)})
    for m in pg.moments(X, transform="log"), pg.moments(X.to_numpy()[::-1]), pg.moments(nested):
        assert m.meanings == {}
