"""A value of the wrong kind for any option gets a short refusal, and never a traceback."""

import inspect

import numpy as np
import pytest
from support import refused

import pedagogy as pg

TABLE, R = pg.datasets.newborns(), pg.datasets.harman74()
FIT, D = pg.pca(TABLE), pg.distances(TABLE)
ORDINATION, FACTORS = pg.pcoa(D), pg.factor_analysis(R, 2)
WRONG = [
    TABLE,
    TABLE.x1,
    np.array([2.0, 3.0]),
    np.ones((2, 4)),
    [[80, 49, 2, 35]],
    [80, 49, 2.5],
    FIT,
]
CALLS = [
    *((f, TABLE) for f in (pg.pca, pg.moments, pg.distances, pg.kmo, pg.bartlett)),
    *((f, FIT) for f in (pg.retention, pg.biplot_coordinates, pg.check_properties, pg.conventions)),
    *((f, FIT) for f in (pg.methods_paragraph, pg.plots.scree, pg.plots.contributions)),
    *(
        (f, 1)
        for f in (FIT.reconstruct, FIT.communalities, FIT.flip, ORDINATION.flip, FACTORS.flip)
    ),
    (pg.plots.individuals, FIT),
    (pg.plots.ordination, ORDINATION),
    (pg.plots.pca_over_pcoa, FIT, ORDINATION),
    (pg.pca_from_matrix, R),
    (pg.pcoa, D),
    (pg.anderson, FIT, 1),
    (pg.factor_analysis, R, 2),
    (pg.explain, FIT.scores),
    (pg.read_table, TABLE.to_csv().encode()),
    (FIT.project, [80, 49, 2, 35]),
    (ORDINATION.correlations, TABLE),
]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call[0].__qualname__)
def test_any_option_takes_any_value_or_refuses_it(call):
    function, *given = call
    refusals = []
    for place, name in enumerate(inspect.signature(function).parameters):
        for wrong in WRONG:
            try:
                if place < len(given):
                    function(*given[:place], wrong, *given[place + 1 :])
                else:
                    function(*given, **{name: wrong})
            except pg.DataError as refusal:
                refusals.append(refusal)
    assert len(refusals) > 2 and all(r.id and len(str(r)) < 1500 for r in refusals)


@pytest.mark.parametrize(
    ("slip", "id", "wanted"),
    [
        (lambda: pg.pca(TABLE, supplementary=[[80, 49, 2, 35]]), "unknown-row", "1, 2, 3"),
        (lambda: pg.pca(TABLE, supplementary=TABLE.x1 > 80), "unknown-row", "1, 2, 3"),
        (lambda: pg.pca(TABLE, R), "unknown-option", "matrix=<DataFrame>"),
        (lambda: FIT.project([80, 49, 2]), "bad-row", "x1, x2, x3, x4"),
        (lambda: FIT.project([80]), "bad-row", " 4 "),
        (lambda: FIT.flip(np.array([1, -1, 1, 1])), "unknown-component", "'CP1', 'CP2'"),
        (lambda: pg.plots.biplot(FIT, labels=TABLE.sex), "unknown-option", "labels=<Series>"),
        (lambda: pg.plots.individuals(FIT, colour=TABLE.sex), "column-as-colour", "groups="),
        (lambda: pg.plots.biplot(FIT, groups=TABLE[["sex"]]), "not-a-column", "table['name']"),
    ],
)
def test_a_refusal_says_what_was_wanted(slip, id, wanted):
    with refused(id, wanted):
        slip()


def test_new_rows_are_read_by_name_if_they_have_names():
    scores = FIT.scores.to_numpy()
    np.testing.assert_allclose(FIT.project(TABLE.iloc[:, ::-1]), scores, atol=1e-12)
    np.testing.assert_allclose(FIT.project(TABLE.loc[3][::-1]), scores[2], atol=1e-12)
