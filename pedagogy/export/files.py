"""Saving an export under the name that the user chose."""

from collections.abc import Callable, Mapping
from pathlib import Path

from pedagogy.errors import DataError, reason
from pedagogy.locale import _
from pedagogy.tables.validation import one_of
from pedagogy.writing import is_taken, write_whole


def save(path: str | Path, makers: Mapping[str, Callable[[], bytes]], overwrite: bool) -> Path:
    """Save what the maker for this path's extension returns."""
    one_of("overwrite", overwrite, (True, False))
    usual, *others = makers
    endings = _("{one} or {other}").format(one=usual, other=others[0]) if others else usual
    if not isinstance(path, str | Path):
        text = _("Give the name of a file that ends in {endings}.")
        raise DataError(text.format(endings=endings), id="not-a-path")
    path = Path(path).expanduser()
    if path.suffix.lower() not in makers:
        text = _("The name {name!r} must end in {endings}.")
        raise DataError(text.format(name=path.name, endings=endings), id="wrong-extension")
    try:
        if is_taken(path) and not overwrite:
            raise FileExistsError  # now, before any slow work
        write_whole({path: makers[path.suffix.lower()]()}, overwrite)
    except FileExistsError:
        text = _("{path} already exists. Choose another name, or pass overwrite=True.")
        raise DataError(text.format(path=path), id="file-exists") from None
    except OSError as error:
        text = _(
            "Cannot write {path}: {reason}. Check that its folder exists, that the disk has room, "
            "and that no other program has the file open."
        )
        raise DataError(text.format(path=path, reason=reason(error)), id="cannot-write") from None
    return path
