"""An exercise, and what it says about an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import dedent, wrap
from typing import Any

from pedagogy.exercises.answers import as_numbers, as_words, is_blank
from pedagogy.exercises.choices import ChoiceKey
from pedagogy.exercises.commas import rejoined, use_points
from pedagogy.exercises.key import Key, floats
from pedagogy.exercises.notes import Feedback, Note, feedback, hint_note, solution_note
from pedagogy.exercises.rounding import Signs, Slack
from pedagogy.exercises.rules import first_met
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
    options: Sequence[str] = ()  # to choose from, if the answer and the mistakes do not name all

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
        key = self.key()
        if isinstance(key, ChoiceKey):
            return list(first_met(key.rules(), as_words(answer)).reply)
        given, joined = as_numbers(answer, key.right.shape), rejoined(answer, key.right)
        if joined is None:
            return key.reply(given)
        return [*key.reply(joined if key.confirms(joined) else given), use_points()]

    def key(self) -> Key | ChoiceKey:
        if isinstance(self.answer, str | set):
            choices = [(diagnosis, as_words(wrong)) for diagnosis, wrong in self.diagnoses()]
            return ChoiceKey(as_words(self.answer), choices, self.praise(), self.offer())
        right, mistakes = floats(self.answer), [(d, floats(x)) for d, x in self.diagnoses()]
        return Key(right, mistakes, self.signs, self.slack, self.praise(), self.offer())

    def choices(self) -> list[str]:
        """All that there is to choose from, in an order that tells nothing."""
        answers = [self.answer, *self.mistakes.values(), self.options]
        return sorted({word for x in answers for word in ([x] if isinstance(x, str) else x)})

    def praise(self) -> Sentence:
        return Sentence(self.say(self.meaning), id="right")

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
