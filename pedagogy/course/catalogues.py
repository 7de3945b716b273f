"""The gettext catalogues of a language: one for the package, and one for each lesson."""

import re
from collections.abc import Iterator
from inspect import getsource
from io import BytesIO
from pathlib import Path

import nbformat
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import PoFileError, read_po, write_po

from pedagogy import blackboard, locale
from pedagogy.course import lessons
from pedagogy.course.fidelity import faults
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.locale.code import passages
from pedagogy.writing import write_whole

ROOT = lessons.CHECKOUT.parent
EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
Found = Iterator[tuple[str | tuple[str, ...], str]]  # each message, and where it stands


def package_messages() -> Found:
    files = sorted((ROOT / "pedagogy").rglob("*"), key=Path.as_posix)
    for path in [ROOT / "course.py", *files]:
        if method := EXTRACTORS.get(path.suffix):
            for _line, message, *_notes in extract_from_file(method, path):
                yield message, path.relative_to(ROOT).as_posix()
    for function in blackboard.functions().values():  # which `pg.source` shows
        for passage in passages(getsource(function)):
            yield passage.text, f"{function.__module__.replace('.', '/')}.py"


def lesson_messages(lesson: Path) -> Found:
    yield lesson.name, "file"
    for cell in nbformat.read(lesson, 4).cells:
        is_code = cell.cell_type == "code"
        for text in [p.text for p in passages(cell.source)] if is_code else [cell.source]:
            yield text, cell.cell_type


def of_lesson(lesson: Path, language: str) -> Path:
    return lessons.source(language) / f"{lesson.name[:2]}.po"


def sources(language: str) -> dict[Path, Found]:
    """Each catalogue's file, and the English that belongs in it."""
    found = {locale.FOLDER / f"{language}.po": package_messages()}
    english = lessons.lessons(lessons.source("en"))
    return found | {of_lesson(path, language): lesson_messages(path) for path in english}


def empty(language: str) -> Catalog:
    """For a new lesson: the package's catalogue, for its header, with no messages."""
    return updated(read(locale.FOLDER / f"{language}.po"), iter(()))


def read(path: Path) -> Catalog:
    try:
        return read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    except (PoFileError, UnicodeError) as error:
        refusal = _("{path} is not a gettext catalogue: {error}").format(path=path, error=error)
        raise DataError(refusal, "bad-catalogue") from error


def updated(catalogue: Catalog, messages: Found) -> Catalog:
    """Follow the English. A changed message keeps its old translation, marked as fuzzy."""
    template = Catalog()
    for message, place in messages:
        template.add(message, locations=[(place, 0)])
    catalogue.update(template, update_creation_date=False)
    catalogue.obsolete.clear()
    for entry in catalogue:
        entry.flags &= {"fuzzy"}  # Babel guesses that "5% of" and LaTeX's braces are slots
    return catalogue


def save(catalogue: Catalog, path: Path) -> None:
    write_po(text := BytesIO(), catalogue, width=100, include_previous=True, include_lineno=False)
    path.parent.mkdir(exist_ok=True)
    write_whole({path: text.getvalue().rstrip() + b"\n"}, overwrite=True)


def complaints(catalogue: Catalog, path: Path) -> Iterator[str]:
    """A line for each entry that needs a translator, with enough English to search for."""
    for message in list(catalogue)[1:]:  # after the header
        opening = re.sub(r"\s+", " ", message.id[0] if message.pluralizable else str(message.id))
        yield from (f'{path.name}: "{opening[:60]}": {fault}' for fault in faults(message))
