"""What each explorer's handles do, and what pointing at its marks says."""

import numpy as np
import pytest
from support import XY, T, assert_close

import pedagogy as pg
from pedagogy.widgets.pointing import Names
from pedagogy.widgets.subjects import row_names
from widgets.reading import named_marks, numbers

ROOT_2 = 2**0.5  # each standard deviation of XY, whose means are 3 and whose first axis is at 45°
PEOPLE = T.set_axis(["Ana", "Bea", "Cruz", "Dani", "Eli"])

# For each explorer: its arguments, and then a handle, where it is dropped, and what that sets.
DRAGS = {
    "fit_line": (
        [XY],
        (0, (1, 1), {"angle": 45}),
        (1, (-1, 3**0.5), {"angle": -60}),
        (2, (-20.2, 9), {"angle": -20}),
    ),
    "rotate_axis": ([XY], (0, (1, -1), {"angle": 315}), (1, (100.4, 0), {"angle": 100.5})),
    "power_iteration": ([XY], (0, (-2, -2), {"start": 225}), (1, (6.8, 0), {"steps": 7})),
    "move_cloud": (
        [XY],
        (0, (1.5, 1.5), {"stage": 0.5}),
        (0, (-1, 0), {"stage": 1}),
        (1, (ROOT_2, ROOT_2), {"stage": 2}),
    ),
    "covariance_ellipse": (
        [],
        (0, (5, -1.2), {"s1": 2.5, "r": -0.6}),
        (1, (3.2, 3), {"s2": 1.5, "r": 0.8}),
    ),
    "outlier": ([XY], (0, (3 + 4 * ROOT_2, 3 - 2 * ROOT_2), {"across": 4, "up": -2})),
    "rotate_cloud": ([XY], (0, (1, 1), {"turn": 100}), (1, (-1, 1 + ROOT_2), {"turn": 50})),
    "change_unit": ([XY], (0, (np.log10(100 * ROOT_2), 0), {"power": 2})),
    "wrong_rotation": ([XY], (0, (0, -1), {"angle": -90}), (1, (-1, -1), {"angle": 135})),
    "share_threshold": ([XY], (0, (1, 0.95), {"percent": 95})),
    "planted_rank": ([], (0, (5.2, 0), {"rank": 5})),
    "partial_out": ([T], (1, (41, 0), {"percent": 40})),
    "read_biplot": ([XY], (0, (1, -1), {"variable": 1})),
    "newcomer": ([XY], (0, (0.5, 1.5), {"x1": 5, "x2": 2})),
    "bend_gradient": ([], (0, (0.2, 0.6), {"tolerance": 0.2})),
    "components_or_factors": (
        [],
        (0, (0, 0.5), {"loading": 0.5}),
        (1, (0, 0.16), {"loading": 0.4}),
    ),
    "rotate_factors": (
        [],
        (0, (1, -1), {"angle": -45}),
        (1, (-1, 1), {"angle": 45}),
        (2, (-32, 0), {"angle": -32}),
    ),
}


@pytest.mark.parametrize("name", DRAGS)
def test_a_handle_sets_the_controls_from_where_it_is_dropped(name):
    arguments, *drags = DRAGS[name]
    explorer = getattr(pg.widgets, name)(*arguments)
    for grip, place, expected in drags:
        explorer.drag(grip, place)
        assert explorer.values == pytest.approx(explorer.defaults | expected)
        explorer.reset_button.click()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("partial_out", {"percent": 60}),
        ("biplot_scaling", {"alpha": 0.65}),
        ("common_factor", {"shared": 0.52}),
    ],
)
def test_a_handle_dropped_where_some_values_put_it_gives_those_values(name, values):
    explorer = getattr(pg.widgets, name)()
    explorer.set(**values)
    place = explorer.grips[0][0].xy
    explorer.reset_button.click()
    explorer.drag(0, place)
    assert explorer.values == explorer.defaults | values


@pytest.mark.parametrize("end", [0, 1])
def test_a_corner_pulled_out_by_a_fifth_makes_the_diagonal_a_fifth_longer(end):
    explorer = pg.widgets.stretch_distance()
    explorer.drag(end, 1.2 * explorer.grips[end][0].xy)  # the rectangle is centred
    assert explorer.values == {"percent": 120} and numbers(explorer)[0] == "6"


def test_dragging_the_newcomer_keeps_what_the_map_does_not_show():
    fit = pg.pca(pg.datasets.newborns())
    explorer = pg.widgets.newcomer(fit)

    def scores():
        return (list(explorer.values.values()) - fit.moments.mean) / fit.scale @ fit.u

    explorer.set(x3=2.5, x4=33)
    before = scores()
    explorer.drag(0, (-1, 1))
    np.testing.assert_allclose(scores(), [-1, 1, *before[2:]], atol=0.06)  # the sliders' steps
    assert abs(before[2]) > 1


def names_in(explorer, panel):
    with explorer.moving_parts():
        sets = explorer.figure.axes[panel].findobj(Names)
    return {name for marks in sets for name in marks.names}


@pytest.mark.parametrize(
    ("name", "panels"),
    {
        "fit_line": [0],
        "rotate_axis": [0],
        "move_cloud": [0, 1],
        "outlier": [0],
        "rotate_cloud": [0, 1],
        "keep_components": [0, 1, 2],
        "wrong_rotation": [0],
        "partial_out": [0],
        "biplot_scaling": [0, 2],
        "read_biplot": [0, 1],
        "newcomer": [0],
        "choose_distance": [0],
    }.items(),
)
def test_every_individual_is_named_in_every_panel_that_shows_it(name, panels):
    explorer = getattr(pg.widgets, name)(PEOPLE)
    assert all(names_in(explorer, panel) >= set(PEOPLE.index) for panel in panels)


@pytest.mark.parametrize("name", ["change_unit", "three_loadings"])
def test_every_variable_is_named_in_all_three_panels(name):
    explorer = getattr(pg.widgets, name)(T)
    assert [names_in(explorer, panel) for panel in range(3)] == [set(T)] * 3


def test_a_pair_is_linked_to_both_of_its_arrows():
    explorer = pg.widgets.biplot_scaling(XY)
    (pair,) = names_in(explorer, 1) - set(XY)
    with explorer.moving_parts():
        sets = explorer.figure.axes[0].findobj(Names)
    ends, tips = [marks.xy[0] for marks in sets if marks.names == [pair]], named_marks(explorer, 0)
    assert_close(ends, [tips["x"], tips["y"]])


def test_names_follow_their_rows_when_some_are_dropped_or_passed_over():
    table = pg.datasets.penguins().iloc[[*range(344)] * 2].reset_index(drop=True)
    explorer = pg.widgets.move_cloud(table, "bill_len", "flipper_len", missing="drop")
    marks, rows = named_marks(explorer, 0), table[["bill_len", "flipper_len"]]
    rows = rows.set_axis(row_names(rows.index))
    assert 300 < len(marks) <= 400
    assert_close(list(marks.values()), rows.loc[list(marks)])
