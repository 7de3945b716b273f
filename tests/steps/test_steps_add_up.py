"""Every printed sum gives its printed result, and that result is true, whatever the units."""

import re
from decimal import Decimal

import mpmath as mp
import numpy as np
import pandas as pd
import pytest

import pedagogy as pg
from steps.printed import MATRIX, cells_of, chains, equations, evaluate, matches, sums, table_cells

ECONOMIES = [[1.42e12, 0.129], [2.78e12, 0.073], [4.08e12, 0.031], [2.05e12, 0.081]]
WINES = [[0.9978, 3.51], [0.9968, 3.20], [0.9970, 3.26], [0.9980, 3.16]]
# Two rows lie at the mean of x1, and x3 is uncorrelated with the others, so zeros abound.
BALANCED = [[11, 11, 30], [29, 23, 10], [20, 17, 20], [11, 11, 10], [29, 23, 30], [20, 29, 20]]
UNITS = [  # (zero, step) of a measuring scale
    ("0", "0.1"),
    ("0", "1e-4"),
    ("0", "1e-12"),
    ("0", "1e11"),
    ("0.99", "1e-4"),
    ("1e9", "1e-3"),
    ("2e13", "1e4"),
    ("0", "7"),
]


def measured(counts, units):
    """Whole numbers of steps along each column's scale, as they would be typed."""
    scales = [[Decimal(x) for x in unit] for unit in units]
    return [
        [float(zero + step * int(x)) for x, (zero, step) in zip(row, scales, strict=True)]
        for row in counts
    ]


def random_table(seed, n, p):
    rng = np.random.default_rng(seed)
    counts = rng.integers(1, 60, (n, p)) + rng.integers(1, 40, (n, 1))
    return measured(counts, rng.choice(UNITS, p))


SHAPES = [(4, 2), (4, 3), (3, 4), (4, 3), (8, 4), (4, 3)]
TABLES = {
    "economies": ECONOMIES,
    "wines": WINES,
    "newborns": pg.datasets.newborns().select_dtypes("number").to_numpy().tolist(),
    "balanced": measured(BALANCED, [UNITS[0]] * 3),
    "balanced, mixed": measured(BALANCED, [UNITS[4], UNITS[3], UNITS[2]]),
    "balanced, offset": measured(BALANCED, [UNITS[5], UNITS[1], UNITS[0]]),
    **{f"seed {seed}": random_table(seed, *shape) for seed, shape in enumerate(SHAPES)},
}
TALL = [name for name, X in TABLES.items() if len(X) > len(X[0])]
each_table = pytest.mark.parametrize("X", TABLES.values(), ids=TABLES)


# The printed sums


def check_sums(steps):
    """Evaluate whatever is written out in full, and count it."""
    count = 0
    for step in steps:
        assert "⟨" not in step._repr_markdown_()
        for side, printed in sums(step):
            if (value := evaluate(side)) is not None and r"\text" not in str(printed):
                size = np.abs(evaluate(side, unsigned=True))
                assert np.vectorize(matches)(value, printed, size).all(), (value, step)
                count += 1
        count += check_eigenproblem(step)
    return count


def check_eigenproblem(step):
    """The roots of a printed determinant are the printed λ, and Au is λu."""
    left, *right = next(equations(step.numbers))
    if not re.match(MATRIX, left) or "dots" in left:
        return 0
    if right == ["0"]:
        A = cells_of(re.match(MATRIX, left.replace(r"- \lambda", ""))[1]).astype(float)
        with mp.workdps(150):
            roots = np.array(list(mp.eigsy(mp.matrix(A), eigvals_only=True)), float)[::-1]
        sizes = np.sort(A.diagonal())[::-1]
        for root, printed, size in zip(roots, table_cells(step)[0], sizes, strict=False):
            assert abs(float(printed)) < 1e-9 * size or matches(root, printed), step
    else:
        Au, stretched, size = evaluate(left), evaluate(right[0]), evaluate(left, unsigned=True)
        allowed = np.maximum(0.01 * np.abs(stretched), np.minimum(0.001, 0.1 * np.abs(stretched)))
        cancels = np.abs(stretched) <= 1e-8 * size
        assert (np.abs(Au - stretched) <= np.where(cancels, 0.01 * size, allowed)).all(), step
    return 1


def explained(*tables):
    """Each table as a whole, and at two entries."""
    for table in tables:
        yield from pg.explain(table)
        for i, j in ((1 % len(table), 0), (-1, -1)):
            row = table.index[i]
            yield from pg.explain(table, row if table.ndim == 1 else (row, table.columns[j]))


def pca_steps(fit):
    yield from pg.explain(fit)
    yield from explained(fit.eigenvalues, fit.eigenvectors, fit.scores, fit.explained)
    yield from explained(fit.reconstruct(1), fit.reconstruct(len(fit.lam)), fit.communalities(2))
    yield from explained(fit.correlations, fit.variable_cos2, fit.variable_contributions)
    yield from explained(fit.individual_cos2, fit.individual_contributions)
    for scaling in (0.5, "R"):
        b = pg.biplot_coordinates(fit, scaling=scaling)
        yield from explained(b.factors, b.points, b.arrows, b.cosines)
    yield from pg.explain(pg.conventions(fit, 2))
    yield from pg.explain(pg.retention(fit, draws=19))


