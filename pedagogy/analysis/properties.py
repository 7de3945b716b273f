"""The properties of a PCA, each checked by computing its two sides separately.

A left side is measured on the scores and axes under test. A right side comes from the table
or from the formula that the property promises.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pedagogy.analysis.eigen import nonzero
from pedagogy.analysis.moments import Moments, center, covariance, means
from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.square import entries
from pedagogy.tables.validation import TableLike, as_frame, one_of
from pedagogy.wording import decimal

TOLERANCE = 1e-6  # relative to the natural size of each entry


@dataclass(frozen=True, eq=False)
class Property:
    """One claim, left = right. `size` is what a difference in each entry is measured against."""

    matrix: str
    name: str
    claim: str
    left: Array | float
    right: Array | float
    size: Array | float
    tolerance: float

    @cached_property
    def difference(self) -> Array:
        """Left minus right, with rounding noise shown as the zero that it stands for."""
        gap = np.subtract(self.left, self.right)
        return np.where(np.abs(gap) <= self.tolerance * self.size, 0.0, gap)

    @property
    def holds(self) -> bool:
        return not self.difference.any()

    def __repr__(self) -> str:
        return f"{self.claim}: {'holds' if self.holds else 'FAILS'}"


@dataclass(frozen=True, eq=False)
class Properties:
    """Every check on one PCA. Index it by name to see one of them."""

    fit: PCA
    checks: dict[str, Property]

    @property
    def passed(self) -> bool:
        return all(check.holds for check in self)

    @property
    def table(self) -> pd.DataFrame:
        rows = {c.name: (c.claim, np.abs(c.difference).max(), c.holds) for c in self}
        return pd.DataFrame.from_dict(
            rows, orient="index", columns=["claim", "largest difference", "holds"]
        )

    def __iter__(self) -> Iterator[Property]:
        return iter(self.checks.values())

    def __getitem__(self, name: str) -> Property:
        one_of("name", name, self.checks)
        return self.checks[name]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        held = sum(check.holds for check in self)
        lines = [f"{held} of {len(self.checks)} properties hold. {self.fit.describe()[0]}"]
        for c in self:
            gap = "" if c.holds else f"   (off by up to {decimal(np.abs(c.difference).max())})"
            lines.append(f"{'holds' if c.holds else 'FAILS'}  {c.name:<21}{c.claim}{gap}")
        if "generalised variance" not in self.checks:
            lines.append("The matrix is singular: it has no generalised variance to conserve.")
        return "\n".join(lines)


def check_properties(fit: PCA, axes: TableLike = None, scores: TableLike = None) -> Properties:
    """Check a PCA, or check other `axes` or `scores` that claim to be this PCA's.

    >>> from pedagogy.analysis.pca import pca
    >>> fit = pca([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]])
    >>> check_properties(fit).passed, check_properties(fit, axes=np.eye(2)).passed
    (True, False)
    """
    if not isinstance(fit, PCA):
        raise DataError("check_properties needs the result of pg.pca or pg.pca_from_matrix.")
    u = fit.u if axes is None else shaped_like(fit.u, axes, "axes")
    if isinstance(fit.spread, Moments) or scores is not None:
        Y, ddof = fit.Y, fit.moments.ddof
        CP = fit.CP if axes is None else Y @ u
        CP = CP if scores is None else shaped_like(fit.CP, scores, "scores")
        S_CP, cross = covariance(center(CP), ddof), Y.T @ CP / (len(Y) - ddof)
        on_rows = list(claims_about_rows(fit, Y, u, CP))
    else:
        S_CP, cross, on_rows = u.T @ fit.A @ u, fit.A @ u, []
    spectrum, condition = independent_spectrum(fit)
    # Nearly dependent columns cost any solver digits; that is not the PCA's fault.
    tolerance = TOLERANCE + 100 * float(np.finfo(float).eps) * condition
    with np.errstate(all="ignore"):
        found = [*on_rows, *claims(fit, u, S_CP, cross, spectrum)]
    letters = {"Y": "Z", "A": "R"} if fit.matrix == "correlation" else {"Y": "X̃", "A": "S"}
    checks = {
        name: Property(fit.matrix, name, claim.format(**letters), left, right, size, tolerance)
        for name, claim, left, right, size in found
    }
    return Properties(fit, checks)


Claim = tuple[str, str, Array | float, Array | float, Array | float]


def claims_about_rows(fit: PCA, Y: Array, u: Array, CP: Array) -> Iterator[Claim]:
    yield "centred", "mean(CP) = 0", means(CP), np.zeros(len(fit.lam)), np.sqrt(fit.lam)
    yield "nothing lost", "CP uᵀ = {Y}", CP @ u.T, Y, nonzero(np.abs(Y).max(axis=0))


def claims(fit: PCA, u: Array, S_CP: Array, cross: Array, spectrum: Array) -> Iterator[Claim]:
    """The claims about Cov(CP), called S_CP, and about Cov(Y, CP), called cross."""
    lam, root, identity = fit.lam, np.sqrt(fit.lam), np.eye(len(fit.lam))
    s = fit.spread.s / fit.scale
    trace, var, s = float(s @ s), S_CP.diagonal(), nonzero(s)[:, None]
    sd = np.sqrt(var)

    yield "orthonormal", "uᵀu = I", u.T @ u, identity, 1.0
    yield "variances", "Var(CPⱼ) = λⱼ", var, lam, lam
    yield "ordered", "Var(CP₁) ≥ Var(CP₂) ≥ …", var, np.sort(var)[::-1], lam
    yield "total variance", "Σ Var(CPⱼ) = tr({A})", var.sum(), trace, trace
    yield "sum of eigenvalues", "Σ λⱼ = tr({A})", lam.sum(), trace, trace
    yield "diagonal", "Cov(CP) = diag(λ)", S_CP, np.diag(lam), np.outer(root, root)
    yield "uncorrelated", "Cor(CP) = I", S_CP / np.outer(sd, sd), identity, 1.0
    if len(lam) == fit.spread.p:
        yield determinant_claim("generalised variance", "det Cov(CP)", S_CP, fit.A)
        yield determinant_claim("eigenvalue product", "det diag(λ)", np.diag(lam), fit.A)
    yield "shares", "Var(CPⱼ)/tr({A}) = λⱼ/Σλ", var / trace, lam / lam.sum(), lam / trace
    yield "covariances", "Cov({Y}, CP) = u diag(λ)", cross, u * lam, s * root
    yield "correlations", "Cor({Y}ₖ, CPⱼ) = uₖⱼ√λⱼ/sₖ", cross / (s * sd), u * root / s, 1.0
    best = "inertia on k axes = the most any k axes keep"
    yield "most inertia", best, var.cumsum(), spectrum[: len(lam)].cumsum(), trace


def determinant_claim(name: str, left: str, M: Array, A: Array) -> Claim:
    """det M = det A; in logarithms when the determinants would not fit in a float."""
    log_M, log_A = np.linalg.slogdet(M).logabsdet, np.linalg.slogdet(A).logabsdet
    if abs(log_A) > 600:
        return name, f"ln {left} = ln det({{A}})", log_M, log_A, len(A)
    return name, f"{left} = det({{A}})", np.exp(log_M), np.exp(log_A), np.exp(log_A) * len(A)


def independent_spectrum(fit: PCA) -> tuple[Array, float]:
    """The eigenvalues again, from another solver, and the unit-free condition number."""
    s = nonzero(fit.spread.s / fit.scale)
    if isinstance(fit.spread, Moments) and fit.spread.p > fit.spread.n:
        Y = fit.Y / np.sqrt(fit.spread.n - fit.spread.ddof)
        A, R = Y @ Y.T, (Y / s) @ (Y / s).T
    else:
        A, R = fit.A, fit.A / np.outer(s, s)
    mu = np.linalg.eigvalsh(R)[::-1]
    return np.linalg.svdvals(A), mu[0] / abs(mu[len(fit.lam) - 1])


def shaped_like(model: Array, given: TableLike, what: str) -> Array:
    values = entries(as_frame(given))
    if values.shape != model.shape or np.isnan(values).any():
        raise DataError(
            f"The {what} must be numbers in the shape {model.shape}, one column for each "
            f"component; these have the shape {values.shape}."
        )
    return values
