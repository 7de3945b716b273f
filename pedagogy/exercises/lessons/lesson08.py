"""Exercises on how many components to keep."""

import numpy as np

from pedagogy.analysis.anderson import anderson
from pedagogy.analysis.pca import pca, pca_from_matrix
from pedagogy.analysis.retention import retention
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.retention import elbow, fixed_share, mean_rule
from pedagogy.tables.datasets import usarrests

lam, p = np.array([2.5, 1.5]), 5
recall_share = Exercise(
    "08-recall-share",
    lam.sum() / p,
    meaning=N_("The total variance of R is p, so the other three eigenvalues were not needed."),
    hints=[N_("What do all five eigenvalues of $R$ add up to?")],
    worked="answer = (2.5 + 1.5) / 5",
    mistakes={
        N_("That is their variance. Divide it by the total."): lam.sum(),
        N_("That is the share of CP1 alone."): lam[0] / p,
        N_("The total is that of all five components, not of these two."): lam[0] / lam.sum(),
    },
)

recall_uncorrelated = Exercise(
    "08-recall-uncorrelated",
    "c",
    meaning=N_("R is the identity: no direction is better than another, and nothing can be saved."),
    hints=[N_("Write down $R$. What is on its diagonal, and what is off it?")],
    comment=N_("R = I, and Iv = 1·v for every v."),
    worked='answer = "c"',
    mistakes={
        N_("The correlations are 0, but each variable still has variance 1."): "a",
        N_("That is four perfectly correlated variables, with all the variance on one line."): "b",
        N_("Those are the shares. The eigenvalues of R add up to p."): "d",
    },
)

lam = np.array([23, 15, 5.5, 1.75, 1.5, 1.25, 1.1, 0.9])
by_elbow, by_share, by_mean = elbow(lam)[0], fixed_share(lam, 0.9), mean_rule(lam, len(lam))[0]
scree = Exercise(
    "08-scree",
    [by_elbow, by_share, by_mean],
    slack=0,
    meaning=N_("CP3 stands clear of the rubble, yet is below average. The rules part over it."),
    hints=[
        N_("The elbow is the first bar of the flat part. The shares are under the bars."),
        N_("With 8 components, the mean eigenvalue has a share of 1/8, or 12.5%."),
    ],
    comment=N_(
        "Elbow: the flat part starts at CP4.\n"
        "Share: 46 + 30 + 11 = 87 falls short of 90, and CP4 brings it to 90.5.\n"
        "Mean: only CP1 and CP2 hold 12.5% or more."
    ),
    worked="answer = [3, 4, 2]",
    mistakes={
        N_("The elbow itself counts as rubble here. Keep the components before it."): (
            [by_elbow + 1, by_share, by_mean]
        ),
        N_("The elbow is where the bars level off, not where they drop most."): (
            [by_elbow - 1, by_share, by_mean]
        ),
        N_("Three components hold 87%. Keep the one that takes you past 90% too."): (
            [by_elbow, by_share - 1, by_mean]
        ),
        N_("The mean eigenvalue is 1 only for R. Here it is an eighth of the total."): (
            [by_elbow, by_share, (lam >= 1).sum()]
        ),
    },
)

p_value = Exercise(
    "08-p-value",
    {"a"},
    meaning=N_("A p-value supposes that H₀ is true, and says how rare the result would then be."),
    hints=[
        N_("Which tables were counted to get the 0.02, and what was true of all of them?"),
        N_("A test rejects when the p-value is no larger than the level."),
    ],
    comment=N_("The shuffled tables have unrelated variables, and about 2% of them reached λ1."),
    worked='answer = ["a"]',
    mistakes={
        N_(
            "Every shuffled table had H₀ true, so counting them cannot say how probable H₀ is."
        ): "b",
        N_("With many rows, even weak links beat chance. A p-value does not measure size."): "c",
        N_("0.02 is below 0.05 but above 0.01, so only the test at 0.05 rejects."): "d",
    },
)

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
            "Lack of evidence is not proof of absence. With few rows, even a real component "
            "often fails to beat chance."
        ): "b",
        N_(
            "Anderson's test says that the last eigenvalues differ, not that they matter: CP4 "
            "holds 0.1% of the variance."
        ): "d",
    },
)
