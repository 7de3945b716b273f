"""Finding an exercise by its name, which starts with the number of its lesson."""

import pkgutil
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from pedagogy.errors import DataError
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.notes import Feedback, Note
from pedagogy.locale import _
from pedagogy.wording import listing


def lessons() -> list[str]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent / "lessons")])
    return sorted(module.name.removeprefix("lesson") for module in modules)


def of_lesson(number: str) -> dict[str, Exercise]:
    """A lesson's exercises. Their answers are computed once, when its module is first imported."""
    module = import_module(f"pedagogy.exercises.lessons.lesson{number}")
    return {x.name: x for x in vars(module).values() if isinstance(x, Exercise)}


def find(name: str) -> Exercise:
    number = name[:2]
    known = of_lesson(number) if number in lessons() else {}
    if name in known:
        return known[name]
    if known:
        text = _("There is no exercise {name!r}. Lesson {number} has {names}.")
    else:
        text = _("There is no exercise {name!r}. Names look like {names}.")
    names = listing(known or ["03-by-hand"], most=9)
    raise DataError(text.format(name=name, number=number, names=names), id="unknown-exercise")


def looks_like_name(x: Any) -> bool:
    return isinstance(x, str) and bool(re.match(r"\d\d-[a-z]", x))


def check(name: str, answer: Any = None, *more: Any) -> Feedback:
    """Say whether an answer is right and, if it is not, what went wrong.

    `more` takes the rest of an answer typed without brackets, such as `18, 8` or `0,92`.
    """
    if not isinstance(name, str) or looks_like_name(answer) and not looks_like_name(name):
        text = _("The name goes first, in quotes, as in {call}.")
        call = 'pg.exercises.check("03-by-hand", answer)'
        raise DataError(text.format(call=call), id="name-first")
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
        text = _('Give only the name of the exercise, in quotes, such as "03-by-hand".')
        raise DataError(text, id="name-alone")
    return find(name)
