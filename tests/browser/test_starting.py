"""The show starts on any notebook, survives a reload, and leaves JupyterLab as it was."""

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown
from playwright.sync_api import expect

from .decks import notes
from .harness import command, present, press, say


def test_a_reload_returns_to_the_slide_and_leaving_to_the_sidebar(lab):
    with lab.open(lab.lesson(3)) as page:
        sidebar = page.locator("#filebrowser")
        before = sidebar.bounding_box()
        present(page)
        expect(sidebar).to_be_hidden()
        shown = press(page, "1", "3", "Enter", "Space")
        counter = page.locator(".pg-counter").text_content()
        assert counter.split()[0] in ("13", "14")  # Space shows a fragment, or the next slide.
        page.reload()
        page.wait_for_function("course.presenting()")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        # JupyterLab attaches a long notebook's cells a few at a time.
        page.wait_for_function("cells => `${course.shown()}` === `${cells}`", arg=shown)
        expect(page.locator(".pg-counter")).to_have_text(counter)
        press(page, "PageDown", "Escape")
        expect(sidebar).to_be_visible()
        assert sidebar.bounding_box() == pytest.approx(before, abs=2)
        page.wait_for_timeout(1500)  # JupyterLab may yet scroll, as it measures the cells.
        expect(page.locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()
        expect(page.locator(".jp-Cell.jp-mod-active")).to_be_focused()
        page.reload()
        page.wait_for_function("course.ready('03_s_and_r.ipynb')")
        assert not page.evaluate("course.presenting()")


def test_slide_types_work_as_soon_as_they_are_set(lab):
    cells = [markdown("# A"), code("1"), markdown("```\n# code\n```"), markdown("## B")]
    with lab.open(lab.write("untyped.ipynb", [(None, cell) for cell in cells])) as page:
        present(page)
        assert [press(page), press(page, "Space")] == [[0, 1, 2], [3]]
        press(page, "Escape")
        page.evaluate("course.setType(1, 'slide')")
        present(page)
        assert [press(page), press(page, "Space")] == [[0], [1, 2, 3]]


def test_with_no_headings_each_cell_is_a_slide(lab):
    with lab.open(lab.write("plain.ipynb", [(None, code("1")), (None, code("2"))])) as page:
        present(page)
        assert [press(page), press(page, "Space")] == [[0], [1]]


def test_with_nothing_to_show_it_says_so(lab):
    with lab.open(lab.write("none.ipynb", [("skip", code("1")), notes("Secret")])) as page:
        command(page, "pedagogy:present")
        expect(page.get_by_text(say(page, "nothingToShow"))).to_be_visible()
        expect(page.locator("#filebrowser")).to_be_visible()


def test_cells_that_jupyterlab_has_folded_away_are_shown(lab):
    cells = [("slide", markdown(f"## {number}\n\n" + "line\n\n" * 9)) for number in range(40)]
    cells += [("slide", markdown("## Folded", metadata={"jp-MarkdownHeadingCollapsed": True}))]
    with lab.open(lab.write("folded.ipynb", [*cells, (None, code("'inside'"))])) as page:
        setting = {"id": "@jupyterlab/notebook-extension:tracker"}
        page.evaluate(
            "({id}) => jupyterapp.serviceManager.settings.save(id, '{windowingMode: \"full\"}')",
            setting,
        )
        page.reload()
        page.wait_for_function("course.ready('folded.ipynb')")
        assert page.evaluate("course.panel().content.notebookConfig.windowingMode") == "full"
        present(page)
        press(page, "End")
        expect(page.get_by_text("'inside'")).to_be_visible()
        assert press(page) == [40, 41]
        assert press(page, "2", "0", "Enter") == [19]
