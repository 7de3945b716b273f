"""The properties of a PCA, each checked by computing its two sides separately."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.errors import DataError
from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.maths import properties as maths
from pedagogy.maths.moments import center, covariance
from pedagogy.numerics.eigen import nonzero
from pedagogy.tables.square import entries
from pedagogy.tables.validation import TableLike, as_frame, one_of
from pedagogy.wording import decimal

# Each property's label, and its claim about the analysed table Y and matrix A.
CLAIMS = {
    "centred": (N_("centred"), N_("mean(CP) = 0")),
    "nothing lost": (N_("nothing lost"), "CP uᵀ = {Y}"),
    "orthonormal": (N_("orthonormal"), "uᵀu = I"),
    "variances": (N_("variances"), "Var(CPₘ) = λₘ"),
    "ordered": (N_("ordered"), "Var(CP₁) ≥ Var(CP₂) ≥ …"),
    "total variance": (N_("total variance"), "Σ Var(CPₘ) = tr({A})"),
    "sum of eigenvalues": (N_("sum of eigenvalues"), "Σ λₘ = tr({A})"),
    "diagonal": (N_("diagonal"), "Cov(CP) = diag(λ)"),
    "uncorrelated": (N_("uncorrelated"), "Cor(CP) = I"),
    "generalised variance": (N_("generalised variance"), "{det} Cov(CP) = {det}({A})"),
    "eigenvalue product": (N_("eigenvalue product"), "{det} diag(λ) = {det}({A})"),
    "shares": (N_("shares"), "Var(CPₘ)/tr({A}) = λₘ/Σλ"),
    "covariances": (N_("covariances"), "Cov({Y}, CP) = u diag(λ)"),
    "correlations": (N_("correlations"), "Cor({Y}ⱼ, CPₘ) = uⱼₘ√λₘ{over}"),
    "most inertia": (N_("most inertia"), N_("inertia on k axes = the most any k axes keep")),
}
DETERMINANTS = ("generalised variance", "eigenvalue product")
TOLERANCE = 1e-6  # relative to the natural size of each entry


@dataclass(frozen=True, eq=False)
class Property:
    """One claim, left = right. `size` is what a difference in each entry is measured against."""

    matrix: str
    name: str
    left: Array | float
    right: Array | float
    size: Array | float
    tolerance: float
    in_logs: bool = False  # for determinants that would not fit in a float

    @property
    def label(self) -> str:
        return _(CLAIMS[self.name][0])

    @property
    def claim(self) -> str:
        Y, A = ("Z", "R") if self.matrix == "correlation" else ("X̃", "S")
        det, over = "ln det" if self.in_logs else "det", "/sⱼ" if A == "S" else ""
        return _(CLAIMS[self.name][1]).format(Y=Y, A=A, det=det, over=over)

    @property
    def outcome(self) -> str:
        return _("holds") if self.holds else _("FAILS")

    @cached_property
    def difference(self) -> Array:
        """Left minus right, with rounding noise shown as the zero that it stands for."""
        gap = np.subtract(self.left, self.right)
        return np.where(np.abs(gap) <= self.tolerance * self.size, 0.0, gap)

    @property
    def holds(self) -> bool:
        return not self.difference.any()

    def __repr__(self) -> str:
        return f"{self.claim}: {self.outcome}"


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
        count = _("{held} of {all} properties hold.").format(held=held, all=len(self.checks))
        lines = [" ".join([count, self.fit.describe()[0]])]
        width = 1 + max(len(_(label)) for label, claim in CLAIMS.values())
        for c in self:
            gap = _("(off by up to {gap})").format(gap=decimal(np.abs(c.difference).max()))
            lines.append(
                f"{c.outcome}  {c.label:<{width}}{c.claim}   {'' if c.holds else gap}".strip()
            )
        if "generalised variance" not in self.checks:
            lines.append(_("The matrix is singular: it has no generalised variance to conserve."))
        return "\n".join(lines)


def check_properties(fit: PCA, axes: TableLike = None, scores: TableLike = None) -> Properties:
    """Check a PCA, or check other `axes` or `scores` that claim to be this PCA's.

    >>> from pedagogy.analysis.pca import pca
    >>> fit = pca([[1, 2], [2, 1], [3, 4], [4, 3], [5, 5]])
    >>> check_properties(fit).passed, check_properties(fit, axes=np.eye(2)).passed
    (True, False)
    """
    require_fit(fit)
    u = fit.u if axes is None else shaped_like(fit.u, axes, option="axes")
    spectrum, condition = independent_spectrum(fit)
    # Nearly dependent columns cost any solver digits; that is not the PCA's fault.
    tolerance = TOLERANCE + 100 * float(np.finfo(float).eps) * condition
    CP: Array | None
    if scores is not None:
        CP = shaped_like(fit.CP, scores, option="scores")
    else:
        CP = fit.found_scores if axes is None or fit.found_scores is None else fit.Y @ u
    with np.errstate(all="ignore"):
        found = [checked(fit, tolerance, *claim) for claim in claims(fit, u, CP, spectrum)]
    return Properties(fit, {check.name: check for check in found})


def claims(fit: PCA, u: Array, CP: Array | None, spectrum: Array) -> maths.Claims:
    """Those that apply. With no scores, their covariances come from the matrix."""
    lam, s = fit.lam, fit.spread.s / fit.scale
    if CP is None:
        S_CP, cross = u.T @ fit.A @ u, fit.A @ u
    else:
        Y, ddof = fit.Y, fit.moments.ddof
        S_CP, cross = covariance(center(CP), ddof), Y.T @ CP / (len(Y) - ddof)
        yield from maths.about_scores(Y, u, lam, CP)
    yield from maths.about_variances(u, lam, S_CP, trace := float(s @ s))
    if len(lam) == fit.spread.p:
        yield from maths.about_determinants(lam, S_CP, fit.A)
    yield from maths.about_shares(lam, S_CP, trace)
    yield from maths.about_variables(u, lam, S_CP, cross, nonzero(s))
    yield from maths.about_inertia(S_CP, spectrum, trace)


def checked(fit: PCA, tolerance: float, name: str, left: Any, right: Any, size: Any) -> Property:
    """A claim as a Property. Determinants leave their logarithms if they fit in a float."""
    in_logs = name in DETERMINANTS and bool(abs(right) > 600)
    if name in DETERMINANTS and not in_logs:
        left, right, size = np.exp(left), np.exp(right), np.exp(right) * size
    return Property(fit.matrix, name, left, right, nonzero(size), tolerance, in_logs)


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


def shaped_like(model: Array, given: TableLike, option: str) -> Array:
    values = entries(as_frame(given))
    if values.shape != model.shape or np.isnan(values).any():
        message = _(
            "{option}= must be numbers in the shape {wanted}, one column for each component; "
            "these have the shape {given}."
        ).format(option=option, wanted=model.shape, given=values.shape)
        raise DataError(message, id="wrong-shape")
    return values
