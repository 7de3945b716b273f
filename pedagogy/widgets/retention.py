"""Explorers of how many components to keep."""

from functools import cache

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from pedagogy.analysis.chance import Chance, chance_eigenvalues
from pedagogy.analysis.pca import PCA, pca, pca_from_matrix
from pedagogy.analysis.retention import retention
from pedagogy.analysis.verdicts import RULES, by_parallel, by_share
from pedagogy.locale import _, ngettext
from pedagogy.plots.retention import LOOKS, MOST_MARKS, component_axis, rule_line
from pedagogy.plots.style import BLUE, GREEN, INK, PALE, RED, canvas, styled
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import bars, fit_or_newborns

P = 12  # simulated variables
TOP = 7  # only a lone first eigenvalue goes higher, and the rest need the room
CURVES = ("mean", "broken stick", "parallel")


@styled
def share_threshold(data: TableLike | PCA = None) -> Explorer:
    """Choose the share of variance to keep, and see how many components that takes."""
    fit = fit_or_newborns(data, "correlation")
    held, j = fit.explained.cumsum().to_numpy(), np.arange(1, len(fit.lam) + 1)
    shown = np.unique(np.linspace(0, len(j) - 1, MOST_MARKS).round().astype(int))
    width = 0.7 * len(j) / len(shown)
    figure, ax = canvas(760, 300)
    bars(ax, held[shown], j[shown], width, PALE)
    component_axis(ax, len(j))
    ax.set(ylim=(0, 1.05), xlabel=_("components kept"), ylabel=_("share of the variance held"))
    ax.yaxis.set_major_formatter(PercentFormatter(1))

    def draw(percent: int) -> str:
        verdict = by_share(fit, percent / 100)
        kept = shown[: np.searchsorted(shown, verdict.kept or 0)]
        bars(ax, held[kept], j[kept], width)
        ax.axhline(percent / 100, color=RED)
        return " ".join([_("Keep {k} of {n}.").format(k=verdict.kept, n=len(j)), verdict.reason])

    return Explorer(
        figure,
        draw,
        _("The cumulative share of variance, a threshold, and the components needed to reach it."),
        percent=slider(_("share wanted (%)"), 10, 100, 80, width=640),
    )


@styled
def planted_rank() -> Explorer:
    """Simulate a table with a known number of hidden quantities, and let the rules guess it."""
    rng = np.random.default_rng(1)
    hidden, errors = rng.normal(size=(300, 6)), rng.normal(size=(300, P))
    figure, (ax, board) = canvas(900, 310, ncols=2, width_ratios=[1.2, 1])
    component_axis(ax, P)
    ax.set(ylim=(0, TOP), ylabel=_("eigenvalue of R"), title=_("Scree plot of the simulated table"))
    ax.legend([Line2D([], [], **LOOKS[rule]) for rule in CURVES], CURVES, loc="upper right")
    board.set(xlim=(-0.5, P + 0.5), ylim=(len(RULES) - 0.5, -0.5), xticks=range(0, P + 1))
    board.set(xlabel=_("components kept"), title=_("Verdicts; the line is the truth"))
    board.set_yticks(range(len(RULES)), RULES)
    board.grid(axis="y", color=PALE, linewidth=0.5)

    @cache
    def chance(n: int) -> Chance:  # for normal data and R, it depends on the table's size alone
        return chance_eigenvalues(pca_from_matrix(np.eye(P), n), 0.05, 199, 0)

    def draw(rank: int, noise: float, n: int) -> str:
        fit = pca(hidden[:n, np.arange(P) % rank] + noise * errors[:n])
        verdicts = [*retention(fit, rules=RULES[:-1]), by_parallel(fit, chance(n))]
        ax.plot(np.arange(1, P + 1), fit.lam, "o-", color=BLUE, zorder=3)
        if fit.lam[0] > TOP:
            ax.text(2.3, 0.93 * TOP, f"↑ λ₁ = {fit.lam[0]:.1f}", color=BLUE, va="center")
        for verdict in verdicts:
            if verdict.rule in CURVES:
                rule_line(ax, verdict)
        kept = np.array([v.kept for v in verdicts], dtype=float)
        right, rows = kept == rank, np.arange(len(RULES))
        board.axvline(rank, color=INK, linewidth=1)
        board.plot(kept[right], rows[right], "o", color=GREEN, markersize=10)
        board.plot(kept[~right], rows[~right], "X", color=RED, markersize=10)
        return ngettext(
            "{k} of the {n} rules finds the planted rank, {rank}.",
            "{k} of the {n} rules find the planted rank, {rank}.",
            right.sum(),
        ).format(k=right.sum(), n=len(RULES), rank=rank)

    return Explorer(
        figure,
        draw,
        _(
            "The scree plot of {p} simulated variables, and each rule's verdict beside the truth."
        ).format(p=P),
        rank=slider(_("rank"), 1, 6, 3, width=240),
        noise=slider(_("noise"), 0.1, 3, 0.3, 0.1, width=290),
        n=slider("n", 20, 300, 100, 10, width=270),
    )
