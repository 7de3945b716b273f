"""Small notebooks as web pages. tests/browser/test_pages.py exports the course itself."""

import json
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from running import answered, exercise_in
from support import refused, said

from pedagogy import locale
from pedagogy.cli import run
from pedagogy.course import lessons, site
from pedagogy.course.markup import to_html
from pedagogy.course.refresh import tidy
from pedagogy.course.site import export
from pedagogy.course.web import answers, folders
from pedagogy.course.web.running import prose_around

NOTES, SKIP = ({"slideshow": {"slide_type": kind}} for kind in ("notes", "skip"))
WARM_UP = 'answer = ...  # three deviations\npg.exercises.check("00-warm-up", answer)'
EXPLORER = """
from pedagogy.plots.style import canvas
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
figure, ax = canvas(200, 100)
Explorer(figure, lambda k: f"k is {k}", "A toy.", k=slider("k", 0, 3, 1))
"""


def parse(html):
    return BeautifulSoup(html, "html.parser")


def read(path):
    return parse(path.read_text(encoding="utf-8"))


def write(path, *cells, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=list(cells), metadata=metadata), path)


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def loaded(script):
    return json.loads(script.read_text("utf-8").partition("=")[2])


@pytest.fixture
def course(tmp_path):
    """With no code, so that no kernel starts."""
    links = "[on](01_two.ipynb#A-part) [away](https://a.test/01_b.ipynb)"
    write(tmp_path / "course/00_one.ipynb", text(f"# One\n**Why?**\n\nUnos 12 minutos. {links}"))
    write(tmp_path / "course/01_two.ipynb", text("# Two\n## A part"))
    return tmp_path / "course"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """An instructor's notebook that was never run, as it is exported."""
    folder, out = tmp_path_factory.mktemp("own"), tmp_path_factory.mktemp("site")
    put(folder / "data/mis datos.csv", "a\n1")
    put(folder / "data/marks.csv", "Secret")
    write(
        folder / "Práctica #1.ipynb",
        code("import sys\nimport pedagogy as pg\nfit = pg.pca(pg.datasets.newborns())"),
        code("print('<b>', 6 * 7); _ = sys.stderr.write('warn' + 'ing')"),
        code("hidden = 7 * 11; print('Secret', open('data/marks.csv').name)", metadata=NOTES),
        code("hidden, open('data/mis datos.csv').name"),
        code("1 / 0", metadata={"tags": ["raises-exception"]}),
        code("pg.plots.scree(fit)"),
        code("pg.plots.heatmap(fit.moments.correlation)"),
        code("pg.widgets.step_through(pg.explain(fit)[:3])"),
        code(EXPLORER),
        code("from ipywidgets import interact\ninteract(lambda x: print(x * 111), x=3);"),
        code(f"given = [2, 4, 9]\nprint(sum(given))\n{WARM_UP}"),
        code('Secret = 1\nanswer = [Secret, oops]\npg.exercises.check("03-by-hand", answer)'),
    )
    before, news = contents(folder), said(export(folder, out))
    assert contents(folder) == before
    return out, read(out / "Práctica #1.html"), news


def test_cells_are_run_and_their_text_stays_text(ran):
    _, page, _ = ran
    printed = [pre.text.strip() for pre in page.select(".output > pre")]
    assert printed[:2] == ["<b> 42", "(77, 'data/mis datos.csv')"]
    assert printed[2].startswith("ZeroDivisionError")
    assert page.h1.text == "Práctica #1"


def test_no_note_answer_or_unnamed_data_is_published(ran):
    out, _, news = ran
    assert [path for path, content in contents(out).items() if b"Secret" in content] == []
    assert "03-by-hand" in news["unanswered"] and "00-warm-up" not in news["unanswered"]
    assert "data/marks.csv" in news["unused-data"] and "mis datos" in news["published"]


def test_the_notebook_and_its_data_can_be_downloaded(ran):
    out, page, _ = ran
    notebook, data = (out / unquote(link["href"]) for link in page.select(".files a"))
    assert data.read_text() == "a\n1"
    nbformat.validate(handed := nbformat.read(notebook, 4))
    assert len(handed.cells) == 11 and "answer = ..." in handed.cells[-1].source


def test_figures_are_described_and_a_colour_scale_is_never_reversed(ran):
    figures = ran[1].select(".output > img")
    assert [figure["class"] for figure in figures] == [["ink"], ["paper"]]
    assert all(figure["alt"] and figure["width"] and figure["height"] for figure in figures)


