"""What the owner of a folder is told: what was published with it, changed, or left out."""

from pathlib import Path

from pedagogy.course.web.answers import exercises_in, is_answered
from pedagogy.course.web.folders import Edition, is_hidden
from pedagogy.course.web.page import Page
from pedagogy.course.web.publishing import MANIFEST
from pedagogy.locale import _
from pedagogy.wording import Sentence


def told(text: str, names: list[str], id: str, **slots: str) -> list[Sentence]:
    listed = ", ".join(dict.fromkeys(names))
    return [Sentence(text.format(names=listed, **slots), id)] if names else []


def broken_links(pages: list[Page]) -> list[Sentence]:
    text = _("{lesson} links to what its folder does not hold, so these links are broken: {names}")
    return [
        sentence
        for page in pages
        for sentence in told(text, page.missing, "broken-links", lesson=page.lesson.path.name)
    ]


def subfolders_left(folder: Path, copied: list[str]) -> list[str]:
    """Those with notebooks that nothing links to. An earlier export's downloads do not count."""
    exports = [path.parents[1] / "download" for path in folder.rglob(MANIFEST)]
    paths = (path for path in folder.glob("*/**/*.ipynb") if path.parent not in exports)
    inside = (path.relative_to(folder) for path in paths)
    left = (path for path in inside if not is_hidden(path) and path.as_posix() not in copied)
    return sorted(path.parent.as_posix() for path in left)


def account(edition: Edition, copied: list[str]) -> list[Sentence]:
    cells = (cell for lesson in edition.lessons for cell in lesson.notebook.cells)
    answered = [name for cell in cells if is_answered(cell) for name in exercises_in(cell)]
    data = (path.relative_to(edition.folder) for path in edition.folder.glob("data/**/*.*"))
    unused = [p.as_posix() for p in data if not is_hidden(p) and p.as_posix() not in copied]
    left = subfolders_left(edition.folder, copied)
    return [
        *told(_("Published with the lessons that use them: {names}"), copied, "published"),
        *told(_("Published without your answers: {names}"), answered, "unanswered"),
        *told(_("Left out, because no lesson names them: {names}"), sorted(unused), "unused-data"),
        *told(_("Left out, the notebooks in these subfolders: {names}"), left, "subfolders"),
    ]
