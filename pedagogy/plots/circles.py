"""Variables at their correlations with two axes, of a PCA or of a PCoA."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.pcoa import PCoA
from pedagogy.locale import _, ngettext
from pedagogy.plots.cloud import left_out_notes, solid_arrows
from pedagogy.plots.frames import Frame, map_panel
from pedagogy.plots.keys import ColourBar
from pedagogy.plots.labels import variable_label
from pedagogy.plots.marks import SHADES, dashed_arrows, dots
from pedagogy.plots.names import CIRCLE, NOWHERE, Name, Names, arrow_names, longest
from pedagogy.plots.panel import Panel
from pedagogy.plots.planes import Plane, name_plane, plane
from pedagogy.plots.style import BLUE, GREY, INK, PALE, RED, draws, result_of
from pedagogy.plots.ticks import Spaced
from pedagogy.tables.validation import TableLike


def circle(
    ax: Axes | None, found: pd.DataFrame, source: object, colours: Any, dashed: list[Name]
) -> tuple[Panel, list[str]]:
    """The unit circle with an arrow for each row, and notes on the rows that have none."""
    r = found.to_numpy()
    drawn, constant = longest(r), np.isnan(r[:, 0])
    labels = [variable_label(name, source, unit=False) for name in found.index[drawn]]
    names = arrow_names(r[drawn], labels, INK) + dashed
    panel = map_panel(ax, names, 620, 400)
    panel.ax.add_patch(Circle((0, 0), 1, fill=False, color=GREY))
    for axis in (panel.ax.xaxis, panel.ax.yaxis):
        axis.set_major_locator(Spaced(panel.font(11), 4, within=(-1, 1)))
    solid_arrows(panel.ax, r[drawn], colours if isinstance(colours, str) else colours[drawn])
    if len(drawn) < (~constant).sum():
        dots(panel.ax, r[~constant], color=PALE, zorder=1)
    Frame(panel, Names(panel, names, NOWHERE, CIRCLE), CIRCLE)
    return panel, left_out_notes(found, len(drawn))


@draws(require_fit)
def correlation_circle(fit: PCA, axes: Plane = (1, 2), ax: Axes | None = None) -> Figure:
    """Each variable at its correlations with two components, coloured by its contribution.

    Numeric profile variables are dashed. Past 30 variables, all but the 12 longest are dots.
    """
    pair, has_table = plane(fit, axes), isinstance(fit.spread, Moments)
    profile = (fit.profile_correlations if has_table else fit.correlations[:0]).iloc[:, pair]
    dashed = profile.iloc[longest(profile.to_numpy())]
    table = fit.moments.roles.profile if has_table else None
    labels = [variable_label(name, table, unit=False) for name in dashed.index]
    share = fit.pooled(fit.variable_contributions, pair).to_numpy()
    colours, names = SHADES(share / share.max()), arrow_names(dashed.to_numpy(), labels, RED)
    panel, notes = circle(ax, fit.correlations.iloc[:, pair], fit, colours, names)
    shades = ScalarMappable(Normalize(0, share.max()), SHADES)
    ColourBar(panel, shades, _("contribution to this plane (%)"))
    if len(dashed):
        dashed_arrows(panel.ax, dashed.to_numpy())
        notes.append(dashed_note(len(dashed), len(profile)))
    p = fit.spread.p
    what = {
        "correlation": ngettext(
            "Correlation circle of {p:,} variable on {x} and {y} of the correlation PCA.",
            "Correlation circle of {p:,} variables on {x} and {y} of the correlation PCA.",
            p,
        ),
        "covariance": ngettext(
            "Correlation circle of {p:,} variable on {x} and {y} of the covariance PCA.",
            "Correlation circle of {p:,} variables on {x} and {y} of the covariance PCA.",
            p,
        ),
    }[fit.matrix]
    return panel.finished(what.format(p=p, **name_plane(panel.ax, fit, pair)), notes)


def dashed_note(drawn: int, total: int) -> str:
    if drawn == total:
        return ngettext("Dashed: profile variable", "Dashed: profile variables", total)
    return ngettext(
        "Dashed: {n} of {total:,} profile variable",
        "Dashed: {n} of {total:,} profile variables",
        total,
    ).format(n=drawn, total=total)


@draws(result_of(PCoA, "pg.pcoa"))
def axis_correlations(
    o: PCoA, table: TableLike, axes: Plane = (1, 2), ax: Axes | None = None
) -> Figure:
    """Each column of a table as an arrow to its correlations with two axes.

    Past 30 columns, all but the 12 longest arrows are dots.
    """
    pair = plane(o, axes)
    found = o.correlations(table).iloc[:, pair]
    panel, notes = circle(ax, found, table, BLUE, [])
    x, y = found.columns
    label = _("correlation with {axis}")
    panel.ax.set(xlabel=label.format(axis=x), ylabel=label.format(axis=y))
    what = ngettext(
        "The correlations of {p:,} column with {x} and {y}.",
        "The correlations of {p:,} columns with {x} and {y}.",
        len(found),
    )
    return panel.finished(what.format(p=len(found), x=x, y=y), notes)
