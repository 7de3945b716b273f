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
from pedagogy.maths import Array
from pedagogy.tables import names as hints
from pedagogy.tables.roles import Roles, transformed, validate
from pedagogy.tables.square import refuse_matrix
from pedagogy.tables.transforms import TransformName, refuse_empty_rows, root_shares
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame, cells_at, one_of
from pedagogy.wording import listing

MetricName = Literal["euclidean", "manhattan", "braycurtis", "jaccard", "hellinger", "chord"]


def presence(X: Array) -> Array:
    return X > 0


def unit_rows(X: Array) -> Array:
    # yᵢⱼ = xᵢⱼ / √(Σⱼ x²ᵢⱼ)
    return X / np.linalg.norm(X, axis=1, keepdims=True)


class Metric(NamedTuple):
    title: str
    in_scipy: str
    prepare: Callable[[Array], Array] = np.asarray  # what is done to each row first
    abundances: bool = False  # negative values mean nothing to it
    relative: bool = False  # it divides by the size of a row, so no row may be empty


METRICS: dict[MetricName, Metric] = {
    "euclidean": Metric("Euclidean", "euclidean"),
    "manhattan": Metric("Manhattan", "cityblock"),
    "braycurtis": Metric("Bray–Curtis", "braycurtis", abundances=True, relative=True),
    "jaccard": Metric("Jaccard", "jaccard", presence, abundances=True, relative=True),
    "hellinger": Metric("Hellinger", "euclidean", root_shares, abundances=True, relative=True),
    "chord": Metric("Chord", "euclidean", unit_rows, relative=True),
}


@dataclass(frozen=True, eq=False)
class Comparison(Locked):
    """Where a distance matrix came from."""

    metric: MetricName
    X: Array
    roles: Roles

    def describe(self, most: int = 12) -> list[str]:
        metric = METRICS[self.metric]
        lines = [f"Distance: {metric.title}", *self.roles.describe(most, "Rows left out")]
        if hints.TAXA.fullmatch(str(self.roles.individuals.name)):
            lines.append("The rows are taxa. To compare the samples instead, analyse table.T")
        return lines + self.dominance

    @cached_property
    def dominance(self) -> list[str]:
        """A line on the column, if there is one, that outweighs the others."""
        metric, p = METRICS[self.metric], self.X.shape[1]
        weights = {"differences between rows": differences(metric.prepare(self.X) * 1.0, metric)}
        if metric.relative and self.metric != "jaccard":  # these divide by the size of a row
            weights["table's total"] = np.abs(self.X).sum(axis=0)
        for whole, weight in weights.items():
            share = weight / (weight.sum() or 1)
            # Of two columns 80%, and of up to eight a half; of more, four times an even share.
            if share.max() > (np.clip(4 / p, 0.25, 0.5) if p > 2 else 1.6 / p) * (1 + 1e-9):
                name = self.roles.variables[share.argmax()]
                return [f"{name} dominates the distances, with {share.max():.1%} of the {whole}"]
        return []


def differences(Y: Array, metric: Metric) -> Array:
    """What each column adds to the sum over all pairs of rows, up to a common factor."""
    if metric.in_scipy == "euclidean":
        return Y.var(axis=0)
    # Σ |yᵢ − yₖ|: once sorted, the i-th value is added i − 1 times and subtracted n − i times.
    return np.arange(1 - len(Y), len(Y), 2) @ np.sort(Y - Y[0], axis=0)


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
    from scipy.spatial.distance import pdist, squareform  # slow to import

    metric = METRICS[name]
    return squareform(pdist(np.ascontiguousarray(metric.prepare(X)), metric.in_scipy))


def left_out(roles: Roles) -> str | None:
    onlookers = [] if roles.supplementary is None else roles.supplementary.index
    columns, rows = (
        roles.profile.columns,
        [*onlookers, *roles.summaries, *roles.wordy, *roles.dropped],
    )
    parts = [listing(columns)] * bool(len(columns)) + [f"row {listing(rows)}"] * bool(rows)
    return "left out: " + "; ".join(parts) if parts else None


def refuse_unfit(X: Array, roles: Roles, metric: Metric) -> None:
    """Refuse a table for which this distance is not defined."""
    rows, size = roles.individuals, np.abs(X).max(axis=1)
    if rows.has_duplicates:
        twins = listing(rows[rows.duplicated()].unique())
        raise DataError(f"More than one row is called {twins}. Give each its own label.")
    if metric.abundances and roles.transform and roles.transform.name in ("log", "standardize"):
        raise DataError(
            f"The {metric.title} distance is for abundances, where 0 means absent, and "
            f"transform={roles.transform.name!r} moves the 0. "
            "Use 'log1p' or 'sqrt', or another distance."
        )
    if metric.abundances and (negative := X < 0).any():
        raise DataError(
            f"The {metric.title} distance is for abundances, but there are negative values at "
            f"{cells_at(negative, pd.DataFrame(X, rows, roles.variables))}. "
            'Correct them, or use "euclidean" or "manhattan".'
        )
    if metric.relative:
        refuse_empty_rows(X, rows)
    judged = size if metric.relative else np.where(size == size.max(), size, 0)
    if (extreme := (judged > 1e100) | (judged > 0) & (judged < 1e-100)).any():
        raise DataError(
            f"The values in row {listing(rows[extreme])} are too large or too small to square. "
            "Change their unit."
        )


def refuse_many_objects(n: int, limit: int = MAX_ORDER, job: str = "A distance matrix") -> None:
    if n > limit:
        raise DataError(f"{job} takes up to {limit:,} objects, not {n:,}. Analyse a sample.")
