"""The steps of a factor analysis: the rounds of principal-axis factoring, then varimax."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.analysis.factors import FactorAnalysis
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
    lines,
    matrix,
    number,
    operand,
    precise,
    put,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.tables.validation import position

SHOWN = 4  # variables in a step's table: names are often long, and it must fit a slide


def clean(fa: FactorAnalysis, values: Any, power: int = 1) -> Any:
    """Loadings, or their squares, with 0 for what the iteration has not quite brought to 0."""
    return denoised(values, max(100 * SETTLED, noise.of_unitless(fa.spread)) ** power)


@explains(FactorAnalysis)
def factor_steps(fa: FactorAnalysis) -> Iterator[Step]:
    yield from loading_steps(fa)
    yield from (share_step(fa), residual_step(fa))


@explains(FactorAnalysis, "unrotated")
def factoring_steps(fa: FactorAnalysis, entry: Entry = None) -> Iterator[Step]:
    if entry is not None or fa.method == "components":  # which have no rounds to show
        place = (0, 0) if entry is None else locate(entry, fa.spread.variables, fa.factors)
        yield loading_step(fa, fa.last, *place)
        return
    early = list(islice(rounds(fa.spread.R, len(fa.T)), min(4, fa.last.number)))
    first, R = early[0], fa.spread.R
    guess, h2 = denoised(first.guess, noise.SUMMED), clean(fa, first.h2, 2)
    inverse = adding_up(put("1 - 1 / #", 1 / (1 - guess[0])), guess[0])
    yield Step(
        "A first guess at the communalities",
        r"h_j^2 = 1 - 1 / (R^{-1})_{jj}",
        f"h_1^2 = {inverse} = {number(guess[0])}",
        by_variable(fa, guess, "guess"),
        "This is the share of a variable that the others predict. They can only predict what it "
        "has in common with them.",
    )
    yield Step(
        "The reduced matrix and its eigenvalues",
        r"R_h u = \lambda u",
        f"R_h = {matrix(clean(fa, reduced(R, guess)))}",
        pd.Series(first.lam, fa.factors, name="λ"),
        "This is R with the guesses on its diagonal: the unique variance has been taken out.",
    )
    yield loading_step(fa, first, 0, 0)
    yield Step(
        "A better guess",
        r"h_j^2 = \sum_c l_{jc}^2",
        f"h_1^2 = {adding_up(terms('#^2', clean(fa, first.L[0])), h2[0])} = {number(h2[0])}",
        by_variable(fa, h2, "guess"),
        "The loadings imply communalities of their own, and these go back on the diagonal.",
    )
    history = {f"round {r.number}": r.h2 for r in early} | {"settled": fa.last.h2}
    yield Step(
        "Repeat until nothing moves",
        r"\text{change} = \max_j | h_j^2(\text{new}) - h_j^2(\text{old}) |",
        r"\text{change} = "
        + r", \; ".join([*(number(clean(fa, r.change), ".4f") for r in early), r"\ldots"]),
        clean(fa, pd.DataFrame(history, fa.spread.variables).head(SHOWN), 2),
        "At the end, the loadings give back the very communalities that they were computed from.",
    )


def loading_step(fa: FactorAnalysis, r: Round, j: int, c: int) -> Step:
    when = "in the last round" if r is fa.last else "in the first round"
    why = "The formula is that of a PCA's loadings, but u and λ belong to the reduced matrix."
    if fa.method == "components":
        when, why = "unrotated", "u and λ belong to R itself: no unique variance is taken out."
    symbol, (u, loading) = f"l{subscript(j, c)}", clean(fa, np.array([r.u[j, c], r.L[j, c]]))
    put_in = operand(u, "z.3f") + put(r" \sqrt{#}", r.lam[c])
    return Step(
        f"The loading of {fa.spread.variables[j]} on {fa.factors[c]}, {when}",
        r"l_{jc} = u_{jc} \sqrt{\lambda_c}",
        f"{symbol} = {adding_up(put_in, loading)}",
        f"{symbol} = {number(loading, 'z.3f')}",
        why,
    )


@explains(FactorAnalysis, "loadings")
def loading_steps(fa: FactorAnalysis, entry: Entry = None) -> Iterator[Step]:
    if entry is None or not fa.rotated:
        yield from factoring_steps(fa, entry)
    if fa.rotated and entry is None:
        yield from varimax_steps(fa)
    if fa.rotated:
        j, c = (0, 0) if entry is None else locate(entry, fa.spread.variables, fa.factors)
        symbol, loading = f"(LT){subscript(j, c)}", clean(fa, fa.L[j, c])
        products = terms(r"# \cdot #", clean(fa, fa.last.L[j]), clean(fa, fa.T[:, c]), most=4)
        yield Step(
            f"The rotated loading of {fa.spread.variables[j]} on {fa.factors[c]}",
            r"(LT)_{jc} = \sum_d l_{jd} \, t_{dc}",
            f"{symbol} = {adding_up(products, loading)}",
            f"{symbol} = {number(loading, 'z.3f')}",
            "T turns the loadings at their true lengths, so every communality stays as it was.",
        )


def varimax_steps(fa: FactorAnalysis) -> Iterator[Step]:
    L, B = clean(fa, fa.last.L), clean(fa, normalised(fa.last.L))
    j = int(B.any(axis=1).argmax())  # the first variable that has loadings
    put_in = operand(L[j, 0], "z.3f") + put(r" / \sqrt{#}", fa.last.h2[j])
    yield Step(
        "Kaiser's normalisation",
        r"w_{jc} = l_{jc} / \sqrt{h_j^2}",
        f"w{subscript(j, 0)} = {adding_up(put_in, B[j, 0])}",
        pd.DataFrame(B, fa.spread.variables, fa.factors).head(SHOWN),
        "Every row gets length 1, so that a variable of low communality has an equal say.",
    )
    above, below = (precise(clean(fa, x), 3) for x in angle_terms(B[:, 0], B[:, 1]))
    degrees = np.degrees(clean(fa, best_angle(B[:, 0], B[:, 1])))
    before, after = (number(clean(fa, simplicity(M)), ".3f") for M in (L, fa.L))
    yield Step(
        "The best turn of F1 and F2",
        lines(
            r"& a_j = w_{j1}^2 - w_{j2}^2, \quad b_j = 2 w_{j1} w_{j2}",
            r"& \tan{(4 \varphi)} = \frac{2 \operatorname{Cov}(a, b)}"
            r"{\operatorname{Var}(a) - \operatorname{Var}(b)}",
        ),
        rf"\tan{{(4 \varphi)}} = {above} / {factor(below)}",
        rf"\varphi = {number(degrees, 'z.1f')} \text{{ degrees}}",
        "The simplicity Q of two factors is a wave in the angle, and this is its crest. The signs "
        "above and below the line say in which quadrant 4φ lies.",
    )
    yield Step(
        "Turn every pair, until no turn helps",
        r"Q = \sum_c \operatorname{Var}(w_{1c}^2, \ldots, w_{pc}^2)",
        rf"Q = {before} \text{{ before}}, \quad Q = {after} \text{{ after}}",
        f"T = {matrix(clean(fa, fa.T))}",
        "T is the product of all the turns, with the largest factor put first and each one's "
        "largest loading made positive.",
    )


@explains(FactorAnalysis, "communalities")
def communality_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    j = 0 if entry is None else position(entry, fa.spread.variables, "variable")
    symbol, h2 = f"h{subscript(j)}^2", clean(fa, fa.last.h2[j], 2)
    alone = rf"{symbol} = {number(h2, '.3f')}, \quad \psi{subscript(j)} = {number(1 - h2, '.3f')}"
    return Step(
        "The communalities" if entry is None else f"The communality of {fa.spread.variables[j]}",
        r"h_j^2 = \sum_c l_{jc}^2, \quad \psi_j = 1 - h_j^2",
        f"{symbol} = {adding_up(terms('#^2', clean(fa, fa.L[j])), h2)}",
        clean(fa, fa.communalities, 2) if entry is None else alone,
        "The factors are uncorrelated, so the variances that they give a variable add up.",
    )


@explains(FactorAnalysis, "explained")
def share_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    c = 0 if entry is None else position(entry, fa.factors, "factor")
    symbol, squares = rf"\text{{share}}{subscript(c)}", terms("#^2", clean(fa, fa.L[:, c]))
    return Step(
        "The shares of variance" if entry is None else f"The share of {fa.factors[c]}",
        r"\text{share}_c = \frac{1}{p} \sum_j l_{jc}^2",
        f"{symbol} = " + adding_up(rf"\frac{{{squares}}}{{{fa.spread.p}}}", fa.explained.iloc[c]),
        fa.explained if entry is None else f"{symbol} = {number(fa.explained.iloc[c])}",
        "The shares add up to less than 1: the unique variance belongs to no factor.",
    )


@explains(FactorAnalysis, "residuals")
def residual_step(fa: FactorAnalysis, entry: Entry = None) -> Step:
    names = fa.spread.variables
    j, k = (0, 1) if entry is None else locate(entry, names, names)
    symbol, missed = f"e{subscript(j, k)}", clean(fa, fa.residuals.iloc[j, k])
    products = terms(r"# \cdot #", *clean(fa, fa.L[[j, k]]), most=4)
    unique = f" - {operand(1 - fa.last.h2[j], '.3f')}" * (j == k)
    put_in = rf"{operand(clean(fa, fa.spread.R[j, k]))} - \left[{products}\right]{unique}"
    return Step(
        f"What the factors miss of the correlation of {names[j]} and {names[k]}",
        r"e_{jk} = r_{jk} - \sum_c l_{jc} \, l_{kc}" + r" - \psi_j" * (j == k),
        f"{symbol} = {adding_up(put_in, missed)}",
        f"{symbol} = {number(missed, 'z.3f')}",
        "Two variables should correlate only through their common factors. A large residual "
        "suggests that one is missing.",
    )


def by_variable(fa: FactorAnalysis, values: Array, name: str) -> pd.Series:
    return pd.Series(values, fa.spread.variables, name=name).head(SHOWN)
