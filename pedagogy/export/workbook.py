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
from pedagogy.locale import N_, _
from pedagogy.progress import progress
from pedagogy.steps.tables import label_text
from pedagogy.tables.validation import Labels

EXCEL_ROWS, EXCEL_LETTERS = 1_048_576, 32_767  # in a sheet, and in a cell
MAX_NUMBERS = 5_000_000  # this also keeps a sheet within Excel's 16,384 columns
SHEETS = {
    # Translators: these name the sheets of a workbook. Excel takes up to 31 characters, and none
    # of []:*?/\
    "about": N_("about"),
    "eigenvalues": N_("eigenvalues"),
    "retention": N_("retention"),
    "variables": N_("variables"),
    "eigenvectors": N_("eigenvectors"),
    "correlations": N_("correlations"),
    "variable_cos2": N_("variable cos2"),
    "variable_contributions": N_("variable contributions"),
    "scores": N_("scores"),
    "individual_cos2": N_("individual cos2"),
    "individual_contributions": N_("individual contributions"),
    "supplementary_scores": N_("supplementary scores"),
    "profile_correlations": N_("profile correlations"),
    "profile_means": N_("profile means"),
    "communalities": N_("communalities"),
    "groups": N_("groups"),
    "correlation_matrix": N_("correlation matrix"),
    "covariance_matrix": N_("covariance matrix"),
    "partial_correlations": N_("partial correlations"),
    "coordinates": N_("coordinates"),
    "distances": N_("distances"),
    "similarities": N_("similarities"),
    "centered": N_("centered"),
    "loadings": N_("loadings"),
    "shares": N_("shares"),
    "unrotated": N_("unrotated"),
    "residuals": N_("residuals"),
}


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
        text = _(
            "A table has {rows:,} rows, and an Excel sheet holds {most:,} under its header. Save "
            "it as text instead, as in fit.scores.to_csv('scores.csv')."
        )
        raise DataError(text.format(rows=max(rows), most=EXCEL_ROWS - 1), id="sheet-too-long")
    if (numbers := sum(rows) * (found.kept or len(result.lam))) > MAX_NUMBERS:
        text = _(
            "The tables hold {numbers:,} numbers, and the limit for a workbook is {most:,}. Pass "
            "kept={kept} or fewer, to save only the first axes."
        ).format(numbers=numbers, most=MAX_NUMBERS, kept=max(1, MAX_NUMBERS // sum(rows)))
        raise DataError(text, id="workbook-too-large")


def about(found: Findings) -> pd.DataFrame:
    notes = [
        _("Contributions are percentages; cos² and communalities are fractions."),
        _("An empty cell is a value that is not defined."),
        _("Square matrices are included up to {most} rows.").format(most=MOST_ORDER),
    ]
    parts = {_("methods"): found.account(), _("choices"): found.result.describe()}
    parts |= {_("file"): found.reading, _("notes"): notes}
    return pd.Series(parts).explode().dropna().to_frame(_(found.title))


def workbook_bytes(found: Findings) -> bytes:
    """Row by row. `to_excel` goes by columns, so it holds every cell, and takes twice as long."""
    refuse_too_large(found)
    tables = {"about": about(found)} | found.tables()
    tables = {_(SHEETS[id]): table for id, table in tables.items() if not table.empty}
    rows, unit = sum(map(len, tables.values())), _("rows")
    with (
        xlsxwriter.Workbook(buffer := BytesIO(), {"constant_memory": True}) as book,
        progress(total=rows, desc=_("Workbook"), unit=f" {unit}") as bar,
    ):
        as_text = book.add_format({"num_format": "@"})  # even if somebody edits the cell
        bold = book.add_format({"num_format": "@", "bold": True})
        for name, table in tables.items():
            sheet = book.add_worksheet(name)
            sheet.set_column(0, 0, 24)
            sheet.set_column(1, table.shape[1], 14)
            sheet.freeze_panes(1, 1)
            write_row(sheet, 0, [None, *map(label_text, table.columns)], bold)
            for i, (label, *values) in enumerate(table.itertuples(name=None), 1):
                write_row(sheet, i, [label_text(label), *values], as_text)
                bar.update()
    return buffer.getvalue()


def write_row(sheet: Any, row: int, values: list[Any], look: Any) -> None:
    """Numbers as numbers, anything else as text with this look, and nothing for the undefined."""
    for column, x in enumerate(values):
        if isinstance(x, (float, int, np.integer)) and not isinstance(x, bool):
            if isfinite(x):
                sheet.write_number(row, column, x)
        elif not pd.isna(x):
            write_text(sheet, row, column, str(x), look)


def write_text(sheet: Any, row: int, column: int, text: str, look: Any) -> None:
    if len(text) > EXCEL_LETTERS:
        message = _(
            "The text {start!r}… has {length:,} characters, and an Excel cell holds {most:,}. "
            "Shorten the names in the table."
        ).format(start=text[:30], length=len(text), most=EXCEL_LETTERS)
        raise DataError(message, id="cell-too-long")
    if text.startswith("<r>"):  # XlsxWriter would take it for ready-made XML, unless in pieces
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], look)
    else:
        sheet.write_string(row, column, text, look)
