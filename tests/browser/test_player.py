"""The player in JupyterLab: dragging, names, themes, zoom, the show and a slow connection."""

import json

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown
from playwright.sync_api import expect

from .harness import PROJECTOR, command, present, press, run_all
from .pictures import WATCH, centre, distant, redrawn, sweep

NAME = "<b>$a$ & $b$"
TOY = f"""
import numpy as np
from pedagogy.plots.style import canvas
from pedagogy.widgets.controls import State, choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks, surface

figure, (left, right) = canvas(800, 300, ncols=2, subplot_kw=dict(xlim=(0, 10), ylim=(0, 10)))
left.set_title("Wide words: illimitable WWW")
left.plot([2, 8], [8, 8], "o", color="red")
name_marks(left, [(2, 8), (8, 8)], [{NAME!r}, "Luis"])

def draw(x, spot, marker):
    left.plot(x, 3, marker, color="black")
    handle(left, (x, 3), lambda x, y: dict(x=x), "along", anywhere=True)
    right.plot(*spot, "o")
    name_marks(right, [spot], [{NAME!r}])
    surface(right, lambda dx, dy: dict(spot=np.add(spot, (dx, dy))), "about")
    return f"x={{x:.1f}} spot={{spot[0]:.0f}},{{spot[1]:.0f}} {{marker}}"

controls = dict(x=slider("x", 0, 10, 5, 0.1), spot=State((5, 5), 0, 10), marker=choice("m", "sD"))
toy = Explorer(figure, draw, "A toy.", **controls)
toy.add_button("Far", lambda **values: dict(x=9.04, spot=(1, 1)))
"""
START = "x=5.0 spot=5,5 s"
HIDDEN = {"jupyter": {"source_hidden": True}}
# Collects in `window.sent` what the widgets tell the kernel.
LISTEN = """() => {
    window.sent = [];
    window.listener ??= (_, {direction, msg}) => {
        if (direction === "send" && msg.header.msg_type === "comm_msg") sent.push(msg.content.data);
    };
    course.panel().sessionContext.session.kernel.anyMessage.connect(window.listener);
}"""


class Toy:
    def __init__(self, page, view=0):
        self.page, self.root = page, page.locator(".pg-explorer").nth(view)
        for part in ("picture", "caption", "handle", "surface", "name"):
            setattr(self, part, self.root.locator(f".pg-{part}"))
        self.slider = self.root.locator(".noUi-handle")

    def at(self, panel, x, y):
        """Where a point of a panel's data is on the screen, going by its clipped marks."""
        left, top, width, height = self.picture.evaluate(
            """(picture, panel) => {
                const axes = picture.children[1].querySelectorAll("svg")[panel].viewBox.baseVal;
                const box = picture.getBoundingClientRect(), scale = box.width / 800;
                const place = [axes.x, axes.y, axes.width, axes.height].map(v => v * scale);
                return [box.x + place[0], box.y + place[1], place[2], place[3]];
            }""",
            panel,
        )
        return left + width * x / 10, top + height * (1 - y / 10)

    def reset(self):
        self.root.get_by_role("button", name="Reset").click()
        expect(self.caption).to_have_text(START)
        self.page.evaluate("course.kernelReplies()")
        return self


def notebook(lab, name):
    cells = [("slide", markdown("# Toy")), ("skip", code(TOY, metadata=HIDDEN))]
    cells += [("slide", code("toy")), ("slide", markdown("line\n\n" * 40)), ("skip", code("toy"))]
    return lab.write(name, cells)


@pytest.fixture(scope="module")
def far(lab):
    with distant(lab) as far:
        yield far


@pytest.fixture(scope="module")
def page(far):
    with far.open(notebook(far, "toy.ipynb")) as page:
        run_all(page)
        yield page
        assert page.errors == page.outside == []


@pytest.fixture
def toy(page):
    page.evaluate("course.reveal(0)")
    return Toy(page).reset()


@pytest.fixture
def devtools(page):
    session = page.context.new_cdp_session(page)
    yield session
    session.detach()  # which ends its emulations


@pytest.fixture
def finger(page, devtools):
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(start, end=None):
        path = [
            [a + (b - a) * i / 8 for a, b in zip(start, end or start, strict=True)]
            for i in range(9)
        ]
        events = [("touchStart", path[0]), *(("touchMove", xy) for xy in path[1:] if end)]
        for kind, (x, y) in events:
            devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
            page.evaluate("course.frames()")
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.evaluate("course.kernelReplies()")

    return touch


@pytest.fixture
def slow(far, toy):
    far.relay.delay = 0.1
    yield toy
    far.relay.delay = 0


