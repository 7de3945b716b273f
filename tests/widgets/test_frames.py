"""Wherever the controls are, nothing leaves its panel unannounced and no text meets another."""

import inspect

import numpy as np
import pandas as pd
import pytest
from matplotlib.lines import Line2D
from plots.overlaps import clipped, overlaps, page
from support import XY, explorer_names

import pedagogy as pg
from pedagogy.plots.labels import variable_label
from pedagogy.widgets.scenes import apart, corners
from widgets.reading import numbers
from widgets.sound import assert_in_frame, positions, strays

LONG_NAMES = [
    "Dissolved oxygen concentration in spring",
    "Dissolved oxygen concentration in autumn",
    "mean_annual_water_temperature_C",
    "Suspended mineral solids (mg/L)",
    "ElectricalConductivityAtOutlet",
    "Distance to the nearest road (km)",
    "Percentage of forest cover",
    "MAXIMUM DEPTH OF THE WATER COLUMN",
]


def lakes():
    """Two factors behind eight long names, in very different units, with one distant row."""
    rng = np.random.default_rng(0)
    L = 0.7 * np.repeat(np.eye(2), 4, axis=0) + rng.uniform(-0.2, 0.2, (8, 2))
    Z = rng.normal(size=(80, 2)) @ L.T + 0.6 * rng.normal(size=(80, 8))
    Z[0, 0] = 15
    return pd.DataFrame((Z + 20) * [1, -2, 3, 100, 15000, 1, 10, 0.01], columns=LONG_NAMES)


def takes_data(name):
    return {"table", "data", "d"} & set(inspect.signature(getattr(pg.widgets, name)).parameters)


CASES = [(name, "default") for name in explorer_names()]
CASES += [(name, "lakes") for name in explorer_names() if takes_data(name)]


def built(name, data):
    if data == "default":
        return getattr(pg.widgets, name)()
    if name == "stretch_distance":
        return pg.widgets.stretch_distance(pg.distances(lakes()[:6].set_axis(LONG_NAMES[:6])))
    return getattr(pg.widgets, name)(lakes())


def runs_off(artist):
    """Whether this is a line with ends, and not all of it is in its panel."""
    ax = artist.axes
    if not isinstance(artist, Line2D) or artist.get_transform() is not ax.transData:
        return False
    xy, (low, high) = artist.get_xydata(), np.sort(corners(ax), axis=0)
    slack = (high - low) / 100
    cut = artist.get_clip_on() and ((xy < low - slack) | (xy > high + slack)).any()
    return cut and artist.get_gid() != "endless"


@pytest.mark.parametrize(("name", "data"), CASES)
def test_marks_lines_and_texts_all_fit(name, data):
    explorer = built(name, data)
    assert strays([line for ax in explorer.figure.axes for line in ax.lines]) == []
    if data != "default":  # `assert_sound` sweeps the others
        assert_in_frame(explorer)
    ends = {key: positions(control) for key, control in explorer.controls.items()}
    extremes = [{key: values[end] for key, values in ends.items()} for end in (0, -1)]
    for values in [explorer.defaults, *extremes]:
        with explorer.moving_parts(values) as (_, moving):
            assert strays(moving) + list(filter(runs_off, moving)) == [], values
            written = page(explorer.figure, "raw")
        assert overlaps(written) == [] and clipped(written) == [], values
        assert [text for text in written.strings if "…" in text] == []


def arrowheads(explorer, panel):
    """The marker and the place of each mark that stands for something beyond the edge."""
    with explorer.moving_parts():
        heads = [line for line in explorer.figure.axes[panel].lines if line.get_gid() == "edge"]
    return [(line.get_marker(), x) for line in heads for x in line.get_xdata()]


def test_a_steep_line_leaves_arrowheads_for_its_residuals_and_their_mean_square():
    explorer = pg.widgets.fit_line(XY)
    assert arrowheads(explorer, 0) == arrowheads(explorer, 1) == []
    explorer.set(angle=80)  # tan 80° = 5.7, and the panel reaches 3
    assert arrowheads(explorer, 0) == [("v", -2), ("v", -1), ("^", 1), ("^", 2)]
    assert arrowheads(explorer, 1) == [("^", 80)]


def test_the_ellipse_counts_the_points_beyond_its_edge():
    explorer = pg.widgets.covariance_ellipse()
    explorer.set(s2=3)
    assert 0 < len(arrowheads(explorer, 0)) == int(numbers(explorer)[-1])


def test_a_newcomer_off_the_map_points_the_way():
    explorer = pg.widgets.newcomer()
    explorer.set(x1=999, x2=999, x3=0, x4=0)
    assert arrowheads(explorer, 0)[-1][0] == "^" and float(numbers(explorer)[1]) > 4


def test_crowded_names_part_evenly_keep_their_order_and_stay_in_reach():
    assert apart(np.array([0.5, -0.5]), 0.1, 1) == pytest.approx([0.5, -0.5])
    assert apart(np.array([0.02, -0.02, 0]), 0.1, 1) == pytest.approx([0.1, -0.1, 0])
    assert apart(np.array([1, 0.99, 0.98]), 0.1, 1) == pytest.approx([1, 0.9, 0.8])


@pytest.mark.parametrize(
    ("name", "unit"),
    {"fit_line": True, "outlier": True, "move_cloud": False, "power_iteration": False}.items(),
)
def test_the_newborns_axes_give_a_meaning_and_any_unit_that_is_true(name, unit):
    newborns, cloud = pg.datasets.newborns(), getattr(pg.widgets, name)().figure.axes[0]
    label = " ".join(cloud.get_xlabel().split())
    assert variable_label("x3", newborns, unit) in label != "x3" and ("(kg)" in label) == unit
