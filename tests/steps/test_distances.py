"""One pair of rows written out, for each of the six distances."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, simulated

import pedagogy as pg
from pedagogy.analysis.distances import METRICS

PAIR = pd.DataFrame([[9, 16, 0, 0], [0, 4, 5, 0]], ["a", "b"], list("wxyz"))
BY_HAND = {
    "euclidean": np.sqrt(81 + 144 + 25),
    "manhattan": 9 + 12 + 5,
    "braycurtis": 26 / (25 + 9),
    "jaccard": 1 - 1 / 3,
    "hellinger": np.sqrt(2 - 2 * (4 / 5) * (2 / 3)),
    "chord": np.sqrt(2 - 2 * 64 / np.sqrt(337 * 41)),
}
each_metric = pytest.mark.parametrize("metric", METRICS)


@each_metric
def test_the_steps_end_at_the_same_number(metric):
    last = pg.explain(pg.distances(PAIR, metric), ("a", "b"))[-1]
    assert float(last.result.split("=")[1]) == pytest.approx(BY_HAND[metric], abs=5e-4)


def test_a_pair_is_written_term_by_term():
    table = pd.concat([PAIR, PAIR.set_axis(["c", "d"]) + 1])
    d = pg.distances(table, "manhattan")
    table.iloc[:] = 0  # the steps must not follow a later edit
    assert "|1 - 9| + |5 - 16| + |6 - 0| + |1 - 0|" in repr(pg.explain(d, ("d", "a")))


@each_metric
def test_steps_stay_short_and_keep_names_as_text(metric):
    table = pd.DataFrame(np.abs(simulated(6, 2000)), AWKWARD_NAMES)
    steps = pg.explain(pg.distances(table, metric), ("<b>", "a|b"))
    assert "<b>" in steps[-1].title and "a|b" in steps[-1].title and len(repr(steps)) < 2000
    assert "<b>" not in steps.to_markdown()