def test_widgets_become_steps_a_recording_or_a_way_to_get_them(ran):
    out, page, _ = ran
    assert [bool(step.math) for step in page.select(".stepper .step")] == [True] * 3
    explorer = page.select_one(".explorer")
    assert "A toy." in explorer.img["alt"]
    (control,) = loaded(out / unquote(explorer["data-recording"]))["controls"]
    assert control["texts"] == list("0123")
    assert (out / unquote(page.select_one(".live a")["href"])).is_file()
    assert "333" in page.select_one(".cell:has(.live)").text


def test_an_exercise_keeps_its_set_up_and_loses_its_python(ran):
    first, second = (exercise.parent for exercise in ran[1].select(".pg-exercise"))
    assert first.select_one(".highlight").text.strip() == "given = [2, 4, 9]\nprint(sum(given))"
    assert [output.text.strip() for output in first.select(".output")] == ["15"]
    assert "three deviations" in first.legend.text
    assert not second.select(".highlight, .output")


@pytest.mark.parametrize(
    "source, id", [("[][0]", "cell-failed"), ("import os; os._exit(1)", "kernel-died")]
)
def test_a_failure_names_its_lesson_and_writes_nothing(course, out, source, id):
    write(course / "02_three.ipynb", code(source))
    with refused(id, "02_three.ipynb"):
        export(course, out)
    assert not out.exists()


def test_an_explorer_is_given_the_prose_on_both_sides():
    cells = [text("a"), code("x"), text("b"), text("n", metadata=NOTES), code("y"), text("c")]
    assert prose_around(cells) == {"x": "a\n\nb", "y": "b\n\nc"}


def test_released_exercises_are_known_blank_and_answered():
    released = sorted((Path(__file__).parent / "released").glob("*.json"))
    cells = [cell for path in released for cell in json.loads(path.read_text("utf-8"))]
    exercises = [cell for cell in cells if "solution" in cell]
    assert exercises
    for cell in exercises:
        blank, solved = code(cell["code"]), code(answered(cell["code"], cell["solution"]))
        assert answers.unanswered(blank, "en") is blank and answers.is_answered(solved)
        restored = answers.unanswered(solved, "en")
        assert answers.exercises_in(restored) == [exercise_in(cell["code"])]
        assert not answers.is_answered(restored)


@pytest.mark.parametrize(
    "before, set_up",
    [
        ("# Yours goes here.\nanswer = [  # a pair\n    ...,\n    ...,\n]", ""),
        ("def f():\n    answer = ...\nanswer = f  # a pair", "def f():\n    answer = ..."),
    ],
)
def test_a_blank_is_taken_out_whole(before, set_up):
    source = f'{before}\npg.exercises.check(\n    "03-size", answer\n)'
    assert (answers.set_up(source), answers.form_of_answer(source)) == (set_up, "a pair")
    assert not answers.is_answered(code(source))
    assert answers.is_answered(code(source.replace("pg.", "answer = 5\npg.")))


def test_pages_are_linked(course, out):
    export(course, out)
    index, one, two = (read(out / f"{name}.html") for name in ("index", "00_one", "01_two"))
    links = {link.text: link["href"] for link in index.select("li a") + one.select("main a")}
    assert links == {
        "One": "00_one.html",
        "Two": "01_two.html",
        "on": "01_two.html#A-part",
        "away": "https://a.test/01_b.ipynb",
    }
    assert two.h2["id"] == "A-part"
    assert one.find(rel="next")["href"] == "01_two.html" and not one.find(rel="prev")
    assert two.find(rel="prev")["href"] == "00_one.html" and not two.find(rel="next")
    assert "Why?" in index.li.text and "12" in index.li.select_one(".facts").text


def test_every_notebook_gets_a_page_and_a_place_in_the_progress(course, out):
    for name in ("01_two-Copy1", "index", "Año 2", ".hidden", "old/01_two", ".ipynb_checkpoints/a"):
        write(course / f"{name}.ipynb", text("[back](index.ipynb)"))
    news = said(export(course, out))
    cards = read(out / "index.html").select(".lessons li")
    assert [card["data-lesson"] for card in cards] == ["00", "01", "01_two-Copy1", "Año 2", "index"]
    assert all((out / unquote(card.a["href"])).is_file() for card in cards)
    assert read(out / "Año 2.html").main.a["href"] == cards[-1].a["href"] != "index.html"
    assert news["subfolders"].endswith(": old")


