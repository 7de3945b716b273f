"""Marking, as data: the first rule that an answer meets gives the reply.

A notebook tries the rules here. A web page is given the same rules, as intervals.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np

from pedagogy.exercises.rounding import Signs, Slack, misses
from pedagogy.maths import Array
from pedagogy.numerics.eigen import nonzero
from pedagogy.wording import Sentence


@dataclass(frozen=True, eq=False)
class Near:
    """Numbers that round to a target, once they are seen in this `view` and multiplied."""

    target: Array
    signs: Signs
    digits: int = 2
    slack: Slack = 0
    view: Literal["given", "transposed", "sorted", "rescaled"] = "given"
    times: float = 1
    spare: int = 0  # how many entries may miss

    def fits(self, shape: tuple[int, ...]) -> bool:
        return self.target.shape == (shape[::-1] if self.view == "transposed" else shape)

    def seen(self, given: Array) -> Array:
        match self.view:
            case "transposed":
                return given.T
            case "sorted":
                return np.sort(given)
            case "rescaled":
                return given / nonzero(lengths(given)) * lengths(self.target)
        return given

    def misses(self, given: Array) -> Array:
        seen = self.seen(given) * self.times
        return misses(seen, self.target, self.signs, self.digits, self.slack)

    def holds(self, given: Array) -> bool:
        return self.fits(given.shape) and self.misses(given).sum() <= self.spare


@dataclass(frozen=True)
class Chosen:
    """Choices that include all of `needed`, and nothing outside `allowed` if that is given."""

    needed: frozenset[str] = frozenset()
    allowed: frozenset[str] | None = None

    def holds(self, given: frozenset[str]) -> bool:
        return self.needed <= given and (self.allowed is None or given <= self.allowed)


Condition = Near | Chosen


class Rule(NamedTuple):
    reply: Sequence[Sentence]  # the finding, and then any advice
    when: Sequence[Condition] = ()  # all of these
    unless: Sequence[Condition] = ()  # any of these
    marks: Near | None = None  # the entries that miss this are pointed out


def first_met(rules: Iterable[Rule], given: Any) -> Rule:
    """The last rule must have no conditions."""
    holds = cache(lambda condition: condition.holds(given))
    return next(r for r in rules if all(map(holds, r.when)) and not any(map(holds, r.unless)))


def lengths(x: Array) -> Array:
    return np.linalg.norm(x, axis=0)
