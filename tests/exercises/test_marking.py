"""Over every numeric exercise and kind of problem: right roundings pass, and nothing else does.

Roundings are made here by formatting the exact values, as a calculator would show them.
"""

import re
from functools import cache

import numpy as np
import pytest
from support import said

import pedagogy as pg
from pedagogy.exercises import catalogue
from pedagogy.exercises.problems import KINDS

SEEDS = range(12)
# Two to four significant digits, and two to four decimals.
FORMATS = [".1e", ".2e", ".3e", ".2f", ".3f", ".4f"]
each_source = pytest.mark.parametrize("source", [*catalogue.lessons(), *KINDS])


@cache
def numeric(source):
    """Each numeric exercise of a lesson, or part of a kind of problem, with its right answer."""
    if source in KINDS:
        found = [part for seed in SEEDS for part in pg.exercises.problem(source, seed).parts]
    else:
        found = [e for e in catalogue.of_lesson(source).values() if not callable(e.answer)]
    return [(e, floats(e.answer)) for e in found if not isinstance(e.answer, str | set)]


def floats(x):
    return np.array(x, dtype=float).squeeze()


def pointed_out(verdict):
    """The numbers in the sentence that says which entries to check."""
    return [int(n) for n in re.findall(r"\d+", said(verdict.sentences).get("where", ""))]


def is_named(verdict):
    return verdict.id.startswith("mistake-")


def rounded(x, formats):
    pairs = zip(x.flat, np.broadcast_to(formats, x.shape).flat, strict=True)
    return np.reshape([float(format(value, spec)) for value, spec in pairs], x.shape)


def roundings(x, rng):
    """Each format for all entries at once, and then formats drawn for each entry on its own."""
    # Two decimals would leave a lone 0.058 with one digit.
    formats = [spec for spec in FORMATS if spec != ".2f" or np.abs(x).max() >= 0.1]
    mixed = [rng.choice(formats, x.shape) for _ in range(4 if x.ndim else 0)]
    found = (rounded(x, spec) for spec in [*formats, *mixed])
    return {given.tobytes(): given for given in found}.values()  # whole numbers round alike


def could_come_from(given, x):
    """Whether each entry is some rounding of the same entry of x."""
    if given.shape != x.shape:
        return False
    return np.any([rounded(x, spec) == given for spec in FORMATS], axis=0).all()


@each_source
def test_every_right_rounding_passes_unless_a_mistake_shares_it(source):
    rng = np.random.default_rng(0)
    for exercise, right in numeric(source):
        for given in roundings(right, rng):
            verdict = exercise.check(given.tolist())
            if not verdict.correct:
                assert verdict.id == "more-digits", (exercise.name, given)
                assert any(could_come_from(given, floats(x)) for x in exercise.mistakes.values())
        assert exercise.check(right.round(3)).correct, exercise.name


@each_source
def test_no_rounding_of_a_named_mistake_passes_or_gets_another_diagnosis(source):
    rng = np.random.default_rng(1)
    for exercise, right in numeric(source):
        for diagnosis, wrong in exercise.diagnoses():
            for given in roundings(floats(wrong), rng):
                if np.array_equal(given, right.round(3)):
                    continue  # as a notebook prints the right answer: 0.920 arrives as 0.92
                verdict = exercise.check(given)
                assert not verdict.correct, (exercise.name, diagnosis, given)
                assert verdict.id == diagnosis.id or not is_named(verdict), (exercise.name, given)


def spoilings(x):
    """Wrong values: a little off, far off, and the nearest whole number if that is far enough."""
    step = 0.07 * abs(x) + 0.02
    values = [x + step, x - step, 3 * x + 50, 0, round(x)]
    return sorted({round(value, 3) for value in values if abs(value - x) > 0.99 * step})


@each_source
def test_one_spoiled_entry_fails_and_is_pointed_out(source):
    for exercise, right in numeric(source):
        for place in np.ndindex(right.shape):
            for value in spoilings(right[place]):
                given = np.array(right.round(3))
                given[place] = value
                if exercise.signs != "fixed" and abs(value + right[place]) < 0.01:
                    continue  # a column's only entry that is not 0 may be negated
                verdict = exercise.check(given)
                assert not verdict.correct, (exercise.name, given)
                if place and not is_named(verdict):
                    assert pointed_out(verdict) == [i + 1 for i in place], (exercise.name, given)


@each_source
def test_decimal_commas_in_text_pass_and_unquoted_ones_are_never_misjudged(source):
    for exercise, right in numeric(source):
        rows = [
            [f"{x:z.4g}".replace(".", ",") for x in row] for row in np.atleast_2d(right.round(9))
        ]
        for separator in (" ", "; ", ", "):
            text = "\n".join(separator.join(row) for row in rows).replace("-", "−")
            assert exercise.check(text).correct, (exercise.name, text)
        pieces = [[int(piece) for x in row for piece in x.split(",")] for row in rows]
        verdict = exercise.check(pieces if right.ndim == 2 else pieces[0])
        assert verdict.correct or "use-points" in said(verdict.sentences), (exercise.name, pieces)
        assert not is_named(verdict)


def test_the_identity_is_not_a_rounding_of_tilted_eigenvectors():
    for seed in range(100):
        verdict = pg.exercises.problem("eigen2", seed).parts[1].check(np.eye(2))
        assert not verdict.correct and verdict.id != "more-digits", seed


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("04-power", [0.934, 0.339, 0.047, 0.1]),
        ("08-anderson", [500, 120, 40]),
        ("14-soils", 0.749),
        ("06-kilos", 0.920),
        ("06-kilos", np.float32(0.92)),
        # Rounded along the way:
        ("09-by-hand", [0.33, 0.25 / (0.25 + 0.33**2)]),
        ("01-residual", (11.18**2 - 10**2) ** 0.5),
        ("04-eigenvectors", np.array([[1, 3], [3, -1]]) / 3.16),
    ],
)
def test_right_answers(name, given):
    assert pg.exercises.check(name, given).correct


@pytest.mark.parametrize(
    ("name", "given", "id", "places"),
    [
        ("13-by-hand", [17, 15, 1, 1], "wrong-value", [3]),
        ("13-by-hand", [20, 15, 0.548, 0], "wrong-value", [1, 4]),
        ("13-by-hand", [17, 15, 0.5, 1], "more-digits", [3]),
        ("13-lingoes", [0, 11], "wrong-value", [1]),
        ("13-lingoes", [0.474, 11.01], "wrong-value", [2]),
        ("08-by-hand", [3.001, 2, 1], "wrong-value", [1]),
        ("02-centre", [[-2, -20], [-1, 11], [4, 10]], "wrong-value", [2, 2, 2]),
        ("02-centre", [[-2, -21], [-1, 11], [4, 10]], "wrong-value", [3, 1, 2]),
        ("14-soils", 0.75, "more-digits", []),
        ("14-soils", 0.751, "mistake-2", []),
        ("06-kilos", 0.919, "mistake-3", []),
        ("01-best-line", 12, "wrong-value", []),  # two mistakes, 12.3 and 11.9, round to it
    ],
)
def test_wrong_answers(name, given, id, places):
    verdict = pg.exercises.check(name, given)
    assert not verdict.correct
    assert (verdict.id, pointed_out(verdict)) == (id, places)
