"""What there is to say about a PCA."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cached_property

import pandas as pd

from pedagogy.analysis.adequacy import KMO, Bartlett, bartlett, kmo
from pedagogy.analysis.biplot import biplot_coordinates
from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.retention import Retention, retention
from pedagogy.export.blocks import Block, Table
from pedagogy.export.findings import MOST_ORDER, Findings, means_table, or_reason
from pedagogy.export.methods import DIVISORS, earlier_standardising, preparation, variables_used
from pedagogy.locale import N_, _, ngettext
from pedagogy.plots.circles import correlation_circle
from pedagogy.plots.heatmaps import heatmap
from pedagogy.plots.maps import biplot
from pedagogy.plots.retention import scree
from pedagogy.wording import Sentence, decimal, listing

MOST_LISTED = 60  # individuals
SOURCES = {  # by the matrix, and whether there is a table behind it
    ("correlation", True): N_("Principal components were computed from the correlation matrix."),
    ("covariance", True): N_("Principal components were computed from the covariance matrix."),
    ("correlation", False): N_(
        "Principal components were computed from a given correlation matrix."
    ),
    ("covariance", False): N_("Principal components were computed from a given covariance matrix."),
}
RULES_IN_WORDS = {
    "parallel": N_(
        "The rule was to keep those that beat chance in parallel analysis, and at least 1."
    ),
    "mean": N_("The rule was to keep eigenvalues not below their mean."),
}


class PCAFindings(Findings):
    result: PCA
    title = N_("Principal component analysis")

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
        return or_reason(_("KMO was not computed."), kmo, self.result)

    @cached_property
    def bartlett(self) -> Bartlett | str:
        return or_reason(_("Bartlett's test was not computed."), bartlett, self.result)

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
    def spectrum(self) -> Table:
        return self.spectrum_of(self.result.eigenvalues, _("share"))

    @property
    def rules(self) -> pd.DataFrame:
        """Each rule's verdict, under its label."""
        table = self.verdicts.table.set_axis([_("kept"), _("reason")], axis=1)
        return table.set_axis([verdict.label for verdict in self.verdicts])

    @property
    def variables(self) -> pd.DataFrame:
        """One line on each active variable."""
        m = self.result.spread
        columns = {_("mean"): m.mean} if isinstance(m, Moments) else {}
        if self.has_rows or self.result.matrix == "covariance":
            columns[_("standard deviation")] = m.s
        if isinstance(self.kmo, KMO):
            columns["KMO"] = self.kmo.per_variable.to_numpy()
        return pd.DataFrame(columns, m.variables)

    def held_wording(self) -> str:
        return ngettext(
            "The analysis kept {k:,} component, with {share} of the total variance.",
            "The analysis kept {k:,} components, with {share} of the total variance.",
            self.k,
        )

    # The sections

    def choices(self) -> Iterator[Block]:
        yield from super().choices()
        m = self.result.spread
        share = m.s**2 / (m.s**2).sum()
        if self.result.matrix == "covariance" and m.p > 2 and share.max() > 0.5:
            text = _(
                "{name} alone has {share:.1%} of the total variance, so it leads CP1. If that "
                "comes from its unit, analyse the correlation matrix."
            ).format(name=m.variables[share.argmax()], share=share.max())
            yield Sentence(text, "leading-variable")

    def adequacy(self) -> Iterator[Block]:
        measure, test = self.tests()
        if isinstance(self.kmo, KMO):
            measure = Sentence(f"{measure} {self.kmo.conclusion}", "kmo")
        yield from (measure, test)
        if not self.variables.empty:
            yield Table("variables", _("The active variables"), self.variables, decimal)
        m = self.result.spread
        if 1 < m.p <= MOST_ORDER:  # R is asked for inside, since a constant column has none
            yield self.draw(lambda: heatmap(m.correlation, _("Correlations")))

    def retention(self) -> Iterator[Block]:
        yield self.held()
        yield self.draw(scree, self.verdicts)
        yield self.spectrum
        if self.brief:
            yield [repr(verdict) for verdict in self.verdicts if verdict.kept is None]
        else:
            yield Table("rules", _("What each rule keeps, and why"), self.rules)

    def map(self) -> Iterator[Block]:
        if not self.has_rows:
            yield _("A matrix says nothing about individuals, so only the variables can be mapped.")
            yield self.draw(correlation_circle, self.result, self.axes)
            return
        yield self.draw_map(biplot, scaling=self.scaling)
        if self.brief:
            return
        if self.scaling != "distance" and self.found_axes > 1:
            yield _("This biplot rescales each axis, so its points differ from the scores below.")
        yield self.scores()
        if len(extra := self.result.supplementary_scores.iloc[:, : self.k]):
            caption = _("Scores of the supplementary individuals")
            yield Table("supplementary", caption, extra, decimal)

    def points(self) -> pd.DataFrame:
        if not self.has_rows:
            return super().points()
        return biplot_coordinates(self.result, self.scaling, self.axes).points

    def scores(self) -> Table:
        """Every individual or, of many, those that contribute most."""
        fit = self.result
        share = fit.pooled(fit.individual_contributions, list(range(self.k))).to_numpy()
        rows, caption = slice(None), _("Scores")
        if len(share) > MOST_LISTED:
            rows = pd.Series(share).nlargest(10).index
            caption = _("Scores of the 10 of {n:,} individuals that contribute most")
        cos2 = fit.individual_cos2.iloc[rows, : self.k].sum(axis=1, skipna=False).to_numpy()
        columns = {_("cos² on those kept"): cos2, _("contribution %"): share[rows]}
        scores = fit.scores.iloc[rows, : self.k]
        scores = scores.assign(**columns)[[*columns, *scores]]
        return Table("scores", caption.format(n=len(share)), scores, decimal)

    def meaning(self) -> Iterator[Block]:
        fit, k = self.categorised, self.k
        r, held = fit.correlations.iloc[:, :k], fit.communalities(k)
        yield self.in_words(r)
        yield from self.caution()
        if len(poor := held.index[held < 0.5]):
            text = _("The kept components hold less than half of {names}.")
            yield text.format(names=listing(poor, len(poor)))
        if self.has_rows:  # otherwise the circle has served as the map
            yield self.draw(correlation_circle, fit, self.axes)
        r = pd.concat([held.rename(_("communality")), r], axis=1)
        yield Table("correlations", _("Correlations with the components"), r)
        if self.brief:
            return
        yield Table("eigenvectors", _("Eigenvectors"), fit.eigenvectors.iloc[:, :k])
        yield Table("contributions", _("Contributions %"), fit.variable_contributions.iloc[:, :k])
        if self.has_rows:
            if len(profile := fit.profile_correlations.iloc[:, :k]):
                yield Table("profile", _("Correlations of the profile variables"), profile)
            yield from means_table(fit.scores.iloc[:, :k], fit.moments.roles.profile)

    # The methods

    def source(self) -> Iterator[str]:
        fit = self.result
        yield Sentence(_(SOURCES[fit.matrix, self.has_rows]), fit.matrix)
        yield from variables_used(fit.spread.variables, fit.spread.n)

    def procedure(self) -> Iterator[str]:
        yield from self.preparation()
        yield from self.tests()
        yield self.held()
        if not self.kept:
            yield Sentence(_(RULES_IN_WORDS[self.verdicts.suggested.rule]), "rule")
        yield from self.votes()

    def votes(self) -> Iterator[str]:
        votes = ", ".join(f"{v.label} {v.kept}" for v in self.verdicts if v.kept is not None)
        yield _("The retention rules suggested: {votes}.").format(votes=votes)
        alpha = self.verdicts["Anderson"].level or self.verdicts["parallel"].level
        if alpha:
            text = _("The fixed share was {share:.0%}, and tests were at the {alpha:.0%} level.")
        else:
            text = _("The fixed share was {share:.0%}.")
        yield text.format(share=self.verdicts["fixed share"].level, alpha=alpha)

    def preparation(self) -> Iterator[str]:
        if not self.has_rows:
            return
        m = self.result.moments
        yield from preparation(m.roles, m.ddof, projected=True)
        if self.result.matrix == "covariance":
            yield from earlier_standardising(m.roles, m.mean, m.s, m.ddof)
            text = _("Variables were centred but not scaled; variances have the divisor {divisor}.")
            yield Sentence(text.format(divisor=DIVISORS[m.ddof]), "unscaled")
        else:
            text = _(
                "Variables were centred and standardised; variances have the divisor {divisor}."
            )
            yield Sentence(text.format(divisor=DIVISORS[m.ddof]), "standardised")

    def tests(self) -> tuple[str, str]:
        measure, test = self.kmo, self.bartlett
        if isinstance(measure, KMO):
            text = _("The Kaiser–Meyer–Olkin measure (KMO) was {value:.3f}.")
            measure = Sentence(text.format(value=measure.overall), "kmo")
        if isinstance(test, Bartlett):
            text = _(
                "Bartlett's test of sphericity, which assumes normal data, gave "
                "χ² = {statistic:.1f}, df = {df:,}, {p_value}."
            ).format(statistic=test.statistic, df=test.df, p_value=test.p_text)
            test = Sentence(text, "bartlett")
        return measure, test

    # The workbook

    def tables(self) -> dict[str, pd.DataFrame]:
        fit = self.categorised
        names = ["eigenvectors", "correlations", "variable_cos2", "variable_contributions"]
        if self.has_rows:
            names += ["scores", "individual_cos2", "individual_contributions"]
            names += ["supplementary_scores", "profile_correlations", "profile_means"]
        found = {"eigenvalues": self.spectrum.frame, "retention": self.rules}
        found["variables"] = self.variables
        found |= {name: getattr(fit, name).iloc[:, : self.kept] for name in names}
        heading = ngettext("on {k:,} component", "on {k:,} components", self.k).format(k=self.k)
        found["communalities"] = fit.communalities(self.k).to_frame(heading)
        found["groups"] = self.with_categories(self.profile)
        if fit.spread.p <= MOST_ORDER:
            found[f"{fit.matrix}_matrix"] = getattr(fit.spread, fit.matrix)
            if isinstance(self.kmo, KMO):
                found["partial_correlations"] = self.kmo.partial_correlations
        return found
