"""Exercises on the bootstrap and PERMANOVA, and the stages of an analysis of the wines."""

import numpy as np

from pedagogy.analysis.bootstrap import bootstrap
from pedagogy.analysis.distances import MetricName, distances
from pedagogy.analysis.pca import pca
from pedagogy.analysis.permanova import permanova
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.bootstrap import interval
from pedagogy.tables.datasets import penguins, wine
from pedagogy.tables.transforms import TransformName

one, other = np.array([0.8, 0.6]), np.array([-0.6, -0.8])
recall_sign = Exercise(
    "18-recall-sign",
    abs(one @ other),
    meaning=N_("The two lines are only 16° apart. The opposite signs meant nothing."),
    hints=[
        N_("The cosine between two unit vectors is the sum of the products of their entries."),
        N_("An eigenvector may be reversed. Reverse the second, and then multiply."),
    ],
    worked="answer = 0.8 * 0.6 + 0.6 * 0.8",
    mistakes={
        N_("That is for the vectors as printed. Reverse one first: it is the same axis."): (
            one @ other
        ),
        N_("That is one product. Add those of both entries."): 0.48,
    },
)

recall_p_value = Exercise(
    "18-recall-p-value",
    "d",
    meaning=N_("It says how unusual the result would be under H₀, and nothing more."),
    hints=[
        N_("A p-value is counted among shuffled tables. What is true of every one of those?"),
        N_("H₀ is true in every shuffle, so the count cannot tell how likely H₀ is."),
    ],
    worked='answer = "d"',
    mistakes={
        N_("The p-value supposes that H₀ is true. It cannot also say how likely that is."): "a",
        N_("A p-value does not measure size. With many rows, a tiny effect has a small one."): "b",
        N_("The shuffles say nothing about what another real sample would give."): "c",
    },
)

scree = Exercise(
    "18-scree",
    {"b", "c", "d"},
    meaning=N_(
        "Those three can trade places and mix, so none deserves a name of its own. "
        "The space that they span together is steady, and so is the small CP5."
    ),
    hints=[
        N_("Compare each bar with its neighbours on both sides, and not with zero."),
        N_("An axis swings if its eigenvalue is close to the one before it or the one after."),
    ],
    comment=N_("4.3, 4 and 3.8 are close together. 10 and 0.6 stand alone."),
    worked='answer = ["b", "c", "d"]',
    mistakes={
        N_("CP5 is small, but no eigenvalue is near it, so its axis is steady."): "e",
        N_("λ₁ is more than twice λ₂. With 100 individuals, that holds CP1 steady."): "a",
    },
)

D = np.array([[0, 2, 5, 6], [2, 0, 3, 7], [5, 3, 0, 4], [6, 7, 4, 0]])
lakes, rooted = (permanova(d, [1, 1, 2, 2], draws=1) for d in (D, np.sqrt(D)))
total, within = lakes.total, lakes.within
by_hand = Exercise(
    "18-by-hand",
    [total, within, lakes.statistic],
    meaning=N_(
        "That is well above 1, yet four lakes can be paired off in only three ways, "
        "so the p-value cannot be below 1/3."
    ),
    hints=[
        N_("Square the six distances, add them, and divide by the 4 lakes."),
        N_("Each group has one pair and 2 members: 2²/2 and 4²/2. Here g − 1 = 1 and n − g = 2."),
    ],
    worked="""
        total = (2**2 + 5**2 + 6**2 + 3**2 + 7**2 + 4**2) / 4
        within = 2**2 / 2 + 4**2 / 2
        answer = [total, within, ((total - within) / 1) / (within / 2)]
    """,
    mistakes={
        N_("Square the distances before you add them."): [
            rooted.total,
            rooted.within,
            rooted.statistic,
        ],
        N_("The table shows each pair twice. Count it once."): [
            2 * total,
            2 * within,
            lakes.statistic,
        ],
        N_("The sums are right. Divide them by g − 1 and n − g before you compare them."): [
            total,
            within,
            (total - within) / within,
        ],
        N_("The sums are right. On top goes SS between, which is the total less SS within."): [
            total,
            within,
            total / (within / 2),
        ],
        N_("Divide each group's sum by its own size, 2, and not by n."): [
            total,
            within / 2,
            (total - within / 2) / (within / 4),
        ],
    },
)

