"""Awkward tables: each runs as it should, or is refused with its place named."""

import numpy as np
import pandas as pd
import pytest
from support import XY, T, assert_close

import pedagogy as pg


def with_cell(value, dtype=object):
    table = T.astype(dtype).set_axis(list("abcde"))
    table.loc["c", "y"] = value
    return table


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (XY[:1], "at least 2"),
        (XY[:0], "empty"),
        ([], "Expected a table"),
        ("data.csv", "read_table"),
        ([1, 2, 3], "Expected a table"),
        ([[1, 2], [3], [4, 5]], "Row 2 has 1"),
        ({"a": [1, 2], "b": [1]}, "same length"),
        (pd.DataFrame({"name": list("abc")}), "No numeric column"),
        (XY.set_axis(["a", "a"], axis=1), "More than one column is called a"),
        (XY.assign(k=0.1), "Column k never varies"),
        (XY.assign(k=[0.3, 0.1 + 0.2, 0.3, 0.3, 0.3]), "Column k never varies"),
        (XY.assign(k=np.nan), "Column k has no values"),
        (XY.assign(k=XY.x * 1j), "k holds complex"),
        (XY.assign(k=XY.x * 1e200), "column k are too large"),
        (XY.assign(k=XY.x * 1e-200), "column k are too large or too small"),
        (with_cell(np.nan, float), r"Empty cells at \(row c, column y\)"),
        (with_cell(None), r"Empty cells at \(row c, column y\)"),
        (with_cell(" "), r"Empty cells at \(row c, column y\)"),
        (with_cell(pd.NA, "Int64"), r"Empty cells at \(row c, column y\)"),
        (np.ma.masked_equal(XY.to_numpy(), 4), r"Empty cells at \(row 3, column x2\)"),
        (with_cell(np.inf, float), r"Infinite values at \(row c, column y\)"),
        (with_cell("4.3x"), "Column y looks numeric but has '4.3x' in row c"),
        (with_cell("four"), "'four' in row c"),
        (XY.assign(k=["1,5", "2,5", "0,1", "7,2", "3,3"]), "decimal commas"),
        (XY.assign(k=["1.5 kg", "2.5 kg", "3 kg", "7.2 kg", "1.1 kg"]), "k looks numeric"),
        (XY.assign(k=["NA", "NA", "NA", "2", "3"]), "k looks numeric"),
        (pg.datasets.harman74(), "pca_from_matrix"),
        (pg.datasets.harman74().to_numpy(), "pca_from_matrix"),
        (pg.datasets.eurodist(), "pg.pcoa"),
        (np.broadcast_to(0.0, (10**6, 10**3)), "limit"),
    ],
)
def test_refusals_name_the_cause(table, message):
    with pytest.raises(pg.DataError, match=message):
        pg.pca(table)


@pytest.mark.parametrize(
    "options",
    [{"matrix": "cov"}, {"ddof": 2}, {"missing": "mean"}, {"profile": "w"}, {"supplementary": 9}],
)
def test_misspelt_options_are_refused(options):
    with pytest.raises(pg.DataError):
        pg.pca(XY, **options)


def test_a_refusal_is_a_value_error_without_a_traceback_in_jupyter():
    with pytest.raises(ValueError) as refusal:
        pg.pca(XY[:1])
    assert refusal.value._render_traceback_() == [f"DataError: {refusal.value}"]


def test_a_constant_column_is_fine_for_covariances():
    fit = pg.pca(XY.assign(k=0.1), "covariance")
    assert_close(fit.eigenvalues, [3.6, 0.4])
    assert pg.check_properties(fit).passed
    with pytest.raises(pg.DataError, match="no variance"):
        pg.pca([[0.1, 7]] * 3, "covariance")


def test_dropping_says_which_rows_and_never_drops_infinities():
    table = pd.concat([XY, pd.DataFrame({"x": [9], "y": [np.nan]}, ["odd"])])
    fit = pg.pca(table, missing="drop")
    assert_close(fit.eigenvalues, [1.8, 0.2])
    assert "Rows dropped for empty cells: odd" in repr(fit)
    with pytest.raises(pg.DataError, match="Infinite"):
        pg.pca(with_cell(np.inf, float), missing="drop")


@pytest.mark.parametrize(
    "column",
    [
        list("aabbc"),
        ["a", None, "b", "b", "a"],
        ["1a", "1b", "2a", "2b", "3a"],
        ["2020_01", "2020_02", "2020_03", "2021_01", "2021_02"],
        [True, False, True, True, False],
        pd.Categorical([1, 1, 2, 2, 3]),
        pd.date_range("2020", periods=5),
    ],
)
def test_other_columns_are_listed_as_profile_variables(column):
    fit = pg.pca(XY.assign(kind=column))
    assert_close(fit.eigenvalues, [1.8, 0.2])
    assert "Profile variables: kind" in repr(fit)


def test_a_nested_list_may_mix_numbers_and_text():
    assert_close(pg.pca([[x, y, "a"] for x, y in XY.to_numpy()]).eigenvalues, [1.8, 0.2])


def test_the_callers_table_is_never_changed():
    table = with_cell(None).assign(z=list("13254"), kind=list("aabbc"))
    before = table.copy(deep=True)
    pg.pca(table, missing="drop", supplementary=["a"]).reconstruct(1)
    pd.testing.assert_frame_equal(table, before)
