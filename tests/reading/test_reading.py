"""read_table on files as people save them: the clean result, or a refusal that can be settled."""

import io
import pickle
import re
from ast import literal_eval
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose, assert_array_equal
from support import refused, said

from pedagogy import read_table
from pedagogy.locale import _
from pedagogy.reading.columns import DECIMAL_MARKS
from pedagogy.reading.delimited import SEPARATORS

SHARED = Path(__file__).parents[3] / "shared" / "inputs"
NAMES = ["edad", "talla", "peso", "aumento", "sexo"]
ROWS = [
    [78, 48.2, 2.75, 29.5, "Niña"],
    [69, 45.5, 2.15, 26.3, "Niña"],
    [77, 46.3, 4.41, 32.2, "Niña"],
    [88, 49, 5.52, 36.5, "Niño"],
    [67, 43, 3.21, 27.2, "Niña"],
    [80, 48, 4.32, 27.7, "Niña"],
    [74, 48, 2.31, 28.3, "Niña"],
    [94, 53, 4.3, 30.3, "Niño"],
    [102, 58, 3.71, 28.7, "Niño"],
]
NUMBERS = np.array([row[:4] for row in ROWS])
LINES = [",".join(map(str, row)) for row in [NAMES, *ROWS]]
CLEAN = "\n".join(LINES) + "\n"
SPANISH = CLEAN.replace(",", ";").replace(".", ",")


def read(source, **options):
    return read_table(source.encode() if isinstance(source, str) else source, **options)


def inserted(at, *lines):
    return "\n".join([*LINES[:at], *lines, *LINES[at:]])


