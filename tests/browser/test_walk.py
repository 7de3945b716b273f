"""The slide walk finds each kind of fault, on the right slide, and nothing on sound slides."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as markdown

from .walk import Walk

NOTES = "<details><summary>Speaker notes</summary>\n\nTime: 1 minute.\n</details>"
SETUP = r"""
import io, sys
import ipywidgets as w
from IPython.display import Markdown
from PIL import Image

def png(grey):
    file = io.BytesIO()
    Image.new("L", (300, 100), int(grey)).save(file, "png")
    return file.getvalue()

def explorer(control, alive=True, fails=False):
    picture = w.Image(value=png(255)).add_class("pg-picture")
    box = w.VBox([control, picture]).add_class("pg-explorer")
    def redraw(change):
        if fails:
            box.children += (w.HTML("it broke").add_class("pg-error"),)
        picture.value = png(change.new)
    if alive:
        control.observe(redraw, "value")
    return box

def stepper(*texts):
    output, button, texts = w.Output(), w.Button(description="Next"), list(texts)
    def show(_=None):
        data = {"text/markdown": texts.pop(0)}
        output.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
    place = w.Label(f'1 of {len(texts)}')
    show()
    button.add_class("pg-next").on_click(show)
    return w.VBox([button, place, output]).add_class("pg-stepper")
"""
LONG_SUM = " + ".join(f"x_{{{i}}}" for i in range(60))
SOUND = {
    "prose": markdown(r"It costs 5 kg, `$x$` is code, and $\lambda_1 = \frac12$. $$a^2 + b^2$$"),
    "slider": code("explorer(w.IntSlider(100))"),
    "dropdown": code("explorer(w.Dropdown(options=[1, 2]))"),
    "checkbox": code("explorer(w.Checkbox())"),
    "toggles": code("explorer(w.ToggleButtons(options=[1, 2]))"),
    "steps": code("stepper('$a$', '$b$', '$c$')"),
}
FAULTY = {
    "tall": (markdown("line\n\n" * 30), r"shrinks to \d+%"),
    "endless": (markdown("line\n\n" * 200), r"too tall by \d+ px"),
    "wide formula": (markdown(f"$${LONG_SUM}$$"), r"shrinks to \d+%"),
    "wide code": (code(f"text = '{'x' * 200}'"), r"shrinks to \d+%"),
    "endless code": (code(f"text = '{'x' * 900}'"), r"cut off by \d+ px across"),
    "scroll bar": (
        code("w.Box([w.HTML('a<br>' * 20)], layout={'height': '50px', 'overflow': 'auto'})"),
        r"cut off by \d+ px down",
    ),
    "stderr": (code("print('careful', file=sys.stderr)"), "error or stderr: careful"),
    "raw LaTeX": (markdown(r"An unclosed $\lambda_1"), "unrendered LaTeX"),
    "bad LaTeX": (markdown(r"$\frac{1}$"), "MathJax error"),
    "unknown macro": (markdown(r"$\lamda$"), "MathJax error"),
    "notes": (markdown(NOTES), "speaker notes are on the screen"),
    "dead explorer": (code("explorer(w.IntSlider(), alive=False)"), "dead widget"),
    "failing explorer": (code("explorer(w.IntSlider(), fails=True)"), "widget error: it broke"),
    "dead stepper": (code("stepper('same', 'same', 'same')"), "dead widget"),
    "tall step": (code(r"stepper('a', 'b', 'line\n\n' * 30)"), "step 3: shrinks"),
    "exception": (code("1 / 0"), "error or stderr: ZeroDivisionError"),
}


@pytest.fixture(scope="module")
def elsewhere():
    """Another server, to stand for the internet."""
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/picture.png"
        server.shutdown()


@pytest.fixture(scope="module")
def faults(lab, elsewhere):
    cells = [("slide", markdown("# Faults")), ("skip", code(SETUP))]
    cells += [("skip", code("explorer(w.IntSlider(), alive=False)"))]
    cells += [("skip", code("explorer(w.IntSlider())")), ("skip", markdown(f"![]({elsewhere})"))]
    cells += [("slide", markdown("## fragment")), ("fragment", markdown("line\n\n" * 30))]
    for name, cell in (SOUND | {name: cell for name, (cell, _) in FAULTY.items()}).items():
        cells += [("slide", markdown(f"## {name}")), (None, cell), ("notes", markdown(NOTES))]
    with lab.open(lab.write("faults.ipynb", cells)) as page:
        return Walk(page, patience=6).run().faults


def about(faults, place):
    return "\n".join(fault for fault in faults if place in fault)


@pytest.mark.parametrize("name", FAULTY)
def test_fault_is_found(faults, name):
    assert re.search(FAULTY[name][1], about(faults, f'"{name}"'))


@pytest.mark.parametrize("name", SOUND)
def test_sound_slide_passes(faults, name):
    assert not about(faults, f'"{name}"')


def test_fragments_count_towards_the_height(faults):
    assert "shrinks" in about(faults, '"fragment"')


def test_skipped_cells_are_checked_too(faults):
    assert about(faults, "cell ") == "cell 2 (skip): dead widget: no control changes the picture"


def test_request_to_another_server_is_found(faults, elsewhere):
    assert about(faults, "request") == f"request outside JupyterLab: {elsewhere}"
