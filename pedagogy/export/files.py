"""Saving an export under the name that the user chose."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pedagogy.errors import DataError
from pedagogy.tables.validation import one_of
from pedagogy.writing import is_taken, write_whole


def save(path: str | Path, makers: Mapping[str, Callable[[], bytes]], overwrite: bool) -> Path:
    """Save what the maker for this path's extension returns."""
    one_of("overwrite", overwrite, (True, False))
    endings = " or ".join(makers)
    if not isinstance(path, str | Path):
        raise DataError(f"Give the name of a file that ends in {endings}.")
    path = Path(path).expanduser()
    if path.suffix.lower() not in makers:
        raise DataError(f"The name {path.name!r} must end in {endings}.")
    try:
        if is_taken(path) and not overwrite:
            raise FileExistsError  # now, before any slow work
        write_whole({path: makers[path.suffix.lower()]()}, overwrite)
    except FileExistsError:
        raise DataError(
            f"{path} already exists. Choose another name, or pass overwrite=True."
        ) from None
    except OSError as error:
        raise DataError(
            f"Cannot write {path}: {error.strerror}. Check that its folder exists, that the disk "
            "has room, and that no other program has the file open."
        ) from None
    return path
