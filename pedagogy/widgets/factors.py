"""Explorers of factor analysis: how it differs from PCA, and what a rotation does."""

import numpy as np

from pedagogy.analysis.factors import FactorAnalysis, factor_analysis
from pedagogy.analysis.pca import PCA, pca_from_matrix
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths.factors import simplicity
from pedagogy.plots.marks import arrows, dots, segments
from pedagogy.plots.names import longest, named, write_around_circle
from pedagogy.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, canvas, crosshair, styled
from pedagogy.tables.datasets import harman74
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import bars, rotation, unit


@styled
def components_or_factors() -> Explorer:
    """Plant one factor in a made-up R, and see what PCA and factor analysis make of it."""
    figure, panels = canvas(800, 300, ncols=2)
    titles = [_("Loading of each variable"), _("Correlation implied for two variables")]
    for ax, title in zip(panels, titles, strict=True):
        ax.set(xlim=(-0.6, 2.6), ylim=(0, 1.05), title=title)
        ax.set_xticks(range(3), [_("truth"), _("factor analysis"), _("PCA")])

    def draw(loading: float, p: int) -> str:
        R = np.full((p, p), loading**2)
        np.fill_diagonal(R, 1)
        fit = pca_from_matrix(R)
        found = np.array(
            [loading, factor_analysis(fit, 1).L[0, 0], fit.u[0, 0] * fit.lam[0] ** 0.5]
        )
        for ax, heights in zip(panels, (found, found**2), strict=True):
            bars(ax, heights, color=[GREY, BLUE, ORANGE])
            segments(ax, np.array([-0.6, heights[0]]), np.array([2.6, heights[0]]), color=INK)
        return _(
            "Factor analysis finds loadings of {factor:.3f}, and PCA of {component:.3f}.\n"
            "Every correlation is {r:.3f}. The factor implies {by_factor:.3f}, "
            "and CP1 implies {by_component:.3f}."
        ).format(
            factor=found[1],
            component=found[2],
            r=found[0] ** 2,
            by_factor=found[1] ** 2,
            by_component=found[2] ** 2,
        )

    return Explorer(
        figure,
        draw,
        _(
            "The true loading and correlation of a one-factor model, beside those that factor "
            "analysis and PCA find."
        ),
        loading=slider(_("true loading"), 0.1, 0.9, 0.9, 0.1),
        p=slider(_("variables"), 3, 30, 5),
    )


@styled
def rotate_factors(data: TableLike | PCA | FactorAnalysis = None) -> Explorer:
    """Turn the axes of two factors; by default those of Harman's verbal and speed tests."""
    data = harman74().iloc[4:13, 4:13] if data is None else data
    fa = data if isinstance(data, FactorAnalysis) else factor_analysis(data, 2, rotation=None)
    if len(fa.T) != 2:
        message = _("This picture turns two factors, not {count}. Ask for factors=2.")
        raise DataError(message.format(count=len(fa.T)), id="two-factors")
    L, shown = fa.last.L, longest(fa.last.L)
    figure, (plane, curve) = canvas(960, 350, ncols=2, width_ratios=[2, 1])
    crosshair(plane)
    dots(plane, L[shown])
    plane.plot(*unit(np.arange(361)).T, color=PALE, linewidth=1)
    plane.set(xlim=(-1.25, 2.6), ylim=(-1.15, 1.15), aspect="equal", xticks=[-1, 0, 1])
    plane.set(
        xlabel=_("loading on the unrotated F1"), ylabel=_("on the unrotated F2"), yticks=[-1, 0, 1]
    )
    angles = range(-90, 91)
    curve.plot(angles, [simplicity(L @ rotation(a)) for a in angles], color=BLUE)
    curve.set(xlabel=_("angle in degrees"), ylabel=_("simplicity Q"), ylim=(0, 0.52))
    curve.set_xticks(range(-90, 91, 45))
    write_around_circle(plane, named(L[shown], fa.spread.variables[shown]))

    def draw(angle: int) -> str:
        T = rotation(angle)
        turned = L @ T
        arrows(plane, T.T, color=RED)
        segments(plane, -T.T, np.zeros(2), color=RED)
        for name, tip in zip(fa.factors, T.T, strict=True):
            plane.text(
                *(0.4 * tip + 0.13 * tip @ rotation(-90)),
                name,
                color=RED,
                ha="center",
                va="center",
            )
        curve.plot(angle, simplicity(turned), "o", color=RED, markersize=10)
        first, second = (turned**2).mean(axis=0)
        j = shown[0]
        return _(
            "{name} loads {a:z.2f} and {b:z.2f}; its communality is {h2:.3f}. Q = {Q:.3f}.\n"
            "F1 holds {first:.1%} of the variance and F2 {second:.1%}: {both:.1%} together."
        ).format(
            name=fa.spread.variables[j],
            a=turned[j, 0],
            b=turned[j, 1],
            h2=fa.last.h2[j],
            Q=simplicity(turned),
            first=first,
            second=second,
            both=first + second,
        )

    return Explorer(
        figure,
        draw,
        _(
            "Variables placed by their loadings on two factors, the factors' axes in red, and the "
            "simplicity of the loadings at each angle."
        ),
        angle=slider(_("angle in degrees"), -90, 90, 0, width=600),
    )
