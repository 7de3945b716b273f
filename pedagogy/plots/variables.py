"""What the components are made of: the correlation circle and the contribution bars."""

from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from pedagogy.analysis.biplot import places
from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA
from pedagogy.plots.maps import Plane, name_plane, plane
from pedagogy.plots.marks import SHADES, arrows, colour_bar, dots, segments
from pedagogy.plots.names import longest, map_axes, named, write_around_circle
from pedagogy.plots.style import BLUE, GREY, PALE, RED, axes_for, described, draws, short
from pedagogy.tables.validation import Labels, one_of
from pedagogy.wording import listing

MOST_BARS = 24


@draws(PCA, "pg.pca")
def correlation_circle(fit: PCA, axes: Plane = (1, 2), ax: Axes | None = None) -> Figure:
    """Each variable at its correlations with two components, coloured by its contribution.

    Numeric profile variables are dashed. Past 30 variables, all but the 12 longest are dots.
    """
    pair, variables = plane(fit, axes), fit.spread.variables
    r = fit.correlations.to_numpy()[:, pair]
    has_table = isinstance(fit.spread, Moments)
    profile = (fit.profile_correlations if has_table else fit.correlations[:0]).iloc[:, pair]
    drawn, dashed = longest(r), profile.iloc[longest(profile.to_numpy())]
    names = named(r[drawn], variables[drawn]) + named(dashed.to_numpy(), dashed.index, RED)
    ax = map_axes(ax, names, np.array([[-1, -1], [1, 1]]))
    ax.add_patch(Circle((0, 0), 1, fill=False, color=GREY))
    share = fit.pooled(fit.variable_contributions, pair).to_numpy()
    arrows(ax, r[drawn], SHADES(share[drawn] / share.max()), width=2.5 if len(drawn) < 10 else 1.5)
    colour_bar(ax, "contribution to this plane (%)", share.max())
    constant, notes = np.isnan(r[:, 0]), []
    if len(drawn) < (~constant).sum():
        dots(ax, r[~constant], color=PALE, zorder=1)
        notes.append(f"Arrows for the {len(drawn)} best represented of {len(r):,} variables")
    if constant.any():
        notes.append(f"Constant, so not drawn: {short(listing(variables[constant], most=2), 40)}")
    if len(dashed):
        segments(ax, np.zeros(2), dashed.to_numpy(), color=RED, linestyle="--", linewidth=1.5)
        dots(ax, dashed.to_numpy(), color=RED, markersize=5)
        some = f"{len(dashed)} of {len(profile):,} " * (len(dashed) < len(profile))
        notes.append(f"Dashed: {some}profile variables")
    ax.set_title("\n".join(notes))
    what = f"Correlation circle of {len(r):,} variables {name_plane(ax, fit, pair)}"
    write_around_circle(ax, names)
    return described(ax, ". ".join([what, *notes]) + ".")


@draws(PCA, "pg.pca")
def contributions(
    fit: PCA,
    axes: Labels = 1,
    of: Literal["variables", "individuals"] = "variables",
    ax: Axes | None = None,
) -> Figure:
    """The 24 largest contributions to one component, or to several together."""
    one_of("of", of, ("variables", "individuals"))
    which = places(fit, axes)
    table = fit.variable_contributions if of == "variables" else fit.individual_contributions
    top = fit.pooled(table, which).nlargest(MOST_BARS)
    ax = axes_for(ax, 680, 130 + max(130, 18 * len(top)))
    ax.barh(range(len(top)), top, color=BLUE)
    ax.set_yticks(range(len(top)), [short(name) for name in top.index], parse_math=False)
    ax.set_ylim(len(top) - 0.4, -0.6)
    even, target = 100 / len(table), listing(fit.components[which], most=4).replace(", ", " + ")
    ax.axvline(even, color=RED, linestyle="--")
    notes = [f"Dashed: {even:.3g}%, if all {len(table):,} {of} gave the same"]
    notes += [f"The {len(top)} largest are shown"] * (len(top) < len(table))
    ax.set(xlabel=f"contribution to {target} (%)", title="\n".join(notes))
    return described(ax, ". ".join([f"Contributions of the {of} to {target}", *notes]) + ".")
