"""Exercises on many dimensions: images, compression, noise and the SVD."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths import Array
from pedagogy.maths.pca import covariance_pca, shares
from pedagogy.tables.datasets import digits

lam = np.array([9, 4, 2])
recall_error = Exercise(
    "16-recall-error",
    lam[1:].sum(),
    meaning=N_("What a reconstruction loses is the variance of the components left out."),
    hints=[N_("Lesson 05 printed the error beside a sum of eigenvalues. Which ones?")],
    worked="answer = 4 + 2",
    mistakes={
        N_("That is the variance kept. The error is what was left out."): lam[0],
        N_("The third component was left out too."): lam[1],
        N_("The mean is over the individuals. Add the eigenvalues up."): lam[1:].mean(),
        N_("That is the fraction lost. The error is not divided by the total."): (
            shares(lam)[1:].sum()
        ),
    },
)

recall_matrix = Exercise(
    "16-recall-matrix",
    "a",
    meaning=N_("That is the case of the pixels in this lesson, so we shall use $S$."),
    hints=[N_("What would dividing by its standard deviation do to a nearly constant variable?")],
    worked='answer = "a"',
    mistakes={
        N_("A higher percentage is never the reason: the two totals are different."): "b",
        N_(
            "Standardising would blow the nearly constant ones, mostly noise, up to full size."
        ): "c",
        N_("The number of variables has no say. Their units and spreads do."): "d",
    },
)

fit = pca(digits(), "covariance")
eigenimage = Exercise(
    "16-eigenimage",
    "abcd"[fit.CP[[1, 2, 4, 0], 1].argmin()],
    meaning=N_(
        "The ring of the 0 lies on the blue, and its hole on the red. CP2 sets 1 against 0."
    ),
    hints=[
        N_("A score adds up weight times centred ink, pixel by pixel."),
        N_("For a very negative score, look for ink on the blue and none on the red."),
    ],
    worked='answer = "d"',
    mistakes={
        N_("The 1 has its ink on the red, so its score is the highest of the four."): "a",
        N_("The 2 crosses the red centre, so its score is positive."): "b",
        N_("The 4 has ink on both colours, which nearly cancel."): "c",
    },
)


def needed(lam: Array, share: float = 0.95) -> int:
    return int(np.searchsorted(shares(lam).cumsum(), share)) + 1


X = fit.moments.X
own = Exercise(
    "16-own-pca",
    needed(fit.lam),
    slack=0,
    meaning=N_("The lines that you wrote for nine babies work unchanged on 1,797 images."),
    hints=[
        N_("Lost your function? The solution of the exercise `05-own-pca` has one to copy."),
        N_("`np.cumsum(lam) / lam.sum()` gives the share kept by 1, 2, 3, ... components."),
        N_("Count the shares that are below 0.95. One more component passes it."),
    ],
    worked="""
        def pca(X):
            Xc = X - X.mean(axis=0)
            lam, u = np.linalg.eigh(Xc.T @ Xc / len(X))
            lam, u = lam[::-1], u[:, ::-1]
            return lam, u, Xc @ u


        X = pg.datasets.digits().drop(columns="digit").to_numpy(float)
        lam, u, CP = pca(X)
        answer = (np.cumsum(lam) / lam.sum() < 0.95).sum() + 1
    """,
    mistakes={
        N_("So many fall just short. Python counts positions from 0: add one."): needed(fit.lam)
        - 1,
        N_("The table was not centred. Subtract the means before you form S."): (
            needed(covariance_pca(X)[1])
        ),
        N_("This comes from standardised pixels. A covariance PCA only centres them."): (
            needed(pca(X[:, X.std(axis=0) > 0]).lam)
        ),
        N_("The eigenvalues run from smallest to largest. Reverse them."): (
            needed(np.r_[0, 0, 0, fit.lam[::-1]])
        ),
    },
)

noise = Exercise(
    "16-noise",
    {"a", "b", "d"},
    meaning=N_("Each component brings back some digit and some noise. Stop when the noise wins."),
    hints=[
        N_("Try each statement in the widget, and watch the lowest point of the curve."),
        N_("The noise has the same variance in every direction, including the first axes."),
    ],
    worked='answer = ["a", "b", "d"]',
    mistakes={
        N_("The kept components have their share of noise too: the error never reaches 0."): "c",
        N_("More noise drowns more of the small components, so the best k falls."): "e",
    },
)

sigma, n = np.array([10, 5]), 5
singular = Exercise(
    "16-singular-values",
    sigma**2 / n,
    meaning=N_("A singular value twice as large means four times the variance."),
    hints=[
        N_("A singular value is the length of a column of scores."),
        N_("Its square is their sum of squares. A variance divides that by n."),
    ],
    worked="answer = [10**2 / 5, 5**2 / 5]",
    mistakes={
        N_("These are sums of squares. Divide them by n."): sigma**2,
        N_("Square the singular values before you divide."): sigma / n,
        N_("This divides by n − 1, as scikit-learn does. The course divides by n."): (
            sigma**2 / (n - 1)
        ),
        N_("These are the shares. The eigenvalues are the variances themselves."): shares(sigma**2),
        N_("Divide by the number of individuals, not of variables."): sigma**2 / 2,
    },
)

n, p, k = 500, 100, 6
storage = Exercise(
    "16-storage",
    n * k + p * k + p,
    slack=0,
    meaning=N_("The table itself has 50,000. Each further image would cost only 6 more."),
    hints=[
        N_("Which arrays does the line that rebuilds the table use? Count their entries."),
        N_("The scores are n × k, the eigenvectors p × k, and the mean has p entries."),
    ],
    worked="answer = 500 * 6 + 100 * 6 + 100",
    mistakes={
        N_("Scores alone rebuild nothing. Send the eigenvectors and the mean too."): n * k,
        N_("The mean image is missing."): n * k + p * k,
        N_("The eigenvectors are missing."): n * k + p,
        N_("Only the first 6 eigenvectors are needed."): n * k + p * p + p,
        N_("The eigenvalues are not needed: the scores already have their size."): (
            n * k + p * k + p + k
        ),
    },
)
