"""The individuals on a plane of components, alone or with the variables' arrows."""

from collections.abc import Hashable
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from pedagogy.analysis.biplot import Scaling, biplot_coordinates, places
from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.maths.moments import center, covariance
from pedagogy.plots.marks import (
    SHADES,
    Group,
    arrows,
    colour_bar,
    dots,
    ellipse_outline,
    grouping,
    legend,
)
from pedagogy.plots.names import Name, longest, map_axes, named, write
from pedagogy.plots.style import GREY, INK, RED, described, draws
from pedagogy.tables.validation import one_of

Plane = tuple[Hashable, Hashable]
SUPPLEMENTARY = Group("supplementary", slice(None), INK, "*")


def plane(fit: PCA, axes: Plane) -> list[int]:
    """The zero-based places of two components."""
    if len(fit.lam) < 2:
        raise DataError("A map needs two components, and this table has rank 1.")
    if len(pair := places(fit, axes)) != 2:
        raise DataError(f"axes={axes!r} must name two components, as in axes=(1, 2).")
    return pair


def axis_name(fit: PCA, j: int) -> str:
    return f"{fit.components[j]} ({fit.explained.iloc[j]:.1%})"


def name_plane(ax: Axes, fit: PCA, pair: list[int]) -> str:
    """Label both axes, and say in words which plane this is."""
    x, y = (axis_name(fit, j) for j in pair)
    ax.set(xlabel=x, ylabel=y)
    return f"on {x} and {y} of the {fit.matrix} PCA"


@draws(PCA, "pg.pca")
def individuals(
    fit: PCA,
    axes: Plane = (1, 2),
    groups: Any = None,
    ax: Axes | None = None,
    *,
    colour: Literal["groups", "cos2"] = "groups",
    ellipses: bool = False,
    means: bool = False,
    labels: bool = True,
) -> Figure:
    """The scores on two components, with any supplementary individuals as stars.

    `groups` names a profile variable to mark the points by; `ellipses` and `means` add each
    group's spread and centre. `colour="cos2"` shows how well the plane represents each point.
    Past 60 individuals, only the outermost are named.
    """
    if pd.api.types.is_list_like(colour):
        raise DataError('colour= is "groups" or "cos2". To colour by a column, pass it as groups=.')
    one_of("colour", colour, ("groups", "cos2"))
    pair = plane(fit, axes)
    cloud = Cloud(fit, pair, groups, ellipses)
    names = cloud.names() if labels else []
    ax = map_axes(ax, names, *cloud.parts)
    quality = fit.individual_cos2.to_numpy()[:, pair].sum(axis=1) if colour == "cos2" else None
    notes = cloud.draw(ax, quality, means)
    ax.set_title(". ".join(notes))
    what = f"{len(cloud.xy):,} individuals {name_plane(ax, fit, pair)}"
    write(ax, names, cloud.xy)
    return described(
        ax, ". ".join([what + ", coloured by cos²" * (colour == "cos2"), *notes]) + "."
    )


@draws(PCA, "pg.pca")
def biplot(
    fit: PCA,
    axes: Plane = (1, 2),
    groups: Any = None,
    ax: Axes | None = None,
    *,
    scaling: Scaling = "correlation",
    stretch: float | None = None,
    ellipses: bool = False,
    labels: bool = True,
) -> Figure:
    """Individuals as points and variables as arrows; see `biplot_coordinates` for `scaling`.

    All arrows are drawn `stretch` times their length, by default about as long as the cloud is
    wide. `labels=False` names only the arrows. Past 30 variables, only the 12 longest are drawn.
    """
    if stretch is not None and not (isinstance(stretch, int | float) and 0 < stretch < np.inf):
        raise DataError(f"stretch={stretch!r} must be a positive number.")
    pair, b = plane(fit, axes), biplot_coordinates(fit, scaling, axes)
    cloud, drawn = Cloud(fit, pair, groups, ellipses, b.c), longest(b.F)
    stretch = stretch or round_stretch(b.G, b.F)
    tips = stretch * b.F[drawn]
    ink = RED if groups is None else INK  # red would pass for one more group
    names = named(tips, fit.spread.variables[drawn], ink, bold=True)
    names += cloud.names() if labels else []
    ax = map_axes(ax, names, *cloud.parts, 1.1 * tips)
    arrows(ax, tips, ink, width=2 if len(tips) < 10 else 1.3)
    notes = [b.name + f"; arrows × {stretch:g}" * (stretch != 1), *cloud.draw(ax)]
    notes += [f"The {len(tips)} longest of {len(b.F):,} arrows"] * (len(tips) < len(b.F))
    ax.set_title("\n".join(notes))
    what = f"{len(b.G):,} individuals and {len(tips)} variables {name_plane(ax, fit, pair)}"
    write(ax, names, cloud.xy, tips)
    return described(ax, ". ".join([what, *notes]) + ".")


