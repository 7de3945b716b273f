"""Why a principal-axis solution could not be read as common factors."""

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.factors import NEGLIGIBLE, Round
from pedagogy.wording import listing


def refuse_too_many(k: int, p: int) -> None:
    if p < 3:
        message = _("Even one factor needs 3 variables, not {p}. Use pg.pca.")
        raise DataError(message.format(p=p), id="too-few-to-factor")
    # The unknowns are pm loadings, less m(m − 1)/2 angles of rotation that change nothing.
    correlations = p * (p - 1) // 2
    most = max(m for m in range(p) if p * m - m * (m - 1) // 2 <= correlations)
    if k > most:
        message = _(
            "{k} factors are too many: the {correlations} correlations of {p} variables can "
            "determine the loadings of at most {most}. Ask for fewer, or add variables."
        ).format(k=k, correlations=correlations, p=p, most=most)
        raise DataError(message, id="too-many-factors")


def refuse_improper(last: Round, variables: pd.Index) -> None:
    refuse_heywood(last, variables)
    refuse_unsettled(last, variables)
    refuse_empty_factors(last)
    refuse_undetermined(last, variables)


def with_remedy(last: Round, *sentences: str) -> str:
    remedy = _("Add variables that measure the same things, or describe the table with pg.pca.")
    if len(last.lam) > 1:
        remedy = _(
            "Try fewer factors, add variables that measure the same things, or describe the "
            "table with pg.pca."
        )
    return " ".join([*sentences, remedy])


def refuse_heywood(last: Round, variables: pd.Index) -> None:
    if not len(beyond := np.flatnonzero(last.h2 > 1 - NEGLIGIBLE)):
        return
    case = ngettext(
        "Heywood case: the communality of {names} reaches 1 or more, so its unique variance is "
        "zero or negative.",
        "Heywood case: the communalities of {names} reach 1 or more, so their unique variances "
        "are zero or negative.",
        len(beyond),
    ).format(names=listing(f"{variables[j]} ({last.h2[j]:.3f})" for j in beyond))
    if last.settled:
        raise DataError(with_remedy(last, case), id="heywood")
    moving = ngettext(
        "The solution was still moving after {n:,} round.",
        "The solution was still moving after {n:,} rounds.",
        last.number,
    ).format(n=last.number)
    raise DataError(with_remedy(last, case, moving), id="heywood-moving")


def refuse_unsettled(last: Round, variables: pd.Index) -> None:
    if last.settled:
        return
    slowest = variables[np.abs(last.h2 - last.guess).argmax()]
    moving = ngettext(
        "The communalities did not converge in {n:,} round: that of {name} still moves by "
        "{change:.1e} a round.",
        "The communalities did not converge in {n:,} rounds: that of {name} still moves by "
        "{change:.1e} a round.",
        last.number,
    ).format(n=last.number, name=slowest, change=last.change)
    advice = _("Raise iterations=. If that fails, the factors are poorly determined.")
    raise DataError(with_remedy(last, moving, advice), id="unsettled")


def refuse_empty_factors(last: Round) -> None:
    k, found = len(last.lam), int((last.lam > NEGLIGIBLE).sum())
    if not found:
        message = _("The variables are uncorrelated, so they have no common factor.")
        raise DataError(message, id="no-correlation")
    if found < k:
        message = _(
            "{k} factors are too many: with {found}, no correlation is left. Ask for {found}."
        )
        raise DataError(message.format(k=k, found=found), id="nothing-left")


def refuse_undetermined(last: Round, variables: pd.Index) -> None:
    # Communalities can shift by d at no cost to the fit if M diag(d) M = 0, where M projects away
    # from the factors. Such a d is a null vector of the matrix of M's squared entries.
    slack, d = eigenpairs((np.eye(len(variables)) - last.u @ last.u.T) ** 2)
    if (free := (d[:, slack < 1e-12] ** 2).sum(axis=1) > NEGLIGIBLE).any():
        message = _(
            "The correlations do not determine the communalities of {names}, as happens when a "
            "factor has fewer than three variables of its own."
        ).format(names=listing(variables[free]))
        raise DataError(with_remedy(last, message), id="undetermined")
