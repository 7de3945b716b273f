"""An exercise, and what it says about an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import dedent, wrap
from typing import Any

from pedagogy.exercises.answers import as_numbers, as_words, is_blank
from pedagogy.exercises.commas import rejoined, use_points
from pedagogy.exercises.key import Key, floats
from pedagogy.exercises.notes import Feedback, Note, feedback, hint_note, solution_note
from pedagogy.exercises.rounding import Signs, Slack
from pedagogy.locale import _
from pedagogy.wording import Sentence


@dataclass(frozen=True, eq=False)
class Exercise:
    """A right answer, the wrong ones that can be named, and help.

    An answer is numbers, or else words: a string for one choice, a set for several.
    Texts are Markdown, marked with N_ and translated each time that they are shown.
    """

    name: str
    answer: Any
    hints: Sequence[str]
    meaning: str = ""  # said once the answer is right
    worked: str = ""  # code that leaves the right answer in `answer`
    comment: str = ""  # goes at the bare # in that code, or else above it
    mistakes: dict[str, Any] = field(default_factory=dict)  # the diagnosis: the wrong answer
    slots: dict[str, Any] = field(default_factory=dict)  # the numbers and formulas in the texts
    signs: Signs = "fixed"
    slack: Slack = 1e-3  # 0 for a count

    def say(self, text: str) -> str:
        return _(text).format(**self.slots) if text else ""  # "" would fetch a catalogue's header

    def diagnoses(self) -> list[tuple[Sentence, Any]]:
        """Each named mistake's reply, whose id is its position, and its wrong answer."""
        return [
            (Sentence(self.say(text), id=f"mistake-{i}"), wrong)
            for i, (text, wrong) in enumerate(self.mistakes.items(), 1)
        ]

    def check(self, answer: Any) -> Feedback:
        """Judge an answer. Whatever it is, this does not raise."""
        if self.is_unanswered(answer):
            prompt = Sentence(_("Replace `...` with your answer."), id="unanswered")
            return feedback(prompt, self.offer())
        return feedback(*self.judge(answer))

    def is_unanswered(self, answer: Any) -> bool:
        return is_blank(answer)

    def judge(self, answer: Any) -> list[Sentence]:
        """The finding, and then any advice."""
        if isinstance(self.answer, str | set):
            return self.fault_in_words(answer) or [self.praise()]
        mistakes = [(diagnosis, floats(wrong)) for diagnosis, wrong in self.diagnoses()]
        key = Key(floats(self.answer), mistakes, self.signs, self.slack, self.offer())
        given, joined = as_numbers(answer, key.right.shape), rejoined(answer, key.right)
        if joined is None:
            return key.fault(given) or [self.praise()]
        fault = key.fault(joined if key.confirms(joined) else given)
        return [*(fault or [self.praise()]), use_points()]

    def praise(self) -> Sentence:
        return Sentence(self.say(self.meaning), id="right")

    def fault_in_words(self, answer: Any) -> list[Sentence]:
        given, right = as_words(answer), as_words(self.answer)
        if given == right:
            return []
        for diagnosis, wrong in self.diagnoses():
            if as_words(wrong) == given or as_words(wrong) <= given - right:
                return [diagnosis]
        if given < right:
            text = _("What you have is right, but something is missing.")
            return [Sentence(text, id="incomplete")]
        text = _("That is not it. Answer in the form that the question shows.")
        return [Sentence(text, id="wrong-choice"), self.offer()]

    def offer(self) -> Sentence:
        call = f'pg.exercises.hint("{self.name}")' if self.worked else ".hint()"  # a problem's part
        return Sentence(_("Stuck? Try `{call}`.").format(call=call), id="try-hint")

    def hint(self) -> Note:
        return hint_note([self.say(hint) for hint in self.hints])

    def code(self) -> str:
        """The worked solution. Only its comment is translated, so no language can break it."""
        code = dedent(self.worked).strip()
        lines = [line for part in self.say(self.comment).splitlines() for line in wrap(part, 86)]
        comment = "\n".join(f"# {line}" for line in lines)
        return code.replace("#", comment) if "#" in code else f"{comment}\n{code}".lstrip()

    def solution(self) -> Note:
        code, meaning = self.code(), self.say(self.meaning)
        return solution_note(self.hint(), f"```python\n{code}\n```\n\n{meaning}", code)
