"""A few eigenpairs at one end of a doubly centred matrix's spectrum, without the rest of it.

Lanczos's method only multiplies vectors by the matrix, and HAHx is "centre x, multiply by A,
centre again". So A may be given before or after its centring.
"""

from contextlib import suppress

import numpy as np

from pedagogy.maths import Array
from pedagogy.maths.eigen import signs
from pedagogy.numerics.eigen import NOISE

ROUGH = 1e-5  # a tolerance that is enough to compare eigenvalues, and far quicker than all digits


def largest(A: Array, k: int, size: float) -> tuple[Array, Array]:
    """The k algebraically largest eigenpairs of HAH, and the next. ‖A‖ ≤ size.

    One run may see a repeated eigenvalue only once. So look again, perpendicular to all that was
    found, until nothing larger turns up. The next pair is rough unless it is a near-tie.
    """
    lam, u = extreme(A, k, size)
    while u.shape[1] < len(A) - 1:
        following, w = extreme(A, 1, size, u, tolerance=ROUGH)
        if following[0] > lam[k - 1] - 10 * ROUGH * size:
            following, w = extreme(A, 1, size, u)
        settled = following[0] <= lam[k - 1] + NOISE * size
        at = k if settled else np.searchsorted(-lam, -following[0])
        lam, u = np.insert(lam, at, following[0]), np.insert(u, at, w[:, 0], axis=1)
        if settled:
            break
    # After all the centred vectors comes the constant one, whose eigenvalue is 0.
    lam, u = np.append(lam, 0.0)[: k + 1], np.c_[u, np.full(len(A), len(A) ** -0.5)][:, : k + 1]
    return lam, u * signs(u)


def smallest(A: Array, size: float, tolerance: float = 0) -> float:
    """The most negative eigenvalue of HAH, or 0 if there is none."""
    lam = -extreme(A, 1, size, side=-1, tolerance=tolerance)[0][0]
    return float(lam) if lam < -NOISE * size else 0.0


def extreme(
    A: Array, k: int, size: float, found: Array | None = None, side: int = 1, tolerance: float = 0
) -> tuple[Array, Array]:
    """The k top eigenpairs of side·A, among centred vectors perpendicular to `found`."""
    from scipy.linalg import blas, eigh  # slow to import
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    n, columns = len(A), A if A.flags.f_contiguous else A.T  # BLAS would copy a row-major matrix
    Q = np.full((n, 1), n**-0.5)
    Q = Q if found is None else np.c_[Q, found]

    def project(x: Array) -> Array:
        return x - Q @ (Q.T @ x)

    def multiply(x: Array) -> Array:
        # A/size + 2I has its eigenvalues between 1 and 3: a zero converges like any other, and
        # what was projected away stays at 0, below them all. symv reads only half of A.
        x = project(x)
        return project(blas.dsymv(side / size, columns, x) + 2 * x)

    lam = None
    if n > 20 * k + 20:
        rng = np.random.default_rng(Q.shape[1])  # the same start would miss the same vector
        effort = {"tol": tolerance, "ncv": 2 * k + 20, "maxiter": 20 + n // 60}
        with suppress(ArpackError):
            operator = LinearOperator((n, n), multiply, dtype=float)
            lam, u = eigsh(operator, k, which="LA", v0=rng.normal(size=n), rng=rng, **effort)
    if lam is None:  # a small matrix, or a spectrum so crowded that the direct way is quicker
        M = project(project(A * (side / size) + 2 * np.eye(n)).T)
        lam, u = (part[..., -k:] for part in eigh(M, driver="evd"))
    return (lam[::-1] - 2) * size, u[:, ::-1]
