"""The steps of reading a PCA: correlations, cos², contributions and the onlookers."""

import numpy as np
import pandas as pd

from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths.moments import center
from pedagogy.steps import noise
from pedagogy.steps.latex import fraction, number, operand, products, put, terms, words
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, is_pair
from pedagogy.tables.validation import position


@explains(PCA, "correlations")
def loading_step(fit: PCA, entry: Entry = None) -> Step:
    k, j = (worked := Worked(fit.correlations, entry, noise.of_correlations(fit))).place
    formula = r"u_{jm} \sqrt{\lambda_m}"
    put_in = operand(noise.weights(fit)[k, j]) + put(r" \cdot \sqrt{#}", fit.lam[j])
    divide = _(
        "A correlation divides it by both standard deviations: √λ, and 1 for a standardised "
        "variable."
    )
    if fit.matrix == "covariance":
        formula, put_in = fraction(formula, "s_j"), fraction(put_in, operand(fit.spread.s[k]))
        divide = _("A correlation divides it by both standard deviations, √λ and s.")
    return worked.step(
        _("The correlation of {row} with {column}"),
        rf"\operatorname{{Cor}}(x_j, CP_m) = {formula}",
        put_in,
        " ".join([_("Their covariance is the weight times λ."), divide]),
        whole=_("The correlation of {row} with {column}, and all the others"),
    )


@explains(PCA, "variable_cos2")
def variable_cos2_step(fit: PCA, entry: Entry = None) -> Step:
    k, j = (worked := Worked(fit.variable_cos2, entry, noise.of_correlations(fit) ** 2)).place
    return worked.step(
        _("The cos² of {row} on {column}"),
        r"\cos^2_{jm} = \operatorname{Cor}(x_j, CP_m)^2",
        put("#^2", noise.correlations(fit)[k, j]),
        _(
            "It is the fraction of the variable's variance that this component holds. Each row "
            "adds up to 1."
        ),
        whole=_("The cos² of {row} on {column}, and all the others"),
    )


@explains(PCA, "communalities")
def communality_step(fit: PCA, kept: int, entry: Entry = None) -> Step:
    held = fit.communalities(kept).rename(_("communality"))
    floor = (noise.of_correlations(fit)[:, :kept] ** 2).sum(axis=1)
    (k,) = (worked := Worked(held, entry, floor, "variable")).place
    title = ngettext(
        "The communality of {name} with {k} of {rank} component",
        "The communality of {name} with {k} of {rank} components",
        len(fit.lam),
    )
    return worked.step(
        title,
        rf"h_j^2 = \sum_{{m=1}}^{{{kept}}} \operatorname{{Cor}}(x_j, CP_m)^2",
        terms("#^2", noise.correlations(fit)[k, :kept], most=5) if kept else "0",
        _(
            "The components are uncorrelated, so the fractions of the variable's variance that "
            "they hold can be added."
        ),
        whole=title,
        k=kept,
        rank=len(fit.lam),
    )


@explains(PCA, "variable_contributions")
def variable_contribution_step(fit: PCA, entry: Entry = None) -> Step:
    floor, ctr = 100 * noise.of_weights(fit) ** 2, words(_("ctr"))
    k, j = (worked := Worked(fit.variable_contributions, entry, floor)).place
    return worked.step(
        _("The contribution of {row} to {column}"),
        ctr + r"_{jm} = 100 \, u_{jm}^2",
        put(r"100 \cdot #^2", noise.weights(fit)[k, j]),
        _(
            "An eigenvector has length 1, so its squared weights share out the component. Each "
            "column adds up to 100%."
        ),
        whole=_("The contribution of {row} to {column}, and all the others"),
    )


@explains(PCA, "individual_cos2")
def individual_cos2_step(fit: PCA, entry: Entry = None) -> Step:
    floor = noise.of_scores(fit) ** 2 / fit.lam.sum()
    i, j = (worked := Worked(fit.individual_cos2, entry, floor)).place
    scores = noise.scores(fit, i)
    return worked.step(
        _("The cos² of row {row} on {column}"),
        r"\cos^2_{im} = \frac{CP_{im}^2}{CP_{i1}^2 + \cdots + CP_{ip}^2}",
        fraction(put("#^2", scores[j]), terms("#^2", scores, most=5)),
        _(
            "The denominator is the individual's squared distance to the centre, and this axis "
            "shows a fraction of it. Each row adds up to 1, unless it lies at the very centre."
        ),
        whole=_("The cos² of row {row} on {column}, and all the others"),
    )


