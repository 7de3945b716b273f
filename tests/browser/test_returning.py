"""`pedagogy lab` opens where the student was, and offers a newer edition beside their work."""

import nbformat
from playwright.sync_api import expect

from pedagogy.course import editions, lessons

from .harness import FRONT, Lab, button, command, say, wait_until_ready

FIRST_LESSON = "00_start_here.ipynb"

BANNER = f"{FRONT} .pg-edition"


def leave_bookmark(page, action):
    def is_bookmark(response):
        sent = response.request.post_data_json if "/api/workspaces/" in response.url else None
        return sent and "Jos" in sent["data"].get("pedagogy:bookmark", {}).get("path", "")

    with page.expect_response(is_bookmark):
        action()


def test_it_returns_to_the_lesson_unless_that_is_gone(browser, tmp_path):
    mine = "03 de José, 100% #1.ipynb"
    with Lab.running(browser, tmp_path) as lab, lab.open(FIRST_LESSON, lab.start) as page:
        command(page, "docmanager:open", path=lab.lesson(3))
        wait_until_ready(page, lessons.lessons(lab.folder)[3].name)
        rename = "name => course.panel().context.rename(name)"
        leave_bookmark(page, lambda: page.evaluate(rename, mine))

    with Lab.running(browser, tmp_path) as lab, lab.open(mine, lab.start, afresh=False) as page:
        expect(page.locator(f"{FRONT} h1")).to_contain_text("03")

    (lab.folder / mine).unlink()
    with (
        Lab.running(browser, tmp_path) as lab,
        lab.open(FIRST_LESSON, lab.start, afresh=False) as page,
    ):
        expect(page.locator(f"{FRONT} h1")).to_contain_text("00")
        expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_an_older_lesson_offers_the_new_edition_beside_it(lab):
    path = lab.folder / lab.lesson(0)
    notebook = nbformat.read(path, 4)
    del notebook.metadata["pedagogy"]
    notebook.cells.append(nbformat.v4.new_markdown_cell("My own words"))
    nbformat.write(notebook, path)
    mine = path.read_bytes()
    with lab.open(path.name) as page:
        new = f"edition-2/{path.name}"
        for _ in range(2):  # The second time finds the copy, with whatever was saved in it.
            expect(page.locator(BANNER)).to_contain_text(say(page, "olderEdition"))
            button(page, "newEdition").click()
            wait_until_ready(page, new)
            page.evaluate("course.panel().model.sharedModel.addCell({cell_type: 'code'})")
            command(page, "docmanager:save")
            expect(page.locator(BANNER)).to_be_hidden()
            command(page, "docmanager:open", path=path.name)
        page.locator(BANNER).get_by_role("button", name=say(page, "decline")).click()
        expect(page.locator(BANNER)).to_be_hidden()
    assert path.read_bytes() == mine
    assert len(nbformat.read(lab.folder / new, 4).cells) == len(notebook.cells) + 1
    assert editions.older(lab.folder / "edition-2") == []
    lab.lesson(0)


def test_the_editions_need_the_token(lab, browser):
    with browser.new_context() as stranger:
        for send in (stranger.request.get, stranger.request.post):
            assert send(f"{lab.origin}/pedagogy/edition").status == 403
