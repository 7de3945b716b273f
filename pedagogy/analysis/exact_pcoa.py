"""A small PCoA in fractions and surds."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from pedagogy.analysis.distances import refuse_many_objects
from pedagogy.analysis.exact import MAX_ORDER, ExactEigen, exact_eigen, rationals
from pedagogy.analysis.pcoa import PCoA
from pedagogy.analysis.similarities import double_center, similarity
from pedagogy.errors import DataError


def with_fractions(o: PCoA) -> PCoA:
    """The same PCoA with A in rationals. Its eigenpairs are still decimals."""
    refuse_many_objects(o.n, MAX_ORDER, "With exact=True, a PCoA")
    A = rationals(o.A)
    if o.given.kind == "distances":
        # d = √2 has a simple square, while d = 7/93 is simpler than its square: try both.
        squared = similarity(rationals(np.sqrt(-2 * o.A)))
        A = np.frompyfunc(lambda a, b: min(a, b, key=lambda x: x.q), 2, 1)(A, squared)
    if any(abs(a.p) > 10**9 and a.q > 1 for a in A.flat):
        raise DataError(
            "These similarities are not simple fractions, so there is nothing to work by hand. "
            "Round the matrix, or leave out exact=True."
        )
    return replace(o, A=np.triu(A) + np.triu(A, 1).T)


@lru_cache(maxsize=1)  # several steps of one explanation ask for it
def solved_exactly(o: PCoA) -> tuple[PCoA, ExactEigen]:
    """The same PCoA in surds, with the same signs; or `o` itself if its roots are unreadable."""
    exact = with_fractions(o)
    solved, k = exact_eigen(double_center(exact.A)), len(o.lam)
    if not solved.values:
        return o, solved
    solved, lam = solved.pointing_like(o.u), np.array(solved.values)
    return replace(exact, limit=None, lam=lam[:k], u=solved.u[:, :k], rest=lam[k:]), solved
