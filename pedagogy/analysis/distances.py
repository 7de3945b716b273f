"""How far apart the rows of a table are, in six senses."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from pedagogy.analysis.moments import MAX_ORDER
from pedagogy.analysis.results import Locked, traced
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.distances import (
    absolute_differences,
    pairwise,
    presence,
    root_shares,
    unit_rows,
)
from pedagogy.tables import names as hints
from pedagogy.tables.roles import Roles, transformed, validate
from pedagogy.tables.square import refuse_matrix
from pedagogy.tables.transforms import TransformName, refuse_empty_rows
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame, cells_at, one_of
from pedagogy.wording import Sentence, listing

MetricName = Literal["euclidean", "manhattan", "braycurtis", "jaccard", "hellinger", "chord"]


class Metric(NamedTuple):
    name: str
    in_scipy: str
    prepare: Callable[[Array], Array] = np.asarray  # what is done to each row first
    abundances: bool = False  # negative values mean nothing to it
    relative: bool = False  # it divides by the size of a row, so no row may be empty

    @property
    def title(self) -> str:
        return _(self.name)


METRICS: dict[MetricName, Metric] = {
    "euclidean": Metric(N_("Euclidean"), "euclidean"),
    "manhattan": Metric(N_("Manhattan"), "cityblock"),
    "braycurtis": Metric(N_("Bray–Curtis"), "braycurtis", abundances=True, relative=True),
    "jaccard": Metric(N_("Jaccard"), "jaccard", presence, abundances=True, relative=True),
    "hellinger": Metric(N_("Hellinger"), "euclidean", root_shares, abundances=True, relative=True),
    "chord": Metric(N_("Chord"), "euclidean", unit_rows, relative=True),
}
DOMINATES = {
    "dominates-differences": N_(
        "{name} dominates the distances, with {share:.1%} of the differences between rows"
    ),
    "dominates-total": N_("{name} dominates the distances, with {share:.1%} of the table's total"),
}


@dataclass(frozen=True, eq=False)
class Comparison(Locked):
    """Where a distance matrix came from."""

    metric: MetricName
    X: Array
    roles: Roles

    def describe(self, most: int = 12) -> list[str]:
        name = _("Distance: {name}").format(name=METRICS[self.metric].title)
        lines = [Sentence(name, id="distance"), *self.roles.describe(most, projected=False)]
        if hints.TAXA.fullmatch(str(self.roles.individuals.name)):
            text = _("The rows are taxa. To compare the samples instead, analyse table.T")
            lines.append(Sentence(text, id="rows-are-taxa"))
        return [*lines, *self.dominance]

    @property
    def dominance(self) -> list[str]:
        """A line on the column, if there is one, that outweighs the others."""
        p = self.X.shape[1]
        # Of two columns 80%, and of up to eight a half; of more, four times an even share.
        limit = np.clip(4 / p, 0.25, 0.5) if p > 2 else 1.6 / p
        for whole, weight in self.weights.items():
            if (share := weight / (weight.sum() or 1)).max() > limit * (1 + 1e-9):
                name = self.roles.variables[share.argmax()]
                return [
                    Sentence(_(DOMINATES[whole]).format(name=name, share=share.max()), id=whole)
                ]
        return []

    @cached_property
    def weights(self) -> dict[str, Array]:
        """What each column adds to the distances of all the pairs, and to the table's total."""
        metric = METRICS[self.metric]
        Y = metric.prepare(self.X) * 1.0
        squared = metric.in_scipy == "euclidean"
        found = {"dominates-differences": Y.var(axis=0) if squared else absolute_differences(Y)}
        if metric.relative and self.metric != "jaccard":  # these divide by the size of a row
            found["dominates-total"] = np.abs(self.X).sum(axis=0)
        return found


