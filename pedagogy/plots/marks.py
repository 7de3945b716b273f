"""What figures are made of: groups of dots, arrows, segments and labels that keep apart."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import textalloc
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.lines import Line2D

from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.plots.style import BLUE, COLOURS, GREY, INK, MARKERS, short
from pedagogy.tables.bystanders import MOST_GROUPS, as_categories
from pedagogy.tables.matching import one_for_each
from pedagogy.tables.validation import known

MOST_LABELS, ATTEMPTS = 60, 5
# Where a name is tried first: level with its point, it is hardest to take for a neighbour's.
SIDES = ["east", "west", "north", "south", "northeast", "northwest", "southeast", "southwest"]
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
    if not pd.api.types.is_list_like(groups) or isinstance(groups, tuple) and groups in profile:
        values = profile[known([groups], profile.columns, "profile variable")[0]]
    else:
        values = one_for_each("groups", groups, profile.index, numbered)
    codes, names = pd.factorize(as_categories(values), sort=True)
    if len(names) > MOST_GROUPS:
        raise DataError(f"{len(names)} groups cannot be told apart; the limit is {MOST_GROUPS}.")
    found = [
        Group(str(name), codes == i, COLOURS[i % len(COLOURS)], MARKERS[i % len(MARKERS)])
        for i, name in enumerate(names)
    ]
    return found + [Group("unknown", codes < 0, GREY, "x")] * bool((codes < 0).any())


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


def legend(where: Any, groups: Sequence[Group], **place: Any) -> None:
    """Name the groups, on axes or on a figure; to the right of axes unless told otherwise."""
    if groups[0].name:
        keys = [Line2D([], [], linestyle="", color=g.colour, marker=g.marker) for g in groups]
        place = place or {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        where.legend(keys, [short(g.name) for g in groups], handlelength=1, **place)


def colour_bar(ax: Axes, name: str, top: float) -> None:
    """The key to SHADES, from 0 to `top`, as tall as the axes."""
    key = ScalarMappable(Normalize(0, top), SHADES)
    ax.figure.colorbar(key, ax.inset_axes((1.02, 0, 0.025, 1)), label=name)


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


def ellipse_outline(S: Array, radius: float) -> Array:
    """The points `radius` standard deviations from the origin, for a 2 × 2 covariance matrix."""
    lam, u = eigenpairs(S)
    angle = np.linspace(0, 2 * np.pi, 121)
    return radius * np.c_[np.cos(angle), np.sin(angle)] * np.sqrt(lam.clip(min=0)) @ u.T


def outermost(xy: Array, most: int = MOST_LABELS, few: int = 12) -> Array:
    """The rows worth a label: all of a small cloud, and the few farthest points of a large one."""
    if len(xy) <= most:
        return np.arange(len(xy))
    return np.sort(np.argpartition(-np.hypot(*(xy - xy.mean(axis=0)).T), few)[:few])


def label(ax: Axes, xy: Array, names: Sequence[Any], size: int = 11, **options: Any) -> None:
    """Name points without overlap. Call it last: it measures the finished layout.

    `options` go to textalloc, for instance `textcolor`, or `x_lines` and `y_lines` to avoid.
    A name with no free place within reach is left out.
    """
    if not len(xy):
        return
    settle(ax)
    point = ax.figure.dpi / 72  # in pixels
    clearance = 0.3 * size * point  # around the centre of a dot
    settings: dict[str, Any] = {
        "x_scatter": xy[:, 0],
        "y_scatter": xy[:, 1],
        "textsize": size,
        "textcolor": INK,
        "linecolor": GREY,
        "linewidth": 0.7,
        # textalloc measures in fractions of the axes' width.
        "margin": point / ax.bbox.width,
        "min_distance": (clearance + 1.3 * point) / ax.bbox.width,
        "max_distance": 80 * point / ax.bbox.width,
        "nbr_candidates": 160,
        "direction": SIDES,
        "avoid_label_lines_overlap": True,
        "va": "bottom",
        "in_layout": False,
    } | options
    settings["scatter_sizes"] = np.full(len(settings["x_scatter"]), clearance)
    # textalloc serves the names in turn, so those served badly go first in another attempt.
    attempts, urgency = [], -np.arange(len(xy)) / len(xy)
    for _ in range(ATTEMPTS):
        artists, faults = attempt(ax, xy, [short(name) for name in names], urgency, settings)
        attempts.append((faults @ faults, artists))
        if faults.max() < 30:
            break
        urgency = urgency + faults * (faults >= 20)
    for artist in min(attempts, key=lambda tried: tried[0])[1]:
        ax.add_artist(artist)


def attempt(
    ax: Axes, xy: Array, names: list[str], urgency: Array, settings: dict[str, Any]
) -> tuple[list[Artist], Array]:
    """One placement, taken off the axes again, and each name's fault.

    A fault is the leader's length in points, plus fines for running over dots or other names.
    """
    turns = iter(urgency)
    order: dict[str, Any] = {"priority_strategy": lambda *_: next(turns)}
    placed: Any = textalloc.allocate(ax, xy[:, 0], xy[:, 1], names, **settings | order)
    texts, leaders = placed[2:]
    obstacles = ax.transData.transform(np.c_[settings["x_scatter"], settings["y_scatter"]])
    boxes = {text: text.get_window_extent() for text in filter(None, texts)}
    artists, faults = [], np.full(len(xy), 200.0)
    for i, (text, leader) in enumerate(zip(texts, leaders, strict=True)):
        if leader:  # without one, textalloc gave up and left the name on top of others
            ends = ax.transData.transform(leader.get_xydata())
            gap = np.linalg.norm(ends[1] - ends[0]) * 72 / ax.figure.dpi
            covers = boxes[text].count_contains(obstacles) > 0
            others = obstacles[np.linalg.norm(obstacles - ends[1], axis=1) > 8]
            along = np.linspace(ends[0], ends[1], 20)
            crosses = (np.linalg.norm(along[:, None] - others, axis=2) < 4).any()
            strikes = gap > 9 and any(b.count_contains(along[1:]) for b in boxes.values())
            faults[i] = gap + 120 * covers + 30 * crosses + 60 * strikes
            artists += [text, leader] if gap > 5 else [text]  # a stub would pass for a minus sign
    for artist in filter(None, [*texts, *leaders]):
        artist.remove()
    return artists, faults


def settle(ax: Axes) -> None:
    """Lay the figure out, so that sizes in pixels can be read off it."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
