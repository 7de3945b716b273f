"""The lessons that students copied from the first release still run, with their answers right."""

import json
from gettext import NullTranslations
from pathlib import Path

import pytest
from running import answered, exercise_in, kernel

import pedagogy as pg
from pedagogy import locale

RELEASED = Path(__file__).parent / "released"
LESSONS = sorted(RELEASED.glob("*.json"))
# Cells that print something else now, by a piece of their code. CHANGELOG.md has the reasons.
CHANGED = ('table.attrs["choices"]', "print(*m.describe()", "pg.methods_paragraph(")


def test_all_sixteen_are_kept_with_their_fifty_answers():
    cells = [cell for path in LESSONS for cell in json.loads(path.read_text("utf-8"))]
    assert (len(LESSONS), sum("solution" in cell for cell in cells)) == (16, 50)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_released_lesson(path, monkeypatch):
    monkeypatch.setattr(locale, "translations", NullTranslations())  # as their outputs were stored
    with kernel(RELEASED) as k:
        for cell in json.loads(path.read_text("utf-8")):
            code = cell["code"]
            if name := exercise_in(code):
                assert k.run(answered(code, cell["solution"]))[1].correct, name
                assert pg.exercises.check(name, cell["typed"]).correct, name
                continue
            printed, value = k.run(code)
            assert getattr(value, "error", None) is None and repr(value)
            assert printed == cell.get("printed", "") or any(part in code for part in CHANGED)
