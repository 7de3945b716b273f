"""Which rows only summarise other rows: totals, means, standard deviations and the like.

A row is suspect when it equals some statistic of the rows beside it. What counts is how unlikely
that would be for a real individual: 3, 3 is the mean of many small tables, and 48.778, 3.631 of
one. A name such as Mean makes the coincidence less likely still.
"""

from collections import Counter
from collections.abc import Iterator
from math import prod

import numpy as np

from pedagogy.maths import Array
from pedagogy.tables import names as hints
from pedagogy.tables.coincidence import Body, may_be_summarised, running_totals, some_columns

DATA, DOUBTFUL, SUMMARY = range(3)
SURE, UNSURE = 1e-7, 1e-4  # chances of a coincidence, up to which a row is a summary, or in doubt
TELLING, POSSIBLE = SURE / 10, UNSURE  # what a name multiplies that chance by
EDGE = 12  # rows in the longest block of summaries that is looked for


def summary_rows(X: Array, names: dict[int, str]) -> Array:
    """DATA, DOUBTFUL or SUMMARY for each row. `names` has the rows that are called like one."""
    if not names and not may_be_summarised(X, EDGE):
        return np.full(len(X), DATA, dtype=np.int8)
    rows = Rows(some_columns(X, int(np.clip(200_000 // len(X), 4, 40))), names)
    down = np.arange(len(X))
    for look in rows.subtotals, rows.named_summaries, rows.last_block:
        for order in down, down[::-1]:  # a summary may stand below its rows, or above them
            look(order)
    rows.strays()
    rows.spread_doubt()
    return rows.verdict


class Rows:
    """The verdict on each row, as the evidence comes in."""

    def __init__(self, X: Array, names: dict[int, str]) -> None:
        self.X, self.names = X, names
        self.named = np.isin(np.arange(len(X)), list(names))
        self.weight = name_weights(X, names, self.named)
        self.verdict = np.where(self.weight == TELLING, DOUBTFUL, DATA).astype(np.int8)
        self.counted = np.zeros(len(X), dtype=bool)  # a proven summary takes these in

    def body(self, rows: Array) -> Body:
        return Body(self.X[rows[self.verdict[rows] == DATA]], self.X)

    def chance(self, i: int, body: Body) -> float:
        return body.chance(self.X[i]) * self.weight[i]

    def judge(self, rows: Array | int, chance: float) -> bool:
        """Record what a coincidence this unlikely means, and say whether it settles the matter."""
        verdict = SUMMARY if chance <= SURE else DOUBTFUL if chance <= UNSURE else DATA
        self.verdict[rows] = np.maximum(self.verdict[rows], verdict)
        return verdict == SUMMARY

    def subtotals(self, order: Array) -> None:
        """Groups that each end in their sum, whatever it is called."""
        order = order[self.verdict[order] == DATA]
        for rows in order, order[1:]:  # a grand total may come first
            if len(ends := running_totals(self.X[rows])) > 1:
                groups = np.split(rows, np.add(ends, 1))[:-1]
                chance = prod(self.chance(g[-1], self.body(g[:-1])) for g in groups)
                if self.judge(rows[ends], chance):
                    self.counted[rows[: ends[-1]]] = True
                    return

    def named_summaries(self, order: Array) -> None:
        """Runs of named rows, against the group that they close and then all that precedes them."""
        top, failures = 0, 0
        for start, stop in runs(self.named[order]):
            if failures > 2 * EDGE:  # these are categories, such as Media between Baja and Alta
                return
            # The first of the run may be an individual: Max, with the Total under him.
            tries = [(top, start), (0, start), (top, start + 1)]
            proven = [self.closes(order[cut:stop][:EDGE], order[first:cut]) for first, cut in tries]
            top, failures = (stop, 0) if any(proven) else (top, failures + 1)

    def closes(self, run: Array, group: Array) -> bool:
        """Whether any of a run of rows summarises this group, or is already known as a summary."""
        if (self.verdict[run] == SUMMARY).all():
            return bool(len(run))
        body = self.body(group)
        chances = np.array([self.chance(i, body) for i in run])
        fits = np.isfinite(chances)
        if settled := self.judge(run[fits], chances[fits].prod()):
            self.counted[group] = True
        return settled

    def last_block(self, order: Array) -> None:
        """The last few rows together. A row among summaries is in doubt, whatever its numbers."""
        found = []
        for size in range(1, min(EDGE, len(order) - 3) + 1):
            block, body = order[-size:], self.body(order[:-size])
            if self.counted[block[0]] and self.verdict[block[0]] == DATA:
                break
            chances = np.array([self.chance(i, body) for i in block])
            fits = np.isfinite(chances)
            # A longer block has had more tries, and a row that fits nothing speaks against it.
            found.append((np.where(fits, 2 * chances, 10).prod() / 2, size, fits))
        if found:
            chance, size, fits = min(found, key=lambda block: block[:2])
            self.judge(order[-size:][fits], chance)
            self.judge(order[-size:][~fits], max(chance, UNSURE))

    def strays(self) -> None:
        """Summaries of the whole table that sorting has left anywhere. A total is the largest."""
        largest = np.nan_to_num(np.abs(self.X)).sum(axis=1).argmax()
        others = np.flatnonzero(~self.named)
        for i in [*np.flatnonzero(self.weight < 1)[: 2 * EDGE], largest]:
            if self.verdict[i] != SUMMARY and len(others) > 3:
                self.judge(i, self.chance(i, self.body(others[others != i])))

    def spread_doubt(self) -> None:
        """To named rows that stand next to a summary, or share its name."""
        proven = {name for i, name in self.names.items() if self.verdict[i] == SUMMARY}
        self.judge(np.array([i for i, name in self.names.items() if name in proven], int), UNSURE)
        for start, stop in runs(self.named):
            if self.verdict[start:stop].any():
                rows = np.arange(start, stop)
                self.judge(rows[~self.counted[rows]], UNSURE)


def name_weights(X: Array, names: dict[int, str], named: Array) -> Array:
    """TELLING for a name that an individual would hardly have there, and POSSIBLE for the rest.

    A name that many rows share is a category's, and weighs nothing.
    """
    weight, uses = np.ones(len(X)), Counter(names.values())
    for start, stop in runs(named):
        at_edge = start == 0 or stop == len(X)
        for i in range(start, stop):
            if hints.TOTAL.fullmatch(name := names[i]):
                weight[i] = TELLING
            elif uses[name] == 1 and hints.TOTAL_OF.fullmatch(name):
                exceeds = at_edge or not (X[i] < X[[i - 1, i + 1]]).any(axis=1).all()
                weight[i] = TELLING if exceeds else POSSIBLE
            elif uses[name] == 1:
                telling = (
                    hints.MEAN_OF.fullmatch(name) or at_edge and hints.STATISTIC.fullmatch(name)
                )
                weight[i] = TELLING if telling else POSSIBLE
    return weight


def runs(mask: Array) -> Iterator[tuple[int, int]]:
    """Where each run of True starts and stops."""
    changes = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return zip(changes[::2], changes[1::2], strict=True)
