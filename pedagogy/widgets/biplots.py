"""Explorers of the biplot: what its scaling changes, and what no scaling changes."""

from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.biplot import Biplot
from pedagogy.analysis.pca import PCA
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.moments import correlation, covariance
from pedagogy.plots.maps import plane
from pedagogy.plots.marks import arrows, dots, segments
from pedagogy.plots.style import BLUE, INK, PALE, RED, canvas, crosshair, short, styled
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import fit_or_newborns, line_through, some

MOST_ARROWS, MOST_PAIRED = 6, 20


def main_variables(fit: PCA) -> Array:
    """The variables that vary; of many, the few with most variance on the first plane."""
    plane(fit, (1, 2))
    varying = np.flatnonzero(fit.spread.s > 0)
    shown = fit.u[varying, :2] ** 2 @ fit.lam[:2]
    return np.sort(varying[np.argsort(-shown, kind="stable")[:MOST_ARROWS]])


def zoomed(xy: Array, reach: float = 1) -> Array:
    """Every direction and proportion kept, and the farthest row at `reach` from the origin."""
    return xy * reach / (np.hypot(*xy.T).max() or 1)


def map_panel(ax: Axes) -> None:
    """Points and arrows are each zoomed to fill it, so it has no ticks."""
    crosshair(ax)
    ax.set(xlim=(-1.25, 1.25), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])


def truth_panel(ax: Axes, low: float, high: float, x: str, y: str) -> None:
    """What the biplot suggests against what is so: the diagonal is a perfect match."""
    limits = (low - 0.06 * (high - low), high + 0.06 * (high - low))
    ax.set(xlim=limits, ylim=limits, aspect="equal", xlabel=x, ylabel=y)
    line_through(ax, low, np.ones(2), color=PALE, linewidth=1)


def named_arrows(ax: Axes, tips: Array, names: Any) -> None:
    """Arrows named at their tips, the names nudged apart: too quick a job for `label`."""
    arrows(ax, tips, RED)
    last = {True: -np.inf, False: -np.inf}  # the height of the last name on each side
    for k in np.argsort(tips[:, 1]):
        x, y = tips[k]
        right = bool(x >= 0)
        last[right] = y = max(y, last[right] + 0.13)
        side, paper = "left" if right else "right", {"color": "white", "alpha": 0.7, "pad": 0}
        ax.text(x + 0.04 * np.sign(x), y, short(names[k], 8), ha=side, va="center", bbox=paper)


def alpha_slider(value: float) -> Any:
    return slider(_("α: 0 distance, 1 correlation"), 0, 1, value, 0.05, width=520)


