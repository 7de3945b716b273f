"""Six rules for how many components to keep, each with its verdict and its reason."""

from dataclasses import dataclass

import numpy as np

from pedagogy.analysis.anderson import equality_test, n_for_anderson
from pedagogy.analysis.chance import Chance, chance_eigenvalues, without_units
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.results import Locked
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths import retention as maths
from pedagogy.maths.pca import shares
from pedagogy.wording import Sentence, decimal

RULE_LABELS = {
    "fixed share": N_("fixed share"),
    "mean": N_("mean"),
    "elbow": N_("elbow"),
    "broken stick": N_("broken stick"),
    "Anderson": N_("Anderson"),
    "parallel": N_("parallel"),
}
RULES = tuple(RULE_LABELS)


@dataclass(frozen=True, eq=False)
class Verdict(Locked):
    """What one rule says. `kept` is None if the rule does not apply."""

    fit: PCA
    rule: str
    kept: int | None
    line: Array | None = None  # what the rule compares the eigenvalues with
    level: float | None = None  # its share or its alpha
    chance: Chance | None = None
    obstacle: DataError | None = None  # why it could not be tried
    forced: bool = False  # it kept none, and CP1 was kept all the same

    @property
    def label(self) -> str:
        return _(RULE_LABELS[self.rule])

    @property
    def summary(self) -> str:
        text = _("{rule}: does not apply") if self.kept is None else _("{rule}: keep {kept}")
        return text.format(rule=self.label, kept=self.kept)

    @property
    def reason(self) -> Sentence:
        if self.obstacle:
            return Sentence(str(self.obstacle), id=self.obstacle.id)
        reason = REASONS[self.rule](self, 0 if self.forced else self.kept or 0)
        if self.forced:
            return Sentence(" ".join([reason, _("CP1 is kept only to describe.")]), id="forced")
        return Sentence(reason, id=self.rule)

    def __repr__(self) -> str:
        return f"{self.summary}. {self.reason}"


# The rules


def by_share(fit: PCA, share: float) -> Verdict:
    return Verdict(fit, "fixed share", maths.fixed_share(fit.lam, share), level=share)


def by_mean(fit: PCA) -> Verdict:
    return Verdict(fit, "mean", *maths.mean_rule(fit.lam, fit.spread.p))


def by_elbow(fit: PCA) -> Verdict:
    k, line = maths.elbow(scree_values(fit))
    return Verdict(fit, "elbow", k, line) if k else Verdict(fit, "elbow", None)


def scree_values(fit: PCA) -> Array:
    """The eigenvalues with their zeros, except those that too few rows force on a wide table."""
    n, p = fit.spread.n, fit.spread.p
    return np.pad(fit.lam, (0, max(0, min(p, n - 1 if n else p) - len(fit.lam))))


def by_broken_stick(fit: PCA) -> Verdict:
    return Verdict(fit, "broken stick", *maths.broken_stick(fit.lam, fit.spread.p))


def by_anderson(fit: PCA, alpha: float) -> Verdict:
    """The fewest that leave eigenvalues which Anderson's test cannot tell apart."""
    n, p = n_for_anderson(fit), fit.spread.p
    passing = (k for k in range(p - 1) if equality_test(fit, n, k, True).p_value >= alpha)
    return Verdict(fit, "Anderson", next(passing, p), level=alpha)


def by_parallel(fit: PCA, chance: Chance) -> Verdict:
    k, line = maths.parallel(fit.lam, chance.spectra, chance.alpha)
    return Verdict(fit, "parallel", k, line, chance.alpha, chance)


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
            message = _(
                "The count from S follows the variables' spreads, and not only their links. "
                "Once they are standardised, parallel analysis keeps {kept}."
            )
            raise DataError(message.format(kept=check.kept), id="units-decide")
    return verdict


# Their reasons for keeping k


def share_reason(v: Verdict, k: int) -> str:
    held = shares(v.fit.lam).cumsum()
    text = _("CP1 holds {held:.2%} of the variance, which reaches {share:g}%.")
    if k > 1:
        text = _(
            "The first {k} hold {held:.2%} of the variance, which reaches {share:g}%; "
            "one fewer would hold {fewer:.2%}."
        )
    return text.format(k=k, held=held[k - 1], share=100 * (v.level or 0), fewer=held[k - 2])


def mean_reason(v: Verdict, k: int) -> str:
    p, zeros = v.fit.spread.p, v.fit.spread.p - len(v.fit.lam)
    text = ngettext(
        "Against the mean of {p:,} eigenvalue: {comparison}.",
        "Against the mean of all {p:,} eigenvalues: {comparison}.",
        p,
    )
    if zeros:
        text = _("Against the mean of all {p:,} eigenvalues, {zeros:,} of them zero: {comparison}.")
    return text.format(p=p, zeros=zeros, comparison=crossing(v, k, "≥<"))


def elbow_reason(v: Verdict, k: int) -> str:
    if v.line is None:
        return _("No eigenvalue lies below the line from the first to the last: there is no elbow.")
    return _(
        "The elbow is λ{elbow}, the farthest below the line from λ1 to λ{last} (by {gap}). "
        "Those before it are kept."
    ).format(elbow=k + 1, last=len(v.line), gap=decimal(v.line[k] - scree_values(v.fit)[k]))


def stick_reason(v: Verdict, k: int) -> str:
    text = _("Against the trace broken at random into {p:,}: {comparison}.")
    return text.format(p=v.fit.spread.p, comparison=crossing(v, k))


def anderson_reason(v: Verdict, k: int) -> str:
    fit, p = v.fit, v.fit.spread.p
    test = equality_test(fit, n_for_anderson(fit), min(k, p - 2), corrected=True)
    text = _("The longest tail that could be equal is λ{first} to λ{last} ({p} ≥ {alpha:g}).")
    if k == p:
        text = _("No tail of equal eigenvalues: even the last two differ ({p} < {alpha:g}).")
    text = text.format(first=k + 1, last=p, p=test.p_text, alpha=v.level)
    return " ".join([text, _("Only approximate for R.")]) if fit.matrix == "correlation" else text


def parallel_reason(v: Verdict, k: int) -> str:
    assert v.chance
    text = _("Against the {level:g}% limit of {draws:,} simulated normal tables: {comparison}.")
    if v.chance.shuffled:
        text = _("Against the {level:g}% limit of {draws:,} shuffled tables: {comparison}.")
    level, draws = 100 * (1 - v.chance.alpha), len(v.chance.spectra)
    return text.format(level=level, draws=draws, comparison=crossing(v, k))


def crossing(v: Verdict, k: int, signs: str = ">≤") -> str:
    """The last eigenvalue to pass and the first to fail, each beside its limit."""
    assert v.line is not None
    sides = [
        f"λ{j + 1} = {decimal(v.fit.lam[j])} {sign} {decimal(v.line[j])}"
        for j, sign in zip((k - 1, k), signs, strict=True)
        if 0 <= j < len(v.fit.lam)
    ]
    both = _("{passes}, but {fails}")
    return both.format(passes=sides[0], fails=sides[1]) if len(sides) == 2 else sides[0]


REASONS = {
    "fixed share": share_reason,
    "mean": mean_reason,
    "elbow": elbow_reason,
    "broken stick": stick_reason,
    "Anderson": anderson_reason,
    "parallel": parallel_reason,
}
