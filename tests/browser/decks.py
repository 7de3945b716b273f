"""Small notebooks to present, as (slide type, cell) pairs."""

from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown


def notes(text):
    return "notes", markdown(f"<details><summary>Speaker notes</summary>\n\n{text}\n\n</details>")


def small_deck():
    """Four slides, which show cells [0, 1, 4, 5], [6, 7], [9, 10] and [11, 12]."""
    widgets = "w.VBox([w.IntSlider(50), w.Dropdown(options=['one', 'two']), w.Text()])"
    return [
        ("slide", markdown("# First")),
        (None, markdown("With the first")),
        notes("The first secret"),
        ("skip", markdown("Skipped")),
        ("fragment", markdown("Later")),
        (None, markdown("With later")),
        ("slide", markdown(r"## Widgets and $\lambda_1$")),
        (None, code(f"import ipywidgets as w\n\n{widgets}")),
        ("skip", markdown("Skipped")),
        ("slide", markdown("## Code")),
        (None, code("6 * 7")),
        ("slide", markdown("## Last")),
        (None, code("'end'")),
        notes(r"The last secret is $\frac{a}{b}$."),
    ]


def widget_lesson():
    """A lesson with each kind of widget, below a cell that fails until a file is there."""
    sources = [
        "import pedagogy as pg\n\nbabies = pg.datasets.newborns()",
        "mine = open('my notes.txt').read()  # my own idea",
        "pg.widgets.rotate_axis(babies, x='x1', y='x2')",
        "pg.widgets.step_through(pg.explain(pg.moments(babies))[:2])",
        "pg.widgets.workbench(babies)",
    ]
    return [("slide", code(source)) for source in sources]
