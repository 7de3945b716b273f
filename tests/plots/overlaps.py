"""What would make a figure hard to read, measured on its texts as they are really drawn."""

from collections import Counter
from contextlib import contextmanager
from io import BytesIO
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from pedagogy.plots.names import Names

SLACK = 0.5  # points: a text's box is a little larger than its ink


class Drawn(NamedTuple):
    artist: Text
    text: str
    size: float
    box: Bbox  # in points


class Page(NamedTuple):
    """One drawing of a figure."""

    texts: list[Drawn]
    box: Bbox

    @property
    def strings(self):
        return [drawn.text for drawn in self.texts]


def in_points(box, figure):
    return Bbox(box.get_points() * 72 / figure.dpi)


@contextmanager
def recording():
    """Collect each text that is drawn, as it stood when it was last drawn."""
    found, draw = {}, Text.draw

    def spy(text, renderer):
        draw(text, renderer)
        found.pop(text, None)
        if text.get_visible() and text.get_text().strip():
            box = in_points(text.get_window_extent(renderer), text.get_figure(root=True))
            found[text] = Drawn(text, text.get_text(), text.get_fontsize(), box)

    with patch.object(Text, "draw", spy):
        yield found


def page(figure, format="png", **options):
    """Save the figure, and return what was written on it."""
    with recording() as found:
        drawings = []
        listener = figure.canvas.mpl_connect(
            "draw_event", lambda _: (drawings.append(list(found.values())), found.clear())
        )
        figure.savefig(BytesIO(), format=format, **options)
        figure.canvas.mpl_disconnect(listener)
    return Page(drawings[-1], Bbox([[0, 0], figure.get_size_inches() * 72]))


def overlaps(page):
    pairs = combinations(page.texts, 2)
    return [
        (a.text, b.text) for a, b in pairs if a.box.padded(-SLACK).overlaps(b.box.padded(-SLACK))
    ]


def clipped(page):
    inside = page.box.padded(SLACK)
    return [drawn.text for drawn in page.texts if inside.count_contains(drawn.box.corners()) < 4]


def too_small(page, least=6):
    return [drawn.text for drawn in page.texts if drawn.size < least]


def repeated(figure, page):
    """Different names on a map, an axis or a legend that have been cut to the same text."""
    lists = [names.texts for names in figure.findobj(Names)]
    lists += [ax.get_legend().get_texts() for ax in all_axes(figure) if ax.get_legend()]
    lists += [axis.get_ticklabels() for ax in all_axes(figure) for axis in (ax.xaxis, ax.yaxis)]
    shown = {drawn.artist: "".join(drawn.text.split()) for drawn in page.texts}
    counts = [Counter(shown[t] for t in texts if "…" in shown.get(t, "")) for texts in lists]
    return [text for count in counts for text, times in count.items() if times > 1]


def all_axes(figure):
    return figure.findobj(lambda artist: hasattr(artist, "xaxis"))


def gap(box, points):
    """From a box to each point."""
    points = np.reshape(points, (-1, 2))
    return np.hypot(*np.maximum(0, np.maximum(box.min - points, points - box.max)).T)


def astray(figure, page):
    """Names that a reader could give to the wrong mark, or that have left their axes.

    A name must be at the end of a leader from its own mark, or else close to that mark and nearer
    to it than to any other of its kind. No leader may run through a name.
    """
    boxes, found = {drawn.artist: drawn.box for drawn in page.texts}, []
    for names in figure.findobj(Names):
        ax, marks = names.axes, names.arrows + names.points

        def on_page(xy, ax=ax):
            return ax.transData.transform(np.reshape(xy, (-1, 2))) * 72 / figure.dpi

        leaders = on_page(names.leaders.get_xydata()).reshape(-1, 3, 2)[:, :2]
        along = np.linspace(leaders[:, 0], leaders[:, 1], 60)
        shafts = [np.linspace(*on_page([name.tail, name.xy]), 60) for name in names.arrows]
        for name, text in zip(marks, names.texts, strict=True):
            if not (box := boxes.get(text)):
                continue
            (own,) = on_page(name.xy)
            led = (np.hypot(*(leaders[:, 0] - own).T) < 0.1) & (gap(box, leaders[:, 1]) < 4)
            if name.tail is None:
                rivals = [dot for dot in on_page(names.dots) if np.hypot(*(dot - own)) > 0.5]
            else:
                rivals = [shaft for shaft in shafts if np.hypot(*(shaft[-1] - own)) > 0.5]
            nearest = gap(box, own)[0] < gap(box, rivals).min(initial=12)
            struck = box.padded(-1).count_contains(along.reshape(-1, 2))
            outside = in_points(ax.bbox, figure).padded(1).count_contains(box.corners()) < 4
            if struck or outside or not (led.any() or nearest):
                found.append(name.text)
    return found


def faults(figure, format="png", **options):
    """Every fault of the figure as it is saved in this format, by its kind."""
    drawn = page(figure, format, **options)
    found = {
        "overlap": overlaps(drawn),
        "clipped": clipped(drawn),
        "too small": too_small(drawn),
        "repeated": repeated(figure, drawn),
        "astray": astray(figure, drawn),
    }
    return {kind: cases for kind, cases in found.items() if cases}
