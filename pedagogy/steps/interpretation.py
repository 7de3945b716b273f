"""The steps of reading a PCA: correlations, cos², contributions and the onlookers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.maths.moments import center
from pedagogy.steps import noise
from pedagogy.steps.latex import (
    number,
    operand,
    put,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.tables.validation import position


@dataclass(frozen=True)
class Worked:
    """The entry of a table that a step works out: the one asked for, or else the first."""

    table: pd.DataFrame
    entry: Entry
    noise: Array | float

    @property
    def place(self) -> tuple[int, int]:
        if self.entry is None:
            return 0, 0
        return locate(self.entry, self.table.index, self.table.columns)

    def step(self, title: str, formula: str, symbol: str, put_in: str, why: str) -> Step:
        """`title` has a {} for the row's name and one for the column's."""
        i, j = self.place
        title = title.format(self.table.index[i], self.table.columns[j])
        value = denoised(self.table.iloc[i, j], np.broadcast_to(self.noise, self.table.shape)[i, j])
        line = f"{symbol} = {adding_up(put_in, value)}"
        if self.entry is None:
            table = denoised(self.table, self.noise)
            return Step(f"{title}, and all the others", formula, line, table, why)
        return Step(title, formula, line, f"{symbol} = {number(value)}", why)


def fraction(above: str, below: str) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def cor(k: int, j: int) -> str:
    return rf"\operatorname{{Cor}}(x{subscript(k)}, CP{subscript(j)})"


@explains(PCA, "correlations")
def loading_step(fit: PCA, entry: Entry = None) -> Step:
    k, j = (worked := Worked(fit.correlations, entry, noise.of_correlations(fit))).place
    formula, put_in = (
        r"u_{kj} \sqrt{\lambda_j}",
        operand(noise.weights(fit)[k, j]) + put(r" \cdot \sqrt{#}", fit.lam[j]),
    )
    divide = "both standard deviations: √λ, and 1 for a standardised variable"
    if fit.matrix == "covariance":
        formula, put_in = fraction(formula, "s_k"), fraction(put_in, operand(fit.spread.s[k]))
        divide = "both standard deviations, √λ and s"
    return worked.step(
        "The correlation of {} with {}",
        rf"\operatorname{{Cor}}(x_k, CP_j) = {formula}",
        cor(k, j),
        put_in,
        f"Their covariance is the weight times λ. A correlation divides it by {divide}.",
    )


@explains(PCA, "variable_cos2")
def variable_cos2_step(fit: PCA, entry: Entry = None) -> Step:
    k, j = (worked := Worked(fit.variable_cos2, entry, noise.of_correlations(fit) ** 2)).place
    return worked.step(
        "The cos² of {} on {}",
        r"\cos^2_{kj} = \operatorname{Cor}(x_k, CP_j)^2",
        rf"\cos^2{subscript(k, j)}",
        put("#^2", noise.correlations(fit)[k, j]),
        "It is the fraction of the variable's variance that this component holds. Each row adds "
        "up to 1.",
    )


@explains(PCA, "communalities")
def communality_step(fit: PCA, kept: int, entry: Entry = None) -> Step:
    floor = (noise.of_correlations(fit)[:, :kept] ** 2).sum(axis=1)
    held = denoised(fit.communalities(kept), floor)
    k = 0 if entry is None else position(entry, held.index, "variable")
    symbol, r = f"h{subscript(k)}^2", noise.correlations(fit)[k, :kept]
    return Step(
        f"The communality of {held.index[k]} with {kept} of {len(fit.lam)} components",
        rf"h_k^2 = \sum_{{j=1}}^{{{kept}}} \operatorname{{Cor}}(x_k, CP_j)^2",
        f"{symbol} = {adding_up(terms('#^2', r), held.iloc[k]) if kept else 0}",
        held if entry is None else f"{symbol} = {number(held.iloc[k])}",
        "The components are uncorrelated, so the fractions of the variable's variance that they "
        "hold can be added.",
    )


@explains(PCA, "variable_contributions")
def variable_contribution_step(fit: PCA, entry: Entry = None) -> Step:
    k, j = (
        worked := Worked(fit.variable_contributions, entry, 100 * noise.of_weights(fit) ** 2)
    ).place
    return worked.step(
        "The contribution of {} to {}",
        r"\text{ctr}_{kj} = 100 \, u_{kj}^2",
        rf"\text{{ctr}}{subscript(k, j)}",
        put(r"100 \cdot #^2", noise.weights(fit)[k, j]),
        "An eigenvector has length 1, so its squared weights share out the component. Each "
        "column adds up to 100%.",
    )


@explains(PCA, "individual_cos2")
def individual_cos2_step(fit: PCA, entry: Entry = None) -> Step:
    floor = noise.of_scores(fit) ** 2 / fit.lam.sum()
    i, j = (worked := Worked(fit.individual_cos2, entry, floor)).place
    scores = noise.scores(fit, i)
    return worked.step(
        "The cos² of row {} on {}",
        r"\cos^2_{ij} = \frac{CP_{ij}^2}{CP_{i1}^2 + \cdots + CP_{ip}^2}",
        rf"\cos^2{subscript(i, j)}",
        fraction(put("#^2", scores[j]), terms("#^2", scores)),
        "The denominator is the individual's squared distance to the centre, and this axis shows "
        "a fraction of it. Each row adds up to 1, unless it lies at the very centre.",
    )


@explains(PCA, "individual_contributions")
def individual_contribution_step(fit: PCA, entry: Entry = None) -> Step:
    m = fit.moments
    floor = 100 * noise.of_scores(fit) ** 2 / ((m.n - m.ddof) * fit.lam)
    i, j = (worked := Worked(fit.individual_contributions, entry, floor)).place
    divisor = "(n - 1)" if m.ddof else "n"
    return worked.step(
        "The contribution of row {} to {}",
        rf"\text{{ctr}}_{{ij}} = 100 \, \frac{{CP_{{ij}}^2}}{{{divisor} \lambda_j}}",
        rf"\text{{ctr}}{subscript(i, j)}",
        put(r"100 \cdot \frac{#^2}{# \cdot #}", noise.scores(fit, i, j), m.n - m.ddof, fit.lam[j]),
        "The denominator is the sum of everybody's squared scores. Each column adds up to 100%.",
    )


def present(table: pd.DataFrame, what: str, remedy: str) -> pd.DataFrame:
    if table.empty:
        raise DataError(f"This PCA has no {what}. {remedy}")
    return table


@explains(PCA, "supplementary_scores")
def supplementary_step(fit: PCA, entry: Entry = None) -> Step:
    remedy = "Name their rows in pg.pca(..., supplementary=[...])."
    table = present(fit.supplementary_scores, "supplementary individuals", remedy)
    i, j = (worked := Worked(table, entry, noise.of_scores(fit))).place
    m = fit.moments
    x, u = np.asarray(m.roles.supplementary)[i], noise.weights(fit)[:, j]
    if fit.matrix == "correlation":
        deviation, used = r"\frac{x_k - \bar{x}_k}{s_k}", "means, standard deviations"
        put_in = terms(r"\frac{# - #}{#} \cdot #", x, m.mean, m.s, u, most=4, per_line=2)
    else:
        deviation, used = r"(x_k - \bar{x}_k)", "means"
        put_in = terms(r"(# - #) \cdot #", x, m.mean, u, most=4, per_line=2)
    return worked.step(
        "The score of supplementary row {} on {}",
        rf"CP_j = \sum_k {deviation} \, u_{{kj}}",
        f"CP{subscript(j)}",
        put_in,
        f"The {used} and weights are those of the active individuals, so the axes stay put.",
    )


@explains(PCA, "profile_correlations")
def profile_correlation_step(fit: PCA, entry: Entry = None) -> Step:
    remedy = "Name their columns in pg.pca(..., profile=[...])."
    table = present(fit.profile_correlations, "numeric profile variables", remedy)
    k, j = (worked := Worked(table, entry, noise.of_unitless(fit.spread))).place
    v = fit.moments.roles.profile[table.index[k]].to_numpy(dtype=float, na_value=np.nan)
    known, put_in = np.isfinite(v), number(np.nan)
    if not np.isnan(table.to_numpy()[k, j]):
        v, c = noise.centred(v[known]), denoised(center(fit.CP[known, j]), noise.of_scores(fit)[j])
        lengths = put(r"# \cdot #", np.linalg.norm(v), np.linalg.norm(c))
        put_in = fraction(terms(r"# \cdot #", v, c, most=4), lengths)
    return worked.step(
        "The correlation of profile variable {} with {}",
        r"\operatorname{Cor}(V, CP_j) = \frac{\sum_i \tilde{v}_i \, \tilde{c}_i}"
        r"{\|\tilde{v}\| \, \|\tilde{c}\|}",
        rf"\operatorname{{Cor}}(V, CP{subscript(j)})",
        put_in,
        "The variable has no weight in u, so this is an ordinary correlation of its values v with "
        f"the scores c, both centred over the {known.sum():,} rows where it is known.",
    )


@explains(PCA, "profile_means")
def profile_mean_step(fit: PCA, entry: Entry = None) -> Step:
    """An entry is (category, component), or ((variable, category), component)."""
    table = present(fit.profile_means, "categorical profile variables", "Add a text column.")
    if isinstance(entry, tuple | list) and len(entry) == 2 and not isinstance(entry[0], tuple):
        first = position(entry[0], table.index.get_level_values("category"), "category")
        entry = table.index[first], entry[1]
    g, j = (worked := Worked(table, entry, noise.of_scores(fit))).place
    variable, category = table.index[g]
    scores = noise.scores(fit, fit.moments.roles.profile[variable].isin([category]).to_numpy(), j)
    return worked.step(
        "The mean score of {0[0]} = {0[1]} on {1}",
        r"m_j = \frac{\text{sum of the members' } CP_{ij}}{\text{number of members}}",
        f"m{subscript(j)}",
        fraction(terms("#", scores, most=6, per_line=6), str(len(scores))),
        "A category is drawn at the centre of gravity of its members.",
    )
