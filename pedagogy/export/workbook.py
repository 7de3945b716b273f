"""Every result table in one Excel workbook, where names stay text and numbers stay numbers."""

from io import BytesIO
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.export.files import save
from pedagogy.export.findings import MOST_ORDER, Findings
from pedagogy.export.report import Result, findings_of
from pedagogy.progress import progress
from pedagogy.steps.tables import label_text
from pedagogy.tables.validation import Labels

EXCEL_ROWS, EXCEL_LETTERS = 1_048_576, 32_767  # in a sheet, and in a cell
MAX_NUMBERS = 5_000_000  # this also keeps a sheet within Excel's 16,384 columns


def save_workbook(
    result: Result,
    path: str | Path,
    *,
    kept: int | None = None,
    table: pd.DataFrame | None = None,
    left_out: Labels = None,
    overwrite: bool = False,
) -> Path:
    """Write the tables of an analysis to an .xlsx file, one to a sheet, and return its path.

    `kept` limits them to the first axes. For a PCoA, `table` is the one that it came from.
    """
    found = findings_of(result, kept, table, left_out=left_out)
    return save(path, {".xlsx": lambda: workbook_bytes(found)}, overwrite)


def refuse_too_large(found: Findings) -> None:
    """Count from the shapes alone, before any table is worked out."""
    result = found.result
    if isinstance(result, FactorAnalysis):
        return  # its own limits are far below Excel's
    if isinstance(result, PCoA):
        rows = [result.n]
    else:  # three tables of individuals, and four of variables
        has_rows = hasattr(result.spread, "roles")
        extra = result.moments.roles.supplementary if has_rows else None
        rows = [result.spread.p] * 4 + [result.spread.n] * 3 * has_rows
        rows += [] if extra is None else [len(extra)]
    if max(rows) >= EXCEL_ROWS:
        raise DataError(
            f"A table has {max(rows):,} rows, and an Excel sheet holds {EXCEL_ROWS - 1:,} under "
            "its header. Save it as text instead, as in fit.scores.to_csv('scores.csv')."
        )
    if (numbers := sum(rows) * (found.kept or len(result.lam))) > MAX_NUMBERS:
        raise DataError(
            f"The tables hold {numbers:,} numbers, and the limit for a workbook is "
            f"{MAX_NUMBERS:,}. Pass kept={max(1, MAX_NUMBERS // sum(rows))} or fewer, to save "
            "only the first axes."
        )


def about(found: Findings) -> pd.DataFrame:
    notes = [
        "Contributions are percentages; cos² and communalities are fractions.",
        "An empty cell is a value that is not defined.",
        f"Square matrices are included up to {MOST_ORDER} rows.",
    ]
    parts = {"methods": found.account(), "choices": found.result.describe()}
    parts |= {"file": found.reading, "notes": notes}
    return pd.Series(parts).explode().dropna().to_frame(found.title)


def workbook_bytes(found: Findings) -> bytes:
    refuse_too_large(found)
    tables = {"about": about(found)} | found.tables()
    rows = sum(map(len, tables.values()))
    with (
        xlsxwriter.Workbook(buffer := BytesIO(), {"constant_memory": True}) as book,
        progress(total=rows, desc="Workbook", unit=" rows") as bar,
    ):
        as_text = book.add_format({"num_format": "@"})  # even if somebody edits the cell
        bold = book.add_format({"num_format": "@", "bold": True})
        for name, table in tables.items():
            sheet = book.add_worksheet(name.replace("_", " "))
            sheet.set_column(0, 0, 24)
            sheet.set_column(1, table.shape[1], 14)
            sheet.freeze_panes(1, 1)
            for j, label in enumerate(table.columns, 1):
                write_text(sheet, 0, j, label_text(label), bold)
            for i, (label, *values) in enumerate(table.itertuples(name=None), 1):
                write_text(sheet, i, 0, label_text(label), as_text)
                for j, x in enumerate(values, 1):
                    if isinstance(x, float | int) and not isinstance(x, bool):
                        if isfinite(x):
                            sheet.write_number(i, j, x)
                    elif isinstance(x, np.integer):
                        sheet.write_number(i, j, int(x))
                    elif not pd.isna(x):
                        write_text(sheet, i, j, str(x), as_text)
                bar.update()
    return buffer.getvalue()


def write_text(sheet: Any, row: int, column: int, text: str, look: Any) -> None:
    if len(text) > EXCEL_LETTERS:
        raise DataError(
            f"The text {text[:30]!r}… has {len(text):,} characters, and an Excel cell holds "
            f"{EXCEL_LETTERS:,}. Shorten the names in the table."
        )
    if text.startswith("<r>"):  # XlsxWriter would take it for ready-made XML, unless in pieces
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *[look] * bool(look))
    else:
        sheet.write_string(row, column, text, look)
