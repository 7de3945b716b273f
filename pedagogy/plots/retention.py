"""The scree plot, and the retention rules drawn over it."""

from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from pedagogy.analysis.pca import PCA
from pedagogy.analysis.retention import Retention, retention
from pedagogy.analysis.verdicts import RULES, Verdict, scree_values
from pedagogy.locale import _
from pedagogy.plots.keys import Key
from pedagogy.plots.panel import Panel, sentence
from pedagogy.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    SKY,
    styled,
)
from pedagogy.plots.ticks import Numbers, Tags
from pedagogy.tables.validation import Labels, one_of
from pedagogy.wording import decimal, listing

MOST_MARKS = 60  # past this, markers and the gaps between bars would blur together
LETTERS = {"correlation": "R", "covariance": "S"}
LOOKS: dict[str, dict[str, Any]] = {
    "fixed share": {"color": INK, "linestyle": ":"},
    "mean": {"color": ORANGE, "linestyle": "--"},
    "elbow": {"color": GREY, "linestyle": (0, (6, 2, 1, 2, 1, 2))},
    "broken stick": {"color": GREEN, "linestyle": "-."},
    "Anderson": {"color": PURPLE, "linestyle": (0, (8, 3))},
    "parallel": {"color": RED, "linestyle": "-"},
}


@styled
def scree(
    fit: PCA | Retention,
    kind: Literal["line", "bars"] = "line",
    rules: Labels | bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The eigenvalues in order. `rules` names those to draw over them, or is True for all six.

    For other settings of the rules, pass the result of `pg.retention` in place of the PCA.
    """
    one_of("kind", kind, ("line", "bars"))
    names: Any = RULES if rules is True else () if rules is False or rules is None else rules
    found = fit if isinstance(fit, Retention) else retention(fit, rules=names)
    verdicts = [found[name] for name in np.atleast_1d(names)] or list(found)
    panel, lam = Panel(ax, 860 if verdicts else 640, 340), scree_values(found.fit)
    ax, j, few = panel.ax, np.arange(1, len(lam) + 1), len(lam) <= MOST_MARKS
    if kind == "line":
        ax.plot(j, lam, color=BLUE, marker="o" if few else "", zorder=3, clip_on=False)
    elif few:
        ax.bar(j, lam, width=0.7, color=SKY)
    else:
        ax.stairs(lam, np.arange(len(lam) + 1) + 0.5, fill=True, color=SKY)
    if verdicts:
        Key(panel, [rule_line(ax, verdict) for verdict in verdicts])
    component_axis(ax, len(lam))
    if len(lam) <= 8:
        shares = [f"CP{i}\n{x / lam.sum():.1%}" for i, x in zip(j, lam, strict=True)]
        Tags(panel, ax.xaxis, j, shares)
    else:
        Numbers(panel, ax.xaxis, 12, integer=True)
    Numbers(panel, ax.yaxis)
    matrix = found.fit.matrix
    ax.set(ylim=(0, None), ylabel=_("eigenvalue of {matrix}").format(matrix=LETTERS[matrix]))
    what = {
        "correlation": _("Scree plot of the correlation PCA: {values}."),
        "covariance": _("Scree plot of the covariance PCA: {values}."),
    }[matrix].format(values=listing(map(decimal, lam), len(lam), 4))
    return panel.finished(" ".join([what, *(sentence(v.summary) for v in verdicts)]))


def component_axis(ax: Axes, count: int) -> None:
    ax.set(xlim=(0.3, count + 0.7), xlabel=_("component"))
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True))


def rule_line(ax: Axes, v: Verdict) -> Line2D:
    """The curve that a rule compares the eigenvalues with; without one, the place where it cuts."""
    look: dict[str, Any] = LOOKS[v.rule] | {"label": v.summary, "linewidth": 1.8}
    if v.kept is None:
        return Line2D([], [], linestyle="", label=v.summary)
    if v.line is None:
        beside = 0.45 if v.rule == "fixed share" else 0.55  # both stay visible when they agree
        return ax.axvline(v.kept + beside, **look)
    return ax.plot(np.arange(1, len(v.line) + 1), v.line, marker="_" * (len(v.line) < 2), **look)[0]
