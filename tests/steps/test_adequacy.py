"""The steps of KMO, of partial correlations and of Bartlett's test."""

import numpy as np
import pytest
from support import XY, awkward_table, simulated

import pedagogy as pg
from steps.printed import is_undefined

NEWBORNS = pg.datasets.newborns()
both = pytest.mark.parametrize("method", [pg.kmo, pg.bartlett])


def test_edges_of_kmo():
    pair = pg.kmo(XY)
    overall = pg.explain(pair)[-2]
    assert overall.id == "kmo" and overall.result.endswith("= 0.500")
    assert pair.conclusion in overall.why and pair.conclusion != pg.kmo(NEWBORNS).conclusion
    loner = pg.kmo([[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]])
    assert loner.per_variable.isna().tolist() == [False, False, True]
    assert is_undefined(pg.explain(loner.per_variable, "x3"))
    assert pg.bartlett(np.eye(3), n=10).p_value == 1


def test_steps_show_the_arithmetic():
    found = pg.kmo(NEWBORNS)
    assert "KMO = 2.052/(2.052 + 2.805) = 0.423" in repr(pg.explain(found))
    assert "r*₂₃ = -0.892" in repr(pg.explain(found.partial_correlations, ("x2", "x3")))
    assert "r*₂₂ = 1" in repr(pg.explain(found.partial_correlations, (2, 2)))
    assert "KMO₄ = 0.799" in repr(pg.explain(found.per_variable, "x4"))
    steps = repr(pg.explain(pg.bartlett(NEWBORNS)))
    assert "χ² = -(9 - 1 - 13/6) · (-6.153)" in steps and "2.89 × 10⁻⁶" in steps


@both
@pytest.mark.parametrize("data", [XY, awkward_table(), simulated(400, 150)])
def test_steps_stay_short_and_names_stay_text(method, data):
    markdown = pg.explain(method(data)).to_markdown()
    assert len(markdown) < 8000 and "<b>" not in markdown and r"\bad" not in markdown
