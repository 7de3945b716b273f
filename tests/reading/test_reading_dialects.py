"""Random tables in random dialects come back with the same numbers, or are refused."""

import csv
import io
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from support import refused

from pedagogy import DataError, read_table

dialects = st.fixed_dictionaries(
    {
        "separator": st.sampled_from(",;\t"),
        "decimal": st.sampled_from(".,"),
        "thousands": st.sampled_from(["", "", "other mark", "\xa0"]),
        "newline": st.sampled_from(["\n", "\r\n", "\r"]),
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        "missing": st.sampled_from([None, "NA", "", "s/d", "#N/A"]),
        "pad": st.sampled_from(["", "", " "]),
        "names": st.sampled_from([None, "v{}", "peso {}, kg", "año {} (%)"]),
        "title": st.sampled_from([None, "Datos", "Survey of 2024, second wave"]),
        "note": st.sampled_from([None, "Fuente: INE"]),
        "labels": st.sampled_from([None, "site {}", "O'Neil, Ñ{}"]),
        "blank": st.booleans(),
    }
)


def random_table(seed, rows, columns, dialect):
    """The numbers, and the cells that spell them."""
    rng = np.random.default_rng(seed)
    places = rng.integers(0, 5, columns)
    raw = rng.normal(rng.choice([0, 4], columns), 1, (rows, columns))
    raw *= 10.0 ** rng.integers(0, 6, columns)
    group = dialect["thousands"].replace("other mark", ".,"[dialect["decimal"] == "."])
    if (dialect["separator"], group) == (",", "."):
        group = ""  # a file with nothing but 1.234,5.678 is an ordinary English one
    marks = str.maketrans({".": dialect["decimal"], ",": group})
    cells = [[f"{x:,.{p}f}" for x, p in zip(row, places, strict=True)] for row in raw]
    numbers = np.array([[float(cell.replace(",", "")) for cell in row] for row in cells])
    cells = [[dialect["pad"] + cell.translate(marks) for cell in row] for row in cells]
    if dialect["missing"] is not None and columns > 1:
        i, j = rng.integers(rows), rng.integers(columns)
        numbers[i, j], cells[i][j] = np.nan, dialect["missing"]
    return numbers, cells


def write(cells, dialect):
    rows = list(cells)
    if dialect["labels"]:
        rows = [[dialect["labels"].format(i), *row] for i, row in enumerate(rows)]
    if dialect["blank"]:
        rows.insert(2, [""] * len(rows[0]))
    if dialect["names"]:
        rows.insert(0, [dialect["names"].format(j) for j in range(len(rows[0]))])
    rows = [[dialect["title"]], []] * bool(dialect["title"]) + rows
    rows += [[dialect["note"]]] * bool(dialect["note"])
    file = io.StringIO()
    style = {"delimiter": dialect["separator"], "quoting": dialect["quoting"]}
    csv.writer(file, lineterminator=dialect["newline"], **style).writerows(rows)
    return file.getvalue().encode(dialect["encoding"])


def test_same_numbers_or_a_refusal():
    outcomes = Counter()

    @settings(derandomize=True, max_examples=400, deadline=None, database=None)
    @given(st.integers(0, 10**6), st.sampled_from([3, 5, 9, 30, 320]), st.integers(2, 6), dialects)
    def check(seed, rows, columns, dialect):
        numbers, cells = random_table(seed, rows, columns, dialect)
        try:
            table = read_table(write(cells, dialect))
        except DataError:
            outcomes["refused"] += 1
        else:
            outcomes["read"] += 1
            assert_array_equal(table.to_numpy(), numbers)

    check()
    assert outcomes["read"] > 9 * outcomes["refused"]


@pytest.mark.parametrize(
    ("usual", "late", "outcome"),
    [
        ("7,5", "1.234", 1234),
        ("7.5", "1.234", 1.234),
        ("7", "2,5", 2.5),
        ("7.5", "0.1234567890123456789", 0.1234567890123456789),
        ("7.5", "s/d", np.nan),
        ("7.5", "NA", np.nan),
        ("7", "1.234", ("doubtful-decimal", "'1.234'", " 702,")),
        ("7.5", "4.3x", ("not-a-number", "'4.3x'", "skip=[702]", "text=['y']")),
        ("7.5", "1;2", ("ragged-lines", " 4 ", "skip=[702]")),
    ],
)
def test_a_surprise_far_down_a_long_file(usual, late, outcome):
    rows = (f"{i:04};{i % 7};{late if i == 700 else usual}\n" for i in range(1000))
    source = ("code;x;y\n" + "".join(rows)).encode()
    if isinstance(outcome, tuple):
        with refused(*outcome):
            read_table(source)
    else:
        assert_array_equal(read_table(source).loc["0700"], [0, outcome])
