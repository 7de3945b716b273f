"""Exercises on interpreting components."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.interpretation import correlations
from pedagogy.tables.datasets import newborns

u, lam, s = np.array([0.4, 0.6]), np.array([25, 4]), 2.5
(r,) = correlations(u, lam, np.array([s]))
by_hand = Exercise(
    "11-by-hand",
    r @ r,
    meaning=N_("The correlations are 0.8 and 0.48: the smaller weight has the larger one."),
    hints=[
        N_("First find the two correlations, {formula}."),
        N_("The first is 0.4 × 5 / 2.5. The communality is the sum of their squares."),
    ],
    slots={"formula": r"$u_{jm}\sqrt{\lambda_m}/s_j$"},
    comment=N_("s = sqrt(6.25) = 2.5, so the correlations are 0.4*5/2.5 and 0.6*2/2.5."),
    worked="answer = 0.8**2 + 0.48**2",
    mistakes={
        N_("This is a variance, not a fraction. Divide it by the variable's."): u**2 @ lam,
        N_("These are the squared weights. Turn them into correlations first."): u @ u,
        N_("Square the correlations before adding them."): r.sum(),
        N_("This is CP1 alone. Add what CP2 holds."): r[0] ** 2,
        N_("This is the length of the arrow. The communality is its square."): np.sqrt(r @ r),
        N_("A correlation divides by the standard deviation, 2.5, not by 6.25."): r @ r / s**2,
        N_("Once squared, the divisor is the variance, 6.25, not 2.5."): r @ r * s,
        N_("A correlation takes √λ, not λ."): np.sum((u * lam / s) ** 2),
    },
)

loadings = Exercise(
    "11-loadings",
    "c",
    meaning=N_("Squares down a column add up to 1 for an eigenvector, and to λ for u√λ."),
    hints=[N_("Add up the squares of each program's numbers."), N_("An eigenvector has length 1.")],
    comment=N_(
        "0.9**2 + 0.9**2 + 0.6**2 = 1.98, which is not 1: it is the eigenvalue.\n"
        "Dividing by sqrt(1.98) gives 0.64, 0.64, 0.43, the other program's column."
    ),
    worked='answer = "c"',
    mistakes={
        N_("The divisor does not change R, nor therefore its eigenvectors."): "a",
        N_("An eigenvector has length 1. Add up the squares of the first list."): "b",
        N_("The two lists are proportional, so they describe the same axis."): "d",
    },
)

fit, baby = pca(newborns()).flip(3), np.array([80, 49, 2.0, 35])
m, squares = fit.moments, fit.project(baby) ** 2
ten = np.vstack([m.X, baby])


def on_plane(y: np.ndarray) -> float:
    return float(np.sum((y @ fit.u[:, :2]) ** 2) / (y @ y))


newcomer = Exercise(
    "11-newcomer",
    on_plane((baby - m.mean) / m.s),
    meaning=N_(
        "The map would draw this baby near the centre, yet shows under 2% of its squared distance "
        "from it: light at birth and gaining fast is a mix that none of the nine has."
    ),
    hints=[
        N_("Standardise the baby with the means and standard deviations of the nine."),
        N_("Multiply by `u` to get four scores. What fraction of their squares do two hold?"),
    ],
    worked="""
        fit = pg.pca(pg.datasets.newborns())
        X = pg.datasets.newborns()[["x1", "x2", "x3", "x4"]].to_numpy()
        z = (np.array([80, 49, 2.0, 35]) - X.mean(axis=0)) / X.std(axis=0)
        scores = z @ fit.eigenvectors.to_numpy()
        answer = (scores[:2] ** 2).sum() / (scores**2).sum()
    """,
    mistakes={
        N_("The baby was centred but not divided by the standard deviations."): (
            on_plane(baby - m.mean)
        ),
        N_("The baby was not centred: subtract the means of the nine."): on_plane(baby / m.s),
        N_("The baby must be standardised first."): on_plane(baby),
        N_("Use the means and standard deviations of the nine alone."): (
            on_plane((baby - ten.mean(axis=0)) / ten.std(axis=0))
        ),
        N_("This is the squared distance on the map. Divide by the true one."): squares[:2].sum(),
        N_("This is the cosine. Square it."): np.sqrt(squares[:2].sum() / squares.sum()),
    },
)

quality = Exercise(
    "11-quality",
    {"a", "d"},
    meaning=N_(
        "cos² says how well the axis shows the individual; the contribution says how much the "
        "individual shapes the axis."
    ),
    hints=[
        N_(
            "A cos² is a share of one individual's distance. A contribution is a share of one "
            "axis's variance."
        ),
        N_("Contributions to one axis are proportional to the squared scores on it."),
    ],
    comment=N_(
        "Ana's cos2 of 0.95 puts her almost on the axis. Ben contributes 30 times as much, so his "
        "score is sqrt(30) times as large, though the axis shows only 40% of him."
    ),
    worked='answer = ["a", "d"]',
    mistakes={
        N_("A high cos² gives Ana's direction, not her distance. Her score is the smaller."): "b",
        N_("Ana supplies 1% of this axis's variance, and Ben supplies 30%."): "c",
    },
)

naming = Exercise(
    "11-name",
    "d",
    meaning=N_("A good name covers the largest correlations, with their signs, and no more."),
    hints=[N_("Which two variables follow the component most closely, and in which direction?")],
    comment=N_("Intensity of colour and alcohol have the two largest correlations."),
    worked='answer = "d"',
    mistakes={
        N_("Nobody tasted these wines. Name only what was measured."): "a",
        N_("Hue falls along this component, and is not what follows it most closely."): "b",
        N_("That names a component whose correlations are all positive."): "c",
    },
)

recall_correlation = Exercise(
    "11-recall-correlation",
    correlations(np.array([0.6]), np.array([2.25]), np.ones(1)).item(),
    meaning=N_("Such correlations are how a component gets its name."),
    hints=[N_("A standardised variable has s = 1, so it is the weight times √λ.")],
    worked="answer = 0.6 * 2.25**0.5",
    mistakes={
        N_("This is their covariance, and no correlation exceeds 1. Use √λ."): 0.6 * 2.25,
        N_("That is the weight. Multiply it by the component's standard deviation."): 0.6,
        N_("Multiply by √λ; this divides by it."): 0.6 / 1.5,
    },
)
recall_cosine = Exercise(
    "11-recall-cosine",
    np.cos(np.radians(120)),
    meaning=N_("Past a right angle, one tends to fall as the other rises."),
    hints=[N_("It is the cosine of the angle.")],
    worked="answer = np.cos(np.radians(120))",
    mistakes={
        N_("`np.cos` takes radians. Convert with `np.radians`."): np.cos(120),
        N_("This is the sine."): np.sin(np.radians(120)),
    },
)