def xlsx(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Hoja{number}")
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def ods(rows):
    file = io.BytesIO()
    pd.DataFrame([dict(enumerate(row)) for row in rows]).to_excel(
        file, engine="odf", header=False, index=False
    )
    return file.getvalue()


def r_export(separator, corner):
    quoted = [f'"{name}"' for name in corner + NAMES]
    rows = ([f'"{i}"', *map(str, row[:4]), f'"{row[4]}"'] for i, row in enumerate(ROWS, 1))
    return "\n".join(separator.join(row) for row in [quoted, *rows])


def assert_newborns(table):
    assert table.shape == (9, 5)
    assert_array_equal(table.iloc[:, :4], NUMBERS)
    assert table.iloc[:, 4].tolist() == [row[4] for row in ROWS]
    eigenvalues = np.linalg.eigvalsh(table.iloc[:, :4].cov(ddof=0))[::-1]
    assert_allclose(eigenvalues, [136.615, 8.861, 0.738, 0.047], atol=5e-4)


FILES = {
    "clean.csv": CLEAN,
    "excel_spain.csv": SPANISH.replace("edad;talla;peso", "edad, días;talla, cm;peso, kg")
    .replace("\n", "\r\n")
    .encode("cp1252"),
    "excel_unicode.txt": SPANISH.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "row_numbers.csv": "\n".join(f"{i or 'id'},{line}" for i, line in enumerate(LINES)),
    "title_and_blanks.csv": "\ufeffRecién nacidos,,,,,,\r\n,,,,,,\r\n"
    + inserted(5, ",,,,").replace("\n", ",,\r\n"),
    "title_row.xlsx": xlsx([["Recién nacidos"], [], NAMES, *ROWS]),
    "typo.csv": CLEAN.replace("4.3,", "4.3x,"),
    "ambiguous_thousands.csv": "sitio;habitantes;tasa\nA;1.234;1,5\nB;2.480;2,25\n"
    "C;987;0,435\nD;12.050;3\n",
}


@pytest.mark.parametrize("original", [False, True], ids=["equivalent", "original"])
@pytest.mark.parametrize("name", FILES)
def test_sample_files(name, original):
    if original and not (SHARED / name).exists():
        pytest.skip("the original sample files are not beside this checkout")
    source = (SHARED / name).read_bytes() if original else FILES[name]
    if name == "typo.csv":
        with refused("not-a-number", "'4.3x'", "skip=[9]", "text=['peso']"):
            read(source)
    elif name == "ambiguous_thousands.csv":
        assert_array_equal(read(source), [[1234, 1.5], [2480, 2.25], [987, 0.435], [12050, 3]])
    else:
        assert_newborns(read(source))


SPELLINGS = {
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-le"),
    "decomposed accents": CLEAN.replace("ñ", "n\u0303"),
    "sep line": "sep=;\n" + SPANISH,
    "bars": CLEAN.replace(",", "|"),
    "padding": CLEAN.replace(",", " ,  "),
    "space after comma": CLEAN.replace(",", ", "),
    "non-breaking spaces": SPANISH.replace(";", "\xa0;"),
    "aligned": "\n".join("".join(f"{cell:>9}" for cell in row) for row in [NAMES, *ROWS]),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "trailing separator": CLEAN.replace("a\n", "a,\n").replace("Niño\n", "Niño,\n"),
    "blank columns": "\n".join("," + line.replace(",", ",,", 1) for line in LINES),
    "metadata": inserted(0, "Newborns, Madrid", "Year,2024", "Exported by,Ana", ""),
    "many notes": inserted(0, *["# a long note about the study"] * 60),
    "notes below": inserted(10, "", "Source: hospital records, 2024", "n = 9"),
    "units": inserted(1, "días,cm,kg,%,"),
    "dashes for units": inserted(1, "-,-,-,-,"),
    "one dash for units": inserted(1, "-,,,,"),
    "bracketed units": inserted(1, "(d),(cm),(kg),(%),(-)"),
    "group names": inserted(0, "Size,Size,Mass,Mass,Other"),
    "section heading": inserted(4, "Second ward,,,,"),
    "repeated header": inserted(5, LINES[0]),
    "header on two lines": CLEAN.replace("edad,", '"edad\n",'),
    "write.csv": r_export(",", [""]),
    "write.csv2": r_export(";", [""]).replace(".", ","),
    "write.table": r_export(" ", []),
    "write.table with tabs": r_export("\t", []).replace('"', ""),
    "numpy": "# " + CLEAN.replace(",", " "),
    "pandas": pd.DataFrame(ROWS, columns=NAMES).to_csv(),
    "ods": ods([["Recién nacidos"], [], NAMES, *ROWS]),
    "numbers as text": xlsx([line.split(";") for line in SPANISH.splitlines()]),
    "offset sheet": xlsx([[], *([None, *row] for row in [NAMES, *ROWS])]),
    "notes sheet first": xlsx([["Notes"], ["Year", 2024]], [NAMES, *ROWS], []),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings(spelling):
    table = read(SPELLINGS[spelling])
    assert table.columns.tolist() == NAMES
    assert_newborns(table)


@pytest.mark.parametrize("text", [CLEAN, SPANISH])
def test_no_header(text):
    table = read(text.split("\n", 1)[1])
    assert table.columns.tolist() == ["x1", "x2", "x3", "x4", "x5"]
    assert_newborns(table)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        ("1.234,5|12.345.678|7", [1234.5, 12345678, 7]),
        ("1,234.5|1,234|12,34,567", [1234.5, 1234, 1234567]),
        ("1 234,5|2\u202f000|3'000", [1234.5, 2000, 3000]),
        ("−1,5|–2|+3", [-1.5, -2, 3]),
        ("1,5E-03|2e+2|1E5", [0.0015, 200, 1e5]),
        ("12,5 %|7%|0", [12.5, 7, 0]),
        ("$1,200.50|-$3|($4.25)", [1200.5, -3, -4.25]),
        ("1.200,50 €|3 €|-4 €", [1200.5, 3, -4]),
        ("2.5 kg|3kg|4", [2.5, 3, 4]),
        (".5|-.25|5.", [0.5, -0.25, 5]),
        ("2.5|3,25|07", [2.5, 3.25, 7]),
        ("Inf|-inf|1", [np.inf, -np.inf, 1]),
    ],
)
def test_numbers(cells, numbers):
    text = "site;x\n" + "".join(f"s{i};{cell}\n" for i, cell in enumerate(cells.split("|")))
    assert read(text)["x"].tolist() == numbers


