"""The switch that leaves out exercises and deeper slides."""

import re

import nbformat
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown
from playwright.sync_api import expect

from pedagogy.course import lessons

from .harness import button, present, press

DEEPER = {"tags": ["deeper"]}
CHECK = "pg.exercises.check('00-warm-up', answer)"
EXERCISES = "Exercise|Two quick questions|Task |Checking an ex"  # how their headings begin
CELLS = [
    ("slide", markdown("# Kept")),
    ("fragment", markdown("An aside", metadata=DEEPER)),
    ("slide", markdown("### Ejercicio 1")),
    (None, code(CHECK)),
    ("slide", markdown("## A proof", metadata=DEEPER)),
    ("fragment", markdown("Its end")),
    ("slide", markdown("## Teaching\n\nAn idea\n\n### Exercise 2\n\nA question")),
    (None, code(CHECK)),
    ("slide", markdown("## Recap")),
]
# The headings that the switch leaves on the screen, for a notebook's cells.
KEPT_HEADINGS = """async cells => {
    const { describe, slidesOf, stopsOf } = await import("/lab/extensions/pedagogy/slides.js");
    const described = cells.map(({ cell_type, metadata, source }, index) => describe({
        type: cell_type,
        getMetadata: key => metadata[key],
        sharedModel: { getSource: () => source },
    }, index));
    const kept = stopsOf(slidesOf(described), true).filter(stop => !stop.leftOut);
    return kept.flatMap(({ shown, halved }) => shown.flatMap(index =>
        described[index].headings.slice(0, index === halved ? -1 : undefined).map(match => match[1])
    ));
}"""


def test_the_switch(lab):
    with lab.open(lab.write("essentials.ipynb", CELLS)) as page:
        question = page.locator(".jp-RenderedMarkdown").get_by_text("A question")
        present(page)
        switch = button(page, "essentials")
        switch.click()
        expect(switch).to_have_attribute("aria-pressed", "true")
        assert press(page, "Space") == [6]
        expect(page.locator(".pg-counter")).to_have_text("4 / 5")
        expect(page.locator(".jp-RenderedMarkdown").get_by_text("An idea")).to_be_visible()
        expect(question).to_be_hidden()

        page.reload()
        page.wait_for_function("course.presenting()")
        assert press(page, "PageUp") == [0]
        assert press(page, "3", "Enter", "Space") == [4, 5], "a jump reaches any slide"
        assert press(page, "e", "PageUp", "PageUp") == [2, 3]
        assert press(page, "e") == [6], "switching it on steps off an exercise"
        assert press(page, "e") == [6, 7]
        expect(question).to_be_visible()


def test_in_every_lesson_it_leaves_out_the_exercises_and_nothing_else(lab):
    with lab.open(lab.write("essentials.ipynb", CELLS)) as page:
        for path in lessons.lessons(lessons.source()):
            cells = nbformat.read(path, 4).cells
            for cell in cells:
                cell.metadata.pop("tags", None)  # As in the first release.
            prose = "\n".join(
                re.sub(r"(?s)```.*?```", "", cell.source)
                for cell in cells
                if cell.cell_type == "markdown"
                and cell.metadata.get("slideshow", {}).get("slide_type") not in ("skip", "notes")
            )
            headings = set(re.findall(r"^#+ (.+)", prose, re.M))
            teaching = {text for text in headings if not re.match(EXERCISES, text)}
            assert set(page.evaluate(KEPT_HEADINGS, cells)) == teaching != headings, path.name
