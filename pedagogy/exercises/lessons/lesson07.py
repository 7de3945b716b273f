"""Exercises on the properties of components."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.tables.datasets import penguins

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
