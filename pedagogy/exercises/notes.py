"""What is shown to a student: hints, a solution, or the reply to an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from pedagogy.locale import _
from pedagogy.wording import Sentence


@dataclass(frozen=True)
class Note:
    """Markdown in a notebook, plain text elsewhere."""

    markdown: str
    text: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Feedback(Note):
    """A reply. Its `id` is "right", "unanswered" or that of a fault, in every language."""

    id: str
    sentences: tuple[Sentence, ...]

    @property
    def correct(self) -> bool:
        return self.id == "right"

    def __bool__(self) -> bool:
        return self.correct


def feedback(finding: Sentence, *advice: Sentence) -> Feedback:
    verdicts = {"right": _("✓ Right."), "unanswered": _("Your turn.")}
    verdict, said = verdicts.get(finding.id, _("✗ Not yet.")), (finding, *advice)
    message = " ".join(filter(None, said))
    return Feedback(f"**{verdict}** {message}", f"{verdict} {message}", finding.id, said)


def hint_note(hints: Sequence[str]) -> Note:
    """The first hint, with the others folded under it."""
    labels = [_("Hint {number}").format(number=i + 1) for i in range(len(hints))]
    (label, first), *others = labelled = list(zip(labels, hints, strict=True))
    return Note(
        "\n\n".join([f"**{label}.** {first}", *(fold(*other) for other in others)]),
        "\n".join(f"{label}. {hint}" for label, hint in labelled),
    )


def solution_note(hints: Note, markdown: str, text: str) -> Note:
    """The hints, and only after them, folded, the solution."""
    label = _("Solution")
    return Note(f"{hints.markdown}\n\n{fold(label, markdown)}", f"{hints.text}\n{label}:\n{text}")


def fold(summary: str, markdown: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{markdown}\n\n</details>"
