"""How pytest runs with the project's settings: skips under CI, and notebooks on several workers."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

ROOT = Path(__file__).parents[1]
SKIPPING = """
import pytest

@pytest.fixture
def tool():
    pytest.skip("by-a-fixture")

def test_fixture(tool): ...

def test_call():
    pytest.skip("by-a-call")

@pytest.mark.skipif(True, reason="by-a-mark")
def test_mark(): ...

@pytest.mark.xfail
def test_expected_failure():
    assert False

def test_passing(): ...
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "tests").mkdir()
    for name in ("pyproject.toml", "tests/skips.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def run_pytest(project, *arguments, ci=""):
    """What pytest prints, and the counts on its last line."""
    command = [sys.executable, "-m", "pytest", "--continue-on-collection-errors", *arguments]
    environment = os.environ | {"CI": ci}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)
    counts = re.findall(
        r"(\d+) (passed|failed|xfailed|skipped|error)", done.stdout.splitlines()[-1]
    )
    return done.stdout, {outcome: int(count) for count, outcome in counts}


@pytest.mark.parametrize(
    "ci, counts", [("", {"skipped": 3 + 2}), ("true", {"failed": 1, "error": 2 + 2})]
)
def test_every_kind_of_skip_fails_under_ci_and_only_there(project, ci, counts):
    (project / "tests/test_a.py").write_text(SKIPPING)
    # This module counts twice: it is collected for its tests and for its doctests.
    (project / "tests/test_b.py").write_text("import pytest\npytest.importorskip('by_a_module')")
    printed, found = run_pytest(project, "tests", ci=ci)
    assert found == counts | {"passed": 1, "xfailed": 1}
    assert all(why in printed for why in ("by-a-fixture", "by-a-call", "by-a-mark", "by_a_module"))


def test_on_two_workers_a_notebooks_cells_share_a_kernel_and_a_skip_still_fails(project):
    sources = ["n = 0", *(f"n += 1\nassert n == {n}" for n in range(1, 8))]
    cells = [v4.new_code_cell(text, execution_count=n) for n, text in enumerate(sources, 1)]
    nbformat.write(v4.new_notebook(cells=cells), project / "lesson.ipynb")
    (project / "tests/test_a.py").write_text(SKIPPING)
    _, found = run_pytest(project, "-n2", "lesson.ipynb", "tests/test_a.py", ci="true")
    assert found == {"passed": len(cells) + 1, "xfailed": 1, "failed": 1, "error": 2}
