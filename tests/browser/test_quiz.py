"""Exercises answered on a web page, against the checker that notebooks use."""

import itertools
import json
from fractions import Fraction

import numpy as np
import pytest
from playwright.sync_api import expect

from pedagogy.course import quiz
from pedagogy.exercises import catalogue
from pedagogy.exercises.intervals import accepted
from pedagogy.exercises.key import floats

EXERCISES = {n: e for k in catalogue.lessons() for n, e in catalogue.of_lesson(k).items()}
CHOICES = [e for e in EXERCISES.values() if isinstance(e.answer, str | set)]
NUMERIC = [e for e in EXERCISES.values() if e not in CHOICES and not callable(e.answer)]
NOT_NUMBERS = [
    *["", " ", "...", "abc", "1/0", "0/0", "1/", "/2", "1/2/3", "--1", "1 2", "1,2,3", "1.2.3"],
    *["%", "5%%", "0x10", "Infinity", "nan", "1e400", "1e100", "<b>1</b>", "√2", "2x", "-", ","],
]
# Submits each answer, and gives the reply's id and the boxes that are marked.
ANSWER_ALL = """([name, answers]) => {
  const form = document.querySelector(`[data-exercise="${name}"] form`);
  const inputs = [...form.querySelectorAll("input")];
  return JSON.stringify(JSON.parse(answers).map((answer) => {
    inputs.forEach((input, i) => {
      if (input.type === "text") input.value = answer[i];
      else input.checked = answer.includes(input.value);
    });
    form.dispatchEvent(new Event("submit"));
    const marked = inputs.flatMap((input, i) => (input.ariaInvalid === "true" ? [i] : []));
    return [form.querySelector(".pg-reply").dataset.id, marked];
  }));
}"""


def write_page(path, names):
    (script,), (style,) = quiz.SCRIPTS, quiz.STYLES
    body = "".join(quiz.exercise_html(name, notebook="lesson.ipynb") for name in names)
    path.write_text(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Exercises</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="stylesheet" href="{style.as_uri()}"><script src="{script.as_uri()}"></script>'
        "<script>solved = []; addEventListener('pg-solved', e => solved.push(e.detail.name))"
        f"</script><main><h1>Exercises</h1>{body}</main></html>",
        "utf-8",
    )
    return path.as_uri()


@pytest.fixture(scope="module")
def every(browser, tmp_path_factory):
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.goto(write_page(tmp_path_factory.mktemp("quiz") / "all.html", EXERCISES))
        yield page


def on_page(page, exercise, answers):
    return json.loads(page.evaluate(ANSWER_ALL, [exercise.name, json.dumps(answers)]))


def spelt(x, rng):
    """A number as somebody might type it."""
    ratio = Fraction(x).limit_denominator(40)
    forms = [
        *[f"{x:.4g}".replace(".", ",").replace("-", "−"), f" {x:+.3f} ", f"{100 * x:.3g} %"],
        *[f"{ratio}", f"{ratio}".replace("/", " / ").replace("-", "– "), f"{x:.2E}", f"{x:.1f}°"],
    ]
    return forms[rng.integers(len(forms))]


def numeric_answers(exercise, rng):
    right = floats(exercise.answer)
    known = [x for x in map(floats, exercise.mistakes.values()) if x.shape == right.shape]
    flipped = right * np.resize([1, -1], right.shape[-1:])
    slips = [-right, flipped, right * 100, right / 100, right * 3, right.T, np.flip(right)]
    for x in [right, *known, *slips, right * 0]:
        for digits in (1, 2, 17):
            yield [f"{v:.{digits}g}" for v in x.flat]
        yield [spelt(v, rng) for v in x.flat]
    for x in [right] * 12 + known + slips:
        # One entry strays by about its last digit, or by about the slack.
        typed, digits, i = [f"{v:.6g}" for v in x.flat], rng.integers(1, 9), rng.integers(x.size)
        stray = rng.choice([10.0**-digits * 5, 1e-3, 2e-3]) * rng.uniform(-1.5, 1.5)
        typed[i] = f"{x.flat[i] * (1 + stray) or stray:.{digits}g}"
        yield typed
    for text in rng.choice(NOT_NUMBERS, 4):
        yield [*map(str, right.flat[1:]), str(text)]


def edge_answers(exercise, rng):
    """The ends of the intervals that the page was given, and a hair to either side."""
    right = floats(exercise.answer)
    for digits, slack in [(3, 0), (2, exercise.slack), (1, exercise.slack)]:
        i = rng.integers(right.size)
        for end in np.ravel(accepted(right, digits, slack)[i]):
            for text in (f"{end:.7g}", str(end * (1 - 1e-10)), str(end * (1 + 1e-10))):
                yield [text if j == i else str(v) for j, v in enumerate(right.flat)]


