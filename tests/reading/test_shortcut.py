"""A long file gives the same table or refusal, whether or not pandas reads most of its lines."""

import numpy as np
import pandas as pd
import pytest

from pedagogy import DataError, read_table
from pedagogy.reading import delimited

ROWS, FAR = 600, 431
STYLES = {
    "points": (",", "."),
    "commas": (";", ","),
    "tabs": ("\t", "."),
    "spaces": (" ", "."),
    "padded": (", ", "."),
}


def usual(first="label", columns=4):
    """A header and rows of cells: the first column, measurements, a count and a word."""
    rng = np.random.default_rng(0)
    firsts = {
        "label": [f"s{i}" for i in range(ROWS)],
        "count": range(1, ROWS + 1),
        "measured": rng.permutation(ROWS) / 10 + 550,
        "repeated": rng.integers(0, 9, ROWS),
    }
    numbers = rng.normal(0, 30, (ROWS, columns)).round(2)
    rows = zip(firsts[first], numbers, rng.integers(100, 999, ROWS), strict=True)
    header = ["who", *(f"v{j}" for j in range(columns)), "size", "kind"]
    return [header, *([f"{a}", *map("{:.2f}".format, x), f"{n}", "oak"] for a, x, n in rows)]


def written(rows, style):
    separator, decimal = STYLES[style]
    return "\n".join(separator.join(c.replace(".", decimal) for c in row) for row in rows).encode()


def outcome(source, **options):
    try:
        table = read_table(source, **options)
    except DataError as refusal:
        return refusal.id, str(refusal)
    return table.to_csv(), table.index.dtype, table.dtypes.tolist(), table.attrs["choices"]


@pytest.fixture
def both_ways(monkeypatch):
    """Compare the two readings of a file, and return how many lines pandas took."""

    def compare(source, **options):
        taken = []

        def parse(*file, read_csv=pd.read_csv, **dialect):
            taken.append(len(block := read_csv(*file, **dialect)))
            return block

        with monkeypatch.context() as patch:
            patch.setattr(pd, "read_csv", parse)
            patch.setattr(delimited, "BLOCK", 500)
            quick = outcome(source, **options)
            patch.setattr(delimited, "_skim", lambda shortcut, lines, start, stop: start)
            assert quick == outcome(source, **options)
        return sum(taken)

    return compare


@pytest.mark.parametrize("first", ["label", "count", "measured", "repeated"])
@pytest.mark.parametrize("style", STYLES)
def test_pandas_reads_the_middle_of_a_regular_file_once(style, first, both_ways):
    assert 250 < both_ways(written(usual(first), style)) < ROWS


CELLS = ["", "NA", "s/d", "4.3x", "1.234", '"7,5"', "1_0", "True", "inf", "2 kg", "007", '"a', "98"]


@pytest.mark.parametrize("cell", CELLS)
def test_an_odd_cell_far_down(cell, both_ways):
    for j, style in zip([0, 1, 5, 6], STYLES, strict=False):
        rows = usual("repeated")
        rows[FAR][j] = cell
        both_ways(written(rows, style))


LINES = {
    "blank": lambda row: [],
    "empty cells": lambda row: [""] * len(row),
    "only a label": lambda row: [row[0], *[""] * (len(row) - 1)],
    "unmeasured": lambda row: [row[0], *["NA"] * (len(row) - 1)],
    "short": lambda row: row[:-1],
    "long": lambda row: [*row, "5"],
    "heading": lambda row: ["Second ward"],
    "two lines": lambda row: [*row[:-1], '"old\noak"'],
    "header": lambda row: usual()[0],
}


@pytest.mark.parametrize("line", LINES)
def test_an_odd_line_far_down(line, both_ways):
    for first, style in zip(["label", "measured", "count"], STYLES, strict=False):
        rows = usual(first)
        rows[FAR] = LINES[line](rows[FAR])
        both_ways(written(rows, style))


def test_a_quoted_separator_does_not_make_up_for_a_short_line(both_ways):
    rows = usual()
    rows[FAR][-1], rows[FAR + 1] = '"oak,elm"', rows[FAR + 1][:-1]
    assert both_ways(written(rows, "points"))


def test_a_cell_with_no_header_far_down(both_ways):
    header, *rows = usual()
    rows = [header, *([*row, "5" if i == FAR else ""] for i, row in enumerate(rows))]
    assert both_ways(written(rows, "points"))


@pytest.mark.parametrize("name", ["", "SampleID", "plot", "x"])
def test_numbers_that_may_be_labels_keep_their_spelling(name, both_ways):
    rows = usual("measured")
    rows[0][0], rows[FAR][0] = name, "123.10"
    assert both_ways(written(rows, "points"))


@pytest.mark.parametrize("row", [2, FAR, ROWS])
def test_one_leading_zero_anywhere_makes_a_column_of_codes(row):
    rows = usual()
    rows[row][-2] = "042"
    assert read_table(written(rows, "points"))["size"].tolist() == [row[-2] for row in rows[1:]]


def test_a_header_of_numbers_that_comes_again(both_ways):
    rows = usual()
    rows[0] = rows[FAR] = ["site", *map(str, range(2015, 2020)), "kind"]
    assert both_ways(written(rows, "points"))


@pytest.mark.parametrize(
    "options",
    [
        {"text": "v1"},
        {"labels": "size"},
        {"labels": True},
        {"header": FAR},
        {"header": False, "skip": range(1, 300)},
        {"skip": [FAR]},
        {"missing": [555, "oak"]},
        {"decimal": ","},
    ],
    ids=str,
)
def test_options(options, both_ways):
    rows = usual("measured")
    rows[FAR + 1][2] = "1.250"
    assert both_ways(written(rows, "points"), **options)


def test_a_second_table_below_a_long_one():
    first, second = usual(), usual()[:4]
    table = read_table(written([*first, *first[1:] * 9, *second], "points"), header=10 * ROWS + 2)
    assert table.index.tolist() == ["s0", "s1", "s2"]


def test_a_wide_file(both_ways):
    rows = usual(columns=600)[:60]
    assert 30 < both_ways(written(rows, "commas")) < 60
    rows[40][-2], rows[45][2:] = "007", [""] * 601
    assert both_ways(written(rows, "commas"))


@pytest.mark.parametrize("gap", ["", "NA"])
@pytest.mark.parametrize("upper", [False, True])
def test_a_large_triangle(upper, gap, both_ways):
    names, below = [f"p{i}" for i in range(230)], np.tri(230, k=-1, dtype=bool)
    d = np.add.outer(np.arange(230), np.arange(230)) / 4 + 1
    cells = np.where(below.T if upper else below, d.astype(str), gap).tolist()
    rows = [["", *names], *([name, *row] for name, row in zip(names, cells, strict=True))]
    both_ways(written(rows, "points"))
