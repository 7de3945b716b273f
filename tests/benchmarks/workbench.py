"""From a choice in the workbench to a new picture, ready to be sent to the browser."""

import pandas as pd
from support import simulated

import pedagogy as pg

from .timing import duration, header, medians, row

DRAWN = ["adequacy", "retention", "map", "meaning"]


def tables():
    yield "9 newborns", pg.datasets.newborns()
    yield "342 penguins", pg.datasets.penguins()
    yield "178 wines, 13 variables", pg.datasets.wine()
    yield "50 states, all named", pg.datasets.usarrests()
    yield "1,000 × 30", pd.DataFrame(simulated(1000, 30))


def new_picture(bench, view):
    """The work of showing a view that has not been drawn, once the analysis is done."""
    bench.view.value = view

    def draw():
        bench.views.pages.clear()
        bench.refresh()
        assert bench.figure, bench.error

    return draw


def main():
    header("Workbench: a new picture", "Analysis", *(view.title() for view in DRAWN))
    for name, table in tables():
        for analysis, title in ("correlation", "PCA"), ("pcoa", "PCoA"):
            bench = pg.widgets.workbench(table, analysis=analysis, missing="drop")
            times = [medians(new_picture(bench, view), budget=1)[0] for view in DRAWN]
            row(name, title, *map(duration, times))
