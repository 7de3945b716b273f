"""The one way that a file is written: whole or not at all, and never over another unasked."""

import errno
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from uuid import uuid4


def write_whole(files: Mapping[Path, bytes], overwrite: bool) -> None:
    """Write every file under a temporary name, and rename them only once all are complete.

    So a full disk leaves the old files as they were, and a worksheet still matches its key.
    """
    if not overwrite and (taken := [path for path in files if is_taken(path)]):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(taken[0]))
    partials = {path: path.with_name(f".{uuid4().hex[:12]}.partial") for path in files}
    try:
        for path, partial in partials.items():
            partial.write_bytes(files[path])
        for path, partial in partials.items():
            if not overwrite:
                path.touch(exist_ok=False)  # somebody may have taken the name in the meantime
            partial.replace(path)
    except OSError as error:  # name the user's file, and not the temporary one
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for partial in partials.values():
            with suppress(OSError):
                partial.unlink()


def is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()
