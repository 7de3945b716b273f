"""Exercises on going from distances to coordinates."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.functions import FunctionExercise, unseen_tables
from pedagogy.locale import N_
from pedagogy.maths import Array
from pedagogy.maths.distances import pairwise
from pedagogy.maths.eigen import eigenpairs
from pedagogy.maths.moments import center
from pedagogy.maths.pcoa import double_center, similarity

D = np.array([[0.0, 6, 18], [6, 0, 12], [18, 12, 0]])
A = similarity(D)
B = double_center(A)
double_centring = Exercise(
    "12-double-centring",
    B[0],
    meaning=N_(
        "It is −8 times (−8, −2, 10). Those are the villages' places along the road, measured from "
        "their centre: B is the table of their products."
    ),
    hints=[
        N_("Square the distances and multiply by −1/2. Then find the mean of each row."),
        N_("The first row of A is 0, −18, −162. The row means are −60, −30 and −78."),
    ],
    comment=N_(
        "A has rows (0, -18, -162), (-18, 0, -72) and (-162, -72, 0).\n"
        "Their means are -60, -30 and -78, and the grand mean is -56."
    ),
    worked="answer = [0 + 60 + 60 - 56, -18 + 60 + 30 - 56, -162 + 60 + 78 - 56]",
    mistakes={
        N_("This is the first row of A. Now centre it twice."): A[0],
        N_("The distances were not squared."): double_center(-D / 2)[0],
        N_("The factor −1/2 is missing."): -2 * B[0],
        N_("The minus is missing from −d²/2."): -B[0],
        N_("The half is missing from −d²/2."): 2 * B[0],
        N_("The grand mean has been taken away twice: add it back once."): B[0] - A.mean(),
        N_("The grand mean is added, not subtracted."): B[0] - 2 * A.mean(),
        N_("Only the row mean is gone. Subtract each column's too."): center(A)[:, 0],
        N_("Only the column means are gone. Subtract the row's too."): center(A)[0],
    },
)

S = np.array([[10.0, 8, 3, 1], [8, 10, 4, 3], [3, 4, 10, 6], [1, 3, 6, 10]])


def first_axis(M: np.ndarray, power: float = 0.5) -> np.ndarray:
    lam, u = eigenpairs(M)
    return u[:, 0] * lam[0] ** power


values, vectors = np.linalg.eigh(S - S.mean(axis=1) - S.mean(axis=0) + S.mean())
across = vectors[:, -1] * np.sqrt(values[-1])
similarities = Exercise(
    "12-similarities",
    first_axis(double_center(S)),
    meaning=N_(
        "The axis sets the first two teas against the last two, and no tea was ever measured. "
        "`pg.pcoa_from_similarity(teas)` does the same."
    ),
    hints=[
        N_("These are already similarities, so they take the place of A: there is no −d²/2."),
        N_(
            "Centre twice. `np.linalg.eigh` puts the largest eigenvalue last; multiply its "
            "eigenvector by the eigenvalue's square root."
        ),
    ],
    worked="""
        teas = np.array([[10, 8, 3, 1], [8, 10, 4, 3], [3, 4, 10, 6], [1, 3, 6, 10]])
        H = np.eye(4) - 1 / 4
        values, vectors = np.linalg.eigh(H @ teas @ H)
        answer = vectors[:, -1] * np.sqrt(values[-1])
    """,
    mistakes={
        N_("This is the unit eigenvector. Stretch it by √λ."): first_axis(double_center(S), 0),
        N_("This is stretched by λ. It should be √λ."): first_axis(double_center(S), 1),
        N_("The matrix was not doubly centred: coordinates must add up to 0."): first_axis(S),
        N_("The likenesses were squared as if they were distances."): (
            first_axis(double_center(-similarity(S)))
        ),
        N_(
            "10 − likeness was used as a distance, which is another analysis. Doubly centre the "
            "likenesses as they are."
        ): first_axis(double_center(similarity(10 - S))),
        N_("The row means were subtracted across, not down. Add `keepdims=True`."): across,
    },
    signs="whole",
)

same_map = Exercise(
    "12-same-map",
    {"a", "d"},
    meaning=N_(
        "PCoA repeats a PCA when it is given the Euclidean distances, or the products, of the very "
        "table that the PCA analyses."
    ),
    hints=[
        N_("Correlation PCA is covariance PCA of Z. Which options lead to B = ZZᵀ?"),
        N_("Two of them do. ZZᵀ is already doubly centred, because Z is centred."),
    ],
    comment=N_("Both lead to B = ZZᵀ, whose eigenvectors lie along the scores Zu."),
    worked='answer = ["a", "d"]',
    mistakes={
        N_("Distances between the rows of X give the covariance PCA, which age dominates."): "b",
        N_("Only Euclidean distances turn back into the products ZZᵀ."): "c",
        N_("Iterative MDS moves the points off the projection, to fit the distances better."): "e",
    },
)


def classical(
    D: Array,
    to_B: Callable[[Array], Array] = lambda D: double_center(similarity(D)),
    power: float = 0.5,
    step: int = 1,
) -> tuple[Array, Array]:
    """The right answer, with room for a slip at each of its steps."""
    lam, w = eigenpairs(to_B(D))
    lam, w = lam[::step], w[:, ::step]
    return lam, w[:, :2] * np.abs(lam[:2]) ** power


own_pcoa = FunctionExercise(
    "12-own-pcoa",
    classical,
    trials=[(pairwise(X, "cityblock"),) for X in unseen_tables()],
    returns=("lam", "Y"),
    flips=("Y",),
    meaning=N_("That is all that PCoA is. Try it on `roads.to_numpy()`."),
    hints=[
        N_("Four steps: −d²/2, centre twice, find the eigenpairs, and stretch two eigenvectors."),
        N_("Row means need `keepdims=True`. `eigh` puts the smallest first, so reverse both."),
    ],
    worked="""
        def pcoa(D):
            A = -(D**2) / 2
            B = A - A.mean(axis=1, keepdims=True) - A.mean(axis=0) + A.mean()
            lam, w = np.linalg.eigh(B)
            lam, w = lam[::-1], w[:, ::-1]
            return lam, w[:, :2] * np.sqrt(lam[:2])


        answer = pcoa
    """,
    mistakes={
        N_("The distances were not squared."): partial(
            classical, to_B=lambda D: double_center(-D / 2)
        ),
        N_("The half is missing from −d²/2."): partial(
            classical, to_B=lambda D: double_center(-(D**2))
        ),
        N_("These are the eigenvalues of A. Centre it twice first."): partial(
            classical, to_B=similarity
        ),
        N_("The grand mean has been taken away twice: add it back once."): partial(
            classical, to_B=lambda D: double_center(A := similarity(D)) - A.mean()
        ),
        N_(
            "The largest eigenvalue does not come first. Reverse what `eigh` returns, or look for "
            "a missing minus in −d²/2."
        ): partial(classical, step=-1),
        N_("These are the unit eigenvectors. Stretch each by √λ."): partial(classical, power=0),
        N_("The eigenvectors are stretched by λ. It should be √λ."): partial(classical, power=1),
    },
)

recall_centring = Exercise(
    "12-recall-centring",
    center(np.array([1, 2, 9]))[-1],
    meaning=N_("Centring wipes out any constant that was added. We shall use that twice."),
    hints=[N_("The means are 4 and 104.")],
    worked="answer = 9 - (1 + 2 + 9) / 3",
    mistakes={
        N_("This subtracts the middle value, not the mean."): 9 - 2,
        N_("That is the first mean. Subtract it from the 9."): 4,
    },
)
recall_shape = Exercise(
    "12-recall-shape",
    (np.ones((9, 4)) @ np.ones((4, 9))).shape,
    slack=0,
    meaning=N_("It has an entry for every pair of individuals."),
    hints=[N_("A product has the rows of its first factor and the columns of its second.")],
    worked="answer = [9, 9]",
    mistakes={
        N_("That is the product with the transpose first, which gives S."): [4, 4],
        N_("That is the table itself."): [9, 4],
    },
)
