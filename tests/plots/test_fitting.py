"""Long names fit every plot: on screen, at a journal's width, and on a user's axes."""

import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from support import simulated

import pedagogy as pg
from pedagogy.plots.lettering import Font, shortened, typeset
from pedagogy.plots.names import Names
from plots.long_names import COLUMNS, NUTRIENTS, plots, table
from plots.overlaps import faults, page

JOURNAL = 3.5, 3
KINDS, PLOTS = list(COLUMNS), list(plots("varied"))
ON_AXES = [name for name in PLOTS if name != "pairs"]
ARROWS = ["biplot", "correlation_circle", "ordination", "axis_correlations"]


def journal_axes(layout=None):
    return Figure(figsize=JOURNAL, layout=layout).subplots()


def shown(texts):
    return ["".join(text.get_text().split()) for text in texts if text.get_visible()]


@pytest.mark.parametrize(("turn", "plot"), list(enumerate(PLOTS)))
def test_a_figure_is_readable_on_screen_and_after_resizing(turn, plot):
    """The kinds of name and the formats take turns, since each drawing is slow."""
    figure = plots(KINDS[turn % 4], turn % 2)[plot](None)
    assert faults(figure) == {}
    figure.set_size_inches(*JOURNAL)
    assert faults(figure, ["png", "pdf", "svg"][turn % 3]) == {}


@pytest.mark.parametrize(("turn", "plot"), list(enumerate(ON_AXES)))
def test_a_plot_is_readable_on_a_users_small_axes(turn, plot):
    ax = journal_axes([None, "constrained", "tight"][turn % 3])
    assert faults(plots(KINDS[(turn + 1) % 4], 1 - turn % 2)[plot](ax), dpi=150) == {}


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_plots_side_by_side_keep_to_their_own_cells(layout):
    figure = Figure(figsize=(7.2, 6), layout=layout)
    four = ["biplot of groups", "correlation_circle", "scree", "heatmap"]
    for ax, plot in zip(figure.subplots(2, 2).flat, four, strict=True):
        plots("varied")[plot](ax)
    figure.suptitle("Four views")
    assert faults(figure, "pdf") == {}


@pytest.mark.parametrize(("plot", "kind"), list(zip(ARROWS, KINDS, strict=True)))
def test_every_arrow_has_its_whole_name_on_screen_and_its_own_in_a_journal(plot, kind):
    figure = plots(kind)[plot](None)
    (names,) = figure.findobj(Names)
    texts = names.texts[: len(names.arrows)]
    figure.canvas.draw()
    assert set(shown(texts)) >= {name.replace(" ", "") for name in COLUMNS[kind]}
    figure.set_size_inches(*JOURNAL)
    assert faults(figure) == {}
    assert len(set(shown(texts))) == len(texts) >= 8


def test_a_heat_maps_numbers_keep_their_signs_in_a_journal():
    R = pg.moments(table("varied").iloc[:, :8]).correlation
    figure = pg.plots.heatmap(R, ax=journal_axes())
    assert faults(figure) == {}
    written = [float(text.replace("−", "-")) for text in shown(figure.axes[0].texts)]
    np.testing.assert_allclose(written, R.to_numpy().ravel(), atol=0.00501)
    assert min(written) < -0.5


def test_images_keep_different_titles():
    figure = pg.plots.images(np.eye(8, 9), COLUMNS["prefix"])
    assert faults(figure) == {} and len({ax.get_title() for ax in figure.axes[:8]}) == 8


def test_numbers_that_cannot_fit_give_way_to_a_colour_bar():
    figure = pg.plots.heatmap(1e-9 * simulated(8, 8))
    figure.set_size_inches(2, 2)
    assert faults(figure) == {}
    assert shown(figure.axes[0].texts) == [] and figure.axes[0].child_axes[0].get_visible()


def test_names_without_room_are_counted_and_come_back_with_it():
    figure = pg.plots.individuals(pg.pca(pg.datasets.usarrests()))
    (names,), screen = figure.findobj(Names), figure.get_size_inches().copy()
    figure.set_size_inches(*JOURNAL)
    assert faults(figure) == {}
    missing = 50 - len(shown(names.texts))
    assert 0 < missing < 25 and names.note.get_text() in page(figure).strings
    assert str(missing) in names.note.get_text().split()
    figure.set_size_inches(*screen)
    figure.canvas.draw()
    assert len(shown(names.texts)) == 50 and not names.note.get_visible()


