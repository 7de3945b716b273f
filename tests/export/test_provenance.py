"""What a result says of itself is true, and its methods paragraph is enough to repeat it."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from support import assert_close, questionnaire

import pedagogy as pg
from pedagogy.analysis.distances import METRICS
from pedagogy.locale import _
from pedagogy.tables.transforms import TRANSFORMS

from .pages import assert_says, methods, rows_of, said_on, sheets

NEWBORNS, MEADOW = pg.datasets.newborns(), pg.datasets.meadow()
X = NEWBORNS.drop(columns="sex")


def report(result, folder, **options):
    path = pg.save_report(result, folder / "report.html", overwrite=True, **options)
    return BeautifulSoup(path.read_bytes(), "html.parser")


def workbook(result, folder):
    return sheets(pg.save_workbook(result, folder / "book.xlsx", overwrite=True))


@pytest.mark.parametrize(
    "edit",
    ["d **= 0.5", "d *= 2", "d.iloc[0, 1] = d.iloc[1, 0] = 9", "d.clip(upper=20, inplace=True)"],
)
def test_edited_distances_are_no_longer_manhattan(edit):
    d = pg.distances(NEWBORNS, "manhattan")
    title = METRICS["manhattan"].title
    assert title in methods(pg.pcoa(d))["manhattan"]
    exec(edit, {"d": d})
    o = pg.pcoa(d)
    assert "distances" in methods(o) and title not in pg.methods_paragraph(o) + repr(o)
    with pytest.raises(pg.DataError):
        pg.explain(d, (1, 2))


# Transforms

BY_HAND = {
    "log": np.log(X),
    "log1p": np.log(1 + X),
    "sqrt": X**0.5,
    "hellinger": X.div(X.sum(axis=1), axis=0) ** 0.5,
    "standardize": (X - X[:8].mean()) / X[:8].std(ddof=0),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_a_transform_is_applied_to_every_row_and_recorded(name):
    fit = pg.pca(NEWBORNS, "covariance", supplementary=9, transform=name)
    expected = pg.pca(BY_HAND[name], "covariance", supplementary=9)
    assert_close(fit.scores, expected.scores)
    assert_close(fit.supplementary_scores, expected.supplementary_scores)
    assert_close(fit.project(X.loc[9].tolist()), expected.supplementary_scores.loc[9])
    d = pg.distances(NEWBORNS, "manhattan", supplementary=9, transform=name)
    assert_close(d.loc[1, 2], (BY_HAND[name].loc[1] - BY_HAND[name].loc[2]).abs().sum())
    for result in fit, pg.pcoa(d):
        assert name in methods(result) and _(TRANSFORMS[name]) in repr(result)
    (title,) = {pg.explain(r)[0].title for r in (fit, fit.moments, d)}
    assert title not in [step.title for step in pg.explain(expected)]
    steps = (pg.explain(f.supplementary_scores, (9, "CP1"))[0] for f in (fit, expected))
    assert len({step.result for step in steps}) == 1


def test_the_penguins_paragraph_says_that_they_were_standardised():
    birds = pg.datasets.penguins()
    raw = methods(pg.pcoa(pg.distances(birds, "manhattan", missing="drop")))
    assert "74.7%" not in raw["held"] and "unscaled" in raw
    assert not {"standardize", "came-standardised"} & set(raw)
    d = pg.distances(birds, "manhattan", missing="drop", transform="standardize")
    by_hand = pg.distances(pg.moments(birds, missing="drop").standardized, "manhattan")
    assert_says(methods(pg.pcoa(by_hand)), {"held": ["74.7%"], "came-standardised": []})
    left_out = {"dropped": ["2 ", "(4, 272)"], "profile": ["4 ", "(species, island, sex, year)"]}
    assert_says(methods(pg.pcoa(d)), {"held": ["74.7%"], "standardize": [], **left_out})


def test_the_paragraph_owns_up_to_a_table_from_another_analysis():
    logged = pg.moments(NEWBORNS, transform="log").centered
    assert "derived" in methods(pg.pca(logged, "covariance"))
    assert "derived" not in methods(pg.pca(NEWBORNS))


def test_the_paragraph_names_whoever_was_left_out():
    table = pd.concat([NEWBORNS, X.sum().to_frame("Total").T]).assign(plot=[1, 2] * 5)
    table.loc[2, "x1"] = np.nan
    fit = pg.pca(table.drop(index="Total"), missing="drop", supplementary=[5, 6])
    names = {"dropped": ["(2)"], "profile": ["(sex, plot)"], "supplementary": ["(5, 6)"]}
    assert_says(methods(fit, left_out=["notes"]), names | {"left-out": ["1 ", "(notes)"]})
    assert "(notes)" in pg.methods_paragraph(fit, left_out=["notes"])
    filled = methods(pg.pca(table, missing="zero"))
    assert_says(filled, {"summaries": ["1 ", "(Total)"], "zeros": ["0 ", "1 "]})


@pytest.mark.parametrize("name", ["habitat", "biotope"])
@pytest.mark.usefixtures("undrawn")
def test_coded_groups_are_categories(name, tmp_path):
    codes = 1.0 + pd.qcut(pg.datasets.meadow_gradient(), 3, labels=False)
    table = MEADOW.assign(**{name: codes})
    o, fit = pg.pcoa(pg.distances(table, "braycurtis", profile=name)), pg.pca(table, profile=name)
    for figure in pg.plots.ordination(o, groups=name), pg.plots.biplot(fit, groups=name):
        assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == list("123")
    for result, options in (o, {}), (o, {"table": table, "groups": name}), (fit, {}):
        page = report(result, tmp_path, **options)
        assert list(rows_of(page, "means")) == [f"{name}: {code}" for code in (1, 2, 3)]
        assert f"{name} (" not in page.text
    book = workbook(o, tmp_path)
    assert (
        book["groups"][name].tolist() == codes.tolist() and name not in book["correlations"].index
    )
    totals = MEADOW.sum(axis=1)
    bray = (MEADOW.loc[1] - MEADOW.loc[2]).abs().sum() / (totals[1] + totals[2])
    assert_close(book["distances"].iloc[0, :2], [0, bray])


def test_the_workbook_has_the_distances_as_given(tmp_path):
    roads = pg.datasets.eurodist()
    assert_close(workbook(pg.pcoa(roads, "lingoes"), tmp_path)["distances"], roads)


@pytest.mark.parametrize("rotation", ["varimax", None])
@pytest.mark.parametrize("method", ["principal-axis", "components"])
def test_a_factor_analysis_is_shown_flipped_and_saved_whole(method, rotation, tmp_path):
    fa = pg.factor_analysis(questionnaire(), 5, rotation, method=method)
    assert all(f"\nq{j} " in repr(fa) for j in range(25))
    flipped = fa.flip(2, "F5")
    assert_close(flipped.loadings, fa.loadings * [1, -1, 1, 1, -1])
    assert_close(flipped.residuals, fa.residuals)
    shown = f"{flipped.loadings.loc['q7', 'F2']:z.3f}"
    assert pg.explain(flipped.loadings, ("q7", "F2"))[-1].result.endswith(f"= {shown}")
    assert ("h" in pg.explain(fa)[0].formula) == (method == "principal-axis")
    assert method in methods(fa) and ("varimax" in methods(fa)) == bool(rotation)
    if rotation:
        assert_close(workbook(flipped, tmp_path)["loadings"], flipped.loadings)
        page = report(flipped, tmp_path)
        assert shown in rows_of(page, "loadings")["q7"] and "5 " in said_on(page)["held"]
        assert len(page.select("img")) == 3 and methods(fa)[method] in page.text
