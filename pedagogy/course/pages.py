"""What the web pages and the worksheets share: their templates, and how they reach the disk."""

from pathlib import Path

import jinja2

from pedagogy.errors import DataError
from pedagogy.locale import _, language_tag
from pedagogy.writing import write_whole

templates = jinja2.Environment(loader=jinja2.PackageLoader("pedagogy.course"), autoescape=True)
templates.globals.update(_=_, language_tag=language_tag)


def write_all(files: dict[Path, bytes], overwrite: bool) -> None:
    """If any file is in the way, write nothing."""
    for folder in {path.parent for path in files}:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        write_whole(files, overwrite)
    except FileExistsError as error:
        refusal = _("{path} already exists. Choose another folder, or add --overwrite.")
        raise DataError(refusal.format(path=error.filename), id="file-exists") from None
