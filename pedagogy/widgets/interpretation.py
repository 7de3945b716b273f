"""Explorers for reading a PCA: the three things called loadings, and a newcomer on the map."""

from typing import Any

import numpy as np

from pedagogy.analysis.pca import PCA
from pedagogy.locale import _
from pedagogy.plots.maps import name_plane
from pedagogy.plots.marks import dots, segments
from pedagogy.plots.style import BLUE, GREY, PALE, RED, canvas, crosshair, frame, short, styled
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.biplots import main_variables
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import bars, fit_or_newborns, some

MOST_COMPONENTS = 6


@styled
def three_loadings(data: TableLike | PCA = None) -> Explorer:
    """One component's weights u, its u√λ, and its correlations with the variables."""
    fit = fit_or_newborns(data, "covariance")
    chosen = main_variables(fit)
    names, u = fit.spread.variables[chosen], fit.u[chosen]
    r = fit.correlations.to_numpy()[chosen]
    tables = {_("weights u"): u, "u√λ": u * np.sqrt(fit.lam), _("correlations u√λ / s"): r}
    figure, panels = canvas(900, 300, ncols=3)
    for ax, (title, table) in zip(panels, tables.items(), strict=True):
        top = 1.05 * (np.abs(table).max() if title == "u√λ" and fit.matrix == "covariance" else 1)
        ax.set(xlim=(-0.6, len(names) - 0.4), ylim=(-top, top), title=title)
        ax.set_xticks(range(len(names)), [short(name, 10) for name in names])
        ax.tick_params("x", labelrotation=90 * (sum(len(str(name)) for name in names) > 18))
        ax.axhline(0, color=GREY, linewidth=1)

    def draw(component: int) -> str:
        j = component - 1
        k = np.abs(u[:, j] - r[:, j]).argmax()
        for ax, table in zip(panels, tables.values(), strict=True):
            bars(ax, table[:, j], color=[RED if i == k else BLUE for i in range(len(names))])
        return _(
            "CP{j} holds {share:.2%} of the variance. The widest gap is for {name}: "
            "weight {u:z.3f}, correlation {r:z.3f}."
        ).format(j=component, share=fit.explained.iloc[j], name=names[k], u=u[k, j], r=r[k, j])

    description = (
        _(
            "Three tables of the covariance PCA that are all called loadings, "
            "for {shown} of {p} variables."
        )
        if fit.matrix == "covariance"
        else _(
            "Three tables of the correlation PCA that are all called loadings, "
            "for {shown} of {p} variables."
        )
    )
    return Explorer(
        figure,
        draw,
        description.format(shown=len(names), p=fit.spread.p),
        component=slider(_("component"), 1, min(len(fit.lam), MOST_COMPONENTS), 1),
    )


def value_slider(name: object, mean: float, s: float, start: float) -> Any:
    """A slider in a variable's own unit, about three standard deviations either way."""
    step = float(10.0 ** np.floor(np.log10(s / 5)))
    low, high, value = (round(x / step) * step for x in (mean - 3 * s, mean + 3 * s, start))
    control = slider(short(name, 14), low, high, value, step, width=390)
    control.readout_format = f".{max(0, -round(np.log10(step)))}f"
    return control


@styled
def newcomer(data: TableLike | PCA = None) -> Explorer:
    """Move a supplementary individual. Variables without a slider stay at their means."""
    fit = fit_or_newborns(data, "correlation")
    chosen, m = main_variables(fit), fit.moments
    figure, (picture, shares) = canvas(860, 320, ncols=2, width_ratios=[2, 1])
    points, shown = some(fit.CP)[:, :2], min(len(fit.lam), MOST_COMPONENTS)
    per_unit = fit.u[chosen, :2] / fit.scale[chosen, None]  # how far one unit moves the star
    reach = 3.1 * m.s[chosen] @ np.abs(per_unit)
    dots(picture, points)
    crosshair(picture)
    frame(picture, points, np.array([reach, -reach]) * [1, 0.55], margin=0.02)
    name_plane(picture, fit, [0, 1])
    shares.set(xlim=(-0.6, shown - 0.4), ylim=(0, 1.02), ylabel=_("cos² of the star"))
    shares.set_xticks(range(shown), fit.components[:shown], size=11 if shown < 5 else 9)
    low, high = np.array([picture.get_xlim(), picture.get_ylim()]).T

    def draw(**values: float) -> str:
        x = m.mean.copy()
        x[chosen] = list(values.values())
        y = (x - m.mean) / fit.scale
        scores, distance = y @ fit.u, np.linalg.norm(y)
        # The score is a sum, so the star lies at the end of a walk with one leg for each variable.
        walk = np.cumsum(np.vstack([[0, 0], (x - m.mean)[chosen, None] * per_unit]), axis=0)
        segments(picture, walk[:-1], walk[1:], linewidth=1.5)
        star = scores[:2].clip(0.96 * low, 0.96 * high)
        inside = (star == scores[:2]).all()
        picture.plot(*star, "*", markersize=18, color=RED, fillstyle="full" if inside else "none")
        where = (
            _("Scores {x:z.2f} and {y:z.2f}.")
            if inside
            else _("Scores {x:z.2f} and {y:z.2f}, off the map.")
        ).format(x=scores[0], y=scores[1])
        if distance == 0:
            return " ".join([where, _("The star is at the very centre, so it has no cos².")])
        cos2 = (scores / distance) ** 2
        bars(shares, cos2[:shown], color=[RED, RED] + [PALE] * shown)
        seen = _(
            "Its true distance to the centre is {d:.2f}, and its cos² on this plane is {cos2:.2f}."
        )
        return " ".join([where, seen.format(d=distance, cos2=cos2[:2].sum())])

    controls = {
        f"x{k + 1}": value_slider(m.variables[k], m.mean[k], m.s[k], m.mean[k] + m.s[k] / 2)
        for k in chosen
    }
    description = _("A supplementary individual on the map of the active ones, and its cos².")
    return Explorer(figure, draw, description, **controls)
