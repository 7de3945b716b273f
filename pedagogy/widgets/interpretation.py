"""Explorers for reading a PCA: the three things called loadings, and a newcomer on the map."""

from typing import Any

import numpy as np

from pedagogy.analysis.pca import PCA
from pedagogy.locale import _
from pedagogy.maths.factors import loadings
from pedagogy.maths.pca import project
from pedagogy.plots.planes import axis_name
from pedagogy.plots.style import BLUE, GREY, PALE, RED, crosshair, styled
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks
from pedagogy.widgets.scenes import bars, fill_panel, level_bars, name_rows, panels, people, within
from pedagogy.widgets.subjects import (
    abridged,
    fit_or_newborns,
    individuals,
    main_variables,
    some,
    variables,
)

MOST_COMPONENTS = 6
FARTHEST = 3  # standard deviations that the newcomer can go on each variable


@styled
def three_loadings(data: TableLike | PCA = None) -> Explorer:
    """One component's weights u, its u√λ, and its correlations with the variables."""
    fit = fit_or_newborns(data, "covariance")
    chosen = main_variables(fit)
    names, u, r = variables(fit.spread, chosen), fit.u[chosen], fit.correlations.to_numpy()[chosen]
    tables = [u, L := loadings(u, fit.lam), r]
    titles = [_("weights u"), "u√λ", _("correlations u√λ / s")]
    reaches = [1, np.abs(L).max() if fit.matrix == "covariance" else 1, 1]
    figure, row = panels(1, 1, 1, sharey=True)
    name_rows(row[0], names)
    for ax, title, reach in zip(row, titles, reaches, strict=True):
        ax.set(xlim=(-1.05 * reach, 1.05 * reach), title=title)
        ax.axvline(0, color=GREY, linewidth=1)

    def draw(component: int) -> str:
        j = component - 1
        k = np.abs(u[:, j] - r[:, j]).argmax()
        for ax, table in zip(row, tables, strict=True):
            level_bars(ax, table[:, j], names, [RED if i == k else BLUE for i in range(len(names))])
        name = fit.spread.variables[chosen[k]]
        return _(
            "CP{j} holds {share:.2%} of the variance. The widest gap is for {name}: "
            "weight {u:z.3f}, correlation {r:z.3f}."
        ).format(j=component, share=fit.explained.iloc[j], name=name, u=u[k, j], r=r[k, j])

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
    ).format(shown=len(names), p=fit.spread.p)
    component = slider(_("component"), 1, min(len(fit.lam), MOST_COMPONENTS), 1)
    return Explorer(figure, draw, description, component=component)


def value_slider(label: str, mean: float, s: float, width: int) -> Any:
    """A slider in a variable's own unit, which starts a little above the mean."""
    places = -int(np.floor(np.log10(s / 5)))
    low, high, value = (round(float(mean + z * s), places) for z in (-FARTHEST, FARTHEST, 0.5))
    control = slider(label, low, high, value, 10.0**-places, width)
    control.readout_format = f".{max(0, places)}f"
    return control


@styled
def newcomer(data: TableLike | PCA = None) -> Explorer:
    """Move a supplementary individual. Variables without a slider stay at their means."""
    fit = fit_or_newborns(data, "correlation")
    chosen, m = main_variables(fit), fit.moments
    figure, (picture, shares) = panels(2.8, 1)
    points, shown = some(fit.CP)[:, :2], min(len(fit.lam), MOST_COMPONENTS)
    people(picture, points, individuals(m))
    crosshair(picture)
    picture.set(xlabel=axis_name(fit, 0), ylabel=axis_name(fit, 1))
    shares.set(xlim=(-0.6, shown - 0.4), ylim=(0, 1.02), ylabel=_("cos² of the star"))
    shares.set_xticks(range(shown), fit.components[:shown], size=11 if shown < 5 else 9)
    fill_panel(picture, points, np.outer([-1, 1], 2.5 * np.sqrt(fit.lam[:2])))
    names, s = variables(m, chosen), m.s[chosen]
    per_unit = fit.u[chosen, :2] / fit.scale[chosen, None]  # how far one unit moves the star
    # The smallest change, in standard deviations, that takes the star one step across or up.
    per_step = np.linalg.pinv(s[:, None] * per_unit) * s

    def draw(**values: float) -> str:
        x = m.mean.copy()
        x[chosen] = list(values.values())
        scores = project(x, m.mean, fit.scale, fit.u)
        # The score is a sum, so the star lies at the end of a walk with one leg for each variable.
        walk = np.cumsum(np.vstack([[0, 0], (x - m.mean)[chosen, None] * per_unit]), axis=0)
        walk = np.vstack([within(picture, walk[:-1], GREY), within(picture, scores[:2], RED)])
        picture.plot(*walk.T, ".-", color=GREY, linewidth=1.5)
        name_marks(picture, (walk[:-1] + walk[1:]) / 2, names)
        star, inside = walk[-1], (walk[-1] == scores[:2]).all()
        picture.plot(*star, "*", markersize=14, color=RED, visible=inside)

        def move(across: float, up: float) -> dict[str, float]:
            moved = x[chosen] + ((across, up) - scores[:2]) @ per_step
            return dict(zip(values, moved, strict=True))

        handle(picture, star, move, _("Drag the star"), anywhere=True)
        where = (
            _("Scores {x:z.2f} and {y:z.2f}.")
            if inside
            else _("Scores {x:z.2f} and {y:z.2f}, off the map.")
        ).format(x=scores[0], y=scores[1])
        if not (distance := np.linalg.norm((x - m.mean) / fit.scale)):
            return " ".join([where, _("The star is at the very centre, so it has no cos².")])
        cos2 = (scores / distance) ** 2
        bars(shares, cos2[:shown], range(shown), color=[RED, RED] + [PALE] * shown)
        seen = _(
            "Its true distance to the centre is {d:.2f}, and its cos² on this plane is {cos2:.2f}."
        )
        return " ".join([where, seen.format(d=distance, cos2=cos2[:2].sum())])

    labels = abridged(variables(m, chosen, unit=True))
    width = 240 + 7 * max(map(len, labels))
    controls = {
        f"x{k + 1}": value_slider(label, m.mean[k], m.s[k], width)
        for k, label in zip(chosen, labels, strict=True)
    }
    description = _("A supplementary individual on the map of the active ones, and its cos².")
    return Explorer(figure, draw, description, **controls)
