"""Every kind of step, shown in a made-up language."""

import re

import numpy as np
import pytest
from pseudo import english
from support import XY

import pedagogy as pg
from pedagogy.analysis.conventions import PROGRAMS
from pedagogy.analysis.results import origin
from pedagogy.steps.registry import ENTRY_EXPLAINERS, EXPLAINERS, find

NEWBORNS = pg.datasets.newborns().assign(x5=[3, 1, 4, 1, 5, 9, 2, 6, 5])
STAR = np.array([[0, 1, 1, 1], [1, 0, 2, 2], [1, 2, 0, 2], [1, 2, 2, 0]])
COUNTS = [[9, 16, 0, 0, 0], [0, 4, 5, 0, 0], [1, 0, 0, 2, 3]]
METRICS = ["euclidean", "manhattan", "braycurtis", "jaccard", "hellinger", "chord"]
NOTATION = ["Var", "Cov", "Cor", "diag", "Su", "Ru", "Bu"]
ALLOWED = [*NOTATION, *PROGRAMS, "sex", "boy", "girl"]


def analyses():
    for matrix in ("correlation", "covariance"):
        fit = pg.pca(NEWBORNS, matrix, profile=["x5"], supplementary=[9])
        rules, checks = pg.retention(fit, draws=19), pg.check_properties(fit)
        yield from (fit, fit.moments, rules, rules["mean"], checks, checks["ordered"])
        yield from (fit.reconstruct(2), fit.communalities(2), pg.conventions(fit))
        yield from (pg.anderson(fit, 1), pg.check_properties(fit, scores=2 * fit.CP))
    yield from (pg.biplot_coordinates(fit, scaling) for scaling in ("R", 0, 1))
    given = pg.pca_from_matrix([[5, 2], [2, 2]], n=9)
    yield from (
        given.spread,
        pg.biplot_coordinates(given, "R").factors,
        pg.retention(given, draws=19),
    )
    yield from (pg.kmo(fit), pg.bartlett(fit), pg.pca(XY.assign(c=1), "covariance").correlations)
    yield from (pg.distances(COUNTS, metric) for metric in METRICS)
    for transform in ("log", "log1p", "sqrt", "hellinger", "standardize"):
        yield pg.distances(XY, transform=transform)
    o = pg.pcoa(STAR)
    yield from (o, pg.pcoa(STAR, "lingoes"), pg.pcoa(STAR, "cailliez"), pg.pcoa(STAR, axes=1))
    yield from (o.explained("trace"), o.explained("absolute"), o.correlations(STAR[:, :2]))
    yield pg.pcoa_from_similarity(5 - STAR)
    yield from (pg.bootstrap(fit, draws=19), pg.permanova(STAR, [1, 1, 2, 2], draws=19))
    for method in ({}, {"method": "components", "rotation": None}):
        yield pg.factor_analysis(pg.datasets.harman74().to_numpy(), 2, **method)


def results():
    """Each analysis, and each of its tables."""
    for found in analyses():
        yield found
        names = {name for kind, name in EXPLAINERS if name and isinstance(found, kind)}
        yield from filter(origin, (getattr(found, name, None) for name in sorted(names)))


def entries(result):
    """The whole of a result and, of a table, an entry off its diagonal and one on it."""
    if not origin(result):
        return [None]
    if result.ndim == 1 or origin(result).name in ("table", "conventions"):
        return [None, result.index[-1]]
    return [None, *((result.index[-1], column) for column in result.columns[[0, -1]])]


def untranslated(steps):
    """In the Markdown, and among the words of its formulas."""
    page = steps.to_markdown()
    in_formulas = re.findall(r"\\(?:text|operatorname)\{(.*?)\}", page)
    return english(" ".join([page, *in_formulas]), ALLOWED)


def test_every_explainer_speaks_the_language(pseudo):
    used = set()
    for result in results():
        owner, name = (origin(result) or (result, ""))[:2]
        used |= {find(owner, name), find(owner, name, ENTRY_EXPLAINERS)}
        for entry in entries(result):
            assert untranslated(pg.explain(result, entry)) == [], (name, entry)
    registered = [*EXPLAINERS.values(), *ENTRY_EXPLAINERS.values()]
    assert used >= {f for f in registered if f.__module__.startswith("pedagogy.steps")}


def test_exact_steps_and_plain_text_speak_it_too(pseudo):
    tied, quartic = pg.pca_from_matrix(np.diag([2, 2, 1])), pg.pca(NEWBORNS.iloc[:, :3])
    for result in (tied, quartic.eigenvalues, pg.pcoa(STAR)):
        steps = pg.explain(result, exact=True)
        assert untranslated(steps) == english(repr(steps[-1]), ALLOWED) == []


@pytest.mark.parametrize(
    "call",
    [
        lambda fit: pg.explain(1),
        lambda fit: pg.explain(fit.scores["CP1"]),
        lambda fit: pg.explain(fit.scores, 1),
        lambda fit: pg.explain(pg.check_properties(fit), 1, exact=True),
        lambda fit: pg.explain(fit.supplementary_scores),
        lambda fit: pg.explain(fit.profile_correlations),
        lambda fit: pg.explain(fit.profile_means),
        lambda fit: pg.explain(fit, exact=True),
    ],
)
def test_so_do_the_refusals(call, pseudo):
    with pytest.raises(pg.DataError) as caught:
        call(pg.pca(XY * [1e90, 1], "covariance"))
    assert english(caught.value) == []
