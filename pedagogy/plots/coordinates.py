"""How far a PCoA's map can be trusted: its eigenvalues, its distances, and a PCA beside it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.pcoa import distance_between
from pedagogy.plots.frames import Frame, map_panel
from pedagogy.plots.keys import Key
from pedagogy.plots.marks import Group, dot_size, dots, segments
from pedagogy.plots.names import Names
from pedagogy.plots.panel import Panel
from pedagogy.plots.planes import Plane, name_plane, plane
from pedagogy.plots.style import BLUE, GREY, ORANGE, RED, draws, result_of
from pedagogy.plots.ticks import Numbers, Tags, scales
from pedagogy.wording import quoted

BARS_AT_EACH_END, MOST_PAIRS = 20, 20_000
require_pcoa = result_of(PCoA, "pg.pcoa")


def reflected(xy: Array, like: Array) -> Array:
    """A map with each axis reversed if that makes it agree better with another map's."""
    return xy * np.where((xy * like).sum(axis=0) < 0, -1, 1)


def ends_of_spectrum(o: PCoA) -> tuple[Array, Array]:
    """The zero-based places of the eigenvalues that get a bar, and those eigenvalues."""
    if o.limit is not None:
        first = o.lam[:BARS_AT_EACH_END]
        return np.r_[: len(first), o.n - 1], np.append(first, o.lowest)
    places = np.arange(o.n)
    places = places[(places < BARS_AT_EACH_END) | (places >= o.n - BARS_AT_EACH_END)]
    return places, np.append(o.lam, o.rest)[places]


@draws(require_pcoa)
def signed_scree(o: PCoA, ax: Axes | None = None) -> Figure:
    """The eigenvalues as bars, the negative ones below the line.

    Of many, it shows both ends. After `axes=k`, it shows those k and the lowest.
    """
    panel, (places, lam) = Panel(ax, 720, 320), ends_of_spectrum(o)
    ax, skips = panel.ax, np.diff(places, prepend=-1) > 1
    at = np.arange(len(lam)) + skips.cumsum()
    ax.bar(at, lam, color=np.where(lam < 0, RED, BLUE))
    ax.axhline(0, color=GREY, linewidth=1)
    if skips.any():
        ax.axvline(at[skips][0] - 1, color=GREY, linestyle=":")
        more = o.n - len(lam)
        note = ngettext(
            "{n:,} more lies at the dotted line", "{n:,} more lie at the dotted line", more
        )
        ax.set_title(note.format(n=more))
    ax.set(xlabel=_("eigenvalue number"), ylabel=_("eigenvalue"))
    ax.use_sticky_edges = False  # leave room under bars that barely dip
    Tags(panel, ax.xaxis, at[::-1], (places + 1)[::-1].tolist())  # the last always has its number
    Numbers(panel, ax.yaxis)
    what = ngettext(
        "Bars for {bars} of the {n:,} eigenvalues, {negative} of them negative.",
        "Bars for {bars} of the {n:,} eigenvalues, {negative} of them negative.",
        negative := (lam < 0).sum(),
    )
    return panel.finished(what.format(bars=len(lam), n=o.n, negative=negative))


def pairs_of_objects(n: int) -> tuple[Array, Array]:
    """Every pair, or a seeded sample if there are too many to draw."""
    if n * (n - 1) // 2 <= MOST_PAIRS:
        return np.triu_indices(n, 1)
    rng = np.random.default_rng(0)
    i = rng.integers(n, size=MOST_PAIRS)
    return i, (i + rng.integers(1, n, size=MOST_PAIRS)) % n


@draws(require_pcoa)
def shepard(o: PCoA, k: int = 2, ax: Axes | None = None) -> Figure:
    """Each pair's distance on the first k axes against its given, uncorrected distance."""
    if not isinstance(k, int | np.integer) or not 1 <= k <= len(o.lam):
        message = _("Cannot measure on k={k} axes: choose from 1 to {most}.")
        raise DataError(message.format(k=quoted(k), most=len(o.lam)), id="bad-axis-count")
    panel, (first, second) = Panel(ax, 480, 380), pairs_of_objects(o.n)
    given = distance_between(o.given.A, first, second)
    mapped = np.sqrt(sum((y[first] - y[second]) ** 2 for y in o.Y.T[:k]))
    ax, top = panel.ax, 1.05 * max(given.max(), mapped.max())
    ax.plot([0, top], [0, top], color=GREY, linewidth=1)
    dots(ax, np.c_[given, mapped])
    label = ngettext("distance on the first axis", "distance on the first {k} axes", k)
    ax.set(xlim=(0, top), ylim=(0, top), aspect="equal")
    ax.set(xlabel=_("given distance"), ylabel=label.format(k=k))
    scales(panel, most=5)
    if len(given) == (n := o.n * (o.n - 1) // 2):
        pairs = ngettext("{n:,} pair", "{n:,} pairs", n)
    else:
        pairs = ngettext("{shown:,} of {n:,} pair", "{shown:,} of {n:,} pairs", n)
    what = ngettext(
        "Shepard diagram: distances on the first axis against the given.",
        "Shepard diagram: distances on the first {k} axes against the given.",
        k,
    )
    return panel.finished(what.format(k=k), [pairs.format(shown=len(given), n=n)])


@draws(require_fit)
def pca_over_pcoa(fit: PCA, o: PCoA, axes: Plane = (1, 2), ax: Axes | None = None) -> Figure:
    """A PCA's scores as dots, and a PCoA's coordinates as rings, reflected to agree with them."""
    if not isinstance(o, PCoA):
        message = _("pca_over_pcoa takes the result of pg.pca, and then that of pg.pcoa.")
        raise DataError(message, id="wrong-result")
    pair = plane(fit, axes)
    scores = o.rows_of(fit.scores).to_numpy()[:, pair]
    xy = reflected(o.Y[:, plane(o, (pair[0] + 1, pair[1] + 1))], scores)
    panel, size = map_panel(ax, [], 640), dot_size(o.n)
    ax = panel.ax
    ring = {"markersize": 1.7 * size, "fillstyle": "none", "markeredgewidth": size / 4}
    segments(ax, scores, xy, zorder=1)  # which ring belongs to which dot
    drawn = dots(ax, scores, [Group(_("PCA"), slice(None), BLUE, "o")], markersize=0.7 * size)
    drawn += dots(ax, xy, [Group(_("PCoA"), slice(None), ORANGE, "o")], **ring)
    Key(panel, drawn)
    Frame(panel, Names(panel, []), scores, xy)
    gap = np.hypot(*(xy - scores).T).max()
    same = gap < 1e-8 * np.abs(scores).max()
    verdict = _("They coincide") if same else _("Up to {gap:.3g} apart").format(gap=gap)
    what = {
        "correlation": ngettext(
            "PCoA rings over {n:,} score on {x} and {y} of the correlation PCA.",
            "PCoA rings over {n:,} scores on {x} and {y} of the correlation PCA.",
            o.n,
        ),
        "covariance": ngettext(
            "PCoA rings over {n:,} score on {x} and {y} of the covariance PCA.",
            "PCoA rings over {n:,} scores on {x} and {y} of the covariance PCA.",
            o.n,
        ),
    }[fit.matrix]
    return panel.finished(what.format(n=o.n, **name_plane(ax, fit, pair)), [verdict])
