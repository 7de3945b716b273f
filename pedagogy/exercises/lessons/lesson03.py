"""Exercises on S and R."""

import numpy as np

from pedagogy.analysis.moments import moments
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.moments import covariance
from pedagogy.tables.datasets import penguins

plants = np.array([[1, 2], [3, 6], [5, 4], [7, 8]])
m = moments(plants)
by_hand = Exercise(
    "03-by-hand",
    m.S[0, 1],
    meaning=N_("It is positive: taller plants tend to have more leaves."),
    hints=[
        N_("Subtract each variable's mean first."),
        N_(
            "The centred heights are −3, −1, 1, 3. Multiply each by its plant's centred leaf "
            "count, and average the four products."
        ),
    ],
    comment=N_("The means are 4 and 5: centred heights -3, -1, 1, 3 and counts -3, 1, -1, 3."),
    worked="answer = (9 - 1 - 1 + 9) / 4",
    mistakes={
        N_("This divides by n − 1. The course divides by n."): covariance(m.Xc, ddof=1)[0, 1],
        N_("The table was not centred: subtract the means first."): covariance(plants)[0, 1],
        N_("This is the sum of the products. Divide it by n."): m.n * m.S[0, 1],
        N_("This is the correlation. A covariance keeps its units."): m.R[0, 1],
        N_("Two of the products are negative: keep their signs."): covariance(abs(m.Xc))[0, 1],
    },
)

m = moments(penguins().select_dtypes("number").dropna().head(10))
correlations = Exercise(
    "03-correlations",
    m.R,
    meaning=N_("Ones on the diagonal are a quick check that both divisors agreed."),
    hints=[
        N_("Three moves: centre the columns, divide by their standard deviations, multiply."),
        N_("`P.mean(axis=0)` and `P.std(axis=0)` work column by column. Then {formula}."),
    ],
    slots={"formula": r"$R = Z^\top Z / n$"},
    worked="""
        P = pg.datasets.penguins().select_dtypes("number").dropna().head(10).to_numpy()
        Zp = (P - P.mean(axis=0)) / P.std(axis=0)
        answer = Zp.T @ Zp / len(P)
    """,
    mistakes={
        N_("This is S: the columns were centred but not standardised."): m.S,
        N_("This divides by n − 1, but the standard deviations divided by n."): covariance(m.Z, 1),
        N_("The standard deviations divided by n − 1, but the product by n."): m.R * (1 - 1 / m.n),
        N_("The table was not centred."): covariance(m.X / m.s),
        N_("This is ZᵀZ. Divide it by n."): m.n * m.R,
        N_("This is ZZᵀ/n, which compares penguins. The transpose goes first."): m.Z @ m.Z.T / m.n,
    },
)

divisor = Exercise(
    "03-divisor",
    "b",
    meaning=N_("The same sum of squares, 40, gives 8 over n = 5 and 10 over n − 1 = 4."),
    hints=[N_("Work out 10/8, and compare it with n/(n − 1)."), N_("Which divisor gives more?")],
    comment=N_("10/8 = 5/4 = n/(n - 1), and the smaller divisor gives the larger variance."),
    worked='answer = "b"',
    mistakes={
        N_("Without centring, the correlations would differ too."): "a",
        N_("The other way round: the smaller divisor gives the larger variance."): "c",
        N_("A standardised variable has variance 1, not 10."): "d",
    },
)

S = np.array([[9, 3], [3, 4]])
size = Exercise(
    "03-size",
    [S.trace(), np.linalg.det(S)],
    meaning=N_("The correlation leaves the total alone, and takes a quarter off the 36."),
    hints=[
        N_("You need the covariance: the correlation times both standard deviations."),
        N_("The covariance is 0.5 · 3 · 2. Now write down S."),
    ],
    worked="answer = [9 + 4, 9 * 4 - 3**2]",
    mistakes={
        N_("That is the variances multiplied. Take off the squared covariance."): [
            13,
            36,
        ],
        N_("The determinant subtracts the square of the covariance."): [13, 36 - 3],
        N_("The total variance adds up the diagonal alone."): [S.sum(), 27],
    },
)

recall_centred = Exercise(
    "03-recall-centred",
    -(-3 + 1),
    meaning=N_("A centred column adds up to 0."),
    hints=[N_("What do deviations from a mean add up to?")],
    worked="answer = 0 - (-3 + 1)",
    mistakes={N_("That is the sum of the two. The third must cancel it."): -3 + 1},
)
recall_z = Exercise(
    "03-recall-z",
    (16 - 10) / np.sqrt(4),
    meaning=N_("It lies three standard deviations above the mean."),
    hints=[N_("Centre it, and then divide by the standard deviation.")],
    worked="answer = (16 - 10) / 4**0.5",
    mistakes={
        N_("This divides by the variance. Use its square root."): (16 - 10) / 4,
        N_("This is centred, but not yet divided by the standard deviation."): 16 - 10,
        N_("Subtract the mean before you divide."): 16 / 2,
    },
)
