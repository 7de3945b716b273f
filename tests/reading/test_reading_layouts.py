"""Files as other programs and their users lay them out."""

import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from support import assert_as_printed, refused

import pedagogy as pg
from pedagogy.workbench.recipe import typed_option

NEWBORNS = pg.datasets.newborns()


def read(text, **options):
    return pg.read_table(text.replace(" / ", "\n").replace("⇥", "\t").encode(), **options)


def test_a_made_up_name_never_displaces_a_written_one():
    for text in NEWBORNS.to_csv(), NEWBORNS.to_csv(sep=" ", index_label=False, quoting=2):
        pd.testing.assert_frame_equal(
            read(text), NEWBORNS, check_dtype=False, check_frame_type=False
        )
    assert read("x2,,x3 / 5,3,1 / 2,2,8 / 4,9,9").columns.tolist() == ["x2", "x4", "x3"]


@pytest.mark.parametrize(
    "text",
    [
        ",x1,x2,x3 / x1,0,3,4 / x2,,0,5 / x3,,,0",
        "3 / A 0 3 4 / B 3 0 5 / C 4 5 0",
        "    3 / A         0.0000 3.0000 4.0000 / B    3.0000 0.0000 5.0000 / C  4.0 5.0 0.0",
        "3 / A / B⇥3 / C⇥4⇥5",
        "3 / A / B 3 / C⇥4⇥5",
        "0 A / 3 0 B / 4 5 0 C",
        "0,3,4,A / 0,5,B / 0,C",
    ],
)
def test_a_three_four_five_triangle(text):
    matrix = read(text)
    assert matrix.index.tolist() in (list("ABC"), ["x1", "x2", "x3"])
    assert_as_printed(pg.pcoa(matrix).eigenvalues, [12.964, 3.703, 0])


def test_labels_after_the_rows_of_a_triangle():
    matrix = read("0 A / 3 0 B / 4 5 0 C / 6 4 3 0 D")
    assert matrix.loc["D"].to_dict() == {"A": 6, "B": 4, "C": 3, "D": 0}


@pytest.mark.parametrize("separator", [",", " ", "\t"])
@pytest.mark.parametrize("size", [5, 6, 9])
@pytest.mark.parametrize("labelled", [False, True])
def test_a_short_line_in_a_triangle_is_named(labelled, size, separator):
    rows = [[f"c{i}"] * labelled + [*map(str, range(7, 7 + i)), "0"] for i in range(size)]
    del rows[4][2]
    with refused("broken-triangle") as refusal:
        read("\n".join(map(separator.join, rows)))
    assert re.findall(r"\d+", str(refusal.value)) == ["5", "4", "5"]  # the line, it has, it should


@pytest.mark.parametrize(
    "header",
    ["Compound,0.5,1,2,4", "Drug,0.5,1,2,4", "Name,3999.64,3997.71,3995.78,3993.85"],
)
def test_numbers_that_head_the_columns(header):
    table = read(f"{header} / A,10.1,20.5,35.2,60.3 / B,5.2,11.8,19.9,41.0 / C,8.3,15.1,30.7,52.2")
    assert table.columns.tolist() == header.split(",")[1:] and len(table) == 3


def test_a_first_row_that_merely_rises_is_data():
    assert read("Madrid,6.1,15.2,25.9 / Bilbao,9.3,14.0,20.4 / Soria,2.9,12.1,20.5").shape == (3, 3)


@pytest.mark.parametrize("first", ["5;6;7", "9;8;7", "150;160;170"])
def test_a_pupil_with_regular_marks_is_not_taken_for_the_header(first):
    with refused("doubtful-header", "header=False"):
        read(f"Ana;{first} / Luis;7;4;6 / Eva;8;9;7 / Juan;4;5;3")


def test_stars_beside_correlations():
    R = read(",a,b,c / a,1,.523**,.311* / b,.523**,1,-.120 / c,.311*,-.120,1")
    assert R.to_numpy().tolist() == [[1, 0.523, 0.311], [0.523, 1, -0.12], [0.311, -0.12, 1]]


