"""Everything that a figure says goes through gettext."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from pseudo import english
from support import simulated

import pedagogy as pg

NEWBORNS, PLOTS = pg.datasets.newborns(), pg.plots
WIDE = pd.DataFrame(np.abs(simulated(45, 40))).add_prefix("v").assign(v40=1.0)
PROFILE = list(WIDE.columns[:31])
DATA = ["boy", "girl", "sex", "newborn", "cm", "kg", "Lingoes"]


def ordination(**options):
    o = pg.pcoa(pg.distances(WIDE, "braycurtis", profile=["v0"]), "lingoes")
    return PLOTS.ordination(o, labels=False, **options)


def babies(metric="euclidean"):
    return pg.pcoa(pg.distances(NEWBORNS, metric))


def loadings(rotation):
    return PLOTS.factor_loadings(
        pg.factor_analysis(WIDE.iloc[:, :40], 9, rotation=rotation, method="components")
    )


def crowded():
    figure = PLOTS.individuals(pg.pca(simulated(60, 3), "covariance"))
    figure.set_size_inches(2, 2)
    figure.draw_without_rendering()
    assert any(text.get_style() == "italic" and text.get_text() for text in figure.findobj(Text))
    return figure


FIGURES = [
    lambda: PLOTS.individuals(
        pg.pca(NEWBORNS, supplementary=[9]),
        groups=[1, 1, 1, 1, 2, 2, 2, None],
        colour="cos2",
        ellipses=True,
        means=True,
    ),
    crowded,
    lambda: PLOTS.biplot(pg.pca(NEWBORNS), groups="sex"),
    lambda: PLOTS.biplot(pg.pca(WIDE, "covariance"), scaling="R", labels=False),
    lambda: PLOTS.correlation_circle(pg.pca(NEWBORNS, profile=["x4"])),
    lambda: PLOTS.correlation_circle(pg.pca(WIDE, "covariance", profile=PROFILE)),
    lambda: PLOTS.contributions(pg.pca(NEWBORNS, "covariance"), (1, 2)),
    lambda: PLOTS.contributions(pg.pca(WIDE, "covariance"), of="individuals"),
    lambda: PLOTS.scree(pg.retention(pg.pca(NEWBORNS), draws=19)),
    lambda: PLOTS.scree(pg.pca(WIDE, "covariance"), rules="Anderson"),
    lambda: PLOTS.pairs(NEWBORNS[["x1", "x2", "sex"]], "sex"),
    lambda: PLOTS.pairs(pg.pca(simulated(20_001, 2))),
    lambda: PLOTS.heatmap(NEWBORNS),
    lambda: PLOTS.histogram(NEWBORNS.x1, "x", {"m": 80}),
    lambda: ordination(arrows=True),
    lambda: ordination(gradient=list(range(45))),
    lambda: PLOTS.axis_correlations(babies(), NEWBORNS),
    lambda: PLOTS.signed_scree(pg.pcoa(pg.distances(WIDE, "manhattan"))),
    lambda: PLOTS.shepard(babies(), k=1),
    lambda: PLOTS.shepard(pg.pcoa(pg.distances(simulated(210, 3)))),
    lambda: PLOTS.pca_over_pcoa(pg.pca(NEWBORNS, "covariance"), babies()),
    lambda: PLOTS.pca_over_pcoa(pg.pca(NEWBORNS), babies()),
    lambda: loadings("varimax"),
    lambda: loadings(None),
    lambda: PLOTS.correspondence_map(WIDE.iloc[:3, :3], np.ones(2), np.eye(3), np.eye(3)),
]


@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_has_no_english(figure, pseudo):
    figure = figure()
    written = [text.get_text() for text in figure.findobj(Text)]
    assert english("\n".join([repr(figure), *written]), allowed=DATA) == []
