"""What there is to say about a factor analysis."""

from collections.abc import Iterator
from functools import cached_property

import pandas as pd

from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.analysis.pca import components_of
from pedagogy.errors import DataError
from pedagogy.export.blocks import Block, Table, counted
from pedagogy.export.findings import Findings, axes_in_words
from pedagogy.export.pca_findings import PCAFindings
from pedagogy.plots.factors import factor_loadings
from pedagogy.plots.retention import scree
from pedagogy.wording import listing


class FactorFindings(Findings):
    result: FactorAnalysis
    title = "Factor analysis"
    headings = ("Choices", "Adequacy", "How many factors", "The loadings", "What the factors mean")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kept not in (None, self.k):
            raise DataError("The factors are found together. Choose their number in the analysis.")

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

    @property
    def pattern(self) -> pd.DataFrame:
        return pd.concat([self.result.communalities, self.result.loadings], axis=1)

    @property
    def shares(self) -> pd.DataFrame:
        percent = 100 * self.result.explained
        return pd.DataFrame({"share %": percent, "cumulative %": percent.cumsum()})

    @property
    def held(self) -> str:
        return f"{self.result.explained.sum():.1%} of the total variance"

    # The sections

    def adequacy(self) -> Iterator[Block]:
        return self.of_R.adequacy()

    def retention(self) -> Iterator[Block]:
        yield f"Extracted: {counted(self.k, 'factor')}, with {self.held}."
        yield Table("Each factor's share of the total variance", self.shares)
        yield self.draw(scree, self.of_R.verdicts)
        yield Table("What each rule keeps of the components of R", self.of_R.verdicts.table)

    def map(self) -> Iterator[Block]:
        yield self.draw(factor_loadings, self.result)
        yield Table("Communalities and loadings", self.pattern, whole=True)

    def meaning(self) -> Iterator[Block]:
        fa = self.result
        yield axes_in_words(fa.loadings, most=12, axes=self.k)
        if len(poor := fa.communalities.index[fa.communalities < 0.25]):
            yield f"The factors hold less than a quarter of {listing(poor, len(poor), 12)}."

    # The methods

    def sentences(self) -> Iterator[str]:
        fa = self.result
        method = "principal components" if fa.method == "components" else "principal-axis factoring"
        yield f"Factors were extracted by {method} from {self.of_R.source}."
        yield from self.of_R.preparation()
        yield from self.of_R.tests()
        yield f"The analysis extracted {counted(self.k, 'factor')}, with {self.held}."
        if fa.rotated:
            yield "They were rotated by varimax, with Kaiser's normalisation."
        else:
            yield "No rotation was applied."
        yield f"The root mean square of the residual correlations was {fa.typical_residual:.3f}."
        yield from self.of_R.votes()

    # The workbook

    def tables(self) -> dict[str, pd.DataFrame]:
        fa = self.result
        found = {"loadings": fa.loadings, "communalities": fa.communalities.to_frame()}
        found |= {"shares": self.shares, "unrotated": fa.unrotated, "residuals": fa.residuals}
        found |= {"retention": self.of_R.verdicts.table, "variables": self.of_R.variables}
        found["correlation_matrix"] = fa.spread.correlation
        return {name: table for name, table in found.items() if not table.empty}
