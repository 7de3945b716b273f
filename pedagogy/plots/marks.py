"""What figures are made of: groups of dots, arrows and segments."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.plots.style import BLUE, COLOURS, GREY, INK, MARKERS, RED
from pedagogy.tables.bystanders import MOST_GROUPS
from pedagogy.tables.groups import group_codes

MOST_LABELS = 60
# From pale to dark, stopping short of a yellow that would vanish on white.
SHADES = ListedColormap(colormaps["viridis"](np.linspace(0.93, 0, 40)))


class Group(NamedTuple):
    name: str
    members: Array | slice
    colour: str
    marker: str


def grouping(groups: Any, profile: pd.DataFrame, numbered: int) -> list[Group]:
    """Split the rows by a profile variable's name, or by one value for each row."""
    if groups is None:
        return [Group("", slice(None), BLUE, "o")]
    codes, names = group_codes(groups, profile, numbered)
    if len(names) > MOST_GROUPS:
        message = ngettext(
            "{n} group cannot be told apart; the limit is {limit}.",
            "{n} groups cannot be told apart; the limit is {limit}.",
            len(names),
        )
        raise DataError(message.format(n=len(names), limit=MOST_GROUPS), id="too-many-groups")
    found = [
        Group(str(name), codes == i, COLOURS[i % len(COLOURS)], MARKERS[i % len(MARKERS)])
        for i, name in enumerate(names)
    ]
    return [*found, Group(_("unknown"), codes < 0, GREY, "x")] if (codes < 0).any() else found


def first_grouping(profile: pd.DataFrame) -> Any:
    """The first categorical profile variable with few enough groups to draw, if there is one."""
    categorical = profile.select_dtypes(exclude="number")
    limit = min(MOST_GROUPS, len(profile) - 1)
    return next((name for name, v in categorical.items() if 1 < v.nunique() <= limit), None)


def dot_size(n: int) -> float:
    return float(np.clip(18 / n**0.25, 1, 8))


def dots(ax: Axes, xy: Array, groups: Sequence[Group] = (), **look: Any) -> list[Line2D]:
    """One run of markers for each group. `plot` stamps them far faster than `scatter` would."""
    base = {"linestyle": "", "markersize": dot_size(len(xy)), "alpha": 1 if len(xy) < 99 else 0.7}
    drawn = []
    for name, members, colour, marker in groups or [Group("", slice(None), BLUE, "o")]:
        own = {"color": colour, "marker": marker, "markeredgewidth": float(marker == "x")}
        style: dict[str, Any] = base | own | look
        drawn += ax.plot(*xy[members].T, label=name, **style)
    return drawn


def keys(groups: Sequence[Group]) -> list[Line2D]:
    """What a legend shows for the groups that have a name."""
    return [
        Line2D([], [], linestyle="", color=g.colour, marker=g.marker, label=g.name)
        for g in groups
        if g.name
    ]


def segments(ax: Axes, starts: Array, ends: Array, **look: Any) -> Line2D:
    """Many straight segments as one broken line, which is quick to draw."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends))
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    style: dict[str, Any] = {"color": GREY, "linewidth": 1}
    return ax.plot(*path.T, **style | look)[0]


def arrows(ax: Axes, tips: Array, color: Any = INK, width: float = 2, **look: Any) -> Any:
    """Arrows from the origin, `width` pixels thick, in one artist whose U and V are the tips."""
    tips = np.atleast_2d(tips)
    scaling: dict[str, Any] = {"angles": "xy", "scale_units": "xy", "scale": 1, "units": "inches"}
    zeros = np.zeros(len(tips))
    look = {"headwidth": 4.5, "zorder": 3, "color": color, "width": width / 100} | look
    return ax.quiver(zeros, zeros, *tips.T, **scaling, **look)


def dashed_arrows(ax: Axes, tips: Array) -> Line2D:
    """Arrows for variables that only look on. The heads point true if the scales are equal."""
    for x, y in tips:
        head = Path([(0, 0), (-1, 0.42), (-0.85, 0), (-1, -0.42), (0, 0)], closed=True)
        marker = MarkerStyle(head, transform=Affine2D().rotate(np.arctan2(y, x)))
        ax.plot(x, y, marker=marker, markersize=15, markeredgewidth=0, color=RED, zorder=3)
    return segments(ax, np.zeros(2), tips, color=RED, linestyle="--", linewidth=1.5, zorder=3)


def ellipse_outline(S: Array, radius: float) -> Array:
    """The points `radius` standard deviations from the origin, for a 2 × 2 covariance matrix."""
    lam, u = eigenpairs(S)
    angle = np.linspace(0, 2 * np.pi, 121)
    return radius * np.c_[np.cos(angle), np.sin(angle)] * np.sqrt(lam.clip(min=0)) @ u.T
