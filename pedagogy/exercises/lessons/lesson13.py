"""Exercises on distances between plots, and on reading a PCoA."""

import numpy as np

from pedagogy.analysis.distances import distances
from pedagogy.analysis.pcoa import pcoa
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.pcoa import similarity
from pedagogy.tables.datasets import eurodist, meadow, meadow_gradient

plots = [[12, 5, 0, 3], [2, 9, 0, 0], [0, 0, 4, 0]]
manhattan, bray, euclidean, jaccard = (
    distances(plots, metric).to_numpy()[[0, 1], [1, 2]]
    for metric in ("manhattan", "braycurtis", "euclidean", "jaccard")
)
by_hand = Exercise(
    "13-by-hand",
    [*manhattan, *bray],
    meaning=N_(
        "Manhattan too puts the second plot nearer to the third, with which it shares no "
        "species. Bray–Curtis puts those two as far apart as it can."
    ),
    hints=[
        N_("Add the differences without their signs. For the first two: 10, 4, 0 and 3."),
        N_("Bray–Curtis divides that sum by all the cover in both plots: 20 + 11 for those."),
    ],
    worked="""
        first, third = 10 + 4 + 0 + 3, 2 + 9 + 4 + 0
        answer = [first, third, first / (20 + 11), third / (11 + 4)]
    """,
    mistakes={
        N_("The first two are Euclidean. Manhattan squares nothing."): [*euclidean, *bray],
        N_("Differences of opposite sign have cancelled. Drop the signs."): [9, 7, 9 / 31, 7 / 15],
        N_("The last two are similarities, 1 − d."): [*manhattan, *(1 - bray)],
        N_("Divide by the sum of the two totals, not by their mean."): [*manhattan, *(2 * bray)],
        N_("The last two count species, as Jaccard does. Use the cover."): [*manhattan, *jaccard],
    },
)

lam = pcoa(eurodist()).eigenvalues.to_numpy()
c, nonzero = -lam.min(), lam[lam != 0]


def held(eigenvalues: np.ndarray) -> list[float]:
    """The share of the first two axes, and the number of axes that pass 80%."""
    cumulative = eigenvalues.cumsum() / eigenvalues.sum()
    return [cumulative[1], (cumulative < 0.8).sum() + 1]


share, axes = held(nonzero + c)
lingoes = Exercise(
    "13-lingoes",
    [share, axes],
    slack=(1e-3, 0),
    meaning=N_(
        "Uncorrected, the same two axes hold 86.8% of the positive sum. The map has the same "
        "eigenvectors as before, and has lost almost half of its percentage."
    ),
    hints=[
        N_("δ is the size of the most negative eigenvalue. All the eigenvalues gain δ but one."),
        N_("`roads[roads != 0]` leaves out the zero that centring makes. Add δ, and use `cumsum`."),
    ],
    comment=N_("the zero that centring makes stays 0"),
    worked="""
        roads = pg.pcoa(pg.datasets.eurodist()).eigenvalues.to_numpy()
        corrected = roads[roads != 0] - roads.min()  #
        held = corrected.cumsum() / corrected.sum()
        answer = [held[1], (held < 0.8).sum() + 1]
    """,
    mistakes={
        N_("The zero that centring makes stays 0: only n − 1 eigenvalues gain δ."): held(lam + c),
        N_("The squared distances gain 2δ, but the eigenvalues only δ."): held(nonzero + 2 * c),
        N_("The negative eigenvalues gain δ too, and then count."): held(lam[lam > 0] + c),
        N_("These are the uncorrected shares of the trace."): held(lam),
        N_("These are the uncorrected shares of the positive sum."): held(lam[lam > 0]),
        N_("The fraction is right, but that many axes stop just short of 80%."): [share, axes - 1],
        N_("Right, but give the share as a fraction, not a percentage."): [100 * share, axes],
    },
)

reading = Exercise(
    "13-reading",
    {"b", "e"},
    meaning=N_(
        "A correlation describes a finished map, and a percentage means something only with its "
        "distance, its correction and its denominator."
    ),
    hints=[
        N_("Where along the gradient does sp12 grow? And how many gradients were simulated?"),
        N_("Two statements hold. One is about sp12, and one about percentages."),
    ],
    comment=N_(
        "sp12 peaks in the middle, which a straight line cannot see. And one map gave us 75.0%, "
        "72.9%, 70.9% and 63.2%."
    ),
    worked='answer = ["b", "e"]',
    mistakes={
        N_("sp12 depends strongly on the gradient: it lives only near the middle."): "a",
        N_("Correlations are not weights. No fixed weights produce these coordinates."): "c",
        N_("Only one gradient was simulated. PCo2 is that gradient, bent into an arch."): "d",
    },
)

gradient, across = meadow_gradient(37), pcoa(distances(meadow(37), "manhattan")).coordinates["PCo1"]
ends = Exercise(
    "13-ends",
    sorted([gradient.idxmin(), gradient.idxmax()]),
    slack=0,
    meaning=N_("A gradient runs along the arch, and its ends can curl back along PCo1."),
    hints=[N_("Follow the plots as if they were beads on one bent string.")],
    comment=N_("The simulation knows where each plot truly lies."),
    worked="""
        truth = pg.datasets.meadow_gradient(seed=37)
        answer = sorted([truth.idxmin(), truth.idxmax()])
    """,
    mistakes={
        N_("Those two are the extremes of PCo1, but the arch goes on past them."): (
            sorted([across.idxmin(), across.idxmax()])
        ),
        N_("Very near: on the left you have stopped one plot short of the end."): sorted(
            gradient.sort_values().index[[0, -2]]
        ),
        N_("On the right the string curls back, and goes on past the last plot along PCo1."): (
            sorted([gradient.idxmax(), across.idxmax()])
        ),
    },
)

recall_similarity = Exercise(
    "13-recall-similarity",
    similarity(np.array(6)),
    meaning=N_("Whatever the distance, a PCoA starts like this."),
    hints=[N_("It is −d²/2.")],
    worked="answer = -(6**2) / 2",
    mistakes={
        N_("The distance was not squared."): -6 / 2,
        N_("The half is missing from −d²/2."): -(6**2),
        N_("The minus is missing from −d²/2."): 6**2 / 2,
    },
)
recall_negative = Exercise(
    "13-recall-negative",
    "a",
    meaning=N_("Such distances are not Euclidean. Ecologists' distances seldom are."),
    hints=[N_("If the points existed, each eigenvalue would be a sum of squares.")],
    worked='answer = "a"',
    mistakes={
        N_("Flipping an axis changes no eigenvalue."): "b",
        N_("More dimensions would show as more positive eigenvalues."): "c",
        N_("Europe's distances are all positive, and gave negative eigenvalues."): "d",
    },
)
