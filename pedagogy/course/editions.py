"""Which edition a copy of a lesson is, and where the current one goes beside a student's work."""

import hashlib
import json
from itertools import count
from pathlib import Path
from typing import Any

from pedagogy.course import lessons
from pedagogy.locale import _, ngettext
from pedagogy.wording import Sentence


def fingerprint(notebook: Any) -> str:
    """Names an edition by its prose and code, so that new outputs alone make no new edition."""
    sources = json.dumps([cell.source for cell in notebook.cells])
    return hashlib.sha256(sources.encode()).hexdigest()[:12]


def is_as_marked(notebook: Any) -> bool:
    """Are its prose and code still those that `refresh` ran?"""
    return notebook.metadata.get("pedagogy", {}).get("edition") == fingerprint(notebook)


def edition(path: Path) -> str | None:
    """The mark that `refresh` left in a lesson, whatever a student has written in it since."""
    try:
        return json.loads(path.read_bytes())["metadata"]["pedagogy"]["edition"]
    except (OSError, ValueError, LookupError, TypeError):
        return None  # the first edition had no mark


def current() -> dict[str, str | None]:
    """The edition of each lesson that is installed, by file name."""
    return {path.name: edition(path) for path in lessons.lessons(lessons.source())}


def older(folder: Path) -> list[Path]:
    """The lessons in a folder that are not of the installed edition."""
    copies = {folder / name: mark for name, mark in current().items()}
    return [path for path, mark in copies.items() if path.is_file() and edition(path) != mark]


def place_for_current(folder: Path) -> Path:
    """The first of edition-2, edition-3… that is free, or holds the current edition already.

    A folder of their own keeps the new lessons' links and data among themselves.
    """
    places = (folder / f"edition-{number}" for number in count(2))
    return next(place for place in places if not place.is_file() and not older(place))


def news(folder: Path) -> list[Sentence]:
    """What to tell the owner of a folder about its edition: usually nothing."""
    behind, place = older(folder), place_for_current(folder)
    if not behind:
        return []
    found = ngettext(
        "This lesson has a newer edition: {numbers}. Your copy stays as it is.",
        "These lessons have a newer edition: {numbers}. Your copies stay as they are.",
        len(behind),
    ).format(numbers=", ".join(path.name[:2] for path in behind))
    if lessons.lessons(place):
        where = _("The new edition is in {folder}").format(folder=place)
        advice = Sentence(where, "edition-copied")
    else:
        how = ngettext(
            "To get the new one beside it, open it in JupyterLab and press Open the new edition.",
            "To get it beside them, open one in JupyterLab and press Open the new edition.",
            len(behind),
        )
        advice = Sentence(how, "edition-offered")
    return [Sentence(found, "newer-edition"), advice]
