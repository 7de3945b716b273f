"""The notebook that a student was last in, for each course folder."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from jupyterlab.commands import get_workspaces_dir

from pedagogy.course import lessons


def workspaces(folder: Path) -> Path:
    """Where JupyterLab remembers this folder's open tabs. Left alone, it mixes all folders'."""
    name = hashlib.sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:12]
    return Path(get_workspaces_dir()) / f"pedagogy-{name}"


def last_lesson(folder: Path) -> str:
    """The path in the plugin's bookmark, or the first lesson if that leads nowhere."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        # A second browser tab has a workspace of its own.
        saved = workspaces(folder).glob("*.jupyterlab-workspace")
        latest = max(saved, key=lambda file: file.stat().st_mtime)
        path = json.loads(latest.read_bytes())["data"]["pedagogy:bookmark"]["path"]
        if (folder / path).is_file():
            return path
    return lessons.lessons(lessons.source())[0].name
