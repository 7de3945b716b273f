"""Explorers of factor analysis: how it differs from PCA, and what a rotation does."""

import numpy as np

from pedagogy.analysis.factors import FactorAnalysis, factor_analysis, simplicity
from pedagogy.analysis.pca import PCA, pca_from_matrix
from pedagogy.errors import DataError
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
    titles = ["Loading of each variable", "Correlation implied for two variables"]
    for ax, title in zip(panels, titles, strict=True):
        ax.set(xlim=(-0.6, 2.6), ylim=(0, 1.05), title=title)
        ax.set_xticks(range(3), ["truth", "factor analysis", "PCA"])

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
        return (
            f"Factor analysis finds loadings of {found[1]:.3f}, and PCA of {found[2]:.3f}.\n"
            f"Every correlation is {found[0] ** 2:.3f}. The factor implies {found[1] ** 2:.3f}, "
            f"and CP1 implies {found[2] ** 2:.3f}."
        )

    return Explorer(
        figure,
        draw,
        "The true loading and correlation of a one-factor model, beside those that factor "
        "analysis and PCA find.",
        loading=slider("true loading", 0.1, 0.9, 0.9, 0.1),
        p=slider("variables", 3, 30, 5),
    )


@styled
def rotate_factors(data: TableLike | PCA | FactorAnalysis = None) -> Explorer:
    """Turn the axes of two factors; by default those of Harman's verbal and speed tests."""
    data = harman74().iloc[4:13, 4:13] if data is None else data
    fa = data if isinstance(data, FactorAnalysis) else factor_analysis(data, 2, rotation=None)
    if len(fa.T) != 2:
        raise DataError(f"This picture turns two factors, not {len(fa.T)}. Ask for factors=2.")
    L, shown = fa.last.L, longest(fa.last.L)
    figure, (plane, curve) = canvas(960, 350, ncols=2, width_ratios=[2, 1])
    crosshair(plane)
    dots(plane, L[shown])
    plane.plot(*unit(np.arange(361)).T, color=PALE, linewidth=1)
    plane.set(xlim=(-1.25, 2.6), ylim=(-1.15, 1.15), aspect="equal", xticks=[-1, 0, 1])
    plane.set(xlabel="loading on the unrotated F1", ylabel="on the unrotated F2", yticks=[-1, 0, 1])
    angles = range(-90, 91)
    curve.plot(angles, [simplicity(L @ rotation(a)) for a in angles], color=BLUE)
    curve.set(xlabel="angle in degrees", ylabel="simplicity Q", ylim=(0, 0.52))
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
        return (
            f"{fa.spread.variables[j]} loads {turned[j, 0]:z.2f} and {turned[j, 1]:z.2f}; its "
            f"communality is {(turned[j] ** 2).sum():.3f}. Q = {simplicity(turned):.3f}.\n"
            f"F1 holds {first:.1%} of the variance and F2 {second:.1%}: {first + second:.1%} "
            "together."
        )

    return Explorer(
        figure,
        draw,
        "Variables placed by their loadings on two factors, the factors' axes in red, and the "
        "simplicity of the loadings at each angle.",
        angle=slider("angle in degrees", -90, 90, 0, width=600),
    )
