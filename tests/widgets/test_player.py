"""The explorer base and what it sends: layers, messages, drags, glides and frames sent ahead."""

import json
import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pseudo import english
from support import XY, refused

import pedagogy as pg
from pedagogy.plots.style import canvas, styled
from pedagogy.widgets.controls import State, choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.frames import BACKDROPS, Camera
from pedagogy.widgets.player import Player
from pedagogy.widgets.pointing import handle, name_marks, surface
from widgets.sound import assert_sound

ODD = "</svg><script>$a$ & 'b\""


def sheet():
    """A figure that is all axes: the point (x, y) is 10x pixels across and 200 − 10y down."""
    figure, ax = canvas(300, 200)
    figure.set_layout_engine("none")
    ax.set(position=(0, 0, 1, 1), xlim=(0, 30), ylim=(0, 20))
    ax.set_axis_off()
    return figure, ax


@styled
def toy():
    figure, ax = sheet()

    def draw(x, spot, reach):
        ax.set_xlim(0, reach)
        ax.plot([x, spot[0]], [5, spot[1]], "o", color="red")
        handle(ax, (x, 5), lambda x, y: {"x": x}, "along")
        surface(ax, lambda dx, dy: {"spot": np.add(spot, (dx, dy))}, "about")
        name_marks(ax, [(x, 5), (99, 5)], [ODD, "out of sight"])
        return f"{1 / (x - 3):.2f}"

    controls = {"x": slider("x", 0, 9, 1, 0.1), "spot": State((8, 8), 0, 20)}
    return Explorer(figure, draw, "A dot.", **controls, reach=choice("reach", range(30, 50)))


def pull(explorer, grip, start, now, gesture=1):
    """What the browser reports of a drag."""
    report = {"gesture": gesture, "grip": grip, "start": start, "now": now}
    explorer.player.set_state({"drag": report})


def overheard(explorer):
    """The list that the player's messages to the browser are added to."""
    messages = []
    explorer.player._send = lambda message, buffers=None: messages.append(message)
    return messages


def elements(layer, tag):
    return list(ElementTree.fromstring(f"<svg>{layer['svg']}</svg>").iter(tag))


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def pixels(image):
    return np.array(Image.open(BytesIO(b64decode(image.get("href").split(",")[1]))))


def test_marks_handles_and_names_are_where_the_data_says():
    frame = toy().player.frame
    assert [numbers(c, "cx", "cy") for c in elements(frame, "circle")] == [[10, 150], [80, 120]]
    assert [grip["at"] for grip in frame["grips"]] == [(10, 150), None]
    assert frame["grips"][1]["box"] == [0, 0, 300, 200]
    assert frame["names"] == [{"names": [ODD], "xy": [10, 150]}]


def test_lines_break_at_gaps_and_shapes_close():
    figure, ax = sheet()
    ax.plot([1, 2, np.nan, 3, 4], [1, 2, 0, 3, 1])
    ax.fill([1, 2, 2], [1, 1, 2])
    ax.scatter([5, 6], [5, 5], s=[(72 / 10) ** 2, (72 / 5) ** 2], c=[0, 1])  # 10 and 20 px across
    layer = Camera(figure).backdrop()
    outlines = {path.get("d") for path in elements(layer, "path")}
    assert outlines == {"M10 190L20 180M30 170L40 190", "M10 190L20 190L20 180Z"}
    dots = [numbers(dot, "cx", "cy", "r") for dot in elements(layer, "circle")]
    assert dots == [[50, 150, 5], [60, 150, 10]]


def test_users_text_stays_text_and_nothing_is_global_to_the_page():
    figure, ax = sheet()
    explorer = Explorer(figure, lambda: ax.text(1, 1, ODD).get_text(), "")
    assert [text.text for text in elements(explorer.player.frame, "text")] == [ODD]
    caption = explorer.player.frame["caption"]
    assert "".join(ElementTree.fromstring(f"<p>{caption}</p>").itertext()) == ODD
    assert "$" not in caption
    svg = styled(Camera(pg.plots.individuals(pg.pca(XY), colour="cos2")).backdrop)()["svg"]
    assert not re.search(r"\bid=|<style|url\(|class=", svg)


