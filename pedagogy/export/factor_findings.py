"""What there is to say about a factor analysis."""

from collections.abc import Iterator
from functools import cached_property

import pandas as pd

from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.analysis.pca import components_of
from pedagogy.errors import DataError
from pedagogy.export.blocks import Block, Table
from pedagogy.export.findings import Findings, axes_in_words
from pedagogy.export.methods import variables_used
from pedagogy.export.pca_findings import PCAFindings
from pedagogy.locale import N_, _, ngettext
from pedagogy.plots.factors import factor_loadings
from pedagogy.plots.retention import scree
from pedagogy.wording import Sentence, listing

SOURCES = {  # by the method, and whether there is a table behind the matrix
    ("components", True): N_(
        "Factors were extracted by principal components from the correlation matrix."
    ),
    ("components", False): N_(
        "Factors were extracted by principal components from a given correlation matrix."
    ),
    ("principal-axis", True): N_(
        "Factors were extracted by principal-axis factoring from the correlation matrix."
    ),
    ("principal-axis", False): N_(
        "Factors were extracted by principal-axis factoring from a given correlation matrix."
    ),
}


class FactorFindings(Findings):
    result: FactorAnalysis
    title = N_("Factor analysis")
    headings = Findings.headings | {
        "retention": N_("How many factors"),
        "map": N_("The loadings"),
        "meaning": N_("What the factors mean"),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kept not in (None, self.k):
            text = _("The factors are found together. Choose their number in the analysis.")
            raise DataError(text, id="kept-factors")

    @property
    def found_axes(self) -> int:
        return len(self.result.factors)

    @property
    def k(self) -> int:
        return self.found_axes

    @cached_property
    def of_R(self) -> PCAFindings:
        """Adequacy and the number of factors are judged on the PCA of the same correlations."""
        return PCAFindings(components_of(self.result.spread, "correlation"))

    @property
    def profile(self) -> pd.DataFrame:
        return self.of_R.profile

    @cached_property
    def comparison(self) -> None:
        """There are no factor scores, and so no map on which groups could differ."""

    @property
    def communalities(self) -> pd.DataFrame:
        return self.result.communalities.to_frame(_("communality"))

    def held_wording(self) -> str:
        return ngettext(
            "The analysis extracted {k:,} factor, with {share} of the total variance.",
            "The analysis extracted {k:,} factors, with {share} of the total variance.",
            self.k,
        )

    # The sections

    def adequacy(self) -> Iterator[Block]:
        return self.of_R.adequacy()

    def retention(self) -> Iterator[Block]:
        yield self.held()
        shares = self.percentages(_("share"))
        yield Table("shares", _("Each factor's share of the total variance"), shares)
        yield self.draw(scree, self.of_R.verdicts)
        yield Table("rules", _("What each rule keeps of the components of R"), self.of_R.rules)

    def map(self) -> Iterator[Block]:
        yield self.draw(factor_loadings, self.result)
        pattern = pd.concat([self.communalities, self.result.loadings], axis=1)
        yield Table("loadings", _("Communalities and loadings"), pattern, whole=True)

    def meaning(self) -> Iterator[Block]:
        fa = self.result
        yield axes_in_words(fa.loadings, most=12)
        if len(poor := fa.communalities.index[fa.communalities < 0.25]):
            text = _("The factors hold less than a quarter of {names}.")
            yield text.format(names=listing(poor, len(poor), 12))

    # The methods

    def source(self) -> Iterator[str]:
        fa = self.result
        yield Sentence(_(SOURCES[fa.method, self.of_R.has_rows]), fa.method)
        yield from variables_used(fa.spread.variables, fa.spread.n)

    def procedure(self) -> Iterator[str]:
        fa = self.result
        yield from self.of_R.preparation()
        yield from self.of_R.tests()
        yield self.held()
        if fa.rotated:
            text = _("They were rotated by varimax, with Kaiser's normalisation.")
            yield Sentence(text, "varimax")
        else:
            yield _("No rotation was applied.")
        text = _("The root mean square of the residual correlations was {value:.3f}.")
        yield text.format(value=fa.typical_residual)
        yield from self.of_R.votes()

    # The workbook

    def tables(self) -> dict[str, pd.DataFrame]:
        fa = self.result
        return {
            "loadings": fa.loadings,
            "communalities": self.communalities,
            "shares": self.percentages(_("share")),
            "unrotated": fa.unrotated,
            "residuals": fa.residuals,
            "retention": self.of_R.rules,
            "variables": self.of_R.variables,
            "correlation_matrix": fa.spread.correlation,
        }
