"""The workbench, worked through its controls. tests/browser/test_upload.py does it by hand."""

import io
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from support import AWKWARD_NAMES, T, assert_as_printed, assert_close, awkward_table, simulated
from widgets.sound import positions

import pedagogy as pg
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
    choose(bench, "Roles", column=bench.table.columns.get_loc(column), role=role)


def page(bench):
    return BeautifulSoup(bench.page.value, "html.parser")


def assert_code_reproduces(bench, **scope):
    """Run the code on show. It must give the same analysis, and draw the same map."""
    *lines, plot = page(choose(bench, "Code")).code.text.split("\npg.plots.")
    exec("".join(lines), scope)
    result, ours = scope.get("fit") or scope["o"], bench.result
    assert result.describe() == ours.describe()
    np.testing.assert_array_equal(result.u * result.lam, ours.u * ours.lam)
    assert scope["kept"].shape[1] == bench.controls["kept"].value
    figure = eval("pg.plots." + plot, scope)
    assert figure.description == choose(bench, "Map").description
    legend = figure.axes[0].get_legend()
    return [text.get_text() for text in legend.get_texts()] if legend else []


def test_an_upload_is_previewed_and_gives_the_slides_numbers():
    bench = upload(pg.widgets.workbench(T, profile="z"), SPANISH)
    assert bench.view.value == "File" and "mine.csv" in bench.status.value
    assert "9 rows and 5 columns" in page(bench).text and "mark is a comma" in page(bench).text
    choose(bench, "Retention", analysis="covariance")
    assert_as_printed(bench.result.eigenvalues, [136.615, 8.861, 0.738, 0.047])
    assert "136.615" in page(bench).text


def test_the_code_reproduces_a_pca_with_every_choice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, content = "it's mine.csv", SPANISH + b"70;-999;3;30;boy\n"
    (tmp_path / name).write_bytes(content)
    bench = upload(pg.widgets.workbench(), content, name)
    bench.readers["missing"].value = "-999"
    assert "Empty cells at (row 10, column x2)" in page(choose(bench, "Map")).text
    choose(bench, missing="drop", analysis="covariance", supplementary="2\n 5 ")
    give(bench, "x4", "profile")
    choose(bench, "Map", kept=3, up=3, scaling="distance", labels=False)
    assert "labels=False" in bench.code
    assert assert_code_reproduces(bench) == ["boy", "girl", "supplementary"]
    active = pg.datasets.newborns().drop(index=[2, 5])[["x1", "x2", "x3"]]
    assert_close(bench.result.lam, np.linalg.eigvalsh(np.cov(active.T, ddof=0))[::-1])
    give(bench, "sex", "left out")
    assert "Left out: sex" in page(bench).text
    assert assert_code_reproduces(bench) == ["supplementary"]


def test_the_code_reproduces_a_pcoa_of_the_rows():
    bench = choose(pg.widgets.workbench(), analysis="pcoa", metric="manhattan")
    give(choose(bench, correction="cailliez"), "x1", "left out")
    assert assert_code_reproduces(bench) == ["boy", "girl"]
    assert bench.result.constant > 0 and "Distance: Manhattan" in bench.result.describe()


@pytest.mark.parametrize(("data", "analysis"), [("eurodist", "distances"), ("harman74", "matrix")])
def test_a_square_matrix_is_recognised(tmp_path, data, analysis):
    matrix = getattr(pg.datasets, data)()
    matrix.where(np.tri(len(matrix), dtype=bool)).to_csv(path := tmp_path / "m.csv")
    bench = pg.widgets.workbench(path)
    assert bench.controls["analysis"].value == analysis
    assert_code_reproduces(choose(bench, n=145))
    for view in VIEWS:
        assert choose(bench, view).error is None
    assert ("Bartlett" in page(choose(bench, "Adequacy")).text) == (analysis == "matrix")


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
    give(bench, "<b>", "left out")
    assert assert_code_reproduces(bench, table=table) == ["$", "<u>"]
    for view in VIEWS:
        assert not page(choose(bench, view)).select("b, i, u") and bench.error is None
        assert "mathjax_ignore" in page(bench).div["class"]
    assert all(name in page(choose(bench, "File")).text for name in AWKWARD_NAMES)
    assert "<b>" not in upload(bench, b"", "<b>.csv").status.value + bench.page.value


def test_an_ambiguous_file_is_settled_by_an_option():
    bench = upload(pg.widgets.workbench(), b"a\tb\n1.234\t7\n2.500\t3\n3,125\t4\n")
    assert "decimal=" in page(bench).select_one("[role=alert]").text
    assert bench.picture.layout.display == "none" != bench.readers["decimal"].layout.display
    bench.readers["decimal"].value = ","
    assert bench.error is None and bench.table["a"].tolist() == [1234, 2500, 3.125]
    assert "decimal=','" in bench.code
    bench.readers["skip"].value = "two"
    assert "line numbers" in page(bench).text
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
    assert (
        "Column c never varies" in page(bench).text
        and "image/png" not in bench._repr_mimebundle_()[0]
    )
    with pytest.raises(pg.DataError):
        _ = bench.result
    give(bench, "c", "left out")
    assert "KMO) was 0.328" in page(choose(bench, "Adequacy")).text
    assert "no row 'nobody'" in page(choose(bench, supplementary="nobody")).text
    assert "Cannot open" in page(pg.widgets.workbench("no such file.csv")).text


