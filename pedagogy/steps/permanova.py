"""The steps of PERMANOVA, from the squared distances to the p-value."""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from pedagogy.analysis.permanova import Permanova
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.steps.latex import fraction, put, terms, words
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, equation, sum_step

PAIRS = 6  # that a sum shows in full
NOISE = 1e-12  # of SS total


def SS(part: str) -> str:
    return rf"\mathrm{{SS}}_{{{words(part)}}}"


@explains(Permanova)
def permanova_steps(test: Permanova) -> Iterator[Step]:
    yield sum_step(
        "total",
        _("The total sum of squares"),
        SS(_("total")) + r" = \frac{1}{n} \sum_{i < h} d_{ih}^2",
        SS(_("total")),
        over_size(test, np.arange(test.n)),
        test.total,
        _("It equals the objects' squared distances to their centre, added up."),
    )
    between = denoised(test.total - test.within, NOISE * test.total)
    yield from (within_step(test), between_step(test, between), statistic_step(test, between))
    yield from (p_value_step(test), spread_step(test))


def over_size(test: Permanova, members: Array) -> str:
    """The members' squared distances over their number: the first few pairs, and the last."""
    if len(members) == 1:
        return "0"
    pairs = list(islice(combinations(members, 2), PAIRS + 1))
    i, h = np.transpose([*pairs[:-1], members[-2:]])
    squares = terms("#^2", np.sqrt(test.D2[i, h]), most=PAIRS, per_line=PAIRS)
    return fraction(squares, len(members))


def within_step(test: Permanova) -> Step:
    inside, size = SS(_("within")), words(_("size"))
    first = equation(r"\mathrm{SS}_1", over_size(test, test.members[0]), test.SS[0])
    every = equation(inside, terms("#", test.SS, most=PAIRS, per_line=PAIRS), test.within)
    why = _("Each group has its own sum, from the pairs inside it. The first group is {name}.")
    return Step(
        "within",
        _("The sum of squares within the groups"),
        rf"\mathrm{{SS}} = \frac{{1}}{{{size}}} \sum_{{i < h}} d_{{ih}}^2, \qquad "
        rf"{inside} = \mathrm{{SS}}_1 + \cdots + \mathrm{{SS}}_g",
        first,
        every,
        why.format(name=test.names[0]),
    )


def between_step(test: Permanova, between: float) -> Step:
    rest, total = SS(_("between")), SS(_("total"))
    r2 = test.r2 if between else 0
    return Step(
        "between",
        _("What lies between the groups"),
        rf"{rest} = {total} - {SS(_('within'))}, \qquad R^2 = {fraction(rest, total)}",
        equation(rest, put("# - #", test.total, test.within), between),
        equation("R^2", put(r"\frac{#}{#}", between, test.total), r2),
        _("R² is the share of the total that goes with the groups: how large the difference is."),
    )


def statistic_step(test: Permanova, between: float) -> Step:
    symbol, n, g = words(_("pseudo-F")), test.n, test.g
    above, below = f"{SS(_('between'))} / (g - 1)", f"{SS(_('within'))} / (n - g)"
    title, formula = _("The pseudo-F"), f"{symbol} = {fraction(above, below)}"
    if not test.within:
        why = _("The objects of each group are identical, so there is no spread to divide by.")
        return Step("pseudo-f", title, formula, "", rf"{symbol} = \infty", why)
    put_in = put(fraction(f"# / ({g} - 1)", f"# / ({n} - {g})"), between, test.within)
    why = _("The divisors, with g groups, bring it to about 1 when the labels mean nothing.")
    return sum_step(
        "pseudo-f", title, formula, symbol, put_in, test.statistic if between else 0, why
    )


def p_value_step(test: Permanova) -> Step:
    symbol, count, draws = words(_("p-value")), words(_("count")), words(_("shuffles"))
    return sum_step(
        "p-value",
        _("Shuffle the labels, and count"),
        f"{symbol} = {fraction(f'{count} + 1', f'{draws} + 1')}",
        symbol,
        fraction(f"{test.count} + 1", f"{test.draws} + 1"),
        test.p_value,
        _(
            "The count is of the shuffles whose pseudo-F is at least as large as ours. "
            "The real labels are one more way of dealing, hence the two ones."
        ),
    )


@explains(Permanova, "spreads")
def spread_step(test: Permanova, entry: Entry = None) -> Step:
    symbol = words(_("spread"))
    worked = Worked(test.spreads.rename(_("spread")), entry, kind="category", restated=True)
    return worked.step(
        _("The spread of group {name}"),
        rf"{symbol} = \sqrt{{\mathrm{{SS}} / {words(_('size'))}}}",
        put(r"\sqrt{\frac{#}{#}}", test.SS[worked.place], test.sizes[worked.place]),
        _("Groups that differ only in spread can give a small p-value too, so compare them."),
        whole=_("The spread of each group"),
        symbol=symbol,
    )
