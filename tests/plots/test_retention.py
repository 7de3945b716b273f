"""The retention rules, Anderson's test and parallel analysis, with their steps and pictures."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from support import (
    XY,
    T,
    assert_close,
    assert_unclipped,
    reference,
    simulated,
    texts,
)

import pedagogy as pg

NEWBORNS = pg.datasets.newborns()
S, R = pg.pca(NEWBORNS, "covariance"), pg.pca(NEWBORNS)
HARMAN = pg.pca_from_matrix(pg.datasets.harman74(), n=145)
DEPENDENT = XY.assign(total=XY.x + XY.y)


def verdict(fit, rule, **options):
    return pg.retention(fit, rules=rule, **options)[rule]


def with_eigenvalues(*lam, n=None):
    return pg.pca_from_matrix(np.diag(lam), n)


@pytest.mark.parametrize(
    ("fit", "said"),
    [
        (pg.pca(DEPENDENT), "x, y, total are linearly dependent"),
        (pg.pca(DEPENDENT, "covariance"), "x, y, total are linearly dependent"),
        (pg.pca(XY.assign(c=0.1), "covariance"), "column c, which never varies"),
        (pg.pca(T.head(3)), "more individuals than variables"),
        (pg.pca(XY[["x"]]), "two variables"),
        (with_eigenvalues(3, 2, 1), "number of individuals"),
    ],
)
def test_anderson_names_what_stops_it_and_the_table_survives(fit, said):
    with pytest.raises(pg.DataError, match=said):
        pg.anderson(fit, kept=0)
    found = pg.retention(fit)
    assert said in found.table.loc["Anderson", "reason"]
    assert found.table["kept"].isna()["Anderson"] and found["mean"].kept >= 1
    assert "Anderson: does not apply" in repr(pg.explain(found))
    assert "Anderson: does not apply" in texts(pg.plots.scree(found))


def limits(fit, **options):
    return verdict(fit, "parallel", **options).line


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: pg.retention(NEWBORNS), "needs a PCA"),
        (lambda: pg.anderson(NEWBORNS, 1), "needs a PCA"),
        (lambda: pg.plots.scree(NEWBORNS), "needs a PCA"),
        (lambda: pg.retention(R, share=80), "such as 0.8"),
        (lambda: pg.retention(R, alpha=5), "such as 0.05"),
        (lambda: pg.retention(R, draws=5), "from 19"),
        (lambda: pg.retention(R, rules=["Kaiser"]), "'mean'"),
        (lambda: pg.anderson(R, kept=3), "from 0 to 2"),
        (lambda: pg.anderson(R, kept=-1), "from 0 to 2"),
        (lambda: pg.plots.scree(R, kind="pie"), "'bars'"),
    ],
)
def test_bad_settings_are_refused(call, said):
    with pytest.raises(pg.DataError, match=said):
        call()


def test_the_scree_plot_draws_the_eigenvalues():
    lam = reference("newborns")["covariance"]["eigenvalues"]
    (line,) = pg.plots.scree(S).axes[0].lines
    assert_close(line.get_xydata(), np.c_[1:5, lam])
    bars = pg.plots.scree(S, "bars")
    assert_close([bar.get_height() for bar in bars.axes[0].patches], lam)
    assert {"CP1\n93.4%", "eigenvalue of S"} <= set(texts(bars))


def test_the_scree_plot_shows_a_zero_and_uses_given_axes():
    ax = Figure().subplots()
    assert pg.plots.scree(pg.pca(DEPENDENT), ax=ax) is ax.figure
    assert_close(ax.lines[0].get_ydata(), [2.8, 0.2, 0])


def test_the_scree_plot_overlays_the_rules():
    figure = pg.plots.scree(R, "bars", rules=True)
    lines = {line.get_label(): line for line in figure.axes[0].lines}
    assert_close(lines["mean: keep 2"].get_ydata(), np.ones(4))
    assert_close(lines["broken stick: keep 2"].get_ydata(), np.array([25, 13, 7, 3]) / 12)
    assert_close(lines["parallel: keep 1"].get_ydata(), limits(R))
    assert 2 < lines["fixed share: keep 2"].get_xdata()[0] < 3
    assert len(lines) == 6 and set(lines) <= set(texts(figure))
    chosen = pg.plots.scree(pg.retention(R, share=0.99), "bars", rules="fixed share")
    assert [line.get_label() for line in chosen.axes[0].lines] == ["fixed share: keep 3"]


@pytest.mark.parametrize("kind", ["line", "bars"])
@pytest.mark.parametrize("fit", [HARMAN, pg.pca(simulated(80, 100)), pg.pca(simulated(20, 8))])
def test_the_scree_plot_fits_its_figure(fit, kind):
    assert_unclipped(pg.plots.scree(pg.retention(fit, draws=19), kind))
