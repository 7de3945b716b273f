"""Explorers of one line through a cloud: its residuals, its variance, and how to find the best."""

from collections.abc import Hashable

import numpy as np

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.plots.marks import arrows, dot_size, segments
from pedagogy.plots.style import GREEN, GREY, INK, PALE, RED, styled
from pedagogy.tables.validation import Missing, TableLike
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.drags import heading, rider, turning
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import (
    beyond,
    centred_cloud,
    line_through,
    name_axes,
    named_axes,
    panels,
    people,
    square_panel,
    unit,
    within,
    write,
)
from pedagogy.widgets.subjects import individuals, two_columns, variables
from pedagogy.wording import decimal

MOST_STEPS = 10
PAPER = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}  # behind a name on a cloud


def variance_along(S: Array, v: Array) -> Array:
    # vᵀSv, for one unit vector or for one in each row
    return (v @ S * v).sum(axis=-1)


def pulled(S: Array, v: Array) -> Array:
    """Sv, brought back to length 1."""
    return S @ v / (np.linalg.norm(S @ v) or 1)


def mean_squared_residual(S: Array, degrees: Array | float, residuals: str) -> Array:
    across = variance_along(S, unit(np.add(degrees, 90)))
    return across / np.cos(np.radians(degrees)) ** 2 if residuals == "vertical" else across


