"""Exercises on eigenvalues and eigenvectors."""

from collections.abc import Iterator

import numpy as np

from pedagogy.analysis.eigen import eigenpairs
from pedagogy.analysis.moments import moments
from pedagogy.exercises.checker import Exercise
from pedagogy.tables.datasets import newborns


def exercises() -> Iterator[Exercise]:
    S = np.array([[9, 3], [3, 17]])
    lam, u = eigenpairs(S)
    yield Exercise(
        "04-eigenvalues",
        lam,
        meaning="They add up to the trace, 26, and the best axis beats both variables.",
        hints=[
            "The determinant is $(9 - \\lambda)(17 - \\lambda) - 3 \\cdot 3$.",
            "That is $\\lambda^2 - 26\\lambda + 144$: the roots have sum 26 and product 144.",
        ],
        worked="""
            # λ² - 26λ + 144 = (λ - 18)(λ - 8)
            answer = [18, 8]
        """,
        mistakes={
            "These are the variances. The covariance 3 also enters the determinant.": [17, 9],
            "The determinant subtracts 3·3, not 3.": np.roots([1, -26, 9 * 17 - 3]),
            "The determinant subtracts 3·3; this adds it.": np.roots([1, -26, 9 * 17 + 9]),
            "These are the shares of the total. Give the eigenvalues themselves.": lam / lam.sum(),
        },
    )
    yield Exercise(
        "04-eigenvectors",
        u,
        signs="columns",
        meaning="The columns are perpendicular, and either may have the opposite sign.",
        hints=[
            "For the larger root, the first row of $(S - \\lambda I)v = 0$ is $-9a + 3b = 0$.",
            "So $v = (1, 3)$, of length $\\sqrt{10}$. The other one is perpendicular to it.",
        ],
        worked="""
            # λ = 18: -9a + 3b = 0 gives (1, 3).  λ = 8: a + 3b = 0 gives (3, -1).
            answer = np.array([[1, 3], [3, -1]]) / np.sqrt(10)
        """,
        mistakes={
            "The directions are right. Now divide each by its length.": u * np.sqrt(10),
            "These lie along the right lines, but their lengths are not 1.": u / u[1],
            "A first entry of 1 is not a length of 1. Divide each by its length.": u / u[0],
            "This divides by the squared length, 10. Take its root.": u / np.sqrt(10),
            "The columns are in the wrong order: the larger eigenvalue goes first.": u[:, ::-1],
            "The eigenvectors are in rows. Put each in a column.": (u * [1, -1]).T,
            "These two are not perpendicular: one entry has the wrong sign.": abs(u),
            "This divides by the sum of the entries. A length is a root of squares.": u
            / abs(u).sum(axis=0),
        },
    )
    yield Exercise(
        "04-signs",
        "b",
        meaning="It is your vector times −1: the same line, with the arrow reversed.",
        hints=["Sketch the four arrows.", "Which one lies on the same line as yours?"],
        worked="""
            # S(-u) = -Su = -λu = λ(-u)
            answer = "b"
        """,
        mistakes={
            "Only one entry has changed sign, so this lies on a different line.": "a",
            "This is perpendicular to yours: it is the second eigenvector.": "c",
            "There is one first axis, but two unit vectors lie along it.": "d",
        },
    )

    S = moments(newborns()).S
    lam, u = eigenpairs(S)
    once, twice = S @ np.ones(4), S @ S @ np.ones(4)
    yield Exercise(
        "04-power",
        u[:, 0],
        signs="whole",
        meaning="The cloud's longest direction is mostly age. Lesson 05 finds the other three.",
        hints=[
            "Repeat two moves in a loop: multiply by `S4`, then divide by the length.",
            "`np.linalg.norm(v)` is the length. Ten rounds are plenty.",
        ],
        worked="""
            S4 = pg.moments(pg.datasets.newborns()).covariance.to_numpy()
            answer = np.ones(4)
            for _ in range(10):
                answer = S4 @ answer
                answer = answer / np.linalg.norm(answer)
        """,
        mistakes={
            "This is after one multiplication. Keep going.": once / np.linalg.norm(once),
            "Close, but the decimals are still changing.": twice / np.linalg.norm(twice),
            "This is Su, of length λ. Divide by the length once more.": lam[0] * u[:, 0],
            "The direction is right, but the length must be 1, not the sum.": u[:, 0]
            / u[:, 0].sum(),
            "The eigenvectors are in columns: this is a row.": u[0],
        },
    )
