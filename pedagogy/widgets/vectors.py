"""A matplotlib renderer that writes SVG fit to stand inside a page.

matplotlib's own SVG relies on ids and a style sheet, which would be global to the page, and has
one set of colours. This has neither, and gives each colour its counterpart for a dark theme.
It clips only to rectangles, and does not hatch.
"""

import colorsys
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from pedagogy.maths import Array
from pedagogy.plots.style import BLUE, DENSITY

# For each of matplotlib's path codes, what is written for the vertices that it takes.
COMMANDS = {1: "M%g %g", 2: "L%g %g", 3: "Q%g %g %g %g", 4: "C%g %g %g %g %g %g", 79: "Z"}
DARK_PAPER, DARK_INK = 0.067, 0.95  # what white and black become, in lightness
CIRCLE = np.asarray(Path.unit_circle().vertices)


class Vectors(RendererBase):
    """Draws in the figure's own pixels, with y running down as it does on a page."""

    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.width, self.height, self.dpi = *figure.bbox.size, figure.dpi
        self.flip = Affine2D().scale(1, -1).translate(0, self.height)
        # The layout was made with Agg's measures.
        self.measure = lru_cache(4096)(RendererAgg(1, 1, self.dpi).get_text_width_height_descent)
        wide, high = figure.get_size_inches()  # Agg also paints whatever is marked as rasterized
        self.mixed: Any = MixedModeRenderer(figure, wide, high, DENSITY * self.dpi, self)
        self.images: set[tuple[float, ...]] = set()  # they ignore the theme, so text on them must
        self.elements: list[tuple[str, str, str]] = []  # clipping, style and markup

    def markup(self, artists: Iterable[Artist]) -> str:
        """The artists in order. Neighbours share their clipping and their style."""
        self.elements = []
        for artist in (*artists, Line2D([], [], visible=False)):  # the last ends any rasterizing
            artist.draw(self.mixed)
        pieces = []
        for clipping, clipped in groupby(self.elements, lambda element: element[0]):
            groups = "".join(
                f'<g style="{style}">{"".join(element[2] for element in alike)}</g>'
                for style, alike in groupby(clipped, lambda element: element[1])
            )
            pieces.append(f"<svg {clipping}>{groups}</svg>" if clipping else groups)
        return "".join(pieces)

    def add(self, gc: Any, style: str, markup: str) -> None:
        box = gc.get_clip_rectangle()
        self.elements.append(("" if box is None else window(*self.place(box)), style, markup))

    def place(self, box: Bbox) -> list[float]:
        """Left, top, width and height on the page."""
        (left, bottom), (right, top) = box.get_points().tolist()
        return [round(v, 1) for v in (left, float(self.height) - top, right - left, top - bottom)]

    def style(self, gc: Any, face: Any) -> str:
        fill = "none" if face is None else paint(gc, face)
        if not stroked(gc):
            # Lightening the dark end of a colour scale would change what it says.
            rim = ";stroke:light-dark(#0000,#999)" if face is not None and is_dim(*face[:3]) else ""
            return f"fill:{fill}{rim}"
        pixel, (offset, dashes) = self.points_to_pixels(1), gc.get_dashes()
        rules = [f"fill:{fill}", f"stroke:{paint(gc, gc.get_rgb())}"]
        rules.append(f"stroke-width:{gc.get_linewidth() * pixel:.2g}")
        if gc.get_capstyle() != "butt":
            rules.append(f"stroke-linecap:{gc.get_capstyle().replace('projecting', 'square')}")
        if gc.get_joinstyle() != "round":
            rules.append(f"stroke-linejoin:{gc.get_joinstyle()}")
        if dashes is not None:
            rules.append(f"stroke-dasharray:{' '.join(f'{d * pixel:.1f}' for d in dashes)}")
            rules.append(f"stroke-dashoffset:{offset * pixel:.1f}")
        return ";".join(rules)

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        if r := radius(path, transform):
            x, y = rounded(transform.get_matrix()[:2, 2] * (1, -1) + (0, self.height))
            self.add(gc, self.style(gc, rgbFace), f'<circle cx="{x:g}" cy="{y:g}" r="{r:g}"/>')
            return
        hollow = rgbFace is None
        path = path.cleaned(
            Affine2D(self.flip.get_matrix() @ transform.get_matrix()),
            remove_nans=True,
            clip=(0, 0, self.width, self.height) if hollow else None,
            simplify=hollow and path.should_simplify,
            curves=True,
        )
        if commands := outline(path):
            self.add(gc, self.style(gc, rgbFace), f'<path d="{commands}"/>')

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        xy = (trans + self.flip).transform(path.vertices)
        xy = xy[(np.abs(xy) < 2 * (self.width + self.height)).all(axis=1)]  # also drops NaN
        if r := radius(marker_path, marker_trans):
            stamp = f'<circle cx="%g" cy="%g" r="{r:g}"/>'
        else:
            shape = marker_path.cleaned(marker_trans + Affine2D().scale(1, -1), curves=True)
            stamp = f'<path transform="translate(%g %g)" d="{outline(shape)}"/>'
        self.add(gc, self.style(gc, rgbFace), stamp * len(xy) % rounded(xy))

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)  # as outlines
            return
        on_image = any(a <= x <= a + w and b <= y <= b + h for a, b, w, h in self.images)
        size = self.points_to_pixels(prop.get_size_in_points())
        style = f"fill:{paint(gc, gc.get_rgb(), themed=not on_image)};font-size:{size:.3g}px"
        for rule, value in (("font-weight", prop.get_weight()), ("font-style", prop.get_style())):
            if value != "normal":
                style += f";{rule}:{value}"
        # Whichever font the reader has is fitted to the room that the layout gave this text.
        where = f'x="{x:.1f}" y="{y:.1f}" textLength="{self.measure(s, prop.copy(), False)[0]:.1f}"'
        if angle:
            where += f' transform="rotate({-angle:g} {x:.1f} {y:.1f})"'
        self.add(gc, style, f'<text {where} lengthAdjust="spacingAndGlyphs">{escape(s)}</text>')

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        if transform is None:  # matplotlib has already resampled it
            transform = Affine2D().scale(im.shape[1] / DENSITY, im.shape[0] / DENSITY)
        placing = transform + Affine2D().translate(x, y)
        if im[..., 3].mean() > 200:  # nearly opaque, unlike a crowd of dots
            corners = np.sort(placing.transform([(0, 0), (1, 1)]), axis=0)
            self.images.add(tuple(self.place(Bbox(corners))))
        Image.fromarray(im).save(png := BytesIO(), "png", compress_level=3)
        matrix = " ".join(f"{v:g}" for v in (placing + self.flip).frozen().to_values())
        self.add(
            gc,
            f"image-rendering:pixelated;opacity:{gc.get_alpha():g}",
            f'<image width="1" height="1" preserveAspectRatio="none" transform="matrix({matrix})" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>',
        )

    def get_image_magnification(self) -> float:
        return DENSITY

    def option_scale_image(self) -> bool:
        return True

    def option_image_nocomposite(self) -> bool:
        return True

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        return self.measure(s, prop.copy(), ismath)

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72


