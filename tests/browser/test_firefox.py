"""A lecture in Firefox: slides, a slider, a handle, an edit and the presenter window."""

import pytest

from .firefox import Firefox
from .harness import find_browser
from .walk import STOPS


@pytest.fixture(scope="module")
def firefox(lab, tmp_path_factory):
    program, lesson = find_browser("firefox-esr", "firefox"), lab.lesson(12)
    lab.forget()
    with Firefox.running(program, tmp_path_factory.mktemp("firefox")) as firefox:
        screen = {"width": 1024, "height": 768}
        firefox.open(f"{lab.origin}/lab/tree/{lesson}?token={lab.token}", screen)
        firefox.wait_for(f"course.ready({lesson!r})")
        firefox.click("[data-command='pedagogy:present']")
        firefox.wait_for("course.presenting()")
        firefox.press("r")
        firefox.wait_for("!document.querySelector('.pg-notice').textContent && course.rendered()")
        yield firefox
    lab.stop_kernels()


def go_to(firefox, selector):
    cell = f"course.indexOf(document.querySelector({selector!r}))"
    firefox.evaluate(f"void (course.panel().content.activeCellIndex = {cell})")
    firefox.evaluate("course.frames()")


def test_every_slide_fits(firefox):
    firefox.press("1", "Enter")
    for cell, kind in enumerate(firefox.evaluate("course.types()")):
        if kind in STOPS:
            assert cell in firefox.evaluate("course.shown()")
            seen = firefox.evaluate("course.inspect()")
            assert seen["faults"] == [], seen["heading"]
            firefox.press("PageDown")


def test_a_slider_redraws_its_picture(firefox):
    go_to(firefox, ".pg-explorer .noUi-handle")
    picture = "document.querySelector('.pg-shown .pg-picture').outerHTML"
    firefox.evaluate(f"window.before = {picture}")
    firefox.click(".pg-shown .noUi-handle", drag=40)
    firefox.wait_for(f"{picture} !== window.before")


def test_a_handle_drags_its_slider_along_in_the_themes_ink(firefox):
    go_to(firefox, ".pg-explorer .pg-handle")
    value = "document.querySelector('.pg-shown .noUi-handle').getAttribute('aria-valuenow')"
    firefox.evaluate("course.kernelReplies()")
    firefox.evaluate(f"window.before = {value}")
    firefox.click(".pg-shown .pg-handle", drag=-40)
    firefox.wait_for(f"{value} !== window.before")
    firefox.evaluate("void (document.body.dataset.jpThemeLight = false)")
    ink = "getComputedStyle(document.querySelector('.pg-shown .pg-picture text')).fill"
    assert firefox.evaluate(ink) == "rgb(242, 242, 242)"
    firefox.evaluate("void (document.body.dataset.jpThemeLight = true)")


def test_typing_after_a_save_stays_in_its_cell(firefox):
    go_to(firefox, ".jp-CodeCell .cm-content")
    sources = "course.model().cells.map(cell => cell.source)"
    wanted = firefox.evaluate(sources)
    wanted[firefox.evaluate("course.active()")] = "#x x"
    firefox.press("Enter", "Control+a", "Control+s")
    firefox.wait_for("!course.panel().model.dirty")
    firefox.press(*"#x x", "Escape", *"xdda")
    assert firefox.evaluate(sources) == wanted


def test_the_presenter_window_has_the_notes(firefox):
    before = firefox.windows()
    firefox.press("1", "Enter", "p")
    (window,) = firefox.windows() - before
    firefox.wait_for("document.querySelector('#notes')?.textContent.includes('Ask:')", window)