@each_table
def test_the_sums_of_the_moments_add_up(X):
    m = pg.moments(X, ddof=len(X[0]) % 2)
    tables = m.means, m.centered, m.standard_deviations, m.standardized, m.covariance, m.correlation
    assert check_sums(explained(*tables)) >= 18


@each_table
@pytest.mark.parametrize("matrix", ["covariance", "correlation"])
def test_the_sums_of_a_pca_add_up(X, matrix):
    assert check_sums(pca_steps(pg.pca(X, matrix, ddof=len(X[0]) % 2))) >= 80


@each_table
def test_the_sums_about_onlookers_add_up(X):
    table = pd.DataFrame([*X[:4], np.median(X, axis=0)]).add_prefix("x")
    table = table.assign(v=table["x0"][::-1].to_numpy(), kind=list("abbaa")[: len(table)])
    for matrix in ("covariance", "correlation"):
        fit = pg.pca(table, matrix, profile=["v"], supplementary=[table.index[-1]])
        onlookers = fit.supplementary_scores, fit.profile_correlations, fit.profile_means
        assert check_sums(explained(*onlookers)) == 9


@pytest.mark.parametrize("name", TALL)
def test_the_sums_of_the_tests_add_up(name):
    X, kmo = TABLES[name], pg.kmo(TABLES[name])
    steps = [*pg.explain(kmo), *explained(kmo.partial_correlations, kmo.per_variable)]
    steps += pg.explain(pg.bartlett(X))
    for matrix in ("covariance", "correlation"):
        steps += pg.explain(pg.anderson(pg.pca(X, matrix), len(X[0]) - 2, corrected=False))
    assert check_sums(steps) >= 20


@pytest.mark.parametrize("unit", [1e-9, 1, 1e14])
def test_nearly_equal_eigenvalues_keep_the_digits_in_which_they_differ(unit):
    fit = pg.pca_from_matrix(np.diag([9, 2.00314, 2.00159]) * unit, n=500)
    steps = pg.explain(pg.anderson(fit, kept=1, corrected=False))
    assert check_sums(steps) == 4
    statistic = 499 * np.log(((2.00314 + 2.00159) / 2) ** 2 / (2.00314 * 2.00159))
    assert matches(statistic, chains(steps[1])[r"\chi^2"][-1])


@each_table
def test_the_sums_of_every_distance_add_up(X):
    metrics = ["euclidean", "manhattan", "braycurtis", "jaccard", "hellinger", "chord"]
    assert check_sums(explained(*(pg.distances(X, metric) for metric in metrics))) == 24


@pytest.mark.parametrize("unit", [1e-9, 0.013, 1, 1e12])
@pytest.mark.parametrize("correction", [None, "lingoes", "cailliez"])
def test_the_sums_of_a_pcoa_add_up(unit, correction):
    D = np.array([[0, 1, 1.01, 1.02], [1, 0, 2, 1.97], [1.01, 2, 0, 1.9], [1.02, 1.97, 1.9, 0]])
    o = pg.pcoa(D * unit, correction)
    tables = o.similarities, o.centered, o.eigenvalues, o.coordinates, o.explained("absolute")
    assert check_sums([*pg.explain(o), *explained(*tables, o.correlations(WINES))]) >= 28


@pytest.mark.parametrize("seed", range(4))
def test_the_sums_of_a_factor_analysis_add_up(seed):
    rng = np.random.default_rng(seed)
    L = np.repeat(np.eye(2), 3, axis=0) * rng.uniform(0.6, 0.9, (6, 1))
    L += rng.normal(0, 10.0**-seed / 10, L.shape)
    R = L @ L.T + (off := rng.normal(0, 10.0**-seed / 100, (6, 6))) + off.T
    np.fill_diagonal(R, 1)
    fa = pg.factor_analysis(R, 2)
    tables = fa.unrotated, fa.loadings, fa.communalities, fa.explained, fa.residuals
    assert check_sums(explained(*tables)) == 18


@each_table
def test_a_property_that_fails_shows_the_digits_that_differ(X):
    fit = pg.pca(X, "covariance")
    (step,) = pg.explain(pg.check_properties(fit, scores=fit.CP * 1.00002)["total variance"])
    left, right, difference = (sides[-1] for sides in chains(step).values())
    assert matches(float(left) - float(right), difference)
    assert matches((1.00002**2 - 1) * np.var(X, axis=0).sum(), difference)


# The printed results, against arithmetic to 150 digits on the numbers as they were typed


