"""Recorded explorers, with no Python behind them."""

from unittest import mock

import ipywidgets as w
import pytest
from playwright.sync_api import expect

import pedagogy as pg
from pedagogy.plots.style import canvas
from pedagogy.widgets import recording
from pedagogy.widgets.explorer import Explorer

from .replays import show_replays

WIDE, PHONE = {"width": 1000, "height": 2400}, {"width": 390, "height": 3000}
SAME = """(node, svg) => {
    const fresh = node.cloneNode();
    fresh.innerHTML = svg;
    return fresh.innerHTML === node.innerHTML;
}"""


@pytest.fixture(scope="module")
def live():
    ticked = Explorer(canvas(200, 100)[0], lambda on: str(on), "A toy.", on=w.Checkbox())
    line, cloud, points = pg.widgets.fit_line, pg.widgets.widest_shadow, pg.widgets.stretch_circle
    return {"line": line(), "cloud": cloud(), "points": points(), "ticked": ticked}


@pytest.fixture(scope="module")
def recordings(live):
    with mock.patch.object(recording, "MOST_FRAMES", 60):  # the line turns in steps of 10°
        return {name: recording.record(explorer) for name, explorer in live.items()}


@pytest.fixture
def page(browser, recordings, request):
    errors, screen = [], getattr(request, "param", WIDE)
    with browser.new_page(viewport=screen, has_touch=True) as page:
        page.on("pageerror", lambda error: errors.append(error))
        show_replays(page, recordings)
        yield page
    assert errors == []


def expect_caption(page, live, name, **values):
    caption = live[name].layers(live[name].values | values)[1]["caption"]
    expect(page.locator(f"#{name} .pg-caption")).to_have_js_property("innerHTML", caption)


def middle(locator):
    box = locator.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def drag(page, start, end):
    page.mouse.move(start.real, start.imag)
    page.mouse.down()
    page.mouse.move(end.real, end.imag, steps=3)
    page.mouse.up()


def reset(page, name):
    page.locator(f"#{name} button").last.click()


def test_keys_move_every_kind_of_control_and_reset_brings_it_back(page, live):
    label = live["line"].controls["angle"].description
    slider = page.locator("#line").get_by_role("slider", name=label)
    slider.press("ArrowRight")
    page.locator("#line select").press("ArrowDown")
    expect(slider).to_have_attribute("aria-valuetext", "40")
    expect_caption(page, live, "line", angle=40, residuals="perpendicular")
    svg = live["line"].layers({"angle": 40, "residuals": "perpendicular"})[1]["svg"]
    assert page.locator("#line .pg-picture > g").nth(1).evaluate(SAME, svg)
    reset(page, "line")
    expect(page.locator("#line .pg-readout")).to_have_text("30")
    expect_caption(page, live, "line")
    page.locator("#ticked").get_by_role("checkbox").press("Space")
    expect_caption(page, live, "ticked", on=True)


@pytest.mark.parametrize("page", [WIDE, PHONE], indirect=True)
def test_handles_drag_as_they_do_in_the_notebook(page, live):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    right, left, rider = (middle(each) for each in page.locator("#line .pg-handle").all())
    centre = (right + left) / 2
    drag(page, right, centre - abs(right - centre))  # past the upright, where its twin takes over
    expect_caption(page, live, "line", angle=0)
    level = middle(page.locator("#line .pg-handle").last)
    drag(page, level, level - 2 * (rider - level).real - 40j)  # only across counts on the curve
    expect_caption(page, live, "line", angle=-60)


def test_a_surface_turns_the_cloud_round_and_round_and_a_button_finds_the_widest(page, live):
    surface, turn = page.locator("#cloud .pg-surface"), page.locator("#cloud input").first
    width = surface.bounding_box()["width"]  # half a turn
    drag(page, middle(surface), middle(surface) + 2 * width)
    expect(turn).to_have_attribute("aria-valuetext", "50")
    drag(page, middle(surface), middle(surface) + width * 117 / 180)
    expect_caption(page, live, "cloud", turn=-67)
    page.locator("#cloud button").first.click()
    expect_caption(page, live, "cloud", turn=-67, tilt=36)
    expect(page.locator("#cloud .pg-readout")).to_have_text(["-67", "36"])


def test_points_move_one_at_a_time_by_key(page):
    handles = page.locator("#points .pg-handle")
    homes = [middle(each) for each in handles.all()]

    def moved():
        return [i for i, each in enumerate(handles.all()) if abs(middle(each) - homes[i]) > 1]

    handles.nth(0).press("ArrowLeft")
    assert moved() == [0]
    handles.nth(3).press("ArrowRight")
    assert moved() == [3]
    reset(page, "points")
    assert moved() == []


@pytest.mark.parametrize("page", [PHONE], indirect=True)
def test_a_tap_names_a_mark_in_both_rows_of_a_folded_picture(page):
    expect(page.locator("#cloud .pg-fold-note")).to_be_visible()
    mark = middle(page.locator("#cloud .pg-picture > g:nth-child(2) circle").first)
    page.touchscreen.tap(mark.real, mark.imag)
    expect(page.locator("#cloud .pg-name")).to_be_visible()
    above, below = map(middle, page.locator("#cloud .pg-lit circle").all())
    assert abs(above - mark) < 3 and below.imag > above.imag + 100
    page.set_viewport_size(WIDE)
    expect(page.locator("#cloud .pg-fold-note")).to_be_hidden()


def test_ink_is_light_on_a_dark_page(page):
    words = page.locator("#line .pg-picture text").first
    expect(words).to_have_css("fill", "rgb(0, 0, 0)")
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    expect(words).to_have_css("fill", "rgb(242, 242, 242)")
