"""Slides fill any screen, shrink when they grow, and follow the mouse at any scale."""

import pytest
from playwright.sync_api import expect

from .decks import small_deck
from .harness import present, press, run_all

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]


@pytest.fixture(scope="module")
def page(lab):
    with lab.open(lab.write("fitting.ipynb", small_deck())) as page:
        run_all(page)
        present(page)
        yield page


@pytest.fixture(params=SCREENS, ids=str)
def width(request, page):
    width, height = request.param
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("course.frames()")
    return width


def test_the_slide_spans_the_screen_and_its_type_grows_with_it(page, width):
    press(page, "3", "Enter")
    cell = page.locator(".pg-shown.jp-CodeCell").bounding_box()
    assert cell["x"] > 0 and 0.9 * width < cell["width"] < width - cell["x"]
    line = page.locator(".pg-shown .cm-line:visible").bounding_box()
    assert 0.016 < line["height"] / width < 0.022


def test_a_slider_stays_under_the_mouse(page, width):
    press(page, "2", "Enter")
    handle, track = page.locator(".noUi-handle"), page.locator(".noUi-base").bounding_box()
    for value in (20, 90):
        handle.hover()
        page.mouse.down()
        page.mouse.move(track["x"] + track["width"] * value / 100, track["y"], steps=4)
        page.mouse.up()
        assert float(handle.get_attribute("aria-valuenow")) == pytest.approx(value, abs=1)


def test_a_click_puts_the_cursor_where_it_points(page, width):
    press(page, "2", "Enter")
    word = page.locator(".pg-shown .cm-content").get_by_text("'two'")
    word.click(position={"x": 1, "y": 5})
    cursor = page.locator(".pg-shown .cm-cursor").bounding_box()
    assert cursor["x"] == pytest.approx(word.bounding_box()["x"], abs=3)
    press(page, "r")
    expect(page.locator(".pg-shown .cm-content:visible")).to_contain_text("r'two'")
    press(page, "Backspace", "Escape")


@pytest.mark.parametrize(
    "source", ["print(*range(45), sep='\\n')", f"x = '{'wide ' * 35}'"], ids=["tall", "wide"]
)
def test_a_slide_that_grows_shrinks_to_fit_and_recovers(page, width, source):
    def run(source):
        press(page, "Enter", "Control+a")
        page.keyboard.insert_text(source)
        press(page, "Control+Enter")
        expect(page.locator(".pg-busy")).to_have_count(0)
        page.evaluate("course.frames()")
        return page.evaluate("course.inspect()")

    press(page, "4", "Enter")
    grown = run(source)
    assert 0.3 < grown["size"] < 0.8
    assert [fault for fault in grown["faults"] if not fault.startswith("shrinks")] == []
    assert run("'end'")["size"] == pytest.approx(1, abs=0.01)


def test_an_endless_output_scrolls(page):
    press(page, "4", "Enter", "Enter", "Control+a")
    page.keyboard.insert_text("print(*range(300), sep='\\n')")
    press(page, "Control+Enter")
    expect(page.locator(".pg-shown .jp-OutputArea")).to_contain_text("299")
    page.evaluate("course.frames()")
    expect(page.locator(".pg-shown h2")).to_be_in_viewport()
    page.locator(".pg-shown h2").hover()
    page.mouse.wheel(0, 10_000)
    expect(page.locator(".pg-shown h2")).not_to_be_in_viewport()
    assert press(page, "PageUp") == [9, 10]
    expect(page.locator(".pg-shown h2")).to_be_in_viewport()