def test_what_the_user_changes_stays_changed():
    figure = plots("varied")["biplot of groups"](None)
    ax = figure.axes[0]
    ax.set_title("Mine", fontsize=15)
    ax.set(xlim=(-1, 1), ylim=(-1, 1), xlabel="across")
    legend = ax.legend(ax.get_legend().legend_handles, "abc", loc="lower left")
    ax.texts[0].set(text="renamed", position=(0.5, 0.5))
    figure.set_size_inches(*JOURNAL)
    assert {"Mine", "across", "a"} <= set(page(figure).strings)
    assert (ax.get_xlim(), ax.title.get_fontsize(), ax.get_legend()) == ((-1, 1), 15, legend)
    assert (ax.texts[0].get_text(), ax.texts[0].get_position()) == ("renamed", (0.5, 0.5))
    bars = plots("varied")["contributions"](None)
    bars.axes[0].set_yticks(range(8), list("abcdefgh"))
    assert set("abcdefgh") <= set(page(bars).strings)


def test_a_log_scale_keeps_its_powers():
    ax = journal_axes()
    pg.plots.scree(pg.pca(pg.datasets.newborns(), "covariance"), ax=ax)
    ax.set(ylim=(0.01, 300), yscale="log")
    powers = [drawn for drawn in page(ax.figure).texts if "$" in drawn.text]
    assert len(powers) == 5 and all(drawn.box.width < 25 for drawn in powers)


def test_cleared_axes_are_the_users_again():
    ax = journal_axes()
    given = ax.get_position().bounds
    plots("varied")["biplot"](ax).canvas.draw()
    ax.clear()
    ax.set_aspect("auto")
    ax.plot([5, 6], [7, 8])
    assert faults(ax.figure) == {}
    assert ax.get_position().bounds == given and ax.viewLim.contains(5, 7)


def test_a_figure_survives_pickling_and_a_tight_crop():
    figure = pickle.loads(pickle.dumps(plots("varied")["biplot of groups"](None)))
    assert page(figure, bbox_inches="tight").strings == page(figure).strings


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("width", [20, 40, 70, 110])
def test_shortened_names_fit_and_stay_different(kind, width):
    font, texts, whole = typeset(COLUMNS[kind], Font(8), width, 9)
    assert len(set(texts)) == 8 and not whole
    assert all(font.width(text) <= width and "\n" not in text for text in texts)


@pytest.mark.parametrize("kind", ["prefix", "suffix"])
def test_a_shortened_name_keeps_the_word_that_is_its_own(kind):
    cut = shortened(COLUMNS[kind], lambda text: len(text) <= 12)
    assert [text.strip("…").split("…")[-1] for text in cut] == NUTRIENTS


def test_a_single_long_word_keeps_the_letter_that_is_its_own():
    cut = shortened(COLUMNS["middle"], lambda text: len(text) <= 12)
    assert [[c for c in text if c.isdigit()] for text in cut] == [[c] for c in "12345678"]


def test_the_checks_find_each_kind_of_fault():
    figure = pg.plots.biplot(pg.pca(pd.DataFrame(simulated(9, 3), columns=["a", "b", "c"])))
    assert faults(figure) == {}
    a, b, c = figure.findobj(Names)[0].texts[:3]
    here, there = a.get_position(), b.get_position()
    a.set(position=there, text="cut…")
    b.set(position=here, text="cut…")
    figure.axes[0].annotate("off the page", (0.99, 0.5), xycoords="figure fraction", size=3)
    figure.axes[0].annotate("over", (0.5, 0.5), xycoords=c, va="center")
    found = faults(figure)
    assert set(found["astray"]) == {"a", "b"} and {"c", "over"} in map(set, found["overlap"])
    assert found["clipped"] == found["too small"] == ["off the page"]
    assert found["repeated"] == ["cut…"]
