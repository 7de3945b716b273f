"""A small analysis done again in fractions and surds, by the same functions."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from pedagogy.analysis.distances import refuse_many_objects
from pedagogy.analysis.moments import Moments, Spread
from pedagogy.analysis.pca import METHODS, PCA
from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.pcoa import double_center, pcoa, similarity
from pedagogy.numerics.exact import MAX_ORDER, ExactEigen, exact_eigen, rationals

AnySpread = TypeVar("AnySpread", Moments, Spread)


def exactly(spread: AnySpread) -> AnySpread:
    """The same table or matrix, with every moment computed in rationals."""
    if isinstance(spread, Moments):
        return Moments(rationals(spread.X), spread.roles, spread.ddof)
    return Spread(mirrored(rationals(spread.S)), spread.variables, spread.n)


def mirrored(A: Array) -> Array:
    """Each column was rounded to its own size, so the two halves may differ."""
    return np.triu(A) + np.triu(A, 1).T


@lru_cache(maxsize=1)  # several steps of one explanation ask for it
def exact_pca(fit: PCA) -> tuple[PCA, ExactEigen]:
    """The same PCA in surds, with the same signs; or `fit` itself if its roots are unreadable."""
    m, k = exactly(fit.spread), len(fit.lam)
    solved = exact_eigen(m.S, standardised=fit.matrix == "correlation")
    if not solved.values:
        return fit, solved
    solved = solved.pointing_like(fit.u)
    lam, u, CP = np.array(solved.values[:k]), solved.u[:, :k], None
    if isinstance(m, Moments):
        CP = METHODS[fit.matrix](m.Xc, m.ddof, solve=lambda A: (lam, u))[-1]
    return PCA(fit.matrix, m, lam, u, CP), solved


def with_fractions(o: PCoA) -> PCoA:
    """The same PCoA with A in rationals. Its eigenpairs are still decimals."""
    refuse_many_objects(o.n, MAX_ORDER, _("A PCoA with exact=True"))
    A = rationals(o.A)
    if o.given.kind == "distances":
        # d = √2 has a simple square, while d = 7/93 is simpler than its square: try both.
        squared = similarity(rationals(np.sqrt(-2 * o.A)))
        A = np.frompyfunc(lambda a, b: min(a, b, key=lambda x: x.q), 2, 1)(A, squared)
    if any(abs(a.p) > 10**9 and a.q > 1 for a in A.flat):
        message = _(
            "These similarities are not simple fractions, so there is nothing to work by hand. "
            "Round the matrix, or leave out exact=True."
        )
        raise DataError(message, id="not-simple-fractions")
    return replace(o, A=mirrored(A))


@lru_cache(maxsize=1)  # several steps of one explanation ask for it
def solved_exactly(o: PCoA) -> tuple[PCoA, ExactEigen]:
    """The same PCoA in surds, with the same signs; or `o` itself if its roots are unreadable."""
    exact, k = with_fractions(o), len(o.lam)
    solved = exact_eigen(double_center(exact.A))
    if not solved.values:
        return o, solved
    solved, values = solved.pointing_like(o.u), np.array(solved.values)
    lam, u, Y = pcoa(exact.A, solve=lambda B: (values[:k], solved.u[:, :k]))
    return replace(exact, limit=None, lam=lam, u=u, Y=Y, rest=values[k:]), solved
