"""Who takes part: one rule for files and frames, which says what it did and can be overruled."""

import io
import re
from ast import literal_eval

import numpy as np
import pandas as pd
import pytest
from support import (
    XY,
    T,
    assert_as_printed,
    assert_close,
    questionnaire,
    reference,
    refused,
    said,
    simulated,
)

import pedagogy as pg
from pedagogy.tables.roles import validate

NEWBORNS, STATES, PENGUINS = pg.datasets.newborns(), pg.datasets.usarrests(), pg.datasets.penguins()
X = NEWBORNS.drop(columns="sex")
STATISTICS = {
    "Total": X.sum(),
    "Mean": X.mean(),
    "SD": X.std(),
    "SE": X.sem(),
    "CV": 100 * X.std() / X.mean(),
    "Range": X.max() - X.min(),
    "Median": X.median(),
    "Min": X.min(),
    "Max": X.max(),
    "N": X.count(),
    "Skewness": X.skew(),
    "IC95%": 1.96 * X.sem(),
}


def xlsx(frame, **options):
    frame.to_excel(file := io.BytesIO(), **options)
    return file.getvalue()


def forms(frame, index=True):
    """A frame as it is, and as it comes back from three kinds of file."""
    text = frame.to_csv(index=index), frame.to_csv(index=index, sep=";", decimal=",")
    files = [*(csv.encode() for csv in text), xlsx(frame, index=index)]
    return [frame if index else frame.reset_index(drop=True), *map(pg.read_table, files)]


def summaries(names, decimals=3, labels=None):
    rows = pd.DataFrame([STATISTICS[name] for name in names.split()], labels or names.split())
    return rows.round(decimals)


def assert_newborns(fit):
    assert fit.spread.n == 9
    assert_close(fit.eigenvalues, reference("newborns")["correlation"]["eigenvalues"])


def advice(refusal, option):
    return {option: literal_eval(re.search(rf"{option}=(\[.*?\])", str(refusal.value))[1])}


# Rows


@pytest.mark.parametrize("decimals", [1, 2, 15])
@pytest.mark.parametrize("on_top", [False, True])
@pytest.mark.parametrize(
    "names", ["Mean SD SE", "Mean CV", "Mean Range", "Mean", "Total", "N Min Max Median Mean SD"]
)
def test_summaries_are_set_aside_under_any_name_or_none(names, on_top, decimals):
    count = len(names.split())
    for labels, index in (
        (None, True),
        ([f"Zeile {c}" for c in "abcdef"[:count]], True),
        (None, False),
    ):
        if decimals == 1 and names == "Mean" and (labels or not index):
            continue  # four rough numbers alone only raise a doubt
        parts = [NEWBORNS, summaries(names, decimals, labels)]
        for table in forms(pd.concat(parts[::-1] if on_top else parts), index):
            assert_newborns(fit := pg.pca(table))
            assert len(fit.moments.roles.summaries) == count
            assert "summary-rows" in said(fit.describe())


def test_the_name_may_stand_in_any_column():
    rows = summaries("Mean SD SE", 1)
    in_text = pd.concat([NEWBORNS, rows.assign(sex=rows.index)])
    under_ids = pd.concat([NEWBORNS, rows]).rename_axis("baby").reset_index()
    over_a_number = pd.concat([NEWBORNS, rows.assign(x1=rows.index)])
    for frame in in_text, under_ids, over_a_number:
        for table in forms(frame, index=False):
            assert_newborns(pg.pca(table))


def test_what_pandas_describes():
    for table in forms(pd.concat([X, X.describe()])):
        assert_newborns(pg.pca(table))


