"""The steps of a biplot."""

import numpy as np
import pytest
from support import (
    AWKWARD_NAMES,
    XY,
    assert_as_printed,
    assert_close,
    awkward_table,
    refused,
    simulated,
)

import pedagogy as pg


def slides():
    return pg.pca(pg.datasets.newborns(), "covariance").flip(2, 3, 4)


def test_tables_and_entries_follow_the_chosen_axes():
    b = pg.biplot_coordinates(slides(), "R", axes=(3, "CP2"))
    assert b.arrows.columns.tolist() == ["CP3", "CP2"]
    assert_as_printed(b.arrows.loc["x2"], [-1.704, 3.163])
    assert pg.explain(b.arrows, ("x2", 2))[0].result == "f_{22} = 3.163"
    assert pg.explain(b.factors, 2)[0].result == "c_{2} = 8.930"


def test_a_matrix_has_arrows_but_no_points():
    b = pg.biplot_coordinates(pg.pca_from_matrix([[5, 2], [2, 2]]))
    assert_close(b.arrows @ b.arrows.T, [[5, 2], [2, 2]])
    assert [step.id for step in pg.explain(b)] == ["factors", "arrows"]
    with refused("no-individuals", "pg.pca"):
        _ = b.points
    with refused("needs-n", "pca_from_matrix"):
        pg.biplot_coordinates(b.fit, "R")


def test_the_steps_show_the_slides_arithmetic():
    b = pg.biplot_coordinates(slides(), "R")
    factors, points, arrows = map(repr, pg.explain(b))
    assert "(-3.054)²" in factors and "22.666²" in factors and "35.065" in factors
    assert "-3.054/35.065" in points
    assert "32.764" in arrows
    assert "0.201/8.930" in repr(pg.explain(b.points, (1, "CP2")))
    assert b.name in factors and b.name in repr(b) and b.fit.describe()[0] in repr(b)


def test_with_n_minus_1_the_factor_is_not_called_the_norm():
    b = pg.biplot_coordinates(pg.pca(XY, "covariance", ddof=1), "R")
    assert_close(b.factors, np.sqrt([5 * 4.5, 5 * 0.5]))
    assert "CP_{1j}" not in pg.explain(b.factors)[0].formula


def test_names_stay_out_of_formulas():
    b = pg.biplot_coordinates(pg.pca(awkward_table()), 0.5)
    for name in AWKWARD_NAMES:
        for (step,) in (pg.explain(b.arrows, (name, 1)), pg.explain(b.cosines, (name, name))):
            assert name in step.title
            assert name not in step.formula + step.numbers + step.result


@pytest.mark.parametrize("shape", [(50_000, 8), (20, 3000)])
def test_steps_and_summary_are_abridged(shape):
    b = pg.biplot_coordinates(pg.pca(simulated(*shape)), "R")
    assert len(repr(pg.explain(b))) + len(repr(b)) < 5000
