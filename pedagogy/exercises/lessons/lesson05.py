"""Exercises on a whole PCA, its scores and the reconstruction."""

from collections.abc import Callable

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.functions import FunctionExercise, unseen_tables
from pedagogy.locale import N_
from pedagogy.maths import Array
from pedagogy.maths.moments import center
from pedagogy.maths.pca import Arrays, correlation_pca, covariance_pca, reconstruct
from pedagogy.tables.datasets import newborns

recall_size = Exercise(
    "05-recall-size",
    "a",
    meaning=N_("S has a row and a column for each variable, however many individuals there are."),
    hints=[N_("What does one entry of $S$ compare: two individuals, or two variables?")],
    comment=N_("Xc.T @ Xc is 3 × 50 times 50 × 3."),
    worked='answer = "a"',
    mistakes={
        N_("That would compare individuals. A covariance compares two variables."): "b",
        N_("That is the size of the table. In S the individuals have been summed over."): "c",
        N_("That is the size of the transposed table. S is square."): "d",
    },
)

lam = np.array([16, 9])
recall_eigenvalue = Exercise(
    "05-recall-eigenvalue",
    lam.max(),
    meaning=N_("An eigenvalue is the variance along its eigenvector, and the first is the most."),
    hints=[N_("The best direction is the first eigenvector. What is the variance along it?")],
    comment=N_("The largest eigenvalue."),
    worked="answer = 16",
    mistakes={
        N_("That is the total variance, which two directions share."): lam.sum(),
        N_("That is a standard deviation. An eigenvalue is a variance."): np.sqrt(lam.max()),
        N_("That is the smallest variance, across the cloud."): lam.min(),
        N_("An eigenvalue is a variance already. There is no need to square it."): lam.max() ** 2,
    },
)


def own_pca(X: Array) -> Arrays:
    return covariance_pca(center(X))[1:]


def misread(read: Callable[[Array, Array], tuple[Array, Array]]) -> Callable[[Array], Arrays]:
    """The PCA of someone who does this to the output of `eigh`."""
    return lambda X: covariance_pca(center(X), solve=lambda S: read(*np.linalg.eigh(S)))[1:]


def scored(score: Callable[[Array, Array], Array]) -> Callable[[Array], Arrays]:
    """The PCA of someone who gets the scores like this from X and u, with NumPy's signs."""

    def wrong(X: Array) -> Arrays:
        lam, u = misread(lambda lam, u: (lam[::-1], u[:, ::-1]))(X)[:2]
        return lam, u, score(X, u)

    return wrong


def divided_by(n: int, X: Array) -> Arrays:
    return covariance_pca(center(X), ddof=len(X) - n)[1:]


own = FunctionExercise(
    "05-own-pca",
    own_pca,
    trials=[(X,) for X in unseen_tables()],
    returns=("lam", "u", "CP"),
    flips=("u", "CP"),
    meaning=N_("It works on four tables that it had never seen. That is all there is to a PCA."),
    hints=[
        N_("Every step is in a cell above. Inside the function, use only `X` and what you make."),
        N_("Centre with `X.mean(axis=0)`, and divide by `len(X)`, which is n for any table."),
        N_("After `np.linalg.eigh`, reverse `lam` with `[::-1]` and `u` with `[:, ::-1]`."),
    ],
    worked="""
        def pca(X):
            Xc = X - X.mean(axis=0)
            S = Xc.T @ Xc / len(X)
            lam, u = np.linalg.eigh(S)
            lam, u = lam[::-1], u[:, ::-1]
            CP = Xc @ u
            return lam, u, CP


        answer = pca
    """,
    mistakes={
        N_("The table was not centred. Subtract the means before you form S."): (
            lambda X: covariance_pca(X)[1:]
        ),
        N_("`X.mean()` is one mean for the whole table. Each column has its own: `axis=0`."): (
            lambda X: covariance_pca(X - X.mean())[1:]
        ),
        N_("This divides by n − 1, as `np.cov` does. Our S divides by n."): (
            lambda X: divided_by(len(X) - 1, X)
        ),
        N_("This divides by 9, the number of newborns. For any table, n is `len(X)`."): (
            lambda X: divided_by(9, X)
        ),
        N_("These come from the sums of products. Divide them by n to get S."): (
            lambda X: divided_by(1, X)
        ),
        N_("This standardises the table, but a covariance PCA only centres it."): (
            lambda X: correlation_pca(center(X))[1:]
        ),
        N_("`eigh` gives the smallest eigenvalue first. Reverse `lam` and the columns of `u`."): (
            misread(lambda lam, u: (lam, u))
        ),
        N_("You reversed `lam` but not `u`, so each eigenvalue has another's eigenvector."): (
            misread(lambda lam, u: (lam[::-1], u))
        ),
        N_(
            "`u[::-1]` reverses the rows, which are variables. Reverse the columns: `u[:, ::-1]`."
        ): (misread(lambda lam, u: (lam[::-1], u[::-1]))),
        N_("The eigenvectors are in rows. Put each in a column."): (
            misread(lambda lam, u: (lam[::-1], u[:, ::-1].T))
        ),
        N_(
            "`lam` and `u` are right, but the scores come from the raw table. Use the centred one."
        ): (scored(lambda X, u: X @ u)),
        N_("The scores read the eigenvectors in rows. Multiply by `u`, not by `u.T`."): (
            scored(lambda X, u: center(X) @ u.T)
        ),
    },
)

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

read_map = Exercise(
    "05-map",
    {"a", "c", "d"},
    meaning=N_("A map is read through its recipes: right is older, and down is more gain."),
    hints=[
        N_("$CP_1$ is mostly age. $CP_2$ is mostly gain, with a minus sign."),
        N_("The average baby is at (0, 0). Three of the statements hold."),
    ],
    comment=N_("5 is left of 8, 1 is nearer the origin than 2, and 4 is below 6."),
    worked='answer = ["a", "c", "d"]',
    mistakes={
        N_("Gain has a negative weight in CP2, so the higher baby gained less."): "b",
        N_("Low on the map is not small: it means much gain. Baby 4 is right of the centre."): "e",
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
