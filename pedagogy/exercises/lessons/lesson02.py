"""Exercises on centring and standardising."""

import numpy as np

from pedagogy.analysis.moments import moments
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.moments import center
from pedagogy.tables.datasets import newborns

X = np.array([[1, 10], [2, 40], [6, 40]])
centre = Exercise(
    "02-centre",
    center(X),
    meaning=N_("Both columns add up to 0, and the gaps between the individuals are as before."),
    hints=[N_("Each column has its own mean."), N_("The means are 3 and 30.")],
    comment=N_("subtracts 3 and 30"),
    worked="""
        table = np.array([[1, 10], [2, 40], [6, 40]])
        answer = table - table.mean(axis=0)  #
    """,
    mistakes={
        N_("This centres the rows. Each variable, a column, needs its own mean."): center(X.T).T,
        N_("This subtracts the mean of all six numbers from every one."): X - X.mean(),
        N_("This is the mean minus each value. Subtract the other way round."): -center(X),
        N_("This is standardised as well. Only subtract the means."): moments(X).Z,
    },
)

m, tenth = moments(newborns()), np.array([90, 50, 2.5, 35])
newcomer = Exercise(
    "02-newcomer",
    (tenth - m.mean) / m.s,
    meaning=N_("This baby was born light and has gained unusually much."),
    hints=[
        N_("You already have the rulers: `mean` and `s`, from the nine."),
        N_("Do to `tenth` exactly what turned a row of `X` into a row of `Z`."),
    ],
    worked="""
        X = pg.datasets.newborns()[["x1", "x2", "x3", "x4"]].to_numpy()
        answer = (np.array([90, 50, 2.5, 35]) - X.mean(axis=0)) / X.std(axis=0)
    """,
    mistakes={
        N_("This is centred, but not yet divided by the standard deviations."): tenth - m.mean,
        N_("Only the means were divided. Put the subtraction in brackets."): tenth - m.mean / m.s,
        N_("The values were not centred before dividing."): tenth / m.s,
        N_("This divides by the variances. Use their square roots."): (tenth - m.mean) / m.s**2,
        N_("These standard deviations divide by n − 1. The course divides by n."): (
            (tenth - m.mean) / moments(m.X, ddof=1).s
        ),
        N_("This lets the tenth baby change the means and spreads."): moments([*m.X, tenth]).Z[-1],
        N_("This compares the baby's four values with each other."): center(tenth) / tenth.std(),
    },
)

what_changes = Exercise(
    "02-what-changes",
    {"b", "c"},
    meaning=N_("Centring changes where the cloud is. Standardising also changes its shape."),
    hints=[
        N_("Two statements are right. Watch the caption from 0 to 1, and then from 1 to 2."),
        N_("Subtracting the same number from two values leaves their difference alone."),
    ],
    comment=N_(
        "Centring already changes the means, and neither move changes the order in a column."
    ),
    worked='answer = ["b", "c"]',
    mistakes={
        N_("Centring changes the means too: it makes them 0."): "a",
        N_("Subtracting a number, or dividing by a positive one, keeps the order."): "d",
    },
)

recall_inertia = Exercise(
    "02-recall-inertia",
    20 - 3,
    meaning=N_("What is kept and what is lost always add up to the inertia."),
    hints=[N_("Pythagoras splits the inertia in two: what the line keeps, and what it loses.")],
    worked="answer = 20 - 3",
    mistakes={
        N_("The 3 is already a mean square, so do not square it again."): 20 - 3**2,
        N_("The inertia is the whole. The shadows keep only a part of it."): 20 + 3,
        N_("This is the standard deviation of the shadows. Give their variance."): np.sqrt(17),
    },
)
recall_supplementary = Exercise(
    "02-recall-supplementary",
    "d",
    meaning=N_("It is only placed on a picture that the active individuals have finished."),
    hints=[N_("Who builds the picture, and who looks on?")],
    worked='answer = "d"',
    mistakes={
        N_("The centre is the mean of the active individuals alone."): "a",
        N_("The axes are fitted to the active individuals alone."): "b",
        N_("That is what a tenth active baby would do."): "c",
    },
)
