"""Explorers of one line through a cloud: its residuals, its variance, and how to find the best."""

from collections.abc import Hashable

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.moments import Moments
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.plots.marks import arrows, dot_size, dots, segments
from pedagogy.plots.style import GREEN, GREY, INK, PALE, RED, canvas, crosshair, frame, styled
from pedagogy.tables.validation import Missing, TableLike
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import line_through, name_axes, some, two_columns, unit
from pedagogy.wording import decimal


def variance_along(S: Array, degrees: Array | float) -> Array:
    # uᵀSu
    u = unit(degrees)
    return (u @ S * u).sum(axis=-1)


def angle_of(u: Array) -> float:
    """The angle of a line, from 0° up to 180°."""
    return float(np.degrees(np.arctan2(u[1], u[0])) % 180)


def centred_cloud(ax: Axes, m: Moments) -> Array:
    """Draw the centred cloud with room for its shadows in any direction."""
    points, radius = some(m.Xc), np.hypot(*some(m.Xc).T).max()
    dots(ax, points)
    crosshair(ax)
    frame(ax, np.array([[-radius, -radius], [radius, radius]]), margin=0.03)
    name_axes(ax, m, _("{name}, centred"))
    return points


def name_arrow(ax: Axes, name: str, place: Array, colour: str) -> None:
    backing = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
    ax.text(place[0], place[1], name, color=colour, ha="center", va="center", bbox=backing)


