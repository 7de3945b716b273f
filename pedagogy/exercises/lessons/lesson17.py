"""Exercises on what misleads a PCA: curves, skew, outliers, groups and small components."""

import numpy as np
import pandas as pd

from pedagogy.analysis.pca import Matrix, pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.interpretation import individual_contributions
from pedagogy.tables.datasets import penguins

recall_components = Exercise(
    "17-recall-components",
    "a",
    meaning=N_("Their covariance matrix is diagonal. This lesson asks how much that promises."),
    hints=[N_("Think of the covariance matrix of the scores, in lesson 07.")],
    worked='answer = "a"',
    mistakes={
        N_("The variance of each is its eigenvalue. It is the eigenvector that has length 1."): "b",
        N_("A turn of the axes does not make a cloud bell-shaped."): "c",
        N_("Every component has a weight for every variable."): "d",
    },
)

x, mean, variance = 34, 10, 16
recall_z = Exercise(
    "17-recall-standardise",
    (x - mean) / np.sqrt(variance),
    meaning=N_("Six standard deviations out: standardising leaves a far value far."),
    hints=[N_("Subtract the mean, and divide by the standard deviation.")],
    worked="answer = (34 - 10) / 4",
    mistakes={
        N_("Divide by the standard deviation, 4, not by the variance."): (x - mean) / variance,
        N_("Subtract the mean first."): x / np.sqrt(variance),
        N_("That is centred. Now divide by the standard deviation."): x - mean,
    },
)

read_map = Exercise(
    "17-read-map",
    "d",
    meaning=N_(
        "The meadow was simulated from one gradient, sun to shade. It is lesson 13's arch, and a "
        "name for CP2 would describe nothing new."
    ),
    hints=[
        N_("Do the points fill the plane, or could you walk through them along one path?"),
        N_("If you know a plot's CP1, can you guess its CP2?"),
    ],
    worked='answer = "d"',
    mistakes={
        N_("Components are always uncorrelated. A curve that falls and rises has no slope."): "a",
        N_("The bent cloud had a large CP2 too, and its points lay along a single curve."): "b",
        N_("They share one score. On CP1, and along the curve, they are at opposite ends."): "c",
    },
)

scores = np.array([-3.0, -2, -2, -1, 8])
outlier = Exercise(
    "17-outlier",
    individual_contributions(scores)[-1] / 100,
    meaning=N_("An equal share would be 20%. This axis is mostly one individual."),
    hints=[
        N_("A contribution is a share of the sum of squared scores."),
        N_("The squares are 9, 4, 4, 1 and 64."),
    ],
    worked="answer = 64 / (9 + 4 + 4 + 1 + 64)",
    mistakes={
        N_("Square the scores first. That is why far individuals count for so much."): (
            scores[-1] / abs(scores).sum()
        ),
        N_("The total includes the fifth individual's own square."): (
            scores[-1] ** 2 / (scores[:-1] ** 2).sum()
        ),
        N_("Divide by the sum of the squares, which is nλ, and not by λ."): (
            scores[-1] ** 2 / scores.var()
        ),
    },
)

birds = penguins().dropna(subset="bill_dep")
gentoos = birds[birds["species"] == "Gentoo"]


def depth_weight(table: pd.DataFrame, matrix: Matrix = "correlation") -> float:
    return float(pca(table, matrix).eigenvectors["CP1"]["bill_dep"])


one_species = Exercise(
    "17-one-species",
    depth_weight(gentoos),
    meaning=N_("Positive, like the other three: among Gentoos, CP1 is plain size."),
    hints=[
        N_('`penguins[penguins["species"] == "Gentoo"]` keeps the rows of that species.'),
        N_("Pass that table to `pg.pca`, and read its `eigenvectors`."),
    ],
    worked="""
        penguins = pg.datasets.penguins().dropna(subset="bill_dep")
        gentoos = penguins[penguins["species"] == "Gentoo"]
        answer = pg.pca(gentoos).eigenvectors.loc["bill_dep", "CP1"]
    """,
    mistakes={
        N_("That is its weight with all three species together."): depth_weight(birds),
        N_("That comes from S. The units differ, so use R."): depth_weight(gentoos, "covariance"),
        N_("That is its correlation with CP1. The weight is in `eigenvectors`."): (
            pca(gentoos).correlations["CP1"]["bill_dep"]
        ),
    },
)

small_component = Exercise(
    "17-small-component",
    "b",
    meaning=N_("Variance says how much the individuals differ, and not in what way that matters."),
    hints=[N_("Did the PCA know who was ill?"), N_("Which component told the beetles apart?")],
    worked='answer = "b"',
    mistakes={
        N_("The difference may lie in the other 8%, as the beetles' did in a smaller share."): "a",
        N_("It may, but nothing says so yet. The groups might not differ at all."): "c",
        N_("PCA never saw the diagnosis. A larger share would not make the map about it."): "d",
    },
)

logarithms = Exercise(
    "17-logarithms",
    {"a"},
    meaning=N_("Logarithms suit positive amounts that differ by ratios. For counts, try `log1p`."),
    hints=[N_("Which numbers have no logarithm?")],
    worked='answer = ["a"]',
    mistakes={
        N_("Zero has no logarithm. `log1p` adds 1 first."): "b",
        N_("A negative number has no logarithm, and 10 °C is not twice as warm as 5 °C."): "c",
        N_("A centred column has negative values. Take logarithms first, and centre after."): "d",
    },
)
