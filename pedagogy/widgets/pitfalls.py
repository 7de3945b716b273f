"""Explorers of what misleads a PCA: a curve, skew, an outlier, and groups."""

import numpy as np
from matplotlib.axes import Axes

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.interpretation import individual_contributions
from pedagogy.maths.moments import (
    center,
    correlation,
    covariance,
    means,
    standard_deviations,
    standardize,
)
from pedagogy.maths.pca import covariance_pca, shares
from pedagogy.plots.marks import dots, grouping, keys
from pedagogy.plots.style import BLUE, GREY, INK, RED, crosshair, styled
from pedagogy.tables.datasets import penguins
from pedagogy.widgets.controls import slider
from pedagogy.widgets.drags import along, rotation
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import bars, fill_panel, line_through, panels, people
from pedagogy.widgets.subjects import row_names
from pedagogy.wording import listing

MOST_BEND = 1.5  # from about 1.9, the curve is deeper than it is wide and the axes swap
SKEWS = np.arange(1, 21) / 10  # standard deviations of the logarithms
FEW = 3  # individuals whose contributions are added up


def r(xy: Array) -> float:
    return float(correlation(covariance(center(xy)))[0, 1])


def z_scores(X: Array) -> Array:
    return standardize(center(X), standard_deviations(covariance(center(X))))


def first_axis(ax: Axes, X: Array, color: str = RED, linestyle: str = "-") -> tuple[Array, ...]:
    """Draw a cloud's first axis. Returns its λ, u and CP."""
    lam, u, CP = covariance_pca(center(X))[1:]
    line_through(ax, means(X), u[:, 0], color=color, linestyle=linestyle, zorder=1)
    return lam, u, CP


@styled
def bend_cloud() -> Explorer:
    """Bend a simulated cloud: its components stay uncorrelated, though one fixes the other."""
    place, tilt = np.linspace(-1, 1, 61), rotation(20).T
    jitter, who = np.random.default_rng(1).normal(0, 0.04, 61), row_names(range(1, 62))

    def cloud_for(bend: float) -> Array:
        return center(np.c_[place, bend * place**2 + jitter]) @ tilt

    figure, (cloud, scores) = panels(1, 1)
    cloud.set(xlabel="x1", ylabel="x2", title=_("The simulated cloud, and its first axis"))
    scores.set(xlabel="CP1", ylabel="CP2", title=_("Its scores"))
    crosshair(scores)
    for ax in (cloud, scores):
        fill_panel(ax, cloud_for(0), cloud_for(MOST_BEND))
    bends = np.linspace(0, MOST_BEND, 31)
    bending = along("bend", bends, np.array([cloud_for(bend)[-1] for bend in bends]))

    def draw(bend: float) -> str:
        X = cloud_for(bend)
        lam, CP = first_axis(cloud, X)[::2]
        people(cloud, X, who)
        people(scores, CP, who)
        handle(cloud, X[-1], bending, _("Drag to bend the cloud"))
        return _(
            "CP2 holds {share:.1%} of the variance. "
            "Its correlation with CP1 is {plain:z.3f}, and with the square of CP1, {curved:z.3f}."
        ).format(share=shares(lam)[1], plain=r(CP), curved=r(CP ** [2, 1]))

    description = _("61 simulated points along a curve, and their scores on two components.")
    return Explorer(figure, draw, description, bend=slider(_("bend"), 0, MOST_BEND, 0, 0.05))


@styled
def skew_cloud() -> Explorer:
    """Skew two simulated variables, and compare their correlation PCA with that of their logs."""
    logs = np.random.default_rng(4).normal(size=(80, 2)) @ np.array([[1, 0.8], [0, 0.6]])
    who = row_names(range(1, len(logs) + 1))

    def show(ax: Axes, X: Array) -> tuple[float, float]:
        """Returns the correlation, and what the red few contribute to CP1."""
        Z = z_scores(X)
        contributions = individual_contributions(first_axis(ax, Z, INK)[2])[:, 0]
        few = np.argsort(-contributions)[:FEW]
        people(ax, Z, who)
        ax.plot(*Z[few].T, "D", color=RED, markersize=7)
        return r(Z), contributions[few].sum() / 100

    figure, (raw, logged) = panels(1, 1)
    clouds = np.array([z_scores(np.exp(skew * logs)) for skew in SKEWS])
    raw.set(title=_("As measured"), xlabel=_("x1, standardised"), ylabel=_("x2, standardised"))
    logged.set(title=_("After logarithms"), xlabel=_("ln x1, standardised"))
    logged.set(ylabel=_("ln x2, standardised"))
    for ax in (raw, logged):
        fill_panel(ax, *clouds, z_scores(logs))
    # ln x is `skew` times `logs`, and standardising cancels the factor: this panel never moves.
    r_logs, few_logs = show(logged, logs)
    path = clouds[:, clouds[-1].sum(axis=1).argmax()]

    def draw(skew: float) -> str:
        X = np.exp(skew * logs)
        r_raw, few_raw = show(raw, X)
        tip = path[np.abs(SKEWS - skew).argmin()]
        handle(raw, tip, along("skew", SKEWS, path), _("Drag to stretch the tail"))
        return _(
            "The largest x1 is {ratio:,.1f} times the smallest. Correlation {raw:.3f} as measured, "
            "{logs:.3f} after logarithms.\n"
            "The three who contribute most (red) make {few:.0%} of CP1 as measured, "
            "{even:.0%} after."
        ).format(
            ratio=X[:, 0].max() / X[:, 0].min(), raw=r_raw, logs=r_logs, few=few_raw, even=few_logs
        )

    description = _("80 simulated individuals and their first axis, before and after logarithms.")
    return Explorer(figure, draw, description, skew=slider(_("skew"), 0.1, 2, 0.1, 0.1))


