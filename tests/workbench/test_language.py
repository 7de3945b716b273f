"""The workbench in a made-up language, where a word that was never translated stands out."""

import pytest
from bs4 import BeautifulSoup
from pseudo import Pseudo, english
from support import simulated

import pedagogy as pg
from pedagogy import locale
from pedagogy.workbench.controls import VIEWS

from .test_workbench import choose, give, upload

FILE = b"v1;v2;v3;g1\n1,5;2;7;A\n2,5;1;9;B\n4;4;1;A\n3;8;2;B\n9;3;3;A\n"


def shown(bench):
    page = BeautifulSoup(bench.page.value + bench.status.value, "html.parser")
    if page.code:  # of code, only the comments are prose
        page.code.string = " ".join(line for line in page.code.text.split("\n") if "#" in line)
    return " ".join([page.get_text(" "), repr(bench)])


@pytest.mark.usefixtures("undrawn")
def test_no_control_has_english(pseudo):
    bench = choose(pg.widgets.workbench(simulated(6, 3)), "roles")
    buttons = [bench.upload, bench.view, bench.reset_button, *bench.savers]
    texts = []
    for control in [*bench.controls.values(), *bench.readers.values(), *buttons]:
        texts += [control.description, getattr(control, "placeholder", "")]
        texts += [label for label, value in getattr(control, "options", [])]
    assert len(texts) > 100
    assert english(" ".join(texts), allowed=bench.readers) == []  # those are Python's names


def test_no_view_has_english(pseudo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = choose(pg.widgets.workbench(simulated(6, 3)), "code", title="T1")
    texts = [shown(bench)]
    give(upload(bench, FILE, "a.csv"), "v3", "unused")
    texts += [shown(choose(bench, view)) for view in VIEWS]
    for title in ("T2", "T3"):  # saved, and then refused
        choose(bench, title=title).savers[1].click()
        texts.append(shown(bench).replace(str(tmp_path), ""))
    texts.append(shown(choose(bench, supplementary="99")))
    bench.readers["skip"].value = "2x"
    assert english(" ".join([*texts, shown(bench)]), allowed=["skip"]) == []


def test_a_view_that_was_drawn_follows_a_change_of_language(monkeypatch):
    monkeypatch.setattr(locale, "translations", locale.NullTranslations())
    bench = choose(pg.widgets.workbench(simulated(6, 3)), "retention")
    assert english(shown(bench))
    monkeypatch.setattr(locale, "translations", Pseudo())
    assert english(shown(choose(choose(bench, "code"), "retention"))) == []
