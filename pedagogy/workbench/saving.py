"""What the workbench saves: the student's words, and the files that they go into."""

from pathlib import Path
from typing import Any

from pedagogy.errors import DataError
from pedagogy.export.blocks import Block
from pedagogy.export.findings import Findings
from pedagogy.export.report import save_report
from pedagogy.export.workbook import save_workbook
from pedagogy.locale import _
from pedagogy.workbench.controls import MAP_OPTIONS


class Desk:
    """The title, author, conclusion and file name among the controls, and what has been saved."""

    def __init__(self, controls: dict[str, Any]) -> None:
        self.controls = controls
        self.earlier: list[str] = []  # what was written about other tables
        self.saved: dict[Path, Any] = {}  # the choices behind each file

    def clear(self) -> None:
        """What was written about one table must neither go into another's report, nor be lost."""
        for box in self.controls["title"], self.controls["conclusion"]:
            if box.value.strip():
                self.earlier.append(box.value)
            box.value = ""
        self.saved = {}

    def view(self) -> list[Block]:
        where = _("Files go in this notebook's folder, and never over another file.")
        about = _(
            "You wrote this about an earlier table. It goes into no report unless you copy it:"
        )
        return [where, about, self.earlier] if self.earlier else [where]

    def save(self, found: Findings, code: str, suffix: str) -> Path:
        chosen = {name: control.value for name, control in self.controls.items()}
        path = Path((chosen["name"].strip() or _("report")).removesuffix(suffix) + suffix)
        if path.exists():
            if self.saved.get(path) == (code, chosen):
                return path  # a second click asks for what is already done
            # The exports' own refusal offers an option that is not here.
            text = _("{path} already exists. Choose another name.")
            raise DataError(text.format(path=path), id="name-taken")
        options = {key: getattr(found, key) for key in ("kept", "table", "left_out")}
        if suffix == ".xlsx":
            save_workbook(found.result, path, **options)
        else:
            options |= {key: chosen[key] for key in ("title", "author", "conclusion")}
            options |= {key: getattr(found, key) for key in MAP_OPTIONS}
            save_report(found.result, path, code=code, **options)
        self.saved[path] = code, chosen
        return path
