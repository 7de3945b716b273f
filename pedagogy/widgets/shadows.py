"""The explorer of a cloud in three dimensions, and of the flat shadows that it casts."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes

from pedagogy.analysis.moments import Moments, moments
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.pca import shares
from pedagogy.plots.marks import segments
from pedagogy.plots.style import GREEN, GREY, INK, PALE, styled
from pedagogy.tables.datasets import penguins
from pedagogy.tables.validation import Missing, TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import surface
from pedagogy.widgets.scenes import bars, panels, people, tags, write
from pedagogy.widgets.subjects import individuals, some, variables

CORNERS = np.array(list(product([-1, 1], repeat=3)))
EDGES = np.argwhere(np.triu((CORNERS[:, None] != CORNERS).sum(axis=2) == 1))


def three_columns(table: TableLike, missing: Missing) -> Moments:
    """The first three active variables: by default, three of the penguins of 2009, standardised."""
    if table is None:
        birds = penguins().dropna(subset="bill_len")
        chosen = birds.loc[
            birds["year"].astype(int) == 2009, ["flipper_len", "bill_dep", "bill_len"]
        ]
        return moments(chosen, transform="standardize")
    m = moments(table, missing=missing)
    if m.p < 3 or not m.s[:3].any():
        message = _("This picture needs three numeric columns, which must not all be constant.")
        raise DataError(message, id="three-numeric-columns")
    return moments(table, missing=missing, profile=[*m.variables[3:]]) if m.p > 3 else m


def view(turn: float, tilt: float) -> Array:
    """Three perpendicular directions, as columns: across, up, and towards the eye."""
    a, b = np.radians([turn, tilt])
    across = np.array([np.cos(a), np.sin(a), 0])
    towards = np.array([np.sin(a) * np.cos(b), -np.cos(a) * np.cos(b), np.sin(b)])
    return np.c_[across, np.cross(towards, across), towards]


def looking_along(line: Array, turn: float) -> dict[str, float]:
    """The turn and tilt that look along a line, from whichever end is the nearer."""
    ends = [(np.arctan2(x, -y), np.arcsin(np.clip(z, -1, 1))) for x, y, z in (line, -line)]
    nearer = min(np.degrees(ends), key=lambda angles: abs(angles[0] - turn))
    return {"turn": round(nearer[0]), "tilt": round(nearer[1])}


def wire_box(ax: Axes, corners: Array) -> None:
    """The box around the cloud, whose nearer edges are darker: the only sign of depth."""
    starts, ends = corners[EDGES.T]
    far = (corners[:, 2].argmin() == EDGES).any(axis=1)
    segments(ax, starts[far, :2], ends[far, :2], color=PALE, linestyle="--", zorder=0)
    segments(ax, starts[~far, :2], ends[~far, :2], color=GREY, zorder=1)


@styled
def widest_shadow(table: TableLike = None, missing: Missing = "error") -> Explorer:
    """Turn a cloud of three variables, and find the view of it that keeps the most variance."""
    m = three_columns(table, missing)
    points, who, (lam, u) = some(m.Xc), individuals(m), eigenpairs(m.S)
    low, high = points.min(axis=0), points.max(axis=0)
    middle, half = (low + high) / 2, (high - low) / 2
    reach = 1.04 * float(np.linalg.norm(half)) or 1
    figure, (front, side, meter) = panels(1, 1, 0.3)
    for ax, title in (front, _("The shadow: drag to turn it")), (side, _("Seen from one side")):
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), xticks=[], yticks=[])
        ax.set(aspect="equal", title=title)
        ax.spines[:].set(visible=True, color=PALE)
    side.axvline(0, color=GREEN, linewidth=1.5)
    side.set_xlabel(_("distance from the shadow's plane is lost"))
    meter.set(xlim=(-0.5, 0.5), xticks=[], ylim=(0, 100), ylabel=_("variance kept (%)"))
    names = tags(figure, m.variables, variables(m, unit=True))

    def draw(turn: int, tilt: int) -> str:
        V = view(turn, tilt)
        seen, kept = (points - middle) @ V, (V.T @ m.S @ V).diagonal()[:2].sum()
        wire_box(front, CORNERS * half @ V)
        people(front, seen[:, :2], who)
        for name, tip in zip(names, np.diag(half) @ V, strict=True):
            segments(front, np.zeros(2), tip[:2], color=INK, linewidth=1.5, zorder=3)
            write(front, tip[:2], name, weight="bold", va="bottom", zorder=4)
        people(side, np.c_[points @ V[:, 2], seen[:, 1]].clip(-reach, reach), who)
        bars(meter, [100 * kept / m.S.trace()], [0], color=GREEN)

        def turned(dx: float, dy: float) -> dict[str, float]:
            around = (turn - 90 * dx / reach + 180) % 360 - 180
            return {"turn": around, "tilt": tilt - 90 * dy / reach}

        surface(front, turned, _("Drag to turn the cloud"))
        said = [_("This shadow keeps {kept:.1%} of the variance.").format(kept=kept / m.S.trace())]
        if kept / m.S.trace() > shares(lam)[:2].sum() - 5e-4:
            said.append(_("No other keeps more: this is the plane of the first two components."))
        return " ".join(said)

    explorer = Explorer(
        figure,
        draw,
        _("A cloud of three variables from the front and the side, and the variance in view."),
        turn=slider(_("turn (°)"), -180, 180, 50, width=320),
        tilt=slider(_("tilt (°)"), -90, 90, -15, width=280),
    )
    explorer.add_button(_("Show the widest"), lambda turn, tilt: looking_along(u[:, 2], turn))
    return explorer