@pytest.mark.parametrize(
    "mark",
    ["", "NA", "n/a", "NaN", "NULL", "-", "—", ".", "?", "s/d", "N.D.", "sin datos", "#N/A"]
    + ["#DIV/0!", "#¡VALOR!", "#¿NOMBRE?", "#N/D", "Err:502"],
)
def test_missing_marks(mark):
    cells = [[mark if cell == 4.3 else cell for cell in row] for row in [NAMES, *ROWS]]
    for source in CLEAN.replace("4.3,", f"{mark},"), xlsx(cells):
        table = read(source)
        assert np.argwhere(table.isna()).tolist() == [[7, 2]]
        assert re.search(r"\b1\b.*peso", said(table.attrs["choices"])["missing"])


def test_a_numeric_code_for_missing():
    text = CLEAN.replace("4.3,", "-999.0,")
    assert read(text).loc[8, "peso"] == -999
    assert np.isnan(read(text, missing=[-999]).loc[8, "peso"])


@pytest.mark.parametrize(
    ("text", "index", "columns"),
    [
        ("country,x\nNA,1.5\nES,2\nFR,7", ["NA", "ES", "FR"], ["x"]),
        (",x\n7,1.5\n3,2\n7,7", ["7", "3", "7 (2)"], ["x"]),
        ("n,x\n0,1.5\n1,2\n2,7", [0, 1, 2], ["x"]),
        ("plot,x\n007,1.5\n012,2\n120,7", ["007", "012", "120"], ["x"]),
        ("ID,x\n107,1.5\n12,2\n120,7", ["107", "12", "120"], ["x"]),
        (
            "day,x\n01/02/2024,1.5\n2.3.2024,2\n2024-03-09,7",
            ["01/02/2024", "2.3.2024", "2024-03-09"],
            ["x"],
        ),
        ("kind,x\na,1.5\na,2\nb,7", [1, 2, 3], ["kind", "x"]),
        ("w,x\n2,1.5\n1,2\n3,7", [1, 2, 3], ["w", "x"]),
        ("x,x,\n2,1.5,4\n1,2,6\n3,7,5", [1, 2, 3], ["x", "x (2)", "x3"]),
        ("x,y,z\n2,,4\n1,,6\n3,,5\n9,,1", [1, 2, 3, 4], ["x", "z"]),
        ("x\n2.5\n1.25\n2.75", [1, 2, 3], ["x"]),
        ("country,2019,2020\nES,4,5\nFR,7,6\nIT,1,1", ["ES", "FR", "IT"], ["2019", "2020"]),
        (",0,1\n0,4.5,5\n1,7,6\n2,1,1", [0, 1, 2], ["0", "1"]),
        ("0,1,2\n4.5,5,1\n7,6,2", [1, 2], ["0", "1", "2"]),
        ("level,x,y\nAlta,1,2\nMedia,5,3\nBaja,2,2\nMedia,4,4", [1, 2, 3, 4], ["level", "x", "y"]),
    ],
)
def test_labels_and_names(text, index, columns):
    table = read(text)
    assert (table.index.tolist(), table.columns.tolist()) == (index, columns)


def test_labels_option():
    text = "x,y,name\n1,2,a\n2,1,b\n3,4,c"
    assert read(text, labels=False)["x"].tolist() == [1, 2, 3]
    assert read(text, labels="name").loc["c"].tolist() == [3, 4]


def test_codes_and_dates_are_not_variables():
    rows = [[2.5, "08001", date(2024, 2, 1), 17], [1, "28004", date(2024, 2, 3), 12]]
    table = read(xlsx([["x", "zip", "day", "id"], *rows]))
    assert table.loc[1].tolist() == [2.5, "08001", "2024-02-01", 17]


def test_a_row_with_only_its_label_is_missing_data():
    table = read("site,x,y\nA,1,5\nB,,\nC,2,7\nD,4,1\nE,,")
    assert table.index[table.isna().all(axis=1)].tolist() == ["B", "E"]


SITES = "site,x,y\nA,1,20\nB,2.5,10\nC,4,60\nD,8,30\nE,1,5\n"


