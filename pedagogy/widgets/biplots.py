"""Explorers of the biplot: what its scaling changes, and what no scaling changes."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.biplot import Biplot
from pedagogy.analysis.pca import PCA
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.biplot import biplot
from pedagogy.maths.moments import correlation, covariance, standardize
from pedagogy.maths.pca import reconstruct, shares
from pedagogy.plots.marks import arrows, dots, segments
from pedagogy.plots.style import BLUE, GREY, INK, PALE, RED, crosshair, styled
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.drags import along, track
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks
from pedagogy.widgets.scenes import (
    apart_by_side,
    leaders,
    line_through,
    panels,
    people,
    tags,
    write,
)
from pedagogy.widgets.subjects import (
    abridged,
    fit_or_newborns,
    individuals,
    main_variables,
    some,
    variables,
)

MOST_PAIRED = 20  # individuals
ALPHAS = np.linspace(0, 1, 21)
RIM = 1.06  # the circle on which arrows are named, just outside every point and arrow

Plane = tuple[int, int]
Pairs = tuple[Array, Array]


def zoomed(xy: Array, reach: float = 1) -> Array:
    """Every direction and proportion kept, and the farthest row at `reach` from the origin."""
    return xy * reach / (np.hypot(*xy.T).max() or 1)


def picture_of(fit: PCA, chosen: Array, axes: Plane, alpha: float) -> tuple[Array, Array]:
    """A biplot's points and the tips of its arrows, each zoomed to fill the map."""
    pair = list(axes)
    G, F = biplot(some(fit.CP)[:, pair], fit.u[:, pair][chosen], fit.lam[pair], alpha)[1:]
    return zoomed(G), zoomed(F, 0.9)


