"""What is saved in Spanish: accents survive LaTeX, and Excel takes the names of the sheets."""

import re
import shutil
import subprocess

import pytest
from steps.test_language import analyses

import pedagogy as pg
from pedagogy.export.workbook import SHEETS
from pedagogy.locale import _
from pedagogy.steps.step import Steps

GLYPHS = set("¿¡«»°×±–…·")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="compiling needs `pdflatex` on PATH")
def test_the_steps_of_every_analysis_compile(tmp_path, spanish):
    steps = Steps([step for found in analyses() for step in pg.explain(found)])
    pg.save_steps(steps, tmp_path / "a.tex", title="¿Qué «pingüinos»? ¡Año 1.º!")
    command = [
        "pdflatex",
        "-interaction=nonstopmode",
        "-halt-on-error",
        "-no-shell-escape",
        "a.tex",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / "a.log").read_text(errors="replace")
    assert done.returncode == 0, log[-1500:]
    assert "Missing character" not in log and "Overfull" not in log
    # pdflatex prints the code of any character that it lacks.
    assert (
        set(re.findall(r"\\glyph\{\w+\}\{(.)\}", (tmp_path / "a.tex").read_text("utf-8"))) <= GLYPHS
    )


def test_the_sheets_have_distinct_names_that_excel_takes(spanish):
    names = {_(name).casefold() for name in SHEETS.values()}
    assert len(names) == len(SHEETS)
    assert all(re.fullmatch(r"[^][:*?/\\]{1,31}", name) for name in names)


def test_the_systems_reasons_are_spanish(tmp_path, spanish):
    with pytest.raises(pg.DataError, match="no existe el archivo"):
        pg.read_table(tmp_path / "datos.csv")
    with pytest.raises(pg.DataError, match="no existe el archivo"):
        pg.save_workbook(pg.pca(pg.datasets.newborns()), tmp_path / "falta" / "a.xlsx")
