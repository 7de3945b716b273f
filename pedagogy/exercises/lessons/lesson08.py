"""Exercises on how many components to keep."""

import numpy as np

from pedagogy.analysis.anderson import anderson
from pedagogy.analysis.pca import pca, pca_from_matrix
from pedagogy.analysis.retention import retention
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.tables.datasets import usarrests

lam = np.array([10, 4.5, 2.5, 2, 1])
rules = ["fixed share", "mean", "broken stick"]
share, mean, stick = retention(pca_from_matrix(np.diag(lam)), rules=rules)
a, b, c = (v.kept or 0 for v in (share, mean, stick))
by_hand = Exercise(
    "08-by-hand",
    [a, b, c],
    slack=0,
    meaning=N_("Five eigenvalues, three reasonable rules and three different answers."),
    hints=[
        N_("All three rules start from the trace, 20."),
        N_(
            "The shares add up to 50%, 72.5%, 85%… The mean is 20/5. The longest piece of the "
            "stick is 4 × (1 + 1/2 + 1/3 + 1/4 + 1/5) = 9.13; for the next, leave out the 1."
        ),
    ],
    comment=N_(
        "Share: 10 + 4.5 + 2.5 = 17 is the first sum to reach 80% of 20, which is 16.\n"
        "Mean: 20/5 = 4, and only 10 and 4.5 reach it.\n"
        "Stick: 10 > 9.13, but 4.5 < 5.13, and there we stop."
    ),
    worked="answer = [3, 2, 1]",
    mistakes={
        N_("Two components hold 72.5%. Keep the one that takes you past 80% too."): [a - 1, b, c],
        N_("The mean eigenvalue is 1 only for R. Here it is 20/5."): [a, (lam >= 1).sum(), c],
        N_("Comparing with 1 is the rule for R. For S, compare with 20/5."): [
            a,
            (lam > 1).sum(),
            c,
        ],
        N_("The stick stops at the first failure, even if later eigenvalues pass."): [
            a,
            b,
            (lam > np.asarray(stick.line)).sum(),
        ],
        N_("The stick is as long as the trace: multiply its pieces by 20."): [a, b, len(lam)],
    },
)

fit, n = pca(usarrests(), "covariance"), len(usarrests())
right, from_R = (
    np.array([anderson(f, k, corrected=False).statistic for k in range(3)])
    for f in (fit, pca(usarrests()))
)
tails = [fit.lam[k:] for k in range(3)]
tail_tests = Exercise(
    "08-anderson",
    right,
    meaning=N_(
        "With 9, 5 and 2 degrees of freedom, all three are far beyond chance. The variables' "
        "spreads are so unlike that no tail of S could be equal."
    ),
    hints=[
        N_("Write the statistic as a function of `k`. Both `q` and the mean change with it."),
        N_("`tail = lam_us[k:]` and `q = len(tail)`. There are 50 states."),
    ],
    worked="""
        lam_us = pg.pca(pg.datasets.usarrests(), matrix="covariance").eigenvalues.to_numpy()
        answer = []
        for k in range(3):
            tail = lam_us[k:]
            answer.append(49 * (len(tail) * np.log(tail.mean()) - np.log(tail).sum()))
    """,
    mistakes={
        N_("The factor in front is n − 1, not n."): right * n / (n - 1),
        N_("These have Bartlett's multiplier. The question asks for the plain n − 1."): [
            anderson(fit, k).statistic for k in range(3)
        ],
        N_("That uses the newborns' n = 9. There are 50 states."): right * 8 / (n - 1),
        N_("The logarithm is the natural one, `np.log`."): right / np.log(10),
        N_("The mean must be that of the tail, not of all the eigenvalues."): [
            (n - 1) * np.log(fit.lam.mean() / tail).sum() for tail in tails
        ],
        N_("`q` is the length of the tail, so it changes with `k`: 4, 3 and 2."): [
            (n - 1) * (2 * np.log(tail.mean()) - np.log(tail).sum()) for tail in tails
        ],
        N_("These are for k = 1, 2 and 3. With k = 0 the tail is all four."): [*right[1:], 0],
        N_("These come from R. The question is about S."): from_R,
    },
)

disagreement = Exercise(
    "08-disagreement",
    "c",
    meaning=N_(
        "The rules ask different questions. CP2 describes these nine babies well, and nine are too "
        "few to show that it would appear in others."
    ),
    hints=[
        N_("What does each rule compare λ₂ with?"),
        N_(
            "Which of the rules knows that n is only 9? Does failing to beat chance prove that "
            "there is nothing there?"
        ),
    ],
    comment=N_(
        "Share, mean, elbow and stick describe the sample and never look at n.\n"
        "Parallel analysis asks for evidence, and with few rows it misses real components."
    ),
    worked='answer = "c"',
    mistakes={
        N_(
            "The rules are not independent witnesses: those four read the same eigenvalues, and "
            "none of them looks at n."
        ): "a",
        N_(
            "Lack of evidence is not proof of absence. In the simulation, parallel analysis often "
            "missed a real component when rows were few."
        ): "b",
        N_(
            "Anderson's test says that the last eigenvalues differ, not that they matter: CP4 "
            "holds 0.1% of the variance."
        ): "d",
    },
)
