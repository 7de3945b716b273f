"""Speaker notes are in the presenter window, and out of a reader's way."""

import re

import pytest
from nbformat.v4 import new_markdown_cell as markdown
from playwright.sync_api import expect

from .decks import notes, small_deck
from .harness import button, command, present, press, run_all, say


@pytest.fixture
def page(lab):
    with lab.open(lab.write("notes.ipynb", small_deck())) as page:
        yield page
        assert page.errors == []
    for window in lab.context.pages:
        window.close()


def presenter_window(page):
    with page.expect_popup() as opening:
        page.keyboard.press("p")
    return opening.value


def test_the_presenter_window_follows_and_drives_the_show(lab, page):
    requests = []
    run_all(page)
    present(page)
    window = presenter_window(page)
    window.on("request", lambda request: requests.append(request.url))
    window.reload()
    expect(window.locator("#notes")).to_have_text("The first secret", use_inner_text=True)
    expect(window.locator("#next math")).to_be_visible()
    expect(window.locator("#next")).to_have_text("Widgets and λ1")
    expect(window.locator("#clock")).to_have_text(re.compile(r"\d:\d\d"))
    expect(window.locator("#elapsed")).not_to_have_text(say(page, "elapsed", time="0:00"))
    expect(page.get_by_text("The first secret").filter(visible=True)).to_have_count(0)

    press(page, "2", "Enter")
    expect(window.locator("#notesLabel")).to_have_text(say(page, "notesAhead", number=4))
    window.keyboard.press("PageDown")  # A clicker talks to whichever window has the focus.
    expect(page.locator(".pg-counter")).to_have_text("3 / 4")
    button(window, "next").click()
    expect(window.locator("#notesLabel")).to_have_text(say(page, "ownNotes"))
    expect(window.locator("#notes mfrac")).to_be_visible()
    expect(window.locator("#notes")).to_have_text("The last secret is ab.")
    expect(window.locator("#nextLabel")).to_have_text(say(page, "endOfLesson"))

    command(page, "docmanager:save")
    assert page.locator(".jp-Dialog").count() == 0
    assert requests
    assert all(url.startswith(f"{lab.origin}/lab/extensions/pedagogy/") for url in requests)


def test_the_presenter_window_outlasts_a_reload_and_a_pause(lab, page):
    present(page, 9)
    presenter_window(page).close()
    assert press(page, "PageUp") == [6, 7]
    window = presenter_window(page)
    expect(window.locator("#counter")).to_have_text("2 / 4")
    page.reload()
    page.wait_for_function("course.presenting()")
    press(page, "PageDown")
    expect(window.locator("#counter")).to_have_text("3 / 4")
    press(page, "Escape")
    expect(window.locator("#notice")).to_have_text(say(page, "stopped"))
    present(page)
    press(page, "p")
    expect(window.locator("#counter")).to_have_text("1 / 4")
    assert lab.context.pages == [page, window]


def test_a_blocked_pop_up_is_explained(page):
    page.evaluate("() => { window.open = () => null }")
    present(page)
    press(page, "p")
    expect(page.locator(".pg-notice")).to_have_text(say(page, "popUpBlocked"))
    assert press(page, "Space") == [0, 1, 4, 5]


def test_markup_in_notes_and_titles_is_sanitised(lab):
    markup = '<b>bold</b> <img src="data:," onerror="ran = 1"><script>ran = 1</script>'
    cells = [("slide", markdown(f"# A {markup}")), notes(f"1 < 2\n\n{markup}")]
    cells += [("slide", markdown(f"# B {markup}"))]
    with lab.open(lab.write("markup.ipynb", cells)) as page:
        present(page)
        with presenter_window(page) as window:
            expect(window.locator("b")).to_have_count(3)
            expect(window.locator("#notes")).to_contain_text("1 < 2")
            assert window.locator("body script, [onerror]").count() == 0
            press(page, "g")
            expect(page.locator(".pg-contents b")).to_have_count(2)
            assert page.evaluate("window.ran") is window.evaluate("window.ran") is None


def test_a_reader_meets_no_notes_until_asking(page):
    folds = page.get_by_text("Speaker notes", exact=True)
    expect(folds).to_have_count(2)
    expect(folds.first).to_be_hidden()
    page.locator(".jp-RenderedMarkdown").get_by_text("With the first").click()
    for key, cell in [("Shift+Enter", 3), ("ArrowUp", 1), ("Shift+ArrowDown", 3), ("j", 4)]:
        press(page, key)
        page.wait_for_function("cell => course.active() === cell", arg=cell)
        expect(page.locator(".jp-Cell.jp-mod-active")).to_be_focused()
    run_all(page)
    assert page.evaluate("course.active()") == 12

    page.get_by_role("menuitem", name="View").click()
    page.get_by_text(say(page, "showNotes")).click()
    expect(folds.last).to_be_visible()
    present(page, 11)
    assert press(page) == [11, 12]


def test_a_note_does_not_vanish_as_its_author_makes_it(page):
    page.evaluate("course.panel().content.activeCellIndex = 1")
    page.evaluate("course.setType(1, 'notes')")
    page.evaluate("course.frames()")
    expect(page.locator(".jp-Cell").nth(1)).to_be_visible()
