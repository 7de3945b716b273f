"""The steps from this course's numbers to other programs'."""

import pytest
from support import awkward_table, refused

import pedagogy as pg
from pedagogy.analysis.conventions import PROGRAMS

MATRICES = ["correlation", "covariance"]
each_fit = pytest.mark.parametrize(("matrix", "ddof"), [(m, d) for m in MATRICES for d in (0, 1)])


@each_fit
def test_each_program_is_explained(matrix, ddof):
    table = pg.conventions(pg.pca(awkward_table(), matrix, ddof), "CP2")
    steps = pg.explain(table)
    assert len(steps) == len(PROGRAMS)
    for step, program in zip(steps, PROGRAMS, strict=True):
        assert program in step.title and "cost_$" in step.title
        assert f"{table.loc[program].iloc[0]:.3f}" in step.result
        assert "\\" not in repr(step)
    assert "SPSS" in pg.explain(table, "SPSS")[0].title


def test_refusals():
    fit = pg.pca(pg.datasets.newborns())
    with refused("no-individuals", "pg.pca"):
        pg.conventions(pg.pca_from_matrix([[5, 2], [2, 2]]))
    with refused("unknown-component", 5, "CP4"):
        pg.conventions(fit, 5)
    with refused("needs-pca", "pg.pca"):
        pg.conventions(pg.datasets.newborns())
    with refused("unknown-option", "SAS", "FactoMineR"):
        pg.explain(pg.conventions(fit), "SAS")
