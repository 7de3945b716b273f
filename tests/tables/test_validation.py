"""Awkward tables: each runs as it should, or is refused with its place named."""

import re
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from support import XY, T, assert_close, refused, said, simulated

import pedagogy as pg


def with_cell(value, dtype=object):
    table = T.astype(dtype).set_axis(list("abcde"))
    table.loc["c", "y"] = value
    return table


CELL = r"\(\w+ c, \w+ y\)"  # where with_cell puts its value


@pytest.mark.parametrize(
    ("table", "id", "place"),
    [
        (XY[:1], "too-few-rows", r" 2 .* 1\."),
        (XY[:0], "empty-table", "0 × 2"),
        ([], "not-a-table", "DataFrame"),
        ("data.csv", "not-a-table", "read_table"),
        ([1, 2, 3], "not-a-table", "DataFrame"),
        ([[1, 2], [3], [4, 5]], "uneven-rows", r"^\D+2\D+1\D+1\D+2\."),
        ({"a": [1, 2], "b": [1]}, "uneven-columns", None),
        (pd.DataFrame({"who": list("abc")}), "no-active-column", "who"),
        (XY.set_axis(["a", "a"], axis=1), "repeated-columns", r" a\."),
        (XY.assign(k=0.1), "constant-column", " k "),
        (XY.assign(k=[0.3, 0.1 + 0.2, 0.3, 0.3, 0.3]), "constant-column", " k "),
        (XY.assign(k=np.nan), "empty-columns", " k "),
        (XY.assign(k=XY.x * 1j), "complex-numbers", " k "),
        (XY.assign(k=[[1, 2]] * 5), "lists-in-cells", None),
        (XY.assign(k=XY.x * 1e200), "extreme-values", " k "),
        (XY.assign(k=XY.x * 1e-200), "extreme-values", " k "),
        (with_cell(np.nan, float), "empty-cells", CELL),
        (with_cell(None), "empty-cells", CELL),
        (with_cell(" "), "empty-cells", CELL),
        (with_cell(pd.NA, "Int64"), "empty-cells", CELL),
        (np.ma.masked_equal(XY.to_numpy(), 4), "empty-cells", r"\(\w+ 3, \w+ x2\)"),
        (with_cell(np.inf, float), "infinite-cells", CELL),
        (with_cell("4.3x"), "text-among-numbers", r" y .* '4.3x' \D+ c\."),
        (with_cell("four"), "text-among-numbers", r"'four' \D+ c\."),
        (XY.assign(k=["1,5", "2,5", "0,1", "7,2", "3,3"]), "text-among-numbers", "read_table"),
        (XY.assign(k=["1.5 kg", "2.5 kg", "3 kg", "7 kg", "1 kg"]), "text-among-numbers", " k "),
        (XY.assign(k=["NA", "NA", "NA", "2", "3"]), "text-among-numbers", " k "),
        (pg.datasets.harman74(), "matrix-as-table", "pca_from_matrix"),
        (pg.datasets.harman74().to_numpy(), "matrix-as-table", "pca_from_matrix"),
        (pg.datasets.eurodist(), "matrix-as-table", "pg.pcoa"),
        (np.broadcast_to(0.0, (10**6, 10**3)), "too-many-cells", "100,000,000"),
    ],
)
def test_refusals_name_the_cause(table, id, place):
    with refused(id) as refusal:
        pg.pca(table)
    assert place is None or re.search(place, str(refusal.value))


@pytest.mark.parametrize(
    ("option", "value", "id"),
    [
        ("matrix", "cov", "unknown-option"),
        ("ddof", 2, "unknown-option"),
        ("missing", "mean", "unknown-option"),
        ("profile", "w", "unknown-column"),
        ("supplementary", 9, "unknown-row"),
    ],
)
def test_misspelt_options_are_refused(option, value, id):
    with refused(id, repr(value)):
        pg.pca(XY, **{option: value})


def test_a_refusal_is_a_value_error_without_a_traceback_in_jupyter():
    with pytest.raises(ValueError) as refusal:
        pg.pca(XY[:1])
    assert refusal.value._render_traceback_() == [f"DataError: {refusal.value}"]


def test_a_constant_column_is_fine_for_covariances():
    fit = pg.pca(XY.assign(k=0.1), "covariance")
    assert_close(fit.eigenvalues, [3.6, 0.4])
    assert pg.check_properties(fit).passed
    with refused("no-variance"):
        pg.pca([[0.1, 7]] * 3, "covariance")


def test_dropping_says_which_rows_and_never_drops_infinities():
    table = pd.concat([XY, pd.DataFrame({"x": [9], "y": [np.nan]}, ["odd"])])
    fit = pg.pca(table, missing="drop")
    assert_close(fit.eigenvalues, [1.8, 0.2])
    assert said(fit.describe())["dropped"].endswith(": odd")
    with refused("infinite-cells"):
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
    assert said(fit.describe())["profile"].endswith(": kind")


def test_a_nested_list_may_mix_numbers_and_text():
    assert_close(pg.pca([[x, y, "a"] for x, y in XY.to_numpy()]).eigenvalues, [1.8, 0.2])


WIDE = pd.DataFrame(simulated(6, 300).round(3)).add_prefix("x").set_axis(list("abcdef"))
AS_TEXT = WIDE.astype(str)


@pytest.mark.parametrize(
    "table",
    [
        AS_TEXT,
        AS_TEXT.to_numpy(),
        WIDE.to_numpy().astype(str),
        WIDE.astype(object),
        WIDE.assign(kind=list("uvuvuv")).astype(dict.fromkeys(WIDE.columns[::2], str)),
    ],
    ids=["text", "array of objects", "array of strings", "objects", "mixed"],
)
def test_numbers_stored_as_text_stay_in_their_columns(table):
    assert_close(pg.moments(table).means, WIDE.mean())


def test_a_typo_among_many_columns_of_text_is_named():
    table = AS_TEXT.assign(x0=list("uvuvuv"), x1=WIDE.x1)
    table.loc["e", "x217"] = "4.3x"
    with refused("text-among-numbers", "'4.3x'", " e.", "profile=['x217']"):
        pg.distances(table)


def test_the_callers_table_is_never_changed():
    table = with_cell(None).assign(z=list("13254"), kind=list("aabbc"))
    before = table.copy(deep=True)
    pg.pca(table, missing="drop", supplementary=["a"]).reconstruct(1)
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize("rows", ["1,5;2,5\n2,5;3,1\n4,5;1,7", "1;2\n3;4\n5;1", "1;2,5\n3;4,1"])
@pytest.mark.parametrize("analyse", [pg.pca, pg.distances])
def test_a_file_with_semicolons_that_pandas_split_at_commas(rows, analyse):
    with refused("not-split", "pg.read_table"):
        analyse(pd.read_csv(StringIO(f"edad;peso\n{rows}")))


def test_a_semicolon_in_a_name_is_no_fault():
    assert pg.moments({"a;b": [1, 2, 4]}).p == 1