def round_stretch(points: Array, tips: Array) -> float:
    """A round factor that brings the longest arrow just short of the farthest point."""
    ratio = np.hypot(*points.T).max() / np.hypot(*tips.T).max() * (1 + 1e-9)
    unit = 10 ** np.floor(np.log10(ratio))
    return float(max(m for m in (1, 2, 3, 5) if m <= ratio / unit or m == 1) * unit)


class Cloud:
    """The individuals as a map draws them: their scores on a plane, divided by `c`."""

    def __init__(
        self, fit: PCA, pair: list[int], groups: Any, ellipses: bool, c: Array | float = 1
    ) -> None:
        self.roles, self.xy = fit.moments.roles, fit.CP[:, pair] / c
        self.groups = grouping(groups, self.roles.profile, self.roles.numbered)
        self.onlookers: pd.DataFrame = fit.supplementary_scores.iloc[:, pair] / c
        self.outlines = [
            (
                g,
                points.mean(axis=0)
                + ellipse_outline(covariance(center(points), fit.moments.ddof), 2),
            )
            for g in self.groups
            if ellipses and len(points := self.xy[g.members]) > 2
        ]

    @property
    def parts(self) -> list[Array]:
        """Everything that the frame must hold."""
        return [np.vstack([self.xy, self.onlookers]), *(line for _, line in self.outlines)]

    def names(self) -> list[Name]:
        extra = named(self.onlookers.to_numpy(), self.onlookers.index, bold=True)
        return extra + named(self.xy, self.roles.individuals)

    def draw(self, ax: Axes, quality: Array | None = None, means: bool = False) -> list[str]:
        """Draw it all, and return a note on each mark that the legend does not explain."""
        groups, notes = self.groups, []
        if quality is None:
            dots(ax, self.xy, groups)
        else:  # colour is taken, so shapes alone tell the groups apart
            groups = [g._replace(colour=GREY) for g in groups]
            dots(ax, self.xy, shaded(groups, quality))
            colour_bar(ax, "cos² on this plane", 1)
        for g, outline in self.outlines:
            ax.plot(*outline.T, color=g.colour if quality is None else GREY, linewidth=1.5)
        notes += ["Ellipses at 2 standard deviations"] * bool(self.outlines)
        if means:
            centres = np.array([self.xy[g.members].mean(axis=0) for g in groups])
            each = [g._replace(members=np.array([i])) for i, g in enumerate(groups)]
            dots(ax, centres, each, markersize=14, markeredgewidth=2, mec=INK, zorder=4)
            notes.append("Large marks are means")
        keys = [g for g in groups if g.name]
        if len(self.onlookers):
            stars = self.onlookers.to_numpy()
            dots(ax, stars, [SUPPLEMENTARY], markersize=13 if len(stars) < 99 else 5)
            keys.append(SUPPLEMENTARY)
        if keys:
            beside = (1 if quality is None else 1.2, 1)
            legend(ax, keys, loc="upper left", bbox_to_anchor=beside)
        return notes


def shaded(groups: list[Group], quality: Array) -> list[Group]:
    """Split groups into runs of one shade each, which `dots` draws far faster than `scatter`."""
    shade = np.nan_to_num(quality * SHADES.N, nan=-1).astype(int).clip(max=SHADES.N - 1)
    runs = []
    for g in groups:
        rows = np.arange(len(quality))[g.members]
        for level in np.unique(shade[rows]):
            colour = GREY if level < 0 else to_hex(SHADES(int(level)))
            runs.append(g._replace(members=rows[shade[rows] == level], colour=colour))
    return runs
