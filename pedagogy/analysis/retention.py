"""How many components to keep: six rules, each with its verdict and its reason."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd

from pedagogy.analysis.adequacy import ChiSquared, invertible_R, known_n
from pedagogy.analysis.chance import Chance, chance_eigenvalues, without_units
from pedagogy.analysis.eigen import NOISE, TIE
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.results import Locked, result
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.validation import Labels, check_seed, one_of
from pedagogy.wording import decimal

RULES = ("fixed share", "mean", "elbow", "broken stick", "Anderson", "parallel")


@dataclass(frozen=True, eq=False)
class Verdict(Locked):
    """What one rule says. `kept` is None if the rule does not apply."""

    fit: PCA
    rule: str
    kept: int | None
    reason: str
    line: Array | None = None  # what the rule compares the eigenvalues with
    level: float | None = None  # its share or its alpha

    @property
    def summary(self) -> str:
        return f"{self.rule}: " + ("does not apply" if self.kept is None else f"keep {self.kept}")

    def __repr__(self) -> str:
        return f"{self.summary}. {self.reason}"


# The rules


def by_share(fit: PCA, share: float) -> Verdict:
    """The fewest components that hold this share of the variance."""
    held = fit.lam.cumsum() / fit.lam.sum()
    k = leading(held < share - NOISE) + 1
    first = "CP1 holds" if k == 1 else f"The first {k} hold"
    fewer = f"; one fewer would hold {held[k - 2]:.2%}" if k > 1 else ""
    reason = f"{first} {held[k - 1]:.2%} of the variance, which reaches {100 * share:g}%{fewer}."
    return Verdict(fit, "fixed share", k, reason, level=share)


def by_mean(fit: PCA) -> Verdict:
    """Those with λ ≥ tr/p. For R that is λ ≥ 1, Kaiser's rule."""
    line = np.full(len(fit.lam), fit.lam.sum() / fit.spread.p)
    k = leading(fit.lam >= line * (1 - TIE))
    reason = f"Against the mean of {all_p(fit)}: {crossing(fit, line, k, '≥<')}."
    return Verdict(fit, "mean", k, reason, line)


def by_elbow(fit: PCA) -> Verdict:
    """Those before the elbow: the point farthest below the line from the first to the last."""
    lam = scree_values(fit)
    line = np.linspace(lam[0], lam[-1], len(lam))
    gaps, tie = line - lam, TIE * lam[0]
    if gaps.max() <= tie:
        reason = "No eigenvalue lies below the line from the first to the last: there is no elbow."
        return Verdict(fit, "elbow", None, reason)
    k = leading(gaps < gaps.max() - tie)
    reason = (
        f"The elbow is λ{k + 1}, the farthest below the line from λ1 to λ{len(lam)} "
        f"(by {decimal(gaps[k])}). Those before it are kept."
    )
    return Verdict(fit, "elbow", k, reason, line)


def by_broken_stick(fit: PCA) -> Verdict:
    """Those larger than the pieces of the total variance broken at random into p."""
    # bⱼ = (1/j + … + 1/p) / p, the expected length of the j-th longest piece
    p = fit.spread.p
    pieces = np.cumsum(1 / np.arange(p, 0, -1))[::-1] / p
    line = pieces[: len(fit.lam)] * fit.lam.sum()
    k = leading(fit.lam > line * (1 + TIE))
    reason = f"Against the trace broken at random into {p:,}: {crossing(fit, line, k)}."
    return Verdict(fit, "broken stick", k, reason, line)


def by_anderson(fit: PCA, alpha: float) -> Verdict:
    """The fewest that leave eigenvalues which Anderson's test cannot tell apart."""
    n, p = n_for_anderson(fit), fit.spread.p
    caveat = " Only approximate for R." * (fit.matrix == "correlation")
    for k in range(p - 1):
        test = equality_test(fit, n, k, corrected=True)
        if test.p_value >= alpha:
            reason = f"The longest tail that could be equal is λ{k + 1} to λ{p} ({test.p_text} "
            return Verdict(fit, "Anderson", k, f"{reason}≥ {alpha:g}).{caveat}", level=alpha)
    reason = f"No tail of equal eigenvalues: even the last two differ ({test.p_text} < {alpha:g})."
    return Verdict(fit, "Anderson", p, reason + caveat, level=alpha)