def true_results(X, matrix):
    sqrt = np.vectorize(mp.sqrt)
    X = np.array([[mp.mpf(repr(x)) for x in row] for row in X])
    n, p = X.shape
    Xc = X - X.sum(axis=0) / n
    S = Xc.T @ Xc / n
    s = sqrt(S.diagonal())
    Y = Xc / s if matrix == "correlation" else Xc
    lam, u = mp.eigsy(mp.matrix((Y.T @ Y / n).tolist()))
    k = min(n - 1, p)
    lam, u = np.array(list(lam))[::-1][:k], np.array(u.tolist())[:, ::-1][:, :k]
    CP = Y @ u
    r = (Xc / s).T @ CP / n / sqrt(lam)
    moments = {"means": X.sum(axis=0) / n, "centered": Xc, "standard_deviations": s}
    moments |= {"standardized": Xc / s, "covariance": S, "correlation": S / np.outer(s, s)}
    unsigned = {"eigenvalues": lam, "explained": lam / lam.sum(), "variable_cos2": r**2}
    unsigned |= {"variable_contributions": 100 * u**2}
    unsigned |= {"individual_contributions": 100 * CP**2 / (n * lam)}
    unsigned |= {"individual_cos2": CP**2 / (CP**2).sum(axis=1, keepdims=True)}
    return moments, unsigned, {"eigenvectors": u, "scores": CP, "correlations": r}


def check_results(table, truth):
    """Every printed cell, and the last entry on its own. Only a true zero is printed as 0."""
    truth = np.atleast_2d(np.where(np.abs(truth) < 1e-100, 0, truth).astype(float))
    step = pg.explain(table)[-1]
    assert np.vectorize(matches)(truth, table_cells(step)).all(), (truth, step)
    last = table.index[-1] if table.ndim == 1 else (table.index[-1], table.columns[-1])
    if isinstance((step := pg.explain(table, last)[-1]).result, str):
        assert matches(truth[-1, -1], next(equations(step.result))[-1]), (truth, step)
    return truth.size


@each_table
@pytest.mark.parametrize("matrix", ["covariance", "correlation"])
def test_printed_results_are_true(X, matrix):
    fit = pg.pca(X, matrix)
    with mp.workdps(150):
        moments, unsigned, signed = true_results(X, matrix)
    sign = np.sign((signed["eigenvectors"].astype(float) * fit.u).sum(axis=0))
    results = unsigned | {name: truth * sign for name, truth in signed.items()}
    count = sum(check_results(getattr(fit.moments, name), x) for name, x in moments.items())
    count += sum(check_results(getattr(fit, name), x) for name, x in results.items())
    assert count >= 72


@pytest.mark.parametrize("name", TALL)
def test_printed_partial_correlations_and_statistics_are_true(name):
    X = TABLES[name]
    n, p = np.shape(X)
    with mp.workdps(150):
        R = mp.matrix(true_results(X, "correlation")[0]["correlation"].tolist())
        Q = np.array((R**-1).tolist())
        partial = 2 * np.eye(p) - Q / np.outer(Q.diagonal(), Q.diagonal()) ** 0.5
        statistic = -(n - 1 - (2 * p + 5) / 6) * float(mp.ln(mp.det(R)))
    assert check_results(pg.kmo(X).partial_correlations, partial) == p * p
    assert matches(statistic, chains(pg.explain(pg.bartlett(X))[1])[r"\chi^2"][-1])


@each_table
def test_printed_distances_are_true(X):
    gaps = [abs(Decimal(repr(a)) - Decimal(repr(b))) for a, b in zip(X[0], X[1], strict=True)]
    for metric, truth in {
        "manhattan": sum(gaps),
        "euclidean": sum(g * g for g in gaps).sqrt(),
    }.items():
        (step,) = pg.explain(pg.distances(X, metric))
        assert matches(float(truth), chains(step)["d_{12}"][-1])


@pytest.mark.parametrize("unit", [1e-9, 0.1, 1e12])
def test_the_middle_of_a_line_is_at_zero(unit):
    y = np.array([7, 0, -3, -4]) * unit  # centred, so B is yyᵀ
    o = pg.pcoa(np.abs(y[:, None] - y))
    assert check_results(o.centered, np.outer(y, y)) == 16
    assert check_results(o.coordinates, y[:, None]) == 4
    assert check_results(o.eigenvalues, np.array([y @ y, 0, 0, 0])) == 4


def test_the_covariance_of_output_and_unemployment():
    (step,) = pg.explain(pg.moments(ECONOMIES).covariance, (1, 2))
    assert matches(np.cov(ECONOMIES, rowvar=False, ddof=0)[0, 1], chains(step)["s_{12}"][-1])


def test_sums_that_add_up_keep_three_decimals():
    fit = pg.pca(pg.datasets.newborns(), "covariance")
    assert not re.search(r"\.\d{4}", pg.explain(fit.scores, (3, "CP2"))[0].numbers)


def test_fractions_may_stand_beside_decimals():
    fit = pg.pca(WINES, "covariance")
    (step,) = pg.explain(fit.eigenvalues, 1, exact=True)
    product, exact = chains(step)[r"\lambda_{1}"]
    assert r"\frac" in product and "." in product
    largest = np.linalg.eigvalsh(np.cov(WINES, rowvar=False, ddof=0))[-1]
    assert evaluate(exact) == pytest.approx(largest)
