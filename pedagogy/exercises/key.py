"""The key to a numeric exercise, and what it finds wrong with an answer."""

from dataclasses import dataclass

import numpy as np

from pedagogy.analysis.eigen import nonzero
from pedagogy.exercises.rounding import Signs, Slack, agree, misses
from pedagogy.maths import Array
from pedagogy.wording import listing

TOO_CLOSE = "A common mistake rounds to this too, so it is too short to tell. Give more digits."
TOO_FAR = "That is rounded too far to tell. Give more digits."


@dataclass(frozen=True, eq=False)
class Key:
    right: Array
    mistakes: dict[str, Array]  # the diagnosis: the wrong answer
    signs: Signs
    slack: Slack
    offer: str  # of help, for when there is no diagnosis

    def fault(self, given: Array | None) -> str | None:
        """What is wrong with an answer, or None if it is right."""
        if given is None:
            return f"The answer should be {shape_in_words(self.right)}, with nothing missing."
        suspects = self.suspects(given)
        if suspects == [None]:
            return None
        if None in suspects or suspects and self.could_be_right(given):
            return TOO_CLOSE
        return suspects[0] if len(suspects) == 1 else self.unnamed_fault(given)

    def suspects(self, given: Array) -> list[str | None]:
        """The diagnoses that explain an answer best. None stands for the right answer.

        Three digits come first because a printed 0.920 arrives as 0.92.
        """
        known = [(None, self.right), *self.mistakes.items()]
        for digits, slack in ((3, 0), (2, 0), (2, self.slack)):
            if found := [name for name, x in known if agree(given, x, self.signs, digits, slack)]:
                return found
        return []

    def could_be_right(self, given: Array) -> bool:
        """Whether an answer that looks like a mistake is also the right one, cut short."""
        clear = any(agree(given, wrong, self.signs, 3) for wrong in self.mistakes.values())
        return agree(given, self.right, self.signs, digits=2 if clear else 1)

    def confirms(self, joined: Array) -> bool:
        """Whether a reading with decimal commas is surely what the student meant."""
        known = [x for x in (self.right, *self.mistakes.values()) if x.shape == joined.shape]
        # Python reads -0,5 just as it reads 0,5.
        sign_lost = any(((joined > 0) & (joined < 1) & (x < 0) & (x > -1)).any() for x in known)
        return bool((joined % 1).any() and not sign_lost and self.suspects(joined))

    def unnamed_fault(self, given: Array) -> str:
        """The faults that any numeric exercise can have."""
        right = self.right
        if given.ndim == 2 and self.same(given.T, right):
            return "The numbers are right, but rows and columns are swapped."
        if given.shape != right.shape:
            return f"This is {shape_in_words(given)}; the answer is {shape_in_words(right)}."
        wrong = misses(given, right, self.signs, 1, self.slack)
        if not wrong.any():
            return sentences(TOO_FAR, where(misses(given, right, self.signs, 2, self.slack)))
        if self.same(-given, right):
            return "The size is right, but the sign is not, and here it matters."
        if self.same(given / 100, right) or self.same(given * 100, right):
            return "This is off by a factor of 100: mind fractions and percentages."
        if given.ndim == 1 and self.same(np.sort(given), np.sort(right)):
            return "The numbers are right, but not their order."
        if wrong.sum() > 1 and self.same(rescaled(given, right), right):
            return "The proportions are right, but not the scale. Check what you divided by."
        return sentences("That is not the value.", where(wrong), self.offer)

    def same(self, given: Array, right: Array) -> bool:
        return agree(given, right, self.signs, slack=self.slack)


def rescaled(given: Array, right: Array) -> Array:
    """Each column of `given`, stretched to the length that it should have."""
    return given / nonzero(np.linalg.norm(given, axis=0)) * np.linalg.norm(right, axis=0)


def where(wrong: Array) -> str:
    """Which entries to look at again, counted from 1. It says nothing of their values."""
    if wrong.ndim == 0:
        return ""
    places = np.argwhere(wrong) + 1
    if wrong.ndim == 1 and len(places) == 1:
        return f"Check entry {places[0, 0]}."
    if wrong.ndim == 1:
        return f"Check entries {listing(places[:, 0])}."
    row, column = places[0]
    if len(places) == 1:
        return f"Check the entry in row {row}, column {column}."
    return f"There are {len(places)} entries to check. The first is in row {row}, column {column}."


def sentences(*said: str) -> str:
    return " ".join(filter(None, said))


def shape_in_words(x: Array) -> str:
    if x.ndim < 2:
        return "one number" if x.ndim == 0 else f"a list of {len(x)} numbers"
    return f"a {' × '.join(map(str, x.shape))} matrix"
