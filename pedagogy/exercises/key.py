"""The key to a numeric exercise, and what it finds wrong with an answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pedagogy.exercises.rounding import Signs, Slack, agree
from pedagogy.exercises.rules import Near, Rule, first_met
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.wording import Sentence, listing


@dataclass(frozen=True, eq=False)
class Key:
    right: Array
    mistakes: list[tuple[Sentence, Array]]  # the diagnosis, and the wrong answer
    signs: Signs
    slack: Slack
    praise: Sentence
    offer: Sentence  # of help, for when there is no diagnosis

    def reply(self, given: Array | None) -> list[Sentence]:
        """The finding, and then any advice."""
        if given is None:
            return [Sentence(shape_asked(self.right), id="unreadable")]
        rule = first_met(self.rules(), given)
        finding, *advice = rule.reply
        if rule.marks is None:
            return [finding, *advice]
        if given.shape != self.right.shape:
            text = f"{shape_given(given)} {shape_of_answer(self.right)}"
            return [Sentence(text, id="wrong-shape")]
        return [finding, where(rule.marks.misses(given)), *advice]

    def rules(self) -> Iterator[Rule]:
        """Three digits come first because a printed 0.920 arrives as 0.92."""
        yield from self.named_rules(digits=3, slack=0, cut_to=2)
        yield from self.named_rules(digits=2, slack=0, cut_to=1)
        yield from self.named_rules(digits=2, slack=self.slack, cut_to=1)
        yield from self.unnamed_rules()

    def named_rules(self, digits: int, slack: Slack, cut_to: int) -> Iterator[Rule]:
        """A mistake is named if it alone fits, and is not also the right answer, cut short."""
        right, cut = (
            Near(self.right, self.signs, digits, slack),
            Near(self.right, self.signs, cut_to),
        )
        suspects = [Near(wrong, self.signs, digits, slack) for _name, wrong in self.mistakes]
        text = _(
            "A common mistake rounds to this too, so it is too short to tell. Give more digits."
        )
        short = [Sentence(text, id="more-digits")]
        yield Rule([self.praise], [right], unless=suspects)
        for (diagnosis, _wrong), suspect in zip(self.mistakes, suspects, strict=True):
            yield Rule(short, [suspect, right])
            yield Rule(short, [suspect, cut])
            yield Rule([diagnosis], [suspect], unless=[s for s in suspects if s is not suspect])

    def unnamed_rules(self) -> Iterator[Rule]:
        """The faults that any numeric exercise can have."""
        same = Near(self.right, self.signs, 2, self.slack)
        rough = replace(same, digits=1)
        if self.right.ndim == 2:
            text = _("The numbers are right, but rows and columns are swapped.")
            yield Rule([Sentence(text, id="transposed")], [replace(same, view="transposed")])
        text = _("That is rounded too far to tell. Give more digits.")
        yield Rule([Sentence(text, id="more-digits")], [rough], marks=same)
        text = _("The size is right, but the sign is not, and here it matters.")
        yield Rule([Sentence(text, id="wrong-sign")], [replace(same, times=-1)])
        text = _("This is off by a factor of 100: mind fractions and percentages.")
        for times in (0.01, 100):
            yield Rule([Sentence(text, id="percentage")], [replace(same, times=times)])
        if self.right.ndim == 1:
            text = _("The numbers are right, but not their order.")
            in_order = replace(same, target=np.sort(self.right), view="sorted")
            yield Rule([Sentence(text, id="wrong-order")], [in_order])
        if self.right.ndim:
            text = _("The proportions are right, but not the scale. Check what you divided by.")
            rescaled, one_slip = replace(same, view="rescaled"), replace(rough, spare=1)
            yield Rule([Sentence(text, id="wrong-scale")], [rescaled], unless=[one_slip])
        yield Rule(
            [Sentence(_("That is not the value."), id="wrong-value"), self.offer], marks=rough
        )

    def confirms(self, joined: Array) -> bool:
        """Whether a reading with decimal commas is surely what the student meant."""
        known = [x for _, x in [(None, self.right), *self.mistakes] if x.shape == joined.shape]
        # Python reads -0,5 just as it reads 0,5.
        sign_lost = any(((joined > 0) & (joined < 1) & (x < 0) & (x > -1)).any() for x in known)
        is_known = any(agree(joined, x, self.signs, slack=self.slack) for x in known)
        return bool((joined % 1).any() and not sign_lost and is_known)


def floats(x: Any) -> Array:
    return np.asarray(x, dtype=float).squeeze()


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