@styled
def fit_line(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn a line through a cloud, measuring its misses vertically or perpendicularly."""
    m = two_columns(table, x, y, missing)
    figure, (cloud, curve) = panels(1, 1.2)
    (points, reach), angles = centred_cloud(cloud, m), np.linspace(-89, 89, 357)
    curve.set(xlim=(-90, 90), ylim=(0, 1.5 * m.S.trace()), xticks=range(-90, 91, 30))
    curve.set(xlabel=_("angle of the line (°)"), ylabel=_("mean squared residual"))
    names = {"vertical": _("vertical"), "perpendicular": _("perpendicular")}
    colours = {"vertical": RED, "perpendicular": GREEN}
    for kind, dashes in zip(names, ["--", "-"], strict=True):
        misses = mean_squared_residual(m.S, angles, kind)
        curve.plot(angles, misses, dashes, color=colours[kind], label=names[kind])
    curve.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, borderpad=0)

    def draw(angle: int, residuals: str) -> str:
        u, colour, vertical = unit(angle), colours[residuals], residuals == "vertical"
        feet = np.outer(points[:, 0] / u[0] if vertical else points @ u, u)
        cut = np.abs(feet[:, 1]) > reach
        segments(cloud, points, within(cloud, feet, colour), color=colour, linewidth=1.5)
        line_through(cloud, 0, u, color=INK)
        for end in (0.88 * reach * u, -0.88 * reach * u):
            handle(cloud, end, turning("angle", -90, 180), _("Drag to turn the line"), INK, True)
        score = float(mean_squared_residual(m.S, angle, residuals))
        rider(curve, (angle, score), "angle", _("Drag to turn the line"), colour)
        caption = (
            _("At {angle}° the mean squared vertical residual is {score}.")
            if vertical
            else _("At {angle}° the mean squared perpendicular residual is {score}.")
        ).format(angle=angle, score=decimal(score))
        if cut.any() or score > curve.get_ylim()[1]:
            return " ".join([caption, _("An arrowhead marks what runs off the picture.")])
        return caption

    return Explorer(
        figure,
        draw,
        _(
            "A line through a centred cloud with its residuals, "
            "and their mean square at every angle."
        ),
        angle=slider(_("angle (°)"), -89, 89, 30, width=480),
        residuals=choice(_("residuals"), [(name, kind) for kind, name in names.items()]),
    )


@styled
def rotate_axis(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn an axis v, and watch the variance along it and the direction of Sv."""
    m = two_columns(table, x, y, missing)
    figure, (cloud, curve) = panels(1, 1.2)
    (points, reach), who, angles = centred_cloud(cloud, m), individuals(m), np.arange(361)
    curve.plot(angles, variance_along(m.S, unit(angles)), color=GREY)
    curve.set(xlim=(0, 360), ylim=(0, 1.1 * m.S.trace()), xticks=range(0, 361, 45))
    curve.set(xlabel=_("angle of v (°)"), ylabel=_("variance along v"))

    def draw(angle: float) -> str:
        v = unit(angle)
        variance, Sv = float(variance_along(m.S, v)), pulled(m.S, v)
        shadows, tip = np.outer(points @ v, v), 0.78 * reach * v
        line_through(cloud, 0, v, color=GREY, linewidth=1)
        segments(cloud, points, shadows, linewidth=min(1, 150 / len(points)), alpha=0.35)
        size = 0.7 * dot_size(len(points))
        people(cloud, shadows, who, color=GREEN, marker="s", markersize=size, zorder=4)
        arrows(cloud, np.array([tip, 0.55 * reach * Sv]), color=[INK, RED], width=3)
        # The names go on opposite sides, so that they stay apart when the arrows line up.
        write(cloud, beyond(cloud, tip, unit(angle - 90)), "v", weight="bold")
        beside = beyond(cloud, 0.5 * reach * Sv, Sv[::-1] * [-1, 1])
        write(cloud, beside, "Sv", color=RED, weight="bold", bbox=PAPER)
        handle(cloud, tip, turning("angle"), _("Drag to turn v"), INK, anywhere=True)
        rider(curve, (angle, variance), "angle", _("Drag to turn v"), GREEN)
        gap = np.degrees(np.arccos(np.clip(v @ Sv, -1, 1)))
        return _(
            "v = ({x:z.3f}, {y:z.3f}). Variance along v: {variance}. "
            "Sv points {gap:.1f}° away from v."
        ).format(x=v[0], y=v[1], variance=decimal(variance), gap=gap)

    return Explorer(
        figure,
        draw,
        _("A cloud's shadows on an axis v, the directions of v and Sv, and the variance by angle."),
        angle=slider(_("angle (°)"), 0, 360, 20, 0.5, width=640),
    )


@styled
def power_iteration(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Multiply a vector by S again and again, and watch it settle on the first eigenvector."""
    m = two_columns(table, x, y, missing)
    lam, u = eigenpairs(m.S)
    figure, (circle, curve) = panels(1, 1.2)
    square_panel(circle, 1.25)
    circle.plot(*unit(np.arange(361)).T, color=PALE, linewidth=1)
    line_through(circle, 0, u[:, 0], color=GREEN, linestyle="--")
    name_axes(circle, variables(m))
    curve.axhline(lam[0], color=GREEN, linestyle="--", label=f"λ₁ = {decimal(lam[0])}")
    curve.set(xlim=(-0.3, MOST_STEPS + 0.3), ylim=(0, 1.1 * lam[0]))
    curve.set(xlabel=_("multiplications by S"), ylabel=_("variance along v"))
    curve.legend(loc="lower right")

    def draw(steps: int, start: int) -> str:
        path = [unit(start)]
        while len(path) <= steps:
            path.append(pulled(m.S, path[-1]))
        v, variances = path[-1], variance_along(m.S, np.array(path))
        arrows(circle, np.array(path[:-1] or path), color=[GREY] + [PALE] * steps, width=3)
        named_axes(circle, v[None], ["v"], [RED])
        handle(circle, path[0], turning("start"), _("Drag to choose the start"), GREY, True)
        curve.plot(variances, "o-", color=RED)
        rider(curve, (steps, variances[-1]), "steps", _("Drag to multiply again"), RED)
        gap = np.degrees(np.arccos(np.abs(v @ u[:, 0]).clip(max=1)))
        return _(
            "Step {step}: v = ({x:z.3f}, {y:z.3f}), {gap:.2f}° from the first axis, "
            "with variance {variance}."
        ).format(step=steps, x=v[0], y=v[1], gap=gap, variance=decimal(variances[-1]))

    return Explorer(
        figure,
        draw,
        _("A unit vector after each multiplication by S, and its variance climbing towards λ₁."),
        steps=slider(_("steps"), 0, MOST_STEPS, 1, width=320),
        start=slider(_("start angle (°)"), 0, 360, round(heading(*u[:, 0]) % 180 + 80)),
    )
