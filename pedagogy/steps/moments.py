"""The steps from a table to S and R."""

from collections.abc import Iterator
from typing import TypeGuard

import numpy as np
import pandas as pd

from pedagogy.analysis.exact import exactly
from pedagogy.analysis.moments import Moments, Spread
from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.maths.moments import correlation, covariance
from pedagogy.steps import noise
from pedagogy.steps.latex import corners, matrix, operands, products, put, subscript, terms
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.transforms import transform_steps
from pedagogy.steps.worked import Entry, Worked, equation, locate

WHY_R = N_("A correlation is a covariance with the units taken out, so it lies between −1 and 1.")


def one_over_n(m: Moments) -> tuple[str, str]:
    """1/n or 1/(n − 1): in letters, and in numbers."""
    return r"\frac{1}{n-1}" if m.ddof else r"\frac{1}{n}", rf"\frac{{1}}{{{m.n - m.ddof}}}"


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


def cross_product(m: Moments, standardised: bool) -> tuple[str, str, pd.DataFrame]:
    """YᵀY/n: its formula, its numbers and its value. Only rows that can be shown are touched."""
    A, Y = letters(standardised)
    (in_letters, in_numbers), table = one_over_n(m), visible_part(m, standardised)
    rows = noise.deviations(m, corners(m.n)) / (m.s if standardised else 1)
    put_in = f"{in_numbers} {matrix(rows.T, write=operands)} {matrix(rows, write=operands)}"
    return rf"{A} = {in_letters} {Y}^\top {Y}", f"{A} = {adding_up(put_in, table)}", table


def letters(standardised: bool) -> tuple[str, str]:
    """The analysed matrix and the analysed table."""
    return ("R", "Z") if standardised else ("S", r"\tilde{X}")


@explains(Spread, exact=exactly)
def moment_steps(spread: Spread) -> Iterator[Step]:
    if isinstance(spread, Moments):
        yield from centring_steps(spread)
        yield covariance_matrix_step(spread)
    yield deviation_step(spread)
    if (spread.s != 0).all():
        if isinstance(spread, Moments):
            yield standardise_step(spread)
        yield correlation_matrix_step(spread)


def centring_steps(m: Moments) -> Iterator[Step]:
    if m.roles.transform:  # only then is it worth rebuilding X
        yield from transform_steps(m.roles, m.X, slice(None))
    yield from (mean_step(m), centre_step(m))


@explains(Moments, "means", exact=exactly)
def mean_step(m: Moments, entry: Entry = None) -> Step:
    (j,) = (worked := Worked(m.means.rename(_("mean")), entry)).place
    total = terms("#", raw(m, slice(None), j), most=9, per_line=9)
    why = _(
        "The means are the centre of gravity of the cloud, and every component passes through it."
    )
    return worked.step(
        _("The mean of {name}"),
        r"\bar{x}_j = \frac{1}{n} \sum_i x_{ij}",
        rf"\frac{{1}}{{{m.n}}} \left({total}\right)",
        why,
        whole=_("The mean of each variable"),
    )


@explains(Moments, "centered", exact=exactly)
def centre_step(m: Moments, entry: Entry = None) -> Step:
    i, j = (worked := Worked(m.centered, entry, noise.of_centred(m), restated=True)).place
    return worked.step(
        _("Row {row} of {column}, centred"),
        r"\tilde{x}_{ij} = x_{ij} - \bar{x}_j",
        put("# - #", raw(m, i, j), m.mean[j]),
        _("Subtracting the means slides the cloud to the origin. Its shape does not change."),
        whole=_("Centre the table"),
    )


