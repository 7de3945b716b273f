"""Exercises on the properties of components."""

from collections.abc import Iterator

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.tables.datasets import penguins


def exercises() -> Iterator[Exercise]:
    trace, determinant, smallest = 6 + 5 + 3, 40, 1
    yield Exercise(
        "07-missing-eigenvalues",
        np.roots([1, -(trace - smallest), determinant / smallest]),
        meaning="Trace and determinant were enough: you never needed the covariances.",
        hints=[
            "The three eigenvalues add up to the trace and multiply to the determinant.",
            "So the other two have sum 13 and product 40.",
        ],
        worked="""
            # λ1 + λ2 = 14 - 1 and λ1·λ2 = 40/1, so they solve λ² - 13λ + 40 = 0.
            answer = [8, 5]
        """,
        mistakes={
            "These are variances of the variables. Only their sum carries over.": [6, 5],
            "These two add up to the whole trace. Leave room for the third.": np.roots(
                [1, -trace, determinant]
            ),
        },
    )

    fit = pca(penguins(), "covariance", missing="drop")
    u, lam, s = fit.u[:, 0], fit.lam[0], fit.spread.s
    yield Exercise(
        "07-correlations",
        fit.correlations["CP1"],
        signs="whole",
        meaning="Flipper length has almost no weight in this component, yet follows it closely: "
        "heavy birds have long flippers.",
        hints=[
            'Use the column `birds.eigenvectors["CP1"]` and the number `birds.eigenvalues["CP1"]`.',
            "Multiply the column by the root of the number, and divide by the standard deviations.",
        ],
        worked="""
            birds = pg.pca(pg.datasets.penguins(), matrix="covariance", missing="drop")
            u1, lam1 = birds.eigenvectors["CP1"], birds.eigenvalues["CP1"]
            answer = u1 * np.sqrt(lam1) / birds.moments.standard_deviations
        """,
        mistakes={
            "These are the weights, not the correlations.": u,
            "u√λ is a correlation only for standardised variables. Divide by s.": u * np.sqrt(lam),
            "These are the covariances, λu. Divide by both standard deviations.": u * lam,
            "This uses λ, the component's variance, where its root belongs.": u * lam / s,
            "This divides by the variances. Use their square roots.": u * np.sqrt(lam) / s**2,
            "Every variable needs the same eigenvalue, that of CP1.": u * np.sqrt(fit.lam) / s,
            "The eigenvectors are in columns: this uses a row.": fit.u[0] * np.sqrt(lam) / s,
        },
    )

    yield Exercise(
        "07-rotation",
        {"a", "c"},
        meaning="It is the same map, turned. That can be useful (lesson 15), but it is not a PCA.",
        hints=[
            "Set the widget to 20° and read its caption.",
            "Add the two variances, and look at the covariance.",
        ],
        worked="""
            # The plane is the same, so the sum is. But no other axis reaches λ1, and the
            # covariance, (λ2 - λ1)·sin 20°·cos 20°, is not 0.
            answer = ["a", "c"]
        """,
        mistakes={
            "Perpendicular axes give uncorrelated scores only if they are eigenvectors.": "b",
            "Principal components are uncorrelated, and the first has the most variance.": "d",
        },
    )
