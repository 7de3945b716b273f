"""The workbench, worked through its controls. tests/browser/test_upload.py does it by hand."""

import io
import re
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from export.pages import assert_says, methods, said_on, sheets
from support import (
    AWKWARD_NAMES,
    T,
    assert_as_printed,
    assert_close,
    awkward_table,
    questionnaire,
    said,
    simulated,
)
from widgets.sound import positions

import pedagogy as pg
from pedagogy.locale import _
from pedagogy.tables.transforms import TRANSFORMS
from pedagogy.tables.validation import MISSING
from pedagogy.workbench import recipe
from pedagogy.workbench.controls import VIEWS

SPANISH = pg.datasets.newborns().to_csv(sep=";", decimal=",", index=False).encode()


def upload(bench, content, name="mine.csv"):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    bench.upload.value = (file | {"last_modified": datetime.now(UTC)},)
    return bench


def choose(bench, view=None, **values):
    bench.view.value = view or bench.view.value
    for name, value in values.items():
        bench.controls[name].value = value
    return bench


def give(bench, column, role):
    choose(bench, "roles", column=bench.table.columns.get_loc(column), role=role)


def page(bench):
    return BeautifulSoup(bench.page.value, "html.parser")


def says(bench):
    return said_on(page(bench))


def assert_code_reproduces(bench, **scope):
    """Run the code on show. It must give the same analysis, and draw the same map."""
    *lines, plot = page(choose(bench, "code")).code.text.split("\npg.plots.")
    exec("".join(lines), scope)
    result, ours = scope.get("fit") or scope["o"], bench.result
    assert result.describe() == ours.describe()
    np.testing.assert_array_equal(result.u * result.lam, ours.u * ours.lam)
    assert scope["kept"].shape[1] == bench.controls["kept"].value
    figure = eval("pg.plots." + plot, scope)
    assert figure.description == choose(bench, "map").description
    legend = figure.axes[0].get_legend()
    return [text.get_text() for text in legend.get_texts()] if legend else []


@pytest.mark.usefixtures("undrawn")
def test_an_upload_is_previewed_and_gives_the_slides_numbers():
    bench = upload(pg.widgets.workbench(T, profile="z"), SPANISH)
    assert bench.view.value == "file" and "mine.csv" in bench.status.value
    assert re.findall(r"\d+", page(bench).caption.text)[:2] == ["9", "5"]
    assert says(bench)["decimal"] == said(pg.read_table(SPANISH).attrs["choices"])["decimal"]
    choose(bench, "retention", analysis="covariance")
    assert_as_printed(bench.result.eigenvalues, [136.615, 8.861, 0.738, 0.047])
    assert "136.615" in page(bench).text


def test_the_code_reproduces_a_pca_with_every_choice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, content = "it's mine.csv", SPANISH + b"70;-999;3;30;boy\n"
    (tmp_path / name).write_bytes(content)
    bench = upload(pg.widgets.workbench(), content, name)
    bench.readers["missing"].value = "-999"
    assert_says(says(choose(bench, "map")), {"empty-cells": ["10", "x2"]})
    choose(bench, missing="drop", analysis="covariance", supplementary="2\n 5 ")
    give(bench, "x4", "profile")
    choose(bench, "map", kept=3, up=3, scaling="distance", labels=False)
    assert "labels=False" in bench.code
    assert assert_code_reproduces(bench) == ["boy", "girl", _("supplementary")]
    active = pg.datasets.newborns().drop(index=[2, 5])[["x1", "x2", "x3"]]
    assert_close(bench.result.lam, np.linalg.eigvalsh(np.cov(active.T, ddof=0))[::-1])
    give(bench, "sex", "unused")
    assert "sex" in says(bench)["left-out"]
    assert assert_code_reproduces(bench) == [_("supplementary")]


def test_the_code_reproduces_a_pcoa_of_the_rows():
    bench = choose(pg.widgets.workbench(), analysis="pcoa", metric="manhattan")
    give(choose(bench, correction="cailliez"), "x1", "unused")
    assert assert_code_reproduces(bench) == ["boy", "girl"]
    assert bench.result.constant > 0 and bench.result.given.source.metric == "manhattan"


