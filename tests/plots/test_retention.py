"""The scree plot, and the retention rules drawn over it."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from support import (
    XY,
    T,
    assert_close,
    reference,
    refused,
    simulated,
    texts,
)

import pedagogy as pg
from pedagogy.locale import _
from plots.overlaps import faults

NEWBORNS = pg.datasets.newborns()
S, R = pg.pca(NEWBORNS, "covariance"), pg.pca(NEWBORNS)
HARMAN = pg.pca_from_matrix(pg.datasets.harman74(), n=145)
DEPENDENT = XY.assign(total=XY.x + XY.y)


def with_eigenvalues(*lam, n=None):
    return pg.pca_from_matrix(np.diag(lam), n)


@pytest.mark.parametrize(
    ("fit", "refusal", "values"),
    [
        (pg.pca(DEPENDENT), "dependent-columns", ["x, y, total"]),
        (pg.pca(DEPENDENT, "covariance"), "dependent-columns", ["x, y, total"]),
        (pg.pca(XY.assign(flat=0.1), "covariance"), "constant-column", ["flat"]),
        (pg.pca(T.head(3)), "square-table", []),
        (pg.pca(XY[["x"]]), "one-variable", []),
        (with_eigenvalues(3, 2, 1), "needs-n", []),
    ],
)
def test_anderson_names_what_stops_it_and_the_table_survives(fit, refusal, values):
    with refused(refusal, *values) as caught:
        pg.anderson(fit, kept=0)
    found = pg.retention(fit)
    assert found.table.loc["Anderson", "reason"] == str(caught.value)
    assert found.table["kept"].isna()["Anderson"] and found["mean"].kept >= 1
    assert found["Anderson"].summary in repr(pg.explain(found))
    assert found["Anderson"].summary in texts(pg.plots.scree(found))


@pytest.mark.parametrize(
    ("call", "refusal", "value"),
    [
        (lambda: pg.retention(NEWBORNS), "needs-pca", "pg.pca"),
        (lambda: pg.anderson(NEWBORNS, 1), "needs-pca", "pg.pca"),
        (lambda: pg.retention(R, share=80), "bad-share", 0.8),
        (lambda: pg.retention(R, alpha=5), "bad-alpha", 0.05),
        (lambda: pg.retention(R, draws=5), "bad-draws", 19),
        (lambda: pg.retention(R, rules=["Kaiser"]), "unknown-option", "'mean'"),
        (lambda: pg.anderson(R, kept=3), "bad-kept", 2),
        (lambda: pg.anderson(R, kept=-1), "bad-kept", 2),
        (lambda: pg.plots.scree(R, kind="pie"), "unknown-option", "'bars'"),
    ],
)
def test_bad_settings_are_refused(call, refusal, value):
    with refused(refusal, value):
        call()


def test_the_scree_plot_draws_the_eigenvalues():
    lam = reference("newborns")["covariance"]["eigenvalues"]
    (line,) = pg.plots.scree(S).axes[0].lines
    assert_close(line.get_xydata(), np.c_[1:5, lam])
    bars = pg.plots.scree(S, "bars")
    assert_close([bar.get_height() for bar in bars.axes[0].patches], lam)
    assert {"CP1\n93.4%", _("eigenvalue of {matrix}").format(matrix="S")} <= set(texts(bars))


def test_the_scree_plot_shows_a_zero_and_uses_given_axes():
    ax = Figure().subplots()
    assert pg.plots.scree(pg.pca(DEPENDENT), ax=ax) is ax.figure
    assert_close(ax.lines[0].get_ydata(), [2.8, 0.2, 0])


def test_the_scree_plot_overlays_the_rules():
    figure = pg.plots.scree(R, "bars", rules=True)
    drawn, found = {line.get_label(): line for line in figure.axes[0].lines}, pg.retention(R)
    lines = {verdict.rule: drawn[verdict.summary] for verdict in found}
    assert_close(lines["mean"].get_ydata(), np.ones(4))
    assert_close(lines["broken stick"].get_ydata(), np.array([25, 13, 7, 3]) / 12)
    assert_close(lines["parallel"].get_ydata(), found["parallel"].line)
    assert 2 < lines["fixed share"].get_xdata()[0] < 3
    assert len(drawn) == 6 and set(drawn) <= set(texts(figure))
    chosen = pg.plots.scree(pg.retention(R, share=0.99), "bars", rules="fixed share")
    (cut,) = chosen.axes[0].lines
    assert 3 < cut.get_xdata()[0] < 4 and cut.get_label().endswith("3")


@pytest.mark.parametrize("kind", ["line", "bars"])
@pytest.mark.parametrize("fit", [HARMAN, pg.pca(simulated(80, 100)), pg.pca(simulated(20, 8))])
def test_the_scree_plot_fits_its_figure(fit, kind):
    assert faults(pg.plots.scree(pg.retention(fit, draws=19), kind)) == {}