@lru_cache(64)
def window(x: float, y: float, width: float, height: float) -> str:
    """The attributes of an inner <svg>, which clips without an id."""
    return f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'


def rounded(xy: Array) -> tuple[float, ...]:
    """Coordinates to a tenth of a pixel, in one run."""
    return tuple(xy.round(1).ravel().tolist())


def radius(path: Any, transform: Any) -> float:
    """That of matplotlib's circle once it is transformed, and 0 for any other shape."""
    if path.vertices.shape != CIRCLE.shape or not transform.is_affine:
        return 0
    size = -path.vertices[0, 1]
    (across, slant), (tilt, up) = transform.get_matrix()[:2, :2].tolist()
    if across != up or slant or tilt or (path.vertices != size * CIRCLE).any():
        return 0
    return round(abs(float(size) * across), 1)


def outline(path: Any) -> str:
    """SVG's commands for a cleaned path, whose last code only says that it has ended."""
    codes, vertices = path.codes[:-1], path.vertices[:-1]
    runs = [(code, len(list(run))) for code, run in groupby(codes.tolist())]
    each = {Path.CURVE3: 2, Path.CURVE4: 3}
    pattern = "".join(COMMANDS[code] * (count // each.get(code, 1)) for code, count in runs)
    return pattern % rounded(vertices[codes != Path.CLOSEPOLY])


def stroked(gc: Any) -> bool:
    return gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0


def is_dim(red: float, green: float, blue: float) -> bool:
    """Is this a colour, and not an ink, that would be lost on dark paper?"""
    return colorsys.rgb_to_yiq(red, green, blue)[0] < 0.3 and not is_neutral(red, green, blue)


def is_neutral(*rgb: float) -> bool:
    """A grey or a faint tint, which stands for ink or paper."""
    return max(rgb) - min(rgb) < 0.05 or min(rgb) > 0.8


def paint(gc: Any, colour: Any, themed: bool = True) -> str:
    alpha = gc.get_alpha() if gc.get_forced_alpha() or len(colour) == 3 else colour[3]
    return css_colour(tuple(colour[:3]), alpha, themed)


@lru_cache(1024)
def css_colour(rgb: tuple[float, ...], alpha: float = 1, themed: bool = True) -> str:
    opacity = [alpha] if alpha < 1 else []
    light, dark = (
        "#" + bytes(round(255 * v) for v in (*shade, *opacity)).hex()
        for shade in (rgb, in_the_dark(*rgb))
    )
    return f"light-dark({light},{dark})" if themed and light != dark else light


def in_the_dark(red: float, green: float, blue: float) -> tuple[float, ...]:
    """Ink and paper swap light for dark. Of the colours, only our blue is too dim."""
    hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
    if is_neutral(red, green, blue):
        lightness = DARK_PAPER + (DARK_INK - DARK_PAPER) * (1 - lightness) ** 0.8
    elif (red, green, blue) == to_rgb(BLUE):
        lightness = 0.43
    return colorsys.hls_to_rgb(hue, lightness, saturation)
