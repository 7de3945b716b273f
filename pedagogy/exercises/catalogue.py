"""Finding an exercise by its name, which starts with the number of its lesson."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pedagogy.errors import DataError
from pedagogy.exercises.checker import Exercise, Feedback, Note
from pedagogy.wording import listing

NAME_FIRST = 'The name goes first, in quotes, as in pg.exercises.check("03-by-hand", answer).'
NAME_ALONE = 'Give only the name of the exercise, in quotes, such as "03-by-hand".'


def lessons() -> list[str]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent / "lessons")])
    return sorted(m.name.removeprefix("lesson") for m in modules if m.name.startswith("lesson"))


@cache
def of_lesson(number: str) -> dict[str, Exercise]:
    """A lesson's exercises. Their answers are computed here, on first use."""
    module = import_module(f"pedagogy.exercises.lessons.lesson{number}")
    return {exercise.name: exercise for exercise in module.exercises()}


def find(name: str) -> Exercise:
    number = name[:2]
    candidates = of_lesson(number) if number in lessons() else {}
    if name not in candidates:
        known = f"Lesson {number} has {listing(candidates, most=9)}." if candidates else ""
        raise DataError(f"There is no exercise {name!r}. {known or 'Names look like 03-by-hand.'}")
    return candidates[name]


def looks_like_name(x: Any) -> bool:
    return isinstance(x, str) and bool(re.match(r"\d\d-[a-z]", x))


def check(name: str, answer: Any = None, *more: Any) -> Feedback:
    """Say whether an answer is right and, if it is not, what went wrong.

    `more` takes the rest of an answer typed without brackets, such as `18, 8` or `0,92`.
    """
    if not isinstance(name, str) or looks_like_name(answer) and not looks_like_name(name):
        raise DataError(NAME_FIRST)
    return find(name).check((answer, *more) if more else answer)


def hint(name: str, *stray: object) -> Note:
    """A nudge, with stronger ones folded under it."""
    return find_alone(name, stray).hint()


def solution(name: str, *stray: object) -> Note:
    """The hints, then the worked solution."""
    return find_alone(name, stray).solution()


def find_alone(name: str, stray: tuple[object, ...]) -> Exercise:
    """Refuse the answer that is left over when a call to `check` is edited into another."""
    if stray or not isinstance(name, str):
        raise DataError(NAME_ALONE)
    return find(name)
