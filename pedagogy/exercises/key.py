"""The key to a numeric exercise, and what it finds wrong with an answer."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pedagogy.exercises.rounding import Signs, Slack, agree, misses
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.numerics.eigen import nonzero
from pedagogy.wording import Sentence, listing


@dataclass(frozen=True, eq=False)
class Key:
    right: Array
    mistakes: list[tuple[Sentence, Array]]  # the diagnosis, and the wrong answer
    signs: Signs
    slack: Slack
    offer: Sentence  # of help, for when there is no diagnosis

    def fault(self, given: Array | None) -> list[Sentence]:
        """What is wrong with an answer, and then any advice. Nothing, if it is right."""
        if given is None:
            return [Sentence(shape_asked(self.right), id="unreadable")]
        suspects = self.suspects(given)
        named = [diagnosis for diagnosis in suspects if diagnosis is not None]
        if suspects == [None]:
            return []
        if named and (None in suspects or self.could_be_right(given)):
            text = _(
                "A common mistake rounds to this too, so it is too short to tell. Give more digits."
            )
            return [Sentence(text, id="more-digits")]
        return named if len(named) == 1 else self.unnamed_fault(given)

    def suspects(self, given: Array) -> list[Sentence | None]:
        """The diagnoses that explain an answer best. None stands for the right answer.

        Three digits come first because a printed 0.920 arrives as 0.92.
        """
        known = [(None, self.right), *self.mistakes]
        for digits, slack in ((3, 0), (2, 0), (2, self.slack)):
            if found := [name for name, x in known if agree(given, x, self.signs, digits, slack)]:
                return found
        return []

    def could_be_right(self, given: Array) -> bool:
        """Whether an answer that looks like a mistake is also the right one, cut short."""
        clear = any(agree(given, wrong, self.signs, 3) for _, wrong in self.mistakes)
        return agree(given, self.right, self.signs, digits=2 if clear else 1)

    def confirms(self, joined: Array) -> bool:
        """Whether a reading with decimal commas is surely what the student meant."""
        known = [x for _, x in [(None, self.right), *self.mistakes] if x.shape == joined.shape]
        # Python reads -0,5 just as it reads 0,5.
        sign_lost = any(((joined > 0) & (joined < 1) & (x < 0) & (x > -1)).any() for x in known)
        return bool((joined % 1).any() and not sign_lost and self.suspects(joined))

    def unnamed_fault(self, given: Array) -> list[Sentence]:
        """The faults that any numeric exercise can have."""
        right = self.right
        if given.ndim == 2 and self.same(given.T, right):
            text = _("The numbers are right, but rows and columns are swapped.")
            return [Sentence(text, id="transposed")]
        if given.shape != right.shape:
            return [Sentence(f"{shape_given(given)} {shape_of_answer(right)}", id="wrong-shape")]
        wrong = misses(given, right, self.signs, 1, self.slack)
        if not wrong.any():
            text = _("That is rounded too far to tell. Give more digits.")
            short = misses(given, right, self.signs, 2, self.slack)
            return [Sentence(text, id="more-digits"), where(short)]
        if self.same(-given, right):
            text = _("The size is right, but the sign is not, and here it matters.")
            return [Sentence(text, id="wrong-sign")]
        if self.same(given / 100, right) or self.same(given * 100, right):
            text = _("This is off by a factor of 100: mind fractions and percentages.")
            return [Sentence(text, id="percentage")]
        if given.ndim == 1 and self.same(np.sort(given), np.sort(right)):
            return [Sentence(_("The numbers are right, but not their order."), id="wrong-order")]
        if wrong.sum() > 1 and self.same(rescaled(given, right), right):
            text = _("The proportions are right, but not the scale. Check what you divided by.")
            return [Sentence(text, id="wrong-scale")]
        return [Sentence(_("That is not the value."), id="wrong-value"), where(wrong), self.offer]

    def same(self, given: Array, right: Array) -> bool:
        return agree(given, right, self.signs, slack=self.slack)


def floats(x: Any) -> Array:
    return np.asarray(x, dtype=float).squeeze()


def rescaled(given: Array, right: Array) -> Array:
    """Each column of `given`, stretched to the length that it should have."""
    return given / nonzero(np.linalg.norm(given, axis=0)) * np.linalg.norm(right, axis=0)


def where(wrong: Array) -> Sentence:
    """Which entries to look at again, counted from 1. It says nothing of their values."""
    if wrong.ndim == 0:
        return Sentence("")
    places, n = np.argwhere(wrong) + 1, wrong.sum()
    if wrong.ndim == 1:
        text = ngettext("Check entry {entries}.", "Check entries {entries}.", n)
        return Sentence(text.format(entries=listing(places[:, 0])), id="where")
    text = ngettext(
        "Check the entry in row {row}, column {column}.",
        "There are {n} entries to check. The first is in row {row}, column {column}.",
        n,
    )
    return Sentence(text.format(n=n, row=places[0, 0], column=places[0, 1]), id="where")


def shape_given(x: Array) -> str:
    if x.ndim > 1:
        return _("This is a {size} matrix.").format(size=size(x))
    n = x.size
    return ngettext("This is one number.", "This is a list of {n} numbers.", n).format(n=n)


def shape_of_answer(x: Array) -> str:
    if x.ndim > 1:
        return _("The answer is a {size} matrix.").format(size=size(x))
    return ngettext(
        "The answer is one number.", "The answer is a list of {n} numbers.", x.size
    ).format(n=x.size)


def shape_asked(x: Array) -> str:
    if x.ndim > 1:
        return _("The answer should be a {size} matrix, with nothing missing.").format(size=size(x))
    return ngettext(
        "The answer should be one number, with nothing missing.",
        "The answer should be a list of {n} numbers, with nothing missing.",
        x.size,
    ).format(n=x.size)


def size(x: Array) -> str:
    return " × ".join(map(str, x.shape))
