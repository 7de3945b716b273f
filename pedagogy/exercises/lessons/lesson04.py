"""Exercises on eigenvalues and eigenvectors."""

import numpy as np

from pedagogy.analysis.moments import moments
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.pca import shares
from pedagogy.tables.datasets import newborns

S = np.array([[9, 3], [3, 17]])
lam, u = eigenpairs(S)
eigenvalues = Exercise(
    "04-eigenvalues",
    lam,
    meaning=N_("They add up to the trace, 26, and the best axis beats both variables."),
    hints=[
        N_("The determinant is {determinant}."),
        N_("That is {polynomial}: the roots have sum 26 and product 144."),
    ],
    slots={
        "determinant": r"$(9 - \lambda)(17 - \lambda) - 3 \cdot 3$",
        "polynomial": r"$\lambda^2 - 26\lambda + 144$",
    },
    comment=N_("λ² - 26λ + 144 = (λ - 18)(λ - 8)"),
    worked="answer = [18, 8]",
    mistakes={
        N_("These are the variances. The covariance 3 also enters the determinant."): [17, 9],
        N_("The determinant subtracts 3·3, not 3."): np.roots([1, -26, 9 * 17 - 3]),
        N_("The determinant subtracts 3·3; this adds it."): np.roots([1, -26, 9 * 17 + 9]),
        N_("These are the shares of the total. Give the eigenvalues themselves."): shares(lam),
    },
)
eigenvectors = Exercise(
    "04-eigenvectors",
    u,
    signs="columns",
    meaning=N_("The columns are perpendicular, and either may have the opposite sign."),
    hints=[
        N_("For the larger root, the first row of {system} is $-9a + 3b = 0$."),
        N_("So $v = (1, 3)$, of length {length}. The other one is perpendicular to it."),
    ],
    slots={"system": r"$(S - \lambda I)v = 0$", "length": r"$\sqrt{10}$"},
    comment=N_("λ = 18: -9a + 3b = 0 gives (1, 3).  λ = 8: a + 3b = 0 gives (3, -1)."),
    worked="answer = np.array([[1, 3], [3, -1]]) / np.sqrt(10)",
    mistakes={
        N_("The directions are right. Now divide each by its length."): u * np.sqrt(10),
        N_("These lie along the right lines, but their lengths are not 1."): u / u[1],
        N_("A first entry of 1 is not a length of 1. Divide each by its length."): u / u[0],
        N_("This divides by the squared length, 10. Take its root."): u / np.sqrt(10),
        N_("The columns are in the wrong order: the larger eigenvalue goes first."): u[:, ::-1],
        N_("The eigenvectors are in rows. Put each in a column."): (u * [1, -1]).T,
        N_("These two are not perpendicular: one entry has the wrong sign."): abs(u),
        N_("This divides by the sum of the entries. A length is a root of squares."): (
            u / abs(u).sum(axis=0)
        ),
    },
)
signs = Exercise(
    "04-signs",
    "b",
    meaning=N_("It is your vector times −1: the same line, with the arrow reversed."),
    hints=[N_("Sketch the four arrows."), N_("Which one lies on the same line as yours?")],
    comment=N_("S(-v) = -Sv = -λv = λ(-v)"),
    worked='answer = "b"',
    mistakes={
        N_("Only one entry has changed sign, so this lies on a different line."): "a",
        N_("This is perpendicular to yours: it is the second eigenvector."): "c",
        N_("There is one first axis, but two unit vectors lie along it."): "d",
    },
)

S = moments(newborns()).S
lam, u = eigenpairs(S)
once, twice = S @ np.ones(4), S @ S @ np.ones(4)
power = Exercise(
    "04-power",
    u[:, 0],
    signs="whole",
    meaning=N_("The cloud's longest direction is mostly age. Lesson 05 finds the other three."),
    hints=[
        N_("Repeat two moves in a loop: multiply by `S4`, then divide by the length."),
        N_("`np.linalg.norm(v)` is the length. Ten rounds are plenty."),
    ],
    worked="""
        S4 = pg.moments(pg.datasets.newborns()).covariance.to_numpy()
        answer = np.ones(4)
        for _ in range(10):
            answer = S4 @ answer
            answer = answer / np.linalg.norm(answer)
    """,
    mistakes={
        N_("This is after one multiplication. Keep going."): once / np.linalg.norm(once),
        N_("Close, but the decimals are still changing."): twice / np.linalg.norm(twice),
        N_("This is Sv, of length λ. Divide by the length once more."): lam[0] * u[:, 0],
        N_("The direction is right, but the length must be 1, not the sum."): (
            u[:, 0] / u[:, 0].sum()
        ),
        N_("The eigenvectors are in columns: this is a row."): u[0],
    },
)

S, v = np.array([[5, 2], [2, 2]]), np.array([0.8, 0.6])
along = Exercise(
    "04-along",
    v @ S @ v,
    meaning=N_("That is more than either variable has. The best direction will give 6."),
    hints=[N_("First find the vector Sv."), N_("Sv = (5.2, 2.8). Take its dot product with v.")],
    worked="answer = 0.8 * 5.2 + 0.6 * 2.8",
    mistakes={
        N_("This is Sv. Now take its dot product with v."): S @ v,
        N_("This leaves out the covariance."): v**2 @ S.diagonal(),
        N_("The covariance stands twice in S, so it counts twice."): v @ np.triu(S) @ v,
        N_("This is the length of Sv. We want its shadow on v."): np.linalg.norm(S @ v),
    },
)
recall_trace = Exercise(
    "04-recall-trace",
    S.trace(),
    meaning=N_("This lesson shares that 7 out between two new axes."),
    hints=[N_("The variances stand on the diagonal.")],
    worked="answer = 5 + 2",
    mistakes={
        N_("The covariances are no part of it. Add up the diagonal alone."): S.sum(),
        N_("This is the determinant, the generalised variance."): np.linalg.det(S),
    },
)
recall_product = Exercise(
    "04-recall-product",
    S @ [1, -1],
    meaning=N_("It points another way than v: multiplying by S has turned it."),
    hints=[N_("The first entry is 5 · 1 + 2 · (−1).")],
    worked="answer = [5 - 2, 2 - 2]",
    mistakes={
        N_("The second entry of v is negative."): S @ [1, 1],
        N_("This uses only the diagonal. Each whole row meets v."): S.diagonal() * [1, -1],
    },
)
