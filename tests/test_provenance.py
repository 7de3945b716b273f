"""What a result says of itself is true, and its methods paragraph is enough to repeat it."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from support import assert_as_printed, assert_close, questionnaire, reference

import pedagogy as pg

NEWBORNS, MEADOW, WINE = pg.datasets.newborns(), pg.datasets.meadow(), pg.datasets.wine()
X = NEWBORNS.drop(columns="sex")


def report(result, folder, **options):
    path = pg.save_report(result, folder / "report.html", overwrite=True, **options)
    return BeautifulSoup(path.read_bytes(), "html.parser").get_text(" ")


def sheets(result, folder, **options):
    path = pg.save_workbook(result, folder / "book.xlsx", overwrite=True, **options)
    return pd.read_excel(path, None, index_col=0, engine="openpyxl")


# Edited results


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


@pytest.mark.parametrize(
    "edit", ["s *= -1", "s['CP2'] = 0.0", "s.index = s.index[::-1]", "del s['CP4']"]
)
def test_edited_scores_are_not_retraced(edit):
    fit = pg.pca(NEWBORNS)
    exec(edit, {"s": (s := fit.scores)})
    with pytest.raises(pg.DataError, match="unedited"):
        pg.explain(s, (3, "CP2"))
    assert_as_printed(fit.scores.loc[3, "CP2"], -1.316)
    assert "-1.316" in repr(pg.explain(fit.scores, (3, "CP2")))


def test_a_piece_of_a_result_is_not_explained_as_a_mean():
    fit, o = pg.pca(NEWBORNS), pg.pcoa(pg.distances(NEWBORNS))
    pieces = fit.scores["CP1"], fit.scores[["CP1"]], fit.scores.loc[3], o.coordinates["PCo1"]
    for piece in *pieces, fit.eigenvalues[:2], fit.explained.cumsum(), fit.correlations.CP1:
        with pytest.raises(pg.DataError, match="cut out of a result"):
            pg.explain(piece)
    assert "81" in repr(pg.explain(NEWBORNS["x1"])[0])


@pytest.mark.parametrize(
    "wrap", [np.asarray, lambda A: pd.DataFrame(A, copy=False).add_prefix("x")]
)
def test_editing_the_table_afterwards_changes_nothing(wrap):
    def analyses(A):
        fit = pg.pca(wrap(A), profile="x3", supplementary=2)
        return fit, pg.pcoa(pg.distances(wrap(A), profile="x3"))

    A = X.to_numpy(copy=True)
    (fit, o), (same_fit, same_o) = analyses(A), analyses(A.copy())
    A[:] = A[::-1] ** 2
    for name in "profile_correlations", "supplementary_scores", "scores", "correlations":
        assert getattr(fit, name).equals(getattr(same_fit, name))
    assert o.given.source.roles.profile.equals(same_o.given.source.roles.profile)


def test_no_array_of_a_result_can_be_written_to():
    fit, o = pg.pca(NEWBORNS).flip(3), pg.pcoa(pg.distances(NEWBORNS, "manhattan"), "lingoes")
    arrays = {
        fit: "u lam CP A",
        pg.pca(X.T.to_numpy()): "u lam CP",
        fit.moments: "mean Xc S s R",
        pg.pca_from_matrix(X.cov()).spread: "S R s",
        o: "u lam A Y rest",
        pg.biplot_coordinates(fit): "G F c",
        pg.kmo(fit): "A inverse r2",
        pg.factor_analysis(pg.datasets.harman74(), 2): "L T",
    }
    for result, names in arrays.items():
        for name in names.split():
            with pytest.raises(ValueError, match="read-only"):
                getattr(result, name)[0] = 0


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


def test_the_logarithms_of_the_wines_match_r():
    assert_close(pg.pca(WINE).eigenvalues, reference("wine")["eigenvalues"])
    assert_close(pg.pca(WINE, transform="log").eigenvalues, reference("wine")["log_eigenvalues"])


@pytest.mark.parametrize(
    ("table", "options", "said"),
    [
        (MEADOW, {"transform": "log"}, "log1p"),
        (-X, {"transform": "sqrt"}, r"negative values at \(row 1, column x1\)"),
        (X.assign(k=0.1), {"transform": "standardize"}, "Column k never varies"),
        (X, {"transform": "standardize", "metric": "braycurtis"}, "0 means absent"),
        (X, {"transform": "ln"}, "not one of"),
    ],
)
def test_a_transform_that_cannot_apply_is_refused(table, options, said):
    with pytest.raises(pg.DataError, match=said):
        pg.distances(table, **options)


# The methods paragraph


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


def test_one_default_for_the_number_kept(tmp_path):
    for table, k in (questionnaire(), 5), (NEWBORNS, 1), (WINE, 3):
        fit = pg.pca(table)
        assert pg.retention(fit).suggested.kept == k
        assert pg.widgets.workbench(table).controls["kept"].value == k
        assert f"kept {k} component" in pg.methods_paragraph(fit)
    assert "Kept: 3 components" in report(fit, tmp_path)


# Groups, and the workbook of a PCoA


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


# Factor analysis


def test_rotated_components_of_the_wines_match_r():
    ours = pg.factor_analysis(WINE, 3, method="components").loadings.to_numpy()
    theirs = np.array(reference("wine")["varimax_components"])
    theirs = theirs[:, np.argsort(-(theirs**2).sum(axis=0))]
    np.testing.assert_allclose(ours * np.sign((ours * theirs).sum(axis=0)), theirs, atol=2e-6)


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


def test_princomp_has_no_row_for_a_wide_table():
    table = pg.conventions(pg.pca(MEADOW))
    assert "R princomp" not in table.index and "princomp" not in repr(pg.explain(table))
    assert "R princomp" in pg.conventions(pg.pca(NEWBORNS)).index


def test_variables_of_very_unlike_units_keep_their_weights():
    table = [
        [34e-4, 16e-4, 4.9e12],
        [42e-4, 75e-4, 6.2e12],
        [41e-4, 58e-4, 7e12],
        [84e-4, 81e-4, 4.5e12],
    ]
    assert_close(pg.pca(table, "covariance").variable_cos2.sum(axis=1), [1, 1, 1], 1e-6)
