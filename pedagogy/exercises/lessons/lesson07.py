"""Exercises on the properties of components."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.tables.datasets import penguins

n, p = 40, 6
recall_total = Exercise(
    "07-recall-total",
    p,
    slack=0,
    meaning=N_("Each standardised variable brings variance 1, so the total is p."),
    hints=[N_("They add up to the total variance. What is on the diagonal of $R$?")],
    comment=N_("The trace of R: six ones."),
    worked="answer = 6",
    mistakes={
        N_("The shares add up to 1. The eigenvalues add up to the total variance."): 1,
        N_("There is a variance for each variable, not for each individual."): n,
    },
)

variances, v = np.array([10, 5]), np.array([0.6, 0.8])
recall_direction = Exercise(
    "07-recall-direction",
    variances @ v**2,
    meaning=N_("It is an average of 10 and 5, weighted by 0.36 and 0.64, so it cannot pass 10."),
    hints=[N_("It is {formula}. Multiply $S$ by $v$ first.")],
    slots={"formula": r"$v^\top S v$"},
    worked="answer = 10 * 0.6**2 + 5 * 0.8**2",
    mistakes={
        N_("Each entry of v comes in twice, once on each side of S."): variances @ v,
        N_("That is the total variance. One direction holds only a part."): variances.sum(),
        N_("That is the standard deviation. Give its square."): np.sqrt(variances @ v**2),
    },
)

audit = Exercise(
    "07-audit",
    "d",
    meaning=N_("Uncorrelated, in order, and adding up to the trace: only these pass all three."),
    hints=[N_("You need no eigenvalues. Look at the covariance, the order and the total.")],
    comment=N_("a is correlated, b has the smaller variance first, and c adds up to 12, not 10."),
    worked='answer = "d"',
    mistakes={
        N_("The total is right, but these scores have covariance 1.6."): "a",
        N_("The right axes in the wrong order: CP1 has the larger variance."): "b",
        N_("These add up to 12. No turn of the axes changes the total, which is 10."): "c",
    },
)

trace, determinant, smallest = 6 + 5 + 3, 40, 1
missing_eigenvalues = Exercise(
    "07-missing-eigenvalues",
    np.roots([1, -(trace - smallest), determinant / smallest]),
    meaning=N_("Trace and determinant were enough: you never needed the covariances."),
    hints=[
        N_("The three eigenvalues add up to the trace and multiply to the determinant."),
        N_("So the other two have sum 13 and product 40."),
    ],
    comment=N_("λ1 + λ2 = 14 - 1 and λ1·λ2 = 40/1, so they solve λ² - 13λ + 40 = 0."),
    worked="answer = [8, 5]",
    mistakes={
        N_("These are variances of the variables. Only their sum carries over."): [6, 5],
        N_("These two add up to the whole trace. Leave room for the third."): (
            np.roots([1, -trace, determinant])
        ),
    },
)

fit = pca(penguins(), "covariance", missing="drop")
u, lam, s = fit.u[:, 0], fit.lam[0], fit.spread.s
correlations = Exercise(
    "07-correlations",
    fit.correlations["CP1"],
    signs="whole",
    meaning=N_(
        "Flipper length has almost no weight in this component, yet follows it closely: heavy "
        "birds have long flippers."
    ),
    hints=[
        N_('Use the column `birds.eigenvectors["CP1"]` and the number `birds.eigenvalues["CP1"]`.'),
        N_("Multiply the column by the root of the number, and divide by the standard deviations."),
    ],
    worked="""
        birds = pg.pca(pg.datasets.penguins(), matrix="covariance", missing="drop")
        u1, lam1 = birds.eigenvectors["CP1"], birds.eigenvalues["CP1"]
        answer = u1 * np.sqrt(lam1) / birds.moments.standard_deviations
    """,
    mistakes={
        N_("These are the weights, not the correlations."): u,
        N_("u√λ is a correlation only for standardised variables. Divide by s."): u * np.sqrt(lam),
        N_("These are the covariances, λu. Divide by both standard deviations."): u * lam,
        N_("This uses λ, the component's variance, where its root belongs."): u * lam / s,
        N_("This divides by the variances. Use their square roots."): u * np.sqrt(lam) / s**2,
        N_("Every variable needs the same eigenvalue, that of CP1."): u * np.sqrt(fit.lam) / s,
        N_("The eigenvectors are in columns: this uses a row."): fit.u[0] * np.sqrt(lam) / s,
    },
)

rotation = Exercise(
    "07-rotation",
    {"a", "c"},
    meaning=N_("It is the same map, turned. That can be useful (lesson 15), but it is not a PCA."),
    hints=[
        N_("Set the widget to 20° and read its caption."),
        N_("Add the two variances, and look at the covariance."),
    ],
    comment=N_(
        "The plane is the same, so the sum is. But no other axis reaches λ1, and the covariance, "
        "(λ2 - λ1)·sin 20°·cos 20°, is not 0."
    ),
    worked='answer = ["a", "c"]',
    mistakes={
        N_("Perpendicular axes give uncorrelated scores only if they are eigenvectors."): "b",
        N_("Principal components are uncorrelated, and the first has the most variance."): "d",
    },
)
