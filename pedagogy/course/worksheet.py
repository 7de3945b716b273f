"""A printable worksheet with a different version for each student, and its answer key."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pedagogy.course.markup import to_html
from pedagogy.course.pages import templates, write_all
from pedagogy.errors import DataError
from pedagogy.exercises.problems import KINDS, problem
from pedagogy.exercises.question import Part, Problem
from pedagogy.locale import N_, _, ngettext
from pedagogy.progress import progress
from pedagogy.steps import explain
from pedagogy.steps.latex import matrix, number
from pedagogy.steps.markdown import table
from pedagogy.steps.tables import Table

MAX_STUDENTS = 500
TRIES = 20  # seeds to try for a problem that nobody else has, before allowing a repeat
LONG = {"eigen3", "pcoa"}  # the kinds that solve a 3 × 3 eigenproblem
PARTS = {
    "centred": N_("Centred table"),
    "S": N_("Covariance matrix"),
    "eigenvalues": N_("Eigenvalues"),
    "eigenvectors": N_("Eigenvectors"),
    "scores": N_("Scores"),
    "share": N_("Fixed share"),
    "mean": N_("Mean eigenvalue"),
    "stick": N_("Broken stick"),
    "partials": N_("Partial correlations"),
    "kmo": N_("KMO"),
    "B": N_("Doubly centred matrix"),
    "coordinates": N_("Coordinates"),
}


class Item(NamedTuple):
    kind: str
    seed: int
    problem: Problem

    @property
    def given(self) -> str:
        return block(self.problem.given)

    @property
    def halves(self) -> int:
        """How many half pages its working takes by hand."""
        return 2 if self.kind in LONG else 1

    @property
    def answers(self) -> dict[str, str]:
        return {_(PARTS[part.name]): block(answer_latex(part)) for part in self.problem.parts}

    @property
    def working(self) -> list[tuple[str, list[str]]]:
        """Each step's heading and numbers. Its formula and reason are the same in every version."""
        return [
            (step.heading, [block(x) for x in (step.numbers, step.result) if len(x)])
            for step in explain(self.problem)
        ]


def block(x: str | Table) -> str:
    """A formula or a table, as HTML."""
    return to_html(f"$${x}$$" if isinstance(x, str) else table(x))


def answer_latex(part: Part) -> str:
    """The exact answer and, unless it is whole, its decimals."""
    exact, values = part.exact, np.atleast_2d(part.answer)
    forms = [matrix(x, 5, 5) if part.answer.ndim else number(x.item()) for x in (exact, values)]
    if all(x.is_Integer for x in exact.flat):
        return forms[0]
    sign = "=" if all((1000 * x).is_Integer for x in exact.flat) else r"\approx"
    return f" {sign} ".join(forms)


def paginate(items: list[Item], duplex: bool) -> list[list[Item]]:
    """Problems in order, with room to work. On both sides, a version ends on the back of a leaf."""
    pages: list[list[Item]] = []
    for item in items:
        if pages and sum(x.halves for x in [*pages[-1], item]) <= 2:
            pages[-1].append(item)
        else:
            pages.append([item])
    return [*pages, []] if duplex and len(pages) % 2 else pages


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
    duplex: bool = False,
) -> list[Path]:
    """Write worksheet.html and answer-key.html, and return their paths."""
    kinds = kinds or list(KINDS)
    check_request(students, kinds, seed)
    dealt = list(progress(versions(students, kinds, seed), _("Worksheet"), students))
    sheet, key = map(templates.get_template, ("worksheet.html", "answer-key.html"))
    pages = {
        folder / "worksheet.html": sheet.render(versions=[paginate(x, duplex) for x in dealt]),
        folder / "answer-key.html": key.render(
            versions=progress(dealt, _("Answer key")), worked=worked
        ),
    }
    write_all({path: page.encode() for path, page in pages.items()}, overwrite)
    return list(pages)
