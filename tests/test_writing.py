"""A full disk never costs a file that was already there."""

import errno
import os
import subprocess
import sys

import nbformat
import pytest

resource = pytest.importorskip("resource", reason="a full disk is imitated with a Unix limit")

SAVE = "import pedagogy as pg; fit = pg.pca(pg.datasets.newborns()); "
WRITERS = {
    "worksheet.html answer-key.html": "-m pedagogy.cli worksheet . --students 2 --overwrite",
    "index.html a.html": "-m pedagogy.cli html . --from ../lessons --overwrite",
    "r.html": ["-c", SAVE + "pg.save_report(fit, 'r.html', overwrite=True)"],
    "s.md": ["-c", SAVE + "pg.save_steps(pg.explain(fit), 's.md', overwrite=True)"],
}


def run_on_a_full_disk(arguments, folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    arguments = arguments.split() if isinstance(arguments, str) else arguments
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(command, cwd=folder, preexec_fn=limit, capture_output=True, text=True)


def contents(folder):
    return {path.name: path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("names", WRITERS)
def test_the_old_files_survive(names, tmp_path):
    for folder in (tmp_path / "lessons", out := tmp_path / "out"):
        folder.mkdir()
    nbformat.write(nbformat.v4.new_notebook(), tmp_path / "lessons/a.ipynb")
    for name in names.split():
        (out / name).write_text("last week's")
    done = run_on_a_full_disk(WRITERS[names], out)
    assert os.strerror(errno.EFBIG) in done.stderr and ".partial" not in done.stderr
    assert contents(out) == dict.fromkeys(names.split(), "last week's")


def test_no_half_lesson_is_left_for_a_student_to_keep(tmp_path):
    done = run_on_a_full_disk("-m pedagogy.cli copy .", tmp_path)
    assert "00_start_here.ipynb" in done.stderr and contents(tmp_path) == {}