def test_rows_and_columns_of_totals_are_read_like_any_other():
    table = read(SITES.replace("site,x,y", "site,x,Total") + "Total,16.5,125\n,3.3,25")
    assert table.index.tolist() == [*"ABCDE", "Total", "line 8"] and table.shape == (7, 2)


def test_a_total_named_in_a_numeric_column_labels_its_row():
    table = read(inserted(10, "Total,439,32.68,266.7,"))
    assert table.index.tolist() == [*range(1, 10), "Total"]
    assert_newborns(table[:9])


# By refusal: a file, the place or value named, and the first cell or shape that each option gives.
POINT, COMMA = "decimal='.'", "decimal=','"
AMBIGUOUS = {
    "doubtful-decimal": [
        ("a;b\n1.234;5\n2.480;7", r"'1.234' .* 2, .* a\)", {POINT: 1.234, COMMA: 1234}),
        ('a,b\n"1,234",5\n"2,480",7', "'1,234'", {POINT: 1234, COMMA: 1.234}),
        ("a,b\n1.234,5\n987,7", "'1.234'", {POINT: 1.234, COMMA: 1234}),
        ("a;b\n1.234;5,5\n2.5;7", "'1.234'", {POINT: 1.234, COMMA: 1234}),
    ],
    "not-a-number": [
        (
            FILES["typo.csv"],
            r"'4.3x' .* 9, .* peso\)",
            {"missing=['4.3x']": (9, 5), "skip=[9]": (8, 5), "text=['peso']": (9, 5)},
        ),
        ("site,x\nA,abc\nB,1\nC,4", "'abc'", {"skip=[2]": (2, 1)}),
        (SITES + "F,absent,absent", "'absent'", {"missing=['absent']": (6, 2)}),
        ("a,b\n5,<0.1\n3,<0.1\n4,2", "'<0.1'", {"missing=['<0.1']": (3, 2)}),
    ],
    "split-decimals": [
        ("x\n2,5\n1,25\n3,75", " 1 ", {"separator=';'": 2.5, "header=False": (3, 2)}),
    ],
    "mixed-units": [
        ("a,b\n5,2 kg\n3,800 g\n4,3 kg", "'800 g' .* 3,", {"text=['b']": (3, 2)}),
        ("a,b\n5,30%\n3,0.2\n4,0.5", "'30%' .* 2,", {"text=['b']": (3, 2)}),
    ],
    "ragged-lines": [
        (inserted(3, "70,3.1,28,Niña"), r" 5 \D* 4 \D* 4 ", {"skip=[4]": (9, 5)}),
        (SITES + "F,3\nG,1,1", r" 3 \D* 7 \D* 2 ", {"keep=[7]": (7, 2)}),
        (SITES + "F,3,5,40\nG,1,1", r" 3 \D* 7 \D* 4 ", {"skip=[7]": (6, 2)}),
    ],
    "doubtful-header": [
        (
            "s,400,410,420\nElm,3,5,9\nOak,500,900,950\nAsh,1,2,3",
            " 1 ",
            {"header=1": (3, 3), "header=False": (4, 3)},
        ),
    ],
    "doubtful-diagonal": [
        ("4\n1,9\n2,3,8", "diagonal=", {"diagonal=True": (3, 3), "diagonal=False": (4, 4)}),
    ],
    "several-sheets": [
        (xlsx([NAMES, *ROWS], [NAMES, *ROWS[:4]]), "'Hoja1', 'Hoja2'", {"sheet='Hoja1'": (9, 5)}),
    ],
}


@pytest.mark.parametrize(
    ("id", "source", "place", "remedies"),
    [pytest.param(id, *case, id=id) for id, cases in AMBIGUOUS.items() for case in cases],
)
def test_a_refusal_names_the_option_that_settles_it(id, source, place, remedies):
    with refused(id, *remedies) as refusal:
        read(source)
    refusal.match(place)
    for remedy, outcome in remedies.items():
        option, value = remedy.split("=")
        table = read(source, **{option: literal_eval(value)})
        assert (table.shape if isinstance(outcome, tuple) else table.iloc[0, 0]) == outcome


