"""Explorers of how sure a result is: axes that swing, and groups that may differ by chance."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pedagogy.analysis.permanova import tested
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.bootstrap import angles, interval, swing
from pedagogy.maths.distances import pairwise
from pedagogy.maths.moments import center, covariance
from pedagogy.numerics.bootstrap import refits
from pedagogy.plots.marks import Group, dots, ellipse_outline, keys, segments
from pedagogy.plots.style import BLUE, GREY, INK, ORANGE, RED, styled
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks
from pedagogy.widgets.scenes import bars, fill_panel, panels, within, write
from pedagogy.widgets.subjects import row_names

DRAWS, FAN = 199, 40  # draws that are counted, and those whose axes are shown
MANY, FEW = 40, 10  # the sizes of the two groups
ROOT_2 = 2**0.5  # the spread of points that have variance 1 in each of two variables


def tally(ax: Axes, values: Array, color: str, bins: int = 40) -> None:
    """A histogram across the panel, whose tallest bar is 1. The end bars take what lies beyond."""
    left, right = ax.get_xlim()
    counts, edges = np.histogram(values.clip(left, right), bins, (left, right))
    some, width = counts > 0, edges[1] - edges[0]
    bars(ax, counts[some] / counts.max(), edges[:-1][some] + width / 2, 0.9 * width, (color, 0.7))


@styled
def swinging_axes() -> Explorer:
    """Set the size of a simulated sample and the gap between its eigenvalues, and bootstrap it."""
    noise = np.random.default_rng(4).normal(size=(400, 2))
    figure, (cloud, spectrum) = panels(1.25, 1)
    cloud.set(xlabel="x1", ylabel="x2", title=_("CP1 in red, and in {n} draws").format(n=FAN))
    spectrum.set(xlim=(0, 8), ylim=(0, 1.2), yticks=[], xlabel=_("eigenvalue"))
    spectrum.set_title(_("λ₁ and λ₂ in {n} draws").format(n=DRAWS))
    spectrum.spines["left"].set_visible(False)
    fill_panel(cloud, np.array([[-5.4, -3.6], [5.4, 3.6]]))

    def draw(n: int, gap: float) -> str:
        # The sample has exactly these eigenvalues, so that nothing but the controls moves it.
        lam, white = np.array([1 + gap, 1]), center(noise[:n])
        Xc = white @ np.linalg.inv(np.linalg.cholesky(covariance(white))).T * np.sqrt(lam)
        drawn = list(refits(Xc, 0, False, DRAWS, seed=0))
        axes = np.array([each.u[:, 0] for each in drawn])
        values = np.array([each.lam for each in drawn])
        dots(cloud, within(cloud, Xc, GREY), color=GREY)
        segments(cloud, -3.6 * axes[:FAN], 3.6 * axes[:FAN], color=BLUE, alpha=0.45)
        cloud.plot(*ellipse_outline(np.diag(lam), 2).T, color=RED, linewidth=1)
        cloud.plot([-5, 5], [0, 0], color=RED)
        tip = 2 * np.sqrt(lam[0]), 0
        handle(cloud, tip, lambda x, y: {"gap": max(x, 0) ** 2 / 4 - 1}, _("Drag to stretch"))
        for m, (name, colour, side) in enumerate([("λ₁", BLUE, "left"), ("λ₂", ORANGE, "right")]):
            tally(spectrum, values[:, m], colour, bins=64)
            spectrum.plot([lam[m]] * 2, [0, 1.08], color=INK, linewidth=1)
            write(spectrum, (lam[m], 1.15), name, ha=side)
        handle(spectrum, (lam[0], 1.06), lambda x, y: {"gap": x - 1}, _("Drag λ₁"), anywhere=True)
        low, high = interval(values[:, 0])
        theta = angles(axes.T, np.tile([[1], [0]], DRAWS))  # the sample's own CP1 lies along x1
        return _(
            "λ₁ = {first:.2f}, with the interval {low:.2f} to {high:.2f}, and λ₂ = 1. "
            "In 95% of the draws, CP1 stays within {swing:.0f}°."
        ).format(first=lam[0], low=low, high=high, swing=swing(theta))

    return Explorer(
        figure,
        draw,
        _("A simulated cloud with its first axis in many draws, and the draws' eigenvalues."),
        n=slider("n", 20, 400, 50, 10),
        gap=slider(_("gap, λ₁ − λ₂"), 0.05, 4, 3, 0.05),
    )


@styled
def two_groups() -> Explorer:
    """Shift and spread one of two simulated groups, and see what PERMANOVA makes of them."""
    noise = np.random.default_rng(23).normal(size=(MANY + FEW, 2))
    codes, who = np.repeat([0, 1], [MANY, FEW]), row_names(range(1, MANY + FEW + 1))
    labels = [_("group of {n}").format(n=n) for n in (MANY, FEW)]
    groups = [Group(labels[0], codes == 0, BLUE, "o"), Group(labels[1], codes == 1, ORANGE, "^")]
    figure, (cloud, chance) = panels(1.25, 1)
    cloud.set(xlabel="x1", ylabel="x2", title=_("Each + is a population's true centre"))
    cloud.legend(handles=keys(groups), loc="upper right")
    chance.set(xlim=(0, 12), ylim=(0, 1.2), yticks=[], xlabel=_("pseudo-F"))
    chance.set_title(_("999 shuffles of the labels"))
    chance.spines["left"].set_visible(False)
    fill_panel(cloud, np.array([[-4.6, -5.3], [8, 4.5]]))
    cloud.plot(0, 0, "+", color=INK, markersize=14, markeredgewidth=2, zorder=4)

    def draw(shift: float, spread: float) -> str:
        X = np.vstack([noise[:MANY], spread * noise[MANY:] + (shift, 0)])
        test = tested(pairwise(X, "euclidean") ** 2, (codes, pd.Index(labels)), pd.Index(who))
        dots(cloud, shown := within(cloud, X, ORANGE), groups)
        name_marks(cloud, shown, who)
        centre, radius = np.array([shift, 0]), ROOT_2 * spread
        cloud.plot(*(centre + ellipse_outline(np.eye(2), radius)).T, color=ORANGE, linewidth=1)
        cloud.plot(*centre, "+", color=RED, markersize=14, markeredgewidth=2, zorder=4)

        def widen(x: float, y: float) -> dict[str, float]:
            return {"spread": np.hypot(x - shift, y) / ROOT_2}

        handle(cloud, centre, lambda x, y: {"shift": x}, _("Drag to shift the group"))
        handle(cloud, (shift, radius), widen, _("Drag to spread the group"))
        tally(chance, test.shuffled, GREY)
        x = within(chance, (test.statistic, 0.5), RED)[0, 0]
        chance.plot([x, x], [0, 1.08], color=RED)
        write(chance, (x, 1.15), _("real labels"), color=RED, ha="left" if x < 6 else "right")
        blue, orange = test.spreads
        return _(
            "pseudo-F = {statistic:.2f}, R² = {r2:.3f}, p-value = {p:.3f}. "
            "The groups' spreads are {blue:.2f} and {orange:.2f}."
        ).format(statistic=test.statistic, r2=test.r2, p=test.p_value, blue=blue, orange=orange)

    return Explorer(
        figure,
        draw,
        _("Two simulated groups, and their pseudo-F among those of shuffled labels."),
        shift=slider(_("shift"), 0, 3, 0, 0.1),
        spread=slider(_("times as spread out"), 0.5, 3, 1, 0.1),
    )
