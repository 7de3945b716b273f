"""One pair of rows written out, for each of the six distances."""

import numpy as np
import pandas as pd
import pytest
from support import AWKWARD_NAMES, simulated

import pedagogy as pg
from pedagogy.analysis.distances import METRICS
from steps.printed import chains, evaluate

PAIR = pd.DataFrame([[9, 16, 0, 0], [0, 4, 5, 0]], ["a", "b"], list("wxyz"))
each_metric = pytest.mark.parametrize("metric", METRICS)


@each_metric
def test_the_steps_end_at_the_same_number(metric):
    d = pg.distances(PAIR, metric)
    put_in, printed = chains(pg.explain(d, ("a", "b"))[-1])["d_{12}"]
    assert float(printed) == pytest.approx(d.loc["a", "b"], abs=5e-4)
    assert evaluate(put_in) == pytest.approx(d.loc["a", "b"], rel=5e-3)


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
