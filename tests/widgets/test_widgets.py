"""The explorer base, the stepper, every explorer's controls, and those of lessons 01 to 07."""

import re
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image
from support import AWKWARD_NAMES, XY, awkward_table, explorer_names, simulated, texts

import pedagogy as pg
from pedagogy.plots.style import canvas, styled
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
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
    assert f"{AWKWARD_NAMES[-1]}, centred" in texts(explorer.figure)


def test_a_text_column_is_refused():
    with pytest.raises(pg.DataError, match="two numeric columns"):
        pg.widgets.fit_line(pg.datasets.newborns(), x="x1", y="sex")


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        # For XY both variances are 2 and the covariance is 1.6: λ = 3.6 and 0.4, at ±45°.
        ("fit_line", {"angle": 45, "residuals": "perpendicular"}, "is 0.400"),
        ("fit_line", {"angle": 45, "residuals": "vertical"}, "is 0.800"),
        ("rotate_axis", {"angle": 45}, "3.600. Su points 0.0°"),
        ("power_iteration", {"steps": 10, "start": 0}, "(0.707, 0.707)"),
        ("move_cloud", {"stage": 1}, "Means 0.000 and 0.000. Standard deviations 1.414 and 1.414"),
        ("move_cloud", {"stage": 2}, "1.000 and 1.000"),
        ("outlier", {"across": 0, "up": 0}, "0.800 with the star"),
        ("rotate_cloud", {"turn": 100}, "Turned 45.0°"),
        ("keep_components", {"k": 1}, "90.00%"),
        ("change_unit", {"power": 3}, "100.00% of tr(S) and 90.00% of tr(R)"),
        ("wrong_rotation", {"angle": 45}, "1.000 and 1.000, and covariance -0.800"),
    ],
)
def test_captions_give_the_derived_values(name, values, said):
    explorer = getattr(pg.widgets, name)(XY)
    explorer.set(**values)
    assert said in explorer.text


def test_the_ellipse_has_the_matrix_that_was_asked_for():
    explorer = pg.widgets.covariance_ellipse()
    explorer.set(r=0.5, s1=3, s2=2)
    assert re.findall(r"\d+\.\d+", explorer.text) == ["13.000", "27.000"]


@styled
def toy():
    figure, ax = canvas(300, 200)
    ax.set_ylim(0, 1)

    def draw(x, reach):
        ax.plot(x, 0.5, "o", color="red")
        ax.set_xlim(-1, reach)
        return f"1/x = {1 / (x - 3):.2f}"

    return Explorer(figure, draw, "A dot.", x=slider("x", 0, 5, 1), reach=slider("r", 6, 30, 6))


def test_an_error_is_shown_and_then_cleared():
    explorer = toy()
    explorer.controls["x"].value = 3
    assert (
        explorer.player.frame["failed"] and "ZeroDivisionError" in explorer.player.frame["caption"]
    )
    assert not explorer.figure.axes[0].lines
    explorer.controls["x"].value = 4
    assert explorer.error is None and "1/x = 1.00" in explorer.player.frame["caption"]


def test_moving_several_controls_draws_once():
    explorer, frames = toy(), []
    explorer.player.observe(frames.append, "frame")
    explorer.set(x=2, reach=9)
    assert len(frames) == 1


def test_the_stored_output_has_a_picture_and_its_description():
    data, metadata = toy()._repr_mimebundle_()
    assert Image.open(BytesIO(data["image/png"])).size == (600, 400)
    assert metadata["image/png"]["alt"] == "A dot. 1/x = -0.50"


def test_next_and_back_walk_the_steps_and_stop_at_the_ends():
    stepper = pg.widgets.step_through(pg.explain(pg.pca(XY))[:3])

    def after(*buttons):
        for button in buttons:
            button.click()
        return stepper.page.outputs[0]["data"]["text/markdown"][:8]

    assert after(stepper.back) == "**Step 1"
    assert after(*[stepper.next] * 5) == "**Step 3"
    assert after(stepper.back) == "**Step 2"
    assert after(stepper.reset_button) == "**Step 1"


def test_units_of_a_constant_column_are_refused():
    with pytest.raises(pg.DataError, match="k never varies"):
        pg.widgets.change_unit(pg.pca(XY.assign(k=0.1), "covariance"))


def test_the_stepper_takes_one_step_but_not_a_result():
    fit = pg.pca(XY)
    assert pg.widgets.step_through(pg.explain(fit)[2]).place.value == "1 of 1"
    with pytest.raises(pg.DataError, match="pg.explain"):
        pg.widgets.step_through(fit)
