"""Moving through the show: the keys that docs/presenting.md describes do what it says."""

import pytest
from playwright.sync_api import expect

from .decks import small_deck
from .harness import button, command, present, press, run_all, say


@pytest.fixture(scope="module")
def opened(lab):
    with lab.open(lab.write("keys.ipynb", small_deck())) as page:
        run_all(page)
        yield page
        assert page.errors == page.outside == []


@pytest.fixture
def page(opened):
    present(opened)
    yield opened
    if opened.evaluate("course.presenting()"):
        command(opened, "pedagogy:present")


@pytest.mark.parametrize(
    "on, back", [("Space", "Shift+Space"), ("ArrowRight", "ArrowLeft"), ("PageDown", "PageUp")]
)
def test_each_press_shows_something_new(page, on, back):
    assert press(page) == [0, 1]
    assert [press(page, on) for _ in range(3)] == [[0, 1, 4, 5], [6, 7], [9, 10]]
    expect(page.locator(".pg-counter")).to_have_text("3 / 4")
    assert [press(page, back) for _ in range(3)] == [[6, 7], [0, 1, 4, 5], [0, 1]]


def test_the_ends_are_announced(page):
    assert press(page, "End", "Space", "Space") == [11, 12]
    expect(page.locator(".pg-notice")).to_have_text(say(page, "lastSlide"))
    assert press(page, "Home", "PageUp") == [0, 1]
    expect(page.locator(".pg-notice")).to_have_text(say(page, "firstSlide"))


@pytest.mark.parametrize("control", [".noUi-handle", "select", "[type=text]", ".cm-content"])
def test_a_clicker_moves_on_from_any_control(page, control):
    press(page, "2", "Enter")
    page.locator(f".pg-shown.jp-CodeCell {control}").focus()
    assert press(page, "PageDown") == [9, 10]


def test_arrow_keys_move_a_clicked_slider_and_not_the_slide(page):
    press(page, "2", "Enter")
    handle = page.locator(".noUi-handle")
    value = float(handle.get_attribute("aria-valuenow"))
    handle.click()
    assert press(page, "ArrowRight") == [6, 7]
    expect(handle).to_have_attribute("aria-valuenow", str(value + 1))
    assert press(page, "Space") == [9, 10]


def test_the_widgets_work_by_keyboard_alone(page):
    press(page, "2", "Enter")
    menu, text = page.locator(".pg-shown select"), page.locator(".pg-shown [type=text]")
    for _ in range(6):
        if not menu.evaluate("menu => menu === document.activeElement"):
            press(page, "Tab")
    assert press(page, "ArrowDown", "Tab", *"big 2", "Enter") == [6, 7]
    expect(menu).to_have_value("two")
    expect(text).to_have_value("big 2")
    assert press(page, "Escape", "Space") == [9, 10]


def test_jump_by_number(page):
    assert press(page, "3", "Enter") == [9, 10]
    assert press(page, "1", "2", "Enter") == [9, 10]
    expect(page.locator(".pg-notice")).to_have_text(say(page, "noSuchSlide", number=12))
    assert press(page, "2", "Escape") == [9, 10]


def test_jump_from_the_list(page):
    page.locator(".pg-counter").click()
    entries = page.locator(".pg-contents ol button")
    expect(entries.nth(1).locator("math")).to_be_visible()
    entries.get_by_text("Last").click()
    assert press(page) == [11, 12]
    assert press(page, "g", "ArrowUp", "Enter") == [9, 10]
    assert press(page, "g", "ArrowUp", "Escape") == [9, 10]
    assert press(page, "PageUp") == [6, 7]


def test_the_buttons_move_and_leave(page):
    for name, shown in [("next", [0, 1, 4, 5]), ("next", [6, 7]), ("back", [0, 1, 4, 5])]:
        button(page, name).click()
        assert press(page) == shown
    button(page, "fullScreen").click()
    page.wait_for_function("document.fullscreenElement")
    button(page, "leave").click()
    page.wait_for_function("!document.fullscreenElement && !course.presenting()")


def test_a_blank_screen_comes_back_on_the_same_slide(page):
    slide = page.screenshot(clip=(corner := {"x": 0, "y": 0, "width": 300, "height": 100}))
    press(page, "b")
    assert page.screenshot(clip=corner) != slide
    assert press(page, "PageDown") == [0, 1]
    assert page.screenshot(clip=corner) == slide


@pytest.mark.parametrize("cell, shown", [(5, [0, 1, 4, 5]), (8, [6, 7]), (10, [9, 10])])
def test_the_command_starts_and_leaves_at_the_active_cell(opened, cell, shown):
    opened.evaluate("cell => { course.panel().content.activeCellIndex = cell }", cell)
    command(opened, "pedagogy:present")
    assert press(opened) == shown
    (first, _) = press(opened, "PageDown")
    command(opened, "pedagogy:present")
    assert not opened.evaluate("course.presenting()")
    assert opened.evaluate("course.active()") == first
