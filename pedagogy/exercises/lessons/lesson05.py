"""Exercises on scores and reconstruction."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.pca import reconstruct
from pedagogy.tables.datasets import newborns

x, mean, u = np.array([20, 25]), np.array([10, 20]), np.array([[0.8, -0.6], [0.6, 0.8]])
scores = Exercise(
    "05-scores",
    (x - mean) @ u,
    meaning=N_("A turn keeps distances: 11² + 2² is 125, and so was 10² + 5²."),
    hints=[
        N_("Centre the individual first."),
        N_("The centred values are 10 and 5. The first score uses the first column, 0.8 and 0.6."),
    ],
    comment=N_("Centred: (10, 5). Each score is a dot product with one column of u."),
    worked="answer = [10 * 0.8 + 5 * 0.6, 10 * -0.6 + 5 * 0.8]",
    mistakes={
        N_("The table was not centred: subtract the means first."): x @ u,
        N_("This reads the eigenvectors in rows. They are the columns of u."): (x - mean) @ u.T,
        N_("Mind the minus: the second column of u is (−0.6, 0.8)."): (x - mean) @ abs(u),
        N_("These are the centred values. Now multiply them by u."): x - mean,
    },
)

fit, place = pca(newborns(), "covariance").flip(2, 3, 4), np.array([10, -3])
mean, u = fit.moments.mean, fit.u
rebuild = Exercise(
    "05-rebuild",
    reconstruct(place[None], u, 2, mean, np.ones(4))[0],
    slack=2e-3,
    meaning=N_("An older, longer baby than average who gained a lot, as its place suggested."),
    hints=[
        N_("Start at the average baby, and walk along each axis as far as the score says."),
        N_("That is the means, plus 10 times `u[:, 0]`, plus −3 times `u[:, 1]`."),
    ],
    worked="""
        fit = pg.pca(pg.datasets.newborns(), matrix="covariance").flip(2, 3, 4)
        u = fit.eigenvectors.to_numpy()
        answer = fit.moments.means + 10 * u[:, 0] - 3 * u[:, 1]
    """,
    mistakes={
        N_("These are deviations. Add the means back."): u[:, :2] @ place,
        N_("This reads the eigenvectors in rows. They are the columns of u."): mean + place @ u[:2],
        N_("The second axis points the other way here. Use the lesson's signs."): (
            mean + u[:, :2] @ abs(place)
        ),
        N_("This uses only the first component."): mean + u[:, 0] * place[0],
    },
)

what_to_measure = Exercise(
    "05-what-to-measure",
    "c",
    meaning=N_("PCA shortens the description, not the list of things to measure."),
    hints=[N_("Look at the equations of $CP_1$ and $CP_2$."), N_("Is any of their weights zero?")],
    comment=N_("Each component is a weighted sum of all four centred variables."),
    worked='answer = "c"',
    mistakes={
        N_("CP1 and CP2 are not x1 and x2: components are new variables."): "a",
        N_("Those weigh most, but length has weights 0.339 and 0.354. It is needed too."): "b",
        N_("Two components are not two of the variables. Read their equations."): "d",
    },
)
