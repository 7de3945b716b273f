"""Pictures of a PCoA: the map, its eigenvalues, and how far the map can be trusted."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.ticker import MaxNLocator

from pedagogy.analysis.pca import PCA
from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.maths.pcoa import distance_between
from pedagogy.plots.maps import Plane, name_plane, plane
from pedagogy.plots.marks import SHADES, Group, arrows, dot_size, dots, grouping, legend
from pedagogy.plots.names import longest, map_axes, named, write, write_around_circle
from pedagogy.plots.style import (
    BLUE,
    GREY,
    ORANGE,
    PALE,
    RED,
    axes_for,
    described,
    draws,
    short,
)
from pedagogy.tables.matching import one_for_each
from pedagogy.tables.validation import TableLike, position
from pedagogy.wording import listing

BARS_AT_EACH_END, MOST_PAIRS = 20, 20_000


def coordinate_plane(o: PCoA, axes: Plane) -> list[int]:
    """The zero-based places of two axes."""
    if len(o.lam) < 2:
        cause = "only one was asked for" if o.limit == 1 else "only one eigenvalue is positive"
        raise DataError(f"A map needs two axes, and {cause}. Read the coordinates instead.")
    if not isinstance(axes, tuple | list) or len(axes) != 2:
        raise DataError(f"axes={axes!r} must name two axes, as in axes=(1, 2).")
    return [position(j, o.components, "axis name") for j in axes]


def name_coordinates(ax: Axes, o: PCoA, pair: list[int]) -> str:
    """Label both axes, each share with its denominator, and say which plane this is."""
    whole = str(o.shares.name).removeprefix("share ")
    x, y = (f"{o.components[j]} ({o.shares.iloc[j]:.1%} {whole})" for j in pair)
    ax.set(xlabel=x, ylabel=y)
    corrected = (
        f", after the {o.correction.title()} correction" if o.correction and o.constant else ""
    )
    return f"on {x} and {y}{corrected}"


def reflected(xy: Array, like: Array) -> Array:
    """A map with each axis reversed if that makes it agree better with another map's."""
    return xy * np.where((xy * like).sum(axis=0) < 0, -1, 1)


def gradient_of(o: PCoA, gradient: Any) -> pd.Series:
    """One number for each object, from a Series with their labels or a list in their order."""
    name = getattr(gradient, "name", None) or "gradient"
    given = one_for_each("gradient", gradient, o.given.labels, o.given.numbered)
    values = pd.to_numeric(given.rename(name), errors="coerce").astype(float)
    if (unread := ~np.isfinite(values)).any():
        raise DataError(
            f"The gradient has no number for {listing(o.given.labels[unread])}. Fill it in or, "
            "if it holds categories, pass it as groups."
        )
    return values.set_axis(o.given.labels)


def graded_dots(ax: Axes, xy: Array, gradient: pd.Series) -> Any:
    """Points shaded from pale to dark along a gradient."""
    scale = Normalize(gradient.min(), gradient.max())
    size = dot_size(len(xy)) ** 2
    return ax.scatter(xy[:, 0], xy[:, 1], size, c=gradient, cmap=SHADES, norm=scale, linewidths=0)


def gradient_key(ax: Axes, drawn: Any, name: object) -> None:
    ax.figure.colorbar(drawn, ax.inset_axes((1.02, 0, 0.025, 1)), label=short(name))


@draws(PCoA, "pg.pcoa")
def ordination(
    o: PCoA,
    axes: Plane = (1, 2),
    groups: Any = None,
    ax: Axes | None = None,
    *,
    gradient: Any = None,
    labels: bool = True,
) -> Figure:
    """The objects on two axes, marked by `groups` or shaded by `gradient`: one value for each.

    After `pg.distances`, `groups` may also name a profile variable.
    """
    if groups is not None and gradient is not None:
        raise DataError("Colour can show the groups or the gradient. Give only one of them.")
    pair, source = coordinate_plane(o, axes), o.given.source
    profile = source.roles.profile if source else pd.DataFrame(index=o.given.labels)
    if isinstance(groups, str) and groups not in profile:
        raise DataError(
            f"This PCoA knows no column {groups!r}. Give one group for each object: table['name']."
        )
    xy, split = o.Y[:, pair], grouping(groups, profile, o.given.numbered)
    names = named(xy, o.given.labels) if labels else []
    ax = map_axes(ax, names, xy)
    what = f"{o.n:,} objects {name_coordinates(ax, o, pair)}"
    if gradient is None:
        dots(ax, xy, split)
        legend(ax, split)
    else:
        values = gradient_of(o, gradient)
        gradient_key(ax, graded_dots(ax, xy, values), values.name)
        what += f", shaded by {values.name}"
    write(ax, names, xy)
    return described(ax, f"{what}.")


@draws(PCoA, "pg.pcoa")
def axis_correlations(
    o: PCoA, table: TableLike, axes: Plane = (1, 2), ax: Axes | None = None
) -> Figure:
    """Each column of a table as an arrow to its correlations with two axes.

    Past 30 columns, all but the 12 longest arrows are dots.
    """
    pair, found = coordinate_plane(o, axes), o.correlations(table)
    r = found.to_numpy()[:, pair]
    drawn, constant = longest(r), np.isnan(r[:, 0])
    names = named(r[drawn], found.index[drawn])
    ax = map_axes(axes_for(ax, 720, 420), names, np.array([[-1.12, -1.08], [1.12, 1.08]]))
    ax.add_patch(Circle((0, 0), 1, fill=False, color=GREY))
    arrows(ax, r[drawn], BLUE, width=1.5)
    notes = [f"Constant, so not drawn: {constant.sum():,} columns"] * bool(constant.any())
    if len(drawn) < (~constant).sum():
        dots(ax, r[~constant], color=PALE, zorder=1)
        notes.append(f"Arrows for the {len(drawn)} longest of {len(r):,}")
    x, y = o.components[pair]
    ax.set(xlabel=f"correlation with {x}", ylabel=f"correlation with {y}", title="\n".join(notes))
    if len(names) > 8:
        write_around_circle(ax, names)
    else:
        write(ax, names, r[drawn], r[drawn])
    what = f"The correlations of {len(r):,} columns with {x} and {y}"
    return described(ax, ". ".join([what, *notes]) + ".")


