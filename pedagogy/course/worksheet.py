"""A printable worksheet with a different version for each student, and its answer key."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pedagogy.course.markup import to_html
from pedagogy.course.pages import templates, write_all
from pedagogy.errors import DataError
from pedagogy.exercises.problems import KINDS, problem
from pedagogy.exercises.question import Problem
from pedagogy.locale import _, ngettext
from pedagogy.progress import progress
from pedagogy.steps import explain
from pedagogy.steps.latex import matrix, number

MAX_STUDENTS = 500
TRIES = 20  # seeds to try for a problem that nobody else has, before allowing a repeat


class Item(NamedTuple):
    kind: str
    seed: int
    problem: Problem

    @property
    def question(self) -> str:
        return to_html(self.problem.question)

    @property
    def answers(self) -> dict[str, str]:
        written = {
            part.name: matrix(np.atleast_2d(part.answer), 5, 5)
            if part.answer.ndim
            else number(part.answer)
            for part in self.problem.parts
        }
        return {name: to_html(f"${latex}$") for name, latex in written.items()}

    @property
    def working(self) -> str:
        return to_html(explain(self.problem).to_markdown())


def versions(students: int, kinds: Sequence[str], seed: int) -> Iterator[list[Item]]:
    """No two versions are alike, and no two share a problem while its kind has unused ones."""
    rng, used = np.random.default_rng(seed), set()
    dealt: set[tuple[str, ...]] = set()

    def fresh(kind: str) -> Item:
        for _try in range(TRIES):
            own = int(rng.integers(10**9))
            item = Item(kind, own, problem(kind, own))
            if item.problem.question not in used:
                break
        used.add(item.problem.question)
        return item

    for _student in range(students):
        items = [fresh(kind) for kind in kinds]
        if (questions := tuple(item.problem.question for item in items)) in dealt:
            refusal = ngettext(
                "These kinds give only about {count} version. Add a kind.",
                "These kinds give only about {count} versions. Add a kind.",
                len(dealt),
            )
            raise DataError(refusal.format(count=len(dealt)), id="too-few-versions")
        dealt.add(questions)
        yield items


def check_request(students: int, kinds: Sequence[str], seed: int) -> None:
    if not 1 <= students <= MAX_STUDENTS:
        refusal = _("--students must be between 1 and {most}.").format(most=MAX_STUDENTS)
        raise DataError(refusal, id="students-out-of-range")
    if seed < 0:
        raise DataError(_("--seed must be 0 or more."), id="negative-seed")
    if unknown := set(kinds) - KINDS.keys():
        refusal = _("There is no kind {name}. Choose from {names}.")
        raise DataError(refusal.format(name=min(unknown), names=", ".join(KINDS)), "unknown-kind")


def write(
    folder: Path,
    students: int,
    kinds: Sequence[str] | None = None,
    seed: int = 0,
    worked: bool = False,
    overwrite: bool = False,
) -> list[Path]:
    """Write worksheet.html and answer-key.html, and return their paths."""
    kinds = kinds or list(KINDS)
    check_request(students, kinds, seed)
    dealt = list(progress(versions(students, kinds, seed), _("Worksheet"), students))
    render = templates.get_template("worksheet.html").render
    key = render(versions=progress(dealt, _("Answer key")), key=True, worked=worked)
    pages = {folder / "worksheet.html": render(versions=dealt), folder / "answer-key.html": key}
    write_all({path: page.encode() for path, page in pages.items()}, overwrite)
    return list(pages)
