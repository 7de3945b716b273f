"""Every export in a made-up language, where a word that was never translated stands out."""

import re

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from pseudo import english
from support import T, simulated

import pedagogy as pg
from pedagogy import locale
from pedagogy.export.workbook import SHEETS
from pedagogy.locale import _

# No name in these tables could pass for a word.
X = (
    pd.DataFrame(np.abs(simulated(70, 12)))
    .add_prefix("v")
    .assign(g1=["A", "B"] * 35, v12=range(70))
)
GAPS = X.iloc[:20, [0, 1, 2, 12]].assign(v0=lambda t: t.v0.where(t.index != 3))
ROLES = {"supplementary": 5, "missing": "drop"}
RESULTS = {
    "R": lambda: pg.pca(X, profile="v12", supplementary=5),
    "S": lambda: pg.pca(GAPS, "covariance", missing="zero", transform="sqrt"),
    "rank 1": lambda: pg.pca(pg.moments(T[["x"]].add_suffix("1")).standardized, "covariance"),
    "matrix": lambda: pg.pca_from_matrix([[5, 2], [2, 2]]),
    "rows": lambda: pg.pcoa(pg.distances(GAPS, "manhattan", **ROLES), "lingoes", axes=2),
    "distances": lambda: pg.pcoa([[0], [1, 0], [1, 2, 0], [1, 2, 2, 0]]),
    "similarities": lambda: pg.pcoa_from_similarity(np.eye(3), "cailliez"),
    "factors": lambda: pg.factor_analysis(X.iloc[:, :12], 2, method="components"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_report_and_a_workbook_have_no_english(name, pseudo, tmp_path):
    result = RESULTS[name]()
    path = pg.save_report(result, tmp_path / "a.html", left_out="v99", code="1")
    text = BeautifulSoup(path.read_bytes(), "html.parser").body.get_text(" ")
    assert english(text, allowed=["Lingoes"]) == []
    book = openpyxl.load_workbook(pg.save_workbook(result, tmp_path / "a.xlsx"))
    cells = [x for sheet in book for row in sheet.values for x in row if isinstance(x, str)]
    assert english(" ".join([*book.sheetnames, *cells])) == []


def test_steps_have_no_english(pseudo, tmp_path):
    steps = pg.explain(pg.moments([[1, 2], [2, 1], [3, 5]]).means)
    text = pg.save_steps(steps, tmp_path / "a.tex").read_text("utf-8")
    opening, body = text.partition(r"\documentclass")[0], text.partition(r"\begin{document}")[2]
    assert opening and english(opening) == []
    assert english(" ".join(re.findall(r"\\emph\{(.*?)\}", body))) == [] and r"\emph" in body


@pytest.mark.usefixtures("undrawn")
def test_a_report_declares_its_language(pseudo, tmp_path, monkeypatch):
    def declared(name):
        path = pg.save_report(pg.pcoa([[0], [1, 0]]), tmp_path / name)
        return BeautifulSoup(path.read_bytes(), "html.parser").html["lang"]

    assert declared("a.html") == "en"
    monkeypatch.setattr(locale.translations, "info", lambda: {"language": "pt_BR"})
    assert declared("b.html") == "pt-BR"


@pytest.mark.parametrize("language", locale.languages())
def test_excel_takes_the_name_of_every_sheet(language, pseudo):  # the fixture undoes the language
    pg.set_language(language)
    names = [_(name) for name in SHEETS.values()]
    assert [name for name in names if not re.fullmatch(r"[^][:*?/\\]{1,31}", name)] == []
    assert len({name.lower() for name in names}) == len(names)
