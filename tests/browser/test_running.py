"""The show offers to run a lesson, and goes on to the next one."""

from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown
from playwright.sync_api import expect

from .decks import small_deck
from .harness import button, present, press, run_all, say

# JupyterLab opens the file in the address last of all, and the show follows it there.
WATCH_ADDRESS = """Object.defineProperty(window, "jupyterapp", { configurable: true, set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    app.commands.commandExecuted.connect((_, { id, result }) => {
        const opens = ["filebrowser:open-path", "filebrowser:go-to-path"].includes(id);
        if (opens) result.then(() => { window.addressOpened = true });
    });
}})"""


def test_a_lesson_with_stored_outputs_is_offered_a_run_and_again_after_a_restart(lab):
    with lab.open(lab.lesson(6)) as page:
        notice, slider = page.locator(".pg-notice"), page.locator(".pg-shown .noUi-handle")
        present(page)
        shown = press(page, "3", "Enter")
        expect(notice).to_have_text(say(page, "notRun"))
        assert slider.count() == 0
        button(page, "run").click()
        expect(slider).to_be_visible()
        expect(notice).to_be_empty()
        assert press(page) == shown

        page.evaluate("course.panel().sessionContext.restartKernel()")
        expect(notice).to_have_text(say(page, "notRun"))
        press(page, "r")
        expect(notice).to_be_empty()
        picture = page.locator(".pg-shown .pg-picture")
        before = picture.inner_html()
        slider.press("ArrowRight")
        expect(picture).not_to_have_js_property("innerHTML", before)


def test_no_offer_after_declining_or_after_run_all(lab):
    with lab.open(lab.write("offer.ipynb", small_deck())) as page:
        present(page)
        button(page, "decline").click()
        press(page, "End")
        expect(page.locator(".pg-notice")).to_be_empty()
        assert page.locator(".jp-OutputArea-output").count() == 0
        press(page, "Escape")
        page.reload()
        page.wait_for_function("course.ready('offer.ipynb')")
        run_all(page)
        present(page)
        expect(page.locator(".pg-notice")).to_be_empty()


def test_a_run_names_the_slide_that_failed_and_goes_past_it(lab):
    cells = [("slide", code(source)) for source in ("1", "1 / 0", "3")]
    with lab.open(lab.write("failing.ipynb", cells)) as page:
        present(page)
        assert press(page, "r") == [0]
        expect(page.locator(".pg-notice")).to_have_text(say(page, "runFailed", count=1, number=2))
        press(page, "End")
        expect(page.locator(".pg-shown .jp-OutputArea-output")).to_have_text("3")


def test_the_clicker_goes_on_to_the_next_lesson_and_back(lab):
    (lab.folder / "week").mkdir()
    for name in ("01_one", "03_three", "03_three-Copy1", "04_four"):
        links = "[four](04_four.ipynb) [data](../data/penguins_messy.csv)"
        cells = [markdown(f"# {name}"), code(f"print('ran {name}')"), markdown(f"## End\n{links}")]
        lab.write(f"week/{name}.ipynb", list(zip(["slide", None, "slide"], cells, strict=True)))
    with lab.open("week/01_one.ipynb") as page:
        notice = page.locator(".pg-notice")

        def on(name):
            page.wait_for_function("name => course.ready(name) && course.presenting()", arg=name)
            return press(page)

        present(page)
        assert press(page, "PageDown", "PageDown") == [2]
        expect(notice).to_have_text(say(page, "lessonAfter", lesson="03_three"))
        page.keyboard.press("PageDown")
        assert on("week/03_three.ipynb") == [0, 1]
        expect(page.locator(".pg-show .jp-OutputArea-output")).to_have_text("ran 03_three")
        expect(page.locator("#filebrowser")).to_be_hidden()

        page.add_init_script(WATCH_ADDRESS)
        page.reload()
        page.wait_for_function("window.addressOpened", polling=100)
        assert on("week/03_three.ipynb") == [0, 1]
        press(page, "PageUp", "PageUp")
        assert on("week/01_one.ipynb") == [2]

        page.locator(".pg-show").get_by_role("link", name="four").click()
        assert on("week/04_four.ipynb") == [0, 1]
        expect(notice).to_have_text(say(page, "notRun"))
        press(page, "End")
        page.locator(".pg-show").get_by_role("link", name="data").click()
        expect(page.locator(".jp-CSVViewer")).to_be_visible()
        expect(page.locator(".pg-bar")).to_have_count(0)


def test_a_next_lesson_that_cannot_be_read_leaves_the_show_working(lab):
    (lab.folder / "broken").mkdir()
    (lab.folder / "broken/02_two.ipynb").write_text("not a notebook")
    with lab.open(lab.write("broken/01_one.ipynb", small_deck())) as page:
        present(page)
        press(page, "End", "PageDown")
        expect(page.locator(".pg-notice")).to_contain_text("02_two")
        page.keyboard.press("PageDown")
        refusal = say(page, "cannotOpen", path="broken/02_two.ipynb")
        expect(page.locator(".pg-notice")).to_have_text(refusal)
        expect(page.locator(".pg-show .pg-shown h2")).to_be_visible()
        page.keyboard.press("PageUp")
        expect(page.locator(".pg-counter")).to_have_text("3 / 4")