spread = Exercise(
    "18-spread",
    "a",
    meaning=N_(
        "A small group that is far more spread out often gives a small p-value by itself. "
        "Report the spreads and the map beside the test."
    ),
    hints=[
        N_("What did the explorer do with a small, widely spread group and no shift?"),
        N_("The test rejects the idea that the labels mean nothing. Does it say what they mean?"),
    ],
    worked='answer = "a"',
    mistakes={
        N_("They may, but a small group three times as spread out can give this p alone."): "b",
        N_("R² is how large the difference is. The p-value says that chance seldom does it."): "c",
        N_("Shuffling allows unequal sizes. And these spreads are a difference themselves."): "d",
    },
)

gentoos = penguins().query("species == 'Gentoo'")
lam = bootstrap(pca(gentoos, missing="drop")).lam
held = lam[:, :2].sum(axis=1) / 4
share_interval = Exercise(
    "18-share",
    interval(held),
    meaning=N_("Anything that you compute from a PCA gets its interval in the same way."),
    hints=[
        N_("`pg.bootstrap(fit).eigenvalues.to_numpy()` has a row for each draw."),
        N_("Find the share in each row first. Then take `np.quantile` at 0.025 and 0.975."),
    ],
    worked="""
        birds = pg.datasets.penguins()
        own = pg.pca(birds[birds["species"] == "Gentoo"], missing="drop")
        values = pg.bootstrap(own).eigenvalues.to_numpy()
        answer = np.quantile(values[:, :2].sum(axis=1) / values.sum(axis=1), [0.025, 0.975])
    """,
    mistakes={
        N_("Do not add the two intervals: λ₁ and λ₂ are not at their ends in the same draw."): (
            interval(lam[:, :2]).sum(axis=1) / 4
        ),
        N_("That is the share of CP1 alone."): interval(lam[:, 0]) / 4,
        N_("That is λ₁ + λ₂. Divide by the total variance."): 4 * interval(held),
    },
)

# The wines

wines = wine()
fit, fit_S = pca(wines), pca(wines, "covariance")
k = 3  # parallel analysis, the mean and the elbow agree
wine_matrix = Exercise(
    "18-wine-matrix",
    fit.explained.iloc[0],
    meaning=N_("The units differ, so R. From S, the first component would be proline alone."),
    hints=[
        N_("Look at the standard deviations. Are the columns in one unit?"),
        N_("They are not, so analyse R. The shares are in `.explained`."),
    ],
    worked='answer = pg.pca(pg.datasets.wine(), matrix="correlation").explained["CP1"]',
    mistakes={
        N_("That is from S, where proline decides everything because its numbers are large."): (
            fit_S.explained.iloc[0]
        ),
        N_("That is the eigenvalue. Divide it by the total variance."): fit.lam[0],
        N_("That is after logarithms, which one could defend. Leave the values as they are."): (
            pca(wines, transform="log").explained.iloc[0]
        ),
    },
)


def keeping(count: int) -> list[float]:
    return [count, fit.explained.iloc[:count].sum()]


wine_kept = Exercise(
    "18-wine-kept",
    keeping(k),
    slack=(0, 1e-3),
    meaning=N_("The mean and the elbow agree. A third of the variance is left out: say so."),
    hints=[
        N_("Which rule of lesson 08 compares each eigenvalue with chance?"),
        N_('Parallel analysis: `pg.retention(fit)["parallel"].kept`. Add up that many shares.'),
    ],
    worked="""
        own = pg.pca(pg.datasets.wine())
        k = pg.retention(own)["parallel"].kept
        answer = [k, own.explained.iloc[:k].sum()]
    """,
    mistakes={
        N_("That fills a quota of 80%, with two components that do not beat chance."): keeping(5),
        N_("Two make a map, but the third component beats chance too."): keeping(2),
        N_("The count is right. Add up the shares of all those kept."): [k, fit.explained.iloc[2]],
    },
)