def test_the_page_and_the_notebook_agree_on_numbers(every):
    rng, found = np.random.default_rng(0), set()
    for exercise in NUMERIC:
        shape = floats(exercise.answer).shape
        answers = [*numeric_answers(exercise, rng), *edge_answers(exercise, rng)]
        ids = [exercise.check(np.reshape(answer, shape or 1).tolist()).id for answer in answers]
        replies = on_page(every, exercise, answers)
        differing = [(a, i, r) for a, i, r in zip(answers, ids, replies, strict=True) if i != r[0]]
        assert differing == [], exercise.name
        named = {d.id for d, wrong in exercise.diagnoses() if floats(wrong).shape == shape}
        assert named | {"right"} <= set(ids), exercise.name
        found |= set(ids)
    assert found >= {
        *["unanswered", "unreadable", "more-digits", "transposed", "percentage"],
        *["wrong-sign", "wrong-order", "wrong-scale", "wrong-value"],
    }


def test_the_page_and_the_notebook_agree_on_choices(every):
    for exercise in CHOICES:
        options = exercise.choices()
        most = 1 if isinstance(exercise.answer, str) else 3 if len(options) > 8 else len(options)
        answers = [c for n in range(most + 1) for c in itertools.combinations(options, n)]
        ids = [exercise.check(list(answer)).id for answer in answers]
        assert [id for id, _ in on_page(every, exercise, answers)] == ids, exercise.name
        assert ids.count("right") == 1 and {d.id for d, _ in exercise.diagnoses()} <= set(ids)


def test_the_entries_to_check_are_marked(every):
    exercise = EXERCISES["04-eigenvectors"]
    answers = [["-0.316", "0.949", "-0.949", "0.7"], ["0.316", "x", "0.949", "-0.316"]]
    assert on_page(every, exercise, answers) == [["wrong-value", [3]], ["unreadable", [1]]]


def test_every_exercise_fits_a_phone_when_unfolded(every):
    every.evaluate("document.querySelectorAll('details').forEach(fold => { fold.open = true; })")
    assert every.locator("form:visible").count() == len(EXERCISES)
    assert every.evaluate("document.documentElement.scrollWidth") <= 390


def test_no_reply_speaks_of_python_calls(every):
    scripts = every.locator(".pg-exercise script").all_text_contents()
    assert len(scripts) == len(CHOICES) + len(NUMERIC)
    assert not any("pg.exercises" in script or ".hint(" in script for script in scripts)


SOME = ["00-warm-up", "05-map", "03-divisor", "05-own-pca"]


@pytest.fixture(scope="module")
def some(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("quiz") / "some.html", SOME)


def test_answers_are_given_by_keyboard_and_kept(browser, some):
    with browser.new_page() as page:
        page.goto(some)
        reply, keyboard = page.get_by_role("status").first, page.keyboard
        for text in ("−3", "-1,0", "8/2"):
            keyboard.press("Tab")
            keyboard.type(text)
        keyboard.press("Enter")
        expect(reply).to_have_attribute("data-id", "right")
        page.locator("[data-exercise='05-map'] input").first.press("Space")
        page.locator("[data-exercise='05-own-pca'] input").press("Space")
        assert page.evaluate("solved") == ["00-warm-up", "05-own-pca"]

        page.reload()
        expect(reply).to_have_attribute("data-id", "right")
        expect(page.get_by_role("textbox").last).to_have_value("8/2")
        expect(page.locator("input:checked")).to_have_count(2)
        expect(page.get_by_role("status").nth(1)).to_be_empty()  # ticked, and never checked
        page.get_by_role("textbox").last.fill("5")
        expect(reply).to_be_empty()


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })",
        "localStorage['pg-answer:03-divisor'] = '{'",
        "localStorage['pg-answer:03-divisor'] = JSON.stringify({ answer: [true], judged: true })",
    ],
    ids=["refused", "garbled", "of-another-edition"],
)
def test_an_exercise_works_whatever_its_storage_does(browser, some, storage):
    with browser.new_page() as page:
        page.add_init_script(storage)
        page.goto(some)
        expect(page.locator("input:checked")).to_have_count(0)
        page.get_by_role("radio", name="b").check()
        page.locator("[data-exercise='03-divisor'] button").click()
        assert page.evaluate("solved") == ["03-divisor"]


def test_a_phone_gets_the_keys_that_its_number_pad_lacks(browser, some):
    with browser.new_page(has_touch=True, is_mobile=True) as page:
        page.goto(some)
        box = page.get_by_role("textbox").nth(1)
        box.tap()
        for digit, key in ("2", "/"), ("2", "-"):
            page.keyboard.type(digit)
            page.locator(f"[data-key='{key}']").tap()
        expect(box).to_have_value("-2/2")
        expect(box).to_be_focused()
        page.locator("[data-key='-']").tap()
        expect(box).to_have_value("2/2")


def test_without_scripts_the_hints_unfold_one_by_one_and_then_the_solution(browser, some):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(some)
        expect(page.locator("form:visible")).to_have_count(0)
        exercise = page.locator("[data-exercise='05-own-pca']")
        for shown in range(1, len(EXERCISES["05-own-pca"].hints) + 2):
            expect(exercise.locator("pre")).to_be_hidden()
            expect(exercise.locator("summary:visible")).to_have_count(shown)
            exercise.locator("summary:visible").last.click()
        assert "def pca(X):" in exercise.locator("pre").inner_text()
        expect(exercise.locator("a[download]")).to_have_attribute("href", "lesson.ipynb")