@pytest.mark.parametrize(("data", "analysis"), [("eurodist", "distances"), ("harman74", "matrix")])
def test_a_square_matrix_is_recognised(tmp_path, data, analysis):
    matrix = getattr(pg.datasets, data)()
    matrix.where(np.tri(len(matrix), dtype=bool)).to_csv(path := tmp_path / "m.csv")
    bench = pg.widgets.workbench(path)
    assert bench.controls["analysis"].value == analysis
    assert_code_reproduces(choose(bench, n=145))
    for view in VIEWS:
        assert choose(bench, view).error is None
    assert ("bartlett" in says(choose(bench, "adequacy"))) == (analysis == "matrix")


def test_the_code_copes_with_any_table_and_any_labels():
    assert_code_reproduces(pg.widgets.workbench(T.to_numpy(), profile="x3"), table=T.to_numpy())
    dated = T.set_axis(pd.date_range("2020-01-01", periods=5)).set_axis([0, 1, 2], axis=1)
    bench = pg.widgets.workbench(dated, profile=[0], supplementary=dated.index[1:2])
    assert_code_reproduces(bench, table=dated)
    assert (bench.result.spread.n, bench.result.spread.p) == (4, 2)


def test_names_stay_text_in_every_view_and_in_the_code():
    name = "'); raise SystemExit #\n\"<i>"
    table = awkward_table().assign(**{name: ["<u>", "$"] * 6})
    bench = pg.widgets.workbench(table, profile=AWKWARD_NAMES[-1])
    give(bench, "<b>", "unused")
    assert assert_code_reproduces(bench, table=table) == ["$", "<u>"]
    for view in VIEWS:
        assert not page(choose(bench, view)).select("b, i, u") and bench.error is None
        assert not {"$", "\\"} & set(bench.page.value)  # MathJax would pair them
    assert all(name in page(choose(bench, "file")).text for name in AWKWARD_NAMES)
    assert "<b>" not in upload(bench, b"", "<b>.csv").status.value + bench.page.value


@pytest.mark.usefixtures("undrawn")
def test_an_ambiguous_file_is_settled_by_an_option():
    bench = upload(pg.widgets.workbench(), b"a\tb\n1.234\t7\n2.500\t3\n3,125\t4\n")
    assert "decimal=" in page(bench).select_one("[role=alert]").text
    assert bench.player.layout.display == "none" != bench.readers["decimal"].layout.display
    bench.readers["decimal"].value = ","
    assert bench.error is None and bench.table["a"].tolist() == [1234, 2500, 3.125]
    assert "decimal=','" in bench.code
    bench.readers["skip"].value = "two"
    assert "'two'" in says(bench)["not-line-numbers"]
    assert upload(bench, SPANISH).error is None  # one file's options are not the next one's


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("sheet", "2", 2),
        ("sheet", "Hoja 2", "Hoja 2"),
        ("sheet", "'2020'", "2020"),
        ("header", "False", False),
        ("labels", "2020", "2020"),
        ("skip", "[12]", [12]),
        ("keep", "True", True),
        ("text", "['a;b']", ["a;b"]),
        ("missing", "-999; sin dato", ["-999", "sin dato"]),
    ],
)
def test_options_can_be_typed_plainly_or_as_a_refusal_spells_them(name, typed, value):
    assert recipe.typed_option(name, typed) == value


def test_a_refusal_replaces_the_view_until_it_is_mended():
    bench = pg.widgets.workbench(T.assign(c=0.1))
    assert " c " in says(bench)["constant-column"]
    assert "image/png" not in bench._repr_mimebundle_()[0]
    with pytest.raises(pg.DataError):
        bench.result.describe()
    give(bench, "c", "unused")
    assert "0.328" in says(choose(bench, "adequacy"))["kmo"]
    assert "'nobody'" in says(choose(bench, supplementary="nobody"))["unknown-row"]
    assert "no such file.csv" in says(pg.widgets.workbench("no such file.csv"))["cannot-open"]


