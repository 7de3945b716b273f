"""Build another language's lessons from the English ones and their catalogues."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from pedagogy.course import catalogues, lessons
from pedagogy.course.editions import is_as_marked
from pedagogy.course.refresh import execute, read, save
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.locale.code import translated
from pedagogy.writing import write_whole

LESSON_LINK = re.compile(r"(?<=\]\()\d\d_\w+\.ipynb")


def update(language: str) -> None:
    """Bring every catalogue up to date with the English, and refuse any that needs work."""
    complaints: list[str] = []
    for path, messages in catalogues.sources(language).items():
        old = catalogues.read(path) if path.exists() else catalogues.empty(language)
        catalogues.save(catalogue := catalogues.updated(old, messages), path)
        complaints += catalogues.complaints(catalogue, path)
    if complaints:
        refusal = _("No lesson was built. Mend these entries, and run the command again:")
        raise DataError("\n".join([refusal, *complaints]), "incomplete-translation")


class Translation:
    """The lessons of one language, as its catalogues give them."""

    def __init__(self, language: str) -> None:
        self.language, self.folder = language, lessons.source(language)
        self.words: dict[Path, Any] = {
            lesson: {
                m.id: m.string for m in catalogues.read(catalogues.of_lesson(lesson, language))
            }
            for lesson in lessons.lessons(lessons.source("en"))
        }
        self.names = {lesson.name: words[lesson.name] for lesson, words in self.words.items()}

    def notebook(self, lesson: Path) -> NotebookNode:
        """The twin of an English lesson, yet to be run."""
        notebook, words = read(lesson), self.words[lesson]
        for cell in notebook.cells:
            if cell.cell_type == "code":
                code = translated(cell.source, words.__getitem__)
                cell.source = lessons.LANGUAGE_CALL.sub(self.language, code)
            else:
                cell.source = LESSON_LINK.sub(lambda link: self.names[link[0]], words[cell.source])
        return notebook

    def build(self, lesson: Path) -> Path:
        """Run the twin and store it."""
        path = self.folder / self.names[lesson.name]
        if path.exists() and not is_as_marked(read(path)):
            refusal = _(
                "{path} has been edited. Copy your changes into its catalogue, "
                "delete the notebook, and run the command again."
            )
            raise DataError(refusal.format(path=path), "edited-translation")
        notebook = self.notebook(lesson)
        execute(notebook, path)
        save(notebook, path)
        return path

    def copy_data(self) -> None:
        (self.folder / "data").mkdir(exist_ok=True)
        files = lessons.data_files(lessons.source("en"))
        write_whole({self.folder / "data" / file.name: file.read_bytes() for file in files}, True)


def translate(language: str, numbers: list[int]) -> Iterator[Path]:
    """Build the lessons with these numbers, or all of them, and give each as it is stored."""
    update(language)
    course = Translation(language)
    course.copy_data()
    chosen = [path for path in course.words if not numbers or int(path.name[:2]) in numbers]
    return map(course.build, chosen)
