"""Small cases in fractions and surds, the way they are solved with a pencil."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
import sympy as sp
from sympy.polys.matrices import DomainMatrix

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.eigen import signs

LAMBDA = sp.Symbol("lambda")
MAX_ROWS, MAX_ORDER = 60, 6


def rationals(X: Array) -> Array:
    """The fractions that a float matrix was typed as: 0.1 is 1/10 and 1/3 is 1/3.

    >>> rationals(np.array([[0.1, 48.2], [1 / 3, 2.0]])).tolist()
    [[1/10, 241/5], [1/3, 2]]
    """
    if len(X) > MAX_ROWS or X.shape[1] > MAX_ORDER:
        message = _(
            "Exact arithmetic is for small cases, up to {rows} rows and {columns} columns; "
            "this one is {n:,} × {p:,}. Leave out exact=True."
        ).format(rows=MAX_ROWS, columns=MAX_ORDER, n=len(X), p=X.shape[1])
        raise DataError(message, id="too-large-for-exact")
    return np.frompyfunc(fraction, 2, 1)(X, np.abs(X).max(axis=0))


def fraction(x: float, size: float) -> sp.Rational:
    """x to 13 digits of `size`, or the simple fraction that agrees with it that far."""
    unit = sp.Rational(10) ** (int(np.log10(size or 1) // 1) - 12)
    typed = (sp.Rational(x) / unit + sp.S.Half).floor() * unit
    simple = typed.limit_denominator(1000)
    return simple if typed.q > 10**9 and abs(simple - typed) <= unit else typed


@dataclass(frozen=True, eq=False)
class ExactEigen:
    """det(A − λI), and its solution where that can be read."""

    A: sp.Matrix
    polynomial: sp.Expr
    # Both are empty when a factor of degree 3 or more leaves the roots unreadable.
    values: list[sp.Expr]  # largest first, a tied value repeated
    directions: list[sp.Matrix]  # perpendicular solutions of (A − λI)v = 0, of any length

    def pointing_like(self, u: Array) -> "ExactEigen":
        """The same solution, with the first directions reversed where they oppose u's columns."""
        directions = list(self.directions)
        for j, column in enumerate(u.T):
            if self.u[:, j].astype(float) @ column < -0.999:  # tied axes may differ altogether
                directions[j] = -directions[j]
        return replace(self, directions=directions)

    @cached_property
    def u(self) -> Array:
        """The directions, scaled to length 1, as columns."""
        return np.hstack([np.array((v / length(v)).applyfunc(tidy)) for v in self.directions])


def exact_eigen(S: Array, standardised: bool = False) -> ExactEigen:
    """Solve the eigenproblem of a rational symmetric matrix, or of its correlation matrix.

    >>> solved = exact_eigen(rationals(np.array([[5, 2], [2, 2]])))
    >>> solved.values, solved.directions[0].T
    ([6, 1], Matrix([[2, 1]]))
    """
    D = sp.diag(*[sp.sqrt(v) if standardised else 1 for v in S.diagonal()])
    # R = D⁻¹SD⁻¹ is full of surds. M = D⁻²S has none, the same eigenvalues, and vectors D⁻¹u.
    A, M = D.inv() * sp.Matrix(S) * D.inv(), (D * D).inv() * sp.Matrix(S)
    polynomial = (-1) ** len(S) * M.charpoly(LAMBDA).as_expr()
    if any(sp.degree(factor) > 2 for factor, power in sp.factor_list(polynomial)[1]):
        return ExactEigen(A, polynomial, [], [])
    values, directions = [], []
    for value in sorted(sp.roots(polynomial, LAMBDA), key=float, reverse=True):
        for v in perpendicular([D * w for w in null_space(M - value * sp.eye(len(S)))]):
            values.append(value)
            directions.append(v * int(signs(np.array(v, dtype=float))[0]))
    return ExactEigen(A, polynomial, values, directions)


def null_space(M: sp.Matrix) -> list[sp.Matrix]:
    basis = DomainMatrix.from_Matrix(M, extension=True).to_field().nullspace(divide_last=True)
    return [sp.Matrix(row) for row in basis.to_Matrix().tolist()]


def perpendicular(vectors: list[sp.Matrix]) -> list[sp.Matrix]:
    """Gram–Schmidt, which only a tied eigenvalue needs, with common factors cleared."""
    done: list[sp.Matrix] = []
    for v in vectors:
        for w in done:
            v = v - w * sp.radsimp(v.dot(w) / w.dot(w))
        v = v.expand()
        first = next(x for x in v if x != 0)
        if all((x / first).is_Rational for x in v):
            v = v / first
        common = reduce(sp.gcd, [x.as_content_primitive()[0] for x in v if x != 0])
        done.append((v / common).expand())
    return done


def length(v: sp.Matrix) -> sp.Expr:
    return sp.sqrt(sp.expand(v.dot(v)))


def tidy(x: sp.Expr) -> sp.Expr:
    """The shorter of a number's two usual spellings."""
    return min(x, sp.expand(x), key=sp.count_ops)
