"""The `pedagogy` command, the built wheel, and the files that install the course."""

import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
import yaml
from jupyter_core.paths import jupyter_path
from jupyterlab_server.config import get_federated_extensions
from nbformat import v4
from support import refused

from pedagogy.cli import main, run
from pedagogy.course import lessons
from pedagogy.course.lab import EXTENSIONS, command_line
from pedagogy.course.refresh import WIDGET_VIEW

ROOT = Path(__file__).parents[1]


def contents(folder):
    files = lessons.lessons(folder) + lessons.data_files(folder)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in files}


def write_notebook(path, *sources):
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(text) for text in sources]), path)
    return path


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    """An installed course of two lessons and one data file."""
    folder = tmp_path / "originals"
    (folder / "data").mkdir(parents=True)
    (folder / "data/table.csv").write_text("a,b\n")
    write_notebook(folder / "00_start_here.ipynb", "0")
    write_notebook(folder / "01_next.ipynb", "1")
    monkeypatch.setattr(lessons, "PACKAGED", folder)
    return folder


def test_copy_adds_what_is_missing_and_keeps_the_students_work(small_course, tmp_path):
    mine = tmp_path / "my course"
    main(["copy", str(mine)])
    assert contents(mine) == contents(small_course)
    edited = [mine / "00_start_here.ipynb", mine / "data/table.csv"]
    for path in edited:
        path.write_text("my work")
    (mine / "01_next.ipynb").unlink()
    main(["copy", str(mine)])
    assert [path.read_text() for path in edited] == ["my work", "my work"]
    assert contents(mine).keys() == contents(small_course).keys()


def test_copy_onto_a_file_is_refused_in_one_line(small_course):
    with pytest.raises(SystemExit, match="pedagogy: .*table.csv"):
        main(["copy", str(small_course / "data/table.csv")])


@pytest.mark.parametrize(
    "arguments, folder, passed_on",
    [
        ("", "pca-course", ""),
        ("mine", "mine", ""),
        ("--port 9999", "pca-course", "--port 9999"),
        ("mine --port 9999 --no-browser", "mine", "--port 9999 --no-browser"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--ServerApp.port 9999 mine", "mine", "--ServerApp.port 9999"),
    ],
)
def test_lab_tells_the_folder_from_the_options(arguments, folder, passed_on):
    found, options = command_line(arguments.split())
    assert found == Path(folder).resolve()
    assert " ".join(options).startswith(f"{passed_on} --ServerApp.root_dir={found} ".lstrip())


def test_lab_stays_on_loopback_unless_told_otherwise():
    assert "--ServerApp.ip=127.0.0.1" in command_line([])[1]
    assert "--ServerApp.ip=127.0.0.1" not in command_line(["--ip", "::1"])[1]


def test_lab_refuses_two_folders():
    with refused("several-folders", "first", "second"):
        run(["lab", "first", "second"])


def test_only_lab_passes_options_on(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(["copy", str(tmp_path), "--port", "9999"])
    assert "--port 9999" in capsys.readouterr().err and not files_in(tmp_path)


@pytest.mark.parametrize(
    "options, refusal",
    [
        ("--students 501", ("students-out-of-range", "--students", 500)),
        ("--students 1 --seed -1", ("negative-seed", "--seed")),
        ("--students 1 --kinds eigen", ("unknown-kind", "eigen2")),
        ("--students 500 --kinds pcoa", ("too-few-versions",)),
    ],
)
def test_a_worksheet_that_cannot_be_made_is_refused(options, refusal, tmp_path):
    with refused(*refusal):
        run(["worksheet", str(tmp_path), *options.split()])
    assert not files_in(tmp_path)


def test_refresh_is_reproducible_and_uses_this_python(tmp_path, monkeypatch, capsys):
    other = tmp_path / "jupyter/kernels/python3"
    other.mkdir(parents=True)
    (other / "kernel.json").write_text(json.dumps({"argv": ["no-python"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    path = write_notebook(
        tmp_path / "lesson.ipynb",
        "import os, sys\nprint(sys.prefix, flush=True)\nprint('lesson.ipynb' in os.listdir())",
        "import ipywidgets\nipywidgets.IntSlider()",
    )
    main(["refresh", str(path)])
    first = path.read_bytes()
    main(["refresh", str(path)])
    assert path.read_bytes() == first
    notebook = nbformat.read(path, 4)
    assert [output.text for output in notebook.cells[0].outputs] == [f"{sys.prefix}\nTrue\n"]
    assert notebook.cells[1].outputs[0].data == {"text/plain": "IntSlider(value=0)"}
    assert WIDGET_VIEW.encode() not in first and "widgets" not in notebook.metadata
    assert notebook.metadata.language_info == {"name": "python"}
    assert re.match(r"lesson.ipynb +\d+\.\d s +\d+ kB", capsys.readouterr().out)


def test_refresh_leaves_a_failing_notebook_alone(tmp_path):
    path = write_notebook(tmp_path / "lesson.ipynb", "1", "1 / 0")
    before = path.read_bytes()
    with refused("cell-failed", path, "ZeroDivisionError"):
        run(["refresh", str(path)])
    assert path.read_bytes() == before


def test_refresh_refuses_what_is_not_a_notebook(small_course):
    with refused("not-a-notebook", "table.csv"):
        run(["refresh", str(small_course / "data/table.csv")])


def test_refresh_without_arguments_needs_a_checkout(small_course):
    with refused("not-a-checkout"):
        run(["refresh"])


def test_the_wheel_carries_the_course(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "own.ipynb")
    script = (
        "import pedagogy as pg; from pedagogy.cli import main; from pedagogy.course import lessons;"
        "main(['copy', 'mine']); main(['html', 'pages', '--from', '.']); pg.datasets.penguins();"
        "print(lessons.source())"
    )
    result = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        text=True,
    )
    assert result.splitlines()[-1] == str(tmp_path / "site/pedagogy/course/notebooks")
    assert contents(tmp_path / "mine") == contents(ROOT / "notebooks") != {}
    (data,) = (tmp_path / "site").glob("*.data/data")
    plugin = files_in(EXTENSIONS)
    assert Path("pedagogy/package.json") in plugin
    assert files_in(data / "share/jupyter/labextensions") == plugin
    # Scripts, styles, templates, tables and translations, as well as the Python.
    shipped, package = (files_in(top / "pedagogy") for top in (tmp_path / "site", ROOT))
    assert [path for path in package if shipped.get(path) != package[path]] == []


def test_plain_jupyterlab_finds_the_plugin_in_this_environment():
    assert "pedagogy" in get_federated_extensions(jupyter_path("labextensions"))


def test_conda_environment_agrees_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["test"]
    listed = re.findall(r"^  - (\S+>=\S+)", (ROOT / "environment.yml").read_text(), re.M)
    assert listed
    assert {name.replace("-base", "").replace("_", "-") for name in listed} <= set(wanted)


def test_conda_pins_one_python_that_reads_accents_and_gives_pip_only_wheels():
    python, *_, last = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    assert int(python.removeprefix("python=3.")) >= 13
    assert "--only-binary=:all:" in last["pip"]
