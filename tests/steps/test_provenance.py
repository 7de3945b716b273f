"""Only a result as it was handed out has steps."""

import pytest
from support import assert_as_printed, refused

import pedagogy as pg

NEWBORNS, MEADOW = pg.datasets.newborns(), pg.datasets.meadow()


@pytest.mark.parametrize(
    "edit", ["s *= -1", "s['CP2'] = 0.0", "s.index = s.index[::-1]", "del s['CP4']"]
)
def test_edited_scores_are_not_retraced(edit):
    fit = pg.pca(NEWBORNS)
    exec(edit, {"s": (s := fit.scores)})
    with refused("no-entry"):
        pg.explain(s, (3, "CP2"))
    assert_as_printed(fit.scores.loc[3, "CP2"], -1.316)
    assert "-1.316" in repr(pg.explain(fit.scores, (3, "CP2")))


def test_a_piece_of_a_result_is_not_explained_as_a_mean():
    fit, o = pg.pca(NEWBORNS), pg.pcoa(pg.distances(NEWBORNS))
    pieces = fit.scores["CP1"], fit.scores[["CP1"]], fit.scores.loc[3], o.coordinates["PCo1"]
    for piece in *pieces, fit.eigenvalues[:2], fit.explained.cumsum(), fit.correlations.CP1:
        with refused("piece-of-result", "pg.moments"):
            pg.explain(piece)
    assert "81" in repr(pg.explain(NEWBORNS["x1"])[0])


def test_princomp_has_no_row_for_a_wide_table():
    table = pg.conventions(pg.pca(MEADOW))
    assert "R princomp" not in table.index and "princomp" not in repr(pg.explain(table))
    assert "R princomp" in pg.conventions(pg.pca(NEWBORNS)).index
