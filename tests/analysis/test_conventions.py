"""The translation to other programs, against the programs themselves."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn.decomposition import PCA as SklearnPCA
from sklearn.preprocessing import StandardScaler
from statsmodels.multivariate.pca import PCA as StatsmodelsPCA
from support import assert_close, reference, simulated, tables

import pedagogy as pg
from pedagogy.analysis.conventions import programs

MATRICES = ["correlation", "covariance"]
each_fit = pytest.mark.parametrize(("matrix", "ddof"), [(m, d) for m in MATRICES for d in (0, 1)])
PAGE = (Path(__file__).parents[2] / "docs" / "conventions.md").read_text(encoding="utf-8")


def assert_prints(fit, program, j, expected):
    """`expected` is the eigenvalue, the loadings and the first score; signs count if ruled."""
    ours = pg.conventions(fit, j + 1).loc[program].drop("sign")
    ours, expected = np.array(ours, dtype=float), np.array(expected)
    if program in ("statsmodels", "R prcomp", "SPSS"):  # they have no sign rule
        ours[1:] *= np.sign(ours[1:] @ expected[1:])
    assert_close(ours, expected, 1e-7)


@each_fit
@settings(max_examples=10)
@given(X=tables(columns=(3, 7)))
def test_scikit_learn_and_statsmodels_print_what_we_say(matrix, ddof, X):
    fit, standardise = pg.pca(X, matrix, ddof).flip(1), matrix == "correlation"
    Y = StandardScaler().fit_transform(X) if standardise else X
    sk = SklearnPCA().fit(Y)
    sm = StatsmodelsPCA(X, ncomp=2, standardize=standardise)
    for j in range(2):
        theirs = [sk.explained_variance_[j], *sk.components_[j], sk.transform(Y)[0, j]]
        assert_prints(fit, "scikit-learn", j, theirs)
        assert_prints(fit, "statsmodels", j, [sm.eigenvals[j], *sm.loadings[:, j], sm.scores[0, j]])


@each_fit
@pytest.mark.parametrize("program", ["R prcomp", "R princomp", "FactoMineR"])
def test_r_printed_what_we_say(matrix, ddof, program):
    fit = pg.pca(pg.datasets.newborns(), matrix, ddof).flip(2, 3)
    for j, theirs in enumerate(reference("programs")[matrix][program]):
        assert_prints(fit, program, j, theirs)


def test_the_spss_row_follows_its_documented_formulas():
    X = simulated(20, 4)
    Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    lam, u = np.linalg.eigh(np.corrcoef(X.T))
    loadings = u[:, -1] * np.sqrt(lam[-1])
    assert_prints(pg.pca(X), "SPSS", 0, [lam[-1], *loadings, Z[0] @ loadings / lam[-1]])


@each_fit
def test_the_first_row_is_the_fit_itself(matrix, ddof):
    fit = pg.pca(pg.datasets.newborns(), matrix, ddof, supplementary=[1]).flip(2)
    own = [fit.eigenvalues["CP2"], *fit.eigenvectors["CP2"], fit.scores.loc[2, "CP2"]]
    assert_prints(fit, "this course", 1, own)
    assert "score of 2" in pg.conventions(fit)


def test_the_page_shows_the_table_and_its_recipes_run():
    shown = pg.conventions(fit := pg.pca(pg.datasets.newborns()), 2)
    for program, numbers in shown.drop(columns="sign").iterrows():
        rule = programs(fit)[program].sign
        cells = [program, *(f"{x:.3f}".replace("-", "−") for x in numbers), rule]
        assert " | ".join(cells) in PAGE
    scope = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(code, scope)
        if "lam" in scope:
            fit, sign = scope["fit"], np.sign((scope["u"] * scope["fit"].u).sum(axis=0))
            assert_close(scope.pop("lam"), fit.eigenvalues)
            assert_close(scope.pop("u") * sign, fit.eigenvectors)
            assert_close(scope.pop("CP") * sign, fit.scores)
    assert {"sk", "sm"} <= scope.keys()