def test_every_control_works_at_both_ends_and_reset_undoes_it():
    bench = pg.widgets.workbench(pg.datasets.newborns(), profile="x4")
    start = bytes(bench.picture.value), bench.code
    for analysis in recipe.OF_ROWS:
        for view in VIEWS:
            assert choose(bench, view, analysis=analysis).error is None
    for view, name in [
        ("Meaning", "kept"),
        ("Map", "groups"),
        ("Map", "labels"),
        ("Map", "scaling"),
        ("Map", "up"),
    ]:
        seen = set()
        choose(bench, view, analysis="correlation")
        for value in positions(bench.controls[name]):
            choose(bench, **{name: value})
            seen.add((bench.page.value, bytes(bench.picture.value)))
        assert len(seen) == len(positions(bench.controls[name])), name
    give(bench, "x4", "active")
    choose(bench, "Map", conclusion="Mine.").reset_button.click()
    assert (bytes(bench.picture.value), bench.code) == start
    assert bench.controls["conclusion"].value == "Mine."


def test_only_the_visible_view_is_computed():
    bench = pg.widgets.workbench(simulated(20_000, 40))
    fit = bench.result
    assert not {"kmo", "bartlett"} & set(vars(bench.found))
    choose(bench, "Meaning", kept=5)
    assert bench.result is fit and len(bench.page.value) < 10_000


def test_the_stored_form_is_a_described_picture():
    data, metadata = pg.widgets.workbench()._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert "9 individuals" in metadata["image/png"]["alt"] and "biplot" in data["text/plain"]


def test_saving_writes_the_current_state_and_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = upload(pg.widgets.workbench(), SPANISH)
    choose(bench, "Save", analysis="covariance", kept=1, title="Babies", conclusion="Age leads.")
    for button in bench.savers:
        button.click()
    text = BeautifulSoup(saved := (tmp_path / "report.html").read_bytes(), "html.parser").text
    for fact in ("Babies", "Age leads.", "kept 1 component, with 93.4%", "semicolon", bench.code):
        assert fact in text
    assert pd.read_excel("report.xlsx", "scores", index_col=0, engine="openpyxl").shape == (9, 1)
    choose(bench, title="Other").savers[0].click()
    assert "already exists. Choose another name." in page(bench).text
    assert (tmp_path / "report.html").read_bytes() == saved


def saved_report(bench, name):
    choose(bench, "Save", name=name).savers[0].click()
    return BeautifulSoup(Path(f"{name}.html").read_bytes(), "html.parser")


def test_a_second_file_gets_none_of_the_first_ones_words(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = upload(pg.widgets.workbench(), SPANISH)
    choose(bench, title="Babies", author="Ana", conclusion="Age <leads>.")
    upload(bench, pg.datasets.usarrests().to_csv().encode())
    assert "Age <leads>." in page(choose(bench, "Save")).text
    text = saved_report(bench, "states").text
    assert "Ana" in text and "Babies" not in text and "leads" not in text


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


def test_rows_that_are_numbered_anew_lose_their_roles():
    bench = choose(upload(pg.widgets.workbench(), SPANISH), supplementary="5")
    bench.readers["skip"].value = "2"
    assert bench.result.spread.n == 8


def test_the_report_follows_the_map_and_names_what_was_left_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    give(bench := pg.widgets.workbench(), "x4", "left out")
    named = saved_report(bench, "named")
    unnamed = saved_report(choose(bench, labels=False), "unnamed")
    pictures = ([image["src"] for image in report("img")] for report in (named, unnamed))
    assert sum(a != b for a, b in zip(*pictures, strict=True)) == 1
    assert "1 column (x4)" in unnamed.select_one("#methods").text


def test_a_double_click_on_save_says_that_it_is_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bench = choose(pg.widgets.workbench(), "Save")
    for button in bench.savers:
        button.click()
        button.click()
        assert page(bench).text.startswith("Saved")


def test_an_ecologists_table_with_blanks_an_empty_site_and_species_in_rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    meadow = pg.datasets.meadow().rename(index="site {}".format)
    table = pd.concat([meadow.where(meadow > 0), 0 * meadow[:1].set_axis(["bare"])])
    table.T.to_csv("cover.csv")
    bench = pg.widgets.workbench("cover.csv", analysis="pcoa")
    choose(bench, "Map", turned=True, metric="braycurtis", missing="zero", transform="sqrt")
    assert "Row bare is all zeros" in page(bench).text
    choose(bench, "Roles", supplementary="bare")
    assert bench.controls["supplementary"].layout.display != "none"
    assert_close(bench.result.lam, pg.pcoa(pg.distances(meadow**0.5, "braycurtis")).lam)
    assert_code_reproduces(bench)


def test_a_doubtful_row_is_settled_under_roles():
    table = pg.datasets.usarrests().rename(index={"Wyoming": "Total"})
    bench = choose(pg.widgets.workbench(table), "Roles")
    assert "may be totals" in page(bench).text
    assert choose(bench, active="Total").result.spread.n == 50
    assert choose(bench, active="", supplementary="Total").result.spread.n == 49
    assert pg.widgets.workbench(table, active="Total").result.spread.n == 50
