"""Runs in a lesson's kernel, and adds to each output what a page needs beyond its picture."""

from typing import Any

from IPython import get_ipython
from IPython.core.formatters import BaseFormatter
from ipywidgets import Widget

from pedagogy import locale

MIME = "application/vnd.pedagogy+json"


class Collector(BaseFormatter):
    format_type = MIME
    _return_type = dict
    prose = ""  # around the cell that is running


def has_colour_scale(figure: Any) -> bool:
    """Such a figure would say the opposite if a dark page swapped its light and dark."""
    marks = (mark for ax in figure.axes for mark in (*ax.images, *ax.collections))
    return any(mark.get_array() is not None for mark in marks)


def collect(language: str, prose: dict[str, str], draw: bool) -> None:
    """`prose` is the Markdown around each cell, by its code. Without `draw`, no PNG is made."""
    locale.load(language)
    shell = get_ipython()
    formatters = shell.display_formatter
    formatters.mimebundle_formatter.enabled = draw
    formatters.formatters[MIME] = collector = Collector(parent=formatters)

    def follow(cell: Any) -> None:
        collector.prose = prose.get(cell.raw_cell, collector.prose)

    def recorded(explorer: Any) -> dict[str, Any]:
        from pedagogy.widgets.recording import record  # only lessons that draw wait for matplotlib

        return {"recording": record(explorer, collector.prose)}

    shell.events.register("pre_run_cell", follow)
    collector.for_type(Widget, lambda widget: {"live": True})
    collector.for_type("pedagogy.widgets.explorer.Explorer", recorded)
    collector.for_type("pedagogy.widgets.stepper.Stepper", lambda s: {"steps": s.pages()})
    collector.for_type("matplotlib.figure.Figure", lambda f: {"ink": not has_colour_scale(f)})
