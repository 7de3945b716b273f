"""What the components are made of: the bars of the contributions."""

from typing import Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.analysis.biplot import places
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.locale import _, ngettext
from pedagogy.plots.labels import variable_label
from pedagogy.plots.panel import Panel
from pedagogy.plots.style import BLUE, RED, draws
from pedagogy.plots.ticks import Numbers, Rows, extra_width
from pedagogy.tables.validation import Labels, one_of

MOST_BARS = 24


@draws(require_fit)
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
    top, n = fit.pooled(table, which).nlargest(MOST_BARS), len(table)
    if of == "variables":
        names = [variable_label(name, fit, fit.matrix == "covariance") for name in top.index]
        what = _("Contributions of the variables to {axes}.")
        even = ngettext(
            "Dashed: {even:.3g}%, if the {n:,} variable gave it all",
            "Dashed: {even:.3g}%, if all {n:,} variables gave the same",
            n,
        )
    else:
        names = [str(name) for name in top.index]
        what = _("Contributions of the individuals to {axes}.")
        even = ngettext(
            "Dashed: {even:.3g}%, if the {n:,} individual gave it all",
            "Dashed: {even:.3g}%, if all {n:,} individuals gave the same",
            n,
        )
    panel = Panel(ax, 680 + extra_width(names), 130 + max(130, 18 * len(top)))
    panel.ax.barh(range(len(top)), top, color=BLUE)
    panel.ax.axvline(100 / n, color=RED, linestyle="--")
    chosen = list(fit.components[which])
    target = " + ".join(chosen if len(chosen) <= 4 else [*chosen[:3], "…", chosen[-1]])
    label = _("contribution to {axes} (%)").format(axes=target)
    panel.ax.set(ylim=(len(top) - 0.4, -0.6), xlabel=label)
    Rows(panel, panel.ax.yaxis, range(len(top)), names)
    Numbers(panel, panel.ax.xaxis)
    notes = [even.format(even=100 / n, n=n)]
    if len(top) < n:
        cut = ngettext("The largest is shown", "The {n} largest are shown", len(top))
        notes.append(cut.format(n=len(top)))
    return panel.finished(what.format(axes=target), notes)