wine_names = Exercise(
    "18-wine-names",
    set(fit.correlations.iloc[:, :k].abs().idxmax()),
    options=list(fit.correlations.index),
    meaning=N_(
        "With the variables that follow them, CP1 is richness in phenols, CP2 is deep colour "
        "with high alcohol, and CP3 is ash."
    ),
    hints=[
        N_("Read the first three columns of `.correlations`."),
        N_("In each column, find the largest in size, whatever its sign. Copy its name exactly."),
    ],
    worked="""
        r = pg.pca(pg.datasets.wine()).correlations
        answer = r[["CP1", "CP2", "CP3"]].abs().idxmax().tolist()
    """,
    mistakes={
        N_("Proline leads the PCA of S. Go on with that of R."): "proline",
        N_("total_phenols comes second on CP1."): "total_phenols",
        N_("alcalinity_of_ash comes a close second on CP3."): "alcalinity_of_ash",
    },
)

theta = bootstrap(fit).theta[:, k - 1 : k + 1]
wine_swing = Exercise(
    "18-wine-swing",
    np.quantile(theta, 0.95, axis=0),
    meaning=N_(
        "CP3 is steady enough to name, though loosely. CP4 could point almost anywhere, "
        "because λ₄ and λ₅ are so close."
    ),
    hints=[
        N_("You kept three, so look at CP3 and CP4."),
        N_("The summary of `pg.bootstrap(fit)` has a column of swings."),
    ],
    worked='answer = pg.bootstrap(pg.pca(pg.datasets.wine())).swings[["CP3", "CP4"]]',
    mistakes={
        N_("Those are typical angles. A swing is the angle that 95% of the draws stay within."): (
            theta.mean(axis=0)
        ),
        N_("Those are radians. Give degrees."): np.radians(np.quantile(theta, 0.95, axis=0)),
    },
)


def cultivars(metric: MetricName, transform: TransformName) -> list[float]:
    test = permanova(distances(wines, metric, transform=transform), "cultivar", draws=1)
    return [test.statistic, test.r2]


wine_groups = Exercise(
    "18-wine-groups",
    cultivars("manhattan", "standardize"),
    meaning=N_(
        "Half of the sum of squares lies between the cultivars, and no shuffle comes near. "
        "Look at the spreads and the map before the last stage."
    ),
    hints=[
        N_("The units differ here too. `pg.distances` takes a transform."),
        N_('Pass `transform="standardize"`, and then give the distances to `pg.permanova`.'),
    ],
    worked="""
        d = pg.distances(pg.datasets.wine(), "manhattan", transform="standardize")
        test = pg.permanova(d, "cultivar")
        answer = [test.statistic, test.r2]
    """,
    mistakes={
        N_("Unstandardised, these distances are nearly all proline."): cultivars("manhattan", None),
        N_("Those are for the Euclidean distance."): cultivars("euclidean", "standardize"),
        N_("Those are for Euclidean distances in the raw units, which are nearly all proline."): (
            cultivars("euclidean", None)
        ),
    },
)

wine_conclusion = Exercise(
    "18-wine-conclusion",
    {"a", "c", "d", "f"},
    meaning=N_("Each of those rests on an output of yours. Together they make a conclusion."),
    hints=[
        N_("For each sentence, find the output that supports it. Draw the map, by cultivar."),
        N_("Check `.profile_means` for the order of the cultivars, and the test for the spreads."),
    ],
    comment=N_("The table says nothing of causes, and the third component was kept as well."),
    worked='answer = ["a", "c", "d", "f"]',
    mistakes={
        N_("Nobody assigned the cultivars at random: soil or cellar may differ with them."): "b",
        N_("The map holds 55.4% of the variance. Wines that meet on it can differ on CP3."): "e",
    },
)
