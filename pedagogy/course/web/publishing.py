"""Put a site on the disk, and take away what an earlier export has left of removed lessons."""

import hashlib
import json
from pathlib import Path

from pedagogy.course.pages import write_all
from pedagogy.errors import DataError
from pedagogy.locale import _

MANIFEST = "assets/files.json"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def exported_before(destination: Path) -> list[Path]:
    """The files of an earlier export that nobody has changed since."""
    try:
        listed = dict(json.loads((destination / MANIFEST).read_bytes()))
    except (OSError, ValueError, TypeError):
        return []
    paths = {(destination / name).resolve(): mark for name, mark in listed.items()}
    inside = (path for path in paths if path.is_relative_to(destination.resolve()))
    return [path for path in inside if path.is_file() and digest(path.read_bytes()) == paths[path]]


def publish(
    files: dict[str, bytes], destination: Path, sources: set[Path], overwrite: bool
) -> None:
    """The site may be written among its `sources`, which are never replaced or removed."""
    ours = {}
    for name, content in files.items():
        path = (destination / name).resolve()
        if path not in sources:
            ours[name] = content
        elif path.read_bytes() != content:
            refusal = _(
                "The pages would replace {path}, which they are made from. Choose another folder."
            )
            raise DataError(refusal.format(path=path), id="replaces-source")
    ours[MANIFEST] = json.dumps({name: digest(content) for name, content in ours.items()}).encode()
    earlier = exported_before(destination)
    write_all({destination / name: content for name, content in ours.items()}, overwrite)
    for path in set(earlier) - sources - {(destination / name).resolve() for name in ours}:
        path.unlink()
