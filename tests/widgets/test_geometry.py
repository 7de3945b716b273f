"""The explorers of shadows, of S as a stretch, and of variables as vectors."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import XY, T, assert_close, refused

import pedagogy as pg
from pedagogy.widgets.shadows import view
from widgets import reading
from widgets.sound import assert_in_frame, assert_sound

NAMES = ["widest_shadow", "stretch_circle", "variable_vectors"]
# Three uncorrelated columns, with variances 9, 4 and 1.
BRICK = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) * [3, 2, 1]


def numbers(explorer):
    return [float(x) for x in reading.numbers(explorer)]


@pytest.mark.parametrize("name", NAMES)
def test_nothing_leaves_its_frame(name):
    assert_in_frame(getattr(pg.widgets, name)())


@given(st.floats(-180, 180), st.floats(-90, 90))
def test_a_view_only_turns_the_cloud(turn, tilt):
    V = view(turn, tilt)
    assert_close(V.T @ V, np.eye(3))
    assert_close(np.linalg.det(V), 1)


@pytest.mark.parametrize(
    ("turn", "tilt", "lost"), [(0, 0, 4), (90, 0, 9), (0, 90, 1), (45, 0, 6.5)]
)
def test_a_shadow_loses_the_variance_along_the_line_of_sight(turn, tilt, lost):
    explorer = pg.widgets.widest_shadow(BRICK)
    explorer.set(turn=turn, tilt=tilt)
    assert numbers(explorer) == [round(100 * (14 - lost) / 14, 1)]


@pytest.mark.parametrize("turn", [-170, 0, 100])
def test_the_button_finds_the_principal_plane_of_a_turned_brick(turn):
    Q = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3))).Q
    explorer = pg.widgets.widest_shadow(BRICK @ Q)
    explorer.set(turn=turn)
    before = explorer.text
    explorer.bar.children[-2].click()
    assert numbers(explorer) == [92.9] and len(explorer.text) > len(before)  # 13/14, and says so
    assert abs(explorer.values["turn"] - turn) <= 180


def test_dragging_right_brings_the_near_side_right():
    explorer = pg.widgets.widest_shadow(BRICK)
    near = view(**explorer.values)[:, 2]
    explorer.drag(0, (0.5, 0.5))
    assert (near @ view(**explorer.values)[:, :2] > 0).all()


def test_a_shadow_needs_three_columns_and_takes_the_first_three():
    with refused("three-numeric-columns"):
        pg.widgets.widest_shadow(XY)
    wider = pd.DataFrame(BRICK, columns=list("abc")).assign(d=[5, 90, 7, 30])
    assert pg.widgets.widest_shadow(wider).text == pg.widgets.widest_shadow(BRICK).text
    assert_sound(pg.widgets.widest_shadow(T))


def test_the_stretches_are_the_eigenvalues_of_the_dragged_points():
    explorer = pg.widgets.stretch_circle()
    assert numbers(explorer) == [3, 0.5]  # half of lesson 04's [[5, 2], [2, 2]]
    explorer.set(points=[(3, 0), (-3, 0), (0, 1), (0, -1), (0, 0), (1, 1)])
    explorer.drag(5, (0.02, -0.03))
    assert numbers(explorer) == [3, 0.333]


def test_the_ellipse_is_s_times_the_circle():
    explorer = pg.widgets.stretch_circle()
    for applied, extremes in [(1, [0.5, 3]), (0, [1, 1])]:
        with explorer.moving_parts(explorer.values | {"applied": applied}) as (_, moving):
            outline = [a for a in moving if len(getattr(a, "get_xydata", list)()) == 73][-1]
            radii = np.hypot(*outline.get_xydata().T)
        assert_close([radii.min(), radii.max()], extremes, 0.02)


def test_the_cosine_is_the_correlation():
    explorer = pg.widgets.variable_vectors(XY)
    assert numbers(explorer) == [36.9, 0.8, 0.8]
    explorer.drag(0, (-1, 3**0.5))
    assert numbers(explorer) == [120, -0.5, -0.5]
    with refused("no-plane"):
        pg.widgets.variable_vectors(XY.assign(y=-2 * XY.x))