@styled
def pull_axis() -> Explorer:
    """Drag one individual away from twenty simulated ones, until the first axis is its own."""
    noise = center(np.random.default_rng(2).normal(size=(20, 2)))
    others = z_scores(covariance_pca(noise)[3]) * [1.5, 0.6]  # their first axis is level
    figure, (cloud, chart) = panels(2, 1)
    people(cloud, others, row_names(range(1, 21)))
    cloud.set(xlabel="x1", ylabel="x2")
    chart.set(xlim=(0, 22), ylim=(0, 100), ylabel=_("contribution to CP1 (%)"))
    chart.set_xticks([10.5, 21], [_("the twenty"), "★"])
    fill_panel(cloud, np.array([[-10, -3], [10, 12]]))
    first_axis(cloud, others, GREY, "--")

    def draw(x1: float, x2: float) -> str:
        lam, u, CP = first_axis(cloud, np.vstack([others, (x1, x2)]))
        contributions = individual_contributions(CP)[:, 0]
        cloud.plot(x1, x2, "*", color=RED, markersize=14)
        handle(cloud, (x1, x2), lambda x, y: {"x1": x, "x2": y}, _("Drag the star"), anywhere=True)
        bars(chart, contributions, np.arange(1, 22), 0.8, [BLUE] * 20 + [RED])
        return _(
            "CP1 has turned {angle:.0f}° from the dashed line, and holds {share:.0%} of the "
            "variance. The star contributes {star:.0f}% of it."
        ).format(
            angle=np.degrees(np.arctan2(*np.abs(u[::-1, 0]))),
            share=shares(lam)[0],
            star=contributions[-1],
        )

    return Explorer(
        figure,
        draw,
        _("Twenty simulated points and a star, their first axis, and who contributes to it."),
        x1=slider("x1", -10, 10, 1, 0.5),
        x2=slider("x2", -3, 12, 2, 0.5),
    )


@styled
def centre_groups() -> Explorer:
    """Slide the penguins' species onto one centre, and watch a correlation change its sign."""
    birds = penguins().dropna(subset="bill_dep")
    Z = z_scores(birds[["flipper_len", "bill_dep"]].to_numpy())
    groups, centres = grouping("species", birds, 0), np.zeros_like(Z)
    figure, (cloud,) = panels(1)
    for group in groups:
        centres[group.members] = means(Z[group.members])
    cloud.set(xlabel=_("flipper length, standardised"), ylabel=_("bill depth, standardised"))
    cloud.legend(handles=keys(groups), loc="upper right")
    fill_panel(cloud, Z, Z - centres)
    within = listing(f"{r(Z[group.members]):.2f} ({group.name})" for group in groups)
    percents, farthest = np.arange(0, 101, 5), means(Z[groups[-1].members])
    sliding = along("percent", percents, np.outer(1 - percents / 100, farthest))

    def draw(percent: int) -> str:
        moved = Z - percent / 100 * centres
        dots(cloud, moved, groups, markersize=5)
        first_axis(cloud, moved, INK)
        handle(cloud, (1 - percent / 100) * farthest, sliding, _("Drag to the centre"))
        caption = _("Correlation of all together: {pooled:z.2f}. Within each species: {within}.")
        return caption.format(pooled=r(moved), within=within)

    return Explorer(
        figure,
        draw,
        _("The penguins' bill depth against flipper length, by species, with their first axis."),
        percent=slider(_("% of each species' mean removed"), 0, 100, 0, 5, width=600),
    )
