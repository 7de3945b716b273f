"""The explorer of what S does to every direction at once."""

from functools import partial

import numpy as np

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import center, covariance, means
from pedagogy.plots.marks import segments
from pedagogy.plots.style import BLUE, GREEN, GREY, PALE, PURPLE, RED, crosshair, styled
from pedagogy.widgets.controls import State, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import (
    bars,
    beyond,
    corners,
    fill_matrix,
    fill_panel,
    line_through,
    matrix_panel,
    panels,
    unit,
    write,
)

# Their S is [[2.5, 1], [1, 1]], whose eigenvalues are 3 and 0.5.
POINTS = [(2.5, 1), (1, 1), (0.5, -1), (-2.5, -1), (-1, -1), (-0.5, 1)]
ROOM = np.array([3.2, 2.2])  # how far a point may be dragged
CIRCLE = unit(np.arange(0, 361, 5))
COLOURS = [GREEN, PURPLE]


def moved(points: Array, i: int, x: float, y: float) -> dict[str, Array]:
    points = np.array(points)
    points[i] = round(x, 1), round(y, 1)
    return {"points": points}


@styled
def stretch_circle() -> Explorer:
    """Drag six points, and watch their S turn the unit circle into an ellipse."""
    figure, (cloud, spectrum, entries) = panels(3.6, 0.7, 1)
    crosshair(cloud)
    cloud.set(xlabel="x1", ylabel="x2")
    spectrum.set(xlim=(-0.6, 1.6), ylim=(0, 1), title=_("stretch"))
    spectrum.set_xticks([0, 1], ["λ₁", "λ₂"])
    spectrum.axhline(1, color=GREY, linewidth=1, linestyle=":")
    matrix_panel(entries, "S")
    fill_panel(cloud, np.array([-ROOM, ROOM]), margin=0.05)

    def draw(applied: float, points: Array) -> str:
        X = np.array(points)
        S, mean = covariance(center(X)), means(X)
        lam, u = eigenpairs(S)
        # Part of the way from v to Sv, so that each direction can be followed by eye.
        M = (1 - applied) * np.eye(2) + applied * S
        image = mean + CIRCLE @ M
        cloud.plot(*(mean + CIRCLE).T, color=GREY, linewidth=1, linestyle="--")
        segments(cloud, mean + CIRCLE[::3], image[::3], color=PALE, zorder=1)
        cloud.plot(*image.T, color=RED)
        low, high = corners(cloud) * 0.94
        for name, axis, colour in zip(["u₁", "u₂"], u.T, COLOURS, strict=True):
            line_through(cloud, mean, axis, color=colour, linewidth=1, linestyle=":")
            segments(cloud, mean, mean + M @ axis, color=colour, linewidth=4)
            tip = mean + max(1.5, axis @ M @ axis) * axis
            write(cloud, beyond(cloud, tip, axis, 18).clip(low, high), name, color=colour)
        cloud.plot(*X.T, "o", color=BLUE, markersize=8, zorder=3)
        for i, point in enumerate(X):
            handle(cloud, point, partial(moved, X, i), _("Drag this point"), BLUE)
        spectrum.set_ylim(0, 4 * 2 ** np.ceil(np.log2(max(1, lam[0] / 4))))
        bars(spectrum, lam.clip(min=0), [0, 1], color=COLOURS)
        fill_matrix(entries, S)
        said = [
            _("S multiplies u₁ by λ₁ = {first:z.3f} and u₂ by λ₂ = {second:z.3f}.").format(
                first=lam[0], second=lam[1]
            )
        ]
        if lam[0] - lam[1] < 0.01:
            said.append(_("They are tied: the circle stays round, and any two axes will do."))
        if (np.abs(image) > corners(cloud)[1]).any():
            said.append(_("The ellipse runs off the picture."))
        return " ".join(said)

    return Explorer(
        figure,
        draw,
        _("Six invented points, the ellipse that their S makes of a circle, and its two axes."),
        applied=slider(_("from v (0) to Sv (1)"), 0, 1, 1, 0.02, width=480),
        points=State(POINTS, low=-ROOM, high=ROOM),
    )