@pytest.mark.parametrize("statistic", ["sum", "mean"])
@pytest.mark.parametrize("above", [False, True])
@pytest.mark.parametrize("name", ["{} Total", "Promedio {}", "Subtotal"])
def test_a_spreadsheets_subtotals(name, above, statistic):
    parts = []
    for sex, group in NEWBORNS.groupby("sex"):
        row = pd.DataFrame([group[X.columns].agg(statistic).round(3)]).assign(sex=name.format(sex))
        parts += [row, group] if above else [group, row]
    grand = pd.DataFrame([X.agg(statistic).round(3)]).assign(sex="Grand Total")
    for table in forms(pd.concat([*parts, grand]), index=False):
        assert_newborns(pg.pca(table))


@pytest.mark.parametrize("step", [1, -1])
def test_subtotals_without_a_name(step):
    groups = [pd.concat([g, g.sum().to_frame().T])[::step] for _, g in X.groupby(NEWBORNS.sex)]
    for last in [], [summaries("Total")]:
        assert_newborns(pg.pca(pd.concat([*groups, *last], ignore_index=True)))


def test_a_mean_and_an_sd_under_each_group():
    birds = PENGUINS.drop(columns="year").dropna()
    parts = []
    for _, group in birds.groupby("species"):
        parts += [group, group.select_dtypes("number").agg(["mean", "std"]).round(1)]
    assert_close(pg.pca(pd.concat(parts)).eigenvalues, pg.pca(birds).eigenvalues)


@pytest.mark.parametrize("name", ["Total", "Nation"])
def test_a_total_of_the_states_wherever_sorting_leaves_it(name):
    total = pd.concat([STATES, STATES.sum().to_frame(name).T])
    expected = reference("usarrests")["correlation"]["eigenvalues"]
    for table in total, total.sort_index(), total.sort_values("Murder", ascending=False):
        assert_close(pg.pca(table).eigenvalues, expected)
        assert pg.distances(table).shape == (50, 50) and pg.bartlett(table).spread.n == 50
    assert_close(pg.pca(total.assign(Total=total.sum(axis=1))).eigenvalues, expected)
    assert pg.pca(total, active=name).spread.n == 51


def test_a_total_under_a_long_table():
    rows = simulated(30_000, 6).round(2)
    assert pg.pca(np.vstack([rows, rows.sum(axis=0)])).spread.n == 30_000


@pytest.mark.parametrize("name", ["Max", "N", "DE", "SE"])
def test_a_name_alone_makes_no_summary(name):
    for table in forms(NEWBORNS.rename(index={9: name})):
        assert_newborns(pg.pca(table))
    assert_newborns(pg.pca(pd.concat([NEWBORNS.rename(index={9: name}), summaries("Total")])))


def test_categories_called_like_summaries():
    levels = np.random.default_rng(0).choice(["Baja", "Media", "Average", "total shade"], 400)
    assert pg.pca(questionnaire().iloc[:, :3].assign(level=levels)).spread.n == 400


def test_the_last_of_many_singletons_is_no_total():
    counts = np.vstack(
        [[[800, 790, 810], [805, 820, 770], [790, 801, 799]], np.eye(3)[[0, 1, 2] * 99]]
    )
    for table in forms(pd.DataFrame(counts, [f"OTU{i}" for i in range(300)], list("abc"))):
        assert len(pg.distances(table, "braycurtis")) == 300


def ordinary_tables(rng, n, p):
    yield rng.normal(10, 2, (n, p)).round(1)
    yield rng.integers(1, 6, (n, p))
    yield rng.integers(0, 100, (n, p))
    yield rng.poisson(rng.lognormal(0, 1.5, p), (n, p))
    yield rng.uniform(size=(n, p)) < 0.3
    yield (1000 + rng.uniform(size=(n, p)).cumsum(axis=0)).round(1)
    yield np.outer(np.arange(1, n + 1), rng.integers(1, 50, p))
    yield np.exp(-(((np.linspace(0, 1, n)[:, None] - np.linspace(-1, 2, p)) / 0.06) ** 2))


