"""The pictures of a factor analysis, and of lesson 15's correspondence analysis."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from support import (
    AWKWARD_NAMES,
    assert_close,
    assert_unclipped,
    awkward_table,
    refused,
    simulated,
    texts,
)

import pedagogy as pg

ROOT = Path(__file__).parents[2]
HARMAN = pg.datasets.harman74()


@pytest.fixture(scope="module")
def fa():
    return pg.factor_analysis(HARMAN, 4)


def test_the_bars_are_the_loadings(fa):
    figure = pg.plots.factor_loadings(fa)
    assert_close([bar.get_width() for bar in figure.axes[0].patches], fa.L.ravel())
    assert_unclipped(figure)
    shown = texts(
        pg.plots.factor_loadings(pg.factor_analysis(awkward_table(), 2, method="components"))
    )
    assert set(AWKWARD_NAMES) <= set(shown)
    large = pg.plots.factor_loadings(
        pg.factor_analysis(simulated(200, 80), 10, method="components")
    )
    assert re.findall(r"\d+", large.axes[0].get_title()) == ["30", "80", "8", "10"]
    assert_unclipped(large)


@pytest.fixture(scope="module")
def correspondence():
    """The very function that the lesson defines."""
    lesson = nbformat.read(ROOT / "notebooks" / "15_factor_analysis_and_beyond.ipynb", 4)
    (source,) = (c.source for c in lesson.cells if c.source.startswith("def correspondence("))
    scope = {"np": np}
    exec(source, scope)
    return scope["correspondence"]


def test_the_map_shows_rows_and_columns(correspondence):
    table = pd.DataFrame(np.random.default_rng(0).integers(1, 40, (5, 6)), columns=AWKWARD_NAMES)
    lam, rows, columns = correspondence(table.to_numpy())
    figure = pg.plots.correspondence_map(table, lam, rows, columns)
    assert set(AWKWARD_NAMES) <= set(texts(figure))
    drawn = {line.get_marker(): line.get_xydata() for line in figure.axes[0].lines}
    assert_close(drawn["o"], rows[:, :2])
    assert_close(drawn["^"], columns[:, :2])
    with refused("no-correspondence-map"):
        pg.plots.correspondence_map(table, lam, columns, rows)
