"""Exercises on factor analysis and the SVD."""

import numpy as np

from pedagogy.analysis.factors import factor_analysis
from pedagogy.analysis.pca import pca_from_matrix
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.pca import shares
from pedagogy.tables.datasets import harman74

r12, r13, r23 = 0.40, 0.56, 0.35
h2 = r12 * r13 / r23
communality = Exercise(
    "15-communality",
    h2,
    meaning=N_("The loadings are 0.8, 0.5 and 0.7. The other 36% of test 1 is unique to it."),
    hints=[
        N_("Write the three equations: $L_1 L_2 = 0.40$, $L_1 L_3 = 0.56$, $L_2 L_3 = 0.35$."),
        N_("Multiply the first two. Which equation cancels what you do not want?"),
    ],
    comment=N_("(L1 L2)(L1 L3) / (L2 L3) = L1², which with one factor is the communality."),
    worked="answer = 0.40 * 0.56 / 0.35",
    mistakes={
        N_("This is the loading. The communality is its square."): np.sqrt(h2),
        N_("This is the unique variance, 1 − h²."): 1 - h2,
        N_("This product still holds L₂L₃. Divide it out."): r12 * r13,
        N_("This is test 2's. Divide by the correlation that leaves test 1 out."): r12 * r23 / r13,
        N_("This is test 3's. Divide by the correlation that leaves test 1 out."): r13 * r23 / r12,
        N_("Square loadings, not correlations between tests."): r12**2 + r13**2,
    },
)

fit = pca_from_matrix(harman74())
L, u, apart = fit.correlations.to_numpy()[:, :4], fit.u[:, :4], ~np.eye(24, dtype=bool)
missed, with_u = fit.A - L @ L.T, fit.A - u @ u.T
residuals = Exercise(
    "15-residuals",
    np.sqrt((missed[apart] ** 2).mean()),
    meaning=N_(
        "The components miss the correlations by 0.058 and the factors by 0.041, though the "
        "components hold more variance. Each method wins at its own job."
    ),
    hints=[
        N_("Loadings $L$ predict the correlations {product}. Subtract those from $R$."),
        N_(
            "Indexing with `~np.eye(24, dtype=bool)` picks the entries off the diagonal. Square "
            "them, average, and take the root."
        ),
    ],
    slots={"product": r"$L L^\top$"},
    worked="""
        R, apart = pg.datasets.harman74().to_numpy(), ~np.eye(24, dtype=bool)
        L_pca = pg.pca_from_matrix(R).correlations.to_numpy()[:, :4]
        answer = np.sqrt(((R - L_pca @ L_pca.T)[apart] ** 2).mean())
    """,
    mistakes={
        N_("The diagonal is included, but it holds no correlations."): np.sqrt((missed**2).mean()),
        N_("The diagonal's zeros are still in your mean. Divide by 24 × 23, not by 24²."): (
            np.sqrt(((missed * apart) ** 2).mean())
        ),
        N_("These are the factors' residuals. Use the components' loadings."): (
            factor_analysis(fit, 4, rotation=None).typical_residual
        ),
        N_("Errors of opposite sign have cancelled. Square them first."): missed[apart].mean(),
        N_("This is the mean absolute residual. Square, average, then take the root."): (
            np.abs(missed[apart]).mean()
        ),
        N_("These are eigenvectors; loadings are u√λ."): np.sqrt((with_u[apart] ** 2).mean()),
    },
)

claims = Exercise(
    "15-claims",
    {"b", "e"},
    meaning=N_("Rotation changes the names and shares of the factors, never the fit."),
    hints=[
        N_("What stayed still in the caption while you turned the axes?"),
        N_("Two are sound. Ask of each: is it about the diagonal of $R$, or about the rest?"),
    ],
    comment=N_(
        "b: a test's distance from the origin does not depend on the axes.\n"
        "e: the rest of its variance is specific or error, and R cannot tell which."
    ),
    worked='answer = ["b", "e"]',
    mistakes={
        N_("Not a: LT(LT)ᵀ = LLᵀ, so every rotation fits equally well."): "a",
        N_("Not c: components also hold unique variance, which factors leave out on purpose."): "c",
        N_("Not d: unique variance is specific plus error, and the specific part is real."): "d",
    },
)

d, n = np.array([6, 3]), 9
singular_values = Exercise(
    "15-singular-values",
    shares(d**2)[0],
    meaning=N_("The eigenvalues are 4 and 1. The divisor cancels in a share."),
    hints=[N_("Turn each singular value into an eigenvalue first."), "{formula}."],
    slots={"formula": r"$\lambda_m = \sigma_m^2 / n$"},
    comment=N_("The eigenvalues are 36/9 = 4 and 9/9 = 1."),
    worked="answer = 4 / (4 + 1)",
    mistakes={
        N_("Singular values are lengths. Square them to get variances."): shares(d)[0],
        N_("This is λ₁. Divide it by the total variance."): d[0] ** 2 / n,
        N_("This is the share of CP2."): shares(d**2)[1],
    },
)

recall_communality = Exercise(
    "15-recall-communality",
    0.6**2 + 0.5**2,
    meaning=N_("The two components hold 61% of its variance."),
    hints=[N_("Each squared correlation is a fraction of the variable's variance.")],
    worked="answer = 0.6**2 + (-0.5) ** 2",
    mistakes={
        N_("Square the correlations before adding them."): 0.6 - 0.5,
        N_("A square is never negative."): 0.6**2 - 0.5**2,
        N_("This is the length of its arrow. The communality is the square."): np.hypot(0.6, 0.5),
    },
)
recall_turn = Exercise(
    "15-recall-turn",
    "d",
    meaning=N_("The plane has not moved. Factor analysis will use that freedom."),
    hints=[N_("Think of lesson 07's impostor. What did the turn leave alone?")],
    worked='answer = "d"',
    mistakes={
        N_("The first axis gives up some of its variance to the second."): "a",
        N_("It was 0, and after the turn the scores are correlated."): "b",
        N_("The weights are the axes' directions, which we have turned."): "c",
    },
)
