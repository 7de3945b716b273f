"""Everything that an explorer shows goes through gettext."""

import pytest
from pseudo import english
from support import XY, explorer_names, simulated, texts

import pedagogy as pg
from widgets.sound import positions

NAMES = [*pg.datasets.harman74(), *pg.datasets.penguins()["species"], "Ana Ben Eva Leo Sv"]


def everything_shown(explorer):
    """The controls, the figure and the caption, with each control at each of its ends."""
    shown = [explorer.description, *explorer.aims, *(grip.label for grip, _ in explorer.grips)]
    for name, control in explorer.controls.items():
        shown += [getattr(control, "description", ""), *getattr(control, "_options_labels", [])]
        for value in positions(control):
            with explorer.moving_parts(explorer.values | {name: value}) as (caption, artists):
                shown += [caption, *(a.get_text() for a in artists if hasattr(a, "get_text"))]
    layers = explorer.player.backdrop, explorer.player.frame
    shown += [name for layer in layers for marks in layer["names"] for name in marks["names"]]
    return " ".join([*shown, *texts(explorer.figure)])


@pytest.mark.parametrize("name", explorer_names())
def test_nothing_is_left_in_english(name, pseudo):
    assert english(everything_shown(getattr(pg.widgets, name)()), NAMES) == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: pg.widgets.keep_components(pg.pca(XY.assign(c=0.1), "covariance")),
        lambda: pg.widgets.biplot_scaling(pg.pca(XY, "covariance")),
        lambda: pg.widgets.three_loadings(pg.pca(XY)),
        lambda: pg.widgets.choose_distance(simulated(401, 2)),
    ],
)
def test_nor_in_what_only_other_tables_show(make, pseudo):
    assert english(everything_shown(make())) == []