def test_every_control_works_at_both_ends_and_reset_undoes_it():
    bench = pg.widgets.workbench(pg.datasets.newborns(), profile="x4")
    start = bench.player.backdrop["svg"], bench.code
    for analysis in recipe.OF_ROWS:
        for view in VIEWS:
            assert choose(bench, view, analysis=analysis).error is None
    for view, name in [
        ("meaning", "kept"),
        ("map", "groups"),
        ("map", "labels"),
        ("map", "scaling"),
        ("map", "up"),
    ]:
        seen = set()
        choose(bench, view, analysis="correlation")
        for value in positions(bench.controls[name]):
            choose(bench, **{name: value})
            seen.add((bench.page.value, bench.player.backdrop.get("svg")))
        assert len(seen) == len(positions(bench.controls[name])), name
    give(bench, "x4", "active")
    choose(bench, "map", conclusion="Mine.").reset_button.click()
    assert (bench.player.backdrop["svg"], bench.code) == start
    assert bench.controls["conclusion"].value == "Mine."


@pytest.mark.usefixtures("undrawn")
def test_only_the_visible_view_is_computed():
    bench = pg.widgets.workbench(simulated(20_000, 40))
    fit = bench.result
    assert not {"kmo", "bartlett"} & set(vars(bench.stages.found))
    choose(bench, "meaning", kept=5)
    assert bench.result is fit and len(bench.page.value) < 10_000


@pytest.mark.usefixtures("undrawn")
def test_one_default_for_the_number_kept():
    for table, k in (questionnaire(), 5), (pg.datasets.newborns(), 1), (pg.datasets.wine(), 3):
        bench = pg.widgets.workbench(table)
        assert bench.controls["kept"].value == pg.retention(bench.result).suggested.kept == k
        assert f" {k} " in methods(bench.result)["held"]
        assert says(choose(bench, "retention"))["held"] == methods(bench.result)["held"]


def test_every_transform_and_every_treatment_of_empty_cells_is_on_offer():
    controls = pg.widgets.workbench().controls
    assert positions(controls["transform"]) == [None, *TRANSFORMS]
    assert positions(controls["missing"]) == list(MISSING)


def meadow_with_environment():
    gradient = pg.datasets.meadow_gradient()
    sides = np.where(gradient > gradient.median(), "wet", "dry")
    return pg.datasets.meadow().iloc[:, :6].assign(moisture=gradient, side=sides)


def test_the_code_reproduces_an_ordinations_ellipses_and_arrows():
    table = meadow_with_environment()
    bench = pg.widgets.workbench(table, analysis="pcoa", profile="moisture")
    assert "arrows=['moisture']" in bench.code and "ellipses" not in bench.code
    assert len(assert_code_reproduces(bench, table=table)) == 3  # two groups, and dashed arrows
    choose(bench, ellipses=True, arrows="all")
    assert all(f"{option}=True" in bench.code for option in ("ellipses", "means", "arrows"))
    assert len(assert_code_reproduces(bench, table=table)) == 4  # and solid ones
    assert bench.controls["ellipses"].layout.display != "none"
    choose(bench, arrows=None, groups=-1)
    assert bench.controls["ellipses"].layout.display == "none"
    assert assert_code_reproduces(bench, table=table) == [] and "ellipses" not in bench.code


@pytest.mark.parametrize("analysis", ["covariance", "pcoa"])
def test_each_name_lies_on_its_individuals_mark(analysis):
    bench = pg.widgets.workbench(T.set_axis(list("abcde")), analysis=analysis)
    (names,) = choose(bench, across=3, labels=False).player.backdrop["names"]
    marks = BeautifulSoup(bench.player.backdrop["svg"], "html.parser")("circle")
    assert names["names"] == list("abcde")
    centres = [float(mark[axis]) for mark in marks for axis in ("cx", "cy")]
    np.testing.assert_allclose(names["xy"], centres, atol=0.6)


def test_the_stored_form_is_a_described_picture():
    data, metadata = (bench := pg.widgets.workbench())._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    biplot = pg.plots.biplot(bench.result, groups="sex").description
    assert biplot in metadata["image/png"]["alt"] and biplot in data["text/plain"]


@pytest.mark.usefixtures("undrawn")
def test_saving_writes_the_current_state_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = upload(pg.widgets.workbench(), SPANISH)
    choose(
        bench,
        "save",
        analysis="covariance",
        kept=1,
        title="Babies",
        conclusion="Age leads.",
        name="report",
    )
    for button in bench.savers:
        button.click()
    report = BeautifulSoup(saved := (tmp_path / "report.html").read_bytes(), "html.parser")
    assert all(fact in report.text for fact in ("Babies", "Age leads.", bench.code))
    assert_says(said_on(report), {"held": ["1 ", "93.4%"], "separator": []})
    assert sheets("report.xlsx")["scores"].shape == (9, 1)
    choose(bench, title="Other").savers[0].click()
    assert "report.html" in says(bench)["name-taken"]
    assert (tmp_path / "report.html").read_bytes() == saved


