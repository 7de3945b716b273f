"""The course as web pages."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from support import refused

from pedagogy.cli import main
from pedagogy.course import lessons
from pedagogy.course.markup import to_html
from pedagogy.course.site import export


def parse(html):
    return BeautifulSoup(html, "html.parser")


def read(path):
    return parse(path.read_text(encoding="utf-8"))


@pytest.fixture
def course(tmp_path):
    outputs = [
        v4.new_output("stream", text="<b>printed</b>"),
        v4.new_output("display_data", {"text/markdown": "A step: $x^2$", "text/plain": "plain"}),
        v4.new_output(
            "display_data",
            {"image/png": "AAAA", "text/plain": "plain"},
            metadata={"image/png": {"alt": 'A "cloud" <of> points', "width": 640, "height": 380}},
        ),
    ]
    first = [
        v4.new_markdown_cell("# One\n[on](01_two.ipynb#A-part) [away](https://a.test/01_b.ipynb)"),
        v4.new_markdown_cell("Secret", metadata={"slideshow": {"slide_type": "notes"}}),
        v4.new_markdown_cell("For readers", metadata={"slideshow": {"slide_type": "skip"}}),
        v4.new_code_cell("a < b", outputs=outputs),
    ]
    second = [v4.new_markdown_cell("# Two\n## A part")]
    (tmp_path / "course").mkdir()
    for name, cells in {"00_one": first, "01_two": second}.items():
        nbformat.write(v4.new_notebook(cells=cells), tmp_path / f"course/{name}.ipynb")
    return tmp_path / "course"


def test_pages_are_linked(course, tmp_path):
    index = read(export(course, tmp_path / "site"))
    one, two = read(tmp_path / "site/00_one.html"), read(tmp_path / "site/01_two.html")
    links = {link.text: link["href"] for link in index.select("li a") + one.select("main a")}
    assert links == {
        "One": "00_one.html",
        "Two": "01_two.html",
        "on": "01_two.html#A-part",
        "away": "https://a.test/01_b.ipynb",
    }
    assert two.h2["id"] == "A-part"
    assert one.find(rel="next")["href"] == "01_two.html" and not one.find(rel="prev")
    assert two.find(rel="prev")["href"] == "00_one.html" and not two.find(rel="next")


def test_page_shows_outputs_but_not_notes(course, tmp_path):
    page = read(export(course, tmp_path / "site").with_name("00_one.html"))
    for text in ("For readers", "a < b", "<b>printed</b>", "A step"):
        assert text in page.text
    assert "Secret" not in str(page) and "plain" not in page.text
    assert page.img["alt"] == 'A "cloud" <of> points'
    assert page.select_one(".output math msup").text == "x2"


def test_a_picture_keeps_its_stored_width_and_may_shrink_in_proportion(course, tmp_path):
    page = read(export(course, tmp_path / "site").with_name("00_one.html"))
    assert page.img["width"] == "640" and not page.img.has_attr("height")


def test_nothing_is_overwritten_unasked(course, tmp_path):
    mine = tmp_path / "site/01_two.html"
    mine.parent.mkdir()
    mine.write_text("mine")
    with refused("file-exists", mine, "--overwrite"):
        export(course, mine.parent)
    assert list(mine.parent.iterdir()) == [mine] and mine.read_text() == "mine"
    export(course, mine.parent, overwrite=True)
    assert read(mine).h1.text == "Two"


@pytest.mark.parametrize(
    "text, formulas",
    [
        ("$a_1 * b$ and $c_2 * d$", 2),
        ("| h |\n|---|\n| $|x|$ |", 1),
        ("<details><summary>$x$</summary>\n\n$$y$$\n</details>", 2),
        (r"\begin{align}a &= b \\ c &= d\end{align}", 1),
        ("`$x$` and\n```\n$y$\n```", 0),
        (r"\$5 or \$6", 0),
        ("$5\n\nor $6", 0),
    ],
)
def test_formulas_are_told_from_text(text, formulas):
    page = parse(to_html(text))
    assert len(page.select("math")) == formulas and not page.em


def test_row_spacing_is_not_printed():
    assert parse(to_html(r"$$\begin{matrix}1 \\[0.6em] 2\end{matrix}$$")).text.strip() == "12"


def test_text_in_a_formula_stays_text():
    assert not parse(to_html(r"$\text{<script>x</script>}$")).script


def test_a_bad_formula_is_reported_with_its_lesson(course, tmp_path):
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(r"$\lamda$")])
    nbformat.write(notebook, course / "02_three.ipynb")
    with refused("bad-formula", "02_three.ipynb", r"\lamda"):
        export(course, tmp_path / "site")


def test_the_whole_course_exports(tmp_path):
    main(["html", str(tmp_path)])
    pages = sorted(tmp_path.glob("[0-9]*.html"))
    assert (
        [page.stem for page in pages] == [p.stem for p in lessons.lessons(lessons.source())] != []
    )
    for page in map(read, pages):
        assert all(image["alt"] for image in page.select("img"))
        assert not page.script and not page.find("summary", string="Speaker notes")
        for link in page.select("a[href]:not([href^=http])"):
            assert (tmp_path / link["href"].partition("#")[0]).exists(), link