@pytest.mark.parametrize(
    "text",
    [
        'Name,kg,cm / A,2.750,48 / B,3.150,"50,5" / C,4.410,53',
        "Name;kg;cm / A;2.750;48 / B;3.150;50,5 / C;4.410;53",
        "Name;kg;cm / A;2.750;48 / B;3,15;50 / C;4.410;53",
    ],
)
def test_one_cell_never_makes_others_a_thousand_times_larger(text):
    with refused("doubtful-decimal", "decimal='.'"):
        read(text)
    assert read(text, decimal=".")["kg"].tolist() == [2.75, 3.15, 4.41]


@pytest.mark.parametrize("tabbed", [{0}, {1}, {0, 2}, {1, 2, 3}, {0, 1, 3}])
def test_tabs_on_some_lines_and_spaces_on_others(tabbed):
    lines = ["site x y", "A 1.5 20", "B 2 10", "C 4 60"]
    table = read(
        "\n".join(s.replace(" ", "\t" if i in tabbed else "  ") for i, s in enumerate(lines))
    )
    assert table.to_dict("list") == {"x": [1.5, 2, 4], "y": [20, 10, 60]}


def test_spaces_inside_cells_stay_there():
    for separator in "\t", ",", ";":
        table = read("site|x|y / Plot 101 2024|1|2 / Plot 7 2023|5|3".replace("|", separator))
        assert table.loc["Plot 7 2023"].tolist() == [5, 3]
    assert read("site x y / A 1,5 2,5 / B 3,25 4,5").loc["B"].tolist() == [3.25, 4.5]


def test_no_advice_on_a_ragged_line_shifts_its_cells():
    for text in "s⇥x⇥y⇥z / A⇥1 2⇥3 / B⇥4⇥5⇥6 / C⇥7⇥9⇥8", "s,x,y / A,1,5,2 / B,4,5 / C,7,9":
        with refused("ragged-lines", "skip=[2]") as refusal:
            read(text)
        assert "keep=" not in str(refusal.value)


def test_a_table_of_text_gives_groups():
    groups = read("sample-id⇥site / #q2:types⇥categorical / S1⇥gut / S2⇥skin / S3⇥gut")["site"]
    assert groups.to_dict() == {"S1": "gut", "S2": "skin", "S3": "gut"}
    o = pg.pcoa(read(",S3,S2,S1 / S3,0,3,4 / S2,3,0,5 / S1,4,5,0"))
    assert [
        len(line.get_xdata()) for line in pg.plots.ordination(o, groups=groups).axes[0].lines[2:4]
    ] == [2, 1]


@pytest.mark.parametrize(
    "text",
    [
        "apps,a,b / Maps;Mail,2.5,3.1 / Maps;Mail;Chat,4.5,1.2",
        'a,b,note / 2.5,3.1,"see / 1,2 and 3,4" / 4.5,1.2,fine',
        'note,a,b / "1,2 and 3,4 / are odd",2.5,3.1 / fine,4.5,1.2',
        "a;b / 2.500E+00;3.100E+00 / 4.500E+00;1.200E+00",
        "a,b / 1,2.5,3.1 / 2,4.5,1.2",
    ],
)
def test_files_that_only_look_ambiguous(text):
    assert read(text)[["a", "b"]].to_numpy().tolist() == [[2.5, 3.1], [4.5, 1.2]]


def test_ditto_marks_do_not_swallow_a_row():
    with refused("open-quote", " 3 "):
        read('a,b,kind / 1,5,oak / 4,2," / 3,9," / 7,7,elm')


def word_document():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "id"),
    [
        (b"%PDF-1.7\n1 0 obj\n3 4 5\n6 7 8\n", "unknown-format"),
        (b"$FL2@(#) SPSS DATA FILE" + np.arange(99, dtype="<i4").tobytes(), "unknown-format"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(200)), "unknown-format"),
        (word_document(), "bad-workbook"),
    ],
    ids=["PDF", "SPSS", "PNG", "Word"],
)
def test_other_formats_are_refused_with_those_that_work(content, id):
    with refused(id, "CSV", ".xlsx", ".ods"):
        pg.read_table(content)


def test_a_sheet_named_by_a_year():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        NEWBORNS.to_excel(book, sheet_name="2023")
        NEWBORNS[:4].to_excel(book, sheet_name="2024")
    for sheet in 2024, "2024", 2, typed_option("sheet", "2024"):
        assert len(pg.read_table(file.getvalue(), sheet=sheet)) == 4
