"""One plot's axes, which fit themselves and their lettering to the room that they are drawn in.

The fitting waits until the figure is drawn, so it holds after `set_size_inches` and on a user's
own axes. Every length here is in points.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import PlaceHolderLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.quiver import Quiver
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxBase

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.plots.lettering import SMALLEST, Font, typeset
from pedagogy.plots.style import PIXELS_PER_INCH, Picture, canvas, styled

AMPLE = 375, 215  # with this much room, type and marks have their full size
MARKS = "markersize", "markeredgewidth", "linewidth"
LEAST_SCALE, PAD, PASSES = 0.64, 5, 6


def extent(box: BboxBase) -> Array:
    return np.array(box.size)


class Setting:
    """A property of an artist that is ours to adjust, until the user changes it."""

    def __init__(self, artist: Artist, name: str) -> None:
        self.read, self.write = (getattr(artist, f"{verb}_{name}") for verb in ("get", "set"))
        self.original = self.last = self.read()

    def set(self, value: Any) -> None:
        if value != self.last and self.read() == self.last:
            self.write(value)
            self.last = self.read()


class Caption:
    """A title or an axis's label, wrapped to the length that it may take."""

    def __init__(self, text: Text) -> None:
        self.text, self.size = Setting(text, "text"), Setting(text, "fontsize")
        if "$" in text.get_text():
            text.set_parse_math(False)

    def fit(self, size: float, length: float) -> None:
        font = Font(min(size, self.size.original))
        notes = self.text.original.split("\n")
        if not (lines := typeset(notes, font, length, font.height(""))).whole:
            lines = typeset(notes, font, length, np.inf)
        self.size.set(lines.font.size)
        self.text.set("\n".join(lines.texts))


