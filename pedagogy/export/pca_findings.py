"""What there is to say about a PCA."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

import pandas as pd

from pedagogy.analysis.adequacy import KMO, Bartlett, bartlett, kmo
from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.retention import Retention, retention
from pedagogy.export.blocks import Block, Table, counted
from pedagogy.export.findings import (
    MOST_ORDER,
    Findings,
    axes_in_words,
    means_table,
    or_reason,
    spectrum_table,
)
from pedagogy.export.methods import earlier_standardising, named, preparation
from pedagogy.plots.data import heatmap
from pedagogy.plots.maps import biplot
from pedagogy.plots.retention import scree
from pedagogy.plots.variables import correlation_circle
from pedagogy.wording import decimal, listing

MOST_LISTED = 60  # individuals
RULES_IN_WORDS = {
    "parallel": "The rule was to keep those that beat chance in parallel analysis, and at least 1.",
    "mean": "The rule was to keep eigenvalues not below their mean.",
}


class PCAFindings(Findings):
    result: PCA
    title = "Principal component analysis"

    @property
    def has_rows(self) -> bool:
        return isinstance(self.result.spread, Moments)

    @property
    def profile(self) -> pd.DataFrame:
        return self.result.moments.roles.profile if self.has_rows else pd.DataFrame()

    @property
    def k(self) -> int:
        return self.kept or self.verdicts.suggested.kept or 1

    @cached_property
    def kmo(self) -> KMO | str:
        return or_reason("KMO was not computed", kmo, self.result)

    @cached_property
    def bartlett(self) -> Bartlett | str:
        return or_reason("Bartlett's test was not computed", bartlett, self.result)

    @cached_property
    def verdicts(self) -> Retention:
        return retention(self.result)

    @property
    def categorised(self) -> PCA:
        """The same PCA, with coded groups as categories."""
        if self.profile.empty:
            return self.result
        m = copy(self.result.moments)
        m.roles = replace(m.roles, profile=self.with_categories(self.profile))
        return replace(self.result, spread=m)

    @property
    def spectrum(self) -> pd.DataFrame:
        return spectrum_table(self.result.eigenvalues, self.result.explained)

    @property
    def variables(self) -> pd.DataFrame:
        """One line on each active variable."""
        m = self.result.spread
        columns = [m.means] if isinstance(m, Moments) else []
        if self.has_rows or self.result.matrix == "covariance":
            columns.append(m.standard_deviations)
        if isinstance(self.kmo, KMO):
            columns.append(self.kmo.per_variable)
        return pd.DataFrame({column.name: column.to_numpy() for column in columns}, m.variables)

    @property
    def held(self) -> str:
        return f"{self.result.explained.iloc[: self.k].sum():.1%} of the total variance"

    # The sections

    def choices(self) -> Iterator[Block]:
        yield from super().choices()
        m = self.result.spread
        share = m.s**2 / (m.s**2).sum()
        if self.result.matrix == "covariance" and m.p > 2 and share.max() > 0.5:
            yield (
                f"{m.variables[share.argmax()]} alone has {share.max():.1%} of the total variance, "
                "so it leads CP1. If that comes from its unit, analyse the correlation matrix."
            )

    def adequacy(self) -> Iterator[Block]:
        measure, test = self.tests()
        yield f"{measure} {self.kmo.conclusion}" if isinstance(self.kmo, KMO) else measure
        yield test
        if not self.variables.empty:
            yield Table("The active variables", self.variables, decimal)
        m = self.result.spread
        if 1 < m.p <= MOST_ORDER:
            yield self.draw(lambda ax: heatmap(m.correlation, "Correlations", ax), width=500)

    def retention(self) -> Iterator[Block]:
        yield f"Kept: {counted(self.k, 'component')}, with {self.held}."
        yield self.draw(scree, self.verdicts, width=640)
        yield Table("Eigenvalues", self.spectrum, decimal)
        if self.brief:
            yield [repr(verdict) for verdict in self.verdicts if verdict.kept is None]
        else:
            yield Table("What each rule keeps, and why", self.verdicts.table)

    def map(self) -> Iterator[Block]:
        fit = self.result
        if not self.has_rows:
            yield "A matrix says nothing about individuals, so only the variables can be mapped."
            yield self.draw(correlation_circle, fit, self.axes)
            return
        look: dict[str, Any] = {"scaling": self.scaling, "labels": self.labels}
        groups = None if self.marks is None else self.profile[self.marks]
        yield self.draw(biplot, fit, self.axes, groups, width=900, **look)
        if self.brief:
            return
        if self.scaling != "distance" and len(fit.lam) > 1:
            yield "This biplot rescales each axis, so its points differ from the scores below."
        share = fit.pooled(fit.individual_contributions, list(range(self.k))).to_numpy()
        rows, caption = slice(None), "Scores"
        if len(share) > MOST_LISTED:
            rows = pd.Series(share).nlargest(10).index
            caption = f"Scores of the 10 of {len(share):,} individuals that contribute most"
        cos2 = fit.individual_cos2.iloc[rows, : self.k].sum(axis=1, skipna=False).to_numpy()
        columns = {"cos² on those kept": cos2, "contribution %": share[rows]}
        scores = fit.scores.iloc[rows, : self.k]
        yield Table(caption, scores.assign(**columns)[[*columns, *scores]], decimal)
        if len(extra := fit.supplementary_scores.iloc[:, : self.k]):
            yield Table("Scores of the supplementary individuals", extra, decimal)

    def meaning(self) -> Iterator[Block]:
        fit, k = self.categorised, self.k
        r, held = fit.correlations.iloc[:, :k], fit.communalities(k)
        yield axes_in_words(r, most=3 if self.brief else 8)
        if len(poor := held.index[held < 0.5]):
            yield f"The kept components hold less than half of {listing(poor, len(poor))}."
        if self.has_rows:  # otherwise the circle has served as the map
            yield self.draw(correlation_circle, fit, self.axes, width=620)
        yield Table("Correlations with the components", pd.concat([held, r], axis=1))
        if self.brief:
            return
        tables = {"Eigenvectors": fit.eigenvectors, "Contributions %": fit.variable_contributions}
        if self.has_rows:
            tables["Correlations of the profile variables"] = fit.profile_correlations
        yield from (Table(name, t.iloc[:, :k]) for name, t in tables.items() if len(t))
        if self.has_rows:
            yield from means_table(fit.scores.iloc[:, :k], fit.moments.roles.profile)

    # The methods

    @property
    def source(self) -> str:
        m = self.result.spread
        measured = f" measured on {counted(m.n, 'individual')}" if m.n else ""
        matrix = f"{'the' if self.has_rows else 'a given'} {self.result.matrix} matrix"
        return f"{matrix} of {named(m.variables, 'variable')}{measured}"

    def sentences(self) -> Iterator[str]:
        yield f"Principal components were computed from {self.source}."
        yield from self.preparation()
        yield from self.tests()
        yield f"The analysis kept {counted(self.k, 'component')}, with {self.held}."
        if not self.kept:
            yield RULES_IN_WORDS[self.verdicts.suggested.rule]
        yield from self.votes()

    def votes(self) -> Iterator[str]:
        votes = [f"{v.rule} {v.kept}" for v in self.verdicts if v.kept is not None]
        yield f"The retention rules suggested: {', '.join(votes)}."
        share = self.verdicts["fixed share"].level
        alpha = self.verdicts["Anderson"].level or self.verdicts["parallel"].level
        level = f", and tests were at the {alpha:.0%} level" if alpha else ""
        yield f"The fixed share was {share:.0%}{level}."

    def preparation(self) -> Iterator[str]:
        if not self.has_rows:
            return
        m, covariances = self.result.moments, self.result.matrix == "covariance"
        divisor = "n − 1" if m.ddof else "n"
        yield from preparation(m.roles, divisor, "supplementary individual")
        if covariances:
            yield from earlier_standardising(m.roles, m.mean, m.s, m.ddof)
        scaled = "but not scaled" if covariances else "and standardised"
        yield f"Variables were centred {scaled}; variances have the divisor {divisor}."

    def tests(self) -> Iterator[str]:
        measure, test = self.kmo, self.bartlett
        if isinstance(measure, KMO):
            measure = f"The Kaiser–Meyer–Olkin measure (KMO) was {measure.overall:.3f}."
        if isinstance(test, Bartlett):
            numbers = f"χ² = {test.statistic:.1f}, df = {test.df:,}, {test.p_text}"
            test = f"Bartlett's test of sphericity, which assumes normal data, gave {numbers}."
        yield from (measure, test)

    # The workbook

    def tables(self) -> dict[str, pd.DataFrame]:
        fit = self.categorised
        names = ["eigenvectors", "correlations", "variable_cos2", "variable_contributions"]
        if self.has_rows:
            names += ["scores", "individual_cos2", "individual_contributions"]
            names += ["supplementary_scores", "profile_correlations", "profile_means"]
        found = {"eigenvalues": self.spectrum, "retention": self.verdicts.table}
        found["variables"] = self.variables
        found |= {name: getattr(fit, name).iloc[:, : self.kept] for name in names}
        found["communalities"] = fit.communalities(self.k).to_frame(
            f"on {counted(self.k, 'component')}"
        )
        found["groups"] = self.with_categories(self.profile)
        if fit.spread.p <= MOST_ORDER:
            found[f"{fit.matrix}_matrix"] = getattr(fit.spread, fit.matrix)
            if isinstance(self.kmo, KMO):
                found["partial_correlations"] = self.kmo.partial_correlations
        return {name: table for name, table in found.items() if not table.empty}