def by_parallel(fit: PCA, chance: Chance) -> Verdict:
    """Those larger than unrelated variables would give: Horn's parallel analysis."""
    k = leading(fit.lam > chance.limits * (1 + NOISE))
    reason = (
        f"Against the {100 * (1 - chance.alpha):g}% limit of {chance.source}: "
        f"{crossing(fit, chance.limits, k)}."
    )
    return Verdict(fit, "parallel", k, reason, chance.limits, chance.alpha)


def parallel_analysis(fit: PCA, alpha: float, draws: int | None, seed: int) -> Verdict:
    """The verdict, unless units decide it.

    In S, an unrelated variable of large variance has a component to itself. That one may pass for
    structure, or fail and hide the structure behind it. In R it can do neither, so R is the check.
    """
    verdict = by_parallel(fit, chance_eigenvalues(fit, alpha, draws, seed))
    if fit.matrix == "covariance":
        twin = without_units(fit)
        check = by_parallel(twin, chance_eigenvalues(twin, alpha, draws, seed))
        if check.kept != verdict.kept:
            raise DataError(
                "The count from S follows the variables' spreads, and not only their links. "
                f"Once they are standardised, parallel analysis keeps {check.kept}."
            )
    return verdict


def leading(passes: Array) -> int:
    """How many pass before the first that fails."""
    return int(np.cumprod(passes).sum())


def scree_values(fit: PCA) -> Array:
    """The eigenvalues with their zeros, except those that too few rows force on a wide table."""
    n, p = fit.spread.n, fit.spread.p
    return np.pad(fit.lam, (0, max(0, min(p, n - 1 if n else p) - len(fit.lam))))


def all_p(fit: PCA) -> str:
    zeros = fit.spread.p - len(fit.lam)
    return f"all {fit.spread.p:,} eigenvalues" + f", {zeros:,} of them zero" * bool(zeros)


def crossing(fit: PCA, line: Array, k: int, signs: str = ">≤") -> str:
    """The last eigenvalue to pass and the first to fail, each beside its limit."""
    return ", but ".join(
        f"λ{j + 1} = {decimal(fit.lam[j])} {sign} {decimal(line[j])}"
        for j, sign in zip((k - 1, k), signs, strict=True)
        if 0 <= j < len(fit.lam)
    )


# Anderson's test


@dataclass(frozen=True, eq=False, repr=False)
class Anderson(ChiSquared):
    """The test of whether the population's eigenvalues after the first `kept` are all equal."""

    fit: PCA
    kept: int
    corrected: bool

    def __repr__(self) -> str:
        multiplier = "Multiplier: Bartlett's" if self.corrected else "Multiplier: n − 1"
        caveat = " and is only approximate for R" * (self.fit.matrix == "correlation")
        tail = f"λ{self.kept + 1} to λ{self.fit.spread.p}"
        title = f"Anderson's test that {tail} are equal, which assumes normal data{caveat}"
        return "\n".join([title, super().__repr__(), multiplier, *self.fit.describe()])


def anderson(fit: PCA, kept: int, corrected: bool = True) -> Anderson:
    """Test whether the eigenvalues left after keeping `kept` components are all equal.

    `corrected=False` takes the textbook's n − 1 in place of Bartlett's multiplier. In small
    samples that rejects a true hypothesis far more often than its level says.

    >>> from pedagogy.analysis.pca import pca_from_matrix
    >>> test = anderson(pca_from_matrix(np.diag([10, 4, 1]), n=21), kept=1, corrected=False)
    >>> round(test.statistic, 3), test.df, round(test.p_value, 4)
    (8.926, 2, 0.0115)
    """
    n, p = n_for_anderson(require_fit(fit)), fit.spread.p
    if not isinstance(kept, int | np.integer) or not 0 <= kept <= p - 2:
        raise DataError(
            f"kept={kept!r} must leave at least two eigenvalues to compare: "
            f"choose a whole number from 0 to {p - 2}."
        )
    one_of("corrected", corrected, (True, False))
    return equality_test(fit, n, int(kept), corrected)


