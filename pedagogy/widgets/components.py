"""Explorers of what components are: a rotation, a summary, and a thing that depends on units."""

from collections.abc import Hashable

import numpy as np

from pedagogy.analysis.pca import PCA
from pedagogy.analysis.properties import check_properties
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.numerics.eigen import principal_axes
from pedagogy.plots.maps import axis_name, plane
from pedagogy.plots.marks import arrows, dots, segments
from pedagogy.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    canvas,
    crosshair,
    frame,
    short,
    styled,
)
from pedagogy.tables.validation import Missing, TableLike, position
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.lines import centred_cloud
from pedagogy.widgets.scenes import (
    bars,
    fit_or_newborns,
    headline,
    line_through,
    rotation,
    some,
    two_columns,
)
from pedagogy.widgets.spread import fill_matrix, matrix_panel

MOST_VARIABLES = 6  # as many as fit side by side


@styled
def rotate_cloud(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn from the axes of two variables to those of their components."""
    m = two_columns(table, x, y, missing)
    figure, (before, after, entries) = canvas(900, 300, ncols=3, width_ratios=[1, 1, 0.85])
    points = centred_cloud(before, m)
    reach, first = before.get_xlim()[1], principal_axes(m.S)[1][:, 0]
    target = np.degrees(np.arctan2(first[1], first[0]))
    crosshair(after)
    after.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    after.set(xlabel=_("new axis 1"), ylabel=_("new axis 2"))
    matrix_panel(entries, _("S on the new axes"))
    a, b = (short(name) for name in m.variables)

    def draw(turn: int) -> str:
        u = rotation(target * turn / 100)
        arrows(before, 0.8 * reach * u.T, color=[GREEN, ORANGE], width=3)
        for number, tip in enumerate(0.9 * reach * u.T, 1):
            before.text(*tip, str(number), ha="center", va="center")
        dots(after, points @ u)
        fill_matrix(entries, u.T @ m.S @ u)
        axis1, axis2 = (f"{p:z.3f}·{a} {q:+z.3f}·{b}" for p, q in u.T)
        return _("Turned {angle:z.1f}°. Axis 1 = {first}. Axis 2 = {second}.").format(
            angle=target * turn / 100, first=axis1, second=axis2
        )

    return Explorer(
        figure,
        draw,
        _("Two axes turning over a cloud, the cloud as those axes see it, and its covariances."),
        turn=slider(_("% of the turn from variables to components"), 0, 100, 0, width=700),
    )


@styled
def keep_components(data: TableLike | PCA = None) -> Explorer:
    """Rebuild a table from its first k components, and compare each variable with the truth."""
    fit = fit_or_newborns(data, "covariance")
    m, p = fit.moments, min(fit.spread.p, MOST_VARIABLES)
    truth, CP = some(m.Xc)[:, :p] + m.mean[:p], some(fit.CP)
    figure, panels = canvas(min(900, 300 * p), 270, ncols=p, squeeze=False)
    for ax, name, column in zip(panels[0], m.variables, truth.T, strict=False):
        diagonal = np.c_[column, column]
        frame(ax, diagonal, margin=0.15)
        line_through(ax, column.mean(), np.ones(2), color=PALE, linewidth=1)
        ax.set(xlabel=_("true {name}").format(name=short(name, 12)), title=" ")
    panels[0, 0].set_ylabel(_("rebuilt"))

    def draw(k: int) -> str:
        rebuilt = m.mean[:p] + CP[:, :k] @ fit.u[:p, :k].T * fit.scale[:p]
        for j, (ax, held) in enumerate(zip(panels[0], fit.communalities(k), strict=False)):
            points = np.c_[truth[:, j], rebuilt[:, j]]
            segments(ax, points, truth[:, [j, j]], color=RED)
            dots(ax, points)
            headline(
                ax, _("constant") if np.isnan(held) else _("{share:.1%} kept").format(share=held)
            )
        kept = fit.lam[:k].sum() / fit.lam.sum()
        return ngettext(
            "With {k} of {n} component, {share:.2%} of the total variance is kept.",
            "With {k} of {n} components, {share:.2%} of the total variance is kept.",
            len(fit.lam),
        ).format(k=k, n=len(fit.lam), share=kept)

    return Explorer(
        figure,
        draw,
        _(
            "Rebuilt against true values of {shown} of the {p} variables; "
            "red segments are the errors."
        ).format(shown=p, p=m.p),
        k=slider(_("components kept"), 0, len(fit.lam), 1),
    )


@styled
def change_unit(data: TableLike | PCA = None, variable: Hashable = None) -> Explorer:
    """Multiply one variable by a power of ten, and compare CP1 from S with CP1 from R."""
    m = fit_or_newborns(data, "correlation").spread
    m.refuse_constants()
    if m.p > 300:  # every frame solves two eigenproblems
        message = _("This widget takes up to 300 variables, not {p:,}. Choose some.")
        raise DataError(message.format(p=m.p), id="too-many-variables")
    variable = variable if variable is not None else "x3" if data is None else m.variables[0]
    chosen = position(variable, m.variables, "variable")
    visible = sorted({chosen, *range(min(m.p, MOST_VARIABLES - 1))})
    figure, panels = canvas(860, 310, ncols=2, sharey=True)
    for ax in panels:
        ax.set(xlim=(-0.6, len(visible) - 0.4), ylim=(-1.05, 1.05), yticks=[-1, 0, 1], title=" ")
        ax.set_xticks(
            range(len(visible)), [short(m.variables[j], 44 // len(visible)) for j in visible]
        )
        ax.axhline(0, color=GREY, linewidth=1)
    panels[0].set_ylabel(_("weight in CP1"))

    def draw(power: float, variable: int) -> str:
        stretch = np.where(np.arange(m.p) == variable, 10**power, 1)
        S, s = m.S * np.outer(stretch, stretch), m.s * stretch
        shares = []
        for ax, name, A in zip(panels, "SR", (S, S / np.outer(s, s)), strict=True):
            lam, u = principal_axes(A)
            bars(ax, u[visible, 0], color=[ORANGE if j == variable else BLUE for j in visible])
            shares.append(f"{lam[0] / lam.sum():.2%}")
            headline(
                ax, _("From {matrix}: CP1 holds {share}").format(matrix=name, share=shares[-1])
            )
        return _(
            "{name} is multiplied by {factor:.4g}. CP1 holds {of_S} of tr(S) and {of_R} of tr(R)."
        ).format(name=m.variables[variable], factor=10**power, of_S=shares[0], of_R=shares[1])

    return Explorer(
        figure,
        draw,
        _("The weights of the first component in a covariance and in a correlation PCA."),
        power=slider(_("multiply by 10 to the power"), -3, 3, 0, 0.1, width=560),
        variable=choice(_("variable"), [(short(m.variables[j]), j) for j in visible], chosen),
    )


@styled
def wrong_rotation(data: TableLike | PCA = None) -> Explorer:
    """Turn the first two components together, and see which properties survive."""
    fit = fit_or_newborns(data, "correlation")
    figure, (cloud, board) = canvas(860, 360, ncols=2, width_ratios=[1.6, 1])
    points = some(fit.CP)[:, plane(fit, (1, 2))]
    dots(cloud, points)
    crosshair(cloud)
    frame(cloud, points, -points, slimmest=0.8)
    cloud.set(xlabel=axis_name(fit, 0), ylabel=axis_name(fit, 1))
    reach, names = 0.8 * min(cloud.get_xlim()[1], cloud.get_ylim()[1]), check_properties(fit).checks
    board.set(xlim=(-0.5, 1.5), ylim=(len(names) - 0.5, -0.5))
    board.set_yticks(range(len(names)), names)
    board.set_xticks([0, 1], [_("holds"), _("fails")])

    def draw(angle: int) -> str:
        turn = np.eye(len(fit.lam))
        turn[:2, :2] = rotation(angle)
        holds = np.array([check.holds for check in check_properties(fit, axes=fit.u @ turn)])
        arrows(cloud, reach * rotation(angle).T, color=INK, width=3)
        for number, tip in enumerate(1.12 * reach * rotation(angle).T, 1):
            cloud.text(*tip, str(number), ha="center", va="center")
        board.plot(0 * np.flatnonzero(holds), np.flatnonzero(holds), "o", color=GREEN, ms=9)
        board.plot(np.ones((~holds).sum()), np.flatnonzero(~holds), "X", color=RED, ms=10)
        S = turn[:, :2].T * fit.lam @ turn[:, :2]
        return " ".join(
            [
                ngettext("{k} of {n} holds.", "{k} of {n} hold.", holds.sum()).format(
                    k=holds.sum(), n=len(holds)
                ),
                _(
                    "The two axes have variances {first:.3f} and {second:.3f}, "
                    "and covariance {both:z.3f}."
                ).format(first=S[0, 0], second=S[1, 1], both=S[0, 1]),
            ]
        )

    return Explorer(
        figure,
        draw,
        _("The first two axes turned by an angle, and which properties of a PCA then hold."),
        angle=slider(_("turn (°)"), -180, 180, 0, 5, width=640),
    )