def test_ordinary_tables_keep_all_their_rows():
    rng, verdicts = np.random.default_rng(0), []
    for n, p in [(5, 3), (9, 4), (12, 3), (17, 25), (60, 5), (200, 40)] * 25:
        for table in ordinary_tables(rng, n, p):
            try:
                verdicts.append(len(validate(1.0 * table)[0]) == n)
            except pg.DataError:
                verdicts.append(None)
    assert len(verdicts) == 1200 and False not in verdicts and verdicts.count(None) <= 2


@pytest.mark.parametrize(
    "rows",
    [
        summaries("Total") * 1.1,
        summaries("Mean SD") + 0.4,
        summaries("Mean SD Skewness", labels=["Mean", "SD", "Schiefe"]),
        summaries("IC95%"),
        summaries("Skewness"),
        summaries("Mean", labels=["Media nacional"]) + 1,
    ],
    ids=[
        "stale total",
        "stale mean and SD",
        "unknown statistic",
        "interval",
        "skew",
        "national mean",
    ],
)
def test_either_advice_on_a_doubtful_row_does_what_it_says(rows):
    for table in forms(pd.concat([NEWBORNS, rows])):
        with refused("doubtful-rows") as refusal:
            pg.pca(table)
        assert_newborns(pg.pca(table, **advice(refusal, "supplementary")))
        assert len(pg.distances(table, **advice(refusal, "supplementary"))) == 9
        wanted = advice(refusal, "active")
        assert pg.pca(table, **wanted).scores.index[9:].tolist() == wanted["active"]


def test_a_supplementary_row_was_still_counted_in_the_total():
    fit = pg.pca(pd.concat([NEWBORNS, summaries("Total")]), supplementary=9)
    assert_close(fit.eigenvalues, np.linalg.eigvalsh(np.corrcoef(X[:8].T))[::-1])


# Columns


def test_the_penguins_year_looks_on_after_a_round_trip():
    for name in "year", "Año", "season":
        birds = PENGUINS.rename(columns={"year": name})
        for table in [*forms(birds), pd.read_csv(io.StringIO(birds.to_csv()))]:
            fit = pg.pca(table, missing="drop")
            assert_as_printed(fit.explained["CP1"], 0.688)
            assert_as_printed(pg.pca(table, missing="drop", active=[name]).explained["CP1"], 0.554)


GAPS = [1, 2, 4, 5, 6, 8, 9, 11, 12]
LABELS = {
    "index": [5, 3, 9, 1, 2, 4, 8, 7, 6],
    "plot": [1, 1, 1, 2, 2, 2, 3, 3, 3],
    "Respondent": GAPS,
    "Befragter": GAPS,
    "tree": range(101, 110),
    "sample_name": [7, 31, 12, 5, 99, 4, 18, 2, 66],
    "#SampleID": np.arange(9) / 10 + 550.01,
    "habitat": [1, 2, 3] * 3,
    "Total": X.sum(axis=1),
    "Gesamt": X.sum(axis=1),
    "Row mean": X.mean(axis=1).round(1),
}


@pytest.mark.parametrize("name", LABELS)
def test_a_column_that_measures_nothing_is_set_aside_until_asked_for(name):
    for table in forms(NEWBORNS.assign(**{name: LABELS[name]})):
        assert_newborns(fit := pg.pca(table))
        why = "total-columns" if name in ("Total", "Gesamt", "Row mean") else "label-columns"
        assert said(fit.describe())[why].endswith(f": {name}")
        assert name in pg.methods_paragraph(fit) and name in pg.distances(table).columns.name
        assert_as_printed(pg.kmo(table).overall, 0.4225, 4)
        assert name in pg.pca(table, active=[name]).correlations.index


