"""What there is to say about a PCoA."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import is_matrix
from pedagogy.analysis.distances import METRICS, Comparison
from pedagogy.analysis.pcoa import PCoA
from pedagogy.export.blocks import Block, Table
from pedagogy.export.findings import MOST_NAMED, MOST_ORDER, Findings, means_table
from pedagogy.export.methods import earlier_standardising, preparation, variables_used
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths.pcoa import squared_distances
from pedagogy.plots.circles import axis_correlations
from pedagogy.plots.coordinates import shepard, signed_scree
from pedagogy.plots.ordinations import ordination
from pedagogy.plots.planes import plane
from pedagogy.tables.roles import with_labels_as_categories
from pedagogy.wording import Sentence, decimal

GIVEN = {
    "distances": N_(
        "Principal coordinates were computed from given distances between {n:,} objects."
    ),
    "similarities": N_(
        "Principal coordinates were computed from given similarities between {n:,} objects."
    ),
}
CORRECTED = {
    "lingoes": N_(
        "The Lingoes correction found the constant {constant} and added twice that to each "
        "squared distance."
    ),
    "cailliez": N_(
        "The Cailliez correction found the constant {constant} and added it to each distance."
    ),
}


class PCoAFindings(Findings):
    result: PCoA
    title = N_("Principal coordinates analysis")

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
    def environment(self) -> pd.DataFrame:
        """The other columns that can be correlated with the axes."""
        others = self.groups_apart.select_dtypes(["number", "bool"], exclude="timedelta")
        return others.loc[:, np.isfinite(others.to_numpy(float, na_value=np.nan)).all(axis=0)]

    @property
    def measured(self) -> pd.DataFrame:
        return pd.concat([self.analysed, self.environment], axis=1)

    @property
    def fitted(self) -> list[pd.DataFrame]:
        """The columns that the map has arrows for. Given distances have no known profile."""
        source, tables = self.result.given.source, []
        if self.arrows == "all":
            tables.append(self.analysed if source else self.environment)
        if self.arrows and source:  # but none for a year, a label or a total
            tables.append(self.environment.drop(columns=[*source.roles.aside], errors="ignore"))
        return [table for table in tables if not table.empty]

    @property
    def k(self) -> int:
        return self.kept or min(2, len(self.result.lam))

    @property
    def shares(self) -> pd.Series:
        return self.result.shares

    @property
    def spectrum(self) -> Table:
        o = self.result
        found = o.eigenvalues if o.limit is None else pd.Series(o.lam, o.components)
        return self.spectrum_of(found, o.share_label())

    def held_wording(self) -> str:
        if self.result.constant:
            return ngettext(
                "The analysis kept {k:,} axis, with {share} of the sum of the positive "
                "eigenvalues after the correction.",
                "The analysis kept {k:,} axes, with {share} of the sum of the positive "
                "eigenvalues after the correction.",
                self.k,
            )
        return ngettext(
            "The analysis kept {k:,} axis, with {share} of the sum of the positive eigenvalues.",
            "The analysis kept {k:,} axes, with {share} of the sum of the positive eigenvalues.",
            self.k,
        )

    # The sections

    def adequacy(self) -> Iterator[Block]:
        o = self.result
        yield o.describe_correction()
        yield from o.describe_negatives() or [_("No eigenvalue is negative, beyond rounding.")]
        yield _(
            "The nearer the points lie to the line, the better the kept axes hold the distances."
        )
        yield self.draw(shepard, o, self.k)

    def retention(self) -> Iterator[Block]:
        yield self.held()
        yield self.draw(signed_scree, self.result)
        yield self.spectrum

    def map(self) -> Iterator[Block]:
        yield self.draw_map(ordination, means=self.outlined, arrows=self.fitted or None)
        if not self.brief:
            Y = self.result.coordinates.iloc[:, : self.k]
            yield Table("coordinates", _("Coordinates"), Y, decimal)

    def points(self) -> pd.DataFrame:
        return self.result.coordinates.iloc[:, plane(self.result, self.axes)]

    def meaning(self) -> Iterator[Block]:
        o, measured = self.result, self.measured
        Y = o.coordinates.iloc[:, : self.k]
        if measured.empty:
            yield _("A PCoA has no loadings. Name each axis from the objects at its two ends.")
            text = _("{axis} runs from {lowest} to {highest}.")
            yield [
                text.format(axis=axis, lowest=y.idxmin(), highest=y.idxmax())
                for axis, y in Y.iloc[:, :MOST_NAMED].items()
            ]
            yield from self.caution()
        else:
            r = o.correlations(measured).iloc[:, : self.k]
            yield self.in_words(r)
            yield from self.caution()
            yield self.draw(axis_correlations, o, measured, self.axes)
            yield Table("correlations", _("Correlations with the axes, which are not loadings"), r)
        if not self.brief:
            yield from means_table(Y, self.groups_apart)

    # The methods

    def source(self) -> Iterator[str]:
        o = self.result
        if source := o.given.source:
            text = _(
                "Principal coordinates were computed from the {metric} distances between {n:,} "
                "objects."
            )
            yield Sentence(text.format(metric=METRICS[source.metric].title, n=o.n), source.metric)
            yield from variables_used(source.roles.variables)
        else:
            yield Sentence(_(GIVEN[o.given.kind]).format(n=o.n), o.given.kind)

    def procedure(self) -> Iterator[str]:
        o = self.result
        if source := o.given.source:
            yield from preparation(source.roles)
            yield from scaling(source)
            yield from map(with_full_stop, source.dominance)
        yield self.correction()
        yield from map(with_full_stop, o.describe_negatives()[:1])
        if o.limit == len(o.lam):
            text = ngettext(
                "The solution was limited to {k:,} axis.",
                "The solution was limited to {k:,} axes.",
                o.limit,
            )
            yield Sentence(text.format(k=o.limit), "limited")
        yield self.held()

    def correction(self) -> Sentence:
        o = self.result
        if not o.correction:
            return Sentence(_("No correction was applied."), "uncorrected")
        if not o.constant:
            return Sentence(_("No correction was needed."), "needless-correction")
        text = _(CORRECTED[o.correction]).format(constant=decimal(o.constant))
        return Sentence(text, o.correction)

    # The workbook

    def tables(self) -> dict[str, pd.DataFrame]:
        o, spectrum = self.result, self.spectrum.frame
        if o.limit is None:
            for over in ("trace", "absolute"):
                spectrum[f"{o.share_label(over)} %"] = 100 * o.explained(over)
        found = {"eigenvalues": spectrum, "coordinates": o.coordinates.iloc[:, : self.kept]}
        if not self.measured.empty:
            found["correlations"] = o.correlations(self.measured).iloc[:, : self.kept]
        found["groups"] = self.groups_apart
        if o.n <= MOST_ORDER:
            D = np.sqrt(squared_distances(o.given.A).clip(min=0))  # before any correction
            found["distances"] = pd.DataFrame(D, o.given.labels, o.given.labels)
            found |= {"similarities": o.similarities, "centered": o.centered}
        return found


def with_full_stop(line: str) -> Sentence:
    """A line of a summary, as a sentence of a paragraph."""
    return Sentence(f"{line}.", getattr(line, "id", ""))


def scaling(source: Comparison) -> Iterator[str]:
    earlier = [*earlier_standardising(source.roles, source.X.mean(axis=0), source.X.std(axis=0))]
    if not source.roles.transform:
        as_given = _("The values were used as given, without scaling.")
        yield from earlier or [Sentence(as_given, "unscaled")]
    if source.metric == "jaccard":
        yield _("The distance counted only whether each value was above 0.")