def test_a_heat_map_in_a_frame_has_a_pixel_to_a_cell_and_its_text_ignores_the_theme():
    figure, ax = sheet()

    def draw():
        ax.imshow([[0, 1, 1], [1, 1, 1]], cmap="gray", extent=(0, 15, 0, 20), aspect="auto")
        ax.set_xlim(0, 30)
        ax.text(1, 15, "on", color="white")
        ax.text(20, 15, "off", color="black")
        return ""

    frame = Explorer(figure, draw, "").player.frame
    (image,) = elements(frame, "image")
    across, _, _, down, left, top = map(float, image.get("transform")[7:-1].split())
    rows = pixels(image)[:: 1 if down > 0 else -1, :, 0]
    assert rows.tolist() == [[0, 255, 255], [255, 255, 255]]
    assert (left, across, sorted([top, top + down])) == (0, 150, [0, 200])
    styles = {g[0].text: g.get("style") for g in elements(frame, "g") if g[0].tag == "text"}
    assert "fill:#ffffff;" in styles["on"] and "fill:light-dark(#000000," in styles["off"]


def test_a_crowd_goes_as_an_image_in_its_place_and_the_figure_is_left_as_it_was():
    figure, ax = sheet()
    (crowd,) = ax.plot(*np.random.default_rng(0).uniform(5, 10, (2, 20_000)), "o", ms=1)
    player = Player()
    player.show_figure(figure)
    (image,) = elements(player.backdrop, "image")
    placing = [float(v) for v in image.get("transform")[7:-1].split()]
    assert placing == pytest.approx([50, 0, 0, -50, 50, 150], abs=4)
    assert len(player.backdrop["svg"]) < 20_000
    assert not crowd.get_rasterized() and figure.dpi == 100 and figure.patch.get_visible()
    player.show_figure(None)
    assert player.backdrop == {}


def test_a_frame_is_one_message_and_brings_a_backdrop_only_if_that_changed():
    explorer = toy()
    messages = overheard(explorer)
    explorer.set(x=2, spot=(1, 1))
    explorer.figure.axes[0].set_axis_on()
    explorer.set(x=4, reach=31)
    assert [set(message["state"]) for message in messages] == [{"frame"}, {"frame", "backdrop"}]
    json.dumps(messages, allow_nan=False)
    for reach in range(30, 50):
        explorer.set(reach=reach)
    assert len(explorer.camera.backdrops) == BACKDROPS


@pytest.mark.parametrize(("across", "x"), [(43.4, 4.3), (7, 0.7), (-50, 0), (1e6, 9)])
def test_a_drag_is_snapped_and_clamped(across, x):
    pull(explorer := toy(), 0, [10, 150], [across, 0])
    assert explorer.values["x"] == x


def test_a_surface_counts_from_where_the_drag_began():
    explorer = toy()
    for now in ([110, 100], [120, 90]):
        pull(explorer, 1, [100, 100], now)
    assert explorer.values["spot"] == pytest.approx((10, 9))
    pull(explorer, 1, [0, 0], [10, -500], gesture=2)
    assert explorer.values["spot"] == pytest.approx((11, 20))
    explorer.reset_button.click()
    assert explorer.values["spot"] == (8, 8)


def test_values_that_do_not_fit_are_refused():
    explorer = toy()
    for spot in [(1, 2, 3), (1, np.nan), "ab", None]:
        with refused("state-shape", "(2,)"):
            explorer.set(spot=spot)
    with refused("unknown-control", "angle", "x, spot, reach"):
        explorer.set(x=2, angle=1)
    assert explorer.values == explorer.defaults


def test_an_error_is_shown_and_then_cleared():
    explorer = toy()
    picture = explorer.player.frame["svg"]
    pull(explorer, 0, [10, 150], [30, 150])
    frame = explorer.player.frame
    assert frame["failed"] and "ZeroDivisionError" in frame["caption"] and frame["svg"] == picture
    assert not explorer.figure.axes[0].lines
    explorer.controls["x"].value = 4
    assert explorer.error is None and "failed" not in explorer.player.frame
    assert explorer.player.frame["caption"] == "1.00"


