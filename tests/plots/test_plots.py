"""What the pictures of tables draw, read from their artists."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from support import AWKWARD_NAMES, XY, assert_unclipped, awkward_table, simulated, texts

import pedagogy as pg


def test_pairs_draws_each_pair_by_group():
    newborns = pg.datasets.newborns()
    figure = pg.plots.pairs(newborns, groups="sex")
    assert len(figure.axes) == 6
    boys, girls = figure.axes[0].lines
    assert boys.get_xydata().tolist() == [[88, 49], [94, 53], [102, 58]]
    assert np.array_equal(
        figure.axes[-1].lines[1].get_xydata(), newborns.query("sex == 'girl'")[["x3", "x4"]]
    )
    assert boys.get_marker() != girls.get_marker() and boys.get_color() != girls.get_color()
    assert_unclipped(figure)


def test_pairs_of_components_name_their_shares():
    assert {"CP1\n(90.0%)", "CP2\n(10.0%)"} <= set(texts(pg.plots.pairs(pg.pca(XY))))


def test_pairs_says_what_it_leaves_out():
    shown = texts(pg.plots.pairs(simulated(50_000, 9)))
    assert "Showing the first 8 of 9 columns and one row in 3" in shown


def test_heatmap_writes_its_entries():
    figure = pg.plots.heatmap(pg.moments(XY).correlation)
    assert [t.get_text() for t in figure.axes[0].texts] == ["1.000", "0.800", "0.800", "1.000"]
    assert figure.axes[0].images[0].get_clim() == pytest.approx((0, 1))
    assert pg.plots.heatmap([[1, -3]]).axes[0].images[0].get_clim() == (-3, 3)


def test_histogram_counts_every_value_and_marks_the_line():
    (ax,) = pg.plots.histogram(np.arange(100), "v", {"top": 120}).axes
    assert sum(bar.get_height() for bar in ax.patches) == 100
    assert ax.lines[0].get_xdata()[0] == 120


@pytest.mark.parametrize("plot", ["pairs", "heatmap"])
def test_names_are_drawn_as_typed(plot):
    assert set(AWKWARD_NAMES) <= set(texts(getattr(pg.plots, plot)(awkward_table())))


def test_plots_leave_the_users_matplotlib_alone():
    settings, figures = dict(mpl.rcParams), plt.get_fignums()
    data, metadata = pg.plots.pairs(XY)._repr_mimebundle_()
    assert dict(mpl.rcParams) == settings and plt.get_fignums() == figures
    assert data["image/png"].startswith(b"\x89PNG")
    assert metadata["image/png"]["alt"] == "Scatter matrix of x, y for 5 individuals."


@pytest.mark.parametrize(
    "plot",
    [
        pg.plots.heatmap,
        lambda table, ax: pg.plots.contributions(pg.pca(table), ax=ax),
        lambda table, ax: pg.plots.biplot(pg.pca(table), ax=ax),
        lambda table, ax: pg.plots.correlation_circle(pg.pca(table), ax=ax),
    ],
)
def test_names_stay_text_on_the_users_own_axes(plot):
    figure = Figure()
    FigureCanvasAgg(figure)
    assert AWKWARD_NAMES[-1] in texts(plot(awkward_table(), ax=figure.subplots()))


def test_columns_named_on_two_levels():
    names = pd.MultiIndex.from_tuples([("size", "x"), ("size", "y"), ("kind", "g")])
    fit = pg.pca(XY.assign(g=list("aabbb")).set_axis(names, axis=1))
    assert {"a", "b"} <= set(texts(pg.plots.individuals(fit, groups=("kind", "g"))))
    assert "kind" in repr(pg.explain(fit.profile_means))


@pytest.mark.parametrize(
    "plot", ["individuals", "biplot", "scree", "contributions", "ordination", "factor_loadings"]
)
def test_a_table_in_place_of_a_result_is_refused(plot):
    with pytest.raises(pg.DataError, match="pg\\.(pc|factor)"):
        getattr(pg.plots, plot)(XY)


def test_heatmap_draws_only_the_numeric_columns():
    assert pg.plots.heatmap(pg.datasets.newborns()).axes[0].images[0].get_array().shape == (9, 4)
