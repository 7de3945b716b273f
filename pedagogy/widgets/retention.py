"""Explorers of how many components to keep."""

from functools import cache

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from pedagogy.analysis.chance import Chance, chance_eigenvalues
from pedagogy.analysis.moments import Spread
from pedagogy.analysis.pca import PCA, components_of, pca_from_matrix
from pedagogy.analysis.retention import retention
from pedagogy.analysis.verdicts import RULE_LABELS, RULES, by_parallel, by_share
from pedagogy.locale import _, ngettext
from pedagogy.maths.moments import center, covariance
from pedagogy.plots.retention import LOOKS, MOST_MARKS, component_axis
from pedagogy.plots.style import BLUE, INK, PALE, RED, styled
from pedagogy.tables.validation import TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks
from pedagogy.widgets.scenes import bars, panels, verdict_marks, within, write
from pedagogy.widgets.subjects import fit_or_newborns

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
    figure, (ax,) = panels(1)
    bars(ax, held[shown], j[shown], width, PALE)
    name = _("Up to CP{j}: {share:.1%}")
    name_marks(ax, np.c_[j, held][shown], [name.format(j=j[i], share=held[i]) for i in shown])
    component_axis(ax, len(j))
    ax.set(xlim=(1 - width, len(j) + width), ylim=(0, 1.05))
    ax.set(xlabel=_("components kept"), ylabel=_("share of the variance held"))
    ax.yaxis.set_major_formatter(PercentFormatter(1))

    def draw(percent: int) -> str:
        verdict, level = by_share(fit, percent / 100), percent / 100
        kept = shown[: np.searchsorted(shown, verdict.kept or 0)]
        bars(ax, held[kept], j[kept], width)
        ax.axhline(level, color=RED)
        place = np.dot(ax.get_xlim(), [0.97, 0.03]), level
        handle(ax, place, lambda x, y: {"percent": 100 * y}, _("Drag the threshold"), anywhere=True)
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
    rng, j = np.random.default_rng(1), np.arange(1, P + 1)
    hidden, errors = rng.normal(size=(300, 6)), rng.normal(size=(300, P))
    figure, (ax, board) = panels(1.3, 1)
    component_axis(ax, P)
    ax.set(ylim=(0, TOP), ylabel=_("eigenvalue of R"), title=_("Scree plot of the simulated table"))
    keys = [Line2D([], [], label=_(RULE_LABELS[rule]), **LOOKS[rule]) for rule in CURVES]
    ax.legend(handles=keys, loc="upper right")
    board.set(xlim=(-0.5, P + 0.5), ylim=(len(RULES) - 0.5, -1), xticks=range(0, P + 1))
    board.set(xlabel=_("components kept"), title=_("Verdicts; the line is the truth"))
    board.set_yticks(range(len(RULES)), [_(RULE_LABELS[rule]) for rule in RULES])
    board.grid(axis="y", color=PALE, linewidth=0.5)
    unrelated = pca_from_matrix(np.eye(P)).spread

    @cache
    def chance(n: int) -> Chance:  # for normal data and R, it depends on the table's size alone
        return chance_eigenvalues(pca_from_matrix(unrelated.S, n), 0.05, 199, 0)

    def draw(rank: int, noise: float, n: int) -> str:
        X = hidden[:n, np.arange(P) % rank] + noise * errors[:n]
        fit = components_of(Spread(covariance(center(X)), unrelated.variables, n), "correlation")
        verdicts = [*retention(fit, rules=RULES[:-1]), by_parallel(fit, chance(n))]
        ax.plot(*within(ax, np.c_[j, fit.lam], BLUE).T, "o-", color=BLUE, zorder=3)
        if fit.lam[0] > TOP:
            write(ax, (1.5, 0.96 * TOP), f"λ₁ = {fit.lam[0]:.1f}", color=BLUE, ha="left")
        for verdict in verdicts:
            if verdict.rule in CURVES:
                ax.plot(j, verdict.line, **LOOKS[verdict.rule])
        kept = np.array([verdict.kept for verdict in verdicts], dtype=float)
        board.axvline(rank, color=INK, linewidth=1)
        handle(board, (rank, -0.6), lambda x, y: {"rank": x}, _("Drag to plant a rank"), INK)
        verdict_marks(board, np.c_[kept, range(len(RULES))], right := kept == rank)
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
