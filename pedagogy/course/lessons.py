"""Where the lessons are, and how a student gets a copy of them."""

from pathlib import Path

from pedagogy.writing import is_taken, write_whole

PACKAGED = Path(__file__).parent / "notebooks"
CHECKOUT = Path(__file__).parents[2] / "notebooks"
DEFAULT_FOLDER = "pca-course"


def source() -> Path:
    """The folder of original lessons: inside the package if installed, beside it in a checkout."""
    return PACKAGED if PACKAGED.is_dir() else CHECKOUT


def lessons(folder: Path) -> list[Path]:
    """The lessons in a folder, in teaching order."""
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def data_files(folder: Path) -> list[Path]:
    """The files that the lessons in a folder read."""
    return sorted(path for path in folder.glob("data/*") if path.is_file())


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
