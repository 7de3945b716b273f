"""Rows of a table, or eigenvectors, drawn as the square images that they are."""

from math import isqrt
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.plots.lettering import Font, shortened
from pedagogy.plots.style import PALE, PIXELS_PER_INCH, Picture, canvas, draws
from pedagogy.wording import listing

MOST_IMAGES, IN_A_ROW = 40, 10
WIDTH, LARGEST = 750, 120  # pixels: of a full row's images together, and of one image
GAP, TITLE, KEY = 10, 30, 90  # pixels beside each image, above it, and for the colour bar


def image_panel(ax: Axes, side: int, title: str = "") -> None:
    """An empty square, for `paint`."""
    edge = side - 0.5
    ax.set(xlim=(-0.5, edge), ylim=(edge, -0.5), xticks=[], yticks=[], aspect="equal", title=title)
    ax.spines[:].set(visible=True, color=PALE)


def paint(ax: Axes, pixels: Array, darkest: float, signed: bool = False) -> AxesImage:
    """One row, read line by line. White is 0; below it is white too, or blue if `signed`."""
    shades, lowest = ("RdBu_r", -darkest) if signed else ("gray_r", 0)
    square = pixels.reshape(isqrt(len(pixels)), -1)
    return ax.imshow(square, cmap=shades, vmin=lowest, vmax=darkest, interpolation="nearest")


def squares(across: int, down: int, size: int) -> tuple[Picture, Any]:
    """A grid of square axes. matplotlib's layout engine would be slow, and clip the key."""
    width, height = across * (GAP + size) + KEY, down * (TITLE + size) + GAP
    figure, grid = canvas(width, height, nrows=down, ncols=across, squeeze=False)
    figure.set_layout_engine(None)
    figure.subplots_adjust(
        GAP / width, GAP / height, 1 - KEY / width, 1 - TITLE / height, GAP / size, TITLE / size
    )
    return figure, grid


def as_pixels(rows: Any) -> Array:
    """An image in each row."""
    try:
        pixels = np.atleast_2d(np.asarray(rows, dtype=float))
    except (TypeError, ValueError):
        pixels = np.array(np.nan)
    if pixels.ndim != 2 or not pixels.size or not np.isfinite(pixels).all():
        message = _("Give one image in each row, as numbers with none missing.")
        raise DataError(message, id="not-images")
    n, p = pixels.shape
    if isqrt(p) ** 2 != p:
        message = _(
            "A row of length {p:,} does not make a square image. Leave out any column that is "
            "not a pixel. Eigenvectors are columns: transpose them with .T."
        )
        raise DataError(message.format(p=p), id="not-square-images")
    if n > MOST_IMAGES:
        message = _("At most {limit} images fit, not {n:,}. Choose some rows, as in X[:10].")
        raise DataError(message.format(limit=MOST_IMAGES, n=n), id="too-many-images")
    return pixels


@draws(as_pixels)
def images(rows: Any, names: Any = None, *, signed: bool = False) -> Figure:
    """Each row as a square image, all on one scale from white at 0 to black at the largest value.

    `signed=True` is for eigenvectors and deviations: red above 0, and blue below.
    """
    pixels = as_pixels(rows)
    n, side = len(pixels), isqrt(pixels.shape[1])
    names = range(1, n + 1) if names is None else np.atleast_1d(names)
    if len(names) != n:
        message = _("names= needs one name for each image: {n}, not {given}.")
        raise DataError(message.format(n=n, given=len(names)), id="one-name-each")
    across = min(n, IN_A_ROW)
    size = min(LARGEST, WIDTH // across)
    figure, grid = squares(across, -(-n // across), size)
    darkest = np.abs(pixels).max() or 1
    room = 72 * (size + GAP / 2) / PIXELS_PER_INCH  # points
    titles = shortened([str(name) for name in names], lambda text: Font(12).width(text) <= room)
    for ax, image, title in zip(grid.flat, pixels, titles, strict=False):
        image_panel(ax, side, title)
        shades = paint(ax, image, darkest, signed)
    for ax in grid.flat[n:]:
        ax.set_axis_off()
    figure.colorbar(shades, grid[0, -1].inset_axes((1.08, 0, 0.1, 1)))
    figure.description = ngettext(
        "{n} image of {side} × {side} pixels: {names}.",
        "{n} images of {side} × {side} pixels: {names}.",
        n,
    ).format(n=n, side=side, names=listing(map(str, names), most=IN_A_ROW))
    return figure