@styled
def fit_line(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn a line through a cloud, measuring its misses vertically or perpendicularly."""
    m = two_columns(table, x, y, missing)
    figure, (cloud, curve) = canvas(860, 340, ncols=2, width_ratios=[1, 1.4])
    points, angles = centred_cloud(cloud, m), np.linspace(-89, 89, 357)

    def miss(degrees: Array | float, residuals: str) -> Array:
        across = variance_along(m.S, np.add(degrees, 90))
        return across / np.cos(np.radians(degrees)) ** 2 if residuals == "vertical" else across

    curve.set(xlim=(-90, 90), ylim=(0, 1.5 * m.S.trace()), xticks=range(-90, 91, 30))
    curve.set(xlabel=_("angle of the line (°)"), ylabel=_("mean squared residual"))
    names = {"vertical": _("vertical"), "perpendicular": _("perpendicular")}
    colours = {"vertical": RED, "perpendicular": GREEN}
    for (kind, colour), dashes in zip(colours.items(), ["--", "-"], strict=True):
        curve.plot(angles, miss(angles, kind), dashes, color=colour, label=names[kind])
    curve.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    def draw(angle: int, residuals: str) -> str:
        u, colour, score = unit(angle), colours[residuals], float(miss(angle, residuals))
        along = points[:, 0] / u[0] if residuals == "vertical" else points @ u
        segments(cloud, points, np.outer(along, u), color=colour, linewidth=1.5)
        line_through(cloud, 0, u, color=INK)
        curve.axvline(angle, color=PALE, linewidth=1)
        curve.plot(angle, score, "o", color=colour, markersize=10)
        caption = (
            _("At {angle}° the mean squared vertical residual is {score}.")
            if residuals == "vertical"
            else _("At {angle}° the mean squared perpendicular residual is {score}.")
        )
        return caption.format(angle=angle, score=decimal(score))

    return Explorer(
        figure,
        draw,
        _(
            "A line through a centred cloud with its residuals, "
            "and their mean square at every angle."
        ),
        angle=slider(_("angle (°)"), -89, 89, 30),
        residuals=choice(_("residuals"), [(name, kind) for kind, name in names.items()]),
    )


@styled
def rotate_axis(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn an axis u, and watch the variance along it and the direction of Su."""
    m = two_columns(table, x, y, missing)
    figure, (cloud, curve) = canvas(860, 340, ncols=2, width_ratios=[1, 1.4])
    points, angles = centred_cloud(cloud, m), np.arange(361)
    reach = 0.75 * cloud.get_xlim()[1]
    curve.plot(angles, variance_along(m.S, angles), color=GREY)
    curve.set(xlim=(0, 360), ylim=(0, 1.1 * m.S.trace()), xticks=range(0, 361, 45))
    curve.set(xlabel=_("angle of u (°)"), ylabel=_("variance along u"))

    def draw(angle: float) -> str:
        u, variance = unit(angle), float(variance_along(m.S, angle))
        shadows, turned = np.outer(points @ u, u), m.S @ u / (np.linalg.norm(m.S @ u) or 1)
        line_through(cloud, 0, u, color=GREY, linewidth=1)
        segments(cloud, points, shadows, color=PALE)
        dots(cloud, shadows, color=GREEN, marker="s", markersize=0.6 * dot_size(len(points)))
        arrows(cloud, reach * np.array([u, 0.7 * turned]), color=[INK, RED], width=3)
        # The names go on opposite sides, so that they stay apart when the arrows line up.
        name_arrow(cloud, "u", reach * (u - 0.2 * unit(angle + 90)), INK)
        name_arrow(cloud, "Su", reach * (0.7 * turned + 0.25 * turned[::-1] * [-1, 1]), RED)
        curve.plot(angle, variance, "s", color=GREEN, markersize=10, clip_on=False)
        gap = np.degrees(np.arccos(np.clip(u @ turned, -1, 1)))
        return _(
            "u = ({x:z.3f}, {y:z.3f}). Variance along u: {variance}. "
            "Su points {gap:.1f}° away from u."
        ).format(x=u[0], y=u[1], variance=decimal(variance), gap=gap)

    return Explorer(
        figure,
        draw,
        _("A cloud's shadows on an axis u, the directions of u and Su, and the variance by angle."),
        angle=slider(_("angle (°)"), 0, 360, 20, 0.5, width=640),
    )


@styled
def power_iteration(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Multiply a vector by S again and again, and watch it settle on the first eigenvector."""
    m, last = two_columns(table, x, y, missing), 10
    lam, u = eigenpairs(m.S)
    figure, (circle, curve) = canvas(860, 340, ncols=2, width_ratios=[1, 1.4])
    circle.plot(*unit(np.arange(361)).T, color=PALE, linewidth=1)
    frame(circle, unit(np.arange(361)))
    line_through(circle, 0, u[:, 0], color=GREEN, linestyle="--")
    name_axes(circle, m)
    curve.axhline(lam[0], color=GREEN, linestyle="--", label=f"λ₁ = {decimal(lam[0])}")
    curve.set(xlim=(-0.3, last + 0.3), ylim=(0, 1.1 * lam[0]), xlabel=_("multiplications by S"))
    curve.set(ylabel=_("variance along v"))
    curve.legend(loc="lower right")

    def draw(steps: int, start: int) -> str:
        path = [unit(start)]
        while len(path) <= steps:
            stretched = m.S @ path[-1]
            path.append(stretched / (np.linalg.norm(stretched) or 1))
        v, variances = path[-1], [v @ m.S @ v for v in path]
        arrows(circle, np.array(path), color=[PALE] * steps + [RED], width=3)
        curve.plot(variances, "o-", color=RED)
        gap = np.degrees(np.arccos(np.abs(v @ u[:, 0]).clip(max=1)))
        return _(
            "Step {step}: v = ({x:z.3f}, {y:z.3f}), {gap:.2f}° from the first axis, "
            "with variance {variance}."
        ).format(step=steps, x=v[0], y=v[1], gap=gap, variance=decimal(variances[-1]))

    return Explorer(
        figure,
        draw,
        _("A unit vector after each multiplication by S, and its variance climbing towards λ₁."),
        steps=slider(_("steps"), 0, last, 1, width=320),
        start=slider(_("start angle (°)"), 0, 360, round(angle_of(u[:, 0]) + 80)),
    )
