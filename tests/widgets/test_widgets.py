"""The stepper, every explorer's controls, and the captions of lessons 01 to 07."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from support import AWKWARD_NAMES, XY, awkward_table, explorer_names, refused, simulated, texts

import pedagogy as pg
from widgets.reading import numbers
from widgets.sound import assert_sound

TAKE_A_TABLE = [
    "fit_line",
    "rotate_axis",
    "power_iteration",
    "move_cloud",
    "outlier",
    "rotate_cloud",
    "keep_components",
    "change_unit",
    "wrong_rotation",
]


@pytest.mark.parametrize("name", explorer_names())
def test_every_control_works_at_both_ends(name):
    figures = plt.get_fignums()
    assert_sound(getattr(pg.widgets, name)())
    assert plt.get_fignums() == figures


@pytest.mark.parametrize("name", TAKE_A_TABLE)
@pytest.mark.parametrize("table", [awkward_table(), XY, simulated(5000, 12)], ids=np.shape)
def test_a_students_own_table(name, table):
    assert_sound(getattr(pg.widgets, name)(table))


def test_names_stay_text():
    explorer = pg.widgets.rotate_cloud(awkward_table(), x="<b>", y=AWKWARD_NAMES[-1])
    assert "&lt;b&gt;" in explorer.player.frame["caption"]
    assert any(AWKWARD_NAMES[-1] in text for text in texts(explorer.figure))


def test_a_text_column_is_refused():
    with refused("two-numeric-columns", "x=", "y="):
        pg.widgets.fit_line(pg.datasets.newborns(), x="x1", y="sex")


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        # For XY both variances are 2 and the covariance is 1.6: λ = 3.6 and 0.4, at ±45°.
        ("fit_line", {"angle": 45, "residuals": "perpendicular"}, "45 0.400"),
        ("fit_line", {"angle": 45, "residuals": "vertical"}, "45 0.800"),
        ("rotate_axis", {"angle": 45}, "3.600 0.0"),
        ("power_iteration", {"steps": 10, "start": 0}, "0.707 0.707"),
        ("move_cloud", {"stage": 1}, "0.000 0.000 1.414 1.414"),
        ("move_cloud", {"stage": 2}, "1.000 1.000"),
        ("outlier", {"across": 0, "up": 0}, "0.800 0.800"),
        ("rotate_cloud", {"turn": 100}, "45.0"),
        ("keep_components", {"k": 1}, "90.00"),
        ("change_unit", {"power": 3}, "100.00 90.00"),
        ("wrong_rotation", {"angle": 45}, "1.000 1.000 -0.800"),
    ],
)
def test_captions_give_the_derived_values(name, values, said):
    explorer = getattr(pg.widgets, name)(XY)
    explorer.set(**values)
    assert f" {said} " in f" {' '.join(numbers(explorer))} "


def test_the_ellipse_has_the_matrix_that_was_asked_for():
    explorer = pg.widgets.covariance_ellipse()
    explorer.set(r=0.5, s1=3, s2=2)
    assert numbers(explorer) == ["13.000", "27.000"]


def test_next_and_back_walk_the_steps_and_stop_at_the_ends():
    steps = pg.explain(pg.pca(XY))[:3]
    stepper, pages = pg.widgets.step_through(steps), [step._repr_markdown_() for step in steps]

    def after(*buttons):
        for button in buttons:
            button.click()
        return pages.index(stepper.page.outputs[0]["data"]["text/markdown"])

    assert after(stepper.back) == 0
    assert after(*[stepper.next] * 5) == 2
    assert after(stepper.back) == 1
    assert stepper.place.value.split()[::2] == ["2", "3"]
    assert after(stepper.reset_button) == 0


def test_units_of_a_constant_column_are_refused():
    with refused("constant-column", "fixed"):
        pg.widgets.change_unit(pg.pca(XY.assign(fixed=0.1), "covariance"))


def test_the_stepper_takes_one_step_but_not_a_result():
    fit = pg.pca(XY)
    assert pg.widgets.step_through(pg.explain(fit)[2]).place.value.split()[::2] == ["1", "1"]
    with refused("no-steps", "pg.explain"):
        pg.widgets.step_through(fit)
