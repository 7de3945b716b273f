"""Every rule's verdict on how many components to keep, side by side."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real

import numpy as np
import pandas as pd

from pedagogy.analysis import verdicts
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.analysis.results import traced
from pedagogy.analysis.verdicts import RULES, Verdict
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.tables.validation import Labels, check_seed, is_count, one_of
from pedagogy.wording import hide_dollars


class Reasons(pd.DataFrame):
    """A table of sentences. pandas would cut each one at 50 characters."""

    @property
    def _constructor(self) -> type["Reasons"]:
        return Reasons

    def __repr__(self) -> str:
        return self.to_string()

    def _repr_html_(self) -> str:
        html = hide_dollars(self.to_html(border=0))
        return re.sub("<(t[dh])>", r'<\1 style="text-align: left">', html)


@dataclass(frozen=True, eq=False)
class Retention:
    """Every rule's verdict on one PCA. Index it by a rule's name to see that one."""

    fit: PCA
    verdicts: dict[str, Verdict]

    @property
    def table(self) -> pd.DataFrame:
        """One row for each rule: the number kept, missing if it does not apply, and the reason."""
        kept = pd.array([v.kept for v in self], dtype="Int64")
        table = Reasons(
            {"kept": kept, "reason": [str(v.reason) for v in self]}, list(self.verdicts)
        )
        return traced(table, self, "table")

    @cached_property
    def suggested(self) -> Verdict:
        """The course's default: parallel analysis or, where that declines, the mean; at least 1.

        A fixed share fills its quota with noise, and the mean keeps some whenever p is large.
        """
        found = self if "parallel" in self.verdicts else retention(self.fit, rules="parallel")
        verdict = (
            verdicts.by_mean(self.fit) if found["parallel"].kept is None else found["parallel"]
        )
        return verdict if verdict.kept else replace(verdict, kept=1, forced=True)

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self.verdicts.values())

    def __getitem__(self, rule: str) -> Verdict:
        one_of("rule", rule, self.verdicts)
        return self.verdicts[rule]

    def __repr__(self) -> str:
        lines = (textwrap.fill(repr(v), 96, subsequent_indent="    ") for v in self)
        return "\n".join([*self.fit.describe(), *lines])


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
        "fixed share": lambda: verdicts.by_share(fit, share),
        "mean": lambda: verdicts.by_mean(fit),
        "elbow": lambda: verdicts.by_elbow(fit),
        "broken stick": lambda: verdicts.by_broken_stick(fit),
        "Anderson": lambda: verdicts.by_anderson(fit, alpha),
        "parallel": lambda: verdicts.parallel_analysis(fit, alpha, draws, seed),
    }
    found = {}
    for rule in map(str, np.atleast_1d(np.array(rules, dtype=object))):
        one_of("rule", rule, RULES)
        try:
            found[rule] = ask[rule]()
        except DataError as obstacle:
            found[rule] = Verdict(fit, rule, None, obstacle=obstacle.with_traceback(None))
    return Retention(fit, found)


def check_settings(share: float, alpha: float, draws: int | None) -> None:
    if not (isinstance(share, Real) and 0 < share <= 1):
        message = _("share={share!r} must be a fraction above 0 and up to 1, such as 0.8.")
        raise DataError(message.format(share=share), id="bad-share")
    if not (isinstance(alpha, Real) and 1e-4 <= alpha <= 0.5):
        message = _("alpha={alpha!r} must lie between 0.0001 and 0.5, such as 0.05.")
        raise DataError(message.format(alpha=alpha), id="bad-alpha")
    fewest = int(np.ceil(1 / alpha)) - 1
    if draws is not None and not (is_count(draws) and fewest <= draws <= 1e5):
        message = _(
            "draws={draws!r} must be a whole number from {fewest:,} to 100,000 at alpha={alpha:g}."
        )
        raise DataError(message.format(draws=draws, fewest=fewest, alpha=alpha), id="bad-draws")
