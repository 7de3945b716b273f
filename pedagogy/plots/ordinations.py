"""The map of a PCoA, with groups, a gradient and arrows for columns."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.plots.cloud import Cloud, left_out_notes, round_stretch, solid_arrows
from pedagogy.plots.labels import variable_label
from pedagogy.plots.marks import dashed_arrows, grouping
from pedagogy.plots.names import Name, arrow_names, longest
from pedagogy.plots.planes import Plane, name_plane, plane
from pedagogy.plots.style import INK, RED, draws, result_of
from pedagogy.tables.matching import one_for_each
from pedagogy.tables.validation import known, several
from pedagogy.wording import listing, quoted


@draws(result_of(PCoA, "pg.pcoa"))
def ordination(
    o: PCoA,
    axes: Plane = (1, 2),
    groups: Any = None,
    ax: Axes | None = None,
    *,
    gradient: Any = None,
    labels: bool = True,
    ellipses: bool = False,
    means: bool = False,
    arrows: Any = None,
) -> Figure:
    """The objects on two axes, marked by `groups` or shaded by `gradient`: one value for each.

    `ellipses` and `means` add each group's spread and centre. `arrows` takes a table, a column or
    a list of them. Each arrow points the way in which its column rises fastest across the map, and
    its length is the column's multiple correlation with the two axes.

    After `pg.distances`, `groups` and `arrows` may name columns, and `arrows=True` names all the
    numeric ones. Columns that made the distances (species) are solid, and others (the
    environment) are dashed and red.
    """
    if groups is not None and gradient is not None:
        message = _("Colour can show the groups or the gradient. Give only one of them.")
        raise DataError(message, id="groups-and-gradient")
    pair, source = plane(o, axes), o.given.source
    profile = source.roles.profile if source else pd.DataFrame(index=o.given.labels)
    if isinstance(groups, str) and groups not in profile:
        message = _(
            "This PCoA knows no column {name}. Give one group for each object: table['name']."
        )
        raise DataError(message.format(name=quoted(groups)), id="unknown-groups")
    split = grouping(groups, profile, o.given.numbered)
    cloud = Cloud(o.Y[:, pair], o.given.labels, split, labels, ellipses, means)
    cloud.gradient = None if gradient is None else gradient_of(o, gradient)
    fitted = Fitted(o, pair, chosen_columns(o, arrows))
    panel = cloud.draw(ax, fitted.names, fitted.keys)
    fitted.draw(panel.ax)
    what = ngettext("{n:,} object on {x} and {y}.", "{n:,} objects on {x} and {y}.", o.n)
    said = [what.format(n=o.n, **name_plane(panel.ax, o, pair))]
    if o.correction and o.constant:
        corrected = _("After the {author} correction.")
        said.append(corrected.format(author=o.correction.title()))
    if cloud.gradient is not None:
        said.append(_("Shaded by {name}.").format(name=cloud.gradient.name))
    return panel.finished(" ".join(said), fitted.notes + cloud.notes)


def gradient_of(o: PCoA, gradient: Any) -> pd.Series:
    """One number for each object, from a Series with their labels or a list in their order."""
    name = getattr(gradient, "name", None) or _("gradient")
    given = one_for_each("gradient", gradient, o.given.labels, o.given.numbered)
    values = pd.to_numeric(given.rename(name), errors="coerce").astype(float)
    if (unread := ~np.isfinite(values)).any():
        message = _(
            "The gradient has no number for {objects}. Fill it in or, if it holds categories, "
            "pass it as groups."
        )
        raise DataError(message.format(objects=listing(o.given.labels[unread])), id="bad-gradient")
    return values.set_axis(o.given.labels)


def chosen_columns(o: PCoA, arrows: Any) -> list[pd.DataFrame]:
    """What `arrows=` asks for, as tables with a row for each object."""
    if arrows is None or arrows is False:
        return []
    wanted = [arrows] if is_table(arrows) else several(arrows, pd.Index([]))
    tables = [o.rows_of(item) for item in wanted if is_table(item)]
    names = [item for item in wanted if not is_table(item)]
    return (named_columns(o, names, everything=arrows is True) if names else []) + tables


def is_table(item: object) -> bool:
    return isinstance(item, pd.Series | dict) or getattr(item, "ndim", 0) == 2


def named_columns(o: PCoA, names: list[Any], everything: bool) -> list[pd.DataFrame]:
    """Columns of the table behind the distances: the active ones as they were compared."""
    if not (source := o.given.source):
        message = _(
            "This PCoA was given only distances, so it knows no columns. "
            "Pass the columns themselves: {example}."
        )
        raise DataError(message.format(example="arrows=table[['pH', 'depth']]"), id="no-columns")
    roles = source.roles
    active = pd.DataFrame(source.X, o.given.labels, roles.variables)
    profile = roles.profile.set_axis(o.given.labels)
    if everything:
        numeric = profile.select_dtypes("number").drop(columns=list(roles.aside), errors="ignore")
        names = [*active.columns, *numeric.columns]
    names = known(names, active.columns.append(profile.columns), "column")
    inside = active.loc[:, active.columns.isin(names)]
    return [*([inside] if inside.size else []), *(profile[[n]] for n in profile if n in names)]


def steepest(r: Array, lam: Array) -> Array:
    """Arrows for columns that have correlations r with two axes, whose eigenvalues are λ."""
    # The axes are uncorrelated, so a column's regression on them has slopes bⱼ ∝ rⱼ / √λⱼ ...
    b = r / np.sqrt(lam)
    # ... and its multiple correlation is R = √(r₁² + r₂²).
    return b * (np.hypot(*r.T) / np.maximum(np.hypot(*b.T), np.finfo(float).tiny))[:, None]


class Fitted:
    """The arrows of an ordination: solid for columns that made the distances, dashed for others."""

    def __init__(self, o: PCoA, pair: list[int], tables: list[pd.DataFrame]) -> None:
        self.names: list[Name] = []
        self.keys: list[Line2D] = []
        self.notes: list[str] = []
        self.solid = self.dashed = np.zeros((0, 2))
        if not tables:
            return
        each = [o.correlations(table).iloc[:, pair] for table in tables]
        labels = np.array(
            [
                variable_label(name, table, unit=False)
                for table, found in zip(tables, each, strict=True)
                for name in found.index
            ]
        )
        r, source = pd.concat(each), o.given.source
        tips = steepest(r.to_numpy(), o.lam[pair])
        other = ~r.index.isin(source.roles.variables) if source else np.zeros(len(r), bool)
        solid, dashed = (np.flatnonzero(kind)[longest(tips[kind])] for kind in (~other, other))
        if len(drawn := np.r_[solid, dashed]):
            stretch = round_stretch(o.Y[:, pair], tips[drawn])
            self.solid, self.dashed = stretch * tips[solid], stretch * tips[dashed]
            note = _("Arrows point to higher values; length = correlation × {stretch:g}")
            self.notes.append(note.format(stretch=stretch))
        self.names += arrow_names(self.dashed, labels[dashed], RED, bold=True)
        self.names += arrow_names(self.solid, labels[solid], INK, bold=True)
        if source and len(solid):
            self.keys.append(Line2D([], [], color=INK, label=_("columns that made the distances")))
        if len(dashed):
            self.keys.append(Line2D([], [], color=RED, linestyle="--", label=_("other columns")))
        self.notes += left_out_notes(r, len(drawn))

    def draw(self, ax: Axes) -> None:
        if len(self.solid):
            solid_arrows(ax, self.solid, INK)
        if len(self.dashed):
            dashed_arrows(ax, self.dashed)
