"""Explorers of factor analysis: how it differs from PCA, and what a rotation does."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.factors import FactorAnalysis, factor_analysis
from pedagogy.analysis.pca import PCA, pca_from_matrix
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.factors import loadings, simplicity
from pedagogy.plots.marks import segments
from pedagogy.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, styled
from pedagogy.tables.datasets import harman74
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.drags import rider, rotation, turning
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import (
    apart,
    bars,
    fitted,
    leaders,
    named_axes,
    panels,
    people,
    square_panel,
    unit,
)
from pedagogy.widgets.subjects import variables

MOST_NAMED = 16  # variables; the others say their names when pointed at
REACH = 1.28  # of the plane of loadings: the unit circle, and the factors' names around it


@styled
def components_or_factors() -> Explorer:
    """Plant one factor in a made-up R, and see what PCA and factor analysis make of it."""
    figure, (left, right) = panels(1, 1)
    titles = [_("Loading of each variable"), _("Correlation implied for two variables")]
    for ax, title in zip((left, right), titles, strict=True):
        ax.set(xlim=(-0.6, 2.6), ylim=(0, 1.05), title=title)
        ax.set_xticks(range(3), [_("truth"), _("factor analysis"), _("PCA")])

    def draw(loading: float, p: int) -> str:
        R = np.full((p, p), loading**2)
        np.fill_diagonal(R, 1)
        fit = pca_from_matrix(R)
        factor, component = factor_analysis(fit, 1).L[0, 0], loadings(fit.u, fit.lam)[0, 0]
        found, label = np.array([loading, factor, component]), _("Drag to change the truth")
        for ax, heights in ((left, found), (right, found**2)):
            bars(ax, heights, range(3), color=[GREY, BLUE, ORANGE])
            segments(ax, np.array([-0.6, heights[0]]), np.array([2.6, heights[0]]), color=INK)
        handle(left, (0, loading), lambda x, y: {"loading": y}, label, INK, anywhere=True)
        handle(right, (0, loading**2), lambda x, y: {"loading": max(y, 0) ** 0.5}, label, INK, True)
        return _(
            "Factor analysis finds loadings of {factor:.3f}, and PCA of {component:.3f}.\n"
            "Every correlation is {r:.3f}. The factor implies {by_factor:.3f}, "
            "and CP1 implies {by_component:.3f}."
        ).format(
            factor=factor,
            component=component,
            r=loading**2,
            by_factor=factor**2,
            by_component=component**2,
        )

    return Explorer(
        figure,
        draw,
        _(
            "The true loading and correlation of a one-factor model, beside those that factor "
            "analysis and PCA find."
        ),
        loading=slider(_("true loading"), 0.1, 0.9, 0.9, 0.02),
        p=slider(_("variables"), 3, 30, 5),
    )


def name_in_margin(ax: Axes, xy: Array, names: Sequence[str]) -> None:
    """A column of names to the right of the plane, each joined to its point."""
    places = np.c_[np.full(len(xy), REACH + 0.05), apart(xy[:, 1], 0.15, REACH - 0.08)]
    leaders(ax, xy, places, zorder=1, clip_on=False)
    for (x, y), text in zip(places, fitted(names, 360, 1, 10), strict=True):
        ax.text(x + 0.02, y, text, size=10, va="center")


@styled
def rotate_factors(data: TableLike | PCA | FactorAnalysis = None) -> Explorer:
    """Turn the axes of two factors; by default those of Harman's verbal and speed tests."""
    data = harman74().iloc[4:13, 4:13] if data is None else data
    fa = data if isinstance(data, FactorAnalysis) else factor_analysis(data, 2, rotation=None)
    if len(fa.T) != 2:
        message = _("This picture turns two factors, not {count}. Ask for factors=2.")
        raise DataError(message.format(count=len(fa.T)), id="two-factors")
    L, h2 = fa.last.L, fa.last.h2
    named = np.sort(np.argsort(-h2, kind="stable")[:MOST_NAMED])
    figure, (plane, curve) = panels(1.45, 1)
    square_panel(plane, REACH)
    plane.plot(*unit(np.arange(361)).T, color=PALE, linewidth=1)
    people(plane, L, variables(fa.spread))
    name_in_margin(plane, L[named], variables(fa.spread, named))
    plane.set(xlabel=_("loading on the unrotated F1"), ylabel=_("on the unrotated F2"))
    plane.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    angles, label = range(-90, 91), _("Drag to turn the factors")
    curve.plot(angles, [simplicity(L @ rotation(a)) for a in angles], color=BLUE)
    curve.set(xlabel=_("angle in degrees"), ylabel=_("simplicity"), ylim=(0, 0.52))
    curve.set_xticks(range(-90, 91, 45))

    def draw(angle: int) -> str:
        T = rotation(angle)
        turned, j = L @ T, named[0]
        named_axes(plane, T.T, list(fa.factors), [RED, RED])
        segments(plane, -T.T, np.zeros(2), color=RED)
        for tip, ahead in zip(T.T, (0, 90), strict=True):
            handle(plane, tip, turning("angle", -180, ahead=ahead), label)
        rider(curve, (angle, simple := simplicity(turned)), "angle", label, RED)
        first, second = (turned**2).mean(axis=0)
        one = _(
            "{name} loads {a:z.2f} and {b:z.2f}; its communality is {h2:.3f}. "
            "Simplicity {simple:.3f}."
        )
        both = _("F1 holds {first:.1%} of the variance and F2 {second:.1%}: {sum:.1%} together.")
        (a, b), name = turned[j], fa.spread.variables[j]
        return "\n".join(
            [
                one.format(name=name, a=a, b=b, h2=a**2 + b**2, simple=simple),
                both.format(first=first, second=second, sum=first + second),
            ]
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
