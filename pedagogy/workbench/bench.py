"""The workbench: from a student's file to a report, one view at a time."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any

import ipywidgets as w

from pedagogy.export.blocks import block_html
from pedagogy.locale import _
from pedagogy.tables.transforms import TransformName
from pedagogy.tables.validation import Labels, Missing, TableLike, one_of
from pedagogy.widgets.controls import button
from pedagogy.widgets.player import Player
from pedagogy.wording import Sentence, hide_dollars
from pedagogy.workbench.controls import (
    ALWAYS,
    ANALYSES,
    EMPTY_CELLS,
    TRANSFORMS,
    VIEWS,
    WRITTEN,
    Panel,
    show,
)
from pedagogy.workbench.saving import Desk
from pedagogy.workbench.source import Source
from pedagogy.workbench.stages import Stages
from pedagogy.workbench.views import Page, Views, complaint

STYLE = f"<style>{Path(__file__).with_name('workbench.css').read_text('utf-8')}</style>"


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
    one_of("analysis", analysis, [None, *ANALYSES])
    one_of("missing", missing, EMPTY_CELLS)
    one_of("transform", transform, TRANSFORMS)
    start = {"analysis": analysis, "profile": profile, "supplementary": supplementary}
    start |= {"missing": missing, "active": active, "transform": transform}
    if isinstance(source, str | Path):
        return Workbench(Source(source, str(source)), start)
    return Workbench(Source(deepcopy(source)), start)  # later edits must not reach half the views


class Workbench(w.VBox):
    """Controls above, one view below."""

    def __init__(self, source: Source, start: dict[str, Any]) -> None:
        self.source, self.start, self.panel = source, start, Panel()
        self.readers, self.controls = self.panel.readers, self.panel.controls
        self.view, self.desk = self.panel.view, Desk(self.controls)
        self.upload = w.FileUpload(description=_("Upload"), layout=w.Layout(width="auto"))
        self.reset_button = button(_("Reset"), self.reset)
        self.savers = [
            button(_("Save report"), lambda: self.save(".html")),
            button(_("Save workbook"), lambda: self.save(".xlsx")),
        ]
        self.player = Player(layout=w.Layout(margin="0 12px 0 0"))
        self.page = w.HTML(layout=w.Layout(flex="1 1 370px", min_width="0", overflow="auto"))
        self.page.layout.max_height, self.page.layout.margin = "360px", "0"
        self.status = w.HTML()
        super().__init__(self.arranged())
        for name in ("pg-explorer", "pg-workbench"):
            self.add_class(name)
        self.connect()
        self.begin("map")

    def arranged(self) -> list[Any]:
        def row(*children: Any, **layout: str) -> w.Box:
            return w.Box(children, layout=w.Layout(flex_flow="row wrap", **layout))

        others = [c for name, c in self.controls.items() if name not in ALWAYS]
        return [
            row(*(self.controls[name] for name in ALWAYS)),
            row(self.upload, self.view, self.reset_button, align_items="center"),
            row(*self.readers.values(), *others, *self.savers),
            row(self.player, self.page, align_items="flex-start", margin="4px 0 0"),
            self.status,
        ]

    def connect(self) -> None:
        def when_moved(control: Any, act: Callable[[], None]) -> None:
            control.observe(lambda change: None if self.panel.paused else act(), "value")

        when_moved(self.upload, self.receive)
        when_moved(self.view, self.refresh)
        when_moved(self.controls["role"], lambda: self.stages.give_role())
        for name, control in self.controls.items():
            if name not in WRITTEN:
                when_moved(control, self.refresh)
        for name, control in self.readers.items():
            when_moved(control, self.change_sheet if name == "sheet" else self.refresh)

    # What is on show

    @property
    def table(self) -> Any:
        """The table as it was read, or None if it was refused."""
        return self.stages.table

    @property
    def result(self) -> Any:
        """The PCA or PCoA that the controls describe."""
        return self.stages.analysed().result

    @property
    def code(self) -> str:
        """The lines that reproduce it."""
        return self.stages.code()

    @property
    def description(self) -> str:
        """The picture, in words."""
        return self.figure.description if self.figure else ""

    # What the student does

    def receive(self) -> None:
        if not self.upload.value:
            return
        file = self.upload.value[0]
        self.source, self.start = Source(bytes(file["content"]), file["name"]), {}
        self.upload.value = ()  # or a corrected file of the same name might go unnoticed
        self.desk.clear()
        self.begin("file")

    def change_sheet(self) -> None:
        """Another sheet is another table: no choice about this one holds for it."""
        if self.stages.rows is not None:
            self.start = {}
        self.desk.clear()
        self.reset()

    def reset(self) -> None:
        """Undo every choice. The file stays, and so does whatever was written for the report."""
        self.begin(self.view.value, self.readers["sheet"].value)

    def begin(self, view: str, sheet: str = "") -> None:
        self.panel.clear(view, sheet)
        self.stages = Stages(self.source, self.start, self.panel)
        self.views = Views(self.stages, self.desk)
        self.refresh()

    def save(self, suffix: str) -> None:
        try:
            path = self.desk.save(self.stages.analysed(), self.code, suffix)
            saved = Sentence(_("Saved {path}").format(path=path.absolute()), "saved")
            self.say(Page(block_html(saved)))
        except Exception as error:
            self.complain(error)

    # What the student sees

    def refresh(self) -> None:
        self.error: Exception | None = None
        try:
            self.say(self.views.page(self.view.value))
        except Exception as error:  # ipywidgets would bury it in a log that nobody opens
            self.complain(error, self.views.advice())
        self.panel.show_useful(has_file=bool(self.source.name))
        for saver in self.savers:
            show(saver, self.view.value == "save")
        # Jupyter's server drops a larger message without telling the kernel: it cannot be refused.
        limit = _("Uploads stop at 100 MB; give a larger file by its path.")
        self.status.value = STYLE + text_panel(block_html(f"{self.source.title} {limit}"))

    def say(self, page: Page) -> None:
        self.page.value, self.figure = text_panel(page.html), page.figure
        show(self.page, page.html)
        show(self.player, page.figure)
        if page.figure:  # it gives up a third of its width before the text moves below it
            width = page.figure.size["width"]
            self.player.layout.flex = f"2 1 {2 * width // 3}px"
            self.player.layout.max_width = f"{width}px" if page.html else None
        self.player.show(page.backdrop or {}, {})

    def complain(self, error: Exception, advice: str = "") -> None:
        self.error = error
        self.say(complaint(error, advice))

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and its picture for wherever there is no kernel."""
        data = super()._repr_mimebundle_(**kwargs) | {"text/plain": repr(self)}
        if not self.figure:
            return data, {}
        still, metadata = self.figure.still(" ".join([_("The workbench."), self.description]))
        return data | still, metadata

    def __repr__(self) -> str:
        shown = self.error or self.description
        text = _("Workbench, on {view}: {shown}") if shown else _("Workbench, on {view}")
        return text.format(view=_(VIEWS[self.view.value].label), shown=shown)


def text_panel(html: str) -> str:
    return f'<div class="pg-bench-text" aria-live="polite">{hide_dollars(html)}</div>'
