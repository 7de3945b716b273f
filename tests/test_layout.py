"""The package's shape: imports point one way, and the blackboard is the code that runs."""

import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import nbformat
import pytest
from support import refused, simulated

import pedagogy as pg
from pedagogy.blackboard import functions
from pedagogy.course import lessons

PACKAGE = Path(pg.__file__).parent
# Each may import those before it.
ORDER = [
    *["maths", "locale", "wording", "errors", "progress", "writing", "scope", "blackboard"],
    *["numerics", "tables", "display", "reading", "analysis", "steps", "plots", "widgets"],
    *["exercises", "export", "workbench", "course", "cli"],
]


def module_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_of(path): path for path in PACKAGE.rglob("*.py") if path != Path(pg.__file__)}


def imported(path):
    """Every module and name that a file imports, at its top or not."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def needs(path):
    names = (n.removeprefix("pedagogy.") for n in imported(path) if n.startswith("pedagogy."))
    return {name if name in SOURCES else name.rpartition(".")[0] for name in names} & set(SOURCES)


GRAPH = {module: needs(path) for module, path in SOURCES.items()}


def test_imports_point_one_way():
    def place(module):
        return ORDER.index(module.partition(".")[0])

    upward = [(m, need) for m in GRAPH for need in GRAPH[m] if place(need) > place(m)]
    assert upward == [("widgets.bench", "workbench.bench")]  # only for pg.widgets.workbench
    TopologicalSorter(GRAPH).prepare()  # raises if there is a cycle


def test_the_mathematics_needs_only_arrays_and_refuses_nothing():
    paths = list((PACKAGE / "maths").glob("*.py"))
    libraries = {name.partition(".")[0] for path in paths for name in imported(path)}
    assert libraries - sys.stdlib_module_names == {"pedagogy", "numpy", "scipy", "sympy"}
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    assert not any(isinstance(node, ast.Raise | ast.Assert) for node in nodes)


def everything():
    newborns, meadow = pg.datasets.newborns(), pg.datasets.meadow()
    for fit in pg.pca(newborns, "covariance"), pg.pca(newborns), pg.pca(simulated(4, 9)):
        repr(pg.check_properties(fit)), repr(pg.retention(fit)), repr(pg.biplot_coordinates(fit))
        fit.individual_cos2, fit.individual_contributions, fit.communalities(2)
        fit.pooled(fit.variable_contributions, [0, 1]), fit.project(fit.reconstruct(1))
    pg.kmo(newborns), pg.bartlett(newborns)
    repr(drawn := pg.bootstrap(pg.pca(newborns), draws=9)), drawn.eigenvectors(1)
    pg.methods_paragraph(pg.pca_from_matrix([[5, 2], [2, 2]], n=9))
    repr(pg.permanova(pg.distances(newborns), "sex"))
    repr(pg.explain(fa := pg.factor_analysis(pg.datasets.harman74(), 2))), repr(fa)
    for metric in "jaccard", "hellinger", "chord":
        pg.distances(meadow, metric)
    for correction in "lingoes", "cailliez":
        repr(o := pg.pcoa(pg.distances(meadow, "manhattan"), correction))
    o.correlations(meadow), pg.plots.shepard(o)


def test_every_function_on_the_blackboard_is_run_by_an_analysis():
    ran = set()
    sys.setprofile(lambda frame, event, arg: ran.add(frame.f_code))
    try:
        everything()
    finally:
        sys.setprofile(None)
    assert [name for name, function in functions().items() if function.__code__ not in ran] == []


def test_a_function_is_shown_as_it_stands_in_its_file():
    pg.set_language("en")  # in another, its comments are translated
    file, code = pg.source("covariance_pca").split("\n", 1)
    assert "CP = Xc @ u" in code
    assert code in (PACKAGE.parent / file.removeprefix("# ")).read_text("utf-8")
    assert all(name in pg.source() for name in ("covariance_pca", "double_center", "rounds"))
    for wrong in ("pca", pg.pca, ["center"]):
        with refused("unknown-function", "covariance_pca"):
            pg.source(wrong)


@pytest.mark.parametrize("path", lessons.lessons(lessons.CHECKOUT), ids=lambda path: path.stem)
def test_every_lesson_shows_our_code(path):
    assert any(cell.source.startswith("pg.source(") for cell in nbformat.read(path, 4).cells)
