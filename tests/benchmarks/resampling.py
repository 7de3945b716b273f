"""The bootstrap beside a loop over scikit-learn, and PERMANOVA beside scikit-bio's: 999 draws."""

from functools import partial

import numpy as np
import pandas as pd
import skbio
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from support import simulated

import pedagogy as pg

from .timing import duration, header, medians, megabytes, peak_bytes, row


def bootstrap(n, p, matrix):
    X = simulated(n, p)

    def axes(X):
        # NumPy standardises in a fraction of the time that StandardScaler takes.
        return PCA().fit(X / X.std(axis=0) if matrix == "correlation" else X)

    def theirs():
        rng, u, found = np.random.default_rng(0), axes(X).components_, []
        for _ in range(999):
            draw = axes(X[rng.integers(n, size=n)])
            cosines = np.abs((draw.components_ * u).sum(axis=1)).clip(max=1)
            found.append((draw.explained_variance_, np.degrees(np.arccos(cosines))))
        return found

    return lambda: pg.bootstrap(pg.pca(X, matrix)).angles, theirs


def permanova(n, g):
    names = [f"plot{i}" for i in range(n)]
    d = pd.DataFrame(squareform(pdist(simulated(n, 10), "cityblock")), names, names)
    groups = [f"site{i}" for i in np.random.default_rng(0).permutation(n) % g]

    def ours():
        test = pg.permanova(d, groups)
        return test.statistic, test.p_value

    def theirs():
        return skbio.stats.distance.permanova(skbio.DistanceMatrix(d.to_numpy(), names), groups)

    return ours, theirs


def drawing(goal, n, p, matrix):
    size = f"{n:,} × {p:,}"
    return f"Bootstrap, {matrix}", "scikit-learn", goal, size, partial(bootstrap, n, p, matrix)


def shuffling(goal, n, g):
    return "PERMANOVA", "scikit-bio", goal, f"{n:,} in {g} groups", partial(permanova, n, g)


CASES = [
    drawing(3, 2000, 30, "correlation"),
    drawing(3, 2000, 30, "covariance"),
    drawing(None, 50, 4, "correlation"),
    drawing(None, 40, 1000, "correlation"),
    *(shuffling(2, n, 3) for n in (20, 50, 200, 500, 2000)),
    *(shuffling(None, n, g) for n, g in [(200, 12), (2000, 12), (2000, 100)]),
]


def main():
    header("Work", "Size", "Peer", "Ours", "Theirs", "Ratio", "Goal", "Our peak", "Their peak")
    for work, peer, goal, size, make in CASES:
        rivals = make()
        ours, theirs = medians(*rivals, fewest=3)
        verdict = "" if goal is None else f"{goal}×" + ", missed" * (theirs / ours < goal)
        times = duration(ours), duration(theirs), f"{theirs / ours:.1f}×"
        row(work, size, peer, *times, verdict, *(megabytes(peak_bytes(r)) for r in rivals))
