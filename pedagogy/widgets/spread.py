"""Explorers of a cloud's place and spread: centring, standardising, and what S measures."""

from collections.abc import Hashable

import numpy as np

from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.moments import center, correlation, covariance, standard_deviations, standardize
from pedagogy.plots.marks import ellipse_outline
from pedagogy.plots.style import BLUE, GREY, PALE, RED, crosshair, styled
from pedagogy.tables.validation import Missing, TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.drags import along, track
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import (
    fill_matrix,
    fill_panel,
    matrix_panel,
    name_axes,
    panels,
    people,
    within,
)
from pedagogy.widgets.subjects import abridged, individuals, row_names, some, two_columns, variables
from pedagogy.wording import decimal

FARTHEST = 6  # standard deviations that the outlier can go


@styled
def move_cloud(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Take a cloud from raw to centred to standardised, seen from afar and from its centre."""
    m = two_columns(table, x, y, missing)
    figure, (far, near) = panels(1, 1)
    Xc, Z, who = some(m.Xc), standardize(some(m.Xc), m.s), individuals(m)
    crosshair(far)
    people(far, Xc + m.mean, who, color=PALE)
    people(near, Xc, who, color=PALE)
    name_axes(far, variables(m))  # with no units, which standardising takes away
    name_axes(near, variables(m), _("{name} − current mean"))
    far.set_title(_("Where the cloud is"))
    near.set_title(_("Its shape, seen from its centre"))
    fill_panel(far, Xc + m.mean, Xc, Z)
    fill_panel(near, Xc, Z)
    ends, shares = [Xc[:, 0].argmin(), Xc[:, 0].argmax()], np.linspace(0, 1, 21)
    centring = along("stage", shares, track(far, np.outer(1 - shares, m.mean)))
    scaling = along("stage", 1 + shares, track(near, Xc[ends[1]] / m.s ** shares[:, None]))

    def draw(stage: float) -> str:
        mean, scale = m.mean * max(0, 1 - stage), m.s ** max(0, stage - 1)
        shape = standardize(Xc, scale)
        people(far, shape + mean, who)
        far.plot(*mean, "+", color=RED, markersize=14, markeredgewidth=2)
        people(near, shape, who)
        near.plot(*shape[ends].T, color=RED, linewidth=1.5)
        handle(far, mean, centring, _("Drag the mean to the origin"))
        handle(near, shape[ends[1]], scaling, _("Drag to standardise"))
        S = m.S / np.outer(scale, scale)
        m1, m2, s1, s2 = map(decimal, [*mean, *standard_deviations(S)])
        length = decimal(np.hypot(*(shape[ends[0]] - shape[ends[1]])))
        return _(
            "Means {m1} and {m2}. Standard deviations {s1} and {s2}.\n"
            "The red segment is {length} long. Correlation {r:z.3f}."
        ).format(m1=m1, m2=m2, s1=s1, s2=s2, length=length, r=correlation(S)[0, 1])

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
    noise = noise @ np.linalg.inv(np.linalg.cholesky(covariance(noise))).T  # so that its S is I
    figure, (cloud, entries) = panels(2.5, 1)
    crosshair(cloud)
    cloud.set(xlabel="x1", ylabel="x2")
    matrix_panel(entries, _("S of the simulated cloud"))
    fill_panel(cloud, np.array([[-6, -6], [6, 6]]), margin=0.03)  # the widest ellipse
    who = row_names(range(1, len(noise) + 1))

    def draw(r: float, s1: float, s2: float) -> str:
        points = noise @ np.array([[s1, r * s2], [0, np.sqrt(max(0, 1 - r**2)) * s2]])
        S, shown = covariance(points), within(cloud, points, BLUE)
        people(cloud, shown, who)
        cloud.plot(*ellipse_outline(S, 2).T, color=RED)
        side, top = (2 * s1, 2 * r * s2), (2 * r * s1, 2 * s2)  # where it reaches farthest
        handle(cloud, side, lambda x, y: {"s1": x / 2, "r": y / 2 / s2}, _("Drag to set s₁ and r"))
        handle(cloud, top, lambda x, y: {"s2": y / 2, "r": x / 2 / s1}, _("Drag to set s₂ and r"))
        fill_matrix(entries, S)
        caption = _("Total variance tr(S) = {trace:.3f}. Generalised variance det(S) = {det:z.3f}.")
        said = [caption.format(trace=S.trace(), det=np.linalg.det(S))]
        if off := (shown != points).any(axis=1).sum():
            said.append(
                ngettext(
                    "The arrowhead stands for {n} point beyond the edge.",
                    "The arrowheads stand for {n} points beyond the edge.",
                    off,
                ).format(n=off)
            )
        return "\n".join(said)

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

    def joined(away: Array) -> tuple[Array, Array]:
        """S with the newcomer, and its ellipse about the old mean."""
        S = covariance(center(np.vstack([m.Xc, away])))
        return S, away / (m.n + 1) + ellipse_outline(S, 2)

    figure, (cloud, entries) = panels(2.5, 1)
    people(cloud, some(m.Xc) + m.mean, individuals(m))
    cloud.plot(*(m.mean + ellipse_outline(m.S, 2)).T, "--", color=GREY, linewidth=1)
    extremes = np.vstack([some(m.Xc), FARTHEST * m.s, joined(FARTHEST * m.s)[1]])
    reach = 1.08 * np.abs(extremes).max(axis=0)
    low, high = m.mean - reach, m.mean + reach
    cloud.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    name_axes(cloud, variables(m, unit=True))
    matrix_panel(entries, _("S with the newcomer"))

    def move(x: float, y: float) -> dict[str, float]:
        return dict(zip(("across", "up"), standardize((x, y) - m.mean, m.s), strict=True))

    def draw(across: float, up: float) -> str:
        away = np.array([across, up]) * m.s
        S, outline = joined(away)
        cloud.plot(*(m.mean + outline).T, color=RED)
        cloud.plot(*(m.mean + away), "*", color=RED, markersize=14)
        handle(cloud, m.mean + away, move, _("Drag the star"), anywhere=True)
        fill_matrix(entries, S)
        caption = _("Correlation {r:z.3f} with the star, {before:z.3f} without.")
        return caption.format(r=correlation(S)[0, 1], before=m.R[0, 1])

    labels = [_("{name}, in SDs from the mean").format(name=x) for x in abridged(m.variables)]
    width = 240 + 7 * max(map(len, labels))
    across, up = (slider(text, -FARTHEST, FARTHEST, 1, 0.1, width) for text in labels)
    description = _(
        "A cloud with one extra individual, its ellipse with and without that one, and S."
    )
    return Explorer(figure, draw, description, across=across, up=up)
