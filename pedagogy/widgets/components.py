"""Explorers of what components are: a rotation, a summary, and a thing that depends on units."""

from collections.abc import Hashable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pedagogy.analysis.pca import PCA
from pedagogy.analysis.properties import check_properties
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import correlation
from pedagogy.maths.pca import reconstruct, shares
from pedagogy.plots.marks import segments
from pedagogy.plots.planes import axis_name, plane
from pedagogy.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED, crosshair, styled
from pedagogy.tables.validation import Missing, TableLike, position
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.drags import along, heading, rotation, track, turning
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import (
    WIDTH,
    centred_cloud,
    fill_matrix,
    fill_panel,
    fitted,
    headline,
    level_bars,
    line_through,
    matrix_panel,
    name_rows,
    named_axes,
    panels,
    people,
    square_panel,
    unit,
    verdict_marks,
)
from pedagogy.widgets.subjects import (
    MOST_VARIABLES,
    abridged,
    fit_or_newborns,
    individuals,
    some,
    two_columns,
    variables,
)

MOST_UNITS = 300  # variables: every frame of `change_unit` solves two eigenproblems
POWERS = 3  # of ten, up or down


@styled
def rotate_cloud(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn from the axes of two variables to those of their components."""
    m = two_columns(table, x, y, missing)
    figure, (before, after, entries) = panels(1, 1, 0.58)
    (points, reach), who = centred_cloud(before, m), individuals(m)
    square_panel(after, reach)
    after.set(xlabel=_("new axis 1"), ylabel=_("new axis 2"))
    after.xaxis.label.set_color(GREEN)
    after.yaxis.label.set_color(ORANGE)
    matrix_panel(entries, _("S on the new axes"))
    target, percents, length = heading(*eigenpairs(m.S)[1][:, 0]), np.arange(101), 0.78 * reach
    arcs = [length * unit(target * percents / 100 + ahead) for ahead in (0, 90)]
    moves = [along("turn", percents, track(before, arc)) for arc in arcs]
    a, b = m.variables

    def draw(turn: int) -> str:
        u = rotation(target * turn / 100)
        named_axes(before, length * u.T, "12", [GREEN, ORANGE])
        for tip, move, colour in zip(length * u.T, moves, [GREEN, ORANGE], strict=True):
            handle(before, tip, move, _("Drag to turn the axes"), colour)
        people(after, points @ u, who)
        fill_matrix(entries, u.T @ m.S @ u)
        first, second = (f"{p:z.3f}·{a} {q:+z.3f}·{b}" for p, q in u.T)
        caption = _("Turned {angle:z.1f}°. Axis 1 = {first}. Axis 2 = {second}.")
        return caption.format(angle=target * turn / 100, first=first, second=second)

    return Explorer(
        figure,
        draw,
        _("Two axes turning over a cloud, the cloud as those axes see it, and its covariances."),
        turn=slider(_("% of the turn from variables to components"), 0, 100, 0, width=700),
    )


def likeness_panel(ax: Axes, rebuilt: Array, label: str) -> None:
    """The same scale across and up, with room for all that a variable is rebuilt as."""
    limits = rebuilt.min(), rebuilt.max()
    limits += np.array([-1, 1]) * (0.08 * np.ptp(limits) or 1)
    ax.set(xlim=limits, ylim=limits)
    line_through(ax, limits[0], np.ones(2), color=PALE, linewidth=1)
    ax.set_xlabel(label, size=10)
    ax.tick_params(left=False, labelleft=False)


@styled
def keep_components(data: TableLike | PCA = None) -> Explorer:
    """Rebuild a table from its first k components, and compare each variable with the truth."""
    fit = fit_or_newborns(data, "covariance")
    m, p, count = fit.moments, min(fit.spread.p, MOST_VARIABLES), len(fit.lam)
    truth, CP, who = some(m.Xc)[:, :p] + m.mean[:p], some(fit.CP), individuals(m)
    rebuilt = np.array(
        [reconstruct(CP, fit.u[:p], k, m.mean[:p], fit.scale[:p]) for k in range(count + 1)]
    )
    figure, row = panels(*[1] * p)
    labels = [_("true {name}").format(name=name) for name in variables(m, slice(p), unit=True)]
    for j, label in enumerate(fitted(labels, WIDTH / p - 20, 4, 10)):
        likeness_panel(row[j], rebuilt[..., j], label)
    row[0].set_ylabel(_("rebuilt, on the same scale"))

    def draw(k: int) -> str:
        for j, (ax, held) in enumerate(zip(row, fit.communalities(k), strict=False)):
            points = np.c_[truth[:, j], rebuilt[k, :, j]]
            segments(ax, points, truth[:, [j, j]], color=RED)
            people(ax, points, who)
            kept = _("constant") if np.isnan(held) else _("{share:.1%} kept").format(share=held)
            headline(ax, kept)
        return ngettext(
            "With {k} of {n} component, {share:.2%} of the total variance is kept.",
            "With {k} of {n} components, {share:.2%} of the total variance is kept.",
            count,
        ).format(k=k, n=count, share=shares(fit.lam)[:k].sum())

    description = _(
        "Rebuilt against true values of {shown} of the {p} variables; red segments are the errors."
    ).format(shown=p, p=m.p)
    return Explorer(figure, draw, description, k=slider(_("components kept"), 0, count, 1))


def decades_panel(ax: Axes, logs: Array) -> None:
    """A logarithmic scale, on which each of these values can move by all the `POWERS`."""
    ax.set(xlim=(logs.min() - POWERS - 0.5, logs.max() + POWERS + 0.5))
    ax.xaxis.set_major_locator(MaxNLocator(3, integer=True))
    ax.xaxis.set_major_formatter(lambda power, place: f"{10.0**power:g}")
    ax.grid(axis="y", color=PALE, linewidth=0.5)


@styled
def change_unit(data: TableLike | PCA = None, variable: Hashable = None) -> Explorer:
    """Multiply one variable by a power of ten, and compare CP1 from S with CP1 from R."""
    m = fit_or_newborns(data, "correlation").spread
    m.refuse_constants()
    if m.p > MOST_UNITS:
        message = _("This widget takes up to {most} variables, not {p:,}. Choose some.")
        raise DataError(message.format(most=MOST_UNITS, p=m.p), id="too-many-variables")
    variable = variable if variable is not None else "x3" if data is None else m.variables[0]
    chosen = position(variable, m.variables, "variable")
    visible = sorted({chosen, *range(min(m.p, MOST_VARIABLES - 1))})
    names, logs = variables(m, visible), np.log10(m.s)
    figure, (from_S, spreads, from_R) = panels(1, 0.9, 1, sharey=True)
    name_rows(from_S, names)
    for ax in (from_S, from_R):
        ax.set(xlim=(-1.05, 1.05), xticks=[-1, 0, 1], xlabel=_("weight in CP1"))
        ax.axvline(0, color=GREY, linewidth=1)
    decades_panel(spreads, logs[visible])
    spreads.set_xlabel(_("standard deviation"))

    def draw(power: float, variable: int) -> str:
        powers = np.where(np.arange(m.p) == variable, power, 0)
        S, held = m.S * np.outer(10.0**powers, 10.0**powers), []
        for ax, matrix, A in ((from_S, "S", S), (from_R, "R", correlation(S))):
            lam, u = eigenpairs(A)
            level_bars(
                ax, u[visible, 0], names, [ORANGE if j == variable else BLUE for j in visible]
            )
            held.append(shares(lam)[0])
            title = _("From {matrix}: CP1 holds {share:.2%}")
            headline(ax, title.format(matrix=matrix, share=held[-1]))
        places = np.c_[(logs + powers)[visible], range(len(visible))]
        people(spreads, places, names)
        moved, label = places[visible.index(variable)], _("Drag to change the unit")
        spreads.plot(*moved, "o", color=ORANGE, markersize=9)
        handle(spreads, moved, lambda x, y: {"power": x - logs[variable]}, label, ORANGE)
        return _(
            "{name} is multiplied by {factor:.4g}. "
            "CP1 holds {of_S:.2%} of tr(S) and {of_R:.2%} of tr(R)."
        ).format(name=m.variables[variable], factor=10**power, of_S=held[0], of_R=held[1])

    options = zip(abridged(names), visible, strict=True)
    return Explorer(
        figure,
        draw,
        _("The weights of the first component in a covariance and in a correlation PCA."),
        power=slider(_("multiply by 10 to the power"), -POWERS, POWERS, 0, 0.1, width=520),
        variable=choice(_("variable"), options, chosen),
    )


@styled
def wrong_rotation(data: TableLike | PCA = None) -> Explorer:
    """Turn the first two components together, and see which properties survive."""
    fit = fit_or_newborns(data, "correlation")
    figure, (cloud, board) = panels(4, 1)
    points = some(fit.CP)[:, plane(fit, (1, 2))]
    people(cloud, points, individuals(fit.moments))
    crosshair(cloud)
    cloud.set(xlabel=axis_name(fit, 0), ylabel=axis_name(fit, 1))
    names = [check.label for check in check_properties(fit)]
    board.set(xlim=(-0.5, 1.5), ylim=(len(names) - 0.5, -0.5))
    board.set_yticks(range(len(names)), names)
    board.set_xticks([0, 1], [_("holds"), _("fails")])
    board.grid(axis="y", color=PALE, linewidth=0.5)
    fill_panel(cloud, points, -points)
    length = 0.76 * min(cloud.get_xlim()[1], cloud.get_ylim()[1])

    def draw(angle: int) -> str:
        turn = np.eye(len(fit.lam))
        turn[:2, :2] = rotation(angle)
        holds = np.array([check.holds for check in check_properties(fit, axes=fit.u @ turn)])
        tips = length * rotation(angle).T
        named_axes(cloud, tips, "12", [INK, INK])
        for tip, ahead in zip(tips, (0, 90), strict=True):
            handle(cloud, tip, turning("angle", -180, ahead=ahead), _("Drag to turn the axes"), INK)
        verdict_marks(board, np.c_[~holds, range(len(holds))], holds)
        S = turn[:, :2].T * fit.lam @ turn[:, :2]
        count = ngettext("{k} of {n} holds.", "{k} of {n} hold.", holds.sum())
        spread = _(
            "The two axes have variances {first:.3f} and {second:.3f}, and covariance {both:z.3f}."
        ).format(first=S[0, 0], second=S[1, 1], both=S[0, 1])
        return " ".join([count.format(k=holds.sum(), n=len(holds)), spread])

    return Explorer(
        figure,
        draw,
        _("The first two axes turned by an angle, and which properties of a PCA then hold."),
        angle=slider(_("turn (°)"), -180, 180, 0, 5, width=640),
    )
