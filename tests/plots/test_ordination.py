"""The ellipses, means and arrows of an ordination."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgba
from matplotlib.quiver import Quiver
from support import assert_close, refused, simulated

import pedagogy as pg
from pedagogy.locale import _

SPECIES = pd.DataFrame(np.abs(simulated(12, 5)), columns=list("abcde"))
ENVIRONMENT = pd.DataFrame(simulated(12, 2, seed=1), columns=["depth", "pH"])
TABLE = pd.concat([SPECIES, ENVIRONMENT], axis=1).assign(site=list("xyz") * 4)
D = pg.distances(TABLE, "braycurtis", profile=["depth", "pH"])
FOUND = pg.pcoa(D)


def stretch(figure):
    return float(figure.axes[0].get_title().split("\n")[0].split("×")[1])


def solid(figure):
    (arrows,) = figure.findobj(Quiver)
    return np.c_[arrows.U, arrows.V] / stretch(figure)


def dashed_line(figure):
    (line,) = (line for line in figure.axes[0].lines if line.get_linestyle() == "--")
    return line


def dashed(figure):
    return dashed_line(figure).get_xydata()[1::3] / stretch(figure)


def regressed(columns, xy):
    """By least squares: each column's slopes on the map, at the length of its fit's correlation."""
    design, tips = np.c_[np.ones(len(xy)), xy], []
    for x in columns.to_numpy().T:
        b = np.linalg.lstsq(design, x)[0]
        tips.append(b[1:] / np.linalg.norm(b[1:]) * np.corrcoef(design @ b, x)[0, 1])
    return tips


def test_a_column_made_from_the_axes_points_along_its_own_recipe():
    x, y = FOUND.Y[:, :2].T
    made = pd.DataFrame({"plane": 7 + 3 * x - 4 * y, "third": FOUND.Y[:, 2]})
    figure = pg.plots.ordination(FOUND, arrows=made)
    np.testing.assert_allclose(dashed(figure), [[0.6, -0.8], [0, 0]], atol=1e-9)


def test_under_euclidean_distances_the_arrows_point_as_the_pcas_eigenvectors_do():
    o, fit = pg.pcoa(pg.distances(SPECIES)), pg.pca(SPECIES, "covariance")
    u = fit.u[:, :2] * np.sign((fit.CP[:, :2] * o.Y[:, :2]).sum(axis=0))
    lengths = np.sqrt(fit.communalities(2)) / np.linalg.norm(u, axis=1)
    assert_close(solid(pg.plots.ordination(o, arrows=True)), u * lengths.to_numpy()[:, None])


@pytest.mark.parametrize(
    "arrows",
    [
        ["b", "pH", "d", "depth"],
        TABLE[["b", "d", "depth", "pH"]][::-1],
        ["b", "d", ENVIRONMENT.depth, ENVIRONMENT[["pH"]]],
    ],
    ids=["names", "table", "both"],
)
def test_species_and_environment_are_told_apart(arrows):
    figure, xy = pg.plots.ordination(FOUND, (3, 1), "site", arrows=arrows), FOUND.Y[:, [2, 0]]
    assert_close(solid(figure), regressed(SPECIES[["b", "d"]], xy))
    assert_close(dashed(figure), regressed(ENVIRONMENT, xy))
    ax = figure.axes[0]
    colours = {text.get_text(): to_rgba(text.get_color()) for text in ax.texts}
    *groups, species, environment = ax.get_legend().legend_handles
    assert (len(groups), species.get_linestyle(), environment.get_linestyle()) == (3, "-", "--")
    assert colours["b"] == to_rgba(species.get_color()) != to_rgba(environment.get_color())
    assert colours["b"] == tuple(figure.findobj(Quiver)[0].get_facecolor()[0])
    assert colours["pH"] == to_rgba(environment.get_color())
    assert colours["pH"] == to_rgba(dashed_line(figure).get_color())


def test_many_species_do_not_crowd_out_the_environment():
    many = pd.DataFrame(np.abs(simulated(12, 40))).add_prefix("sp").assign(none=0.0)
    o = pg.pcoa(pg.distances(many.join(ENVIRONMENT), "braycurtis", profile=["depth", "pH"]))
    figure = pg.plots.ordination(o, arrows=True)
    assert (len(solid(figure)), len(dashed(figure))) == (12, 2)
    assert all(value in figure.description for value in (" 14 ", " 42 ", ": none"))


def test_bare_distances_take_columns_but_not_their_names():
    o = pg.pcoa(D.to_numpy())
    figure = pg.plots.ordination(o, arrows=ENVIRONMENT)
    assert_close(solid(figure), regressed(ENVIRONMENT, o.Y[:, :2]))
    assert figure.axes[0].get_legend() is None  # nothing tells which columns made the distances
    with refused("no-columns", "arrows=table"):
        pg.plots.ordination(o, arrows=["pH"])


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"arrows": ["salt"]}, "unknown-column"),
        ({"arrows": ENVIRONMENT[:5].to_numpy()}, "wrong-length"),
        ({"ellipses": "site"}, "unknown-option"),
        ({"groups": "soil"}, "unknown-groups"),
        ({"groups": "site", "gradient": TABLE.pH}, "groups-and-gradient"),
        ({"gradient": TABLE.site}, "bad-gradient"),
        ({"axes": (2, 2)}, "not-a-plane"),
    ],
)
def test_bad_options_are_refused(options, refusal):
    with refused(refusal):
        pg.plots.ordination(FOUND, **options)


def test_ellipses_are_two_standard_deviations_out_and_means_are_marked():
    figure = pg.plots.ordination(FOUND, groups="site", ellipses=True, means=True)
    ax, groups = figure.axes[0], FOUND.coordinates.iloc[:, :2].groupby(TABLE["site"])
    outlines = [line.get_xydata() for line in ax.lines if len(line.get_xdata()) > 99]
    figure.canvas.draw()
    for outline, (site, xy) in zip(outlines, groups, strict=True):
        d = outline - xy.mean().to_numpy()
        assert_close((d @ np.linalg.inv(xy.cov(ddof=0)) * d).sum(axis=1), 4)
        assert ax.viewLim.count_contains(outline) == len(outline), site
    large = [line.get_xydata() for line in ax.lines if line.get_markersize() == 14]
    assert_close(np.vstack(large), groups.mean())
    assert _("Large marks are means") in ax.get_title()