@pytest.mark.parametrize(
    "columns",
    [
        {"dose": range(1, 10)},
        {"year": X.x3 * 2, "site": X.x2 / 3},
        {"rain per year": [520, 610, 480, 700, 655, 590, 540, 720, 505]},
        {"index": [1, 1, 2, 5, 2, 1, 3, 3, 4], "Total": [9, 1, 5, 3, 3, 8, 2, 2, 7]},
        {"s": X.x1 + X.x2},
        {"total": X.x1 + X.x2},
        {"Rain (mm/year)": [1520, 1610, 1480, 1700, 1655, 1590, 1540, 1720, 1505]},
        {"kcal": [1950, 2010, 1980, 1905, 2035, 1990, 1920, 2001, 1975]},
        {"NO": [12, 45, 33, 14, 8, 60, 21, 9, 30]},
    ],
)
def test_lookalikes_stay_variables(columns):
    for table in forms(X.assign(**columns)):
        assert pg.pca(table).spread.p == 4 + len(columns)


def test_sums_that_are_weighted_or_stand_among_other_columns():
    items = questionnaire().iloc[:, :6]
    reversed_item = items.assign(Total=items.sum(axis=1) - 2 * items.q0 + 6)
    assert pg.pca(reversed_item).spread.p == 6
    meadow = pg.datasets.meadow()
    table = meadow.assign(Abundance=meadow.sum(axis=1), Richness=(meadow > 0).sum(axis=1))
    assert pg.distances(table).columns.name.endswith(": Abundance")


def test_ranks_are_variables_and_a_lone_shuffled_count_is_asked_about():
    assert pg.pca(STATES.rank(method="first")).spread.p == 4
    table = STATES.assign(ticket=np.random.default_rng(0).permutation(50) + 1)
    with refused("doubtful-columns") as refusal:
        pg.pca(table)
    assert pg.pca(table, **advice(refusal, "profile")).spread.p == 4
    assert pg.pca(table, **advice(refusal, "active")).spread.p == 5


@pytest.mark.parametrize(
    ("id", "name", "profile"),
    [("text-as-active", "sex", None), ("unknown-column", "x9", None), ("two-roles", "x1", "x1")],
)
def test_active_refuses_what_cannot_be(id, name, profile):
    with refused(id, name):
        pg.pca(NEWBORNS, active=name, profile=profile)


@pytest.mark.parametrize("mark", ["<LOD", "<0.1", "< LOQ", "bdl", "trace"])
def test_a_column_that_is_mostly_below_a_limit_does_not_vanish(mark):
    frame = NEWBORNS.assign(lead=[mark] * 7 + [0.4, 1.2])
    with refused("text-among-numbers", mark):
        pg.pca(frame)
    with refused("not-a-number", mark):
        pg.read_table(frame.to_csv().encode())


# Tables from microbiology


def tabs(text):
    return pg.read_table(text.replace(" / ", "\n").replace("⇥", "\t").encode())


@pytest.mark.parametrize(
    ("name", "labels"),
    [("#SampleID", ["550.10", "550.11", "550.20"])]
    + [(name, ["107", "12", "55"]) for name in ("sample-id", "sampleid", "sample_name")],
)
def test_sample_ids_are_labels_as_typed(name, labels):
    table = tabs("{}⇥p⇥q / {}⇥4⇥0 / {}⇥0⇥8 / {}⇥1⇥2".format(name, *labels))
    assert table.index.tolist() == labels and pg.distances(table, "braycurtis").iloc[0, 1] == 1


def test_a_mothur_table():
    table = tabs(
        "label⇥Group⇥numOtus⇥Otu1⇥Otu2⇥Otu3 / 0.03⇥A⇥3⇥4⇥0⇥0 / 0.03⇥B⇥3⇥0⇥4⇥0 / 0.03⇥C⇥3⇥0⇥1⇥3"
    )
    for frame in table, table.reset_index().set_axis(list("ABC")):
        assert pg.distances(frame, "braycurtis").loc["A", "B"] == 1