@draws(PCoA, "pg.pcoa")
def signed_scree(o: PCoA, ax: Axes | None = None) -> Figure:
    """The eigenvalues as bars, the negative ones below the line.

    Of many, it shows both ends. After `axes=k`, it shows those k and the lowest.
    """
    ax, lam = axes_for(ax, 720, 320), np.append(o.lam, o.rest)
    places, note = np.arange(o.n), ""
    if o.limit is not None:
        lam = np.append(o.lam[:BARS_AT_EACH_END], o.lowest)
        places = np.append(places[: len(lam) - 1], o.n - 1)
    elif o.n > 2 * BARS_AT_EACH_END:
        places = np.r_[:BARS_AT_EACH_END, o.n - BARS_AT_EACH_END : o.n]
        lam = lam[places]
    skips = np.diff(places, prepend=-1) > 1
    at = np.arange(len(lam)) + skips.cumsum()
    ax.bar(at, lam, color=np.where(lam < 0, RED, BLUE))
    ax.axhline(0, color=GREY, linewidth=1)
    ticks = np.arange(len(lam))[::-1][:: -(-len(lam) * len(str(o.n)) // 42)]
    ax.set_xticks(at[ticks], places[ticks] + 1)
    if skips.any():
        ax.axvline(at[skips][0] - 1, color=GREY, linestyle=":")
        note = f"{o.n - len(lam):,} more lie at the dotted line"
    ax.set(xlabel="eigenvalue number", ylabel="eigenvalue", title=note)
    ax.use_sticky_edges = False  # leave room under bars that barely dip
    what = f"Bars for {len(lam)} of the {o.n:,} eigenvalues, {(lam < 0).sum()} of them negative."
    return described(ax, what)


def pairs_of_objects(n: int) -> tuple[Array, Array]:
    """Every pair, or a seeded sample if there are too many to draw."""
    if n * (n - 1) // 2 <= MOST_PAIRS:
        return np.triu_indices(n, 1)
    rng = np.random.default_rng(0)
    i = rng.integers(n, size=MOST_PAIRS)
    return i, (i + rng.integers(1, n, size=MOST_PAIRS)) % n


@draws(PCoA, "pg.pcoa")
def shepard(o: PCoA, k: int = 2, ax: Axes | None = None) -> Figure:
    """Each pair's distance on the first k axes against its given, uncorrected distance."""
    if not isinstance(k, int | np.integer) or not 1 <= k <= len(o.lam):
        raise DataError(f"Cannot measure on {k!r} axes: choose from 1 to {len(o.lam)}.")
    ax, (first, second) = axes_for(ax, 480, 380), pairs_of_objects(o.n)
    given = distance_between(o.given.A, first, second)
    mapped = np.sqrt(sum((y[first] - y[second]) ** 2 for y in o.Y.T[:k]))
    top = 1.05 * max(given.max(), mapped.max())
    ax.plot([0, top], [0, top], color=GREY, linewidth=1)
    dots(ax, np.c_[given, mapped])
    where = "the first axis" if k == 1 else f"the first {k} axes"
    ax.set(xlim=(0, top), ylim=(0, top), aspect="equal")
    ax.set(xlabel="given distance", ylabel=f"distance on {where}")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5))
    count = o.n * (o.n - 1) // 2
    what = f"{count:,} pairs" if count == len(given) else f"{len(given):,} of {count:,} pairs"
    ax.set_title(what)
    return described(ax, f"Shepard diagram of {what}: distances on {where} against the given.")


@draws(PCA, "pg.pca")
def pca_over_pcoa(fit: PCA, o: PCoA, axes: Plane = (1, 2), ax: Axes | None = None) -> Figure:
    """A PCA's scores as dots, and a PCoA's coordinates as rings, reflected to agree with them."""
    if not isinstance(o, PCoA):
        raise DataError("pca_over_pcoa takes the result of pg.pca, and then that of pg.pcoa.")
    pair = plane(fit, axes)
    scores = o.rows_of(fit.scores).to_numpy()[:, pair]
    xy = reflected(o.Y[:, coordinate_plane(o, (pair[0] + 1, pair[1] + 1))], scores)
    ax, size = map_axes(ax, [], scores, xy), dot_size(o.n)
    kinds = [Group("PCA", slice(None), BLUE, "o"), Group("PCoA", slice(None), ORANGE, "o")]
    dots(ax, scores, kinds[:1], markersize=0.7 * size)
    dots(ax, xy, kinds[1:], markersize=1.7 * size, fillstyle="none", markeredgewidth=size / 4)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    gap = np.hypot(*(xy - scores).T).max()
    verdict = "They coincide" if gap < 1e-8 * np.abs(scores).max() else f"Up to {gap:.3g} apart"
    ax.set_title(verdict)
    return described(ax, f"PCoA rings over {o.n:,} scores {name_plane(ax, fit, pair)}. {verdict}.")
