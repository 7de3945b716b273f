"""What a result says of itself is true, and its methods paragraph is enough to repeat it."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from support import assert_close, questionnaire

import pedagogy as pg

NEWBORNS, MEADOW, WINE = pg.datasets.newborns(), pg.datasets.meadow(), pg.datasets.wine()
X = NEWBORNS.drop(columns="sex")


def report(result, folder, **options):
    path = pg.save_report(result, folder / "report.html", overwrite=True, **options)
    return BeautifulSoup(path.read_bytes(), "html.parser").get_text(" ")


def sheets(result, folder, **options):
    path = pg.save_workbook(result, folder / "book.xlsx", overwrite=True, **options)
    return pd.read_excel(path, None, index_col=0, engine="openpyxl")


@pytest.mark.parametrize(
    "edit",
    ["d **= 0.5", "d *= 2", "d.iloc[0, 1] = d.iloc[1, 0] = 9", "d.clip(upper=20, inplace=True)"],
)
def test_edited_distances_are_no_longer_manhattan(edit):
    d = pg.distances(NEWBORNS, "manhattan")
    assert "Manhattan" in pg.methods_paragraph(pg.pcoa(d))
    exec(edit, {"d": d})
    assert "Manhattan" not in pg.methods_paragraph(o := pg.pcoa(d)) + repr(o)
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
WORDS = dict(
    zip(
        BY_HAND, ["logarithm", "ln(1 + x)", "square root", "Hellinger", "standardised"], strict=True
    )
)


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
        assert WORDS[name] in pg.methods_paragraph(result) and WORDS[name] in repr(result)
    assert [pg.explain(r)[0].title for r in (fit, fit.moments, d)] == ["Transform the values"] * 3
    steps = (pg.explain(f.supplementary_scores, (9, "CP1"))[0] for f in (fit, expected))
    assert len({step.result for step in steps}) == 1


def test_the_penguins_paragraph_says_that_they_were_standardised():
    birds = pg.datasets.penguins()
    raw = pg.methods_paragraph(pg.pcoa(pg.distances(birds, "manhattan", missing="drop")))
    assert "74.7%" not in raw and "without scaling" in raw and "standardised" not in raw
    d = pg.distances(birds, "manhattan", missing="drop", transform="standardize")
    by_hand = pg.distances(pg.moments(birds, missing="drop").standardized, "manhattan")
    for text in map(pg.methods_paragraph, map(pg.pcoa, (d, by_hand))):
        assert "74.7%" in text and "standardised" in text
    for fact in "2 rows (4, 272)", "4 profile variables (species, island, sex, year)":
        assert fact in pg.methods_paragraph(pg.pcoa(d))


def test_the_paragraph_owns_up_to_a_table_from_another_analysis():
    logged = pg.moments(NEWBORNS, transform="log").centered
    assert "earlier analysis" in pg.methods_paragraph(pg.pca(logged, "covariance"))
    assert "earlier analysis" not in pg.methods_paragraph(pg.pca(NEWBORNS))


def test_the_paragraph_names_whoever_was_left_out():
    table = pd.concat([NEWBORNS, X.sum().to_frame("Total").T]).assign(plot=[1, 2] * 5)
    table.loc[2, "x1"] = np.nan
    fit = pg.pca(table.drop(index="Total"), missing="drop", supplementary=[5, 6])
    text = pg.methods_paragraph(fit, left_out=["notes"])
    for fact in "row (2)", "(sex, plot)", "individuals (5, 6)", "1 column (notes)":
        assert fact in text
    text = pg.methods_paragraph(pg.pca(table, missing="zero"))
    assert "summaries of other rows: 1 row (Total)" in text and "0 was put in 1 empty cell" in text


@pytest.mark.parametrize("name", ["habitat", "biotope"])
def test_coded_groups_are_categories(name, tmp_path):
    codes = 1.0 + pd.qcut(pg.datasets.meadow_gradient(), 3, labels=False)
    table = MEADOW.assign(**{name: codes})
    o, fit = pg.pcoa(pg.distances(table, "braycurtis", profile=name)), pg.pca(table, profile=name)
    for figure in pg.plots.ordination(o, groups=name), pg.plots.biplot(fit, groups=name):
        assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == list("123")
    for result, options in (o, {}), (o, {"table": table, "groups": name}), (fit, {}):
        text = report(result, tmp_path, **options)
        assert f"{name}: 2 " in text and f"{name} (" not in text and f"{name}: 2.0" not in text
    book = sheets(o, tmp_path)
    assert (
        book["groups"][name].tolist() == codes.tolist() and name not in book["correlations"].index
    )
    totals = MEADOW.sum(axis=1)
    bray = (MEADOW.loc[1] - MEADOW.loc[2]).abs().sum() / (totals[1] + totals[2])
    assert_close(book["distances"].iloc[0, :2], [0, bray])


def test_the_workbook_has_the_distances_as_given(tmp_path):
    roads = pg.datasets.eurodist()
    assert_close(sheets(pg.pcoa(roads, "lingoes"), tmp_path)["distances"], roads)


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
    assert ("reduced" in repr(pg.explain(fa))) == (method == "principal-axis")
    if rotation:
        assert_close(sheets(flipped, tmp_path)["loadings"], flipped.loadings)
        text = report(flipped, tmp_path)
        assert (
            shown in text and "5 factors" in text and "varimax" in text and "No figure" not in text
        )
        assert ("by principal components" in text) == (method == "components")
