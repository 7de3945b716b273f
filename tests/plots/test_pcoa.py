"""What the pictures of a PCoA draw, read back from their artists."""

import numpy as np
import pandas as pd
from support import AWKWARD_NAMES, assert_close, assert_unclipped, simulated, texts

import pedagogy as pg
from pedagogy.locale import _


def manhattan(n, p=6):
    return pg.distances(simulated(n, p), "manhattan")


def test_the_first_axes_have_the_shares_of_the_whole_analysis():
    for d in manhattan(300), pg.datasets.eurodist(), pg.distances(simulated(90, 6)):
        o, whole = pg.pcoa(d, axes=3), pg.pcoa(d)
        assert_close(o.shares, whole.shares[:3])
        assert repr(o).splitlines()[-3:] == repr(whole).splitlines()[-6:-3]
        assert repr(pg.plots.ordination(o)) == repr(pg.plots.ordination(whole))
        assert (
            repr(pg.explain(o)[-1]).splitlines()[:3] == repr(pg.explain(whole)[-1]).splitlines()[:3]
        )


def test_the_first_axes_solve_for_no_other_eigenvectors(monkeypatch):
    d = manhattan(300)
    for solver in ("numpy.linalg.eigh", "scipy.linalg.eigh"):
        monkeypatch.setattr(solver, None)
    o = pg.pcoa(d, axes=2)
    assert len(pg.plots.signed_scree(o).axes[0].patches) == 3
    assert len(pg.plots.shepard(o).axes[0].lines[1].get_xdata()) == 20_000
    assert len(repr(pg.explain(o))) < 8000


def test_the_plots_draw_the_numbers():
    table = pd.DataFrame(simulated(6, 6), AWKWARD_NAMES, AWKWARD_NAMES[::-1])
    d = pg.distances(table, "manhattan")
    o, shade = pg.pcoa(d), table["50%"]
    figures = chart, circle, scree, shepard, grouped = [
        pg.plots.ordination(o, (2, 1), gradient=shade[::-1]),
        pg.plots.axis_correlations(o, table),
        pg.plots.signed_scree(o),
        pg.plots.shepard(pg.pcoa(d, "lingoes")),
        pg.plots.ordination(o, groups=list("xxyyzz")),
    ]
    assert_close(chart.axes[0].collections[0].get_offsets(), o.Y[:, [1, 0]])
    assert_close(chart.axes[0].collections[0].get_array(), shade)
    assert set(AWKWARD_NAMES) <= set(texts(chart)) & set(texts(circle))
    assert_close(circle.axes[0].collections[0].U, o.correlations(table)["PCo1"])
    assert_close([bar.get_height() for bar in scree.axes[0].patches], o.eigenvalues)
    assert_close(shepard.axes[0].lines[1].get_xdata(), d.to_numpy()[np.triu_indices(6, 1)])
    for figure in figures:
        assert_unclipped(figure)


def test_pca_over_pcoa_tells_whether_they_coincide():
    table = pg.datasets.newborns()
    fit = pg.pca(table, "covariance").flip(1)
    for metric, same in {"euclidean": True, "manhattan": False}.items():
        figure = pg.plots.pca_over_pcoa(fit, pg.pcoa(pg.distances(table[::-1], metric)))
        assert (_("They coincide") in texts(figure)) == same
