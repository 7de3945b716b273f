"""An exercise, and what it says about an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

import numpy as np

from pedagogy.exercises.answers import as_numbers, as_words, is_blank
from pedagogy.exercises.commas import USE_POINTS, rejoined
from pedagogy.exercises.key import Key, sentences
from pedagogy.exercises.rounding import Signs, Slack


@dataclass(frozen=True)
class Note:
    """Something said to the student: Markdown in a notebook, plain text elsewhere."""

    markdown: str
    text: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Feedback(Note):
    correct: bool = False

    def __bool__(self) -> bool:
        return self.correct


def feedback(verdict: str, message: str, correct: bool = False) -> Feedback:
    return Feedback(f"**{verdict}** {message}", f"{verdict} {message}", correct)


@dataclass(frozen=True, eq=False)
class Exercise:
    """A right answer, the wrong ones that can be named, and help. All text is Markdown.

    An answer is numbers, or else words: a string for one choice, a set for several.
    """

    name: str
    answer: Any
    meaning: str  # said once the answer is right
    hints: Sequence[str]
    worked: str  # code that leaves the right answer in `answer`; its comments explain
    mistakes: dict[str, Any] = field(default_factory=dict)  # the diagnosis: the wrong answer
    signs: Signs = "fixed"
    slack: Slack = 1e-3  # 0 for a count

    def check(self, answer: Any) -> Feedback:
        """Judge an answer. Whatever it is, this does not raise."""
        if is_blank(answer):
            return feedback("Your turn.", f"Replace `...` with your answer. {self.offer()}")
        if isinstance(self.answer, str | set):
            return self.verdict(self.fault_in_words(answer))
        key = self.key()
        given, joined = as_numbers(answer, key.right.shape), rejoined(answer, key.right)
        if joined is None:
            return self.verdict(key.fault(given))
        return self.verdict(key.fault(joined if key.confirms(joined) else given), USE_POINTS)

    def verdict(self, fault: str | None, advice: str = "") -> Feedback:
        if fault is None:
            return feedback("✓ Right.", sentences(self.meaning, advice), correct=True)
        return feedback("✗ Not yet.", sentences(fault, advice))

    def key(self) -> Key:
        right, *wrong = (
            np.asarray(x, dtype=float).squeeze() for x in (self.answer, *self.mistakes.values())
        )
        mistakes = dict(zip(self.mistakes, wrong, strict=True))
        return Key(right, mistakes, self.signs, self.slack, self.offer())

    def offer(self) -> str:
        call = f'pg.exercises.hint("{self.name}")' if self.worked else ".hint()"  # a problem's part
        return f"Stuck? Try `{call}`."

    def fault_in_words(self, answer: Any) -> str | None:
        given, right = as_words(answer), as_words(self.answer)
        if given == right:
            return None
        for diagnosis, wrong in self.mistakes.items():
            if as_words(wrong) == given or as_words(wrong) <= given - right:
                return diagnosis
        if given < right:
            return "What you have is right, but something is missing."
        return f"That is not it. Answer in the form that the question shows. {self.offer()}"

    def hint(self) -> Note:
        return hint_note(self.hints)

    def solution(self) -> Note:
        """The hints, and only after them, folded, the solution."""
        hints, code = self.hint(), dedent(self.worked).strip()
        body = fold("Solution", f"```python\n{code}\n```\n\n{self.meaning}")
        return Note(f"{hints.markdown}\n\n{body}", f"{hints.text}\nSolution:\n{code}")


def hint_note(hints: Sequence[str]) -> Note:
    """The first hint, with the others folded under it."""
    first, *others = hints
    folded = [fold(f"Hint {i}", hint) for i, hint in enumerate(others, 2)]
    plain = "\n".join(f"Hint {i}. {hint}" for i, hint in enumerate(hints, 1))
    return Note("\n\n".join([f"**Hint 1.** {first}", *folded]), plain)


def fold(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"
