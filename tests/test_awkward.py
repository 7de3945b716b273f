"""From an untidy file or frame to the eigenvalues that NumPy gives for its measurements alone."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import refused, said

import pedagogy as pg

rng = np.random.default_rng(1)
X = pd.DataFrame(rng.normal(20, 5, (6, 3)).round(2), list("ABCDEF"), list("abc"))
EIGENVALUES = np.linalg.eigvalsh(np.corrcoef(X.T))[::-1]
CODES = [101, 101, 102, 102, 103, 103]


def read(text, /, **options):
    return pg.read_table(text.encode() if isinstance(text, str) else text, **options)


def xlsx(frame):
    frame.to_excel(file := io.BytesIO())
    return file.getvalue()


def two_levels(*lower):
    return X.set_axis(pd.MultiIndex.from_arrays([["length", "length", "mass"], lower]), axis=1)


EXTRA_COLUMNS = {
    "id": [7, 3, 12, 40, 5, 9],
    "ID": CODES,
    "SampleID": [7, 3, np.nan, 40, 5, 9],
    "plot": [1, 2, 3, 1, 2, 3],
    "Muestra": [1, 2, 4, 5, 7, 8],
    "zip": ["08001", "28004", "07122", "41001", "08001", "15001"],
    "X": range(1, 7),
    "bird": range(6),
    "Total": X.sum(axis=1),
    "Total general": X.sum(axis=1).round(),
    "Media": X.mean(axis=1).round(1),
}


@pytest.mark.parametrize("place", [0, 3])
@pytest.mark.parametrize("name", EXTRA_COLUMNS)
def test_identifiers_and_totals_take_no_part(name, place):
    frame = X.copy()
    frame.insert(place, name, EXTRA_COLUMNS[name])
    for file in frame.to_csv(), frame.to_csv(sep=";", decimal=","), xlsx(frame):
        table = read(file)
        assert_allclose(pg.pca(table).eigenvalues, EIGENVALUES)
        assert name in said(pg.pca(table).describe())["profile"]
        assert name in pg.pca(table, active=name, missing="drop").correlations.index


def test_lookalikes_stay_variables():
    frame = X.assign(dose=range(1, 7), Total=[9, 1, 5, 3, 3, 8], index=[1, 1, 2, 5, 2, 1])
    assert pg.pca(read(frame.to_csv())).correlations.index.equals(frame.columns)


def test_a_measured_mean_near_its_neighbours_stays():
    frame = (X / 5 + 1000).round(1).set_axis(["low", "high", "mean pressure"], axis=1)
    assert read(frame.to_csv()).shape == (6, 3)


def test_a_column_kept_as_text_takes_no_part():
    table = read(X.assign(field=CODES).to_csv(), text="field")
    assert_allclose(pg.pca(table).eigenvalues, EIGENVALUES)
    assert_allclose(pg.distances(table).iloc[0, 1], np.linalg.norm(X.iloc[0] - X.iloc[1]))


def test_row_numbers_in_a_frame_take_no_part():
    saved = pd.read_csv(io.StringIO(X.assign(id=range(6)).reset_index(drop=True).to_csv()))
    assert_allclose(pg.pca(saved).eigenvalues, EIGENVALUES)


def test_a_first_variable_that_counts_is_not_lost():
    text = "1,2\n2,1\n3,4\n4,3\n5,5"
    for header in "x,y\n", "dose,y\n", "depth (m),y\n":
        assert_allclose(pg.pca(read(header + text)).eigenvalues, [1.8, 0.2])
    with refused("doubtful-labels", "labels=False"):
        read(text)
    assert_allclose(pg.pca(read(text, labels=False)).eigenvalues, [1.8, 0.2])
    assert read(text, labels=True).shape == (5, 1)


def test_codes_in_no_order_as_a_header():
    coded = X.set_axis([7, 2, 5], axis=1)
    for name in "site", "species":
        assert read(coded.rename_axis(name).to_csv()).columns.tolist() == ["7", "2", "5"]
    for text in coded.to_csv(index=False), coded.round().rename_axis("Lugar").to_csv():
        with refused("doubtful-header", "header=1"):
            read(text)
    assert read(X.round().to_csv(header=False)).shape == (6, 3)


@pytest.mark.parametrize("index_name", [None, "site"])
@pytest.mark.parametrize("lower", [("mean", "sd", "mean"), (2020, 2021, 2020)])
def test_two_header_rows(lower, index_name):
    frame = two_levels(*lower).rename_axis(index_name)
    for file in frame.to_csv(), xlsx(frame):
        table = read(file)
        assert table.columns.tolist() == [f"{a} {b}" for a, b in frame.columns]
        assert (table.index.name, table.index.tolist()) == (index_name, list("ABCDEF"))
        assert_allclose(table, X)


def test_the_row_that_pandas_gives_to_the_index_name():
    frame = two_levels("p", "q", "r").rename_axis(index="site", columns=["what", "how"])
    assert_allclose(read(frame.to_csv()), X)


@pytest.mark.parametrize(
    "options", [{"header": 0}, {"header": "a"}, {"labels": 2}, {"skip": "3"}, {"skip": [0]}]
)
def test_options_as_pandas_takes_them_are_refused(options):
    with refused("bad-name" if "labels" in options else "bad-line", f"{next(iter(options))}="):
        read(X.to_csv(), **options)


def test_a_frame_is_no_file():
    with refused("not-a-file"):
        pg.read_table(X)


@pytest.mark.parametrize("text", ["0,3,4\n3,0,5\n4,5,0", "0\n3,0\n4,5,0"])
def test_distances_without_labels_are_no_table(text):
    with refused("matrix-as-table", "pg.pcoa"):
        pg.pca(read(text))
    assert_allclose(pg.widgets.workbench(read(text)).result.lam, [12.9641, 3.7025], atol=1e-4)


DATES, LEVELS = (
    pd.date_range("2020-01-30", periods=6),
    pd.MultiIndex.from_product([[*"NS"], [*"uvw"]]),
)


@pytest.mark.parametrize(
    ("index", "label", "first"),
    [(DATES, "2020-01-30", 1), (DATES, "2020-01", 2), (LEVELS, "N", 3), (LEVELS, ("N", "u"), 1)],
)
def test_supplementary_rows_by_date_or_level(index, label, first):
    fit = pg.pca(X.set_axis(index), supplementary=label)
    assert fit.supplementary_scores.index.tolist() == index[:first].tolist()
    assert_allclose(fit.eigenvalues[:2], np.linalg.eigvalsh(np.corrcoef(X[first:].T))[:0:-1])


def test_a_report_marks_groups_named_on_two_levels(tmp_path):
    frame = two_levels("p", "q", "r")
    frame["group", "name"] = list("uvuvuv")
    flat = frame.set_axis(list("pqrg"), axis=1)
    pages = (pg.save_report(pg.pca(t), tmp_path / f"{k}.html") for k, t in enumerate([frame, flat]))
    figures, due = (page.read_text("utf-8").count("<img") for page in pages)
    assert figures == due > 0


def test_the_workbench_draws_names_with_dollar_signs():
    bench = pg.widgets.workbench(X.set_axis(["$a_$", "b$ $", "c"], axis=1))
    bench.view.value = "adequacy"
    assert bench.error is None and bench.description


def test_the_workbench_shows_the_role_that_a_column_has():
    bench = pg.widgets.workbench(X.assign(digits=list("314159"), yes=[True, False] * 3))
    bench.view.value = "roles"
    for j, name in enumerate(bench.table):
        bench.controls["column"].value = j
        assert (bench.controls["role"].value == "active") == (name in bench.result.spread.variables)


def test_the_workbench_can_keep_a_total(tmp_path):
    X.assign(Total=X.sum(axis=1)).to_csv(path := tmp_path / "t.csv")
    bench = pg.widgets.workbench(path)
    bench.view.value, bench.controls["column"].value = "roles", 3
    assert bench.controls["role"].value == "profile"
    assert said(bench.result.describe())["total-columns"] in bench.page.value
    bench.controls["role"].value = "active"
    assert bench.result.spread.p == 4 and "active=['Total']" in bench.code
