"""The Spanish edition says what the English says, with the same code and the same numbers."""

import ast
import re
import shutil

import nbformat
import pytest
from babel.messages import Message
from nbformat import v4
from support import refused

import pedagogy as pg
from pedagogy import blackboard, locale
from pedagogy.cli import run
from pedagogy.course import catalogues, lessons
from pedagogy.course.fidelity import THOUSANDS, faults
from pedagogy.course.translation import Translation
from pedagogy.locale.code import passages, translated

ENGLISH, SPANISH = (lessons.lessons(lessons.source(language)) for language in ("en", "es"))
CATALOGUES = list(catalogues.sources("es"))
each_lesson = pytest.mark.parametrize("number", range(len(ENGLISH)))
# No Spanish word is one of these.
ENGLISH_WORDS = re.compile(
    r"\b(the|and|of|is|are|with|this|that|which|for|from|each|your|you|not|what|how)\b", re.I
)
# Options, code, formulas, slots, link targets, and the English name that goes beside a term.
NOT_PROSE = re.compile(
    r"--\w+|(`+).+?\1|\$[^$]+\$|\{[^{}]*\}|\]\(.*?\)|(?<!\*)\*[^*\n]+\*(?!\*)", re.S
)


def cells(path):
    return nbformat.read(path, 4).cells


@pytest.fixture(scope="module")
def edition():
    return Translation("es")


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_every_message_has_a_sound_translation_and_none_is_left_over(path):
    catalogue = catalogues.read(path)
    english = {message for message, _ in catalogues.sources("es")[path]}
    stored = {message.id for message in catalogue if message.id}
    assert english ^ stored == set(), "run `pedagogy translate`"
    assert list(catalogues.complaints(catalogue, path)) == []


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_no_translation_is_english_or_departs_from_the_glossary(path):
    avoided = re.compile(
        r"\b(ordenador|computadora|vosotros|fichero|eigenvalor|(la|una) componente\b)"
    )
    for message in list(catalogues.read(path))[1:]:
        for form in message.string if message.pluralizable else [message.string]:
            prose = NOT_PROSE.sub("", form)
            assert not ENGLISH_WORDS.search(prose) and not avoided.search(prose.lower()), form


@each_lesson
def test_the_stored_lesson_is_what_its_catalogue_gives(edition, number):
    def written(notebook_cells):
        return [(cell.id, cell.cell_type, cell.metadata, cell.source) for cell in notebook_cells]

    assert SPANISH[number].name == edition.names[ENGLISH[number].name]
    built = edition.notebook(ENGLISH[number]).cells
    assert written(cells(SPANISH[number])) == written(built), "run `pedagogy translate`"


class WithoutWords(ast.NodeTransformer):
    """Code with every string blanked, but for those that choose an option or look something up."""

    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        slots = (part for part in node.values if isinstance(part, ast.FormattedValue))
        return ast.Constant(str(sorted(THOUSANDS.sub("", ast.unparse(slot)) for slot in slots)))

    def visit_Subscript(self, node):
        return ast.Subscript(self.visit(node.value), node.slice)

    def visit_keyword(self, node):
        return node

    def visit_Call(self, node):
        shows = not re.fullmatch(r"pg\.(?!plots|set_language)[\w.]+", ast.unparse(node.func))
        return self.generic_visit(node) if shows else node


def skeleton(code):
    return ast.dump(WithoutWords().visit(ast.parse(code)))


@each_lesson
def test_the_code_differs_only_in_comments_and_displayed_text(number):
    for english, spanish in zip(cells(ENGLISH[number]), cells(SPANISH[number]), strict=True):
        if english.cell_type == "code":
            assert skeleton(spanish.source) == skeleton(english.source), spanish.source


@each_lesson
def test_both_editions_compute_the_same_numbers(number):
    def decimals(cell):
        texts = (o.get("text") or o.data.get("text/plain", "") for o in cell.get("outputs", []))
        return sorted(re.findall(r"\d\.\d+", " ".join(texts)))

    for english, spanish in zip(cells(ENGLISH[number]), cells(SPANISH[number]), strict=True):
        assert decimals(spanish) == decimals(english), spanish.source


def test_both_editions_read_the_same_data():
    english, spanish = (
        {path.name: path.read_bytes() for path in lessons.data_files(lessons.source(language))}
        for language in ("en", "es")
    )
    assert spanish == english != {}


