"""A pencil-and-paper problem: a question, a checked answer for each part, and worked steps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from pedagogy.exercises.checker import Exercise, Feedback, Note, feedback, fold, hint_note
from pedagogy.exercises.commas import USE_POINTS
from pedagogy.steps import terminal
from pedagogy.steps.registry import explains
from pedagogy.steps.step import Step, Steps
from pedagogy.wording import listing


@dataclass(frozen=True, eq=False)
class Problem:
    """`text` is plain and `given` is LaTeX. The steps are worked out only when asked for."""

    text: str
    given: str
    parts: list[Exercise]
    work: Callable[[], Iterable[Step]]

    @property
    def question(self) -> str:
        return f"{self.text}\n\n$${self.given}$$"

    @property
    def usage(self) -> str:
        return f"Answer with `.check({', '.join(f'{part.name}=...' for part in self.parts)})`."

    def check(self, *answers: Any, **named: Any) -> Feedback:
        """Judge the parts, given in order or by name. It is `correct` once they all are."""
        names = [part.name for part in self.parts]
        parts = f"The parts are {listing(names)}. {self.usage}"
        if named.keys() - names:
            return feedback("✗ Not yet.", parts)
        if len(answers) > len(names):
            return feedback("✗ Not yet.", f"{parts} {USE_POINTS}")
        given = dict(zip(names, answers, strict=False)) | named
        said = {part.name: part.check(given.get(part.name)) for part in self.parts}
        return Feedback(
            "\n\n".join(f"`{name}`: {verdict.markdown}" for name, verdict in said.items()),
            "\n".join(f"{name}: {verdict.text}" for name, verdict in said.items()),
            all(said.values()),
        )

    def hint(self) -> Note:
        return hint_note([hint for part in self.parts for hint in part.hints])

    def solution(self) -> Note:
        """The hints, and only after them, folded, every step of the working."""
        hints, steps = self.hint(), Steps(problem_steps(self))
        worked = fold("Solution", steps.to_markdown())
        return Note(f"{hints.markdown}\n\n{worked}", f"{hints.text}\nSolution:\n{steps!r}")

    def _repr_markdown_(self) -> str:
        return f"{self.question}\n\n{self.usage}"

    def __repr__(self) -> str:
        return f"{self.text}\n{terminal.formula(self.given)}\n{self.usage}"


@explains(Problem)
def problem_steps(problem: Problem) -> list[Step]:
    return [replace(step, number=None) for step in problem.work()]
