"""The steps of a factor analysis: the rounds of principal-axis factoring, then varimax."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.factors import (
    SETTLED,
    Round,
    angle_terms,
    best_angle,
    normalised,
    reduced,
    rounds,
    simplicity,
)
from pedagogy.steps import noise
from pedagogy.steps.latex import (
    factor,
    fraction,
    lines,
    matrix,
    number,
    operand,
    precise,
    products,
    put,
    subscript,
    terms,
    words,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, equation

SHOWN = 4  # variables in a step's table: names are often long, and it must fit a slide


def floor(fa: FactorAnalysis) -> float:
    """What the iteration may leave of a loading that is 0."""
    return max(100 * SETTLED, noise.of_unitless(fa.spread))


def clean(fa: FactorAnalysis, values: Any, power: int = 1) -> Any:
    return denoised(values, floor(fa) ** power)


@explains(FactorAnalysis)
def factor_steps(fa: FactorAnalysis) -> Iterator[Step]:
    yield from loading_steps(fa)
    yield from (share_step(fa), residual_step(fa))


@explains(FactorAnalysis, "loadings")
def loading_steps(fa: FactorAnalysis) -> Iterator[Step]:
    yield from factoring_steps(fa)
    if fa.rotated:
        yield from (kaiser_step(fa), angle_step(fa), sweep_step(fa), rotated_step(fa))


@explains(FactorAnalysis, "unrotated")
def factoring_steps(fa: FactorAnalysis) -> Iterator[Step]:
    if fa.method == "components":  # which have no rounds to show
        yield loading_step(fa)
        return
    early = list(islice(rounds(fa.spread.R, len(fa.T)), min(4, fa.last.number)))
    yield from first_round_steps(fa, early[0])
    history = {_("round {n}").format(n=r.number): r.h2 for r in early} | {_("settled"): fa.last.h2}
    change, new, old = words(_("change")), words(_("new")), words(_("old"))
    changes = [number(clean(fa, r.change), ".4f") for r in early]
    yield Step(
        "rounds",
        _("Repeat until nothing moves"),
        rf"{change} = \max_j | h_j^2({new}) - h_j^2({old}) |",
        f"{change} = " + r", \; ".join([*changes, r"\ldots"]),
        clean(fa, pd.DataFrame(history, fa.spread.variables).head(SHOWN), 2),
        _(
            "At the end, the loadings give back the very communalities that they were "
            "computed from."
        ),
    )


def first_round_steps(fa: FactorAnalysis, first: Round) -> Iterator[Step]:
    guess, h2 = denoised(first.guess, noise.SUMMED), clean(fa, first.h2, 2)
    yield Step(
        "first-guess",
        _("A first guess at the communalities"),
        r"h_j^2 = 1 - 1 / (R^{-1})_{jj}",
        equation("h_1^2", put("1 - 1 / #", 1 / (1 - guess[0])), guess[0]),
        guesses(fa, guess),
        _(
            "This is the share of a variable that the others predict. They can only predict what "
            "it has in common with them."
        ),
    )
    yield Step(
        "reduced-matrix",
        _("The reduced matrix and its eigenvalues"),
        r"R_h u = \lambda u",
        f"R_h = {matrix(clean(fa, reduced(fa.spread.R, guess)))}",
        pd.Series(first.lam, fa.factors, name="λ"),
        _("This is R with the guesses on its diagonal: the unique variance has been taken out."),
    )
    yield loading_step(fa, first=first)
    yield Step(
        "better-guess",
        _("A better guess"),
        r"h_j^2 = \sum_m L_{jm}^2",
        equation("h_1^2", terms("#^2", clean(fa, first.L[0]), most=5), h2[0]),
        guesses(fa, h2),
        _("The loadings imply communalities of their own, and these go back on the diagonal."),
    )


def guesses(fa: FactorAnalysis, h2: Array) -> pd.Series:
    return pd.Series(h2, fa.spread.variables, name=_("guess")).head(SHOWN)


@explains_entry(FactorAnalysis, "unrotated")
def loading_step(fa: FactorAnalysis, entry: Entry = None, first: Round | None = None) -> Step:
    r, title = fa.last, _("The loading of {row} on {column}, in the last round")
    why = _("The formula is that of a PCA's loadings, but u and λ belong to the reduced matrix.")
    if first:
        r, title = first, _("The loading of {row} on {column}, in the first round")
    elif fa.method == "components":
        title = _("The loading of {row} on {column}, unrotated")
        why = _("u and λ belong to R itself: no unique variance is taken out.")
    table = replace(fa, last=r).unrotated
    j, c = (worked := Worked(table, entry, floor(fa), form="z.3f")).place
    formula = r"L_{jm} = u_{jm} \sqrt{\lambda_m}"
    put_in = operand(clean(fa, r.u[j, c]), "z.3f") + put(r" \sqrt{#}", r.lam[c])
    return worked.step(title, formula, put_in, why)


def kaiser_step(fa: FactorAnalysis) -> Step:
    L, B = clean(fa, fa.last.L), clean(fa, normalised(fa.last.L))
    j = int(B.any(axis=1).argmax())  # the first variable that has loadings
    put_in = operand(L[j, 0], "z.3f") + put(r" / \sqrt{#}", fa.last.h2[j])
    return Step(
        "kaiser",
        _("Kaiser's normalisation"),
        r"\tilde{L}_{jm} = L_{jm} / \sqrt{h_j^2}",
        rf"\tilde{{L}}{subscript(j, 0)} = {adding_up(put_in, B[j, 0])}",
        pd.DataFrame(B, fa.spread.variables, fa.factors).head(SHOWN),
        _("Every row gets length 1, so that a variable of low communality has an equal say."),
    )


def angle_step(fa: FactorAnalysis) -> Step:
    x, y = clean(fa, normalised(fa.last.L)).T[:2]
    above, below = (precise(clean(fa, term), 3) for term in angle_terms(x, y))
    degrees = number(np.degrees(clean(fa, best_angle(x, y))), "z.1f")
    return Step(
        "best-angle",
        _("The best turn of F1 and F2"),
        lines(
            r"& x_j = \tilde{L}_{j1}^2 - \tilde{L}_{j2}^2,"
            r" \quad y_j = 2 \tilde{L}_{j1} \tilde{L}_{j2}",
            r"& \tan{(4 \varphi)} = \frac{2 \operatorname{Cov}(x, y)}"
            r"{\operatorname{Var}(x) - \operatorname{Var}(y)}",
        ),
        rf"\tan{{(4 \varphi)}} = {above} / {factor(below)}",
        r"\varphi = " + words(_("{angle} degrees"), angle=degrees),
        _(
            "The simplicity of two factors is a wave in the angle, and this is its crest. The "
            "signs above and below the line say in which quadrant 4φ lies."
        ),
    )


def sweep_step(fa: FactorAnalysis) -> Step:
    before, after = (number(clean(fa, simplicity(L)), ".3f") for L in (clean(fa, fa.last.L), fa.L))
    return Step(
        "sweeps",
        _("Turn every pair, until no turn helps"),
        words(_("simplicity"))
        + r" = \sum_m \operatorname{Var}(\tilde{L}_{1m}^2, \ldots, \tilde{L}_{pm}^2)",
        words(_("{value} before"), value=before)
        + r", \quad "
        + words(_("{value} after"), value=after),
        f"T = {matrix(clean(fa, fa.T))}",
        _(
            "T is the product of all the turns, with the largest factor put first and each one's "
            "largest loading made positive."
        ),
    )


@explains_entry(FactorAnalysis, "loadings")
def rotated_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    if not fa.rotated:
        return loading_step(fa, entry)
    j, c = (worked := Worked(fa.loadings, entry, floor(fa), form="z.3f")).place
    return worked.step(
        _("The rotated loading of {row} on {column}"),
        r"(LT)_{jm} = \sum_{m'} L_{jm'} \, T_{m'm}",
        products(clean(fa, fa.last.L[j]), clean(fa, fa.T[:, c])),
        _("T turns the loadings at their true lengths, so every communality stays as it was."),
    )


@explains(FactorAnalysis, "communalities")
def communality_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    table = fa.communalities.rename(_("communality"))
    (j,) = (worked := Worked(table, entry, floor(fa) ** 2, "variable", form=".3f")).place
    step = worked.step(
        _("The communality of {name}"),
        r"h_j^2 = \sum_m L_{jm}^2, \quad \psi_j = 1 - h_j^2",
        terms("#^2", clean(fa, fa.L[j]), most=5),
        _("The factors are uncorrelated, so the variances that they give a variable add up."),
        whole=_("The communalities"),
    )
    unique = rf"\psi{subscript(j)} = {number(1 - worked.value, '.3f')}"
    return step if worked.whole else replace(step, result=rf"{step.result}, \quad {unique}")


@explains(FactorAnalysis, "explained")
def share_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    (c,) = (worked := Worked(fa.explained.rename(_("share")), entry, kind="factor")).place
    return worked.step(
        _("The share of {name}"),
        words(_("share")) + r"_m = \frac{1}{p} \sum_j L_{jm}^2",
        fraction(terms("#^2", clean(fa, fa.L[:, c]), most=5), fa.spread.p),
        _("The shares add up to less than 1: the unique variance belongs to no factor."),
        whole=_("The shares of variance"),
    )


@explains(FactorAnalysis, "residuals")
def residual_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    j, k = (worked := Worked(fa.residuals, entry, floor(fa), first=(0, 1), form="z.3f")).place
    formula, common = r"e_{jl} = r_{jl} - \sum_m L_{jm} \, L_{lm}", clean(fa, fa.L[[j, k]])
    put_in = rf"{operand(clean(fa, fa.spread.R[j, k]))} - \left[{products(*common)}\right]"
    if j == k:
        formula, put_in = formula + r" - \psi_j", f"{put_in} - {operand(1 - fa.last.h2[j], '.3f')}"
    title = _("What the factors miss of the correlation of {row} and {column}")
    why = _(
        "Two variables should correlate only through their common factors. A large residual "
        "suggests that one is missing."
    )
    return worked.step(title, formula, put_in, why)
