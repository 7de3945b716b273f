"""What a report says of unstable axes, and of its groups."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from pseudo import english
from support import simulated

import pedagogy as pg
from export.pages import assert_says, methods, rows_of, said_on
from pedagogy.export import sureness
from pedagogy.maths.bootstrap import too_close

pytestmark = pytest.mark.usefixtures("undrawn")
NEWBORNS, WINE, PENGUINS = pg.datasets.newborns(), pg.datasets.wine(), pg.datasets.penguins()


@pytest.fixture
def report(tmp_path):
    def page(result, **options):
        path = pg.save_report(result, tmp_path / "a.html", overwrite=True, **options)
        return BeautifulSoup(path.read_bytes(), "html.parser")

    return page


def test_an_unstable_axis_is_flagged_where_it_is_named(report):
    fit = pg.pca(WINE)
    assert "unstable" not in said_on(report(fit))
    page, swings = report(fit, kept=4), pg.bootstrap(fit).swings[:4]
    warning = said_on(page.select_one("#meaning"))["unstable"]
    assert "CP4" in warning and "CP3" not in warning
    assert rows_of(page, "swings") == {axis: [f"{x:.1f}"] for axis, x in swings.items()}
    assert_says(methods(fit, 4), {"bootstrap": ["45°", "999"], "unstable": ["CP4"]})


def test_a_pcoa_of_euclidean_distances_swings_as_its_pca_does(report):
    of_pca = rows_of(report(pg.pca(NEWBORNS, "covariance"), kept=4), "swings")
    page = report(pg.pcoa(pg.distances(NEWBORNS)), kept=4)
    assert list(rows_of(page, "swings").values()) == list(of_pca.values())
    assert "PCo4" in said_on(page)["unstable"]


def test_the_gap_rule_flags_what_trades_places_in_one_sample_of_twenty():
    X = np.random.default_rng(0).normal(size=(4000, 400, 2))
    for first, flagged in [(1.14, True), (1.22, False)]:
        variances = X.var(axis=1) * [first, 1]
        assert (np.mean(variances[:, 0] < variances[:, 1]) > 0.05) == flagged
        assert too_close(np.array([9, first, 1]), 400).tolist() == [False, flagged, flagged]


def test_without_rows_or_with_too_many_the_gaps_decide(monkeypatch):
    monkeypatch.delattr(sureness, "measured")  # nothing may be drawn
    S, facts = np.diag([9, 2.01, 2, 0.5]), {"gaps": ["1.645"], "unstable": ["CP2"]}
    assert_says(methods(pg.pca_from_matrix(S, n=50), 2), facts)
    assert "stability-unknown" in methods(pg.pca_from_matrix(S), 2)
    X = np.random.default_rng(0).normal(size=(200_000, 4)) * np.sqrt([9, 2, 2, 0.5])
    found = sureness.stability_of_pca(pg.pca(X, "covariance"), 4)
    assert found.method.id == "gaps" and found.unstable.tolist() == ["CP2", "CP3"]
    first_two = pg.pcoa(pg.distances(X[:200]), axes=2)  # PCo2 is close to an axis not found
    assert_says(methods(first_two), {"gaps": [], "unstable": ["PCo2"]})


def test_a_larger_table_gets_fewer_draws():
    sizes = [(2000, 30), (20_000, 30), (200_000, 50), (200, 10_000)]
    assert [sureness.affordable(*size) for size in sizes] == [999, 199, 0, 0]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_the_groups_of_the_map_are_tested(report, metric):
    d = pg.distances(WINE, metric, transform="standardize")
    result = pg.pca(WINE) if metric == "euclidean" else pg.pcoa(d, "lingoes")
    test, page = pg.permanova(d, "cultivar"), report(result)
    numbers = [f"{test.statistic:.2f}", f"{test.r2:.3f}", "0.001", "999"]
    for sentences in (said_on(page), methods(result)):
        assert_says(sentences, {"permanova": ["cultivar"], "permanova-result": numbers})
    assert rows_of(page, "spreads")["B"] == ["71", f"{test.spreads['B']:.3f}"]
    assert "PERMANOVA" not in report(result, groups=False).text


def test_rows_with_no_group_are_left_out_and_counted(report):
    known = PENGUINS.dropna()
    test = pg.permanova(pg.distances(known, transform=None), "sex")
    sentences = said_on(report(pg.pca(PENGUINS, "covariance", missing="drop"), groups="sex"))
    facts = {"permanova-rows": ["333", "342"], "permanova-result": [f"{test.statistic:.2f}"]}
    assert_says(sentences, facts)


def test_many_rows_are_sampled_and_unequal_spread_is_named(report):
    X = np.random.default_rng(0).normal(size=(3000, 2)) * np.repeat([1, 4], 1500)[:, None]
    page = report(pg.pca(pd.DataFrame(X).assign(site=np.repeat(["g1", "g2"], 1500))))
    assert_says(said_on(page), {"permanova-sample": ["1,000", "3,000"], "unequal-spread": ["g2"]})
    assert all(450 < int(size) < 550 for size, _ in rows_of(page, "spreads").values())


def test_groups_that_cannot_be_tested_cost_only_the_test(report):
    table = NEWBORNS.assign(ward="w1", nurse=list("abcdefghi"), blank=None)
    fit = pg.pca(table, profile=["ward", "nurse", "blank"])
    for name, reason in {"ward": "one-group", "nurse": "all-alone", "blank": "one-group"}.items():
        assert reason in said_on(report(fit, groups=name))
    assert "PERMANOVA" not in report(pg.pca(WINE, profile="proline"), groups="proline").text


def test_none_of_it_is_in_english(report, pseudo):
    table = pd.DataFrame(simulated(1200, 3)).add_prefix("v").assign(g1=["A", "B", "B", None] * 300)
    for result in (pg.pca(table), pg.pca(table.fillna("C")), pg.pcoa(pg.distances(table[:8]))):
        assert english(report(result, kept=3).select_one("#sureness").get_text(" ")) == []
