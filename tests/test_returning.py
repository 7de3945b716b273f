"""Editions of the lessons, and the bookmark in a course folder."""

import json
import os

import nbformat
import pytest
from nbformat import v4
from support import said

from pedagogy.cli import main
from pedagogy.course import bookmark, editions, lessons
from pedagogy.course.lab import command_line
from pedagogy.course.refresh import WIDGET_VIEW, tidy

FIRST_LESSON = "00_start_here.ipynb"


def publish(path, source):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source)])
    tidy(notebook)
    nbformat.write(notebook, path)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A student's copy of an installed course of two lessons."""
    monkeypatch.setenv("JUPYTERLAB_WORKSPACES_DIR", str(tmp_path / "workspaces"))
    monkeypatch.setattr(lessons, "PACKAGED", tmp_path / "originals")
    lessons.PACKAGED.mkdir()
    for name in (FIRST_LESSON, "01_next.ipynb"):
        publish(lessons.PACKAGED / name, "answer = ...")
    lessons.copy(tmp_path / "mine")
    return tmp_path / "mine"


def test_answers_and_extra_cells_leave_a_copy_current(mine):
    notebook = nbformat.read(mine / "01_next.ipynb", 4)
    notebook.cells[0].source = "answer = 42"
    notebook.cells.append(v4.new_markdown_cell("¿Por qué?"))
    nbformat.write(notebook, mine / "01_next.ipynb")
    assert editions.news(mine) == []


def test_new_words_make_an_edition_and_new_outputs_do_not():
    notebook = v4.new_notebook(cells=[v4.new_code_cell("widget")])
    tidy(notebook)
    first = notebook.metadata.pedagogy["edition"]
    output = v4.new_output("display_data", {WIDGET_VIEW: {"model_id": "a"}, "text/plain": "A"})
    notebook.cells[0].outputs.append(output)
    tidy(notebook)
    assert notebook.metadata.pedagogy["edition"] == first
    assert (output.data, output.metadata) == ({"text/plain": "A"}, {"pedagogy": {"widget": True}})
    notebook.cells[0].source = "another"
    tidy(notebook)
    assert notebook.metadata.pedagogy["edition"] != first


@pytest.mark.parametrize("text", [nbformat.writes(v4.new_notebook()), "", "[]"])
def test_a_lesson_with_no_mark_is_older(mine, text):
    (mine / "01_next.ipynb").write_text(text)
    assert editions.older(mine) == [mine / "01_next.ipynb"]


def test_each_edition_gets_its_own_folder(mine, capsys):
    before = (mine / "01_next.ipynb").read_bytes()
    for number in (2, 3):
        publish(lessons.PACKAGED / "01_next.ipynb", f"edition = {number}")
        main(["copy", str(mine)])
        news = said(editions.news(mine))
        assert list(news) == ["newer-edition", "edition-offered"]
        assert "01" in news["newer-edition"] and "00" not in news["newer-edition"]
        assert capsys.readouterr().out.splitlines()[1:] == list(news.values())
        place = editions.place_for_current(mine)
        assert place == mine / f"edition-{number}"
        lessons.copy(place)
        assert str(place) in said(editions.news(mine))["edition-copied"]
    assert (mine / "01_next.ipynb").read_bytes() == before


def write_workspace(folder, name, data, age=0):
    path = bookmark.workspaces(folder) / f"{name}.jupyterlab-workspace"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"data": data}))
    os.utime(path, (1e9 - age, 1e9 - age))


def test_each_folder_opens_at_its_own_latest_bookmark(mine):
    other = mine.with_name("other")
    lessons.copy(other)
    write_workspace(mine, "default", {"pedagogy:bookmark": {"path": FIRST_LESSON}}, age=60)
    write_workspace(mine, "auto-a", {"pedagogy:bookmark": {"path": "01_next.ipynb"}})
    for folder, lesson in ((mine, "01_next.ipynb"), (other, FIRST_LESSON)):
        assert f"--LabApp.default_url=/lab/tree/{lesson}" in command_line([str(folder)])[1]


@pytest.mark.parametrize("data", [None, {}, {"pedagogy:bookmark": {"path": "gone.ipynb"}}])
def test_a_bookmark_that_leads_nowhere_gives_the_first_lesson(mine, data):
    write_workspace(mine, "default", data)
    assert bookmark.last_lesson(mine) == FIRST_LESSON
