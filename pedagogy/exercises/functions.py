"""An exercise whose answer is a function, which is tried on tables that the student has not seen.

Give the right function as the answer, and a wrong function for each mistake that has a name:

>>> def own_scores(X, centre=True):
...     Xc = X - X.mean(axis=0) if centre else X
...     u = np.linalg.eigh(Xc.T @ Xc)[1]
...     return u, Xc @ u
>>> exercise = FunctionExercise(
...     "00-own-scores",
...     own_scores,
...     hints=["Centre first."],
...     trials=[(X,) for X in unseen_tables()],  # the arguments of each call
...     returns=("u", "CP"),  # their names, in order
...     flips=("u", "CP"),  # these may have any columns negated, the same in all
...     mistakes={"The table was not centred.": lambda X: own_scores(X, centre=False)},
... )
>>> exercise.check(lambda X: [-M for M in own_scores(X)]).id
'right'
>>> exercise.check(lambda X: own_scores(X, centre=False)).id
'mistake-1'

`worked` defines the function and ends in `answer = its_name`. So does the lesson's cell, with a
... for each step to be written. Ask only for what the trials determine: the eigenvector of a zero
or repeated eigenvalue is arbitrary. Faults that any function can have are named here.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from pedagogy.exercises.answers import is_blank
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.key import shape_given, shape_of_answer, size
from pedagogy.exercises.running import Arguments, Function, Run, outside_data, run
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.wording import Sentence, listing

Results = dict[str, Array]  # what a function returned, by name


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionExercise(Exercise):
    trials: Sequence[Arguments]  # the first argument is a matrix
    returns: Sequence[str]
    flips: Sequence[str] = ()

    def is_unanswered(self, answer: Any) -> bool:
        return run(answer, self.trials[0]).unfinished if callable(answer) else is_blank(answer)

    def judge(self, answer: Any) -> list[Sentence]:
        if not callable(answer):
            text = _(
                "This is a value, and the answer is the function itself: give its name, with no "
                "brackets after it."
            )
            return [Sentence(text, id="not-a-function")]
        for arguments in self.trials:
            called = run(answer, arguments)
            if fault := self.fault_in_call(called) or self.fault_in_result(called, arguments):
                text = _("It was tried on a new {size} array.").format(size=size(arguments[0]))
                return borrowing(answer) or [*fault, Sentence(text, id="trial")]
        return [self.praise()]

    def fault_in_call(self, called: Run) -> list[Sentence]:
        if called.error:
            return [stopped(called)]
        if called.changed_arguments:
            text = _(
                "Your function changes the array that it is given, so whoever calls it loses "
                "their data. `-=` and `/=` do that: make a new array, as in `Xc = X - ...`."
            )
            return [Sentence(text, id="changes-argument")]
        if called.result is not None:
            return []
        if called.printed:
            text = _("`print` shows a result but does not hand it back. End with `{line}`.")
            return [Sentence(text.format(line=self.last_line), id="prints")]
        text = _("Your function returns nothing. End it with `{line}`.")
        return [Sentence(text.format(line=self.last_line), id="returns-nothing")]

    def fault_in_result(self, called: Run, arguments: Arguments) -> list[Sentence]:
        given, right = self.read(called.result), self.read(self.answer(*arguments))
        if not given:
            text = _("Your function returns too many things, or too few. End it with `{line}`.")
            return [Sentence(text.format(line=self.last_line), id="wrong-count")]
        wrong = [name for name in right if not self.matches(name, given, right)]
        if not wrong:
            return self.fault_in_signs(given, right)
        if shapes(given) != shapes(right) and sorted(shapes(given)) == sorted(shapes(right)):
            text = _("The results are not in the order that was asked for. End with `{line}`.")
            return [Sentence(text.format(line=self.last_line), id="returns-order")]
        if (diagnosis := self.diagnose(wrong[0], given, right, arguments)) is not None:
            return [diagnosis]
        return [*unnamed_fault(wrong[0], given[wrong[0]], right[wrong[0]]), self.offer()]

    def fault_in_signs(self, given: Results, right: Results) -> list[Sentence]:
        signs = {tuple(column_signs(given[name], right[name])) for name in self.flips}
        if len(signs) <= 1:
            return []
        text = _(
            "An axis may point either way, but it must be the same way in all of {names}. "
            "Change signs before you compute anything from them."
        )
        return [Sentence(text.format(names=code(listing(self.flips))), id="signs-disagree")]

    def diagnose(
        self, name: str, given: Results, right: Results, arguments: Arguments
    ) -> Sentence | None:
        """The mistake that explains this wrong result, and as many of the others as any does."""
        explained = {}
        for diagnosis, function in self.diagnoses():
            wrong = self.read(run(function, arguments).result)
            # Sizes alone: a mistake may have moved the arbitrary signs out of their columns.
            alike = [other for other in wrong if close(abs(given[other]), abs(wrong[other]))]
            if name in alike and not self.matches(name, wrong, right):
                explained[diagnosis] = len(alike)
        return max(explained, key=explained.__getitem__, default=None)

    def matches(self, name: str, given: Results, right: Results) -> bool:
        x, y = given[name], right[name]
        return close(x * column_signs(x, y) if name in self.flips and x.shape == y.shape else x, y)

    def read(self, result: Any) -> Results:
        """Each result as an array. Nothing, if there are not as many as were asked for."""
        parts = [result] if len(self.returns) == 1 else result
        if not isinstance(parts, tuple | list) or len(parts) != len(self.returns):
            return {}
        return dict(zip(self.returns, map(as_array, parts), strict=True))

    @property
    def last_line(self) -> str:
        return f"return {', '.join(self.returns)}"


def unseen_tables(seed: int = 0) -> list[Array]:
    """Tall tables of several shapes, whose columns are correlated and differ in mean and spread."""
    rng = np.random.default_rng(seed)
    return [
        rng.normal(size=(n, p)) @ rng.uniform(-3, 3, (p, p)) + rng.uniform(5, 50, p)
        for n, p in [(12, 4), (7, 3), (30, 6), (5, 2)]
    ]


def as_array(x: Any) -> Array:
    """Floats, or one NaN for what is not numbers."""
    try:
        numbers = np.real_if_close(np.array(x, dtype=complex)).squeeze()
    except (TypeError, ValueError, ArithmeticError):
        return np.array(np.nan)
    return numbers if np.isrealobj(numbers) else np.array(np.nan)


def shapes(results: Results) -> list[tuple[int, ...]]:
    return [x.shape for x in results.values()]


def close(given: Array, right: Array) -> bool:
    if given.shape != right.shape:
        return False
    tolerance = 1e-6 * np.nanmax(abs(right), initial=0)
    return np.allclose(given, right, rtol=0, atol=tolerance, equal_nan=True)


def column_signs(given: Array, right: Array) -> Array:
    return np.atleast_1d(np.where((np.nan_to_num(given).clip(-1, 1) * right).sum(0) < 0, -1, 1))


def code(text: object) -> str:
    """The student's own text, on one line, where Markdown will leave it alone."""
    return "`{}`".format(" ".join(str(text).replace("`", "'").split())[:200])