UNREADABLE = [
    ("no-table", "", {}, []),
    ("no-table-or-separator", LINES[0], {}, ["separator="]),
    ("unknown-format", bytes(range(256)), {}, ["CSV"]),
    ("bad-workbook", FILES["title_row.xlsx"][:900], {}, ["CSV"]),
    ("open-quote", CLEAN.replace("Niño", '"Niño'), {}, [" 5 "]),
    ("empty-header", CLEAN, {"header": 40}, ["header=40"]),
    ("no-numbers", CLEAN + "a,b,c,d,e\nf,g,h,i,j", {"header": 11}, [" 11."]),
    ("no-such-column", CLEAN, {"labels": "Sexo"}, ["'Sexo'", "sexo"]),
    ("unknown-option", CLEAN, {"decimal": "comma"}, ["decimal='comma'", "','"]),
    ("bad-separator", CLEAN, {"separator": "::"}, ["separator="]),
    ("unknown-encoding", CLEAN, {"encoding": "spanish"}, ["'spanish'"]),
    ("unknown-sheet", FILES["title_row.xlsx"], {"sheet": "Datos"}, ["'Datos'", "'Hoja1'"]),
]


@pytest.mark.parametrize(
    ("id", "source", "options", "values"), UNREADABLE, ids=[case[0] for case in UNREADABLE]
)
def test_unreadable(id, source, options, values):
    with refused(id, *values):
        read(source, **options)


TRIANGLES = {
    "full": ",A,B,C,D/A,0,3,4,6.5/B,3,0,5,7/C,4,5,0,2/D,6.5,7,2,0",
    "no row labels": "A,B,C,D/0,3,4,6.5/3,0,5,7/4,5,0,2/6.5,7,2,0",
    "no header": "A,0,3,4,6.5/B,3,0,5,7/C,4,5,0,2/D,6.5,7,2,0",
    "columns in another order": ",B,A,C,D/A,3,0,4,6.5/B,0,3,5,7/C,5,4,0,2/D,7,6.5,2,0",
    "lower": "km,A,B,C,D/A,0,,,/B,3,0,,/C,4,5,0,/D,6.5,7,2,0",
    "lower, NA above": ",A,B,C,D/A,0,NA,NA,NA/B,3,0,NA,NA/C,4,5,0,NA/D,6.5,7,2,0",
    "lower, ragged": "Distances/,A,B,C,D/A,0/B,3,0/C,4,5,0/D,6.5,7,2,0/Source: a map",
    "lower, dashes": ",A,B,C,D/A,-/B,3,-/C,4,5,-/D,6.5,7,2,-",
    "lower, no corner": "A,B,C,D/A,0/B,3,0/C,4,5,0/D,6.5,7,2,0",
    "lower, no diagonal": ",A,B,C,D/A,,,,/B,3,,,/C,4,5,,/D,6.5,7,2,",
    "lower, as R prints": ",A,B,C/B,3,,/C,4,5,/D,6.5,7,2",
    "lower, no header": "A,0/B,3,0/C,4,5,0/D,6.5,7,2,0",
    "lower, no header or diagonal": "A/B,3/C,4,5/D,6.5,7,2",
    "lower, no row labels": "A,B,C,D/0/3,0/4,5,0/6.5,7,2,0",
    "upper": ",A,B,C,D/A,0,3,4,6.5/B,,0,5,7/C,,,0,2/D,,,,0",
    "upper, ragged": ",A,B,C,D/A,0,3,4,6.5/B,0,5,7/C,0,2/D,0",
    "upper, no diagonal": ",B,C,D/A,3,4,6.5/B,,5,7/C,,,2",
    "bare": "0,3,4,6.5/3,0,5,7/4,5,0,2/6.5,7,2,0",
    "bare lower": "0/3,0/4,5,0/6.5,7,2,0",
    "bare lower, no diagonal": "3/4,5/6.5,7,2",
    "bare upper": "0,3,4,6.5/0,5,7/0,2/0",
}
NUMBERED = ["full", "lower", "lower, ragged", "lower, no diagonal", "lower, as R prints", "upper"]


