"""The steps of the retention rules and of Anderson's test."""

import pytest
from support import awkward_table, simulated

import pedagogy as pg

NEWBORNS = pg.datasets.newborns()
S, R = pg.pca(NEWBORNS, "covariance"), pg.pca(NEWBORNS)
HARMAN = pg.pca_from_matrix(pg.datasets.harman74(), n=145)


def test_names_in_a_reason_stay_text():
    table = awkward_table()
    found = pg.retention(pg.pca(table.assign(s=table.sum(axis=1))))
    assert "&lt;b&gt;" in found.table._repr_html_()
    assert "<b>" not in pg.explain(found).to_markdown()


def test_steps_show_the_arithmetic():
    found = pg.retention(R)
    for rule, line in {
        "fixed share": "(2.560 + 1.229)/4 = 0.947",
        "mean": "4/4 = 1",
        "elbow": "2.560 - 2/3 (2.560 - 0.00325) - 0.208 = 0.647",
        "broken stick": "4/4 (1/3 + 1/4) = 0.583",
        "Anderson": "14.031",  # R gives 22.449 with n − 1 = 8, and the multiplier is 5
        "parallel": " = 0.05, t₂",
    }.items():
        (step,) = pg.explain(found.table, rule)
        assert step.id == rule and line in repr(step)
    assert "χ² = (9 - 1 - 2 - 12/12) (2 ln 0.392 - (-3.366))" in repr(
        pg.explain(pg.anderson(S, kept=2))
    )


@pytest.mark.parametrize("fit", [HARMAN, pg.pca(simulated(30, 500)), pg.pca(simulated(900, 90))])
def test_steps_stay_short(fit):
    steps = pg.explain(pg.retention(fit, draws=19))
    assert len(steps) == 6 and len(steps.to_markdown()) < 4000
