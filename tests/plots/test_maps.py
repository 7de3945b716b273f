"""What the maps, biplots, circles and bars draw, read back from their artists."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.quiver import Quiver
from support import (
    AWKWARD_NAMES,
    XY,
    T,
    assert_as_printed,
    assert_close,
    assert_close_up_to_signs,
    assert_unclipped,
    awkward_table,
    reference,
    refused,
    simulated,
    texts,
)

import pedagogy as pg
from pedagogy.locale import _
from pedagogy.plots.labels import variable_label
from pedagogy.plots.marks import SHADES
from pedagogy.plots.names import Names
from plots.overlaps import faults

NEWBORNS = pg.datasets.newborns()
R = {name: np.array(values) for name, values in reference("newborns")["correlation"].items()}
STATES = pg.pca(pg.datasets.usarrests())


def runs(figure):
    """The artists that draw dots."""
    return [line for line in figure.axes[0].lines if line.get_linestyle() == "None"]


def points(figure):
    return np.vstack([line.get_xydata() for line in runs(figure)])


def quiver(figure):
    (arrows,) = figure.findobj(Quiver)
    return arrows


def tips(figure):
    return np.c_[quiver(figure).U, quiver(figure).V]


def names(figure):
    """The names that are shown, without their line breaks."""
    figure.canvas.draw()
    return [t.get_text().replace("\n", " ") for t in figure.axes[0].texts if t.get_visible()]


def assert_readable(figure, expected):
    """Every name is there, in type of 8 points or more, by its mark and clear of the others."""
    assert faults(figure) == {}
    assert sorted(names(figure)) == sorted(expected)
    assert min(text.get_fontsize() for text in figure.axes[0].texts) >= 8
    return [text.get_window_extent() for text in figure.axes[0].texts]


def test_individuals_follow_the_chosen_axes():
    figure = pg.plots.individuals(pg.pca(NEWBORNS), axes=(3, 1))
    assert_close_up_to_signs(points(figure), R["scores"][:, [2, 0]])
    ax = figure.axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("CP3 (5.2%)", "CP1 (64.0%)")


def test_groups_differ_in_colour_and_shape():
    figure = pg.plots.biplot(pg.pca(NEWBORNS), groups="sex")
    boys, girls = runs(figure)
    assert (len(boys.get_xdata()), len(girls.get_xdata())) == (3, 6)
    assert boys.get_color() != girls.get_color()
    assert boys.get_marker() != girls.get_marker()
    assert {"boy", "girl"} <= set(texts(figure))


def test_each_point_has_the_colour_of_its_cos2():
    figure = pg.plots.individuals(pg.pca(NEWBORNS), groups="sex", colour="cos2")
    assert len(points(figure)) == 9
    for run in runs(figure):
        for x in run.get_xdata():
            i = np.abs(np.abs(R["scores"][:, 0]) - abs(x)).argmin()
            shade = SHADES(R["individual_cos2"][i, :2].sum())
            assert to_rgba(run.get_color()) == pytest.approx(shade, abs=0.01)
            assert run.get_marker() == ("o" if NEWBORNS["sex"].iloc[i] == "boy" else "^")
    assert _("cos² on this plane") in texts(figure)


def test_an_individual_at_the_centre_is_still_drawn():
    fit = pg.pca(pd.concat([XY, XY.mean().to_frame().T], ignore_index=True))
    assert len(points(pg.plots.individuals(fit, colour="cos2"))) == 6


def test_ellipses_are_two_standard_deviations_out_and_means_are_marked():
    fit = pg.pca(NEWBORNS)
    figure = pg.plots.individuals(fit, groups="sex", ellipses=True, means=True)
    outlines = [line.get_xydata() for line in figure.axes[0].lines if len(line.get_xdata()) > 99]
    groups = fit.scores.iloc[:, :2].groupby(NEWBORNS["sex"])
    for outline, (sex, scores) in zip(outlines, groups, strict=True):
        d = outline - scores.mean().to_numpy()
        assert_close((d @ np.linalg.inv(scores.cov(ddof=0)) * d).sum(axis=1), 4)
        assert figure.axes[0].viewLim.count_contains(outline) == len(outline), sex
    assert_close(points(figure)[9:], groups.mean())
    assert _("Ellipses at 2 standard deviations") in figure.axes[0].get_title()


@pytest.mark.parametrize(("plot", "alpha"), [("individuals", 0), ("biplot", 1)])
def test_a_supplementary_individual_is_a_named_star_in_view(plot, alpha):
    fit = pg.pca(NEWBORNS, supplementary=[9])
    figure = getattr(pg.plots, plot)(fit)
    (star,) = (run.get_xydata() for run in runs(figure) if run.get_marker() == "*")
    assert_close(star, (fit.supplementary_scores / fit.eigenvalues ** (alpha / 2)).iloc[:, :2])
    assert figure.axes[0].viewLim.contains(*star[0])
    assert {"9", _("supplementary")} <= set(texts(figure))


def test_the_default_biplot_of_t():
    figure = pg.plots.biplot(pg.pca(T))
    x, y, z = figure.axes[0].transData.transform(tips(figure)) - figure.axes[0].transData.transform(
        (0, 0)
    )
    assert_as_printed(x @ y / np.hypot(*x) / np.hypot(*y), 0.806)  # as seen on the screen
    assert pg.biplot_coordinates(pg.pca(T)).name in figure.axes[0].get_title()


def test_arrows_follow_the_chosen_axes():
    figure = pg.plots.biplot(pg.pca(NEWBORNS), axes=(2, 4), stretch=1)
    assert_close_up_to_signs(tips(figure), R["correlations"][:, [1, 3]])
    assert "×" not in figure.axes[0].get_title()


def test_the_title_states_the_scaling_and_the_stretch():
    figure = pg.plots.biplot(pg.pca(NEWBORNS, "covariance").flip(2), scaling="R")
    title = figure.axes[0].get_title()
    stretch = title.split("×")[1]
    assert title.startswith(pg.biplot_coordinates(pg.pca(NEWBORNS), "R").name)
    assert_as_printed(tips(figure)[0] / float(stretch), [32.764, -0.200])
    assert_as_printed(points(figure)[3], [0.210, -0.754])


@pytest.mark.parametrize("matrix", ["covariance", "correlation"])
def test_the_circle_draws_correlations_in_the_colour_of_their_contribution(matrix):
    r = {name: np.array(values) for name, values in reference("newborns")[matrix].items()}
    figure = pg.plots.correlation_circle(pg.pca(NEWBORNS, matrix), axes=(1, 3))
    assert_close_up_to_signs(tips(figure), r["correlations"][:, [0, 2]])
    share = r["variable_contributions"][:, [0, 2]] @ r["eigenvalues"][[0, 2]]
    assert_close(quiver(figure).get_facecolor(), SHADES(share / share.max()))
    (circle,) = figure.axes[0].patches
    assert circle.radius == figure.axes[0].get_aspect() == 1


def test_the_circle_dashes_profile_variables():
    figure = pg.plots.correlation_circle(pg.pca(T, profile=["z"]))
    (dashed,) = (line for line in figure.axes[0].lines if line.get_linestyle() == "--")
    assert_as_printed(np.abs(dashed.get_xydata()[1]), [0.5798, 0.7906], decimals=4)
    assert_readable(figure, "xyz")


def test_the_circle_names_the_constant_that_it_leaves_out():
    figure = pg.plots.correlation_circle(pg.pca(XY.assign(flat=0.1), "covariance"))
    assert len(tips(figure)) == 2
    assert "flat" in figure.axes[0].get_title()


@pytest.mark.parametrize("of", ["variables", "individuals"])
@pytest.mark.parametrize("axes", [[2], [1, 2]])
def test_contribution_bars(of, axes):
    ax = pg.plots.contributions(pg.pca(NEWBORNS), axes, of).axes[0]
    j = np.array(axes) - 1
    expected = np.average(R[f"{of[:-1]}_contributions"][:, j], 1, R["eigenvalues"][j])
    order = np.argsort(-expected)
    assert_close([bar.get_width() for bar in ax.patches], expected[order])
    assert [t.get_text().lstrip("x")[0] for t in ax.get_yticklabels()] == [
        str(i + 1) for i in order
    ]
    assert_close(ax.lines[0].get_xdata(), 100 / len(expected))


@pytest.mark.parametrize("plot", ["individuals", "biplot"])
def test_fifty_states_are_readable(plot):
    figure, table = getattr(pg.plots, plot)(STATES), pg.datasets.usarrests()
    boxes = assert_readable(figure, [*table.index, *(table.columns if plot == "biplot" else [])])
    dots = figure.axes[0].transData.transform(points(figure))
    assert not any(box.padded(1).count_contains(dots) for box in boxes)
    for name, box in zip(names(figure), boxes, strict=True):
        if name in table.index:
            assert box.padded(90).contains(*dots[table.index.get_loc(name)]), name


def test_harmans_tests_are_readable_and_each_leader_ends_at_its_name():
    harman = pg.datasets.harman74()
    figure = pg.plots.correlation_circle(pg.pca_from_matrix(harman))
    assert_readable(figure, harman.columns)
    (placed,) = figure.findobj(Names)
    leaders = placed.leaders.get_xydata().reshape(-1, 3, 2)
    assert_close(leaders[:, 0], tips(figure))
    ends = figure.axes[0].transData.transform(leaders[:, 1])
    for name, text, end in zip(harman.columns, figure.axes[0].texts, ends, strict=True):
        assert text.get_text() == name and text.get_window_extent().padded(3).contains(*end)


@pytest.mark.parametrize("plot", ["biplot", "correlation_circle", "contributions"])
def test_names_are_shown_as_typed(plot):
    figure = getattr(pg.plots, plot)(pg.pca(awkward_table()))
    assert set(AWKWARD_NAMES) <= set(texts(figure))
    assert_unclipped(figure)


@pytest.mark.parametrize("plot", ["biplot", "correlation_circle"])
def test_long_names_get_room(plot):
    columns = [f"concentration in sample no {j}" for j in range(4)]
    figure = getattr(pg.plots, plot)(pg.pca(pd.DataFrame(simulated(9, 4), columns=columns)))
    assert_readable(figure, [*columns, *map(str, range(9 * (plot == "biplot")))])


def test_a_large_cloud_keeps_every_point_and_few_names():
    figure = pg.plots.individuals(pg.pca(simulated(100_000, 4)), colour="cos2")
    assert len(points(figure)) == 100_000
    assert len(runs(figure)) <= SHADES.N
    assert 0 < len(names(figure)) <= 12


@pytest.mark.parametrize("plot", ["biplot", "correlation_circle"])
def test_thousands_of_variables_leave_the_longest_arrows(plot):
    fit = pg.pca(simulated(10, 3000))
    figure = getattr(pg.plots, plot)(fit)
    assert {n for n in names(figure) if n[0] == "x"} == set(fit.communalities(2).nlargest(12).index)
    assert "3,000" in figure.axes[0].get_title()


def test_many_arrows_to_one_spot_do_not_pile_up_their_names():
    X = simulated(30, 2)
    figure = pg.plots.biplot(pg.pca(np.repeat(X, [29, 1], axis=1)), labels=False)
    assert_readable(figure, [f"x{j}" for j in range(1, 31)])


@pytest.mark.parametrize("plot", ["individuals", "biplot", "correlation_circle", "contributions"])
def test_drawing_on_the_users_axes(plot):
    figure = Figure()
    mine, other = figure.subplots(ncols=2)
    assert getattr(pg.plots, plot)(pg.pca(NEWBORNS), ax=mine) is figure
    assert mine.has_data()
    assert not other.has_data()
    assert mine.get_aspect() == ("auto" if plot == "contributions" else 1)


@pytest.mark.parametrize(
    ("plot", "options", "refusal"),
    [
        ("individuals", {"axes": (1, 1)}, "not-a-plane"),
        ("individuals", {"axes": (1, 2, 3)}, "not-a-plane"),
        ("individuals", {"colour": "red"}, "unknown-option"),
        ("individuals", {"colour": NEWBORNS.sex}, "column-as-colour"),
        ("individuals", {"ax": (1, 2)}, "not-an-axes"),
        ("biplot", {"axes": 1}, "not-a-plane"),
        ("biplot", {"stretch": -1}, "bad-stretch"),
        ("biplot", {"groups": "species"}, "unknown-profile-variable"),
        ("correlation_circle", {"axes": (1, 5)}, "unknown-component"),
        ("contributions", {"of": "rows"}, "unknown-option"),
    ],
)
def test_bad_options_are_refused(plot, options, refusal):
    with refused(refusal):
        getattr(pg.plots, plot)(pg.pca(NEWBORNS), **options)


def test_too_many_groups_are_refused():
    with refused("too-many-groups", 50, 12):
        pg.plots.individuals(STATES, groups=list(range(50)))


@pytest.mark.parametrize("plot", ["individuals", "biplot", "correlation_circle"])
def test_one_component_makes_no_map(plot):
    with refused("no-plane", 1):
        getattr(pg.plots, plot)(pg.pca([[0, 0], [2, 2]], "covariance"))


def test_the_newborns_variables_have_their_meaning_and_a_unit_where_it_is_true():
    age, in_days = f"x1 {_('age')}", f"x1 {_('age')} ({_('days')})"
    assert variable_label("x1", NEWBORNS) == in_days
    assert in_days in names(pg.plots.biplot(pg.pca(NEWBORNS, "covariance")))
    assert in_days in texts(pg.plots.pairs(NEWBORNS[["x1", "x2"]]))
    assert age in names(pg.plots.biplot(pg.pca(NEWBORNS)))
    assert age in texts(pg.plots.contributions(pg.pca(NEWBORNS)))
    assert any(t.startswith(age) for t in texts(pg.plots.heatmap(pg.moments(NEWBORNS).correlation)))


def test_a_users_own_x1_has_no_meaning():
    for table in simulated(9, 4), NEWBORNS.assign(x1=NEWBORNS.x1 / 7):
        assert "x1" in names(pg.plots.biplot(pg.pca(table, "covariance")))
    assert "x1" in names(pg.plots.biplot(pg.pca(NEWBORNS, "covariance", transform="log")))