def map_panel(ax: Axes) -> None:
    """Points and arrows have a zoom each, so it has no ticks."""
    crosshair(ax)
    ax.set(xlim=(-1.4, 1.4), ylim=(-1.12, 1.12), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    cell: Any = ax.get_subplotspec()
    ax.set_subplotspec(
        cell.subgridspec(1, 1)[0]
    )  # on its own, it needs none of the others' margins


def name_map(ax: Axes, fit: PCA, axes: Plane) -> None:
    """The components' names go in corners, which no arrow's name can reach."""
    across, up = fit.components[list(axes)]
    write(ax, (1.38, -1.05), f"{across} →", ha="right")
    write(ax, (-1.38, 1.05), f"↑ {up}", ha="left")


def truth_panel(ax: Axes, low: float, high: float, x: str, y: str) -> None:
    """What the biplot suggests against what is so: the diagonal is a perfect match."""
    limits = (low - 0.06 * (high - low), high + 0.06 * (high - low))
    ax.set(xlim=limits, ylim=limits, xlabel=x, ylabel=y)
    ax.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
    line_through(ax, low, np.ones(2), color=PALE, linewidth=1)


def name_arrows(ax: Axes, tips: Array, names: Sequence[str], colours: Sequence[str]) -> None:
    """Name arrows on the rim, in the order of their angles. It is quick, and moves smoothly."""
    wanted, left = RIM * np.sin(np.arctan2(tips[:, 1], tips[:, 0])), tips[:, 0] < 0
    y = apart_by_side(ax, wanted, left, RIM - 0.01)
    places = np.c_[np.where(left, -1, 1) * np.sqrt(RIM**2 - y**2), y]
    leaders(ax, tips, places)
    for place, name, colour in zip(places, names, colours, strict=True):
        write(ax, place, name, color=colour, size=11, ha="left" if place[0] > 0 else "right")


def name_pairs(
    ax: Axes, xy: Array, names: Sequence[str], pairs: Pairs, other: Axes, dots: Array
) -> None:
    """Link marks with the dots of their pairs. Of names in one place, pointing finds the last."""
    both = [_("{a} and {b}").format(a=names[i], b=names[k]) for i, k in zip(*pairs, strict=True)]
    for end in pairs:
        name_marks(ax, xy[end], both)
        name_marks(other, dots, [names[i] for i in end])
    name_marks(other, dots, both)
    name_marks(ax, xy, names)


def gaps(xy: Array, pairs: Pairs) -> Array:
    return np.linalg.norm(xy[pairs[0]] - xy[pairs[1]], axis=1)


def alpha_slider(value: float) -> Any:
    return slider(_("α: 0 distance, 1 correlation"), 0, 1, value, 0.05, width=520)


@styled
def biplot_scaling(data: TableLike | PCA = None) -> Explorer:
    """Move from the distance biplot to the correlation biplot, on any pair of the first axes."""
    fit = fit_or_newborns(data, "correlation")
    chosen, m, CP = main_variables(fit), fit.moments, some(fit.CP)
    labels, who = variables(m, chosen), individuals(m)
    planes = list(combinations(range(min(len(fit.lam), 4)), 2))
    j, k = np.triu_indices(len(chosen), 1)
    couples: Any = np.triu_indices(min(len(CP), MOST_PAIRED), 1)
    r, distances = correlation(covariance(m.Xc[:, chosen]))[j, k], gaps(CP, couples)

    def mapped(axes: Plane, alpha: float) -> Array:
        """Distances on a map with the plane's true inertia, so that only its shape counts."""
        G = picture_of(fit, chosen, axes, alpha)[0]
        return gaps(G, couples) * np.linalg.norm(CP[:, axes]) / (np.linalg.norm(G) or 1)

    @cache
    def rescaling(axes: Plane) -> tuple[int, Array]:
        """The arrow whose tip has farthest to go, and where that tip is for each α."""
        paths = np.array([picture_of(fit, chosen, axes, alpha)[1] for alpha in ALPHAS])
        leader = np.hypot(*(paths[-1] - paths[0]).T).argmax()
        return leader, paths[:, leader]

    figure, (picture, angles, lengths) = panels(2.5, 1, 1)
    map_panel(picture)
    names = tags(figure, list(m.variables[chosen]), labels)
    farthest = np.max([distances, *(mapped(axes, 1) for axes in planes)])  # α = 1 stretches most
    truth_panel(angles, -1, 1, _("correlation"), _("cosine between arrows"))
    truth_panel(lengths, 0, farthest or 1, _("true distance"), _("distance on the map"))
    angles.set_title(_("Pairs of variables"))
    lengths.set_title(_("Pairs of individuals"))

    def draw(alpha: float, axes: Plane) -> str:
        points, tips = picture_of(fit, chosen, axes, alpha)
        directions = Biplot(fit, alpha, list(axes)).directions[chosen]
        cosines = (directions[j] * directions[k]).sum(axis=1)
        name_map(picture, fit, axes)
        dots(picture, points)
        arrows(picture, tips, RED)
        name_arrows(picture, tips, names, [RED] * len(names))
        leader, path = rescaling(axes)
        move = along("alpha", ALPHAS, track(picture, path))
        handle(picture, tips[leader], move, _("Drag to change α"))
        dots(angles, of_variables := np.c_[r, cosines], color=RED)
        dots(lengths, of_individuals := np.c_[distances, mapped(axes, alpha)], markersize=5)
        name_pairs(picture, points, who, couples, lengths, of_individuals)
        name_pairs(picture, tips, labels, (j, k), angles, of_variables)
        held = _("This plane holds {share:.1%} of the variance.")
        said = [held.format(share=shares(fit.lam)[list(axes)].sum())]
        if not np.isnan(cosines).all():
            worst = np.nanargmax(np.abs(cosines - r))
            a, b = m.variables[chosen[[j[worst], k[worst]]]]
            misleading = _(
                "The most misleading angle is between {a} and {b}: "
                "cosine {cosine:z.3f}, correlation {r:z.3f}."
            )
            said.append(misleading.format(a=a, b=b, cosine=cosines[worst], r=r[worst]))
        return " ".join(said)

    description = (
        _(
            "A biplot of the covariance PCA with {shown} of {p} arrows, its cosines against "
            "the correlations, and its distances against the true ones."
        )
        if fit.matrix == "covariance"
        else _(
            "A biplot of the correlation PCA with {shown} of {p} arrows, its cosines against "
            "the correlations, and its distances against the true ones."
        )
    ).format(shown=len(chosen), p=m.p)
    options = [(_("CP{j} and CP{k}").format(j=x + 1, k=y + 1), (x, y)) for x, y in planes]
    return Explorer(
        figure, draw, description, alpha=alpha_slider(0), axes=choice(_("axes"), options)
    )


@styled
def read_biplot(data: TableLike | PCA = None) -> Explorer:
    """Drop the points on one variable's arrow, and compare what is read there with the table."""
    fit = fit_or_newborns(data, "correlation")
    chosen, m, held = main_variables(fit), fit.moments, fit.communalities(2)
    labels, who, s = variables(m, chosen), individuals(m), m.s[chosen]
    # Whatever α is, the readings GFᵀ are the table as two components remember it.
    remembered = reconstruct(some(fit.CP), fit.u[chosen], 2, 0 * s, fit.scale[chosen])
    truths, readings = standardize(some(m.Xc)[:, chosen], s), standardize(remembered, s)
    figure, (picture, check) = panels(1.35, 1)
    map_panel(picture)
    name_map(picture, fit, (0, 1))
    names, reach = tags(figure, list(m.variables[chosen]), labels), np.abs([truths, readings]).max()
    truth_panel(check, -reach, reach, _("true value, standardised"), _("value read off the biplot"))

    def draw(variable: int, alpha: float) -> str:
        (points, tips), k = picture_of(fit, chosen, (0, 1), alpha), chosen[variable]
        directions = np.nan_to_num(Biplot(fit, alpha, [0, 1]).directions[chosen])
        feet = np.outer(points @ directions[variable], directions[variable])
        segments(picture, -directions[variable], directions[variable], color=RED, linewidth=0.6)
        segments(picture, points, feet)
        colours = [RED if i == variable else GREY for i in range(len(chosen))]
        arrows(picture, tips, [RED if colour == RED else PALE for colour in colours])
        name_arrows(picture, tips, names, colours)
        name_marks(picture, tips, labels)
        people(picture, feet, who, color=RED, markersize=4)
        people(picture, points, who)
        choosing = along("variable", range(len(chosen)), directions)
        handle(picture, tips[variable], choosing, _("Drag to another arrow"), anywhere=True)
        pairs = np.c_[truths[:, variable], readings[:, variable]]
        people(check, pairs, who, color=BLUE)
        worst = np.ptp(pairs, axis=1).argmax()
        for ax, spot in ((picture, points[worst]), (check, pairs[worst])):
            ax.plot(*spot, "s", markersize=14, fillstyle="none", color=INK)
        value, guess = m.mean[k] + m.s[k] * pairs[worst]
        row = some(m.roles.individuals)[worst]
        return _(
            "The plane holds {share:.1%} of the variance of {name}. The worst reading, boxed, "
            "is row {row}: {guess:.4g} for a true {value:.4g}."
        ).format(share=held.iloc[k], name=m.variables[k], row=row, guess=guess, value=value)

    return Explorer(
        figure,
        draw,
        _("A biplot's points projected on one arrow, and those readings against the true values."),
        variable=choice(_("variable"), [(name, i) for i, name in enumerate(abridged(labels))]),
        alpha=alpha_slider(1),
    )