def test_the_samples_of_a_table_of_taxa():
    table = tabs(
        "# Constructed from biom file / #OTU ID⇥S1⇥S2⇥S3⇥taxonomy / 4401⇥4.0⇥0.0⇥1.0⇥k__A; p__B / "
        "17⇥0.0⇥8.0⇥2.0⇥k__A; p__C / 903⇥0.0⇥0.0⇥5.0⇥k__A / 88⇥2.0⇥0.0⇥0.0⇥"
    )
    assert "table.T" in repr(pg.pcoa(pg.distances(table, "braycurtis")))
    d = pg.distances(table.T, "braycurtis")
    assert_close(d.loc["S1"], [0, 1, 12 / 14])
    assert said(pg.pcoa(d).describe())["active"].endswith(": 4401, 17, 903, 88")


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "braycurtis"])
def test_a_column_that_dominates_the_distances_is_named(metric, tmp_path):
    meadow = pg.datasets.meadow()
    table = meadow.assign(water=np.random.default_rng(0).integers(200, 900, 17))
    gaps = np.abs(table.to_numpy()[:, None] - table.to_numpy()) ** (1 + (metric == "euclidean"))
    o = pg.pcoa(pg.distances(table, metric))
    line = said(o.describe())["dominates-differences"]
    assert "water" in line and f"{gaps[..., -1].sum() / gaps.sum():.1%}" in line
    assert line in repr(o) and line in pg.save_report(o, tmp_path / "r.html").read_text("utf-8")
    plain = said(pg.pcoa(pg.distances(meadow, metric)).describe())
    assert plain.keys().isdisjoint({"dominates-differences", "dominates-total"})


def test_blanks_as_zeros_and_an_empty_site():
    meadow = pg.datasets.meadow()
    table = pd.concat([meadow.where(meadow > 0), pd.DataFrame(index=["bare"])])
    with refused("empty-cells", 'missing="zero"'):
        pg.distances(table, "braycurtis")
    with refused("zero-rows", " bare ") as refusal:
        pg.distances(table, "braycurtis", missing="zero")
    d = pg.distances(table, "braycurtis", missing="zero", **advice(refusal, "supplementary"))
    assert_close(d, pg.distances(meadow, "braycurtis"))
    assert re.search(r" 1 \w+ \(bare\)", pg.methods_paragraph(pg.pcoa(d)))


# Matrices


@pytest.mark.parametrize("p", [2, 3, 4])
def test_a_matrix_is_no_table_of_individuals(p):
    for matrix in np.cov(X.T[:p]), np.corrcoef(X.T[:p]), np.cov(X.T[:p]).round(1):
        with refused("matrix-as-table", "pca_from_matrix"):
            pg.pca(matrix)


@pytest.mark.parametrize("slip", [0.123, np.nan, "0.5x"])
@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("kind", ["distances", "correlations"])
def test_one_slip_in_a_labelled_matrix_is_named(kind, size, slip):
    whole = pg.datasets.eurodist() if kind == "distances" else STATES.corr().round(2)
    matrix = whole.iloc[:size, :size].astype(object)
    matrix.iloc[2, 1] = slip
    text, solve = matrix.to_csv(), pg.pcoa if kind == "distances" else pg.pca_from_matrix
    for load in pg.read_table, pd.read_csv, lambda _: matrix:
        for analyse in pg.pca, pg.distances, solve, pg.kmo:
            with pytest.raises(pg.DataError, match=matrix.columns[1]) as refusal:
                analyse(load(io.BytesIO(text.encode())))
            assert not re.search("profile=|text=|skip=|missing=", str(refusal.value))
            assert re.search(f"{matrix.index[2]}|\\(\\w+ 4,", str(refusal.value))