@styled
def biplot_scaling(data: TableLike | PCA = None) -> Explorer:
    """Move from the distance biplot to the correlation biplot, on any pair of the first axes."""
    fit = fit_or_newborns(data, "correlation")
    chosen, m = main_variables(fit), fit.moments
    names, CP = m.variables[chosen], some(fit.CP)
    j, k = np.triu_indices(len(chosen), 1)
    r = correlation(covariance(m.Xc[:, chosen]))[j, k]
    a, b = np.triu_indices(min(len(CP), MOST_PAIRED), 1)
    distances = np.linalg.norm(CP[a] - CP[b], axis=1)
    figure, (picture, angles, lengths) = canvas(940, 340, ncols=3, width_ratios=[1.5, 1, 1])
    map_panel(picture)
    truth_panel(angles, -1, 1, _("correlation"), _("cosine between arrows"))
    truth_panel(lengths, 0, distances.max() or 1, _("true distance"), _("distance on the map"))
    angles.set_title(_("Pairs of variables"))
    lengths.set_title(_("Pairs of individuals"))

    def draw(alpha: float, axes: tuple[int, int]) -> str:
        biplot = Biplot(fit, alpha, list(axes))
        G, directions = CP[:, axes] / biplot.c, biplot.directions[chosen]
        picture.set(xlabel=fit.components[axes[0]], ylabel=fit.components[axes[1]])
        dots(picture, zoomed(G))
        named_arrows(picture, zoomed(biplot.F[chosen], 0.85), names)
        cosines = (directions[j] * directions[k]).sum(axis=1)
        dots(angles, np.c_[r, cosines], color=RED)
        # Give the map the plane's true inertia, so that only its change of shape counts.
        G *= np.linalg.norm(CP[:, axes]) / (np.linalg.norm(G) or 1)
        dots(lengths, np.c_[distances, np.linalg.norm(G[a] - G[b], axis=1)], markersize=5)
        held = _("This plane holds {share:.1%} of the variance.").format(
            share=fit.lam[list(axes)].sum() / fit.lam.sum()
        )
        if np.isnan(cosines).all():
            return held
        worst = np.nanargmax(np.abs(cosines - r))
        misleading = _(
            "The most misleading angle is between {a} and {b}: "
            "cosine {cosine:z.3f}, correlation {r:z.3f}."
        ).format(a=names[j[worst]], b=names[k[worst]], cosine=cosines[worst], r=r[worst])
        return f"{held} {misleading}"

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
    )
    planes = combinations(range(min(len(fit.lam), 4)), 2)
    return Explorer(
        figure,
        draw,
        description.format(shown=len(chosen), p=m.p),
        alpha=alpha_slider(0),
        axes=choice(
            _("axes"), [(_("CP{j} and CP{k}").format(j=x + 1, k=y + 1), (x, y)) for x, y in planes]
        ),
    )


@styled
def read_biplot(data: TableLike | PCA = None) -> Explorer:
    """Drop the points on one variable's arrow, and compare what is read there with the table."""
    fit = fit_or_newborns(data, "correlation")
    chosen, m, CP = main_variables(fit), fit.moments, some(fit.CP)[:, :2]
    figure, (picture, check) = canvas(840, 350, ncols=2, width_ratios=[1.3, 1])
    map_panel(picture)
    picture.set(xlabel="CP1", ylabel="CP2")
    Z = some(m.Xc)[:, chosen] / m.s[chosen]
    reach = np.abs(Z).max()
    truth_panel(check, -reach, reach, _("true value, standardised"), _("value read off the biplot"))
    rows, held = some(np.arange(m.n)), fit.communalities(2)

    def draw(variable: int, alpha: float) -> str:
        biplot, k = Biplot(fit, alpha, [0, 1]), chosen[variable]
        G, direction = CP / biplot.c, np.nan_to_num(biplot.directions[k])
        points, tips = zoomed(G), zoomed(biplot.F[chosen], 0.85)
        feet = np.outer(points @ direction, direction)
        line_through(picture, 0, direction, color=RED, linewidth=1, linestyle=":")
        segments(picture, points, feet)
        arrows(picture, tips, PALE)
        dots(picture, points)
        dots(picture, feet, color=RED, markersize=4)
        named_arrows(picture, tips[[variable]], m.variables[[k]])
        read, true = G @ biplot.F[k] * fit.scale[k] / m.s[k], Z[:, variable]
        dots(check, np.c_[true, read], color=BLUE)
        worst = np.abs(read - true).argmax()
        for ax, spot in ((picture, points[worst]), (check, (true[worst], read[worst]))):
            ax.plot(*spot, "o", markersize=15, fillstyle="none", color=INK)
        guess, value = m.mean[k] + m.s[k] * np.array([read[worst], true[worst]])
        return _(
            "The plane holds {share:.1%} of the variance of {name}. The worst reading, ringed, "
            "is row {row}: {guess:.4g} for a true {value:.4g}."
        ).format(
            share=held.iloc[k],
            name=m.variables[k],
            row=m.roles.individuals[rows[worst]],
            guess=guess,
            value=value,
        )

    return Explorer(
        figure,
        draw,
        _("A biplot's points projected on one arrow, and those readings against the true values."),
        variable=choice(_("variable"), [(short(m.variables[k]), i) for i, k in enumerate(chosen)]),
        alpha=alpha_slider(1),
    )
