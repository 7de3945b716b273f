"""The plugin speaks the server's language, and English under a plain JupyterLab."""

from pathlib import Path

from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown
from playwright.sync_api import expect
from pseudo import english

from pedagogy.course.lab import EXTENSIONS

from .decks import notes
from .harness import Lab, button, present, press, say

IN_PSEUDO = f"""
import sys
sys.path.append({str(Path(__file__).parents[1])!r})
from pseudo import Pseudo
from pedagogy import cli, locale
locale.translations = Pseudo()
cli.main()
"""
CELLS = [
    ("slide", markdown("# 1")),
    ("slide", code("1 / 0\nimport pedagogy")),
    ("slide", code("2 / 0")),
    notes("3"),
]
# What is written in some elements, hidden or not, and in their tooltips and labels.
WORDS = """roots => roots.flatMap(root => [root, ...root.querySelectorAll("*")]).flatMap(node => [
    node.title, node.ariaLabel, ...[...node.childNodes].map(child => child.data),
]).join(" ")"""


def assert_translated(page, selector, *allowed):
    words = page.locator(selector).evaluate_all(WORDS)
    assert not words.isascii() and english(words, allowed) == []


def test_no_english_escapes_from_the_controls(browser, tmp_path):
    with Lab.running(browser, tmp_path, ["-c", IN_PSEUDO, "lab"]) as lab:
        (lab.folder / "mine").mkdir()
        with lab.open(lab.write("mine/01_a.ipynb", CELLS)) as page:
            button(page, "bringToLife").click()
            expect(page.locator(".pg-life")).to_contain_text(say(page, "cellFailed", count=2))
            assert_translated(page, ".pg-banner")
            assert_translated(page, "[data-command='pedagogy:present']")
            present(page)
            for keys in (["PageUp"], ["9"], ["Enter"], ["e"], ["e"], ["b"], ["b", "End", "Space"]):
                press(page, *keys)
                assert page.locator(".pg-notice").text_content()
                assert_translated(page, ".pg-bar")
            with page.expect_popup() as opening:
                page.keyboard.press("p")
            window = opening.value
            window.reload()
            expect(window.locator("#notes")).to_have_text("3")
            assert_translated(window, "html")
            press(page, "g")
            assert_translated(page, ".pg-contents")
            assert page.errors == []


def test_a_plain_jupyterlab_speaks_english(browser, tmp_path):
    (tmp_path / "course").mkdir()
    plugin = f"--LabApp.extra_labextensions_path={EXTENSIONS}"
    offline = [
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    program = ["-m", "jupyterlab", "--allow-root", "--ip=127.0.0.1", plugin, *offline]
    with (
        Lab.running(browser, tmp_path, program) as lab,
        lab.open(lab.write("01_a.ipynb", CELLS)) as page,
    ):
        assert "pedagogyLanguage" not in page.locator("#jupyter-config-data").text_content()
        present(page)
        button(page, "run").click()
        notice = say(page, "runFailed", count=2, number=2)
        expect(page.locator(".pg-notice")).to_have_text(notice)
        assert notice.isascii() and notice != say(page, "runFailed", count=1, number=2)
        assert page.errors == []