def scrolled(page):
    return page.evaluate("course.panel().content.outerNode.scrollTop")


def test_a_handle_follows_the_mouse_and_its_slider_follows_it(page, toy):
    expect(toy.handle).to_have_css("cursor", "grab")
    assert centre(toy.handle) == pytest.approx(toy.at(0, 5, 3), abs=1)
    x, y = centre(toy.handle)
    page.mouse.move(x + 15, y)  # by its rim
    page.mouse.down()
    page.mouse.move(toy.at(0, 7.32, 3)[0] + 15, y, steps=5)
    expect(toy.caption).to_contain_text("x=7.3")  # with the button still down
    expect(toy.slider).to_have_attribute("aria-valuenow", "7.3")
    page.mouse.move(1, 1)
    page.mouse.up()
    expect(toy.caption).to_contain_text("x=0.0")
    page.mouse.move(x, y)
    page.evaluate("course.kernelReplies()")
    expect(toy.caption).to_contain_text("x=0.0")
    page.mouse.click(*toy.at(0, 9, 6))  # anywhere in its panel
    expect(toy.caption).to_contain_text("x=9.0")


def test_a_surface_is_dragged_from_anywhere_and_takes_the_arrow_keys(page, toy):
    sweep(page, toy.at(1, 1, 1), toy.at(1, 4, 3), moves=10)
    expect(toy.caption).to_contain_text("spot=8,7")
    expect(toy.surface).to_be_focused()
    cell = page.evaluate("course.active()")
    press(page, *["Shift+ArrowUp"] * 4)
    expect(toy.caption).to_contain_text("spot=8,10")
    assert page.evaluate("course.active()") == cell


def test_a_finger_drags_a_handle_and_scrolls_elsewhere(page, toy, finger):
    top = scrolled(page)
    finger(centre(toy.handle), toy.at(0, 2, 7))
    expect(toy.caption).to_contain_text("x=2.0")
    finger(toy.at(1, 5, 2), toy.at(1, 3, 5))
    expect(toy.caption).to_contain_text("spot=3,8")
    assert scrolled(page) == top
    finger(toy.at(0, 8, 8))
    expect(toy.name).to_have_text("Luis")
    expect(toy.name).to_be_visible()
    finger(toy.at(0, 8, 1), toy.at(0, 8, 6))
    assert scrolled(page) > top
    expect(toy.caption).to_contain_text("x=2.0")


def test_pointing_names_a_mark_and_lights_its_twin_without_the_kernel(page, toy):
    page.evaluate(LISTEN)
    page.mouse.move(*toy.at(0, 2.1, 8))
    expect(toy.name).to_have_text(NAME)
    rings = [centre(ring) for ring in toy.root.locator(".pg-lit circle").all()]
    assert rings == [pytest.approx(xy, abs=2) for xy in (toy.at(0, 2, 8), toy.at(1, 5, 5))]
    page.mouse.move(*toy.at(0, 5, 8))
    expect(toy.name).to_be_hidden()
    expect(toy.root.locator(".pg-lit circle")).to_have_count(0)
    assert page.evaluate("sent") == []


def test_a_slider_that_follows_a_drag_does_not_answer_back(page, toy):
    page.evaluate(LISTEN)
    sweep(page, centre(toy.handle), toy.at(0, 0.3, 3), moves=30)
    assert {key for message in page.evaluate("sent") for key in message["state"]} == {"drag"}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_button_glides_unless_motion_is_unwelcome(page, toy, motion):
    page.emulate_media(reduced_motion=motion)
    toy.root.evaluate(WATCH)
    page.evaluate(LISTEN)
    toy.root.get_by_role("button", name="Far").click()
    expect(toy.caption).to_have_text("x=9.0 spot=1,1 s")
    expect(toy.caption).not_to_have_attribute("aria-busy", "true")
    assert (page.evaluate("drawn") == 1) == (motion == "reduce")
    page.evaluate("course.kernelReplies()")
    assert len(page.evaluate("sent")) == 1  # the click: the slider had nothing to round


def test_a_second_view_shows_and_moves_the_same_explorer(page, toy):
    page.evaluate("course.reveal(4)")
    other = Toy(page, view=1)
    other.picture.scroll_into_view_if_needed()
    sweep(page, centre(other.handle), other.at(0, 1, 3), moves=3)
    expect(toy.caption).to_contain_text("x=1.0")
    assert toy.picture.inner_html() == other.picture.inner_html()


