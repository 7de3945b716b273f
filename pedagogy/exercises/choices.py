"""The key to an exercise that is answered by choosing."""

from collections.abc import Iterator
from dataclasses import dataclass

from pedagogy.exercises.rules import Chosen, Rule
from pedagogy.locale import _
from pedagogy.wording import Sentence


@dataclass(frozen=True, eq=False)
class ChoiceKey:
    right: frozenset[str]
    mistakes: list[tuple[Sentence, frozenset[str]]]  # the diagnosis, and the wrong choices
    praise: Sentence
    offer: Sentence  # of help, for when there is no diagnosis

    def rules(self) -> Iterator[Rule]:
        yield Rule([self.praise], [Chosen(self.right, self.right)])
        for diagnosis, wrong in self.mistakes:
            # Wrong choices are named whatever comes with them, unless some of them are right.
            yield Rule([diagnosis], [Chosen(wrong, wrong if wrong & self.right else None)])
        text = _("What you have is right, but something is missing.")
        yield Rule([Sentence(text, id="incomplete")], [Chosen(allowed=self.right)])
        text = _("That is not it. Answer in the form that the question shows.")
        yield Rule([Sentence(text, id="wrong-choice"), self.offer])
