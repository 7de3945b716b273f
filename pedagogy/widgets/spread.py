"""Explorers of a cloud's place and spread: centring, standardising, and what S measures."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.moments import center, correlation, covariance
from pedagogy.plots.marks import dots, ellipse_outline, segments
from pedagogy.plots.style import GREY, INK, PALE, RED, canvas, crosshair, frame, short, styled
from pedagogy.tables.validation import Missing, TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import name_axes, some, two_columns
from pedagogy.wording import decimal


def matrix_panel(ax: Axes, title: str) -> None:
    """An empty 2 × 2 grid, for `fill_matrix` to write in."""
    ax.set(xlim=(0, 2), ylim=(2, 0), xticks=[], yticks=[], title=title)
    ax.set_box_aspect(0.6)
    ax.spines[:].set(visible=True, color=PALE)
    segments(ax, np.array([[1, 0], [0, 1]]), np.array([[1, 2], [2, 1]]), color=PALE)


def fill_matrix(ax: Axes, S: Array) -> None:
    for (j, k), entry in np.ndenumerate(np.where(np.abs(S) < 1e-12 * S.trace(), 0, S)):
        look: dict[str, Any] = {"color": INK if j == k else RED, "size": 16}
        ax.text(k + 0.5, j + 0.5, decimal(entry), ha="center", va="center", **look)


@styled
def move_cloud(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Take a cloud from raw to centred to standardised, seen from afar and from its centre."""
    m = two_columns(table, x, y, missing)
    figure, (far, near) = canvas(860, 340, ncols=2)
    Xc = some(m.Xc)
    crosshair(far)
    frame(far, Xc + m.mean, Xc, Xc / m.s, slimmest=0.7)
    frame(near, Xc, Xc / m.s, slimmest=0.7)
    dots(far, Xc + m.mean, color=PALE)
    dots(near, Xc, color=PALE)
    name_axes(far, m)
    name_axes(near, m, _("{name} − current mean"))
    far.set_title(_("Where the cloud is"))
    near.set_title(_("Its shape, seen from its centre"))
    ends = [Xc[:, 0].argmin(), Xc[:, 0].argmax()]

    def draw(stage: float) -> str:
        mean, scale = m.mean * max(0, 1 - stage), m.s ** max(0, stage - 1)
        shape = Xc / scale
        dots(far, shape + mean)
        far.plot(*mean, "+", color=RED, markersize=14, markeredgewidth=2)
        dots(near, shape)
        near.plot(*shape[ends].T, color=RED, linewidth=1.5)
        m1, m2, s1, s2 = map(decimal, [*mean, *m.s / scale])
        r = correlation(covariance(m.Xc / scale))[0, 1]
        length = float(np.linalg.norm(shape[ends[0]] - shape[ends[1]]))
        return _(
            "Means {m1} and {m2}. Standard deviations {s1} and {s2}.\n"
            "The red segment is {length} long. Correlation {r:z.3f}."
        ).format(m1=m1, m2=m2, s1=s1, s2=s2, length=decimal(length), r=r)

    return Explorer(
        figure,
        draw,
        _("A cloud on its way from raw to centred to standardised, with its raw self in grey."),
        stage=slider(_("0 raw, 1 centred, 2 standardised"), 0, 2, 0, 0.05, width=640),
    )


@styled
def covariance_ellipse() -> Explorer:
    """Set the correlation and spreads of a simulated cloud, and read S off it."""
    noise = center(np.random.default_rng(3).normal(size=(150, 2)))
    noise = noise @ np.linalg.inv(np.linalg.cholesky(covariance(noise))).T  # now its S is I
    figure, (cloud, entries) = canvas(800, 320, ncols=2, width_ratios=[1.5, 1])
    crosshair(cloud)
    cloud.set(xlim=(-9, 9), ylim=(-7, 7), aspect="equal", xlabel="x1", ylabel="x2")
    matrix_panel(entries, _("S of the simulated cloud"))

    def draw(r: float, s1: float, s2: float) -> str:
        points = noise @ np.array([[s1, r * s2], [0, np.sqrt(max(0, 1 - r**2)) * s2]])
        S = covariance(points)
        dots(cloud, points)
        cloud.plot(*ellipse_outline(S, 2).T, color=RED)
        fill_matrix(entries, S)
        return _(
            "Total variance tr(S) = {trace:.3f}. Generalised variance det(S) = {det:z.3f}."
        ).format(trace=S.trace(), det=np.linalg.det(S))

    return Explorer(
        figure,
        draw,
        _("150 simulated points, the ellipse two standard deviations out, and their matrix S."),
        r=slider("r", -1, 1, 0.5, 0.05, width=270),
        s1=slider("s₁", 0.5, 3, 2, 0.1, width=250),
        s2=slider("s₂", 0.5, 3, 1, 0.1, width=250),
    )


@styled
def outlier(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Add one individual, move it about, and watch S and the correlation follow."""
    m = two_columns(table, x, y, missing)
    figure, (cloud, entries) = canvas(800, 320, ncols=2, width_ratios=[1.5, 1])
    dots(cloud, some(m.Xc) + m.mean)
    cloud.plot(*(m.mean + ellipse_outline(m.S, 2)).T, "--", color=GREY, linewidth=1)
    low, high = m.mean - 6.5 * m.s, m.mean + 6.5 * m.s
    cloud.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    name_axes(cloud, m)
    matrix_panel(entries, _("S with the newcomer"))

    def draw(across: float, up: float) -> str:
        away = np.array([across, up]) * m.s
        S = covariance(center(np.vstack([m.Xc, away])))
        cloud.plot(*(m.mean + away / (m.n + 1) + ellipse_outline(S, 2)).T, color=RED)
        cloud.plot(*(m.mean + away), "*", color=RED, markersize=16)
        fill_matrix(entries, S)
        return _("Correlation {r:z.3f} with the star, {before:z.3f} without.").format(
            r=correlation(S)[0, 1], before=m.R[0, 1]
        )

    first, second = (
        _("{name}, in SDs from the mean").format(name=short(name, 12)) for name in m.variables
    )
    return Explorer(
        figure,
        draw,
        _("A cloud with one extra individual, its ellipse with and without that one, and S."),
        across=slider(first, -6, 6, 1, 0.25, width=390),
        up=slider(second, -6, 6, 1, 0.25, width=390),
    )
