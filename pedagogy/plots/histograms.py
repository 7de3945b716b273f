"""A distribution, with the values that are compared with it."""

from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.plots.names import Name, Names
from pedagogy.plots.panel import Panel
from pedagogy.plots.style import BLUE, RED, styled
from pedagogy.plots.ticks import scales
from pedagogy.tables.text import numeric_part
from pedagogy.tables.validation import as_frame
from pedagogy.wording import decimal, listing

HEADROOM = 1.35  # the height of the axes, in tallest bars: the marks' names stand above the bars


@styled
def histogram(values: Any, name: str, marks: dict[str, float], ax: Axes | None = None) -> Figure:
    """The distribution of some values, with a labelled vertical line at each mark."""
    if not isinstance(marks, dict) or not all(isinstance(x, Real) for x in marks.values()):
        message = _("marks= takes a number for each name, as in {example}.")
        raise DataError(message.format(example='{"λ₁": 1.229}'), id="bad-marks")
    values, panel = numeric_part(as_frame({str(name): values})).iloc[:, 0], Panel(ax, 700, 300)
    ax = panel.ax
    counts, edges = ax.hist(values, bins=40, color=BLUE)[:2]
    tallest = np.max(counts)
    bars = np.c_[np.tile((edges[1:] + edges[:-1]) / 2, 7), np.linspace(0, counts, 7).ravel()]
    for x in marks.values():
        ax.plot([x, x], [0, 1.05 * tallest], color=RED)
    ax.set(xlabel=name, ylabel=_("count"), ylim=(0, HEADROOM * tallest))
    names = [
        Name(str(k), np.array([x, 1.05 * tallest]), RED, tail=(x, 0)) for k, x in marks.items()
    ]
    Names(panel, names, bars)
    scales(panel)
    mark = _("{name} at {value}")
    lines = listing(mark.format(name=text, value=decimal(x)) for text, x in marks.items())
    what = ngettext(
        "Histogram of {n:,} value of {name}, with {marks}.",
        "Histogram of {n:,} values of {name}, with {marks}.",
        len(values),
    )
    return panel.finished(what.format(n=len(values), name=name, marks=lines))