def published_matrices():
    R = STATES.corr().round(3)
    journal = R.where(np.tri(4, dtype=bool)).set_axis(list("1234"), axis=1)
    journal.index = [f"{j}. {name}" for j, name in enumerate(R, 1)]
    extras = (
        STATES.agg(["mean", "std"]).round(1).set_axis(["M", "SD"]).set_axis(journal.columns, axis=1)
    )
    spss = np.stack([R, 0.01 * (1 - R), 0 * R + 50], axis=1).reshape(12, 4)
    yield R.assign(kind=list("aaba"))
    yield R.assign(Total=R.sum(axis=1))
    yield pd.concat([journal, extras])
    yield pd.concat([extras.T.set_axis(journal.index), journal], axis=1)
    yield pd.DataFrame(spss, columns=R.columns)


@pytest.mark.parametrize("table", list(published_matrices()))
def test_a_matrix_with_more_rows_or_columns_says_what_to_drop(table):
    with refused("not-square", "table.drop("):
        pg.pca_from_matrix(table)
    for analyse in pg.pca, pg.distances:
        with refused("matrix-in-table", "table.drop(") as refusal:
            analyse(table)
    matrix = eval(re.search(r"table\.drop\(.*\]\)", str(refusal.value))[0])
    assert_as_printed(pg.pca_from_matrix(matrix).explained["CP1"], 0.620)


@pytest.mark.parametrize("diagonal", ["-", ""])
def test_a_triangle_of_correlations_without_its_ones(diagonal):
    text = ",a,b,c/a,#/b,.5,#/c,.5,.5,#".replace("#", diagonal).replace("/", "\n")
    matrix = pg.read_table(text.encode())
    assert_close(pg.pca_from_matrix(matrix).eigenvalues, [2, 0.5, 0.5])
    bench = pg.widgets.workbench(matrix)
    assert "pg.pca_from_matrix" in str(bench.error) and "pg.pcoa" in str(bench.error)
    bench.controls["analysis"].value = "matrix"
    assert_close(bench.result.eigenvalues, [2, 0.5, 0.5])


def test_a_negative_eigenvalue_within_the_rounding_of_a_printed_matrix():
    R = T.assign(s=T.sum(axis=1)).corr().round(2)
    fit = pg.pca_from_matrix(R, n=5)
    assert_as_printed(fit.eigenvalues[:2], [3.298, 0.700])
    assert "-0.0067" in said(fit.describe())["within-rounding"]
    with refused("dependent-columns"):
        pg.kmo(R)
    with refused("impossible-matrix"):
        pg.pca_from_matrix([[1], [0.81, 1], [0.81, 0.21, 1]])


# Rows of another table


def test_made_up_labels_never_match_real_ones():
    by_weight = NEWBORNS.sort_values("x3")
    array = by_weight[X.columns].to_numpy()
    fit, o = pg.pca(array), pg.pcoa(pg.distances(array) ** 0.5)
    for call in (
        lambda: pg.plots.individuals(fit, groups=by_weight.sex),
        lambda: pg.plots.ordination(o, groups=by_weight.sex),
        lambda: pg.plots.ordination(o, gradient=by_weight.x1),
        lambda: o.correlations(by_weight),
    ):
        with refused("shuffled-numbers", "to_numpy"):
            call()
    expected = np.corrcoef(array[:, 0], o.Y[:, 0])[0, 1]
    for table in array, by_weight.set_axis(list("abcdefghi")), by_weight.reset_index(drop=True):
        assert_close(o.correlations(table).loc["x1", "PCo1"], expected)


def test_groups_follow_their_rows_past_a_dropped_one():
    array = np.vstack([[np.nan, 0], XY])
    figure = pg.plots.individuals(pg.pca(array, missing="drop"), groups=[9.0, 1, 1, 1, 2, 2])
    assert [text.get_text() for text in figure.axes[0].get_legend().get_texts()] == ["1", "2"]


def test_labels_that_do_not_match_are_never_taken_in_order():
    with refused("unmatched-labels", " 9."):
        pg.plots.individuals(pg.pca(NEWBORNS), groups=NEWBORNS.sex.reset_index(drop=True))