@pytest.mark.parametrize(
    "english, spanish, found",
    [
        ("Row {row} of {n:,}.", "Fila {row} de {n}.", []),
        ("1,797 digits, $x \\text{ if } y$", "$x \\text{ si } y$, 1797 dígitos", []),
        ("Row {row}.", "Fila.", ["lost"]),
        ("Row {row}.", "Fila {fila}.", ["lost", "added"]),
        ("{x:.3f} in all", "{x:.2f} en total", ["lost", "added"]),
        ("It is 0.952.", "Es 0,952.", ["lost", "added"]),
        ("It is −3.", "Es 3.", ["lost", "added"]),
        ("$S = X/n$", "$S = X/p$", ["lost", "added"]),
        ("Use `mean`.", "Usa `media`.", ["lost", "added"]),
        ("[a](01_a.ipynb)", "[a](02_a.ipynb)", ["lost", "added"]),
        ("invalid %(type)s", "%(tipo)s no válido", ["lost", "added"]),
        ("Mean", "", ["untranslated"]),
        (("A row", "{n} rows"), ("Una fila", "Varias filas"), ["lost"]),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, spanish, found):
    assert [fault.id for fault in faults(Message(english, spanish))] == found


def test_only_a_readers_words_are_taken_from_code():
    code = '''def f(X):
    """Centre it.

    Twice over.
    """
    # λ = 1
    fit = pg.pca(X[["x1", "body_mass"]], "covariance", missing="drop")  # all rows
    # One sentence
    # on two lines.
    print("λ is", f"mean {X['age']:.3f}", f"{fit}", fit["share"])'''
    texts = ["Centre it.\n\nTwice over.", "all rows", "One sentence\non two lines.", "λ is"]
    assert [passage.text for passage in passages(code)] == [*texts, "mean {X['age']:.3f}"]
    assert translated(code, str) == code
    assert skeleton(longer := translated(code, lambda text: text.replace("two", "three\n"))) == (
        skeleton(code)
    )
    assert "    # on three\n    #  lines.\n" in longer


def test_the_package_shows_its_source_in_spanish_and_it_is_the_same_code(spanish):
    shown = {name: pg.source(name) for name in blackboard.functions()}
    locale.load("en")
    for name, code in shown.items():
        assert skeleton(code) == skeleton(pg.source(name))
        assert max(map(len, code.splitlines())) <= 100, name
    assert "The PCA" in pg.source("covariance_pca") and "ACP" in shown["covariance_pca"]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A course of one lesson, beside the real package's catalogue."""
    (folder := tmp_path / "notebooks").mkdir()
    shutil.copy(locale.FOLDER / "es.po", tmp_path)
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    monkeypatch.setattr(lessons, "CHECKOUT", folder)
    code = 'import pedagogy as pg\npg.set_language("en")\nprint("one plus one is", 1 + 1)'
    prose = v4.new_markdown_cell("Add the 2 numbers, [again](00_sums.ipynb).")
    nbformat.write(v4.new_notebook(cells=[prose, v4.new_code_cell(code)]), folder / "00_sums.ipynb")
    return folder


def test_a_lecturer_translates_a_lesson_and_hears_when_its_english_changes(checkout):
    with refused("incomplete-translation", "00.po", "one plus one is"):
        run(["translate"])
    catalogue = catalogues.read(path := checkout / "es/00.po")
    words = ["00_sumas.ipynb", "Suma los 2 números, [otra vez](00_sums.ipynb).", "uno más uno son"]
    for message, text in zip(list(catalogue)[1:], words, strict=True):
        message.string = text
    catalogues.save(catalogue, path)
    run(["translate"])
    prose, code = cells(lesson := checkout / "es/00_sumas.ipynb")
    assert prose.source == "Suma los 2 números, [otra vez](00_sumas.ipynb)."
    assert code.outputs[0].text == "uno más uno son 2\n" and 'language("es")' in code.source

    lesson.write_text(lesson.read_text("utf-8").replace("Suma los", "Sumad los"), "utf-8")
    with refused("edited-translation", lesson):
        run(["translate"])

    before, english = lesson.read_bytes(), checkout / "00_sums.ipynb"
    english.write_text(english.read_text().replace("Add the", "Add up the"))
    with refused("incomplete-translation", "Add up the"):
        run(["translate"])
    changed = list(catalogues.read(path))[2]
    assert changed.fuzzy and changed.string == words[1] and lesson.read_bytes() == before


def test_a_copy_keeps_its_language_and_two_languages_never_mix(tmp_path):
    def names(folder):
        return [path.name for path in lessons.lessons(folder)]

    run(["copy", str(tmp_path), "--language", "es"])
    (tmp_path / SPANISH[0].name).write_text("mi trabajo")
    (tmp_path / SPANISH[1].name).unlink()
    locale.load("en")
    run(["copy", str(tmp_path)])
    run(["copy", "--language=en", str(tmp_path)])
    assert names(tmp_path) == [path.name for path in SPANISH]
    assert names(tmp_path / "en") == [path.name for path in ENGLISH]
    assert (tmp_path / SPANISH[0].name).read_text() == "mi trabajo"


@pytest.mark.parametrize("arguments", ["--help", "lab --help", "html --help", "copy", "copy a b"])
def test_the_command_line_is_spanish(arguments, capsys):
    with pytest.raises(SystemExit):
        run([*arguments.split(), "--language", "es"])
    printed = "".join(capsys.readouterr())
    assert printed.startswith("uso: ") and not ENGLISH_WORDS.search(NOT_PROSE.sub("", printed))
