"""Exercises on the data table and on lines through a cloud."""

import numpy as np

from pedagogy.analysis.moments import moments
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths import Array
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import center, covariance, variances
from pedagogy.tables.datasets import newborns, usarrests


def degrees(direction: Array) -> float:
    return float(np.degrees(np.arctan(direction[1] / direction[0])))


roles = Exercise(
    "01-roles",
    {"bill_len", "bill_dep", "flipper_len", "body_mass"},
    meaning=N_("These four describe the body. The rest are profile variables."),
    hints=[
        N_("Active variables describe the one idea that the picture is about."),
        N_("Being written as a number is not enough. Does the column describe a body?"),
    ],
    comment=N_("Everything that we want to compare afterwards stays out of the computation."),
    worked='answer = ["bill_len", "bill_dep", "flipper_len", "body_mass"]',
    mistakes={
        N_("The year is a number, but it does not describe a body."): "year",
        N_("If species shaped the picture, seeing species apart would prove nothing."): "species",
        N_("The island is something to compare afterwards: a profile variable."): "island",
        N_("Sex is a category, not a measurement of the body: a profile variable."): "sex",
    },
)

m = moments(newborns()[["x4", "x2"]])
u = eigenpairs(m.S)[1]
best_line = Exercise(
    "01-best-line",
    degrees(u[:, 0]),
    meaning=N_(
        "The regression line runs at {angle:.1f}°. The weaker the link between two variables, the "
        "more the two lines can disagree."
    ),
    slots={"angle": degrees(m.S[0])},
    hints=[
        N_("`perpendicular` expects a cloud whose means are at the origin."),
        N_("Subtract `pair.mean(axis=0)`, then give `best_angle` the right kind of residual."),
    ],
    comment=N_("In the lesson, best_angle(perpendicular, pair) now does it. Written out:"),
    worked="""
        pair = pg.datasets.newborns()[["x4", "x2"]].to_numpy()
        pair = pair - pair.mean(axis=0)
        #
        tried = np.radians(np.arange(-89.9, 90, 0.1))
        misses = [np.mean((pair @ [-np.sin(t), np.cos(t)]) ** 2) for t in tried]
        answer = np.degrees(tried[np.argmin(misses)])
    """,
    mistakes={
        N_("This is the regression line: it uses vertical residuals."): degrees(m.S[0]),
        N_("The table was not centred, so this line just points at the cloud from afar."): (
            degrees(eigenpairs(covariance(m.X))[1][:, 0])
        ),
        N_("This is the worst line, not the best: look for the least residuals."): degrees(u[:, 1]),
        N_("This has length across and gain up. Swap them."): 90 - degrees(u[:, 0]),
        N_("This is in radians. Give degrees."): np.radians(degrees(u[:, 0])),
        N_("This is the line for weight and gain. Use `pair`, not `points`."): (
            degrees(eigenpairs(moments(newborns()[["x3", "x4"]]).S)[1][:, 0])
        ),
    },
)

point, along = np.array([10, 5]), np.array([3, 4]) / 5
lost = point @ point - (point @ along) ** 2
residual = Exercise(
    "01-residual",
    np.sqrt(lost),
    meaning=N_("Of the squared distance 125, the line keeps 100 and loses 25."),
    hints=[
        N_("First find the shadow: the dot product of the point and $v$."),
        N_("Pythagoras: shadow² + residual² is the squared distance to the origin."),
    ],
    worked="""
        shadow = 10 * 3 / 5 + 5 * 4 / 5
        answer = (10**2 + 5**2 - shadow**2) ** 0.5
    """,
    mistakes={
        N_("This is the shadow, which the line keeps. The residual is what it loses."): (
            point @ along
        ),
        N_("The sign only tells the side of the line. A length is positive."): -np.sqrt(lost),
        N_("This is the squared residual. Take its root."): lost,
        N_("This is the vertical residual, as in regression."): point[0] * 4 / 3 - point[1],
        N_("This is the distance to the origin, not to the line."): np.linalg.norm(point),
    },
)

deviations = center(np.array([2, 4, 9]))
recall_variance = Exercise(
    "01-recall-variance",
    variances(deviations),
    meaning=N_("Variance measures spread, and it is what this course tries to keep."),
    hints=[N_("The deviations were −3, −1 and 4."), N_("Square them, add, and divide by 3.")],
    worked="answer = (9 + 1 + 16) / 3",
    mistakes={
        N_("This is the sum of the squares. Divide it by how many there are."): 26,
        N_("This divides by 2. A mean of three squares divides by 3."): variances(deviations, 1),
        N_("This is the root of the variance."): np.sqrt(variances(deviations)),
        N_("Square the deviations before you average them."): abs(deviations).mean(),
    },
)
recall_dot = Exercise(
    "01-recall-dot",
    np.dot([3, -1], [2, 4]),
    meaning=N_("In this lesson a dot product will tell where a point's shadow falls."),
    hints=[N_("Multiply the first entries, then the second entries, and add.")],
    worked="answer = 3 * 2 + -1 * 4",
    mistakes={
        N_("These are the two products. Now add them."): [6, -4],
        N_("The second product is negative."): 10,
    },
)

strength = usarrests().corr().abs().unstack()
read_pairs = Exercise(
    "01-read-pairs",
    set(strength[strength < 1 - 1e-9].idxmax()),
    meaning=N_("Their cloud is the thinnest, so a place along it nearly tells both."),
    hints=[
        N_("Look for the panel whose points lie closest to one straight line."),
        N_("Read its two names below its column and at the left of its row."),
    ],
    worked='answer = ["Murder", "Assault"]',
    mistakes={
        N_("The panels of UrbanPop are the roundest: it says little about the others."): "UrbanPop",
        N_("Rape does rise with the other arrests, but another panel is thinner."): "Rape",
    },
)