def test_a_button_sends_the_way_there_and_ends_on_its_target():
    explorer = toy()
    explorer.add_button("go", lambda x, **others: {"x": x + 6.22})
    messages = overheard(explorer)
    explorer.bar.children[-2].click()
    film, last = messages[0]["content"]["film"], messages[1]["state"]["frame"]
    steps = np.diff([10, *(frame["grips"][0]["at"][0] for frame in (*film, last))])
    assert explorer.values["x"] == 7.2 and steps.sum() == pytest.approx(62)
    assert (steps > 0).all() and steps[[0, -1]].max() < steps.max() / 4  # it eases in and out


@pytest.mark.parametrize(
    ("name", "value", "near"),
    [("x", 0.2, {0.3: 0.3, 0.1: 0.1}), ("x", 2.9, {2.8: 2.8}), ("reach", 49, {18: 48})],
)
def test_frames_sent_ahead_are_those_that_would_come_and_change_nothing(name, value, near):
    explorer = toy()
    explorer.controls[name].value = value
    before, messages = (explorer.values, explorer.text), overheard(explorer)
    explorer.send_ahead()
    (message,) = messages
    assert (explorer.values, explorer.text) == before and explorer.error is None
    ahead = dict(message["content"]["ahead"])
    assert list(ahead) == list(near)
    for number, frame in ahead.items():
        explorer.set(**{name: near[number]})
        assert frame == explorer.player.frame


def test_the_stored_output_has_the_frame_and_its_description():
    data, metadata = toy()._repr_mimebundle_()
    still = Image.open(BytesIO(data["image/png"])).convert("RGB")
    assert still.size == (600, 400) and still.getpixel((160, 240)) == (255, 0, 0)
    assert metadata["image/png"] == {"alt": "A dot. -0.50", "width": 300, "height": 200}


def test_its_own_words_are_translated(pseudo):
    explorer, stepper = toy(), pg.widgets.step_through(pg.explain(pg.pca(XY))[:2])
    buttons = [explorer.reset_button, stepper.back, stepper.next, stepper.reset_button]
    said = [repr(explorer), stepper.place.value, *(button.description for button in buttons)]
    assert english(" ".join(said), allowed=["A dot."]) == []


@styled
def sliding(mark, move=lambda x, y: {"x": x}):
    figure, ax = sheet()

    def draw(x):
        mark(ax, x)
        handle(ax, (x, 5), move, "along")
        return ""

    return Explorer(figure, draw, "", x=slider("x", 0, 30, 1))


@pytest.mark.parametrize(
    "mark",
    [
        lambda ax, x, **gid: ax.plot(x, x * (30 - x) / 10, "o", **gid),  # only in mid-course
        lambda ax, x, **gid: ax.text(-x, 1, "a", **gid),
        lambda ax, x, **gid: ax.scatter(1, x, **gid),
        lambda ax, x, **gid: ax.quiver(0, 0, 1, x, angles="xy", scale_units="xy", scale=1, **gid),
    ],
)
def test_a_mark_that_leaves_unannounced_is_caught(mark):
    with pytest.raises(AssertionError):
        assert_sound(sliding(mark))
    assert_sound(sliding(lambda ax, x: mark(ax, x, gid="announced")))


def test_a_handle_that_does_nothing_is_caught():
    def mark(ax, x):
        ax.plot(x, 5, "o")

    assert_sound(sliding(mark))
    with pytest.raises(AssertionError, match="a grip changes nothing"):
        assert_sound(sliding(mark, move=lambda x, y: {"x": 1}))


def test_a_handle_that_can_be_dragged_out_of_sight_is_caught():
    @styled
    def loose(**bounds):
        figure, ax = sheet()

        def draw(spot):
            ax.plot([0, spot[0]], [0, spot[1]])
            handle(ax, spot, lambda x, y: {"spot": (x, y)}, "about")
            return ""

        return Explorer(figure, draw, "", spot=State((5, 5), **bounds))

    assert_sound(loose(low=0, high=20))
    with pytest.raises(AssertionError):
        assert_sound(loose())
