"""The whole course as web pages, in every language, opened from the disk with no network."""

import json
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from pedagogy import locale
from pedagogy.cli import main
from pedagogy.course import lessons
from pedagogy.course.refresh import read
from pedagogy.course.web.answers import exercises_in
from pedagogy.exercises.catalogue import find
from pedagogy.exercises.key import floats

from . import axe
from .firefox import Firefox
from .harness import PROJECTOR, TIMEOUT, find_browser

PHONE = {"width": 390, "height": 844}
LESSONS = {
    f"{'' if language == 'en' else f'{language}/'}{path.stem}.html": path
    for language in locale.languages()
    for path in lessons.lessons(lessons.source(language))
}
FIRST, SECOND, *_ = LESSONS
CONTENTS = sorted({str(Path(name).with_name("index.html").as_posix()) for name in LESSONS})
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
# Where a click on the link would lead. The test goes there itself, to know when it arrives.
FOLLOW_HOME = """new Promise((resolve) => {
  addEventListener("click", (event) => resolve(event.preventDefault() ?? event.target.href));
  document.querySelector(".home").click();
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("las páginas")
    main(["html", str(folder), "--original"])
    return folder


@pytest.fixture(scope="module")
def axe_script(tmp_path_factory):
    return axe.script(tmp_path_factory.mktemp("axe"))


@contextmanager
def reader(browser, before="", viewport=PHONE, **options):
    """A new reader's page, and its faults: errors thrown, and requests to a network."""
    faults = []
    with browser.new_page(viewport=viewport, reduced_motion="reduce", **options) as page:
        page.set_default_timeout(TIMEOUT)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.add_init_script(before)
        page.add_init_script(path=Path(__file__).with_name("pages.js"))
        yield page, faults


@contextmanager
def opened(browser, path, *arguments, **options):
    with reader(browser, *arguments, **options) as (page, faults):
        page.goto(path.as_uri())
        yield page
    assert faults == []


@pytest.fixture(scope="module")
def phone(browser):
    with reader(browser, "localStorage.clear()") as page_and_faults:
        yield page_and_faults


def answer(page, name):
    """Give the right answer, or tick a coding exercise."""
    right, exercise = find(name).answer, page.locator(f'[data-exercise="{name}"]')
    if callable(right):
        return exercise.locator("input").check()
    if isinstance(right, str | set):
        for choice in [right] if isinstance(right, str) else right:
            exercise.locator(f'input[value="{choice}"]').check()
    else:
        for box, x in zip(exercise.locator("input").all(), np.ravel(floats(right)), strict=True):
            box.fill(f"{x:.6g}")
    exercise.locator("input").last.press("Enter")
    return expect(exercise.locator(".pg-reply")).to_have_attribute("data-id", "right")


def visibility(page, selector):
    each = "s => [...document.querySelectorAll(s)].map(node => node.checkVisibility())"
    return page.evaluate(each, selector)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_on_a_phone(phone, site, axe_script, name):
    """Twins get opposite themes."""
    theme = ["light", "dark"][(int(LESSONS[name].name[:2]) + ("/" in name)) % 2]
    cells = [cell for cell in read(LESSONS[name]).cells if cell.cell_type == "code"]
    exercises = [exercise for cell in cells for exercise in exercises_in(cell)]
    widgets = sum(
        o.get("metadata", {}).get("pedagogy") is not None for c in cells for o in c.outputs
    )
    page, faults = phone
    faults.clear()
    page.emulate_media(color_scheme=theme)
    page.goto((site / name).as_uri())
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    assert page.locator(".explorer, .stepper, .live").count() == widgets
    assert page.locator(".pg-exercise form:not([hidden])").count() == len(exercises)
    answer(page, exercises[0])
    page.keyboard.press("Tab")  # which wakes every explorer
    expect(page.locator(".explorer > img")).to_have_count(0)
    assert page.evaluate("pages.idleControls()") == []
    assert page.evaluate("pages.missedSteps()") == []
    page.evaluate("pages.unfold()")
    assert fits(page)
    page.evaluate("pages.hollow()")
    assert axe.violations(page, axe_script) == [] == faults


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_light_and_its_links_lead_somewhere(site, name):
    path = site / name
    page = BeautifulSoup(path.read_text("utf-8"), "html.parser")

    def size(selector, attribute):
        files = (path.parent / unquote(tag[attribute]) for tag in page.select(selector))
        return sum(file.stat().st_size for file in files)

    first = path.stat().st_size + size("script[src]", "src") + size("link:not([hreflang])", "href")
    assert first <= 1e6 and first + size("[data-recording]", "data-recording") <= 4e6
    for link in page.select("a[href]:not([href^=http])"):
        assert (path.parent / unquote(link["href"].partition("#")[0])).exists(), link
    assert all(image["alt"] for image in page.select("main img"))
    assert len(page.select("link[hreflang]")) == len(CONTENTS) - 1
    handed = json.loads((path.parent / unquote(page.select_one(".files a")["href"])).read_bytes())
    assert "notes" not in [
        c["metadata"].get("slideshow", {}).get("slide_type") for c in handed["cells"]
    ]


