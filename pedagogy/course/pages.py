"""What the web pages and the worksheets share: their templates, and how they reach the disk."""

from collections.abc import Iterable
from pathlib import Path

import jinja2

from pedagogy.errors import DataError
from pedagogy.locale import _, current_language, language_tag
from pedagogy.writing import is_taken, write_whole


def lab_command() -> str:
    """What a reader types to get the notebooks of the page's own language."""
    option = "" if current_language() == "en" else f" --language {current_language()}"
    return f"python course.py lab{option}"


templates = jinja2.Environment(loader=jinja2.PackageLoader("pedagogy.course"), autoescape=True)
templates.globals.update(_=_, language_tag=language_tag, lab_command=lab_command)


def refuse_taken(paths: Iterable[Path], overwrite: bool) -> None:
    if not overwrite and (taken := next(filter(is_taken, paths), None)):
        refusal = _("{path} already exists. Choose another folder, or add --overwrite.")
        raise DataError(refusal.format(path=taken), id="file-exists")


def write_all(files: dict[Path, bytes], overwrite: bool) -> None:
    """If any file is in the way, write nothing."""
    refuse_taken(files, overwrite)
    for folder in {path.parent for path in files}:
        folder.mkdir(parents=True, exist_ok=True)
    write_whole(files, overwrite)
