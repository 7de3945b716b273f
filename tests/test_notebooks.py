"""What every stored lesson must be. nbval checks that its outputs are true; this, the rest."""

import copy
import json
import re
from urllib.parse import unquote

import nbformat
import pytest

from pedagogy.course import lessons
from pedagogy.course.refresh import WIDGET_VIEW, tidy
from pedagogy.course.web.cells import Writer
from pedagogy.course.web.page import body_of

LESSONS = lessons.lessons(lessons.CHECKOUT)
NOTES = {
    "en": ("Speaker notes", "Time:", "Ask:", "Usual wrong answer:"),
    "es": ("Notas del docente", "Tiempo:", "Pregunta:", "Error habitual:"),
}
MACHINE_PATH = re.compile(r"(?<![\w.:/])/(tmp|home|root|work|Users|usr|opt|var)/|\b[A-Z]:\\\w+\\")


@pytest.fixture(params=LESSONS + lessons.lessons(lessons.source("es")), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def notebook(path):
    return nbformat.read(path, as_version=4)


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [(cell, output) for cell in code_cells(notebook) for output in cell.outputs]


def test_lessons_are_numbered_without_gaps():
    assert LESSONS[0].name == "00_start_here.ipynb"
    assert [int(path.name[:2]) for path in LESSONS] == list(range(len(LESSONS)))
    assert sorted(lessons.CHECKOUT.glob("*.ipynb")) == LESSONS


def test_names_its_language_before_anything_is_shown(path, notebook):
    language = "en" if path in LESSONS else path.parent.name
    assert f'\npg.set_language("{language}")\n' in code_cells(notebook)[0].source
    assert notebook.metadata.pedagogy.language == language


def test_is_valid_and_small(path, notebook):
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000


def test_every_cell_was_run_in_order(notebook):
    # nbval passes a cell without an execution count unchecked.
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts and counts == list(range(1, len(counts) + 1))


def test_no_error_or_warning_is_stored(notebook):
    for cell, output in outputs(notebook):
        assert output.output_type != "error" and output.get("name") != "stderr", cell.source


def test_no_cell_is_excused_from_nbval(notebook):
    for cell in code_cells(notebook):
        marks = " ".join([cell.source, *cell.metadata.get("tags", [])])
        assert not re.search(r"nbval|raises-exception|skip-execution", marks, re.I), cell.source


def test_was_saved_by_refresh(notebook):
    tidied = copy.deepcopy(notebook)
    tidy(tidied)
    assert WIDGET_VIEW not in json.dumps(notebook)
    assert tidied == notebook, "run `pedagogy refresh` on this lesson"


def test_widgets_and_figures_have_a_picture_and_a_description(notebook):
    for cell, output in outputs(notebook):
        data = output.get("data", {})
        text = data.get("text/plain", "")
        if "image/png" in data:
            alt = output.metadata.get("image/png", {}).get("alt", "")
            assert len(alt.split()) >= 4 and not text.startswith("<"), cell.source
        elif "text/markdown" not in data:
            assert not re.match(r"Explorer|<Figure|\w*(Box|Slider|Output)\(", text), cell.source


def test_slide_types_are_valid(notebook):
    kinds = [slide_type(cell) for cell in notebook.cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "subslide", "fragment", "notes", "skip", "", "-", None}


def test_carries_no_styles_or_layers(notebook):
    assert notebook.metadata.keys() == {"kernelspec", "language_info", "pedagogy"}
    assert {key for cell in notebook.cells for key in cell.metadata} <= {"slideshow", "tags"}


def test_speaker_notes_are_folded_and_complete(notebook):
    notes = [cell for cell in notebook.cells if slide_type(cell) == "notes"]
    title, *parts = NOTES[notebook.metadata.pedagogy.language]
    assert notes
    assert notes == [cell for cell in notebook.cells if f"{title}</summary>" in cell.source]
    for cell in notes:
        assert cell.cell_type == "markdown"
        assert cell.source.startswith(f"<details><summary>{title}</summary>"), cell.source
        assert cell.source.rstrip().endswith("</details>"), cell.source
        for part in parts:
            assert part in cell.source, cell.source


def test_links_resolve_in_a_students_copy(path, notebook):
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    copied = lessons.lessons(path.parent) + lessons.data_files(path.parent)
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`.*?`|\$[^$]+\$", "", prose)):
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        assert target in copied, link
        if anchor:
            cells = [cell for cell in nbformat.read(target, 4).cells if cell.cell_type != "code"]
            assert body_of(cells, Writer(target.stem, "")).find(id=anchor), link


def test_names_no_path_of_a_machine(notebook):
    texts = [cell.source for cell in notebook.cells]
    for _, output in outputs(notebook):
        texts.append(output.get("text", ""))
        texts += [text for kind, text in output.get("data", {}).items() if kind.startswith("text/")]
    assert not [text for text in texts if MACHINE_PATH.search(text)]