def test_each_kind_of_cell(course, out):
    attached = {"a b.png": {"image/png": "AAAA"}}
    write(
        course / "02_three.ipynb",
        text("### Deep\n<div><script>x</script>"),
        text("# Again\n#### Deep\n![a photo](attachment:a%20b.png)", attachments=attached),
        text("For readers", metadata=SKIP),
        v4.new_raw_cell("<i>raw</i>"),
        v4.new_raw_cell("<i>html</i>", metadata={"raw_mimetype": "text/html"}),
    )
    export(course, out)
    page = read(out / "02_three.html").main
    headings = [(heading.name, heading["id"]) for heading in page.select("h1, h2, h3, h4")]
    assert headings == [("h1", "02-three"), ("h2", "Deep"), ("h2", "Again"), ("h3", "Deep-1")]
    assert page.img["src"] == "data:image/png;base64,AAAA"
    assert "For readers" in page.text and not page.script and not page.select(".cell .cell")
    assert (page.pre.text, page.i.text) == ("<i>raw</i>", "html")


def test_linked_files_are_published_and_broken_links_reported(course, out, tmp_path):
    put(course / "img/niño 1.svg", "<svg/>")
    put(tmp_path / "outside.txt", "Secret")
    write(course / "more/extra.ipynb", text("Shown"), text("Secret", metadata=NOTES))
    links = "![a](<img/niño 1.svg>) [b](more/extra.ipynb) [c](../outside.txt) [d](lost.pdf)"
    write(course / "02_three.ipynb", text(links))
    news = said(export(course, out))
    assert (out / unquote(read(out / "02_three.html").main.img["src"])).read_text() == "<svg/>"
    assert [cell.source for cell in nbformat.read(out / "more/extra.ipynb", 4).cells] == ["Shown"]
    assert news["broken-links"].endswith("../outside.txt, lost.pdf") and "subfolders" not in news


def test_the_search_has_terms_but_no_folded_answer(course, out):
    folded = "<details><summary>Notice</summary>\n\nSecret\n\n</details>"
    write(
        course / "02_three.ipynb", text("# T\n## Año uno\nA **norm** is\na length."), text(folded)
    )
    export(course, out)
    assert loaded(out / "assets/search.js")[-1] == {
        "address": "02_three.html#A%C3%B1o-uno",
        "lesson": "T",
        "title": "Año uno",
        "terms": ["norm"],
        "text": "A norm is a length.",
    }


def test_nothing_is_overwritten_unasked_and_that_is_said_before_running(course, out, monkeypatch):
    put(mine := out / "01_two.html", "mine")
    with monkeypatch.context() as patch, refused("file-exists", mine, "--overwrite"):
        patch.delattr(site, "run_all")
        export(course, out)
    assert contents(out) == {mine: b"mine"}
    export(course, out, overwrite=True)
    assert read(mine).h1.text == "Two"


def test_a_new_export_removes_a_withdrawn_lesson_and_nothing_of_the_users(course, out):
    export(course, out)
    put(out / "mine.html", "mine")
    put(out / "download/00_one.ipynb", "changed")
    (course / "00_one.ipynb").unlink()
    export(course, out, overwrite=True)
    assert {path.stem for path in out.glob("*.html")} == {"index", "01_two", "mine"}
    assert (out / "download/00_one.ipynb").read_text() == "changed"


def test_an_export_among_its_sources_leaves_them_alone(course):
    put(course / "data/a.csv", "a")
    for cell in (text("[data](data/a.csv)"), text("No link")):
        own = text("[notebook](download/02_three.ipynb) [contents](index.html)")
        write(course / "02_three.ipynb", cell, own, text("Secret", metadata=NOTES))
        before = {path: path.read_bytes() for path in [*course.glob("0*nb"), course / "data/a.csv"]}
        assert "subfolders" not in said(export(course, course, overwrite=True))
        assert before.items() <= contents(course).items()
    write(course / "download/02_three.ipynb", text("Secret", metadata=NOTES))
    with refused("replaces-source", "02_three.ipynb"):
        export(course / "download", course, overwrite=True)


