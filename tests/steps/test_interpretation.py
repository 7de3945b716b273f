"""The steps of correlations, cos², contributions and the onlookers."""

import numpy as np
import pandas as pd
import pytest
from support import (
    AWKWARD_NAMES,
    XY,
    T,
    assert_close,
    awkward_table,
    refused,
    simulated,
)

import pedagogy as pg
from steps.printed import chains, evaluate, is_undefined

MATRICES = ["covariance", "correlation"]
SHARES = ["variable_cos2", "variable_contributions", "individual_cos2", "individual_contributions"]
ONLOOKERS = ["supplementary_scores", "profile_correlations", "profile_means"]
TABLES = ["correlations", *SHARES, *ONLOOKERS]


def with_onlookers(table, matrix="correlation", ddof=0):
    """The table's PCA, with its last row and last column looking on, and a category."""
    table = pd.DataFrame(table)
    labelled = table.assign(kind=np.resize(["a", "b"], len(table)))
    return pg.pca(labelled, matrix, ddof, [table.columns[-1]], [table.index[-1]])


def test_profile_correlations_use_the_known_rows():
    z = pd.Series([1, 3, None, 5, 4])
    fit = pg.pca(XY.assign(z=z, flat=2, none=np.nan), profile=["z", "flat", "none"])
    assert_close(fit.profile_correlations.loc["z"], fit.scores.corrwith(z))
    assert " 4 " in pg.explain(fit.profile_correlations, ("z", 1))[0].why
    for name in ("flat", "none"):
        assert is_undefined(pg.explain(fit.profile_correlations, (name, 1)))


def test_the_centre_and_a_constant_have_no_cos2():
    table = pd.DataFrame({"x": [1, 2, 3, 2, 2], "y": [1, 2, 3, 1, 3], "c": 0.1})
    fit = pg.pca(table, "covariance")
    assert fit.individual_cos2.loc[1].isna().all()
    assert is_undefined(pg.explain(fit.individual_cos2, (1, "CP1")))
    assert is_undefined(pg.explain(fit.correlations, ("c", "CP1")))
    assert is_undefined(pg.explain(fit.communalities(1), "c"))


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("matrix", MATRICES)
@pytest.mark.parametrize("name", TABLES)
def test_the_numbers_put_in_give_the_result(name, matrix, ddof):
    table = getattr(with_onlookers(T.assign(w=[2, 7, 1, 8, 3]), matrix, ddof), name)
    (step,) = pg.explain(table, (table.index[-1], "CP2"))
    ((put_in, _),) = chains(step).values()
    assert step.id == name
    assert evaluate(put_in) == pytest.approx(table.iloc[-1, 1], rel=5e-3, abs=2e-3)
    assert float(step.result.split(" = ")[1]) == pytest.approx(table.iloc[-1, 1], abs=5.1e-4)
    pd.testing.assert_frame_equal(pg.explain(table)[0].result, table)


def test_the_communality_step():
    fit = pg.pca(XY)  # both correlations with CP1 are √0.9
    assert "0.949²" in repr(pg.explain(fit.communalities(1), "y"))
    assert pg.explain(fit.communalities(1), "y")[0].result == "h_{2}^2 = 0.9"
    assert pg.explain(fit.communalities(0), "y")[0].result == "h_{2}^2 = 0"


def test_a_category_is_found_by_its_own_name():
    means = pg.pca(pg.datasets.penguins(), missing="drop").profile_means
    assert repr(pg.explain(means, ("male", 1))) == repr(pg.explain(means, (("sex", "male"), 1)))
    with refused("unknown-category", "Emperor"):
        pg.explain(means, ("Emperor", 1))


@pytest.mark.parametrize(
    ("name", "remedy"), list(zip(ONLOOKERS, ["supplementary=", "profile=", "PCA"], strict=True))
)
def test_explaining_absent_onlookers_says_how_to_get_some(name, remedy):
    with refused("no-onlookers", remedy):
        pg.explain(getattr(pg.pca(XY), name))


@pytest.mark.parametrize("name", TABLES)
def test_names_stay_text(name):
    rows = [*AWKWARD_NAMES, *(f"{name} again" for name in AWKWARD_NAMES)]
    table = getattr(with_onlookers(awkward_table().set_axis(rows)), name)
    for row in table.index:
        (step,) = pg.explain(table, (row, "CP1"))
        assert (row[-1] if isinstance(row, tuple) else row) in step.title
        assert "bad" not in step.formula + step.numbers + step.result
        assert "<b>" not in step._repr_markdown_()


@pytest.mark.parametrize("shape", [(50_000, 30), (20, 3000)])
def test_steps_are_abridged(shape):
    fit = with_onlookers(simulated(*shape))
    for table in [fit.communalities(15), *(getattr(fit, name) for name in TABLES)]:
        assert len(repr(pg.explain(table))) < 2000