@pytest.mark.parametrize("theme, viewport", [("light", PHONE), ("dark", PROJECTOR)])
@pytest.mark.parametrize("name", CONTENTS)
def test_the_contents_and_their_search(browser, site, axe_script, name, theme, viewport):
    with opened(browser, site / name, viewport=viewport, color_scheme=theme) as page:
        facts = page.locator(".facts > :first-child").all_inner_texts()
        assert all(30 <= int(fact.split()[0]) <= 45 for fact in facts[1:])
        page.get_by_role("searchbox").fill("bray-curtis")
        expect(page.locator(".found mark").first).to_have_text("Bray–Curtis")
        page.get_by_role("searchbox").fill("KÁISER")
        expect(page.locator(".found mark").first).to_have_text("Kaiser")
        assert fits(page) and axe.violations(page, axe_script) == []
        page.locator(".found a").first.click()
        page.wait_for_url("**/08_*.html#*")
        expect(page.locator(":target")).to_be_in_viewport()


@pytest.mark.parametrize("before", ["", NO_STORAGE], ids=["stored", "carried"])
def test_progress_and_theme_follow_the_reader(browser, site, before):
    def follow(link, address):
        page.locator(link).first.click()
        page.wait_for_url(f"**/{address}")

    with opened(browser, site / FIRST, before) as page:
        answer(page, "00-warm-up")
        expect(page.locator(".finish input")).to_be_checked()
        page.locator(".theme").click()
        follow(".home", "index.html")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        expect(page.locator("li:has(.finished:visible)")).to_have_attribute("data-lesson", "00")
        follow(".resume", SECOND)
        page.locator(".finish input").check()
        follow("[rel=prev]", FIRST)
        page.locator(".finish input").uncheck()
        follow(".home", "index.html")
        for twin in set(CONTENTS) - {"index.html"}:
            follow(f"a[href='{twin}']", twin)
        if not before:
            page.reload()
        expect(page.locator("li:has(.finished:visible)")).to_have_attribute("data-lesson", "01")


def test_firefox_replays_and_keeps_progress_between_files(site, tmp_path):
    with Firefox.running(find_browser("firefox-esr", "firefox"), tmp_path) as firefox:
        firefox.open((site / FIRST).as_uri(), PROJECTOR)
        firefox.evaluate("document.querySelector('.explorer').scrollIntoView()")
        firefox.wait_for("!!document.querySelector('.pg-caption')?.textContent")
        firefox.evaluate("document.querySelector('.finish input').click()")
        address = firefox.evaluate(FOLLOW_HOME)
        firefox.open(address, PROJECTOR)
        assert firefox.evaluate("!document.querySelector('.finished').hidden && !location.search")


def test_the_keyboard_skips_the_bar_and_turns_the_steps(browser, site, axe_script):
    (path,) = site.glob("05_*.html")
    with opened(browser, path, viewport=PROJECTOR) as page:
        page.keyboard.press("Tab")
        expect(page.locator(".skip")).to_be_in_viewport()
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_be_focused()
        page.locator("[data-move='1']").press("Enter")
        expect(page.locator(".step").nth(1)).to_be_visible()
        expect(page.locator(".step:visible")).to_have_count(1)
        expect(page.locator(".outline a").first).to_be_visible()
        assert fits(page) and axe.violations(page, axe_script) == []


def test_a_notebook_is_saved_and_not_shown(browser, site):
    with opened(browser, site / FIRST) as page:
        with page.expect_download() as saving:
            page.locator(".files a").click()
        name = saving.value.suggested_filename
        assert name == LESSONS[FIRST].name
        assert saving.value.path().read_bytes() == (site / "download" / name).read_bytes()


def test_a_lost_recording_leaves_its_picture_and_says_so(browser, site):
    with browser.new_page() as page:
        page.route("**/recordings/*", lambda route: route.abort())
        page.goto((site / FIRST).as_uri())
        page.locator(".explorer").scroll_into_view_if_needed()
        expect(page.locator(".explorer .notice")).to_be_visible()
        expect(page.locator(".explorer img")).to_be_visible()


def test_without_scripts_the_pages_read_from_first_to_last(browser, site):
    with opened(browser, site / "index.html", java_script_enabled=False) as page:
        link = page.locator(".lessons a").first
        for name in (name for name in LESSONS if "/" not in name):
            link.click()
            page.wait_for_url(f"**/{name}")
            assert fits(page)
            assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
            assert all(visibility(page, ".step, main img"))
            assert not any(visibility(page, "button, input"))
            link = page.locator("a[rel=next]")
        assert link.count() == 0
