"""A lesson and its widgets say whether they are alive, and one click makes them so."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from playwright.sync_api import expect

from pedagogy.course.refresh import WIDGET_VIEW, refresh

from .decks import widget_lesson
from .harness import FRONT, Lab, button, command, present, press, reload, run_all, say
from .pictures import redrawn

BANNER = f"{FRONT} .pg-life"
NOTES = f"{FRONT} .pg-still-note"
CONTROLS = f"{FRONT} :is(.pg-explorer, .pg-stepper)"


def cells(page):
    return page.evaluate("course.model().cells")


def counts(page):
    return [cell["execution_count"] for cell in cells(page)]


def run_cell(page, index):
    page.evaluate("index => course.reveal(index)", index)
    page.locator(f"{FRONT} .jp-Cell").nth(index).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")


def bring_to_life(page):
    page.locator(BANNER).get_by_role("button", name=say(page, "bringToLife")).click()


def expect_stills(page, note):
    expect(page.locator(NOTES)).to_contain_text([say(page, note)] * 3)
    expect(page.locator(CONTROLS)).to_have_count(0)
    expect(page.locator(".jp-OutputArea .jp-RenderedImage img")).to_have_count(2)
    expect(page.locator(".jp-OutputArea .jp-RenderedMarkdown mjx-container").first).to_be_attached()
    expect(page.get_by_text("model not found")).to_have_count(0)


def expect_life(page):
    expect(page.locator(CONTROLS)).to_have_count(3)
    expect(page.locator(NOTES)).to_have_count(0)
    explorer = page.locator(CONTROLS).first
    with redrawn(explorer.locator(".pg-picture")):
        explorer.locator(".noUi-handle").first.press("ArrowRight")


@pytest.fixture(scope="module")
def refreshed(lab):
    """The bytes of a lesson as it is shipped."""
    (lab.folder / "my notes.txt").touch()
    path = lab.folder / lab.write("widgets.ipynb", widget_lesson())
    refresh(path)
    return path.read_bytes()


@pytest.fixture
def lesson(lab, refreshed):
    (lab.folder / "widgets.ipynb").write_bytes(refreshed)
    return "widgets.ipynb"


def test_the_first_instruction_works_and_opening_is_not_an_edit(lab):
    with lab.open(lab.lesson(0)) as page:
        expect(page.locator(BANNER)).to_contain_text(say(page, "asSaved"))
        page.wait_for_function("course.model().metadata.language_info.version")
        assert not page.evaluate("course.panel().model.dirty")  # or autosave would write the file

        stored = cells(page)
        heading = next(i for i, cell in enumerate(stored) if "**Shift+Enter**" in cell["source"])
        run_cell(page, heading + 1)
        expect(page.locator(BANNER)).to_contain_text(say(page, "partlyRun"))
        page.wait_for_function("!document.querySelector('.pg-busy')")
        ran = cells(page)[heading + 1]
        assert ran["metadata"]["trusted"] and ran["outputs"] == stored[heading + 1]["outputs"]
        assert cells(page)[heading + 2 :] == stored[heading + 2 :]
        assert page.evaluate("course.panel().model.dirty")
        assert page.errors == []


def test_cells_above_run_once_and_only_in_a_lesson(lab):
    # An error cancels only the cells that have reached the kernel, so this one waits for them.
    late = "import time\ntime.sleep(2)\n1 / 0"
    sources = ["import pedagogy\nlog = []", late, "log.append(1)", "print(log)", "'below'"]
    lesson = lab.write("any name.ipynb", [("slide", code(source)) for source in sources])
    with lab.open(lesson) as page:
        for expected in ([1, 2, 3, 4, None], [1, 2, 3, 5, None]):
            run_cell(page, 3)
            expect(page.locator(".jp-InputPrompt").nth(3)).to_have_text(f"[{expected[3]}]:")
            assert counts(page) == expected
            assert cells(page)[3]["outputs"][0]["text"] == "[1]\n"

        run_all(page)  # It stops at the division, so the lesson offers the rest.
        expect(page.locator(BANNER)).to_contain_text(say(page, "partlyRun"))
        bring_to_life(page)
        expect(page.locator(BANNER)).to_be_hidden()
        assert counts(page)[:2] == [6, 7] and sorted(counts(page)[2:]) == [8, 9, 10]

        run_cell(page, 0)  # A cell added since is not run unasked, even if it was run empty.
        command(page, "notebook:insert-cell-above")
        command(page, "notebook:run-cell")
        page.evaluate("course.panel().content.activeCell.model.sharedModel.setSource('draft')")
        run_cell(page, 5)
        expect(page.locator(".jp-InputPrompt").nth(5)).to_have_text("[12]:")
        assert counts(page)[1] is None

    with lab.open(lab.write("own.ipynb", [(None, code(source)) for source in sources])) as page:
        run_cell(page, 3)
        expect(page.locator(".jp-OutputArea-output")).to_contain_text("NameError")
        expect(page.locator(BANNER)).to_be_hidden()


def test_a_saved_lesson_returns_after_the_server_restarts(browser, tmp_path):
    with Lab.running(browser, tmp_path) as lab:
        (lab.folder / "my notes.txt").touch()
        with lab.open(lab.write("trusted.ipynb", widget_lesson())) as page:
            run_all(page)
            command(page, "docmanager:save")
    (lab.folder / "my notes.txt").unlink()
    # As the first edition saved it, on another computer: no mark, and no signature here.
    notebook = nbformat.read(lab.folder / "trusted.ipynb", 4)
    del notebook.metadata["pedagogy"]
    nbformat.write(notebook, lab.folder / "untrusted.ipynb")
    assert WIDGET_VIEW in notebook.cells[2].outputs[0].data

    with Lab.running(browser, tmp_path) as lab:
        for name in ("trusted.ipynb", "untrusted.ipynb"):
            saved = (lab.folder / name).read_bytes()
            with lab.open(name) as page:
                expect_stills(page, "widgetSaved")
                assert cells(page)[2]["metadata"]["trusted"] == (name == "trusted.ipynb")
                present(page, 2)
                expect(page.locator(".pg-shown .jp-RenderedImage img")).to_be_visible()
                press(page, "Escape")
                assert not page.evaluate("course.panel().model.dirty")
                assert (lab.folder / name).read_bytes() == saved

                page.locator(NOTES).first.get_by_role(
                    "button", name=say(page, "bringToLife")
                ).click()
                expect_life(page)
                assert [c["source"] for c in cells(page)] == [c.source for c in notebook.cells]
                page.get_by_role("button", name=say(page, "showFailed", count=1)).click()
                expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("FileNotFoundError")
                expect(page.locator(BANNER)).to_be_hidden()
                assert page.errors == []


def test_widgets_stop_with_their_kernel_however_it_ends(lab, lesson):
    context = "course.panel().sessionContext"

    def restart_from_elsewhere():
        kernel = page.evaluate(f"{context}.session.kernel.id")
        page.request.post(f"{lab.origin}/api/kernels/{kernel}/restart?token={lab.token}")
        page.evaluate(f"void {context}.session.kernel.requestKernelInfo()")

    def die():
        page.evaluate(
            f"code => void {context}.session.kernel.requestExecute({{code}})",
            "import os; os._exit(1)",
        )
        page.get_by_role("button", name="Ok", exact=True).click()

    with lab.open(lesson) as page:
        expect_stills(page, "widgetSaved")
        bring_to_life(page)
        expect_life(page)
        page.locator(".pg-workbench").get_by_role("button", name="Save", exact=True).click()
        page.locator(".pg-workbench textarea:visible").fill("Older babies are longer.")
        page.evaluate(f"{context}.restartKernel()")

        endings = [lambda: page.evaluate(f"{context}.shutdown()"), die, restart_from_elsewhere]
        for end in endings:
            expect_stills(page, "widgetStopped")
            bring_to_life(page)
            expect_life(page)
            expect(page.locator(".pg-still blockquote")).to_have_text("Older babies are longer.")
            end()
        expect_stills(page, "widgetStopped")


def test_a_reload_keeps_widgets_alive_saved_or_not(lab, lesson):
    with lab.open(lesson) as page:
        page.on("dialog", lambda leaving: leaving.accept())
        bring_to_life(page)
        expect_life(page)
        reload(page, lesson)
        expect_life(page)
        expect(page.locator(BANNER)).to_be_hidden()

        run_all(page)
        command(page, "docmanager:save")
        page.evaluate("sessionStorage.clear()")  # as in a new tab
        present(page, 2)
        reload(page, lesson)
        page.wait_for_function("course.presenting()")
        expect_life(page)
        expect(page.locator(".pg-notice")).to_be_empty()

        page.evaluate("course.panel().sessionContext.restartKernel()")
        expect(page.locator(".pg-shown .pg-still-note")).to_contain_text(say(page, "widgetStopped"))
        expect(page.locator(".pg-shown .jp-RenderedImage img")).to_be_visible()
        button(page, "run").click()
        expect_life(page)


def test_each_notebook_has_its_own_life_and_keeps_it_when_renamed(lab, lesson, refreshed):
    (lab.folder / "other.ipynb").write_bytes(refreshed)
    with lab.open(lesson) as page:
        bring_to_life(page)
        expect_life(page)
        page.evaluate("course.panel().context.rename('renamed.ipynb')")
        command(page, "docmanager:open", path="other.ipynb")
        expect(page.locator(BANNER)).to_contain_text(say(page, "asSaved"))
        expect(page.locator(NOTES)).to_have_count(3)
        command(page, "docmanager:open", path="renamed.ipynb")
        expect_life(page)
        expect(page.locator(BANNER)).to_be_hidden()
