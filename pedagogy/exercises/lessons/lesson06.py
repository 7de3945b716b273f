"""Exercises on correlation PCA, and on choosing between S and R."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.functions import FunctionExercise, unseen_tables
from pedagogy.locale import N_
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import center, correlation, standardize
from pedagogy.maths.pca import Arrays, correlation_pca, covariance_pca
from pedagogy.tables.datasets import penguins

variance, factor = 4, 10
recall_variance = Exercise(
    "06-recall-variance",
    variance * factor**2,
    meaning=N_("Ten times the numbers, a hundred times the variance, and the same lengths."),
    hints=[N_("Each deviation becomes 10 times as large. A variance averages their squares.")],
    worked="answer = 4 * 10**2",
    mistakes={
        N_("The standard deviation grows 10 times. The variance is its square."): variance * factor,
        N_("A variance has a unit, here cm², so it changes when the unit does."): variance,
        N_("A smaller unit makes the numbers larger."): variance / factor**2,
    },
)

recall_recipe = Exercise(
    "06-recall-recipe",
    "a",
    meaning=N_("Column m of u is the recipe of component m, and it uses every variable."),
    hints=[N_("The eigenvectors are the columns of $u$.")],
    comment=N_("The second column is (-0.8, 0.6)."),
    worked='answer = "a"',
    mistakes={
        N_("That is the second row. The recipes are the columns."): "b",
        N_("A component does not pick a variable. It is a weighted sum of them all."): "c",
        N_("That is the first column, the recipe of CP1."): "d",
    },
)


def scaled_pca(X: Array, scale: Array, ddof: int = 0) -> Arrays:
    return covariance_pca(standardize(center(X), scale), ddof)[1:]


own = FunctionExercise(
    "06-own-pca",
    lambda X: correlation_pca(center(X))[1:],
    trials=[(X,) for X in unseen_tables()],
    returns=("lam", "u", "CP"),
    flips=("u", "CP"),
    meaning=N_("One new line. A correlation PCA is a covariance PCA of the standardised table."),
    hints=[
        N_("Check your `pca` in lesson 05 first. Then only `Z` is new."),
        N_("Subtract each column's mean, and divide by its standard deviation, `X.std(axis=0)`."),
    ],
    worked="""
        def pca(X):
            Xc = X - X.mean(axis=0)
            lam, u = np.linalg.eigh(Xc.T @ Xc / len(X))
            lam, u = lam[::-1], u[:, ::-1]
            return lam, u, Xc @ u


        def correlation_pca(X):
            Z = (X - X.mean(axis=0)) / X.std(axis=0)
            return pca(Z)


        answer = correlation_pca
    """,
    mistakes={
        N_(
            "This is still the covariance PCA. Divide the whole of `(X - means)`, in brackets, "
            "by the standard deviations."
        ): (lambda X: scaled_pca(X, np.ones(1))),
        N_("This divides by the variances. Use their square roots."): (
            lambda X: scaled_pca(X, X.var(axis=0))
        ),
        N_("`X.std()` is one number for the whole table. Each column has its own: `axis=0`."): (
            lambda X: scaled_pca(X, X.std())
        ),
        N_("These standard deviations divide by n − 1, and S by n. Use n in both."): (
            lambda X: scaled_pca(X, X.std(axis=0, ddof=1))
        ),
        N_("Your `pca` divides by n − 1, and the standard deviations by n. Use n in both."): (
            lambda X: scaled_pca(X, X.std(axis=0), ddof=1)
        ),
    },
)

name_a_component = Exercise(
    "06-name",
    "d",
    meaning=N_("CP2 is mainly how urban a state is. The level of crime is CP1's business."),
    hints=[
        N_("Go down the column CP2. Which two weights are the largest in size?"),
        N_("A positive weight raises the score, and a negative one lowers it."),
    ],
    comment=N_("UrbanPop has weight 0.873, Murder has -0.418, and the others are small."),
    worked='answer = "d"',
    mistakes={
        N_("That describes CP1, where the three crimes have large positive weights."): "a",
        N_("The right contrast, but the wrong end: that is a low score."): "b",
        N_("The crimes' weights in CP2 differ in sign, and the largest weight is no crime's."): "c",
    },
)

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
