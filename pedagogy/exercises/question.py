"""A pencil-and-paper problem: a question, a checked answer for each part, and worked steps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.commas import use_points
from pedagogy.exercises.notes import Feedback, Note, feedback, hint_note, solution_note
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.numerics.exact import rationals
from pedagogy.steps import terminal
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step, Steps
from pedagogy.wording import Sentence, listing


@dataclass(frozen=True, eq=False, kw_only=True)
class Part(Exercise):
    """One of the things that a problem asks for."""

    in_symbols: Array | None = None  # the answer, where its floats do not tell its exact form

    @property
    def exact(self) -> Array:
        """The answer in fractions and surds, as a matrix."""
        return rationals(np.atleast_2d(self.answer)) if self.in_symbols is None else self.in_symbols


@dataclass(frozen=True, eq=False)
class Problem:
    """A question with parts. Its steps are worked out only when asked for."""

    task: str  # plain text, marked with N_
    given: str  # LaTeX
    parts: list[Part]
    work: Callable[[], Iterable[Step]]
    slots: dict[str, float] = field(default_factory=dict)  # the numbers in the task

    @property
    def text(self) -> str:
        return _(self.task).format(**self.slots)

    @property
    def question(self) -> str:
        return f"{self.text}\n\n$${self.given}$$"

    @property
    def usage(self) -> str:
        blanks = ", ".join(f"{part.name}=..." for part in self.parts)
        return _("Answer with `{call}`.").format(call=f".check({blanks})")

    def check(self, *answers: Any, **named: Any) -> Feedback:
        """Judge the parts, given in order or by name. The id is that of the first not yet right."""
        names = [part.name for part in self.parts]
        if named.keys() - names:
            return feedback(self.reminder("unknown-part"))
        if len(answers) > len(names):
            return feedback(self.reminder("too-many-answers"), use_points())
        given = dict(zip(names, answers, strict=False)) | named
        replies = {part.name: part.check(given.get(part.name)) for part in self.parts}
        return Feedback(
            "\n\n".join(f"`{name}`: {reply.markdown}" for name, reply in replies.items()),
            "\n".join(f"{name}: {reply.text}" for name, reply in replies.items()),
            next((reply.id for reply in replies.values() if not reply.correct), "right"),
            tuple(sentence for reply in replies.values() for sentence in reply.sentences),
        )

    def reminder(self, id: str) -> Sentence:
        text = ngettext("The only part is {names}.", "The parts are {names}.", len(self.parts))
        parts = text.format(names=listing(part.name for part in self.parts))
        return Sentence(f"{parts} {self.usage}", id=id)

    def hint(self) -> Note:
        return hint_note([part.say(hint) for part in self.parts for hint in part.hints])

    def solution(self) -> Note:
        """The hints, then every step of the working."""
        steps = Steps(problem_steps(self))
        return solution_note(self.hint(), steps.to_markdown(), repr(steps))

    def _repr_markdown_(self) -> str:
        return f"{self.question}\n\n{self.usage}"

    def __repr__(self) -> str:
        return f"{self.text}\n{terminal.formula(self.given)}\n{self.usage}"


@explains(Problem)
def problem_steps(problem: Problem) -> list[Step]:
    return [replace(step, number=None) for step in problem.work()]
