"""The steps from a table to S and R."""

from collections.abc import Iterator
from typing import TypeGuard

import numpy as np
import pandas as pd

from pedagogy.analysis.exact import exactly
from pedagogy.analysis.moments import Moments, Spread
from pedagogy.maths import Array
from pedagogy.maths.moments import correlation, covariance
from pedagogy.steps import noise
from pedagogy.steps.latex import (
    corners,
    matrix,
    number,
    operands,
    put,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.transforms import transform_steps
from pedagogy.tables.validation import position

ALL_TERMS = 10  # a sum about one entry is written in full up to this length


def divisor(m: Moments) -> tuple[str, int]:
    return ("n-1" if m.ddof else "n"), m.n - m.ddof


def raw(m: Moments, rows: int | slice, j: int) -> Array:
    """Part of X, without rebuilding the whole of it."""
    return m.Xc[rows, j] + m.mean[j]


def visible_part(m: Spread, standardised: bool) -> pd.DataFrame:
    """R or S for the variables that an abridged table shows, so that a huge p costs nothing."""
    some = list(range(m.p)) if m.p <= 100 else [*range(99), m.p - 1]
    A = covariance(m.Xc[:, some], m.ddof) if is_wide(m) else m.S[np.ix_(some, some)]
    A = denoised(correlation(A) if standardised else A, noise.of_matrix(m, standardised, some))
    return pd.DataFrame(A, m.variables[some], m.variables[some])


def is_wide(spread: Spread) -> TypeGuard[Moments]:
    return isinstance(spread, Moments) and spread.p > min(spread.n, 1000)


def cross_product(m: Moments, standardised: bool) -> str:
    """YᵀY/n with the numbers put in. Only rows that can be shown are touched."""
    Y = noise.deviations(m, corners(m.n)) / (m.s if standardised else 1)
    product = f"{matrix(Y.T, write=operands)} {matrix(Y, write=operands)}"
    return adding_up(rf"\frac{{1}}{{{divisor(m)[1]}}} {product}", visible_part(m, standardised))


@explains(Spread)
def moment_steps(spread: Spread, exact: bool = False) -> Iterator[Step]:
    spread = exactly(spread) if exact else spread
    if isinstance(spread, Moments):
        yield from centring_steps(spread)
        yield covariance_step(spread)
    yield deviation_step(spread)
    if (spread.s != 0).all():
        if isinstance(spread, Moments):
            yield standardise_step(spread)
        yield correlation_step(spread)


def centring_steps(m: Moments) -> Iterator[Step]:
    if m.roles.transform:  # only then is it worth rebuilding X
        yield from transform_steps(m.roles, m.X, slice(None))
    yield from (mean_step(m), centre_step(m))


@explains(Moments, "means")
def mean_step(m: Moments, entry: Entry = None, exact: bool = False) -> Step:
    m = exactly(m) if exact else m
    j = 0 if entry is None else position(entry, m.variables, "column")
    mean, total = (
        rf"\bar{{x}}{subscript(j)}",
        terms("#", raw(m, slice(None), j), most=9, per_line=9),
    )
    return Step(
        "The mean of each variable" if entry is None else f"The mean of {m.variables[j]}",
        r"\bar{x}_j = \frac{1}{n} \sum_i x_{ij}",
        f"{mean} = " + adding_up(rf"\frac{{1}}{{{m.n}}} \left({total}\right)", m.mean[j]),
        m.means if entry is None else f"{mean} = {number(m.mean[j])}",
        "The means are the centre of gravity of the cloud, and every component passes through it.",
    )


@explains(Moments, "centered")
def centre_step(m: Moments, entry: Entry = None, exact: bool = False) -> Step:
    m = exactly(m) if exact else m
    why = "Subtracting the means slides the cloud to the origin. Its shape does not change."
    formula = r"\tilde{x}_{ij} = x_{ij} - \bar{x}_j"
    i, j = (0, 0) if entry is None else locate(entry, m.roles.individuals, m.variables)
    symbol = rf"\tilde{{x}}{subscript(i, j)}"
    x = noise.deviations(m, i, j)
    put_in, value = f"{symbol} = " + adding_up(put("# - #", raw(m, i, j), m.mean[j]), x), number(x)
    if entry is None:
        table = denoised(m.centered, noise.of_centred(m))
        return Step("Centre the table", formula, f"{put_in} = {value}", table, why)
    title = f"Row {m.roles.individuals[i]} of {m.variables[j]}, centred"
    return Step(title, formula, put_in, f"{symbol} = {value}", why)


@explains(Spread, "standard_deviations")
def deviation_step(spread: Spread, entry: Entry = None, exact: bool = False) -> Step:
    m = exactly(spread) if exact else spread
    j = 0 if entry is None else position(entry, m.variables, "column")
    symbol, root = f"s{subscript(j)}", put(r"\sqrt{#}", m.s[j] ** 2)
    formula, put_in = r"s_j = \sqrt{s_{jj}}", root
    if isinstance(m, Moments):
        name, n = divisor(m)
        formula = rf"s_j = \sqrt{{\frac{{1}}{{{name}}} \sum_i \tilde{{x}}_{{ij}}^2}}"
        squares = terms("#^2", noise.deviations(m, slice(None), j), most=4)
        put_in = rf"\sqrt{{\frac{{1}}{{{n}}} \left({squares}\right)}} = {root}"
    return Step(
        "The standard deviations"
        if entry is None
        else f"The standard deviation of {m.variables[j]}",
        formula,
        f"{symbol} = {adding_up(put_in, m.s[j])}",
        m.standard_deviations if entry is None else f"{symbol} = {number(m.s[j])}",
        "It is the typical distance from the mean, in the variable's own unit.",
    )


@explains(Moments, "standardized")
def standardise_step(m: Moments, entry: Entry = None, exact: bool = False) -> Step:
    m = exactly(m) if exact else m
    why = "The units cancel: every column now has mean 0 and variance 1."
    formula = r"z_{ij} = \tilde{x}_{ij} / s_j"
    i, j = (0, 0) if entry is None else locate(entry, m.roles.individuals, m.variables)
    x = noise.deviations(m, i, j)
    symbol, value = f"z{subscript(i, j)}", number(z := x / m.s[j])
    put_in = f"{symbol} = " + adding_up(put(r"\frac{#}{#}", x, m.s[j]), z)
    if entry is None:
        table = denoised(m.standardized, noise.of_standardised(m))
        return Step("Standardise the table", formula, f"{put_in} = {value}", table, why)
    title = f"Row {m.roles.individuals[i]} of {m.variables[j]}, standardised"
    return Step(title, formula, put_in, f"{symbol} = {value}", why)


@explains(Moments, "covariance")
def covariance_step(m: Moments, entry: Entry = None, exact: bool = False) -> Step:
    m = exactly(m) if exact else m
    name, n = divisor(m)
    if entry is None:
        return Step(
            "The covariance matrix",
            rf"S = \frac{{1}}{{{name}}} \tilde{{X}}^\top \tilde{{X}}",
            f"S = {cross_product(m, standardised=False)}",
            visible_part(m, standardised=False),
            "Each entry averages the products of two centred columns. The diagonal holds the "
            "variances.",
        )
    j, k = locate(entry, m.variables, m.variables)
    symbol, (a, b) = f"s{subscript(j, k)}", noise.deviations(m, slice(None), [j, k]).T
    products = terms(r"# \cdot #", a, b, most=ALL_TERMS, per_line=3)
    s_jk = denoised(m.Xc[:, j] @ m.Xc[:, k] / n, noise.of_matrix(m, False, [j, k])[0, 1])
    quotient = adding_up(put(r"\frac{#}{#}", n * s_jk, n), s_jk)
    return Step(
        f"The covariance of {m.variables[j]} and {m.variables[k]}",
        rf"s_{{jk}} = \frac{{1}}{{{name}}} \sum_i \tilde{{x}}_{{ij}} \, \tilde{{x}}_{{ik}}",
        f"{symbol} = " + adding_up(rf"\frac{{1}}{{{n}}} \left[{products}\right]", s_jk),
        f"{symbol} = {quotient} = {number(s_jk)}",
        "A product is positive when the individual is on the same side of both means, and "
        "negative when it is above one and below the other.",
    )


@explains(Spread, "correlation")
def correlation_step(spread: Spread, entry: Entry = None, exact: bool = False) -> Step:
    m = exactly(spread) if exact else spread
    why = "A correlation is a covariance with the units taken out, so it lies between −1 and 1."
    if entry is None and isinstance(m, Moments):
        formula = rf"R = \frac{{1}}{{{divisor(m)[0]}}} Z^\top Z"
        put_in, table = (
            f"R = {cross_product(m, standardised=True)}",
            visible_part(m, standardised=True),
        )
        return Step("The correlation matrix", formula, put_in, table, why)
    j, k = (0, m.p - 1) if entry is None else locate(entry, m.variables, m.variables)
    symbol, r = f"r{subscript(j, k)}", denoised(m.R[j, k], noise.of_matrix(m, True, [j, k])[0, 1])
    formula, s_jk = r"r_{jk} = \frac{s_{jk}}{s_j \, s_k}", m.S[j, k] if r else r
    put_in = f"{symbol} = " + adding_up(put(r"\frac{#}{# \cdot #}", s_jk, m.s[j], m.s[k]), r)
    if entry is None:
        table = denoised(m.correlation, noise.of_matrix(m, standardised=True))
        return Step("The correlation matrix", formula, put_in, table, why)
    title = f"The correlation of {m.variables[j]} and {m.variables[k]}"
    return Step(title, formula, put_in, f"{symbol} = {number(r)}", why)