def stopped(called: Run) -> Sentence:
    error = code(f"{type(called.error).__name__}: {called.error}")
    number, line = called.failing_line() or (0, "")
    if line:
        text = _("Your function stopped at line {number} of its cell, {line}, with {error}.")
    else:
        text = _("Your function stopped with {error}.")
    return Sentence(text.format(number=number, line=code(line), error=error), id="raises")


def borrowing(function: Function) -> list[Sentence]:
    """The likeliest reason why a function works in the lesson and fails on another table."""
    names = outside_data(function)
    text = ngettext(
        "Your function takes {names} from the lesson around it, so it fails on another table. "
        "Compute it inside the function, from the argument.",
        "Your function takes {names} from the lesson around it, so it fails on another table. "
        "Compute them inside the function, from the argument.",
        len(names),
    )
    said = Sentence(text.format(names=listing(map(code, names))), id="outside-data")
    return [said] if names else []


def unnamed_fault(name: str, given: Array, right: Array) -> list[Sentence]:
    if not np.isfinite(given).all():
        text = _("{name} should hold numbers only, with no `nan` among them.")
        return [Sentence(text.format(name=code(name)), id="unreadable")]
    if given.shape != right.shape:
        text = _("{name} has the wrong shape.").format(name=code(name))
        return [Sentence(f"{text} {shape_given(given)} {shape_of_answer(right)}", id="wrong-shape")]
    if given.ndim == 1 and close(np.sort(given), np.sort(right)):
        text = _("{name} has the right numbers, but not in the right order.")
        return [Sentence(text.format(name=code(name)), id="wrong-order")]
    if close(abs(given) * abs(right).sum(), abs(right) * abs(given).sum()) and given.any():
        text = _(
            "{name} is off by a constant factor. Check what you divide by, and take any count "
            "from the argument."
        )
        return [Sentence(text.format(name=code(name)), id="wrong-scale")]
    text = _("The first result that is wrong is {name}.")
    return [Sentence(text.format(name=code(name)), id="wrong-value")]