def test_a_folder_without_notebooks_and_a_spoilt_notebook_are_refused(course, out):
    with refused("no-notebooks", course / "typo"):
        export(course / "typo", out)
    for spoilt in ("", "[]", "{}"):
        put(course / "a.ipynb", spoilt)
        with refused("not-a-notebook", "a.ipynb"):
            export(course, out)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A course in two languages, of which the second lacks a lesson."""
    monkeypatch.setattr(lessons, "PACKAGED", tmp_path / "originals")
    for name in ("00_one", "01_two", "es/00_uno"):
        notebook = v4.new_notebook(cells=[text(f"# {name}")])
        tidy(notebook)
        mark = notebook.metadata.pedagogy | {"language": "es" if "/" in name else "en"}
        write(lessons.PACKAGED / f"{name}.ipynb", *notebook.cells, pedagogy=mark)
    monkeypatch.chdir(tmp_path)
    return lessons.PACKAGED


@pytest.mark.parametrize(
    "language, english, spanish", [("en", "", "es/"), ("es", "en/", "")], ids=["en", "es"]
)
def test_both_editions_are_written_and_twinned(installed, out, language, english, spanish):
    run(["html", str(out), "--language", language])

    def twin(name, tongue):
        page = read(path := out / name)
        assert page.html["lang"] != tongue
        (address,) = {link["href"] for link in page.select(f"[hreflang={tongue}]")}
        return (path.parent / address).resolve()

    assert twin(f"{english}00_one.html", "es") == out / f"{spanish}00_uno.html"
    assert twin(f"{spanish}00_uno.html", "en") == out / f"{english}00_one.html"
    assert twin(f"{english}01_two.html", "es") == out / f"{spanish}index.html"
    assert read(out / f"{spanish}index.html").code.text == "python course.py lab --language es"
    assert locale.language_tag() == language


def test_an_edition_with_no_lessons_is_absent(installed, out):
    (installed / "es/00_uno.ipynb").unlink()
    export(None, out)
    assert not (out / "es").exists() and not read(out / "00_one.html").select("[hreflang]")


def test_an_own_folder_is_exported_in_its_lessons_language(installed, out):
    export(installed / "es", out)
    assert read(out / "00_uno.html").html["lang"] == "es" != locale.language_tag()


@pytest.mark.parametrize("inside", [False, True])
def test_an_edited_copy_is_what_the_plain_command_exports(installed, out, monkeypatch, inside):
    lessons.copy(copy := Path(lessons.DEFAULT_FOLDER).absolute())
    monkeypatch.chdir(copy if inside else copy.parent)
    notebook = nbformat.read(copy / "00_one.ipynb", 4)
    write(copy / "Untitled.ipynb", code(""))
    assert folders.edited_copy(None) is None
    notebook.cells.append(text("My slide"))
    nbformat.write(notebook, copy / "00_one.ipynb")
    run(["html", str(out)])
    assert "My slide" in read(out / "00_one.html").text
    run(["html", str(out), "--original", "--overwrite"])
    assert "My slide" not in read(out / "00_one.html").text


def test_answering_a_lesson_does_not_make_it_an_edited_one(tmp_path):
    notebook = nbformat.read(lessons.lessons(lessons.source("en"))[0], 4)
    cell = next(filter(answers.exercises_in, notebook.cells))
    cell.source = answered(cell.source, "answer = [-3, -1, 4]")
    notebook.cells.append(code(""))
    nbformat.write(notebook, path := tmp_path / "00.ipynb")
    assert not folders.is_edited(path)


def test_stored_pictures_are_trusted_only_while_the_code_and_its_outputs_stand():
    notebook = v4.new_notebook(cells=[code("1", execution_count=1)])
    tidy(notebook)
    assert folders.has_its_outputs(notebook)
    for change in ({"execution_count": None}, {"execution_count": 1, "source": "2"}):
        notebook.cells[0].update(change)
        assert not folders.has_its_outputs(notebook)


@pytest.mark.parametrize(
    "text, formulas",
    [
        ("$a_1 * b$ and $c_2 * d$", 2),
        ("| h |\n|---|\n| $|x|$ |", 1),
        ("<details><summary>$x$</summary>\n\n$$y$$\n</details>", 2),
        (r"\begin{align}a &= b \\ c &= d\end{align}", 1),
        ("`$x$` and\n```\n$y$\n```", 0),
        (r"\$5 or \$6", 0),
        ("$5\n\nor $6", 0),
    ],
)
def test_formulas_are_told_from_text(text, formulas):
    page = parse(to_html(text))
    assert len(page.select("math")) == formulas and not page.em


def test_row_spacing_is_not_printed():
    assert parse(to_html(r"$$\begin{matrix}1 \\[0.6em] 2\end{matrix}$$")).text.strip() == "12"


def test_text_in_a_formula_stays_text():
    assert not parse(to_html(r"$\text{<script>x</script>}$")).script


def test_a_bad_formula_is_reported_with_its_lesson(course, out):
    write(course / "02_three.ipynb", text(r"$\lamda$"))
    with refused("bad-formula", "02_three.ipynb", r"\lamda"):
        export(course, out)
