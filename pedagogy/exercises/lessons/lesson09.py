"""Exercises on partial correlations, KMO and Bartlett's test."""

import numpy as np

from pedagogy.analysis.adequacy import kmo
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.tables.datasets import usarrests

found = kmo((np.eye(3) + 1) / 2)
r, a, q = found.spread.R[0, 1], found.A[0, 1], found.inverse[0, 1]
by_hand = Exercise(
    "09-by-hand",
    [a, found.overall],
    meaning=N_(
        "The third variable accounts for part of each correlation, so the partial correlations are "
        "the smaller ones and KMO is above 0.5."
    ),
    hints=[
        N_("{formula}, and by symmetry all three pairs agree."),
        N_("With three equal pairs, KMO is {ratio}."),
    ],
    slots={
        "formula": r"$r^*_{12} = -q_{12} / \sqrt{q_{11} q_{22}}$",
        "ratio": "$r^2 / (r^2 + (r^*)^2)$",
    },
    comment=N_("r* = 0.5 / sqrt(1.5 * 1.5) = 1/3, so KMO = (3/4) / (3/4 + 3/9) = 9/13."),
    worked="answer = [1 / 3, 9 / 13]",
    mistakes={
        N_("The formula has a minus sign in front."): [-a, found.overall],
        N_("Divide −q₁₂ by √(q₁₁q₂₂) = 1.5."): [-q, r**2 / (r**2 + q**2)],
        N_("Take the square root of q₁₁q₂₂."): [a / 1.5, r**2 / (r**2 + (a / 1.5) ** 2)],
        N_("KMO adds up squares, of both kinds of correlation."): [a, r / (r + a)],
        N_("The correlations go on top, not the partial correlations."): [a, 1 - found.overall],
        N_("Leave the ones on the diagonal out of both sums."): [
            a,
            (found.r2.sum() + 3) / (found.r2.sum() + found.a2.sum() + 6),
        ],
    },
    slack=(1e-3, 7e-3),  # r* = 0.33 leads to a KMO of 0.697
)

found = kmo(usarrests())
r2, a2, Q = found.r2, found.a2, found.inverse
per_variable = Exercise(
    "09-per-variable",
    found.per_variable.to_numpy(),
    meaning=N_(
        "UrbanPop, the third, barely reaches 0.5. It is the one variable that is not a crime rate, "
        "and it shares least with the others."
    ),
    hints=[
        N_("Find the partial correlations from the inverse, then add up squares row by row."),
        N_("`(M**2).sum(axis=1) - 1` adds up each row's squares without the diagonal's 1."),
    ],
    worked="""
        R_us = pg.datasets.usarrests().corr().to_numpy()
        Q_us = np.linalg.inv(R_us)
        partial_us = -Q_us / np.sqrt(np.outer(np.diag(Q_us), np.diag(Q_us)))
        plain, left = (R_us**2).sum(axis=1) - 1, (partial_us**2).sum(axis=1) - 1
        answer = plain / (plain + left)
    """,
    mistakes={
        N_("Leave the ones on the diagonal out of both sums."): (r2 + 1) / (r2 + a2 + 2),
        N_("Leave the diagonal of the partial correlations out, as you did for R."): r2
        / (r2 + a2 + 1),
        N_("This is the overall KMO. Keep one sum for each row: `axis=1`."): found.overall,
        N_("The correlations go on top, not the partial correlations."): a2 / (r2 + a2),
        N_("The entries of the inverse must be scaled to become partial correlations."): (
            r2 / (r2 + (Q**2).sum(axis=1) - Q.diagonal() ** 2)
        ),
    },
)

small_p = Exercise(
    "09-small-p",
    "b",
    meaning=N_(
        "The p-value says that the correlations are not all exactly zero. Their size says that no "
        "component can stand in for several questions."
    ),
    hints=[
        N_("Which of the numbers would change most if only 200 people had answered?"),
        N_("What KMO do unrelated variables give, and what share would CP1 hold if R were I?"),
    ],
    comment=N_(
        "The statistic grows with n, so 20,000 people make any correlation significant.\n"
        "R = I would give CP1 10% and a KMO near 0.5: this survey is hardly different."
    ),
    worked='answer = "b"',
    mistakes={
        N_("A p-value measures evidence, not strength, and 20,000 rows give plenty."): "a",
        N_("The test is right: R is not exactly I. That is all it claims."): "c",
        N_("More people would shrink the p-value and leave the correlations as they are."): "d",
    },
)

low_kmo = Exercise(
    "09-low-kmo",
    "a",
    meaning=N_("The 96% is a fact about these samples, whatever KMO says about factors."),
    hints=[N_("Which of the two numbers says how much a map would lose?")],
    worked='answer = "a"',
    mistakes={
        N_("A PCA needs no common factors. The newborns' map was good too."): "b",
        N_("That is the one reading which a low KMO does not support."): "c",
        N_("KMO depends on the pattern of R, which more samples need not change."): "d",
    },
)

recall_determinant = Exercise(
    "09-recall-determinant",
    np.linalg.det([[1, 0.6], [0.6, 1]]),
    meaning=N_("It would be 1 with no correlation, and 0 with a perfect one."),
    hints=[N_("R has ones on its diagonal, and 0.6 in both other places.")],
    worked="answer = 1 * 1 - 0.6 * 0.6",
    mistakes={
        N_("The determinant subtracts the square of the correlation."): 1 - 0.6,
        N_("This is the trace."): 2,
        N_("This is r². Take it from the product of the diagonal."): 0.6**2,
    },
)
recall_p_value = Exercise(
    "09-recall-p-value",
    (5 + 1) / (199 + 1),
    meaning=N_("That is below 0.05, so the null hypothesis is rejected."),
    hints=[N_("If the null hypothesis is true, our own table is one more shuffle.")],
    worked="answer = (5 + 1) / (199 + 1)",
    mistakes={
        N_("Count our own table too, above and below the line."): 5 / 199,
        N_("Count the tables that reach ours, not those that fall short."): 1 - 6 / 200,
    },
)
