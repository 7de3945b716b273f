"""What each view of the workbench shows."""

from collections.abc import Hashable, Iterable
from html import escape
from typing import NamedTuple

import pandas as pd

from pedagogy.errors import DataError
from pedagogy.export.blocks import Block, Table, block_html, element
from pedagogy.export.findings import Findings
from pedagogy.locale import _
from pedagogy.plots.style import Picture, styled
from pedagogy.steps.tables import label_text
from pedagogy.tables.validation import several
from pedagogy.widgets.frames import Camera, Layer
from pedagogy.widgets.pointing import name_marks
from pedagogy.wording import Sentence, listing
from pedagogy.workbench.controls import MAP_OPTIONS
from pedagogy.workbench.saving import Desk
from pedagogy.workbench.stages import Stages

REMEMBERED = 12  # pages
MOST_POINTED = 5000  # individuals; among more, no pointer could pick one


class Page(NamedTuple):
    html: str
    figure: Picture | None = None
    backdrop: Layer | None = None  # the figure, ready for the player


@styled
def page_of(blocks: Iterable[Block]) -> Page:
    """A section's first figure, and its text with the tables cut to fit beside that."""
    blocks = list(blocks)
    html = "".join(block_html(b, rows=8, columns=4) for b in blocks if not isinstance(b, Picture))
    figure = next((b for b in blocks if isinstance(b, Picture)), None)
    return Page(html) if figure is None else Page(html, figure, Camera(figure).backdrop())


def preview(table: pd.DataFrame) -> Page:
    size = _("Rows: {n:,}. Columns: {p:,}").format(n=len(table), p=table.shape[1])
    first_rows = block_html(Table("file", size, table, "{:.12g}".format), rows=5, columns=8)
    choices = " ".join(element("span", choice) for choice in table.attrs.get("choices", []))
    return Page(f"{first_rows}<p>{choices}</p>")


def roles(found: Findings) -> Iterable[Block]:
    yield from found.choices()
    if columns := several(found.left_out, pd.Index([])):
        yield Sentence(_("Left out: {columns}").format(columns=listing(columns)), "left-out")


def named_map(found: Findings) -> Iterable[Block]:
    """The map, on which pointing at an individual shows its name."""
    for block in found.map():
        if isinstance(block, Picture) and 0 < len(points := found.points()) <= MOST_POINTED:
            name_marks(block.axes[0], points, map(label_text, points.index))
        yield block


def complaint(error: Exception, advice: str = "") -> Page:
    if isinstance(error, DataError):
        look, text = f'class="pg-refusal" data-id="{error.id}"', str(error)
    else:
        look, text = 'class="pg-refusal pg-error"', f"{type(error).__name__}: {error}"
    return Page(f'<p {look} role="alert">{escape(text)}</p>{block_html(advice)}')


class Views:
    """The page of any view. Those last drawn of the current analysis are remembered."""

    def __init__(self, stages: Stages, desk: Desk) -> None:
        self.stages, self.desk = stages, desk
        self.pages: dict[Hashable, Page] = {}
        self.found: Findings | None = None  # what those pages are about

    def page(self, view: str) -> Page:
        table = self.stages.loaded()
        if view == "file":
            return preview(table)
        try:
            found = self.stages.analysed()
        finally:
            if view == "roles":  # where a refusal can be mended
                self.stages.offer_roles()
        if view == "code":
            return Page(f"<pre><code>{escape(self.stages.code())}</code></pre>")
        if view == "save":
            return page_of(self.desk.view())
        return page_of(roles(found)) if view == "roles" else self.drawn(view, found)

    def drawn(self, view: str, found: Findings) -> Page:
        if found is not self.found:
            self.found, self.pages = found, {}
        kept = None if view == "map" else found.kept
        key = view, kept, *(getattr(found, option) for option in MAP_OPTIONS)
        if key not in self.pages:
            if len(self.pages) == REMEMBERED:
                del self.pages[next(iter(self.pages))]
            self.pages[key] = page_of(named_map(found) if view == "map" else getattr(found, view)())
        return self.pages[key]

    def advice(self) -> str:
        """Where the options that a refusal names are to be found."""
        if self.stages.table is None:
            return _("Here the reader's options are under File.")
        return _(
            "Here, use the menus above, such as Analysis and Empty cells, or the controls under "
            "Roles."
        )
