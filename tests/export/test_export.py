"""The report, the workbook and the worked steps, read back by other programs."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from support import (
    AWKWARD_NAMES,
    XY,
    T,
    assert_close,
    assert_close_up_to_signs,
    refused,
    said,
    simulated,
)

import pedagogy as pg
from pedagogy.analysis.results import origin
from pedagogy.course import lessons
from pedagogy.export import files, workbook
from pedagogy.export.tex import tex_text
from pedagogy.locale import _
from pedagogy.steps.registry import EXPLAINERS, find
from pedagogy.steps.step import Steps

from .pages import assert_says, methods, rows_of, said_on, sheets

NAMES = [*AWKWARD_NAMES, "http://x.org/a", "<r>&</r>", "{=1}", "[a]--b", "Niña λ₁ ж 中 🐧", "007"]
STAR = [[0], [1, 0], [1, 2, 0], [1, 2, 2, 0]]  # eigenvalues 2, 2, 0 and -0.25
SAVERS = {
    "a.html": lambda path, **options: pg.save_report(pg.pca(XY), path, **options),
    "a.xlsx": lambda path, **options: pg.save_workbook(pg.pca(XY), path, **options),
    "a.md": lambda path, **options: pg.save_steps(pg.explain(XY), path, **options),
    "a.tex": lambda path, **options: pg.save_steps(pg.explain(XY), path, **options),
}


def named_table(names=NAMES):
    rows = [f"{name} {i}" for i in range(2) for name in names]
    return pd.DataFrame(simulated(len(rows), len(names)), rows, names)


@pytest.fixture
def report(tmp_path):
    def read(result, **options):
        path = pg.save_report(result, tmp_path / "r.html", overwrite=True, **options)
        return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")

    return read


# Files


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.usefixtures("undrawn")
def test_a_file_is_replaced_only_on_request(tmp_path, name):
    (path := tmp_path / name).write_text("mine")
    with refused("file-exists", path, "overwrite=True"):
        SAVERS[name](path)
    assert path.read_text() == "mine"
    assert SAVERS[name](str(path), overwrite=True) == path
    assert path.stat().st_size > 500 and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.usefixtures("undrawn")
def test_a_wrong_extension_or_folder_is_refused(tmp_path, name):
    with refused("wrong-extension", "data.csv", Path(name).suffix):
        SAVERS[name](tmp_path / "data.csv", overwrite=True)
    with refused("cannot-write", tmp_path / "nowhere" / name):
        SAVERS[name](tmp_path / "nowhere" / name)
    assert not list(tmp_path.iterdir())


def test_an_interruption_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupted():
        raise KeyboardInterrupt

    (old := tmp_path / "old.md").write_text("mine")
    for path in (old, tmp_path / "new.md"):
        with pytest.raises(KeyboardInterrupt):
            files.save(path, {".md": interrupted}, overwrite=True)
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "mine"


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    path = tmp_path / "a.md"
    with refused("file-exists", path):
        files.save(path, {".md": lambda: bytes(path.write_text("theirs"))}, False)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "theirs"


def test_the_wrong_kind_of_argument_is_refused(tmp_path):
    for save, given, name, options, refusal in [
        (pg.save_report, XY, "a.html", {}, ("not-an-analysis", "pg.pca, pg.pcoa")),
        (pg.save_steps, pg.pca(XY), "a.md", {}, ("not-steps", "pg.explain")),
        (pg.save_workbook, pg.pca(XY), "a.xlsx", {"kept": 3}, ("kept-out-of-range", "kept=3", 2)),
        (
            pg.save_report,
            pg.pca(XY),
            "a.html",
            {"groups": "sex"},
            ("unknown-profile-variable", "sex"),
        ),
        (pg.save_report, pg.pca(T), "a.html", {"axes": (1, 7)}, ("unknown-component", 7)),
        (pg.save_report, pg.pca(T), "a.html", {"scaling": "big"}, ("bad-scaling", "scaling=")),
    ]:
        with refused(*refusal):
            save(given, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


# The report


def test_the_report_has_the_slides_numbers_and_needs_nothing_else(report):
    fit = pg.pca(pg.datasets.newborns(), "covariance")
    page = report(fit, kept=2, conclusion="One.\n\nTwo.")
    eigenvalues = [row[0] for row in rows_of(page, "eigenvalues").values()]
    assert eigenvalues == ["136.615", "8.861", "0.738", "0.047"]
    assert "χ² = 35.9, df = 6" in page.find(id="methods").text
    verdicts = {"kmo": ["0.423", pg.kmo(fit).conclusion], "leading-variable": ["x1", "81.6%"]}
    assert_says(said_on(page), verdicts)
    assert [p.text for p in page.select("#conclusion p")] == ["One.", "Two."]
    assert len(page.select("img")) == 4 and not page.select("script, link, [href]")
    for image in page.select("[src]"):
        assert image["src"].startswith("data:image/svg+xml") and len(image["alt"].split()) > 4


@pytest.mark.usefixtures("undrawn")
def test_the_report_says_how_the_file_was_read(report):
    table = pg.read_table(b"Title\n\na;b;c\n1,5;2;7\n2,5;1;9\n4;4;1\n3;8;2\n")
    o = pg.pcoa(pg.distances(table))
    for page in (report(pg.pca(table)), report(pg.pca(table, profile="c")), report(o, table=table)):
        assert_says(
            said_on(page), {"decimal": [said(table.attrs["choices"])["decimal"]], "header": ["3"]}
        )
    assert page.select("#conclusion .room")


def test_the_methods_follow_the_choices():
    table = T.assign(w=[1, 5, 2, 2, 8]).reindex(range(6))
    fit = pg.pca(table, "covariance", 1, profile="w", supplementary=[0], missing="drop")
    chosen, plain = methods(fit, kept=3), methods(pg.pca(XY))
    facts = {
        "covariance": [],
        "variables": ["3 ", "(x, y, z)", "4 "],
        "unscaled": ["n − 1."],
        "dropped": ["1 ", "(5)"],
        "profile": ["1 ", "(w)"],
        "supplementary": ["1 ", "(0)"],
        "held": ["3 ", "100.0%"],
    }
    assert_says(chosen, facts)
    assert_says(plain, {"correlation": [], "standardised": [" n."], "held": ["1 ", "90.0%"]})
    assert set(plain) - set(chosen) == {"correlation", "standardised", "rule"}
    assert not {"profile", "dropped", "supplementary"} & set(plain)


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ({}, {"uncorrected": []}),
        ({"axes": 1}, {"limited": ["1 "]}),
        # 2, 2 and -0.25 each grow by 0.25, so the first holds half.
        ({"correction": "lingoes"}, {"lingoes": ["0.250"]}),
    ],
)
def test_the_methods_of_a_pcoa_give_shares_of_the_positive_sum(options, facts):
    o = pg.pcoa(STAR, **options)
    assert_says(found := methods(o, kept=1), facts | {"held": ["50.0%"]})
    corrected = "correction" in options
    assert ("-0.25" in pg.methods_paragraph(o, kept=1)) != corrected
    assert (found["held"] != methods(pg.pcoa(STAR), kept=1)["held"]) == corrected


def refusal_of(work):
    def reason(result):
        with pytest.raises(pg.DataError) as caught:
            work(result)
        return str(caught.value)

    return reason


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: pg.pca(XY.assign(s=XY.x + XY.y)), refusal_of(pg.kmo)),
        (lambda: pg.pca(simulated(4, 9)), refusal_of(pg.kmo)),
        (lambda: pg.pca(T.assign(c=0.1), "covariance"), refusal_of(pg.kmo)),
        (lambda: pg.pca(XY[["x"]]), refusal_of(pg.plots.biplot)),
        (lambda: pg.pca_from_matrix(pg.datasets.harman74()), refusal_of(pg.bartlett)),
        (lambda: pg.pcoa([[0], [1, 0]]), refusal_of(pg.plots.ordination)),
        (lambda: pg.pcoa_from_similarity(np.eye(3)), lambda o: o.describe()[-1]),  # a tie
        (lambda: pg.pcoa(pg.datasets.eurodist(), axes=2), lambda o: "Athens"),
    ],
)
def test_what_cannot_be_computed_is_explained(report, tmp_path, make, reason):
    page = report(result := make())
    assert reason(result) in page.text and "nan" not in page.text.split()
    assert rows_of(page, "eigenvalues") and page.select("img")
    assert "eigenvalues" in sheets(pg.save_workbook(result, tmp_path / "a.xlsx"))


@pytest.mark.filterwarnings("ignore:Glyph")  # the figures' font has no Chinese
def test_names_stay_text_in_the_report(report):
    table, typed = named_table().assign(**{"<i>": ["<u>", '"'] * len(NAMES)}), "<em>x</em> & $"
    words = dict.fromkeys(["title", "author", "conclusion", "code"], typed)
    for result in (pg.pca(table), pg.pcoa(pg.distances(table))):
        page = report(result, table=table, **words)
        assert not page.select("b, i, u, em, r, a")
        assert list(rows_of(page, "correlations")) == NAMES
        assert page.h1.text == page.pre.text == page.select_one("#conclusion p").text == typed


@pytest.mark.parametrize(
    ("shape", "table", "shown"), [((60_000, 20), "scores", 10), ((30, 3000), "correlations", 60)]
)
def test_a_large_table_gives_a_small_report(report, shape, table, shown):
    page = report(pg.pca(simulated(*shape)), kept=2)
    assert len(str(page)) < 600_000 and len(rows_of(page, table)) == shown
    caption = page.select_one(f"[data-id={table}] caption").text
    assert re.findall(r"\d[\d,]*", caption) == [str(shown), f"{max(shape):,}"]


# The workbook


def test_the_workbook_holds_every_table_in_full_precision(tmp_path):
    table = pg.datasets.newborns().assign(twice=lambda t: 2 * t.x1)
    fit = pg.pca(table, profile="twice", supplementary=[9])
    book = sheets(pg.save_workbook(fit, tmp_path / "a.xlsx"))
    tables = [n for n in dir(fit) if isinstance(getattr(fit, n), pd.DataFrame)]
    assert len(tables) >= 10
    for name in tables:
        assert_close(book[name], getattr(fit, name), 1e-14)
    R = np.corrcoef(table.iloc[:8, :4].T)
    assert_close(book["correlation_matrix"], R)
    assert_close(book["eigenvalues"].iloc[:, 0], np.linalg.eigvalsh(R)[::-1])
    assert {"about", "retention", "communalities", "partial_correlations"} < set(book)


def test_in_english_a_sheet_has_the_name_of_its_result():
    assert [name.replace(" ", "_") for name in workbook.SHEETS.values()] == list(workbook.SHEETS)


def test_the_workbook_of_a_pcoa(tmp_path):
    book = sheets(pg.save_workbook(o := pg.pcoa(STAR), tmp_path / "a.xlsx"))
    assert_close(book["eigenvalues"].iloc[:, 0], [2, 2, 0, -0.25])
    first = book["eigenvalues"].iloc[0]
    assert_close(
        first[[f"{o.share_label(over)} %" for over in ("positive", "trace")]], [50, 160 / 3]
    )
    path = pg.save_workbook(pg.pcoa(pg.distances(XY)), tmp_path / "b.xlsx", kept=1, table=XY)
    book = sheets(path)
    assert_close_up_to_signs(book["coordinates"], (XY.x + XY.y - 6).to_frame() / 2**0.5)
    assert_close(book["correlations"].abs(), [[0.9**0.5]] * 2)


def test_names_stay_text_in_the_workbook(tmp_path):
    path = pg.save_workbook(pg.pca(named_table()), tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(path)[_(workbook.SHEETS["correlation_matrix"])]
    for cells in (sheet["A"][1:], sheet[1][1:]):
        assert [(c.value, c.data_type) for c in cells] == [(name, "s") for name in NAMES]
        assert {c.number_format for c in cells} == {"@"}
    with zipfile.ZipFile(path) as archive:
        xml = b"".join(archive.read(n) for n in archive.namelist() if "worksheets/" in n)
    assert not re.search(rb"<f\b", xml) and b"hyperlink" not in xml


def test_what_a_workbook_cannot_hold_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "a.xlsx"
    with refused("sheet-too-long", "1,048,576", "to_csv"):
        pg.save_workbook(pg.pca(simulated(1_048_576, 2)), path)
    with refused("cell-too-long", "32,768", "32,767"):
        pg.save_workbook(pg.pca(XY.rename(index={0: "x" * 32_768})), path)
    monkeypatch.setattr(workbook, "MAX_NUMBERS", 60)  # T has 27 for each component
    with refused("workbook-too-large", "kept=2 "):
        pg.save_workbook(pg.pca(T), path)
    assert not list(tmp_path.iterdir())
    assert pg.save_workbook(pg.pca(T), path, kept=2).exists()


# Worked steps


def every_kind_of_result():
    table = named_table([*NAMES, "a very long name, " * 3 + "x" * 90])
    table = table.assign(group=["#1", "~^"] * (len(table) // 2))
    fit = pg.pca(table, profile=["007"], supplementary=table.index[:1])
    d, kmo, rules = pg.distances(table, "manhattan"), pg.kmo(fit), pg.retention(fit)
    o, fa = pg.pcoa(d), pg.factor_analysis(pg.datasets.harman74(), 4)
    checks = pg.check_properties(fit)
    owners = [fit, fit.moments, kmo, o, fa, rules, checks, pg.biplot_coordinates(fit)]
    owners += [pg.bootstrap(fit, draws=99), pg.permanova(d, table["group"], draws=99)]
    yield from [*owners, d, *rules, *checks, pg.bartlett(fit), pg.anderson(fit, 2)]
    yield from [fit.reconstruct(2), fit.communalities(2), pg.conventions(fit), o.explained()]
    yield from [o.correlations(table), pg.pcoa(d, "lingoes"), pg.pcoa(d, "cailliez")]
    for kind, name in EXPLAINERS:
        for owner in owners:
            if name and isinstance(owner, kind) and origin(getattr(owner, name, None)):
                yield getattr(owner, name)


@pytest.fixture(scope="module")
def all_steps():
    results = list(every_kind_of_result())
    used = {find(*(origin(result) or (result, ""))[:2]) for result in results}
    # The exercises add an explainer of their own, but only once some test has imported them.
    wanted = {f for f in EXPLAINERS.values() if f.__module__.startswith("pedagogy.steps")}
    assert used >= wanted, "add the new kind of result to every_kind_of_result"
    explained = [pg.explain(result) for result in results]
    explained += [pg.explain(x, exact=True) for x in (pg.pca(T, "covariance"), pg.pcoa(STAR), T)]
    explained.append(pg.explain(results[0].scores, (results[0].scores.index[9], "CP2")))
    return Steps(step for steps in explained for step in steps)


def test_markdown_is_what_the_notebook_shows(tmp_path):
    steps = pg.explain(pg.pca(named_table()))
    text = pg.save_steps(steps, tmp_path / "a.md", title="<b>").read_text(encoding="utf-8")
    assert text == f"# &#60;b&#62;\n\n{steps.to_markdown()}\n" and "<b>" not in text
    assert (
        pg.save_steps(steps[1], tmp_path / "b.md")
        .read_text("utf-8")
        .startswith(f"**{steps[1].heading}")
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("a&b_$ 5% #", r"a\&b\_\$ 5\% \#"),
        ("a--b", r"a-\kern0pt -b"),
        ("Nin\u0303a\n\nX̃", r"Niña \ensuremath{\tilde{\mbox{X}}}"),
        ("cos² 中\x00", r"cos\textsuperscript{2} \glyph{4E2D}{中}\codepoint{0000}"),
    ],
)
def test_text_is_escaped_for_latex(typed, written):
    assert tex_text(typed) == written


def test_latex_is_a_whole_balanced_document(tmp_path, all_steps):
    text = pg.save_steps(all_steps, tmp_path / "a.tex").read_text(encoding="utf-8")
    body = text.partition(r"\begin{document}")[2]
    assert body.count(r"\subsection*") == len(all_steps) and body.endswith("\\end{document}\n")
    bare = body.replace("\\\\", "")
    for escaped in (r"\{", r"\}", r"\$", r"\%", r"\#"):
        bare = bare.replace(escaped, "")
    assert bare.count("{") == bare.count("}") and bare.count("$") % 2 == 0
    assert "%" not in bare and "#" not in bare


@pytest.mark.parametrize("engine", ["pdflatex", "xelatex"])
def test_latex_compiles(tmp_path, all_steps, engine):
    if not shutil.which(engine):
        pytest.skip(f"compiling the steps needs `{engine}` on PATH")
    pg.save_steps(all_steps, tmp_path / "a.tex", title=" ".join(NAMES))
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / "a.log").read_text(errors="replace")
    assert done.returncode == 0, log[-1500:]
    assert "Missing character" not in log and "Overfull" not in log
    assert (tmp_path / "a.pdf").stat().st_size > 50_000


# The lesson


def test_the_bundled_file_is_the_penguins():
    table = pg.read_table(lessons.CHECKOUT / "data" / "penguins_messy.csv")
    assert pg.moments(table, missing="drop").roles.summaries.tolist() == ["Mean"]
    np.testing.assert_array_equal(
        table.iloc[:-1, -4:], pg.datasets.penguins().select_dtypes("number")
    )
    assert table["species"].nunique() == 3


@pytest.mark.parametrize("data", ["usarrests", "meadow"])  # the meadow is too wide for KMO
def test_the_lesson_runs_on_another_file_and_leaves_nothing(tmp_path, monkeypatch, data):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pg, "show_decimals", lambda _: None)  # it would outlast this test
    monkeypatch.setattr(pg, "set_language", lambda _: None)  # it would undo --pseudo
    getattr(pg.datasets, data)().to_csv("mine.csv", sep=";", decimal=",")
    cells = nbformat.read(lessons.CHECKOUT / "14_your_own_data.ipynb", 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert code.count("data/penguins_messy.csv") == 1
    exec(code.replace("data/penguins_messy.csv", "mine.csv"), scope := {})
    assert scope["fit"].spread.p == getattr(pg.datasets, data)().shape[1]
    assert [path.exists() for path in scope["saved"]] == [True] * 3
    scope["rehearsal"].cleanup()
    assert list(Path().iterdir()) == [Path("mine.csv")]
