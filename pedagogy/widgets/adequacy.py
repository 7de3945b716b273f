"""Explorers of partial correlations, KMO and Bartlett's test."""

from collections.abc import Hashable

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.adequacy import ACCEPTABLE, bartlett, kmo
from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths.moments import center, correlation, covariance
from pedagogy.plots.marks import dots
from pedagogy.plots.retention import component_axis
from pedagogy.plots.style import GREEN, GREY, PALE, RED, canvas, crosshair, short, styled
from pedagogy.tables.validation import TableLike, position
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import bars, fit_or_newborns, headline, some
from pedagogy.wording import decimal

P = 6  # simulated variables
SMALLEST_P_VALUE = 1e-12  # the end of its scale


@styled
def partial_out(data: TableLike | PCA = None, x: Hashable = 1, y: Hashable = 2) -> Explorer:
    """Take out of x and y what the other variables predict, and watch their correlation."""
    fit = fit_or_newborns(data, "correlation")
    m, found = fit.moments, kmo(fit)
    pair = [position(name, m.variables, "variable") for name in (x, y)]
    if m.p < 3 or pair[0] == pair[1]:
        message = _("This picture needs two different variables, and a third to take out.")
        raise DataError(message, id="three-variables")
    # The residuals are Z times these weights: rows of R⁻¹, solved for the pair.
    Q = found.inverse
    residual, whole = Q[:, pair] @ np.linalg.inv(Q[np.ix_(pair, pair)]), np.eye(m.p)[:, pair]
    Z = some(m.Xc) / m.s
    figure, ax = canvas(560, 330)
    crosshair(ax)
    dots(ax, Z @ whole, color=PALE)
    reach = 1.1 * max(np.abs(Z @ whole).max(), np.abs(Z @ residual).max())
    across, up = (_("{name}, standardised").format(name=short(m.variables[j], 18)) for j in pair)
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xlabel=across, ylabel=up)

    def draw(percent: int) -> str:
        weights = whole + (residual - whole) * percent / 100
        dots(ax, Z @ weights)
        S = weights.T @ m.R @ weights
        return _(
            "Correlation now {now:z.3f}. It starts at r = {r:z.3f} and ends at the partial "
            "correlation, a = {a:z.3f}."
        ).format(now=correlation(S)[0, 1], r=m.R[*pair], a=found.A[*pair])

    return Explorer(
        figure,
        draw,
        _("Two variables as what the others predict is taken out; the original cloud is grey."),
        percent=slider(_("% of the prediction taken out"), 0, 100, 0, 5, width=600),
    )


@styled
def common_factor() -> Explorer:
    """Set how much simulated variables share, and n, and compare KMO with Bartlett's test."""
    normal = np.random.default_rng(2).normal(size=(5000, P + 1))
    figure, panels = canvas(900, 290, ncols=4, width_ratios=[3, 3, 1, 1])
    cloud, scree, kmo_scale, p_scale = panels
    crosshair(cloud)
    cloud.set(xlim=(-4, 4), ylim=(-4, 4), aspect="equal", xlabel="x1", ylabel="x2", title=" ")
    component_axis(scree, P)
    scree.set(ylim=(0, P), ylabel=_("eigenvalue of R"))
    scree.axhline(1, color=GREY, linewidth=1, linestyle="--")
    gauge(kmo_scale, "KMO", ACCEPTABLE, (0, 1))
    kmo_scale.set_yticks([0, ACCEPTABLE, 1])
    gauge(p_scale, _("Bartlett's p-value"), 0.05, (1, SMALLEST_P_VALUE))
    p_scale.set_yscale("log")
    p_scale.set_yticks([1, 0.05, 1e-4, 1e-8, 1e-12], ["1", "0.05", "10⁻⁴", "10⁻⁸", "≤ 10⁻¹²"])
    p_scale.minorticks_off()

    def draw(shared: float, n: int) -> str:
        X = np.sqrt(shared) * normal[:n, :1] + np.sqrt(1 - shared) * normal[:n, 1:]
        S = covariance(center(X))
        found, test = kmo(S), bartlett(S, n)
        dots(cloud, some(X)[:, :2])
        headline(cloud, f"r = {found.spread.R[0, 1]:z.2f}")
        bars(scree, test.lam, np.arange(1, P + 1))
        needle(kmo_scale, found.overall, found.overall >= ACCEPTABLE)
        needle(p_scale, max(test.p_value, SMALLEST_P_VALUE), test.p_value < 0.05)
        return _(
            "KMO = {kmo:.3f}. Bartlett's p-value {p}. CP1 holds {share:.1%}; "
            "with no correlation at all it would hold {even:.1%}."
        ).format(
            kmo=found.overall,
            p="< 1e-300" if test.p_value < 1e-300 else f"= {decimal(test.p_value)}",
            share=test.lam[0] / P,
            even=1 / P,
        )

    return Explorer(
        figure,
        draw,
        _(
            "Two of {p} simulated variables, their scree plot, their KMO and Bartlett's p-value."
        ).format(p=P),
        shared=slider(_("variance shared"), 0, 0.9, 0.5, 0.01, width=430),
        n=slider("n", 20, 5000, 100, 20, width=370),
    )


def gauge(ax: Axes, name: str, limit: float, ends: tuple[float, float]) -> None:
    """An upright scale, shaded on the side of its limit that passes."""
    ax.axhspan(limit, ends[1], color=GREEN, alpha=0.15, linewidth=0)
    ax.set(xlim=(-1, 1), ylim=ends, xticks=[], ylabel=name)


def needle(ax: Axes, value: float, passes: bool) -> None:
    ax.plot(0, value, "o" if passes else "X", color=GREEN if passes else RED, ms=13, clip_on=False)
