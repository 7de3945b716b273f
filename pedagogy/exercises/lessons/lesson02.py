"""Exercises on centring and standardising."""

from collections.abc import Iterator

import numpy as np

from pedagogy.analysis.moments import center, moments
from pedagogy.exercises.checker import Exercise
from pedagogy.tables.datasets import newborns


def exercises() -> Iterator[Exercise]:
    X = np.array([[1, 10], [2, 40], [6, 40]])
    yield Exercise(
        "02-centre",
        center(X),
        meaning="Both columns add up to 0, and the gaps between the individuals are as before.",
        hints=["Each column has its own mean.", "The means are 3 and 30."],
        worked="""
            table = np.array([[1, 10], [2, 40], [6, 40]])
            answer = table - table.mean(axis=0)  # subtracts 3 and 30
        """,
        mistakes={
            "This centres the rows. Each variable, a column, needs its own mean.": center(X.T).T,
            "This subtracts the mean of all six numbers from every one.": X - X.mean(),
            "This is the mean minus each value. Subtract the other way round.": -center(X),
            "This is standardised as well. Only subtract the means.": moments(X).Z,
        },
    )

    m, tenth = moments(newborns()), np.array([90, 50, 2.5, 35])
    yield Exercise(
        "02-newcomer",
        (tenth - m.mean) / m.s,
        meaning="This baby was born light and has gained unusually much.",
        hints=[
            "You already have the rulers: `mean` and `s`, from the nine.",
            "Do to `tenth` exactly what turned a row of `X` into a row of `Z`.",
        ],
        worked="""
            X = pg.datasets.newborns()[["x1", "x2", "x3", "x4"]].to_numpy()
            answer = (np.array([90, 50, 2.5, 35]) - X.mean(axis=0)) / X.std(axis=0)
        """,
        mistakes={
            "This is centred, but not yet divided by the standard deviations.": tenth - m.mean,
            "Only the means were divided. Put the subtraction in brackets.": tenth - m.mean / m.s,
            "The values were not centred before dividing.": tenth / m.s,
            "This divides by the variances. Use their square roots.": (tenth - m.mean) / m.s**2,
            "These standard deviations divide by n − 1. The course divides by n.": (tenth - m.mean)
            / moments(m.X, ddof=1).s,
            "This lets the tenth baby change the means and spreads.": moments([*m.X, tenth]).Z[-1],
            "This compares the baby's four values with each other.": center(tenth) / tenth.std(),
        },
    )

    yield Exercise(
        "02-what-changes",
        {"b", "c"},
        meaning="Centring changes where the cloud is. Standardising also changes its shape.",
        hints=[
            "Two statements are right. Watch the caption from 0 to 1, and then from 1 to 2.",
            "Subtracting the same number from two values leaves their difference alone.",
        ],
        worked="""
            # Centring already changes the means, and neither move changes the order in a column.
            answer = ["b", "c"]
        """,
        mistakes={
            "Centring changes the means too: it makes them 0.": "a",
            "Subtracting a number, or dividing by a positive one, keeps the order.": "d",
        },
    )
