"""Explorers of partial correlations, KMO and Bartlett's test."""

from collections.abc import Hashable

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.adequacy import ACCEPTABLE, ChiSquared, kmo
from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import adequacy as maths
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import center, correlation, covariance, standardize
from pedagogy.plots.marks import segments
from pedagogy.plots.retention import component_axis
from pedagogy.plots.style import GREEN, GREY, PALE, RED, styled
from pedagogy.tables.validation import TableLike, position
from pedagogy.widgets.controls import slider
from pedagogy.widgets.drags import along, rider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle
from pedagogy.widgets.scenes import bars, headline, name_axes, panels, people, square_panel
from pedagogy.widgets.subjects import fit_or_newborns, individuals, row_names, some, variables

P, MOST_ROWS = 6, 5000  # of the simulated table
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
    Q, percents = found.inverse, np.arange(101)
    residual, whole = Q[:, pair] @ np.linalg.inv(Q[np.ix_(pair, pair)]), np.eye(m.p)[:, pair]
    weights = whole + np.multiply.outer(percents / 100, residual - whole)
    clouds, who = standardize(some(m.Xc), m.s) @ weights, individuals(m)
    r = [correlation(W.T @ m.R @ W)[0, 1] for W in weights]
    figure, (cloud, curve) = panels(1, 1.2)
    square_panel(cloud, 1.1 * np.abs(clouds).max())
    people(cloud, clouds[0], who, color=PALE)
    name_axes(cloud, variables(m, pair), _("{name}, standardised"))
    curve.plot(percents, r, color=GREY)
    curve.axhline(0, color=PALE, linewidth=1)
    curve.set(xlim=(-4, 104), ylim=(-1.1, 1.1), yticks=[-1, -0.5, 0, 0.5, 1])
    curve.set(xlabel=_("% of the prediction taken out"), ylabel=_("correlation"))
    leader = np.hypot(*(clouds[-1] - clouds[0]).T).argmax()  # who has farthest to go
    move, label = along("percent", percents, clouds[:, leader]), _("Drag to take the others out")

    def draw(percent: int) -> str:
        segments(cloud, clouds[0], clouds[percent], color=PALE)
        people(cloud, clouds[percent], who)
        handle(cloud, clouds[percent, leader], move, label)
        rider(curve, (percent, r[percent]), "percent", label, RED)
        return _(
            "Correlation now {now:z.3f}. It starts at r = {r:z.3f} and ends at the partial "
            "correlation, {a:z.3f}."
        ).format(now=r[percent], r=m.R[*pair], a=found.A[*pair])

    return Explorer(
        figure,
        draw,
        _("Two variables as what the others predict is taken out; the original cloud is grey."),
        percent=slider(_("% of the prediction taken out"), 0, 100, 0, 5, width=600),
    )


@styled
def common_factor() -> Explorer:
    """Set how much simulated variables share, and n, and compare KMO with Bartlett's test."""
    normal = np.random.default_rng(2).normal(size=(MOST_ROWS, P + 1))
    figure, (cloud, scree, kmo_scale, p_scale) = panels(10, 6, 1, 1)
    square_panel(cloud, np.hypot(normal[:, :1], normal[:, 1:3]).max())  # no mixture goes farther
    cloud.set(xlabel="x1", ylabel="x2")
    component_axis(scree, P)
    scree.set(ylim=(0, P), ylabel=_("eigenvalue of R"))
    scree.axhline(1, color=GREY, linewidth=1, linestyle="--")
    gauge(kmo_scale, "KMO", ACCEPTABLE, (0, 1))
    kmo_scale.set_yticks([0, ACCEPTABLE, 1])
    gauge(p_scale, _("Bartlett's p-value"), 0.05, (1, SMALLEST_P_VALUE))
    p_scale.set_yscale("log")
    p_scale.set_yticks([1, 0.05, 1e-4, 1e-8, 1e-12], ["1", "0.05", "10⁻⁴", "10⁻⁸", "≤ 10⁻¹²"])
    p_scale.minorticks_off()
    who = row_names(range(1, MOST_ROWS + 1))

    def draw(shared: float, n: int) -> str:
        X = np.sqrt(shared) * normal[:n, :1] + np.sqrt(1 - shared) * normal[:n, 1:]
        R = correlation(covariance(center(X)))
        lam, overall = eigenpairs(R)[0], maths.kmo(R).overall
        test = ChiSquared(*maths.bartlett(lam, n))
        people(cloud, some(X)[:, :2], some(who[:n]))
        headline(cloud, f"r = {R[0, 1]:z.2f}")
        bars(scree, lam, np.arange(1, P + 1))

        def move(x: float, y: float) -> dict[str, float]:
            return {"shared": shared + (y - lam[0]) / (P - 1)}  # λ₁ ≈ 1 + (p − 1) × shared

        handle(scree, (1, lam[0]), move, _("Drag to share more or less"))
        needle(kmo_scale, overall, overall >= ACCEPTABLE)
        needle(p_scale, max(test.p_value, SMALLEST_P_VALUE), test.p_value < 0.05)
        return _(
            "KMO = {kmo:.3f}. Bartlett's {p_value}. CP1 holds {share:.1%}; "
            "with no correlation at all it would hold {even:.1%}."
        ).format(kmo=overall, p_value=test.p_text, share=lam[0] / P, even=1 / P)

    return Explorer(
        figure,
        draw,
        _(
            "Two of {p} simulated variables, their scree plot, their KMO and Bartlett's p-value."
        ).format(p=P),
        shared=slider(_("variance shared"), 0, 0.9, 0.5, 0.01, width=430),
        n=slider("n", 20, MOST_ROWS, 100, 20, width=370),
    )


def gauge(ax: Axes, name: str, limit: float, ends: tuple[float, float]) -> None:
    """An upright scale, shaded on the side of its limit that passes."""
    ax.axhspan(limit, ends[1], color=GREEN, alpha=0.15, linewidth=0)
    ax.set(xlim=(-1, 1), ylim=ends, xticks=[], ylabel=name)


def needle(ax: Axes, value: float, passes: bool) -> None:
    ax.plot(0, value, "o" if passes else "X", color=GREEN if passes else RED, ms=13, clip_on=False)