class Panel:
    """The user's axes, or those of a new picture of this many pixels.

    matplotlib calls it as the axes' locator before each drawing. It then runs what the plot has
    put in `around`, which sizes the things that need a margin, and in `within`, the rest.
    """

    def __init__(self, ax: Axes | None, width: int = 640, height: int = 380) -> None:
        if not isinstance(ax, Axes | None):
            message = _("ax= takes a matplotlib Axes. To choose the plane, pass axes=(1, 2).")
            raise DataError(message, id="not-an-axes")
        self.ax: Axes = canvas(width, height)[1] if ax is None else ax
        self.figure: Any = self.ax.get_figure(root=True)
        if isinstance(self.figure, Picture) and len(self.figure.axes) == 1:
            self.figure.set_layout_engine(None)  # it would only repeat this work, and slowly
        self.ample = np.minimum(AMPLE, np.array([width, height]) * 72 / PIXELS_PER_INCH)
        self.theirs, self.title = set(self.ax.get_children()), self.ax.title
        earlier = self.ax.get_axes_locator()
        self.inset: Any = earlier.inset if isinstance(earlier, Panel) else earlier
        self.around: list[Callable[[], None]] = []
        self.within: list[Callable[[], None]] = []
        self.key: Callable[[Bbox, Any], Bbox] | None = None  # sets a legend beside all the rest
        self.margins = np.zeros(4)  # left, bottom, right, top
        self.room, self.box = extent(self.cell()) / self.point, np.ones(2)
        self.trial: Bbox | None = None
        self.fitted: object = None

    @property
    def point(self) -> float:
        """In pixels."""
        return self.figure.dpi / 72

    @property
    def scale(self) -> float:
        return float(np.clip((self.room / self.ample).min(), LEAST_SCALE, 1))

    def font(self, size: float, bold: bool = False) -> Font:
        """The type that has this size when there is ample room."""
        return Font(max(SMALLEST, size * self.scale), bold)

    def finished(self, description: str, notes: Sequence[str] = ()) -> Figure:
        """The figure, once all is drawn. The notes are its title, and end its description."""
        ax: Any = self.ax
        if notes:
            ax.set_title("\n".join(notes))
        sentences = [description, *map(sentence, notes)]
        self.captions = [Caption(text) for text in (ax.title, ax.xaxis.label, ax.yaxis.label)]
        ours = [artist for artist in ax.get_children() if artist not in self.theirs]
        lines = [artist for artist in ours if isinstance(artist, Line2D)]
        self.sizes = [Setting(line, name) for line in lines for name in MARKS]
        self.arrows: dict[Quiver, Any] = {
            artist: artist.width for artist in ours if isinstance(artist, Quiver)
        }
        self.dots = [(c, c.get_sizes()) for c in ax.collections if c in ours and is_scatter(c)]
        ax.set_axes_locator(self)
        if isinstance(self.figure, Picture):
            self.figure.description = " ".join([self.figure.description, *sentences]).strip()
        return self.figure

    def get_subplotspec(self) -> Any:
        """`tight_layout` asks this of a locator."""
        return self.ax.get_subplotspec()

    @property
    def placed_by_others(self) -> bool:
        return bool(self.figure.get_layout_engine() or not self.ax.get_subplotspec())

    def cell(self) -> Bbox:
        """The room for the axes with all their lettering, in pixels."""
        corners = self.share() if self.placed_by_others else self.place_and_free_margins()
        return Bbox(corners).transformed(self.ax.figure.transSubfigure)

    def share(self) -> Array:
        """About how much of the figure is ours. Others place it, so only its size matters."""
        figure: Any = self.ax.figure
        if not (spec := self.ax.get_subplotspec()):
            return np.array([[0, 0], np.minimum(1.3 * extent(self.given(None)), 1)])
        specs = [other.get_subplotspec() for other in figure.axes if other.figure is figure]
        grid = Bbox.union([s.get_position(figure) for s in [spec, *specs] if s])
        share = extent(spec.get_position(figure)) / extent(grid)
        return np.array([[0, 0], share * (0.92 if len(figure.axes) > 1 else 0.98)])

    def place_and_free_margins(self) -> Array:
        """Our place, and the figure's margin on each side where nothing else stands."""
        figure, own = self.ax.figure, self.given(None)
        others = [ax.get_position(original=True) for ax in figure.axes]
        for artist in (*figure.texts, *figure.legends):
            others.append(artist.get_window_extent().transformed(figure.transSubfigure.inverted()))
        return np.where(np.isclose(own, Bbox.union([own, *others])), Bbox.unit(), own)

    def given(self, renderer: Any) -> Bbox:
        return self.inset(self.ax, renderer) if self.inset else self.ax.get_position(original=True)

    @styled
    def __call__(self, ax: Axes, renderer: Any) -> Bbox:
        if self.trial is not None:
            return self.trial
        if ax.title is not self.title:  # the axes were cleared
            return self.given(renderer)
        cell = self.cell()
        if self.state(cell) != self.fitted:
            self.room = extent(cell) / self.point
            self.rescale()
            self.find_margins(cell, renderer)
        place = self.given(renderer) if self.placed_by_others else self.inside(cell)
        if isinstance(self.figure.get_layout_engine(), PlaceHolderLayoutEngine):
            place = self.on_the_page(place, renderer)
        self.fill(place)
        self.fitted = self.state(cell)
        return place

    def on_the_page(self, place: Bbox, renderer: Any) -> Bbox:
        """An engine has had its last word: draw in any lettering that it left over the edge."""
        low, high = self.needs(place, [], renderer).reshape(2, 2) * self.point
        page = Bbox([self.figure.bbox.min + low, self.figure.bbox.max - high])
        page = page.transformed(self.ax.figure.transSubfigure.inverted())
        return Bbox.intersection(place, page) or place

    def state(self, cell: Bbox) -> object:
        """What the margins depend on. Under a layout engine, the limits follow the engine."""
        ax = self.ax
        texts = [
            (t.get_text(), t.get_fontsize()) for t in (ax.title, ax.xaxis.label, ax.yaxis.label)
        ]
        limits = None if self.placed_by_others else ax.viewLim.bounds
        return (
            (extent(cell) / self.point).round(1).tolist(),
            self.point,
            texts,
            limits,
            ax.get_legend(),
        )

    def rescale(self) -> None:
        for setting in self.sizes:
            setting.set(setting.original * self.scale)
        for arrows, width in self.arrows.items():
            arrows.width = width * self.scale
        for dots, areas in self.dots:
            dots.set_sizes(areas * self.scale**2)

    def find_margins(self, cell: Bbox, renderer: Any) -> None:
        """Lettering needs margins, and margins change the lettering: repeat until they agree."""
        self.margins = self.scale * np.array([50, 38, PAD, PAD])
        for turn in range(PASSES):
            fits = [*self.around, self.fit_captions]
            needed = self.needs(self.inside(cell), fits, renderer) + PAD * self.scale
            spare = self.margins - needed
            if turn and spare.min() > -1 and (turn > 2 or spare.max() < 8):
                return
            self.margins = needed if turn < 2 else np.maximum(needed, self.margins)

    def needs(self, place: Bbox, fits: list[Callable[[], None]], renderer: Any) -> Array:
        """The margins that the axes would need in this place, after these fittings."""
        self.trial = place
        try:
            self.fill(place)
            for fit in fits:
                fit()
            return self.overhang(renderer)
        finally:
            self.trial = None

    def inside(self, cell: Bbox) -> Bbox:
        """The cell without the margins, in fractions of the figure."""
        low, high = self.margins.reshape(2, 2) * self.point
        size = np.maximum(extent(cell) - low - high, 0.15 * extent(cell))
        inside = Bbox([cell.min + low, cell.min + low + size])
        return inside.transformed(self.ax.figure.transSubfigure.inverted())

    def fill(self, place: Bbox) -> None:
        self.box = extent(place) * extent(self.ax.figure.bbox) / self.point
        for fit in self.within:
            fit()
        self.ax.apply_aspect(place)

    def fit_captions(self) -> None:
        """Each is centred on the axes, so it may reach as far as the narrower margin allows."""
        across, up = self.box + 2 * (np.minimum(*self.margins.reshape(2, 2)) - PAD).clip(0, 25)
        for caption, length in zip(self.captions, (across, across, up), strict=True):
            caption.fit(self.font(12).size, length)

    def overhang(self, renderer: Any) -> Array:
        """How far the lettering reaches beyond each side of the axes."""
        ax: Any = self.ax
        renderer = renderer or self.figure._get_renderer()
        outside = [*ax.child_axes, *([] if self.key else [ax.get_legend()])]
        extras = [artist for artist in outside if artist and artist.get_visible()]
        drawn = ax.get_tightbbox(renderer, bbox_extra_artists=extras, for_layout_only=True)
        drawn = self.key(drawn, renderer) if self.key else drawn
        return np.r_[ax.bbox.min - drawn.min, drawn.max - ax.bbox.max] / self.point


def is_scatter(collection: Any) -> bool:
    return hasattr(collection, "get_sizes") and not isinstance(collection, Quiver)


def sentence(note: str) -> str:
    return _("{note}.").format(note=note)
