"""The points of a map and the arrows over them: what a PCA's maps and a PCoA's have in common."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, to_hex
from matplotlib.lines import Line2D

from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.moments import center, covariance
from pedagogy.plots.frames import MAP_WIDTH, Frame, map_panel
from pedagogy.plots.keys import ColourBar, Key
from pedagogy.plots.marks import SHADES, Group, arrows, dot_size, dots, ellipse_outline, keys
from pedagogy.plots.names import Name, Names, named
from pedagogy.plots.panel import Panel
from pedagogy.plots.style import GREY, INK, short
from pedagogy.plots.ticks import extra_width
from pedagogy.wording import listing

SUPPLEMENTARY = Group(N_("supplementary"), slice(None), INK, "*")


@dataclass
class Cloud:
    """The individuals on a plane, and how to show them."""

    xy: Array
    names: pd.Index
    groups: list[Group]
    labels: bool
    ellipses: bool
    means: bool = False
    ddof: int = 0
    onlookers: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(np.zeros((0, 2))))
    quality: Array | None = None  # cos², to shade the points by
    gradient: pd.Series | None = None  # or any other number

    @cached_property
    def outlines(self) -> list[tuple[Group, Array]]:
        """An ellipse at two standard deviations for each group that has the points for one."""
        return [
            (g, points.mean(axis=0) + ellipse_outline(covariance(center(points), self.ddof), 2))
            for g in self.groups
            if self.ellipses and len(points := self.xy[g.members]) > 2
        ]

    @property
    def notes(self) -> list[str]:
        """A note on each mark that the legend does not explain."""
        notes = [_("Ellipses at 2 standard deviations")] if self.outlines else []
        return [*notes, _("Large marks are means")] if self.means else notes

    def draw(self, ax: Axes | None, tips: list[Name], more_keys: list[Line2D]) -> Panel:
        """The map, with room for arrows to these tips, and with their names."""
        stars = self.onlookers.to_numpy(dtype=float)
        names = named(stars, self.onlookers.index, bold=True) + named(self.xy, self.names)
        names = tips + names if self.labels else tips
        panel = map_panel(ax, names, MAP_WIDTH + extra_width([g.name for g in self.groups]))
        self.shade(panel)
        if legend := keys(self.mark(panel.ax, stars)) + more_keys:
            Key(panel, legend)
        points = np.vstack([self.xy, stars])
        Frame(panel, Names(panel, names, points), points, *(line for g, line in self.outlines))
        return panel

    def shade(self, panel: Panel) -> None:
        if self.gradient is not None:
            ColourBar(panel, graded_dots(panel.ax, self.xy, self.gradient), str(self.gradient.name))
        elif self.quality is not None:
            dots(panel.ax, self.xy, shaded(self.groups, self.quality))
            ColourBar(panel, ScalarMappable(Normalize(0, 1), SHADES), _("cos² on this plane"))
        else:
            dots(panel.ax, self.xy, self.groups)

    def mark(self, ax: Axes, stars: Array) -> list[Group]:
        """Add the ellipses, the means and the stars, and return the groups for the legend."""
        taken = self.quality is not None or self.gradient is not None  # then shapes tell groups
        groups = [g._replace(colour=GREY) if taken else g for g in self.groups]
        for g, outline in self.outlines:
            ax.plot(*outline.T, color=GREY if taken else g.colour, linewidth=1.5)
        if self.means:
            centres = np.array([self.xy[g.members].mean(axis=0) for g in groups])
            each = [g._replace(members=np.array([i])) for i, g in enumerate(groups)]
            dots(ax, centres, each, markersize=14, markeredgewidth=2, mec=INK, zorder=4)
        if len(stars):
            groups.append(SUPPLEMENTARY._replace(name=_(SUPPLEMENTARY.name)))
            dots(ax, stars, groups[-1:], markersize=13 if len(stars) < 99 else 5)
        return groups


def graded_dots(ax: Axes, xy: Array, gradient: pd.Series) -> Any:
    """Points shaded from pale to dark along a gradient."""
    scale = Normalize(gradient.min(), gradient.max())
    size = dot_size(len(xy)) ** 2
    return ax.scatter(xy[:, 0], xy[:, 1], size, c=gradient, cmap=SHADES, norm=scale, linewidths=0)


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


def solid_arrows(ax: Axes, tips: Array, colour: Any) -> None:
    """Arrows for the variables that made the map: the more there are, the thinner."""
    arrows(ax, tips, colour, width=2 if len(tips) < 10 else 1.3)


def round_stretch(points: Array, tips: Array) -> float:
    """A round factor that brings the longest arrow just short of the farthest point."""
    ratio = np.hypot(*points.T).max() / (np.hypot(*tips.T).max() or 1) * (1 + 1e-9)
    unit = 10 ** np.floor(np.log10(ratio))
    return float(max(m for m in (1, 2, 3, 5) if m <= ratio / unit or m == 1) * unit)


def left_out_notes(tips: pd.DataFrame, drawn: int) -> list[str]:
    """Which of these arrows a map lacks: the shorter of many, and those of constant columns."""
    constant, notes = tips.index[tips.iloc[:, 0].isna()], []
    if drawn < (total := len(tips) - len(constant)):
        note = ngettext(
            "The longest of {total:,} arrows", "The {n} longest of {total:,} arrows", drawn
        )
        notes.append(note.format(n=drawn, total=total))
    if count := len(constant):
        note = ngettext("Constant, so not drawn: {names}", "Constant, so not drawn: {names}", count)
        notes.append(note.format(names=listing(map(short, constant), count, most=2)))
    return notes
