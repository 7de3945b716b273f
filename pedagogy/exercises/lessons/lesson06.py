"""Exercises on choosing between S and R."""

from collections.abc import Iterator

import numpy as np

from pedagogy.analysis.eigen import eigenpairs
from pedagogy.analysis.moments import correlation
from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.tables.datasets import penguins


def exercises() -> Iterator[Exercise]:
    S = np.array([[100.0, 12], [12, 4]])
    wrong_r = S[0, 1] / S.diagonal().prod()
    yield Exercise(
        "06-by-hand",
        eigenpairs(correlation(S))[0],
        meaning="With two variables the eigenvalues of R are always 1 + |r| and 1 − |r|.",
        hints=[
            "First turn $S$ into $R$: $r = s_{12} / (s_1 s_2)$, with standard deviations.",
            "Here $r = 0.6$. Solve $(1 - \\lambda)^2 - r^2 = 0$.",
        ],
        worked="""
            r = 12 / (10 * 2)
            answer = [1 + r, 1 - r]  # the roots of (1 - λ)² = r²
        """,
        mistakes={
            "These are the eigenvalues of S. Turn it into R first.": eigenpairs(S)[0],
            "This is the diagonal of R. The correlation also enters the determinant.": [1, 1],
            "This divides by the variances. Use their square roots.": [1 + wrong_r, 1 - wrong_r],
            "These are the shares. The eigenvalues of R add up to p = 2.": eigenpairs(
                correlation(S)
            )[0]
            / 2,
        },
    )

    grams = penguins()
    kilos = grams.assign(body_mass=grams["body_mass"] / 1000)
    fit = pca(kilos, "covariance", missing="drop")
    yield Exercise(
        "06-kilos",
        fit.explained["CP1"],
        meaning=f"Now flipper length has taken over, with weight {fit.u[2, 0]:.3f}. No choice of "
        "units is neutral.",
        hints=[
            "`penguins.assign(body_mass=...)` makes a copy with one column changed.",
            'Pass `matrix="covariance"` and `missing="drop"`, and read `.explained["CP1"]`.',
        ],
        worked="""
            penguins = pg.datasets.penguins()
            kilos = penguins.assign(body_mass=penguins["body_mass"] / 1000)
            answer = pg.pca(kilos, matrix="covariance", missing="drop").explained["CP1"]
        """,
        mistakes={
            "Body mass still rules this one. Divide the grams by 1000.": pca(
                grams, "covariance", missing="drop"
            ).explained["CP1"],
            'This is the correlation PCA, the default. Pass `matrix="covariance"`.': pca(
                kilos, missing="drop"
            ).explained["CP1"],
            '`dropna()` also drops birds of unknown sex. Use `missing="drop"` instead.': pca(
                kilos.dropna(), "covariance"
            ).explained["CP1"],
            "This is the eigenvalue. Divide it by the total variance.": fit.lam[0],
        },
    )

    yield Exercise(
        "06-which",
        "b",
        meaning="The 99.9% only says that incomes in euros are big numbers.",
        hints=[
            "Which of the three variables has by far the largest variance, and why?",
            "What would the covariance PCA say with income in millions of euros?",
        ],
        worked="""
            # The covariance PCA's first component is just income. The units differ, so use R.
            answer = "b"
        """,
        mistakes={
            "The shares are of different totals. That 99.9% is income and nothing else.": "a",
            "Standardising reshapes the cloud, so the axes differ.": "c",
            "The right choice for the wrong reason: with one shared unit, S can be better.": "d",
        },
    )
