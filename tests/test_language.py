"""One catalogue holds every message, and the commands, pages and plugin take theirs from it."""

import ast
import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from pseudo import accented, english
from test_messages import PACKAGE, calls, is_text

from pedagogy import locale
from pedagogy.cli import run
from pedagogy.course import lessons
from pedagogy.course.catalogues import package_messages
from pedagogy.course.language import PLUGIN_TEXT, plugin_language
from pedagogy.course.site import export

COMMANDS = ["lab", "copy", "refresh", "translate", "html", "worksheet"]
MARKED = re.compile(r"""\b(?:N?_|ngettext)\(\s*(["'])(.+?)(?<!\\)\1""")
POLISH = r"""
msgid ""
msgstr ""
"Language: pl_PL\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgid "Contents"
msgstr "Spis <treści>"

msgid "Next"
msgstr "Dalej"

msgid "Show that cell"
msgid_plural "Show the first of them"
msgstr[0] "1"
msgstr[1] "2 to 4"
msgstr[2] "5 or more"
"""  # noqa: E501


@pytest.fixture(scope="module")
def catalogue():
    return {text if isinstance(text, str) else text[0] for text, _ in package_messages()}


def marked_in(path):
    """The messages in a file, found without Babel."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        return [message for _, message in MARKED.findall(text)]
    found = (node for node in ast.walk(ast.parse(text)) if calls(node, "_", "N_", "ngettext"))
    return [call.args[0].value for call in found if is_text(call.args[0])]


@pytest.mark.parametrize("pattern", ["*.py", "*.html", "*.js"])
def test_one_extraction_finds_every_message(catalogue, pattern):
    """Before Python 3.12, Babel cannot see a message inside an f-string."""
    marked = [(path, text) for path in PACKAGE.rglob(pattern) for text in marked_in(path)]
    assert marked
    assert [f"{path}: {text}" for path, text in marked if text not in catalogue] == []


def test_every_string_in_the_plugins_text_is_a_message():
    table = PLUGIN_TEXT.read_text("utf-8").split("const TEXT = {")[1].split("\n};")[0]
    entries = re.findall(r"^  \w+:\s*(\S+?)[(,]", table, re.M)
    assert len(entries) > 50 and set(entries) == {"N_", "ngettext"}


@pytest.fixture
def course(tmp_path, monkeypatch):
    """An installed course of two lessons that hold no English."""
    monkeypatch.setattr(lessons, "PACKAGED", tmp_path / "originals")
    lessons.PACKAGED.mkdir()
    for name in ("00_a", "01_b"):
        notebook = v4.new_notebook(cells=[v4.new_markdown_cell(f"# {name}")])
        notebook.metadata.pedagogy = {"edition": "2"}
        nbformat.write(notebook, lessons.PACKAGED / f"{name}.ipynb")
    monkeypatch.chdir(tmp_path)
    return lessons.PACKAGED


def page(path):
    return BeautifulSoup(Path(path).read_text("utf-8"), "html.parser")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_the_help_is_translated(command, pseudo, capsys):
    with pytest.raises(SystemExit):
        run([*command.split(), "--help"])
    allowed = [*COMMANDS, *locale.languages(), "pedagogy", lessons.DEFAULT_FOLDER]
    assert english(capsys.readouterr().out, allowed) == []


def test_the_commands_and_the_pages_are_translated(course, pseudo, capsys):
    Path("00_a.ipynb").write_text("{}")
    run(["copy", "."])
    lessons.copy(Path("edition-2"))
    run(["copy", "."])
    run(["html", ".", "--original"])
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) == 7 and english(printed, ["edition"]) == []
    for name in ("index.html", "00_a.html"):
        assert english(page(name).get_text(" "), ["python lab"]) == []
    assert page("index.html").code.text == "python course.py lab"


def test_the_worksheet_is_translated(course, pseudo, capsys):
    run(["worksheet", ".", "--students", "1", "--kinds", "eigen2"])
    assert english(capsys.readouterr().out, ["answer-key"]) == []
    for sheet in map(page, ("worksheet.html", "answer-key.html")):
        sheet.ol.decompose()  # The problems are tested with the exercises.
        assert sheet.h1.text and english(sheet.get_text(" ")) == []


def test_the_plugin_gets_each_of_its_messages(pseudo):
    messages = plugin_language()["messages"]
    assert messages.keys() == set(marked_in(PLUGIN_TEXT))
    assert messages["Next"] == accented("Next")


def test_a_catalogue_gives_the_pages_and_the_plugin_their_language(course, tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, "utf-8")
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    monkeypatch.setattr(locale, "translations", None)  # so that the language is put back
    locale.load("pl")
    assert lessons.source() == course / "pl"  # The header's country names no folder.
    nbformat.write(v4.new_notebook(), "lekcja.ipynb")
    export(tmp_path, tmp_path / "site")
    lesson = page(tmp_path / "site/lekcja.html")
    assert lesson.html["lang"] == "pl-PL"
    assert lesson.find(href="index.html").text == "Spis <treści>"
    tag, messages = plugin_language().values()
    assert (tag, messages["Next"], messages["Back"]) == ("pl-PL", "Dalej", "Back")
    assert messages["Show that cell"] == {"one": "1", "few": "2 to 4", "many": "5 or more"}
