"""What the pictures of tables draw, read from their artists."""

import re
from io import BytesIO

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from support import AWKWARD_NAMES, XY, assert_unclipped, awkward_table, refused, simulated, texts

import pedagogy as pg
from plots.overlaps import in_points, page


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
    assert {"CP1 (90.0%)", "CP2 (10.0%)"} <= set(texts(pg.plots.pairs(pg.pca(XY))))


def test_pairs_says_what_it_leaves_out():
    figure = pg.plots.pairs(simulated(50_000, 9))
    columns, rows = (re.findall(r"\d+", note) for note in figure.artists[0].get_title().split("\n"))
    assert (columns, rows) == (["8", "9"], ["3"])
    assert (len(figure.axes), len(figure.axes[0].lines[0].get_xdata())) == (28, 16_667)


def test_each_square_of_pairs_stands_by_the_names_of_its_columns():
    table = pd.DataFrame(simulated(9, 4), columns=list("abcd"))
    figure = pg.plots.pairs(table)
    names = [drawn for drawn in page(figure).texts if drawn.text in table]
    for ax in figure.axes:
        box = in_points(ax.bbox, figure)
        (x,) = (n.text for n in names if box.x0 < n.box.x0 < box.x1)
        (y,) = (n.text for n in names if box.y0 < n.box.y0 < box.y1)
        assert np.array_equal(ax.lines[0].get_xydata(), table[[x, y]])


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
    assert (
        "x, y" in metadata["image/png"]["alt"]
        and metadata["image/png"]["alt"] in data["text/plain"]
    )


def test_a_still_has_two_dots_to_a_pixel_and_the_figures_own_colours():
    figure = pg.plots.correlation_circle(pg.pca(XY))
    data, metadata = figure._repr_mimebundle_()
    still, size = Image.open(BytesIO(data["image/png"])), metadata["image/png"]
    assert still.mode == "P" and still.size == (2 * size["width"], 2 * size["height"])
    assert (size["width"], size["height"]) == figure.canvas.get_width_height()
    figure.savefig(full := BytesIO(), format="png", dpi=200)
    ours, true = (np.asarray(image.convert("RGB"), int) for image in (still, Image.open(full)))
    assert np.abs(ours - true).max() < 12 and ours[0, 0].tolist() == [255] * 3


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


@pytest.mark.parametrize("plot", ["individuals", "biplot", "scree", "contributions"])
def test_a_table_in_place_of_a_pca_is_refused(plot):
    with refused("needs-pca", "pg.pca"):
        getattr(pg.plots, plot)(XY)


def test_a_table_in_place_of_another_result_is_refused():
    with refused("wrong-result", "pg.pcoa"):
        pg.plots.ordination(XY)
    with refused("wrong-result", "pg.factor_analysis"):
        pg.plots.factor_loadings(XY)


def test_heatmap_draws_only_the_numeric_columns():
    assert pg.plots.heatmap(pg.datasets.newborns()).axes[0].images[0].get_array().shape == (9, 4)
