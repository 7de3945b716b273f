"""The course as web pages that work from any static host, or from a folder on the disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from babel import Locale
from nbformat import NotebookNode

from pedagogy import locale
from pedagogy.course.markup import to_html
from pedagogy.course.pages import refuse_taken, templates
from pedagogy.course.refresh import read
from pedagogy.course.web import folders, omissions
from pedagogy.course.web.assets import assets
from pedagogy.course.web.cells import as_script
from pedagogy.course.web.downloads import handout
from pedagogy.course.web.folders import Edition, Lesson, is_notes
from pedagogy.course.web.page import Page, page_of
from pedagogy.course.web.publishing import publish
from pedagogy.course.web.running import run_all
from pedagogy.course.web.search import index_script
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.wording import Sentence


@dataclass
class Twin:
    language: str
    label: str
    address: str


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = locale.translations
    if language != locale.current_language():
        locale.load(language)
    try:
        yield
    finally:
        locale.translations = before


@contextmanager
def naming(lesson: Lesson) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise DataError(f"{lesson.path.name}: {error}", error.id) from error


def check_early(editions: list[Edition], destination: Path, overwrite: bool) -> None:
    """Refuse what can be seen without running the lessons, which takes minutes."""
    for edition in editions:
        names = ["index", *(lesson.name for lesson in edition.lessons)]
        refuse_taken([destination / edition.place / f"{name}.html" for name in names], overwrite)
        for lesson in edition.lessons:
            with naming(lesson):
                for cell in lesson.notebook.cells:
                    if cell.cell_type == "markdown" and not is_notes(cell):
                        to_html(cell.source)


def twins(key: str | None, edition: Edition, editions: list[Edition]) -> list[Twin]:
    """The same lesson in the other editions, or else their contents."""
    found = []
    for other in (other for other in editions if other is not edition):
        name = next((lesson.name for lesson in other.lessons if lesson.key == key), "index")
        label = str(Locale.parse(other.language).language_name).capitalize()
        address = "../" * bool(edition.place) + other.place + quote(f"{name}.html")
        found.append(Twin(other.language, label, address))
    return found


def pages_of(edition: Edition, outputs: dict[Lesson, list[NotebookNode]]) -> list[Page]:
    pages = []
    for lesson in edition.lessons:
        with naming(lesson):
            pages.append(page_of(lesson, outputs[lesson], edition))
    return pages


def edition_files(edition: Edition, pages: list[Page], editions: list[Edition]) -> dict[str, bytes]:
    """Each file of one edition, by its path within it."""

    def render(template: str, key: str | None, **values: object) -> bytes:
        others = twins(key, edition, editions)
        return templates.get_template(template).render(twins=others, **values).encode()

    files = assets() | {"assets/search.js": index_script(pages)}
    files["index.html"] = render("contents.html", None, pages=pages)
    for before, page, after in zip([None, *pages], pages, [*pages[1:], None], strict=False):
        files[page.file] = render(
            "lesson.html", page.lesson.key, page=page, before=before, after=after
        )
        files[page.lesson.download] = notebook = handout(page.lesson.notebook, edition.language)
        files[f"{page.lesson.download}.js"] = as_script(notebook.decode())  # see saving.js
        files |= page.recordings
    for name in copied(pages):
        path = edition.folder / name
        if name in files:
            refusal = _("A lesson uses {path}, but the pages need that name. Rename the file.")
            raise DataError(refusal.format(path=path), id="name-needed")
        is_notebook = path.suffix == ".ipynb"
        files[name] = handout(read(path), edition.language) if is_notebook else path.read_bytes()
    return files


def copied(pages: list[Page]) -> list[str]:
    return sorted({name for page in pages for name in page.data + page.linked})


def export(source: Path | None, destination: Path, overwrite: bool = False) -> list[Sentence]:
    """Write a folder of notebooks, or else the course. Return what its owner should know."""
    editions = [folders.own(source)] if source else folders.course()
    check_early(editions, destination, overwrite)
    outputs = run_all([lesson for edition in editions for lesson in edition.lessons])
    files: dict[str, bytes] = {}
    sources, news = set(), []
    for edition in editions:
        with speaking(edition.language):
            pages = pages_of(edition, outputs)
            written = edition_files(edition, pages, editions)
        files |= {edition.place + name: content for name, content in written.items()}
        used = [*copied(pages), *(lesson.path.name for lesson in edition.lessons)]
        sources |= {(edition.folder / name).resolve() for name in used}
        news += omissions.broken_links(pages)
        if source:
            news += omissions.account(edition, copied(pages))
    publish(files, destination, sources, overwrite)
    return news
