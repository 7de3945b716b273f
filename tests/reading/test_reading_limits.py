"""Under a 2 GB cap on memory, files past the limits are refused and a large table is read."""

import io
import os
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="RLIMIT_AS is enforced on Linux")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
from pedagogy import DataError, read_table
for path in sys.argv[1:]:
    try:
        table = read_table(path)
        print(table.shape, table.iloc[-1, -1])
    except DataError as error:
        print(error.id, error)
"""


def read_capped(*paths):
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", CAPPED, *map(str, paths)]
    run = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert run.returncode == 0, run.stderr
    return run.stdout.splitlines()


def workbook(engine):
    file = io.BytesIO()
    table = pd.DataFrame({"x": [2.5, 1, 4], "y": [3, 9, 7]})
    table.to_excel(file, engine=engine, index=False)
    return file


def edited(file, *replacements):
    """A workbook with some of its XML replaced."""
    result = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name)
            for before, after in replacements:
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return result.getvalue()


def with_far_cell(value):
    book, file = openpyxl.load_workbook(workbook("openpyxl")), io.BytesIO()
    book.active["XFD1048576"] = value
    book.active["XFD1048576"].number_format = "0.00"
    book.save(file)
    return file.getvalue()


def test_files_past_the_limits_are_refused(tmp_path):
    ods_run = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        b'table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
        b"</table:table-row></table:table>"
    )
    filled_down = b"".join(
        b'<row r="%d"><c r="A%d" t="s"><v>0</v></c></row>' % (i, i) for i in range(5, 100_000)
    )
    files = {
        "rows.csv": b"1,2\n" * 5_000_000,
        "cells.csv": (b"1," * 99 + b"1\n") * 130_000,
        "columns.csv": b"1," * 20_000_000,
        "one_long_row.csv": b"a,b\n" + b"1,2\n" * 100_000 + b"1," * 20_000,
        "far.xlsx": with_far_cell(1),
        "expands.xlsx": edited(
            workbook("openpyxl"), (b"</sheetData>", b" " * 10**8 + b"</sheetData>")
        ),
        "one_text_everywhere.xlsx": edited(
            workbook("xlsxwriter"),
            (b"<t>x</t>", b"<t>" + b"x" * 32_000 + b"</t>"),
            (b"</sheetData>", filled_down + b"</sheetData>"),
        ),
        "run.ods": edited(workbook("odf"), (b"</table:table>", ods_run)),
        "bytes.csv": b"",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    os.truncate(tmp_path / "bytes.csv", 3 * 10**9)  # sparse: it takes no room on the disk
    ids = {"expands.xlsx": "workbook-too-large", "bytes.csv": "file-too-large"}
    ids["one_text_everywhere.xlsx"] = "file-too-large"
    for name, message in zip(files, read_capped(*map(tmp_path.joinpath, files)), strict=True):
        assert message.startswith(f"{ids.get(name, 'file-too-many-cells')} {name}: ")


def test_files_within_the_limits_are_read(tmp_path):
    rows = np.random.default_rng(0).integers(0, 999, (1000, 50)) / 10
    block = pd.DataFrame(rows).to_csv(header=False, index=False, sep=";", decimal=",")
    (tmp_path / "large.csv").write_text(";".join(f"v{j}" for j in range(50)) + "\n" + block * 200)
    (tmp_path / "formatted.xlsx").write_bytes(with_far_cell(None))
    padding = (
        b'<table:table-row table:number-rows-repeated="1048000"><table:table-cell '
        b'table:number-columns-repeated="1024"/></table:table-row></table:table>'
    )
    (tmp_path / "padded.ods").write_bytes(edited(workbook("odf"), (b"</table:table>", padding)))
    results = read_capped(*map(tmp_path.joinpath, ["large.csv", "formatted.xlsx", "padded.ods"]))
    assert results == [f"(200000, 50) {rows[-1, -1]}", "(3, 2) 7.0", "(3, 2) 7.0"]