def distances(
    table: TableLike,
    metric: MetricName = "euclidean",
    profile: Labels = None,
    missing: Missing = "error",
    supplementary: Labels = None,
    active: Labels = None,
    transform: TransformName = None,
) -> pd.DataFrame:
    """The distance between every two rows of a table.

    `metric` is "euclidean", "manhattan", "braycurtis", "jaccard" (on presence), "hellinger" or
    "chord". True and False count as 1 and 0. The other options are those of `pca`, except that
    supplementary rows are simply left out. The corner of the result names whatever was left out.

    >>> distances([[0, 0], [3, 4], [3, 0]], "manhattan")
         1    2    3
    1  0.0  7.0  3.0
    2  7.0  0.0  4.0
    3  3.0  4.0  0.0
    """
    one_of("metric", metric, METRICS)
    refuse_many_objects(len(as_frame(table)))
    refuse_matrix(table)
    X, roles = validate(table, profile, supplementary, missing, active, presences=True)
    X, roles = transformed(X, roles, transform)
    refuse_unfit(X, roles, METRICS[metric])
    D = between_rows(X, metric)
    labelled = roles.by_individual(D, roles.individuals.to_flat_index().rename(left_out(roles)))
    return traced(labelled, Comparison(metric, X.copy(), roles), "distances")


def between_rows(X: Array, name: MetricName) -> Array:
    metric = METRICS[name]
    return pairwise(metric.prepare(X), metric.in_scipy)


def left_out(roles: Roles) -> str | None:
    """What the corner of the distance matrix says."""
    onlookers = [] if roles.supplementary is None else roles.supplementary.index
    columns = roles.profile.columns
    rows = [*onlookers, *roles.summaries, *roles.wordy, *roles.dropped]
    if not rows:
        return _("left out: {columns}").format(columns=listing(columns)) if len(columns) else None
    text = ngettext("left out: row {rows}", "left out: rows {rows}", len(rows))
    if len(columns):
        text = ngettext(
            "left out: {columns}; row {rows}", "left out: {columns}; rows {rows}", len(rows)
        )
    return text.format(columns=listing(columns), rows=listing(rows))


def refuse_unfit(X: Array, roles: Roles, metric: Metric) -> None:
    """Refuse a table for which this distance is not defined."""
    rows, size = roles.individuals, np.abs(X).max(axis=1)
    if rows.has_duplicates:
        message = _("More than one row is called {names}. Give each its own label.")
        twins = listing(rows[rows.duplicated()].unique())
        raise DataError(message.format(names=twins), id="twin-rows")
    if metric.abundances:
        refuse_non_abundances(X, roles, metric)
    if metric.relative:
        refuse_empty_rows(X, rows)
    judged = size if metric.relative else np.where(size == size.max(), size, 0)
    if (extreme := (judged > 1e100) | (judged > 0) & (judged < 1e-100)).any():
        message = ngettext(
            "The values in row {rows} are too large or too small to square. Change their unit.",
            "The values in rows {rows} are too large or too small to square. Change their unit.",
            extreme.sum(),
        )
        raise DataError(message.format(rows=listing(rows[extreme])), id="extreme-values")


def refuse_non_abundances(X: Array, roles: Roles, metric: Metric) -> None:
    if roles.transform and roles.transform.name in ("log", "standardize"):
        message = _(
            "The {name} distance is for abundances, where 0 means absent, and "
            "transform={transform!r} moves the 0. Use 'log1p' or 'sqrt', or another distance."
        ).format(name=metric.title, transform=roles.transform.name)
        raise DataError(message, id="transform-moves-zero")
    if (negative := X < 0).any():
        cells = cells_at(negative, pd.DataFrame(X, roles.individuals, roles.variables))
        message = _(
            "The {name} distance is for abundances, but there are negative values at {cells}. "
            'Correct them, or use "euclidean" or "manhattan".'
        )
        raise DataError(message.format(name=metric.title, cells=cells), id="negative-abundance")


def refuse_many_objects(n: int, limit: int = MAX_ORDER, job: str | None = None) -> None:
    """`job` is the subject of the sentence, already translated."""
    if n > limit:
        message = _("{job} takes up to {limit:,} objects, not {n:,}. Analyse a sample.")
        job = job or _("A distance matrix")
        raise DataError(message.format(job=job, limit=limit, n=n), id="too-many-objects")
