"""Which notebooks become pages: the course in each language, or an instructor's own folder."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from pedagogy import locale
from pedagogy.course import lessons
from pedagogy.course.editions import is_as_marked
from pedagogy.course.refresh import read
from pedagogy.course.web.answers import unanswered
from pedagogy.errors import DataError
from pedagogy.locale import _, current_language


@dataclass(frozen=True, eq=False)
class Lesson:
    path: Path
    notebook: NotebookNode
    language: str
    key: str  # shared with its twin, and names it in the reader's progress
    is_drawn: bool  # its stored pictures are known to be those of its code

    @property
    def download(self) -> str:
        return f"download/{self.path.name}"

    @property
    def name(self) -> str:
        """Of its page. The contents have a name that no lesson may take."""
        return f"{self.path.stem}_" if self.path.stem.lower() == "index" else self.path.stem


@dataclass(frozen=True)
class Edition:
    folder: Path
    language: str
    lessons: list[Lesson]
    place: str = ""  # within the site, such as "es/"


def is_notes(cell: NotebookNode) -> bool:
    return cell.metadata.get("slideshow", {}).get("slide_type") == "notes"


def is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def notebooks(folder: Path) -> list[Path]:
    found = (path for path in folder.glob("*.ipynb") if not path.name.startswith("."))
    return sorted(found, key=lambda path: path.stem.casefold())


def has_its_outputs(notebook: NotebookNode) -> bool:
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    return is_as_marked(notebook) and counts == list(range(1, len(counts) + 1))


def keys(paths: list[Path]) -> list[str]:
    """A lesson's number, if it is the first to have it. Else its name."""
    first = {path.name[:2]: path for path in reversed(paths) if re.match(r"\d\d_", path.name)}
    return [path.name[:2] if path in first.values() else path.stem for path in paths]


def course() -> list[Edition]:
    """The installed lessons: those in the current language, and in a subfolder each of the rest."""
    editions: list[Edition] = []
    for language in sorted(locale.languages(), key=lambda name: name != current_language()):
        folder = lessons.source(language)
        if paths := lessons.lessons(folder):
            found = [
                Lesson(path, notebook, language, key, has_its_outputs(notebook))
                for path, notebook, key in zip(paths, map(read, paths), keys(paths), strict=True)
            ]
            editions.append(Edition(folder, language, found, f"{language}/" if editions else ""))
    return editions


def language_of(path: Path, notebook: NotebookNode) -> str | None:
    """As its mark says. The first editions had none, and are known by their names."""
    named = (name for name in locale.languages() if (lessons.source(name) / path.name).is_file())
    marked = notebook.metadata.get("pedagogy", {}).get("language")
    return marked if marked in locale.languages() else next(named, None)


def own(folder: Path) -> Edition:
    """Every notebook in a folder, in the language of most. Their stored outputs may be stale."""
    paths = notebooks(folder)
    if not paths:
        refusal = _("There are no notebooks in {folder}. Name the folder that holds the lessons.")
        raise DataError(refusal.format(folder=folder), id="no-notebooks")
    read_in = list(map(read, paths))
    votes = Counter(filter(None, map(language_of, paths, read_in)))
    language = max(votes, key=votes.__getitem__, default=current_language())
    found = zip(paths, read_in, keys(paths), strict=True)
    return Edition(folder, language, [Lesson(p, n, language, key, False) for p, n, key in found])


def is_edited(path: Path) -> bool:
    """Answers and empty cells come of working through a lesson, and would not change its page."""
    notebook = read(path)
    language = language_of(path, notebook) or current_language()
    notebook.cells = [unanswered(cell, language) for cell in notebook.cells if cell.source.strip()]
    return bool(notebook.cells) and not is_as_marked(notebook)


def edited_copy(language: str | None) -> Path | None:
    """The copy of the course that the user is in or beside, if they have changed it."""
    originals = [lessons.source(name).resolve() for name in locale.languages()]
    near = [Path.cwd(), Path(lessons.DEFAULT_FOLDER)]
    inner = [folder / language for folder in near if language]  # a copy's second language
    for folder in inner + near:
        is_copy = lessons.language_of(folder) and folder.resolve() not in originals
        if is_copy and any(map(is_edited, notebooks(folder))):
            return folder
    return None
