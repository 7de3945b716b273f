"""Worked steps as data. Rendering them is somebody else's job."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import overload

from pedagogy.locale import _
from pedagogy.steps import markdown, terminal
from pedagogy.steps.tables import Table


@dataclass(frozen=True, eq=False)
class Step:
    """One move of a computation.

    `id`, such as "scores", is the same in every language. `title` and `why` are plain text and
    may hold users' names. `formula`, `numbers` (the formula with the numbers put in) and a
    `result` that is not a table are LaTeX.
    """

    id: str
    title: str
    formula: str
    numbers: str
    result: str | Table
    why: str
    number: int | None = None

    @property
    def heading(self) -> str:
        numbered = _("Step {number}. {title}").format(number=self.number, title=self.title)
        return numbered if self.number else self.title

    @property
    def body(self) -> list[str | Table]:
        """What stands between the heading and the reason."""
        return [part for part in (self.formula, self.numbers, self.result) if len(part)]

    def _repr_markdown_(self) -> str:
        return markdown.render(self.heading, self.body, self.why)

    def __repr__(self) -> str:
        return terminal.render(self.heading, self.body, self.why)


class Steps:
    """A computation from start to end. Display it, slice it, or pass it to `step_through`."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = list(steps)
        if len(self.steps) > 1:  # a slice keeps the numbers that it had
            self.steps = [replace(s, number=s.number or i) for i, s in enumerate(self.steps, 1)]

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    @overload
    def __getitem__(self, which: int) -> Step: ...
    @overload
    def __getitem__(self, which: slice) -> "Steps": ...
    def __getitem__(self, which: int | slice) -> "Step | Steps":
        return Steps(self.steps[which]) if isinstance(which, slice) else self.steps[which]

    def to_markdown(self) -> str:
        return "\n\n".join(step._repr_markdown_() for step in self)

    _repr_markdown_ = to_markdown

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self))


def capitalised(label: str) -> str:
    """A label at the start of a title. Only its first letter changes."""
    return label[:1].upper() + label[1:]
