"""The one look of every figure, and a figure that can say what it shows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from io import BytesIO
from typing import Any, TypeVar

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.tables.validation import one_of

Plot = TypeVar("Plot", bound=Callable[..., Figure])

# Okabe and Ito's palette, which readers with any colour vision can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, INK, GREY, PALE = "#CC79A7", "#56B4E9", "#222222", "#777777", "#CCCCCC"
COLOURS = [BLUE, ORANGE, GREEN, PURPLE, SKY, RED, INK]
MARKERS = ["o", "^", "s", "D", "v", "P", "X", "*"]
PIXELS_PER_INCH, DENSITY = 100, 2

STYLE: dict[Any, Any] = {
    "font.size": 12,
    "axes.titlesize": 12,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
    "legend.fontsize": 11,
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "legend.borderaxespad": 0.2,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.prop_cycle": cycler(color=COLOURS),
    "lines.linewidth": 2,
    "figure.constrained_layout.w_pad": 0.07,
    "figure.constrained_layout.h_pad": 0.06,
    "text.parse_math": False,  # a $ in a column's name is a dollar sign; write λ₁ in Unicode
}
STYLING = ContextVar("styling", default=False)


class Settings(mpl.RcParams):
    """matplotlib's settings, with our style laid over them for the thread that draws our figure.

    `rc_context` would change them for every thread, and JupyterLab 4.6 runs a widget's callbacks
    on one thread while the student's cell draws on another.
    """

    ours = dict(mpl.RcParams(STYLE))

    def __getitem__(self, key: Any) -> Any:
        if STYLING.get() and key in self.ours and self is mpl.rcParams:
            return self.ours[key]
        return super().__getitem__(key)


mpl.rcParams.__class__ = Settings  # matplotlib's modules all hold on to this one object


@contextmanager
def styling() -> Iterator[None]:
    before = STYLING.set(True)
    try:
        yield
    finally:
        STYLING.reset(before)


styled = styling()  # a decorator: the user's own matplotlib settings stay untouched


def draws(require: Callable[[Any], object]) -> Callable[[Plot], Plot]:
    """Style a plot, pass its first argument to `require`, and check its yes-or-no options."""

    def decorate(plot: Any) -> Any:
        @wraps(plot)
        def checked(*arguments: Any, **options: Any) -> Figure:
            require(arguments[0] if arguments else options.get(plot.__code__.co_varnames[0]))
            for name, default in (plot.__kwdefaults__ or {}).items():
                if isinstance(default, bool):
                    one_of(name, options.get(name, default), (True, False))
            return plot(*arguments, **options)

        return styled(checked)

    return decorate


def result_of(kind: type, function: str) -> Callable[[object], None]:
    """A check that refuses anything but what this function returns."""

    def require(given: object) -> None:
        if not isinstance(given, kind):
            message = _("This plot draws the result of {function}. Call that first.")
            raise DataError(message.format(function=function), id="wrong-result")

    return require


class Picture(Figure):
    """A figure that pyplot does not hold on to. It displays itself, with its description."""

    description = ""

    @styled
    def draw(self, renderer: Any) -> None:
        super().draw(renderer)  # ticks are made only now, and must get the style too

    @property
    def size(self) -> dict[str, int]:
        """The width and height at which a page should show it, in CSS pixels."""
        width, height = self.get_size_inches() * PIXELS_PER_INCH
        return {"width": round(width), "height": round(height)}

    def png(self) -> bytes:
        """Two dots to a pixel of `size`, for dense screens; a palette keeps the file small."""
        self.savefig(raw := BytesIO(), format="tiff", dpi=DENSITY * PIXELS_PER_INCH)
        with_palette(Image.open(raw)).save(buffer := BytesIO(), "png")
        return buffer.getvalue()

    def still(self, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """The data and the metadata under which a notebook stores the picture."""
        return {"image/png": self.png()}, {"image/png": {"alt": alt, **self.size}}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.still(self.description)
        return data | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return _("Figure: {description}").format(description=self.description)


def with_palette(image: Image.Image) -> Image.Image:
    """An RGBA image in 256 colours. Choosing them from one pixel of each run is far quicker."""
    pixels = np.frombuffer(image.tobytes(), np.uint32)
    starts = np.r_[0, 1 + np.flatnonzero(pixels[1:] != pixels[:-1])]
    runs = Image.frombytes("RGBA", (len(starts), 1), pixels[starts].tobytes()).convert("RGB")
    runs = runs.quantize(method=Image.Quantize.MAXCOVERAGE)
    indices = np.repeat(np.asarray(runs)[0], np.diff(starts, append=len(pixels)))
    reduced = Image.frombytes("P", image.size, indices.tobytes())
    palette = np.reshape(runs.getpalette() or [], (-1, 3))
    palette[indices[0]] = pixels[:1].view(np.uint8)[:3]  # the paper keeps its very colour
    reduced.putpalette(palette.ravel().tolist())
    return reduced


def canvas(width: int = 640, height: int = 380, **grid: Any) -> tuple[Picture, Any]:
    """A new picture of this many pixels and its axes; `grid` goes to `Figure.subplots`."""
    figure = Picture(
        figsize=(width / PIXELS_PER_INCH, height / PIXELS_PER_INCH),
        dpi=PIXELS_PER_INCH,
        layout="constrained",
    )
    FigureCanvasAgg(figure)
    return figure, figure.subplots(**grid)


def crosshair(ax: Axes) -> None:
    """Faint lines through the origin."""
    ax.axhline(0, color=PALE, linewidth=1, zorder=0)
    ax.axvline(0, color=PALE, linewidth=1, zorder=0)


def short(name: object, most: int = 28) -> str:
    """A user's name as typed, cut only if it would push the figure off the page."""
    text = str(name)
    return text if len(text) <= most else text[: most - 1] + "…"
