"""Whatever is said about a file is said in the reader's language."""

import io
import zipfile

import pandas as pd
import pytest
from pseudo import english
from support import refused

from pedagogy import read_table
from pedagogy.reading.grid import MAX_BYTES, check_size

pytestmark = pytest.mark.usefixtures("pseudo")

PLAIN = "k;x;y/A;1;5/B;7;2/C;4;4"
TWO_HEADERS = ";p;p/;m;s/A;1;5/B;7;2/C;4;4"
TRIANGLE = "A;0/B;3;0/C;4;5;0/D;6;7;2;0/E;1;2;3;0/F;1;2;3;4;5;0"


def text(rows):
    return rows.replace("/", "\n").encode()


def workbook(rows, sheets=1):
    cells = pd.DataFrame([dict(enumerate(row.split(";"))) for row in rows.split("/")])
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        for k in range(sheets):
            cells.to_excel(book, sheet_name=f"S{k}", header=False, index=False)
    return file.getvalue()


def archive(name, size=0):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(name, bytes(size))
    return file.getvalue()


# These name lines in a text file, and rows in a workbook.
PLACED = [
    ("broken-triangle", TRIANGLE, {}),
    ("doubtful-header", "A;5;6;7/B;7;4;6/C;8;9;7/D;4;5;3", {}),
    ("no-numbers", f"{PLAIN}/p;q;r/s;t;u", {"header": 5}),
    ("doubtful-decimal", "x;y/1.234;5/2.480;7", {}),
    ("mixed-units", "x;y/5;2 kg/3;800 g/4;3 kg", {}),
    ("not-a-number", f"{PLAIN}/D;4.3x;1", {}),
    ("not-a-number", "k;x;y/A;4.3x;2x/B;7;2/C;4;4", {"header": 1}),
    ("not-a-number", ";A;B;C/A;0;3;4/B;3;0;5/C;4;5x;0", {}),
]
REFUSALS = [
    *((id, save(rows), options) for id, rows, options in PLACED for save in (text, workbook)),
    ("ragged-lines", text(f"{PLAIN}/D;1/E;3;8"), {}),
    ("ragged-lines", text(PLAIN + "/D;1/E;3;8" * 7), {}),
    ("split-decimals", text("x/2,5/1,25/3,75"), {}),
    ("doubtful-labels", text("1;2/2;1/3;4/4;3/5;5"), {}),
    ("doubtful-diagonal", text("4/1;9/2;3;8"), {}),
    ("open-quote", text(f'{PLAIN}/"D;1;2/E;3;3'), {}),
    ("no-table", b"", {}),
    ("no-table-or-separator", b"x;y", {}),
    ("unknown-format", b"%PDF", {}),
    ("binary-workbook", archive("xl/workbook.bin"), {}),
    ("workbook-too-large", archive("padding", 31_000_000), {}),
    ("file-too-many-cells", b"1;" * 60_000, {}),
    ("several-sheets", workbook(PLAIN, 2), {}),
    ("unknown-sheet", workbook(PLAIN), {"sheet": "S9"}),
    ("unknown-encoding", text(PLAIN), {"encoding": "q9"}),
    ("no-such-column", text(PLAIN), {"labels": "q"}),
    ("empty-header", text(PLAIN), {"header": 9}),
    ("bad-separator", text(PLAIN), {"separator": 1}),
    ("bad-name", text(PLAIN), {"labels": 1}),
    ("bad-line", text(PLAIN), {"skip": 0}),
    ("not-a-file", 3, {}),
]


@pytest.mark.parametrize(("id", "source", "options"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_refusals(id, source, options):
    with refused(id) as refusal:
        read_table(source, **options)
    assert english(refusal.value, ["kg"]) == []


def test_refusals_that_need_no_file():
    with refused("file-too-large") as refusal:
        check_size(0, 0, MAX_BYTES + 1)
    assert english(refusal.value) == []


@pytest.mark.parametrize(("id", "source"), [("bad-workbook", b"PK\x03\x04"), ("cannot-open", "q9")])
def test_only_the_systems_own_words_stay_in_english(id, source, tmp_path):
    with refused(id) as refusal:
        read_table(tmp_path / source if isinstance(source, str) else source)
    assert english(refusal.value, [refusal.value.__context__]) == []


def test_every_choice():
    files = [
        ("T/k;x;x;e;g/(m);(m);(m);;/A;1,5 %;5;;q/k;x;x;e;g/B;7.5 %;;;q/C;4 %;4;;q", {}),
        (PLAIN + "/A;2,5;9/D;1;1", {"labels": True, "skip": [6], "missing": [9]}),
        (TWO_HEADERS, {}),
        ("n;x/1;5.5/2;3/3;9", {}),
        ("5;2/1;8/7;7", {}),
        ("3/A;0;3;4/B;3;0;5/C;4;5;0", {}),
        ("A;0/B;3;0/C;4;5;0", {}),
    ]
    tables = [read_table(save(rows), **given) for rows, given in files for save in (text, workbook)]
    tables += [read_table(text(PLAIN.replace(";", mark)), separator=mark) for mark in "\t|, :"]
    tables.append(read_table(workbook(PLAIN, 2), sheet=1))
    choices = [choice for table in tables for choice in table.attrs["choices"]]
    ids = """encoding separator sheet header no-header two-headers decimal units numbered labels
        count repeated-names repeated-labels empty-columns text-columns missing complete matrix
        missing-marks skipped-asked skipped-count skipped-title skipped-header skipped-note"""
    assert {choice.id for choice in choices} == set(ids.split())
    assert english(" ".join(choices)) == []
