"""Exercises on biplots."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.biplot import biplot
from pedagogy.tables.datasets import usarrests

scores, weights, lam = np.array([6, -1]), np.array([0.5, 0.6]), np.array([9, 4])
c, point, arrow = biplot(scores, weights, lam, alpha=1)
by_hand = Exercise(
    "10-by-hand",
    [point, arrow],
    meaning=N_("Point times arrow is 3 − 0.6 = 2.4, just what the scores times the weights give."),
    hints=[
        N_("With α = 1 each axis has its own factor, {formula}."),
        N_("The factors are 3 and 2. They divide the scores and multiply the weights."),
    ],
    slots={"formula": r"$c_m = \sqrt{\lambda_m}$"},
    comment=N_("The factors are sqrt(9) = 3 and sqrt(4) = 2."),
    worked="answer = [[6 / 3, -1 / 2], [0.5 * 3, 0.6 * 2]]",
    mistakes={
        N_("The factor is √λ, not λ."): [scores / lam, weights * lam],
        N_("The other way round: divide the scores and multiply the weights."): [
            scores * c,
            weights / c,
        ],
        N_("The arrow is right, but the scores must give up the same factor."): [scores, arrow],
        N_("The point is right, but the weights must take the same factor."): [point, weights],
        N_("This is the distance biplot, α = 0."): [scores, weights],
        N_("The point goes first, and then the arrow."): [arrow, point],
    },
)

fit = pca(usarrests())
z = fit.CP[:, :2] @ fit.u[0, :2]
murder = usarrests()["Murder"].to_numpy()
mean, s = murder.mean(), murder.std()


def worst(read: np.ndarray) -> float:
    return float(np.abs(read - murder).max())


read = Exercise(
    "10-read",
    worst(mean + s * z),
    meaning=N_(
        "It is Alaska's: the biplot reads 14.2 where the table says 10.0, because much of what is "
        "unusual about Alaska lies outside this plane."
    ),
    hints=[
        N_('`b.points @ b.arrows.loc["Murder"]` estimates a whole column of Z.'),
        N_(
            "Undo the standardising: multiply by Murder's standard deviation (divisor n), then add "
            "its mean. Subtract the true column, and look for the largest size."
        ),
    ],
    comment=N_("errors.idxmax() names the state"),
    worked="""
        states = pg.datasets.usarrests()
        b = pg.biplot_coordinates(pg.pca(states))
        z = b.points @ b.arrows.loc["Murder"]
        read = states["Murder"].mean() + states["Murder"].std(ddof=0) * z
        errors = (read - states["Murder"]).abs()
        answer = errors.max()  #
    """,
    mistakes={
        N_("This is in standard deviations. Turn it into arrests per 100,000."): (
            worst(mean + s * z) / s
        ),
        N_("The dot products estimate Z. Undo the standardising before you compare."): worst(z),
        N_("Your readings are distances from the mean. Add the mean."): worst(s * z),
        N_("The PCA is of Z: multiply by the standard deviation first."): worst(mean + z),
        N_("pandas' `std` divides by n − 1. Pass `ddof=0`."): worst(mean + murder.std(ddof=1) * z),
        N_("This is the worst reading that is too low. Some are too high: take `abs` first."): (
            np.max(murder - mean - s * z)
        ),
    },
)

angle = Exercise(
    "10-angle",
    {"b", "c"},
    meaning=N_(
        "An angle means a correlation only with α = 1, and only for variables that the plane holds "
        "well. Short arrows fail the second test."
    ),
    hints=[
        N_(
            "In a correlation biplot of standardised variables, an arrow's squared length is the "
            "fraction of the variable that the plane holds."
        ),
        N_("The plane holds 9% of variables 1 and 2. What could the other 91% be doing?"),
    ],
    comment=N_(
        "0.3**2 = 9% of 1 and 2 is in view: their angle says almost nothing.\n"
        "0.98**2 = 96% of 3 and 4 is in view: their right angle can be trusted."
    ),
    worked='answer = ["b", "c"]',
    mistakes={
        N_("The plane holds only 9% of the first two. The rest may point anywhere."): "a",
        N_("A short arrow means a variable that these two axes miss. All have variance 1."): "d",
        N_("Changing α stretches one axis against the other, and angles change with it."): "e",
    },
)

birds = Exercise(
    "10-penguins",
    {"a", "c", "d"},
    meaning=N_("Points say which groups differ, and arrows say how."),
    hints=[
        N_("For a group, drop a perpendicular from its middle to the arrow's line."),
        N_("For two variables, look at the angle between their arrows."),
    ],
    comment=N_("Gentoos lie along body_mass, and against bill_dep."),
    worked='answer = ["a", "c", "d"]',
    mistakes={N_("Gentoos lie on the side that bill_dep points away from."): "b"},
)

recall_rebuild = Exercise(
    "10-recall-rebuild",
    10 + np.dot([4, -1], [0.5, 0.8]),
    meaning=N_("A biplot is a picture of this dot product."),
    hints=[N_("Multiply each score by its weight and add. That gives a centred value.")],
    worked="answer = 10 + 4 * 0.5 - 1 * 0.8",
    mistakes={
        N_("This is the centred value. Add the mean back."): 1.2,
        N_("The second score is negative."): 12.8,
    },
)
recall_squares = Exercise(
    "10-recall-squares",
    9 * 4,
    meaning=N_("So that column of scores, seen as an arrow, has length 6."),
    hints=[N_("The eigenvalue is the scores' variance, and their mean is 0.")],
    worked="answer = 9 * 4",
    mistakes={
        N_("That is their mean square. There are nine of them."): 4,
        N_("The course divides by n, not by n − 1."): 8 * 4,
    },
)