def test_ink_and_paper_follow_the_theme_at_once(page, toy):
    ink, red = toy.picture.locator("text").first, toy.picture.locator("circle").first
    for theme, colour in [("Dark", "rgb(242, 242, 242)"), ("Light", "rgb(0, 0, 0)")]:
        command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(ink).to_have_css("fill", colour)
        expect(red).to_have_css("fill", "rgb(255, 0, 0)")
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def test_text_keeps_its_width_in_any_font(toy):
    title = toy.picture.get_by_text("Wide words")
    widths = []
    for font in ("monospace", "serif", ""):
        toy.picture.evaluate("(picture, font) => picture.style.fontFamily = font", font)
        widths.append(title.bounding_box()["width"])
    assert widths == pytest.approx([widths[-1]] * 3, rel=0.02)


@pytest.mark.parametrize(("width", "height", "zoom"), [(640, 900, 3), (1900, 500, 1)])
def test_it_fills_its_cell_up_to_the_screens_height(page, toy, devtools, width, height, zoom):
    screen = {"width": width, "height": height, "deviceScaleFactor": zoom, "mobile": False}
    devtools.send("Emulation.setDeviceMetricsOverride", screen)
    page.evaluate("course.frames()")
    toy.picture.scroll_into_view_if_needed()
    box, cell = toy.picture.bounding_box(), toy.root.bounding_box()
    assert box["width"] == pytest.approx(min(cell["width"], 0.68 * height * 8 / 3), abs=5)
    sweep(page, centre(toy.handle), toy.at(0, 8, 3), moves=3)
    expect(toy.caption).to_contain_text("x=8.0")
    devtools.send("Emulation.clearDeviceMetricsOverride")
    page.set_viewport_size(PROJECTOR)


def test_in_the_show_it_fills_the_slide_and_dragging_stays_on_it(page, toy, finger):
    page.set_viewport_size({"width": 1920, "height": 1080})
    present(page, 2)
    seen = page.evaluate("course.inspect()")
    assert seen["faults"] == [] and seen["size"] == pytest.approx(1, abs=0.001)
    assert toy.picture.bounding_box()["width"] > 0.9 * 1920
    sweep(page, centre(toy.handle), toy.at(0, 1, 3), moves=5)
    expect(toy.caption).to_contain_text("x=1.0")
    finger(toy.at(1, 8, 5), toy.at(1, 4, 5))
    expect(toy.caption).to_contain_text("spot=1,5")
    toy.surface.focus()
    with redrawn(toy.picture):
        assert press(page, "ArrowRight") == [2]

    page.locator(".pg-shown .jp-InputArea").evaluate("code => code.style.height = '330px'")
    page.evaluate("course.frames()")
    assert page.evaluate("course.inspect()")["size"] == pytest.approx(1, abs=0.001)
    assert toy.picture.evaluate("picture => picture.clientHeight") < 300  # it gave way instead
    page.locator(".pg-shown .jp-InputArea").evaluate("code => code.style.height = ''")
    command(page, "pedagogy:present")
    page.set_viewport_size(PROJECTOR)


@pytest.mark.parametrize("what", ["slider", "handle"])
def test_a_slow_connection_leaves_no_backlog(page, slow, what):
    slow.root.evaluate(WATCH)
    start = centre(getattr(slow, what))
    sweep(page, start, (start[0] + 250, start[1]))
    expect(slow.caption).to_contain_text("x=10.0")
    assert page.evaluate("drawn") > 1 and page.evaluate("late") <= 2


@pytest.mark.parametrize(("control", "said"), [(".noUi-handle", "x=5.2"), ("select", " s")])
def test_the_next_frame_is_shown_before_python_hears_of_the_key(page, far, toy, control, said):
    first, second = ("ArrowRight",) * 2 if control != "select" else ("ArrowDown", "ArrowUp")
    page.evaluate(LISTEN)
    with redrawn(toy.picture):
        toy.root.locator(control).press(first)
    page.wait_for_function("sent.some(message => message.content === 'rested')")
    page.evaluate("course.kernelReplies()")
    with far.relay.gate:  # nothing reaches Python
        toy.root.locator(control).press(second)
        expect(toy.caption).to_contain_text(said)
        early = toy.picture.inner_html()
    page.evaluate("course.kernelReplies()")
    assert toy.picture.inner_html() == early


def test_a_saved_notebook_has_the_still_and_nothing_of_the_player(page, far, toy):
    command(page, "docmanager:save")
    saved = (far.folder / "toy.ipynb").read_text(encoding="utf-8")
    (output,) = json.loads(saved)["cells"][2]["outputs"]
    assert output["metadata"]["image/png"]["alt"] == f"A toy. {START}"
    assert "<svg" not in saved and "_esm" not in saved