@pytest.mark.parametrize("dialect", ["comma", "semicolon", "tab", "xlsx"])
@pytest.mark.parametrize(
    ("shape", "labels"),
    [(shape, "1234" if "bare" in shape else "ABCD") for shape in TRIANGLES]
    + [(shape, labels) for shape in NUMBERED for labels in ["1234", "8592"]],
)
def test_matrices(shape, labels, dialect):
    text = re.sub(r"\b[A-D]\b", lambda m: labels["ABCD".index(m[0])], TRIANGLES[shape])
    text = text.replace("/", "\n")
    if dialect == "xlsx":
        rows = [line.split(",") for line in text.split("\n")]
        text = xlsx([[float(c) if c[:1].isdigit() else c or None for c in row] for row in rows])
    elif dialect != "comma":
        text = text.replace(",", {"semicolon": ";", "tab": "\t"}[dialect]).replace(".", ",")
    matrix = read(text)
    assert matrix.index.equals(matrix.columns)
    assert "".join(map(str, matrix.index)) == labels
    distances = [[0, 3, 4, 6.5], [3, 0, 5, 7], [4, 5, 0, 2], [6.5, 7, 2, 0]]
    assert_array_equal(np.nan_to_num(np.fmax(matrix.to_numpy(), matrix.to_numpy().T)), distances)
    assert matrix.isna().sum().sum() in ((6, 10) if re.search("lower|upper", shape) else (0,))


def test_a_matrix_keeps_a_variable_called_total_and_a_first_column_that_counts():
    text = ",a,b,Total\na,1,,\nb,.5,1,\nTotal,.8,.7,1"
    assert read(text).loc["Total"].tolist() == [0.8, 0.7, 1]
    assert_array_equal(read("0,1,2\n1,0,1\n2,1,0"), [[0, 1, 2], [1, 0, 1], [2, 1, 0]])


def test_words_that_resemble_missing_marks():
    assert read(",Ca,Na,K\nCa,1\nNa,.5,1\nK,.8,.7,1").loc["Na", "Ca"] == 0.5
    table = read("salt,x,dose\nNa,1,None\nK,5,High\nNa,2,NA\nNA,7,None")
    assert table.fillna("?")[["salt", "dose"]].T.to_numpy().tolist() == [
        ["Na", "K", "Na", "?"],
        ["None", "High", "?", "None"],
    ]


def test_sources(tmp_path):
    path = tmp_path / "niños.CSV"
    path.write_text(CLEAN, encoding="utf-8")
    for source in path, str(path), io.BytesIO(CLEAN.encode()), memoryview(CLEAN.encode()):
        assert_newborns(read_table(source))
    with refused("cannot-open", tmp_path / "absent.csv"):
        read_table(tmp_path / "absent.csv")
    with refused("not-a-number", "upload.csv: "):
        read(FILES["typo.csv"], name="upload.csv")
    assert_newborns(read(CLEAN.encode("mac-roman"), encoding="mac_roman"))


def test_the_preview_shows_the_choices_as_text():
    table = read("Title\n<b>$a$;x\nA;1,5\nB;NA\nC;2")
    choices = said(table.attrs["choices"])
    ids = "encoding separator header skipped-title decimal labels missing"
    assert list(choices) == ids.split()
    values = {"encoding": "UTF-8", "header": "2", "skipped-title": "1", "labels": "<b>$a$"}
    assert all(value in choices[id] for id, value in values.items())
    assert choices["separator"] == _(SEPARATORS[";"])
    assert choices["decimal"] == _(DECIMAL_MARKS[","])
    page = table._repr_html_()
    shown = [item.text for item in BeautifulSoup(page, "html.parser")("li")]
    assert shown == table.attrs["choices"] and "<b>" not in page and "$" not in page


def test_results_are_plain_frames():
    table = read(CLEAN)
    for result in table.head(), table[["edad"]] * 2, table.describe(), pd.concat([table, table]):
        assert type(result) is pd.DataFrame
    assert_newborns(copy := pickle.loads(pickle.dumps(table)))
    assert said(copy.attrs["choices"]) == said(table.attrs["choices"]) != {}
