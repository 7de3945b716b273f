"""Presenting destroys no work, whatever is typed or pressed."""

import string

import nbformat
from playwright.sync_api import expect

from .decks import small_deck
from .harness import Lab, command, present, press, run_all

# Every keystroke that JupyterLab binds, as Playwright spells it.
BOUND = """jupyterapp.commands.keyBindings.map(({keys}) => keys.map(key =>
    key.replace("Ctrl", "Control").replace(/\\b[A-Z]$/, "Key$&").replaceAll(" ", "+")))"""
NATIVE = ["Control+x", "Control+v", "Delete", "Backspace"]
# Esc leaves the show, the browser keeps its own keys, and a binding may have no key.
NOT_PRESSED = {"Escape", "F11", "Shift+F11", "ContextMenu", ""}


def outline(cells):
    return [(cell["id"], cell["cell_type"], cell["source"], cell["metadata"]) for cell in cells]


def structure(page):
    return [(id, kind) for id, kind, *_ in outline(page.evaluate("course.model()")["cells"])]


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def saved(page):
    return page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url)


def test_typing_stays_in_its_cell_across_saves_and_autosaves(browser, lab):
    # A clock belongs to a whole context.
    own = Lab(browser, lab.home, lab.origin, lab.start, lab.token)
    own.context.clock.install()
    path = lab.folder / own.write("typing.ipynb", small_deck())
    wanted = sources(path)
    with own.context, own.open(path.name) as page:
        run_all(page)
        present(page, 9)
        page.locator(".pg-shown .cm-content:visible").click()
        page.keyboard.type(" + 1 ")
        for save in (lambda: press(page, "Control+s"), lambda: page.clock.fast_forward("03:00")):
            with saved(page):
                save()
            page.wait_for_function("!course.panel().model.dirty")
            page.keyboard.type("#x x", delay=50)
        assert press(page, "Shift+Enter") == [9, 10]
        expect(page.locator(".pg-shown .jp-OutputArea-output")).to_have_text("43")
        with saved(page):
            press(page, "Control+s")
    wanted[10] = "6 * 7 + 1 #x x#x x"
    assert sources(path) == wanted


def test_no_key_adds_deletes_or_retypes_a_cell(lab):
    with lab.open(lab.write("mashing.ipynb", small_deck())) as page:
        run_all(page)
        bound = [keys for keys in page.evaluate(BOUND) if keys and not NOT_PRESSED & set(keys)]
        assert ["KeyD", "KeyD"] in bound and ["Control+Shift+-"] in bound
        strokes = {*map(tuple, bound), *((key,) for key in [*string.ascii_letters, *NATIVE])}
        strokes -= {("KeyP",), ("p",), ("P",), ("KeyG",), ("g",), ("G",)}  # They take the focus.
        before, written = structure(page), outline(page.evaluate("course.model()")["cells"])
        present(page, 11)
        for focus in (".jp-MarkdownCell", ".jp-CodeCell", ".jp-CodeCell .cm-content"):
            for keys in sorted(strokes):
                page.evaluate("course.panel().content.activeCellIndex = 12")
                page.locator(f".pg-shown{focus}").focus()
                for key in keys:
                    page.keyboard.press(key)
            assert page.evaluate("course.presenting()")
            assert structure(page) == before, focus
        after = outline(page.evaluate("course.model()")["cells"])
        assert after[:12] + after[13:] == written[:12] + written[13:]
        press(page, "Escape")
        command(page, "pedagogy:present")
        press(page, "b")
        assert len(structure(page)) == len(before) + 1, "the keys work again after the show"


def test_neither_mouse_nor_cursor_reaches_other_cells(lab):
    with lab.open(lab.write("mouse.ipynb", small_deck())) as page:
        present(page, 9)
        before = page.evaluate("course.model()")
        heading = page.locator(".pg-shown h2")
        heading.dblclick()
        heading.click(button="right")
        page.locator(".pg-shown.jp-CodeCell").drag_to(heading, source_position={"x": 2, "y": 9})
        expect(heading).to_be_visible()
        assert page.locator(".lm-Menu:visible, .pg-show button:visible").count() == 0
        heading.click()
        assert press(page, "Enter", *["ArrowUp"] * 3, *["ArrowDown"] * 3, "1") == [9, 10]
        expect(page.locator(".pg-shown .cm-content:visible")).to_have_text("6 * 71")
        press(page, "Control+z")
        assert page.evaluate("course.model()") == before


def test_completion_and_help_work_in_the_show(lab):
    with lab.open(lab.write("completing.ipynb", small_deck())) as page:
        run_all(page)
        present(page, 9)
        press(page, "Enter", "Control+a", *"w.IntS", "Backspace", "Tab")
        expect(page.locator(".jp-Completer")).to_be_visible()
        press(page, "ArrowDown", "Enter")
        editor = page.locator(".pg-shown .cm-content:visible")
        expect(editor).to_have_text("w.IntRangeSlider")
        press(page, "Shift+Tab")
        expect(page.locator(".jp-Tooltip")).to_be_visible()
        press(page, "Escape")
        expect(page.locator(".jp-Tooltip")).to_be_hidden()
        editor.click()
        assert press(page, "Escape", "Space") == [11, 12]


def as_first_released(path):
    """Give a lesson the metadata that its first release carried for jupyterlab-slideshow."""
    notebook = nbformat.read(path, 4)
    hidden = {"&.jp-Deck .jp-Cell:not(.jp-deck-mod-onscreen)": {"display": "none"}}
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {":root": hidden}}
    for cell in notebook.cells:
        cell.metadata.pop("tags", None)
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if layer := {None: "slide", "notes": "none"}.get(kind):
            cell.metadata["jupyterlab-slideshow"] = {"layer": layer}
    nbformat.write(notebook, path)
    return notebook


def test_copies_of_the_first_release_present_and_stay_as_they_are(lab):
    # That metadata was alike in every lesson. These have each kind of widget and slide.
    names = [lab.lesson(number) for number in (0, 4, 12, 14)]
    originals = {name: as_first_released(lab.folder / name) for name in names}
    with lab.open(lab.write("first.ipynb", small_deck())) as page:
        present(page)
        for name, original in originals.items():
            press(page, "g")
            page.locator(".pg-contents ul").get_by_text(name.removesuffix(".ipynb")).click()
            page.wait_for_function("name => course.ready(name) && course.presenting()", arg=name)
            page.wait_for_function("course.rendered()")
            before, kinds = page.evaluate("[course.model(), course.types()]")
            seen = set(press(page))
            for _ in range(kinds.count("slide") + kinds.count("fragment") - 1):
                page.keyboard.press("PageDown")
                seen.update(page.evaluate("course.shown()"))
            off_screen = {i for i, kind in enumerate(kinds) if kind in ("notes", "skip")}
            assert seen == set(range(len(kinds))) - off_screen, name
            assert page.evaluate("course.model()") == before, name
            with saved(page):
                press(page, "Control+s")
            stored = nbformat.read(lab.folder / name, 4)
            assert outline(stored.cells) == outline(original.cells), name
            assert "@deathbeds/jupyterlab-fonts" in stored.metadata
            lab.stop_kernels()
        assert page.errors == []