@explains(PCA, "individual_contributions")
def individual_contribution_step(fit: PCA, entry: Entry = None) -> Step:
    m, ctr = fit.moments, words(_("ctr"))
    n, divisor = m.n - m.ddof, "(n - 1)" if m.ddof else "n"
    floor = 100 * noise.of_scores(fit) ** 2 / (n * fit.lam)
    i, j = (worked := Worked(fit.individual_contributions, entry, floor)).place
    return worked.step(
        _("The contribution of row {row} to {column}"),
        rf"{ctr}_{{im}} = 100 \, \frac{{CP_{{im}}^2}}{{{divisor} \lambda_m}}",
        put(r"100 \cdot \frac{#^2}{# \cdot #}", noise.scores(fit, i, j), n, fit.lam[j]),
        _("The denominator is the sum of everybody's squared scores. Each column adds up to 100%."),
        whole=_("The contribution of row {row} to {column}, and all the others"),
    )


def present(table: pd.DataFrame, refusal: str) -> pd.DataFrame:
    if table.empty:
        raise DataError(refusal, id="no-onlookers")
    return table


@explains(PCA, "supplementary_scores")
def supplementary_step(fit: PCA, entry: Entry = None) -> Step:
    none = _(
        "This PCA has no supplementary individuals. Name their rows in "
        "pg.pca(..., supplementary=[...])."
    )
    worked = Worked(present(fit.supplementary_scores, none), entry, noise.of_scores(fit))
    (i, j), m = worked.place, fit.moments
    x, u = np.asarray(m.roles.supplementary)[i], noise.weights(fit)[:, j]
    deviation, put_in = r"(x_j - \bar{x}_j)", terms(r"(# - #) \cdot #", x, m.mean, u, per_line=2)
    why = _("The means and weights are those of the active individuals, so the axes stay put.")
    if fit.matrix == "correlation":
        deviation = r"\frac{x_j - \bar{x}_j}{s_j}"
        put_in = terms(r"\frac{# - #}{#} \cdot #", x, m.mean, m.s, u, per_line=2)
        why = _(
            "The means, standard deviations and weights are those of the active individuals, so "
            "the axes stay put."
        )
    return worked.step(
        _("The score of supplementary row {row} on {column}"),
        rf"CP_m = \sum_j {deviation} \, u_{{jm}}",
        put_in,
        why,
        whole=_("The score of supplementary row {row} on {column}, and all the others"),
    )


@explains(PCA, "profile_correlations")
def profile_correlation_step(fit: PCA, entry: Entry = None) -> Step:
    none = _(
        "This PCA has no numeric profile variables. Name their columns in "
        "pg.pca(..., profile=[...])."
    )
    table = present(fit.profile_correlations, none)
    k, j = (worked := Worked(table, entry, noise.of_unitless(fit.spread))).place
    v = fit.moments.roles.profile[table.index[k]].to_numpy(dtype=float, na_value=np.nan)
    known, put_in = np.isfinite(v), number(np.nan)
    if not np.isnan(worked.value):
        v, c = noise.centred(v[known]), denoised(center(fit.CP[known, j]), noise.of_scores(fit)[j])
        put_in = fraction(products(v, c), put(r"# \cdot #", np.linalg.norm(v), np.linalg.norm(c)))
    return worked.step(
        _("The correlation of profile variable {row} with {column}"),
        r"\operatorname{Cor}(V, CP_m) = \frac{\sum_i \tilde{v}_i \, \tilde{c}_i}"
        r"{\|\tilde{v}\| \, \|\tilde{c}\|}",
        put_in,
        ngettext(
            "The variable has no weight in u, so this is an ordinary correlation of its values v "
            "with the scores c, both centred over the {n:,} row where it is known.",
            "The variable has no weight in u, so this is an ordinary correlation of its values v "
            "with the scores c, both centred over the {n:,} rows where it is known.",
            known.sum(),
        ).format(n=known.sum()),
        whole=_("The correlation of profile variable {row} with {column}, and all the others"),
    )


@explains(PCA, "profile_means")
def profile_mean_step(fit: PCA, entry: Entry = None) -> Step:
    """An entry is (category, component), or ((variable, category), component)."""
    none = _("This PCA has no categorical profile variables. Add a text column.")
    table = present(fit.profile_means, none)
    if is_pair(entry) and not isinstance(entry[0], tuple):
        first = position(entry[0], table.index.get_level_values("category"), "category")
        entry = table.index[first], entry[1]
    g, j = (worked := Worked(table, entry, noise.of_scores(fit))).place
    variable, category = table.index[g]
    scores = noise.scores(fit, fit.moments.roles.profile[variable].isin([category]).to_numpy(), j)
    total = words(_("sum of the members' {scores}"), scores="CP_{im}")
    return worked.step(
        _("The mean score of {variable} = {category} on {column}"),
        r"\bar{g}_m = " + fraction(total, words(_("number of members"))),
        fraction(terms("#", scores, most=6, per_line=6), len(scores)),
        _("A category is drawn at the centre of gravity of its members."),
        whole=_("The mean score of {variable} = {category} on {column}, and all the others"),
        variable=variable,
        category=category,
    )
