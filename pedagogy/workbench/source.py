"""Where the workbench's table comes from: a path, an upload, a given table, or the newborns."""

from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from pedagogy.locale import _
from pedagogy.reading.table import read_table
from pedagogy.tables.datasets import newborns
from pedagogy.tables.validation import as_frame
from pedagogy.workbench.recipe import call_code


class Source(NamedTuple):
    content: Any
    name: str = ""  # of the file, if it is one

    @property
    def title(self) -> str:
        if self.name:
            return _("Data: {file}.").format(file=Path(self.name).name)
        if self.content is None:
            return _("Data: the newborns, as an example.")
        return _("Data: your table.")

    def read(self, options: dict[str, Any]) -> pd.DataFrame:
        if self.name:
            return read_table(self.content, name=Path(self.name).name, **options)
        return newborns() if self.content is None else as_frame(self.content)

    def code(self, options: dict[str, Any], table: pd.DataFrame) -> list[str]:
        """The lines that read it in the same way."""
        if self.name:
            reading = call_code("table = pg.read_table", [repr(self.name)], options, table)
            note = _("Put the file in this notebook's folder first.")
            return [f"# {note}", reading] if isinstance(self.content, bytes) else [reading]
        if self.content is None:
            return ["table = pg.datasets.newborns()"]
        note = _("`table` is the table that you gave to the workbench.")
        if isinstance(self.content, pd.DataFrame):
            return [f"# {note}"]
        return [f"# {note}", "table = pg.tables.validation.as_frame(table)"]
