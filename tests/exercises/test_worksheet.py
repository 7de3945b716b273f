"""What a worksheet and its key say. tests/browser/test_printing.py puts them on paper."""

import pytest
from bs4 import BeautifulSoup

import pedagogy as pg
from pedagogy.cli import main
from pedagogy.course.worksheet import answer_latex
from pedagogy.exercises.problems import KINDS

from .test_problems import solve_covariance


def made(folder, options):
    main(["worksheet", str(folder), *options.split()])
    names = ("worksheet.html", "answer-key.html")
    return [BeautifulSoup((folder / name).read_text("utf-8"), "html.parser") for name in names]


def question(item):
    return item.p.contents[0].strip(), item.math.text


def test_each_student_gets_other_problems_and_the_key_matches(tmp_path):
    sheet, key = made(tmp_path, "--students 12")
    questions = [question(item) for item in sheet.select("li")]
    assert len(sheet.select("section")) == 12 and len(set(questions)) == 12 * len(KINDS)
    assert not sheet.select(".answers, small") and "$" not in sheet.text + key.text
    assert [question(item) for item in key.select("li")] == questions
    assert [ol["start"] for ol in sheet.section.select("ol")] == ["1", "3", "4", "6", "8"]
    first = key.select_one("li")
    S = solve_covariance(eval(first.small.text))[1]
    shown = first.select(".answers div math")[1].select("mtd")
    assert [int(cell.text.replace("−", "-")) for cell in shown] == list(S.flat)


def test_a_worked_key_has_every_step_and_no_raw_formula(tmp_path):
    items = made(tmp_path, "--students 1 --worked")[1].select("li")
    assert len(items) == len(KINDS)
    for item in items:
        headings = [step.heading for step in pg.explain(eval(item.small.text))]
        assert [h.text for h in item.select("h2")] == headings and "$" not in item.text
        assert all(len(step.select("h2 + div > *")) == 2 for step in item.select(".step"))


@pytest.mark.parametrize(
    "kind, seed, part, pieces",
    [
        ("kmo", 3, 1, [r"\frac{25}{34} \approx 0.735"]),
        ("kmo", 3, 0, [r"- \frac{2}{5} &", r"\right) = \left(", "-0.4 &"]),
        ("eigen3", 3, 1, [r"\frac{\sqrt{6}}{3}", r"\right) \approx \left(", "0.816"]),
    ],
)
def test_the_key_gives_exact_forms_beside_decimals(kind, seed, part, pieces):
    latex = answer_latex(pg.exercises.problem(kind, seed).parts[part])
    assert all(piece in latex for piece in pieces)


def test_whole_answers_are_written_once():
    assert answer_latex(pg.exercises.problem("eigen2", 3).parts[0]).count("28") == 1


@pytest.mark.parametrize("kinds, pages", [("kmo", 2), ("kmo eigen3", 2), ("kmo eigen3 kmo kmo", 4)])
def test_no_leaf_printed_on_both_sides_holds_two_versions(tmp_path, kinds, pages):
    sheet = made(tmp_path, f"--students 2 --duplex --kinds {kinds}")[0]
    assert [len(version.select("header")) for version in sheet.select("section")] == [pages] * 2


def test_a_worksheet_never_overwrites_unasked(tmp_path):
    (tmp_path / "answer-key.html").write_text("mine")
    arguments = ["worksheet", str(tmp_path), "--students", "1", "--kinds", "kmo"]
    with pytest.raises(SystemExit, match="answer-key.html"):
        main(arguments)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    main([*arguments, "--overwrite"])
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("options", ["--students 0", "--students 2 --kinds eigen"])
def test_a_bad_worksheet_request_says_why(tmp_path, options):
    with pytest.raises(SystemExit, match="pedagogy: "):
        main(["worksheet", str(tmp_path), *options.split()])
