"""The workbench: from a student's file to a report, one view at a time."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.export.blocks import Block, Table, block_html, counted
from pedagogy.export.findings import Findings
from pedagogy.export.report import findings_of
from pedagogy.plots.marks import MOST_LABELS
from pedagogy.plots.style import Picture
from pedagogy.reading.table import read_table
from pedagogy.tables.bystanders import MOST_GROUPS
from pedagogy.tables.datasets import newborns
from pedagogy.tables.roles import overruled
from pedagogy.tables.transforms import TRANSFORMS, TransformName
from pedagogy.tables.validation import (
    MISSING,
    Labels,
    Missing,
    TableLike,
    as_frame,
    known,
    one_of,
    several,
)
from pedagogy.widgets.explorer import Screen
from pedagogy.wording import listing
from pedagogy.workbench import controls as parts
from pedagogy.workbench import recipe
from pedagogy.workbench.saving import Desk

# Jupyter's server drops a larger message without telling the kernel, so it cannot be refused.
UPLOADS = "Uploads stop at 100 MB; give a larger file by its path."
READING = "Here the reader's options are under File."
ANALYSING = (
    "Here, use the menus above, such as Analysis and Empty cells, or the controls under Roles."
)
MOST_AXES = 30  # in a menu
REMEMBERED = 12  # rendered views


def workbench(
    source: str | Path | TableLike = None,
    *,
    analysis: str | None = None,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
    transform: TransformName = None,
) -> "Workbench":
    """Analyse a file or a table with menus, and get the code that does the same.

    Without a source it opens on the newborns, until a file is uploaded. `analysis` is
    "correlation", "covariance" or "pcoa"; for a square matrix, "distances", "similarities" or
    "matrix". What is on show is in `.table`, `.result` and `.code`.

    >>> workbench(analysis="covariance").code.splitlines()[3]
    "fit = pg.pca(table, matrix='covariance')"
    """
    one_of("analysis", analysis, [None, *recipe.ANALYSES.values()])
    one_of("missing", missing, MISSING)
    one_of("transform", transform, (None, *TRANSFORMS))
    start = {"analysis": analysis, "profile": profile, "supplementary": supplementary}
    if not isinstance(source, str | Path | None):
        source = deepcopy(source)  # later edits to the table must not reach half the views
    return Workbench(source, start | {"missing": missing, "active": active, "transform": transform})


class Workbench(w.VBox):
    """Controls above, one view below. Each stage is redone only when its own choices change."""

    def __init__(self, source: Any, start: dict[str, Any]) -> None:
        self.source, self.start, self.paused = source, start, False
        self.name = str(source) if isinstance(source, str | Path) else ""
        self.readers, self.controls = parts.reader_controls(), parts.analysis_controls()
        self.desk = Desk(self.controls)
        self.view = w.ToggleButtons(options=list(parts.VIEWS), style={"button_width": "auto"})
        self.upload = w.FileUpload(description="Upload", layout=w.Layout(width="130px"))
        self.reset_button = w.Button(description="Reset", layout=w.Layout(width="70px"))
        self.savers = [w.Button(description=f"Save {kind}") for kind in ("report", "workbook")]
        self.picture = Screen(format="png", layout=w.Layout(flex="none", margin="0 12px 0 0"))
        self.page = w.HTML(layout=w.Layout(flex="1 1 300px", min_width="0", overflow="auto"))
        self.page.layout.max_height, self.page.layout.margin = "360px", "0"
        self.status = w.HTML()
        super().__init__(self.arranged(), layout=w.Layout(max_width="1040px"))
        for name in ("pg-explorer", "pg-workbench"):
            self.add_class(name)
        self.picture.add_class("pg-picture")
        self.connect()
        self.reset("Map")

    def arranged(self) -> list[Any]:
        def row(*children: Any, **layout: str) -> w.Box:
            return w.Box(children, layout=w.Layout(flex_flow="row wrap", **layout))

        others = [c for name, c in self.controls.items() if name not in parts.ALWAYS]
        return [
            row(*(self.controls[name] for name in parts.ALWAYS)),
            row(self.upload, self.view, self.reset_button),
            row(*self.readers.values(), *others, *self.savers),
            row(self.picture, self.page, align_items="flex-start", margin="4px 0 0"),
            self.status,
        ]

    def connect(self) -> None:
        self.upload.observe(lambda _: self.receive(), "value")
        self.reset_button.on_click(
            lambda _: self.reset(self.view.value, self.readers["sheet"].value)
        )
        self.savers[0].on_click(lambda _: self.save(".html"))
        self.savers[1].on_click(lambda _: self.save(".xlsx"))
        self.controls["role"].observe(lambda _: self.give_role(), "value")
        for name, control in self.controls.items():
            if name not in parts.VIEWS["Save"]:
                control.observe(lambda _: self.refresh(), "value")
        for name, control in (self.readers | {"view": self.view}).items():
            act = self.change_sheet if name == "sheet" else self.refresh
            control.observe(lambda _, act=act: act(), "value")

    # What the student does

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Move controls without a redraw for each."""
        was, self.paused = self.paused, True
        try:
            yield
        finally:
            self.paused = was

    def receive(self) -> None:
        if not self.upload.value:
            return
        file = self.upload.value[0]
        self.source, self.name, self.start = bytes(file["content"]), file["name"], {}
        self.upload.value = ()  # or a corrected file of the same name might go unnoticed
        self.desk.clear()
        self.reset("File")

    def change_sheet(self) -> None:
        """Another sheet is another table: no choice about this one holds for it."""
        if not self.paused:
            self.start = self.start if self.fresh else {}
            self.desk.clear()
            self.reset(self.view.value, self.readers["sheet"].value)

    def reset(self, view: str, sheet: str = "") -> None:
        """Undo every choice. The file stays, and so does whatever was written for the report."""
        self.read_with: Any = None
        self.table: Any = None
        self.calls: list[recipe.Call] = []
        self.roles: dict[Hashable, str] = {}
        self.fresh, self.rows = True, pd.Index([])
        with self.quietly():
            for name, control in [*self.readers.items(), *self.controls.items()]:
                if isinstance(control, w.Dropdown):
                    control.index = 0 if control.options else None
                elif name not in parts.VIEWS["Save"]:
                    control.value = type(control.value)()
            for name in ("kept", "across", "up", "groups", "labels"):
                self.controls[name].options = []
            self.controls["missing"].value = self.start.get("missing", "error")
            self.controls["transform"].value = self.start.get("transform")
            self.view.value, self.readers["sheet"].value = view, sheet
        self.refresh()

    def give_role(self) -> None:
        if not self.paused:
            column = self.table.columns.tolist()[self.controls["column"].value]
            self.roles[column] = self.controls["role"].value

    def save(self, suffix: str) -> None:
        try:
            path = self.desk.save(self.analysed(), self.code, suffix)
            self.say(block_html(f"Saved {path.absolute()}"))
        except Exception as error:
            self.complain(error)

    # The stages

    def loaded(self) -> pd.DataFrame:
        """The table, read again only if the reader's options have changed."""
        options = {
            name: recipe.typed_option(name, box.value) if name in parts.TYPED else box.value
            for name, box in self.readers.items()
            if box.value is not None and (name not in parts.TYPED or box.value.strip())
        }
        turned = self.controls["turned"].value
        if (options, turned) != self.read_with:
            self.read_with, self.table, self.calls = None, None, []
            if self.name:
                table = read_table(self.source, name=Path(self.name).name, **options)
            else:
                table = newborns() if self.source is None else as_frame(self.source)
            table = table.T if turned else table
            self.adopt(table)
            self.read_with, self.table = (options, turned), table
        return self.table

    def adopt(self, table: pd.DataFrame) -> None:
        """Fit the choices to a table that has just been read."""
        self.roles = {name: role for name, role in self.roles.items() if name in table.columns}
        self.offer("column", [(str(name), j) for j, name in enumerate(table.columns)], 0)
        menu, likely = self.controls["analysis"], recipe.likely_analysis(table)
        with self.quietly():
            if self.fresh or (menu.value in recipe.OF_ROWS) != (likely in recipe.OF_ROWS):
                menu.value = self.fresh and self.start.get("analysis") or likely
        if self.fresh:
            profile = known(self.start.get("profile"), table.columns, "column")
            rows = known(self.start.get("supplementary"), table.index, "row")
            active, kept = overruled(
                table, self.start.get("active"), profile, table.index.isin(rows)
            )
            self.roles = dict.fromkeys(profile, "profile") | dict.fromkeys(active, "active")
            self.name_rows(rows, table.index[kept])
        elif not table.index.equals(self.rows):  # row 5 may now be somebody else
            self.name_rows([], [])
        self.rows, self.fresh = table.index, False

    def name_rows(self, supplementary: Any, active: Any) -> None:
        with self.quietly():
            for name, rows in ("supplementary", supplementary), ("active", active):
                self.controls[name].value = "\n".join(map(str, rows))

    def analysed(self) -> Findings:
        """The findings, from a new analysis only if its own choices have changed."""
        table = self.loaded()
        calls = recipe.plan_calls(table, self.roles, self.values)
        if calls != self.calls:
            self.calls = []
            result, used = recipe.run_calls(calls, table)
            left_out = [name for name, role in self.roles.items() if role == "left out"]
            self.found = findings_of(result, table=used, left_out=left_out, brief=True)
            self.calls = calls
            self.rendered: dict[Hashable, tuple[str, bytes, str]] = {}
            self.offer_axes_and_groups()
        found, chosen = self.found, self.values
        found.kept, found.axes = chosen["kept"], (chosen["across"], chosen["up"])
        found.scaling, found.labels = chosen["scaling"], chosen["labels"]
        found.groups = False if chosen["groups"] < 0 else table.columns.tolist()[chosen["groups"]]
        return found

    def offer_axes_and_groups(self) -> None:
        found, place = self.found, self.table.columns.get_loc
        offered = found.result.components[: max(MOST_AXES, found.k)]
        axes = [(name, j) for j, name in enumerate(offered, 1)]
        second = min(2, len(axes))
        self.offer("kept", [(str(j), j) for _, j in axes], found.k)
        self.offer("across", axes, 1)
        self.offer("up", axes, second)
        # Finding room for names is the slow part of a crowded map.
        self.offer("labels", [("named", True), ("unnamed", False)], len(self.table) <= MOST_LABELS)
        columns = [c for c, values in found.profile.items() if values.nunique() <= MOST_GROUPS]
        first = -1 if found.first_groups is None else place(found.first_groups)
        self.offer("groups", [("nothing", -1), *((str(c), place(c)) for c in columns)], first)

    def offer(self, name: str, options: list[tuple[str, Any]], default: Any) -> None:
        """Give a menu new options. A choice that the student made stands while it is on offer."""
        menu = self.controls[name]
        chosen = menu.value if menu.value != getattr(menu, "offered", None) else default
        with self.quietly():
            menu.options, menu.offered = options, default
            menu.value = chosen if chosen in [value for _, value in options] else default

    @property
    def result(self) -> Any:
        """The PCA or PCoA that the controls describe."""
        return self.analysed().result

    @property
    def code(self) -> str:
        """The lines that reproduce it."""
        found = self.analysed()
        if self.name:
            opening = "table = pg.read_table"
            loading = recipe.call_code(opening, [repr(self.name)], self.read_with[0], self.table)
            if isinstance(self.source, bytes):
                loading = f"# Put the file in this notebook's folder first.\n{loading}"
        elif self.source is None:
            loading = "table = pg.datasets.newborns()"
        else:
            loading = "# `table` is the table that you gave to the workbench."
            if not isinstance(self.source, pd.DataFrame):
                loading += "\ntable = pg.tables.validation.as_frame(table)"
        if self.controls["turned"].value:
            loading += "\ntable = table.T"
        return recipe.recipe_code(loading, self.table, self.calls, found)

    # The views

    def refresh(self) -> None:
        if self.paused:
            return
        self.error: Exception | None = None
        try:
            self.show(self.view.value)
        except Exception as error:  # ipywidgets would bury it in a log that nobody opens
            self.complain(error, READING if self.table is None else ANALYSING)
        self.show_controls()

    def show(self, view: str) -> None:
        table = self.loaded()
        if view == "File":
            self.say(self.preview(table))
            return
        try:
            found = self.analysed()
        finally:
            if view == "Roles":  # where a refusal can be mended
                self.offer_roles(table)
        if view == "Code":
            self.say(f"<pre><code>{escape(self.code)}</code></pre>")
        elif view == "Save":
            self.say("".join(map(block_html, self.desk.view())))
        else:
            key = (
                view,
                view != "Map" and found.kept,
                found.axes,
                found.groups,
                found.scaling,
                found.labels,
            )
            if key not in self.rendered:
                if len(self.rendered) == REMEMBERED:
                    del self.rendered[next(iter(self.rendered))]
                section = found.choices if view == "Roles" else getattr(found, view.lower())
                self.rendered[key] = self.render(list(section()))
            self.say(*self.rendered[key])

    def preview(self, table: pd.DataFrame) -> str:
        size = f"{counted(len(table), 'row')} and {counted(table.shape[1], 'column')}"
        choices = block_html(" ".join(table.attrs.get("choices", [])))
        return block_html(Table(size, table, "{:.12g}".format), rows=5, columns=8) + choices

    def offer_roles(self, table: pd.DataFrame) -> None:
        name = table.columns[self.controls["column"].value]
        roles = ["active"] * recipe.can_be_active(table, name) + ["profile", "left out"]
        # Until the student chooses, the role is the one that the analysis gave, if there is one.
        given = ("profile" if name in self.found.profile else roles[0]) if self.calls else None
        with self.quietly():
            self.controls["role"].options = roles
            self.controls["role"].value = self.roles.get(name, given)

    def render(self, blocks: list[Block]) -> tuple[str, bytes, str]:
        html = "".join(
            block_html(b, rows=8, columns=4) for b in blocks if not isinstance(b, Picture)
        )
        if self.view.value == "Roles" and self.found.left_out:
            html += block_html(
                f"Left out: {listing(several(self.found.left_out, self.table.columns))}"
            )
        figure = next((b for b in blocks if isinstance(b, Picture)), None)
        return (html, b"", "") if figure is None else (html, figure.png(), figure.description)

    def show_controls(self) -> None:
        view, analysis = self.view.value, self.controls["analysis"].value
        wanted = parts.ALWAYS + parts.VIEWS[view]
        shown = [self.controls[n] for n in wanted if analysis in parts.ONLY_FOR.get(n, [analysis])]
        shown += self.savers * (view == "Save")
        shown += list(self.readers.values()) * (view == "File" and bool(self.name))
        for control in (*self.controls.values(), *self.readers.values(), *self.savers):
            control.layout.display = (
                None if control in shown and getattr(control, "options", True) else "none"
            )
        example = "the newborns, as an example" if self.source is None else "your table"
        self.status.value = parts.STYLE + text_panel(
            block_html(f"Data: {Path(self.name).name or example}. {UPLOADS}")
        )

    def say(self, html: str, png: bytes = b"", description: str = "") -> None:
        self.page.value = text_panel(html)
        self.page.layout.display = None if html else "none"
        self.picture.layout.display = None if png else "none"
        self.description = description
        if png:
            self.picture.value, self.picture.tooltip = png, description

    def complain(self, error: Exception, advice: str = "") -> None:
        self.error, refusal = error, isinstance(error, DataError)
        text = str(error) if refusal else f"{type(error).__name__}: {error}"
        kind = "pg-refusal" if refusal else "pg-refusal pg-error"
        self.say(f'<p class="{kind}" role="alert">{escape(text)}</p>{block_html(advice)}')

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and its picture for wherever there is no kernel."""
        data = super()._repr_mimebundle_(**kwargs) | {"text/plain": repr(self)}
        if not self.description:
            return data, {}
        picture = {"image/png": bytes(self.picture.value)}
        return data | picture, {"image/png": {"alt": f"The workbench. {self.description}"}}

    def __repr__(self) -> str:
        return f"Workbench, on {self.view.value}: {self.error or self.description}".rstrip(": ")


def text_panel(html: str) -> str:
    # The classes keep MathJax from pairing the dollar signs in users' names.
    classes = "pg-bench-text tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" aria-live="polite">{html}</div>'
