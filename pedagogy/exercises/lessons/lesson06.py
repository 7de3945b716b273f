"""Exercises on choosing between S and R."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import correlation
from pedagogy.tables.datasets import penguins

S = np.array([[100.0, 12], [12, 4]])
wrong_r = S[0, 1] / S.diagonal().prod()
by_hand = Exercise(
    "06-by-hand",
    eigenpairs(correlation(S))[0],
    meaning=N_("With two variables the eigenvalues of R are always 1 + |r| and 1 − |r|."),
    hints=[
        N_("First turn $S$ into $R$: {formula}, with standard deviations."),
        N_("Here $r = 0.6$. Solve {equation}."),
    ],
    slots={"formula": "$r = s_{12} / (s_1 s_2)$", "equation": r"$(1 - \lambda)^2 - r^2 = 0$"},
    comment=N_("the roots of (1 - λ)² = r²"),
    worked="""
        r = 12 / (10 * 2)
        answer = [1 + r, 1 - r]  #
    """,
    mistakes={
        N_("These are the eigenvalues of S. Turn it into R first."): eigenpairs(S)[0],
        N_("This is the diagonal of R. The correlation also enters the determinant."): [1, 1],
        N_("This divides by the variances. Use their square roots."): [1 + wrong_r, 1 - wrong_r],
        N_("These are the shares. The eigenvalues of R add up to p = 2."): (
            eigenpairs(correlation(S))[0] / 2
        ),
    },
)

grams = penguins()
kilos = grams.assign(body_mass=grams["body_mass"] / 1000)
fit = pca(kilos, "covariance", missing="drop")
in_kilos = Exercise(
    "06-kilos",
    fit.explained["CP1"],
    meaning=N_(
        "Now flipper length has taken over, with weight {weight:.3f}. No choice of units is "
        "neutral."
    ),
    slots={"weight": fit.u[2, 0]},
    hints=[
        N_("`penguins.assign(body_mass=...)` makes a copy with one column changed."),
        N_('Pass `matrix="covariance"` and `missing="drop"`, and read `.explained["CP1"]`.'),
    ],
    worked="""
        penguins = pg.datasets.penguins()
        kilos = penguins.assign(body_mass=penguins["body_mass"] / 1000)
        answer = pg.pca(kilos, matrix="covariance", missing="drop").explained["CP1"]
    """,
    mistakes={
        N_("Body mass still rules this one. Divide the grams by 1000."): (
            pca(grams, "covariance", missing="drop").explained["CP1"]
        ),
        N_('This is the correlation PCA, the default. Pass `matrix="covariance"`.'): (
            pca(kilos, missing="drop").explained["CP1"]
        ),
        N_('`dropna()` also drops birds of unknown sex. Use `missing="drop"` instead.'): (
            pca(kilos.dropna(), "covariance").explained["CP1"]
        ),
        N_("This is the eigenvalue. Divide it by the total variance."): fit.lam[0],
    },
)

which = Exercise(
    "06-which",
    "b",
    meaning=N_("The 99.9% only says that incomes in euros are big numbers."),
    hints=[
        N_("Which of the three variables has by far the largest variance, and why?"),
        N_("What would the covariance PCA say with income in millions of euros?"),
    ],
    comment=N_("The covariance PCA's first component is just income. The units differ, so use R."),
    worked='answer = "b"',
    mistakes={
        N_("The shares are of different totals. That 99.9% is income and nothing else."): "a",
        N_("Standardising reshapes the cloud, so the axes differ."): "c",
        N_("The right choice for the wrong reason: with one shared unit, S can be better."): "d",
    },
)
