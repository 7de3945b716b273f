"""Re-execute a lesson and store its outputs, the same bytes on every run."""

from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from pedagogy.course.editions import fingerprint
from pedagogy.course.kernel import ThisPython
from pedagogy.course.lessons import LANGUAGE_CALL
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.writing import write_whole

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# What JupyterLab notes about a cell while somebody works on it.
SESSION_METADATA = ("collapsed", "execution", "scrolled", "trusted")


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        refusal = _("{path} is not a notebook: {error}").format(path=path, error=error)
        raise DataError(refusal, id="not-a-notebook") from error


def refresh(path: Path) -> Path:
    """Run the notebook from the top and save it. If a cell fails, the file is left as it was."""
    notebook = read(path)
    execute(notebook, path)
    save(notebook, path)
    return path


def kernel_client(notebook: NotebookNode, folder: Path, **options: Any) -> NotebookClient:
    return NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_spec_manager=ThisPython()),
        resources={"metadata": {"path": folder}},
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        **options,
    )


def execute(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook in the folder where it is to be stored."""
    try:
        kernel_client(notebook, path.parent).execute(cleanup_kc=True)
    except CellExecutionError as error:
        refusal = _("{path} is unchanged, because a cell failed.").format(path=path)
        raise DataError(f"{refusal}\n{error}", id="cell-failed") from error


def save(notebook: NotebookNode, path: Path) -> None:
    tidy(notebook)
    write_whole({path: f"{nbformat.writes(notebook)}\n".encode()}, overwrite=True)


def tidy(notebook: NotebookNode) -> None:
    """Drop whatever depends on the run or the machine, and mark edition and language."""
    spoken = LANGUAGE_CALL.search("\n".join(cell.source for cell in notebook.cells))
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(
        kernelspec={"name": "python3", "display_name": "Python 3", "language": "python"},
        language_info={"name": "python"},
        pedagogy={"edition": fingerprint(notebook), "language": spoken[0] if spoken else "en"},
    )
    for cell in notebook.cells:
        for key in SESSION_METADATA:
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            # Without our plugin, a view with no kernel shows "model not found" for the picture.
            if output.get("data", {}).pop(WIDGET_VIEW, None):
                output.metadata["pedagogy"] = {"widget": True}
