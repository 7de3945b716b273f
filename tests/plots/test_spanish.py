"""Spanish runs longer than English, and the wordiest figures still have room for it."""

import pytest

import pedagogy as pg

from .overlaps import faults
from .test_language import NEWBORNS, PLOTS, babies, loadings, ordination

FIT = pg.pca(NEWBORNS, profile=["x4"], supplementary=[9])
FIGURES = {
    "individuals": lambda: PLOTS.individuals(FIT, groups="sex", ellipses=True, means=True),
    "biplot": lambda: PLOTS.biplot(FIT, groups="sex", scaling="R"),
    "circle": lambda: PLOTS.correlation_circle(FIT),
    "contributions": lambda: PLOTS.contributions(FIT, (1, 2)),
    "scree": lambda: PLOTS.scree(pg.retention(FIT, draws=19)),
    "pairs": lambda: PLOTS.pairs(NEWBORNS, "sex"),
    "ordination": lambda: ordination(arrows=True),
    "shepard": lambda: PLOTS.shepard(babies()),
    "loadings": lambda: loadings("varimax"),
}


@pytest.mark.parametrize("name", FIGURES)
def test_no_text_overlaps_or_is_clipped(name, spanish):
    assert faults(FIGURES[name]()) == {}