def saved_report(bench, name):
    choose(bench, "save", name=name).savers[0].click()
    return BeautifulSoup(Path(f"{name}.html").read_bytes(), "html.parser")


@pytest.mark.usefixtures("undrawn")
def test_a_second_file_gets_none_of_the_first_ones_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = upload(pg.widgets.workbench(), SPANISH)
    choose(bench, title="Babies", author="Ana", conclusion="Age <leads>.")
    upload(bench, pg.datasets.usarrests().to_csv().encode())
    assert "Age <leads>." in page(choose(bench, "save")).text
    text = saved_report(bench, "states").text
    assert "Ana" in text and "Babies" not in text and "leads" not in text


@pytest.mark.usefixtures("undrawn")
def test_another_sheet_gets_none_of_this_ones_choices():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        for name in "2023", "2024":
            pg.datasets.newborns().to_excel(book, sheet_name=name)
    bench = upload(pg.widgets.workbench(), file.getvalue(), "two.xlsx")
    bench.readers["sheet"].value = "2023"
    give(choose(bench, supplementary="2", conclusion="Of 2023."), "x4", "profile")
    assert (bench.result.spread.n, bench.result.spread.p) == (8, 3)
    bench.readers["sheet"].value = "2024"
    assert (bench.result.spread.n, bench.result.spread.p) == (9, 4)
    assert bench.controls["conclusion"].value == "" and "sheet=2024" in bench.code
    bench.reset_button.click()
    assert bench.error is None


@pytest.mark.usefixtures("undrawn")
def test_rows_that_are_numbered_anew_lose_their_roles():
    bench = choose(upload(pg.widgets.workbench(), SPANISH), supplementary="5")
    bench.readers["skip"].value = "2"
    assert bench.result.spread.n == 8


def test_the_report_follows_the_map_and_names_what_was_left_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    give(bench := pg.widgets.workbench(), "x4", "unused")
    named = saved_report(bench, "named")
    unnamed = saved_report(choose(bench, labels=False), "unnamed")
    pictures = ([image["src"] for image in report("img")] for report in (named, unnamed))
    assert sum(a != b for a, b in zip(*pictures, strict=True)) == 1
    assert "(x4)" in unnamed.select_one("#methods").text


@pytest.mark.usefixtures("undrawn")
def test_a_double_click_on_save_says_that_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = choose(pg.widgets.workbench(), "save")
    for button in bench.savers:
        button.click()
        button.click()
        assert str(tmp_path) in says(bench)["saved"]


def test_an_ecologists_table_with_blanks_an_empty_site_and_species_in_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    meadow = pg.datasets.meadow().rename(index="site {}".format)
    table = pd.concat([meadow.where(meadow > 0), 0 * meadow[:1].set_axis(["bare"])])
    table.T.to_csv("cover.csv")
    bench = pg.widgets.workbench("cover.csv", analysis="pcoa")
    choose(bench, "map", turned=True, metric="braycurtis", missing="zero", transform="sqrt")
    assert "bare" in says(bench)["zero-rows"]
    choose(bench, "roles", supplementary="bare")
    assert bench.controls["supplementary"].layout.display != "none"
    assert_close(bench.result.lam, pg.pcoa(pg.distances(meadow**0.5, "braycurtis")).lam)
    assert_code_reproduces(bench)


@pytest.mark.usefixtures("undrawn")
def test_a_doubtful_row_is_settled_under_roles():
    table = pg.datasets.usarrests().rename(index={"Wyoming": "Total"})
    bench = choose(pg.widgets.workbench(table), "roles")
    assert "Total" in says(bench)["doubtful-rows"]
    assert choose(bench, active="Total").result.spread.n == 50
    assert choose(bench, active="", supplementary="Total").result.spread.n == 49
    assert pg.widgets.workbench(table, active="Total").result.spread.n == 50