@explains(Spread, "standard_deviations", exact=exactly)
def deviation_step(m: Spread, entry: Entry = None) -> Step:
    (j,) = (worked := Worked(m.standard_deviations.rename(_("standard deviation")), entry)).place
    formula, put_in = r"s_j = \sqrt{s_{jj}}", put(r"\sqrt{#}", m.s[j] ** 2)
    if isinstance(m, Moments):
        in_letters, in_numbers = one_over_n(m)
        formula = rf"s_j = \sqrt{{{in_letters} \sum_i \tilde{{x}}_{{ij}}^2}}"
        squares = terms("#^2", noise.deviations(m, slice(None), j))
        put_in = rf"\sqrt{{{in_numbers} \left({squares}\right)}} = {put_in}"
    return worked.step(
        _("The standard deviation of {name}"),
        formula,
        put_in,
        _("It is the typical distance from the mean, in the variable's own unit."),
        whole=_("The standard deviations"),
    )


@explains(Moments, "standardized", exact=exactly)
def standardise_step(m: Moments, entry: Entry = None) -> Step:
    i, j = (worked := Worked(m.standardized, entry, noise.of_standardised(m), restated=True)).place
    return worked.step(
        _("Row {row} of {column}, standardised"),
        r"z_{ij} = \tilde{x}_{ij} / s_j",
        put(r"\frac{#}{#}", noise.deviations(m, i, j), m.s[j]),
        _("The units cancel: every column now has mean 0 and variance 1."),
        whole=_("Standardise the table"),
    )


@explains(Moments, "covariance", exact=exactly)
def covariance_matrix_step(m: Moments) -> Step:
    why = _(
        "Each entry averages the products of two centred columns. The diagonal holds the variances."
    )
    return Step("covariance", _("The covariance matrix"), *cross_product(m, False), why)


@explains_entry(Moments, "covariance", exact=exactly)
def covariance_step(m: Moments, entry: Entry) -> Step:
    j, k = locate(entry, m.variables, m.variables)
    (in_letters, in_numbers), n = one_over_n(m), m.n - m.ddof
    symbol, (a, b) = f"s{subscript(j, k)}", noise.deviations(m, slice(None), [j, k]).T
    s_jk = denoised(m.S[j, k], noise.of_matrix(m, False, [j, k])[0, 1])
    put_in = rf"{in_numbers} \left[{products(a, b, most=10, per_line=3)}\right]"
    return Step(
        "covariance",
        _("The covariance of {row} and {column}").format(row=m.variables[j], column=m.variables[k]),
        rf"s_{{jl}} = {in_letters} \sum_i \tilde{{x}}_{{ij}} \, \tilde{{x}}_{{il}}",
        f"{symbol} = {adding_up(put_in, s_jk)}",
        equation(symbol, put(r"\frac{#}{#}", n * s_jk, n), s_jk),
        _(
            "A product is positive when the individual is on the same side of both means, and "
            "negative when it is above one and below the other."
        ),
    )


@explains(Spread, "correlation", exact=exactly)
def correlation_matrix_step(m: Spread) -> Step:
    if isinstance(m, Moments):
        title = _("The correlation matrix")
        return Step("correlation", title, *cross_product(m, True), _(WHY_R))
    floor = noise.of_matrix(m, True)
    return quotient_step(m, Worked(m.correlation, None, floor, first=(0, m.p - 1)))


@explains_entry(Spread, "correlation", exact=exactly)
def correlation_step(m: Spread, entry: Entry) -> Step:
    pair = list(locate(entry, m.variables, m.variables))  # the noise of all pairs could be huge
    return quotient_step(m, Worked(m.correlation, entry, noise.of_matrix(m, True, pair)[0, 1]))


def quotient_step(m: Spread, worked: Worked) -> Step:
    (j, k), r = worked.place, worked.value
    return worked.step(
        _("The correlation of {row} and {column}"),
        r"r_{jl} = \frac{s_{jl}}{s_j \, s_l}",
        put(r"\frac{#}{# \cdot #}", m.S[j, k] if r else r, m.s[j], m.s[k]),
        _(WHY_R),
        whole=_("The correlation matrix"),
    )
