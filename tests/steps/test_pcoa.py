"""The steps of a PCoA."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, assert_close, refused, simulated

import pedagogy as pg

TRIANGLE = np.array([[0, 3, 4], [3, 0, 5], [4, 5, 0]])
STAR = np.array([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]])


def manhattan(n, p=6):
    return pg.distances(simulated(n, p), "manhattan")


def test_exact_steps():
    text = repr(pg.explain(pg.pcoa(STAR), exact=True))
    assert all(said in text for said in ("-9/8", "-15/16", "21/16", "λ₄ = -1/4"))
    assert "λ₁ = 9/4" in repr(pg.explain(pg.pcoa(STAR, "lingoes"), exact=True))
    square = pg.pcoa(pg.distances([[0, 0], [1, 0], [1, 1], [0, 1]]))
    assert "λ₁ = 1, λ₂ = 1, λ₃ = 0" in repr(pg.explain(square.eigenvalues, exact=True))
    with refused("too-many-objects", 6, 7):
        pg.explain(pg.pcoa(manhattan(7)), exact=True)
    with refused("not-simple-fractions", "exact=True"):
        pg.explain(pg.pcoa(manhattan(4)), exact=True)


def test_exact_coordinates_follow_a_flip():
    o = pg.pcoa(TRIANGLE).flip(1)
    assert_close(pg.explain(o.coordinates, exact=True)[0].result, o.coordinates)


@pytest.mark.parametrize("correction", [None, "lingoes", "cailliez"])
def test_every_table_explains_itself_and_any_entry(correction):
    table = pd.DataFrame(simulated(6, 3), AWKWARD_NAMES)
    d = pg.distances(table, "manhattan")
    for o in (pg.pcoa(d, correction), pg.pcoa_from_similarity(1 - d**2 / 2, correction)):
        assert "<b>" in repr(pg.explain(o)) and "<b>" not in pg.explain(o).to_markdown()
        for found, entry in [
            (o.similarities, ("<b>", "50%")),
            (o.centered, ("<b>", "50%")),
            (o.coordinates, ("<b>", "PCo2")),
            (o.correlations(table), (1, "PCo2")),
            (o.eigenvalues, "PCo1"),
            (o.eigenvalues, "PCo6"),
            (o.explained("absolute"), "PCo2"),
        ]:
            assert_close(pg.explain(found)[-1].result, found)
            written = float(pg.explain(found, entry)[-1].result.split("=")[1])
            assert written == pytest.approx(found.loc[entry], abs=5.1e-4)
