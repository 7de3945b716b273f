"""Where the lessons are, and how a student gets a copy of them."""

import re
from pathlib import Path

from pedagogy.locale import current_language, languages, load
from pedagogy.writing import is_taken, write_whole

PACKAGED = Path(__file__).parent / "notebooks"
CHECKOUT = Path(__file__).parents[2] / "notebooks"
DEFAULT_FOLDER = "pca-course"
# Each lesson names its language itself, so that it speaks it in any kernel.
LANGUAGE_CALL = re.compile(r'(?<=^pg\.set_language\(")\w+', re.MULTILINE)


def source(language: str | None = None) -> Path:
    """The original lessons in this language, or else in the current one.

    They are inside the package if it is installed, and beside it in a checkout.
    """
    english, language = PACKAGED if PACKAGED.is_dir() else CHECKOUT, language or current_language()
    return english if language == "en" else english / language


def lessons(folder: Path) -> list[Path]:
    """The lessons in a folder, in teaching order."""
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def data_files(folder: Path) -> list[Path]:
    """The files that the lessons in a folder read."""
    return sorted(path for path in folder.glob("data/*") if path.is_file())


def language_of(folder: Path) -> str | None:
    """The language of the course that was copied to a folder, if one was."""
    held = {
        language: sum((folder / path.name).exists() for path in lessons(source(language)))
        for language in languages()
    }
    return max(held, key=held.__getitem__) if any(held.values()) else None


def settle(folder: Path, language: str | None) -> Path:
    """Take up the language asked for, or else the folder's own, and say where its lessons go.

    A second language gets a folder inside the first's, so that the two never mix.
    """
    held = language_of(folder)
    if (chosen := language or held or current_language()) != current_language():
        load(chosen)
    return folder if held in (None, chosen) else folder / chosen


def copy(destination: Path) -> list[Path]:
    """Add the lessons and data that `destination` lacks, and return the files added."""
    destination.mkdir(parents=True, exist_ok=True)
    added = []
    for original in lessons(source()) + data_files(source()):
        target = destination / original.relative_to(source())
        if not is_taken(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            # A half-written lesson would be mistaken for the student's own, and kept for ever.
            write_whole({target: original.read_bytes()}, overwrite=False)
            added.append(target)
    return added
