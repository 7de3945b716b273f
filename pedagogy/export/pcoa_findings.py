"""What there is to say about a PCoA."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import is_matrix
from pedagogy.analysis.distances import METRICS, Comparison
from pedagogy.analysis.pcoa import PCoA
from pedagogy.export.blocks import Block, Table, counted
from pedagogy.export.findings import (
    MOST_NAMED,
    MOST_ORDER,
    Findings,
    axes_in_words,
    means_table,
    spectrum_table,
)
from pedagogy.export.methods import earlier_standardising, named, preparation
from pedagogy.maths.pcoa import squared_distances
from pedagogy.plots.coordinates import axis_correlations, ordination, shepard, signed_scree
from pedagogy.tables.roles import with_labels_as_categories
from pedagogy.wording import decimal


class PCoAFindings(Findings):
    result: PCoA
    title = "Principal coordinates analysis"

    @cached_property
    def analysed(self) -> pd.DataFrame:
        """The columns that the distances were computed from, if those are known."""
        if not (source := self.result.given.source):
            return pd.DataFrame(index=self.result.given.labels)
        return pd.DataFrame(source.X, self.result.given.labels, source.roles.variables)

    @cached_property
    def profile(self) -> pd.DataFrame:
        """The other columns: those of `table`, unless that is the matrix itself."""
        o = self.result
        if self.table is None or is_matrix(self.table):
            return o.given.source.roles.profile if o.given.source else self.analysed
        table = o.rows_of(self.table)
        others = table.loc[:, ~table.columns.isin(self.analysed.columns)]
        return with_labels_as_categories(others)

    @property
    def groups_apart(self) -> pd.DataFrame:
        """The profile, with codes as categories. Of given distances, it may hold counts too."""
        if self.result.given.source:
            return self.with_categories(self.profile)
        marks = [] if self.marks is None else [self.marks]
        return pd.concat(
            [self.profile.drop(columns=marks), self.with_categories(self.profile[marks])], axis=1
        )

    @property
    def measured(self) -> pd.DataFrame:
        """The columns that can be correlated with the axes."""
        others = self.groups_apart.select_dtypes(["number", "bool"], exclude="timedelta")
        return pd.concat([self.analysed, others.dropna(axis=1)], axis=1)

    @property
    def k(self) -> int:
        return self.kept or min(2, len(self.result.lam))

    @property
    def spectrum(self) -> pd.DataFrame:
        o = self.result
        found = o.eigenvalues if o.limit is None else pd.Series(o.lam, o.components)
        return spectrum_table(found, o.shares)

    @property
    def held(self) -> str:
        o = self.result
        after = " after the correction" if o.constant else ""
        return f"{o.shares.iloc[: self.k].sum():.1%} of the sum of the positive eigenvalues{after}"

    # The sections

    def adequacy(self) -> Iterator[Block]:
        o = self.result
        yield o.describe_correction()
        yield from o.describe_negatives() or ["No eigenvalue is negative, beyond rounding."]
        yield "The nearer the points lie to the line, the better the kept axes hold the distances."
        yield self.draw(shepard, o, self.k, width=460)

    def retention(self) -> Iterator[Block]:
        yield f"Kept: {counted(self.k, 'axis')}, with {self.held}."
        yield self.draw(signed_scree, self.result)
        yield Table("Eigenvalues", self.spectrum, decimal)

    def map(self) -> Iterator[Block]:
        o, groups = self.result, None if self.marks is None else self.profile[self.marks]
        yield self.draw(ordination, o, self.axes, groups, labels=self.labels, width=900)
        if not self.brief:
            yield Table("Coordinates", o.coordinates.iloc[:, : self.k], decimal)

    def meaning(self) -> Iterator[Block]:
        o, measured = self.result, self.measured
        if measured.empty:
            yield "A PCoA has no loadings. Name each axis from the objects at its two ends."
            Y = o.coordinates.iloc[:, : min(self.k, MOST_NAMED)]
            yield [f"{axis} runs from {y.idxmin()} to {y.idxmax()}." for axis, y in Y.items()]
        else:
            r = o.correlations(measured).iloc[:, : self.k]
            yield axes_in_words(r, most=3 if self.brief else 8)
            yield self.draw(axis_correlations, o, measured, self.axes, width=540)
            yield Table("Correlations with the axes, which are not loadings", r)
        if not self.brief:
            yield from means_table(o.coordinates.iloc[:, : self.k], self.groups_apart)

    # The methods

    def sentences(self) -> Iterator[str]:
        o = self.result
        if source := o.given.source:
            yield (
                f"Principal coordinates were computed from the {METRICS[source.metric].title} "
                f"distances between {o.n:,} objects, on "
                f"{named(source.roles.variables, 'variable')}."
            )
            yield from preparation(source.roles, "n", "row")
            yield from scaling(source)
            yield from (f"{line}." for line in source.dominance)
        else:
            given = f"given {o.given.kind} between {o.n:,} objects"
            yield f"Principal coordinates were computed from {given}."
        if o.correction and o.constant:
            what = (
                "twice that to each squared distance"
                if o.correction == "lingoes"
                else "it to each distance"
            )
            yield (
                f"The {o.correction.title()} correction found the constant {decimal(o.constant)} "
                f"and added {what}."
            )
        else:
            yield f"No correction was {'needed' if o.correction else 'applied'}."
        yield from (f"{line}." for line in o.describe_negatives()[:1])
        if o.limit == len(o.lam):
            yield f"The solution was limited to {counted(len(o.lam), 'axis')}."
        yield f"The analysis kept {counted(self.k, 'axis')}, with {self.held}."

    # The workbook

    def tables(self) -> dict[str, pd.DataFrame]:
        o = self.result
        found = {"eigenvalues": self.spectrum, "coordinates": o.coordinates.iloc[:, : self.kept]}
        if o.limit is None:
            for shares in (o.explained("trace"), o.explained("absolute")):
                found["eigenvalues"][f"{shares.name} %"] = 100 * shares
        if not self.measured.empty:
            found["correlations"] = o.correlations(self.measured).iloc[:, : self.kept]
        found["groups"] = self.groups_apart
        if o.n <= MOST_ORDER:
            D = np.sqrt(squared_distances(o.given.A).clip(min=0))  # before any correction
            found["distances"] = pd.DataFrame(D, o.given.labels, o.given.labels)
            found |= {"similarities": o.similarities, "centered": o.centered}
        return {name: table for name, table in found.items() if not table.empty}


def scaling(source: Comparison) -> Iterator[str]:
    earlier = [*earlier_standardising(source.roles, source.X.mean(axis=0), source.X.std(axis=0))]
    if not source.roles.transform:
        yield from earlier or ["The values were used as given, without scaling."]
    if source.metric == "jaccard":
        yield "The distance counted only whether each value was above 0."