def equality_test(fit: PCA, n: int, k: int, corrected: bool) -> Anderson:
    tail, q = fit.lam[k:], len(fit.lam) - k
    # Bartlett's multiplier: m = n − 1 − k − (2q² + q + 2)/(6q)
    m = n - 1 - k - (2 * q**2 + q + 2) / (6 * q) if corrected else n - 1
    # χ² = m (q ln λ̄ − Σ ln λⱼ) over the last q, with the unit divided out first
    statistic = -m * np.log(tail / tail.mean()).sum()
    return Anderson(max(0.0, float(statistic)), (q + 2) * (q - 1) // 2, fit, k, corrected)


def n_for_anderson(fit: PCA) -> int:
    """n, if the test can be made: it needs n, and the logarithm of every eigenvalue."""
    n = known_n(fit.spread, "Anderson's test")
    if not 1 < len(fit.lam) == fit.spread.p < n:
        invertible_R(fit.spread, "Anderson's test")  # names the cause
    return n


# All the verdicts


class Reasons(pd.DataFrame):
    """A table of sentences. pandas would cut each one at 50 characters."""

    @property
    def _constructor(self) -> type["Reasons"]:
        return Reasons

    def __repr__(self) -> str:
        return self.to_string()

    def _repr_html_(self) -> str:
        html = self.to_html(border=0, classes="mathjax_ignore")
        return re.sub("<(t[dh])>", r'<\1 style="text-align: left">', html)


@dataclass(frozen=True, eq=False)
class Retention:
    """Every rule's verdict on one PCA. Index it by a rule's name to see that one."""

    fit: PCA
    verdicts: dict[str, Verdict]

    @result
    def table(self) -> pd.DataFrame:
        """One row for each rule: the number kept, missing if it does not apply, and the reason."""
        kept = pd.array([v.kept for v in self], dtype="Int64")
        return Reasons({"kept": kept, "reason": [v.reason for v in self]}, list(self.verdicts))

    @cached_property
    def suggested(self) -> Verdict:
        """The course's default: parallel analysis or, where that declines, the mean; at least 1.

        A fixed share fills its quota with noise, and the mean keeps some whenever p is large.
        """
        found = self if "parallel" in self.verdicts else retention(self.fit, rules="parallel")
        verdict = by_mean(self.fit) if found["parallel"].kept is None else found["parallel"]
        if verdict.kept:
            return verdict
        return replace(verdict, kept=1, reason=f"{verdict.reason} CP1 is kept only to describe.")

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self.verdicts.values())

    def __getitem__(self, rule: str) -> Verdict:
        one_of("rule", rule, self.verdicts)
        return self.verdicts[rule]

    def __repr__(self) -> str:
        verdicts = (textwrap.fill(repr(v), 96, subsequent_indent="    ") for v in self)
        return "\n".join([*self.fit.describe(), *verdicts])


def retention(
    fit: PCA,
    share: float = 0.8,
    alpha: float = 0.05,
    draws: int | None = None,
    seed: int = 0,
    rules: Labels = RULES,
) -> Retention:
    """How many components each of the `rules` keeps, and why.

    `share` is the fixed share, and `alpha` the level of Anderson's test and of parallel analysis.
    That takes 999 `draws`, or fewer on a large table, unless told otherwise.

    >>> from pedagogy.analysis.pca import pca_from_matrix
    >>> retention(pca_from_matrix([[5, 2], [2, 2]]))["mean"]
    mean: keep 1. Against the mean of all 2 eigenvalues: λ1 = 6.000 ≥ 3.500, but λ2 = 1.000 < 3.500.
    """
    require_fit(fit)
    check_settings(share, alpha, draws)
    check_seed(seed)
    ask: dict[str, Callable[[], Verdict]] = {
        "fixed share": lambda: by_share(fit, share),
        "mean": lambda: by_mean(fit),
        "elbow": lambda: by_elbow(fit),
        "broken stick": lambda: by_broken_stick(fit),
        "Anderson": lambda: by_anderson(fit, alpha),
        "parallel": lambda: parallel_analysis(fit, alpha, draws, seed),
    }
    verdicts = {}
    for rule in map(str, np.atleast_1d(np.array(rules, dtype=object))):
        one_of("rule", rule, RULES)
        try:
            verdicts[rule] = ask[rule]()
        except DataError as obstacle:
            verdicts[rule] = Verdict(fit, rule, None, str(obstacle))
    return Retention(fit, verdicts)


def check_settings(share: float, alpha: float, draws: int | None) -> None:
    if not (isinstance(share, Real) and 0 < share <= 1):
        raise DataError(f"share={share!r} must be a fraction above 0 and up to 1, such as 0.8.")
    if not (isinstance(alpha, Real) and 1e-4 <= alpha <= 0.5):
        raise DataError(f"alpha={alpha!r} must lie between 0.0001 and 0.5, such as 0.05.")
    fewest = int(np.ceil(1 / alpha)) - 1
    if draws is not None and not (isinstance(draws, int | np.integer) and fewest <= draws <= 1e5):
        raise DataError(
            f"draws={draws!r} must be a whole number from {fewest:,} to 100,000 at alpha={alpha:g}."
        )
