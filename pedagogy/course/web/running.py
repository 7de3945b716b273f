"""Run copies of the lessons, side by side, to collect their outputs, recordings and steps."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from copy import deepcopy
from threading import Event
from typing import Any

from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode, v4

from pedagogy.course.refresh import kernel_client
from pedagogy.course.web.answers import is_answered
from pedagogy.course.web.collector import MIME
from pedagogy.course.web.folders import Lesson, is_notes
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.progress import progress

PATIENCE = 300  # seconds
MOST_KERNELS = 6  # each takes some 300 MB
# The kernels already fill the cores, so threads within them would only wait for each other.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def prose_around(cells: list[NotebookNode]) -> dict[str, str]:
    """The Markdown between each code cell and its neighbours, by the cell's code."""
    shown = [cell for cell in cells if not is_notes(cell)]
    code = [i for i, cell in enumerate(shown) if cell.cell_type == "code"]
    prose: dict[str, str] = {}
    for before, i, after in zip([-1, *code], code, [*code[1:], len(shown)], strict=False):
        around = [cell.source for cell in shown[before + 1 : i] + shown[i + 1 : after]]
        prose[shown[i].source] = "\n\n".join([prose.get(shown[i].source, ""), *around]).strip()
    return prose


def refuse_failure(lesson: Lesson, cell: NotebookNode) -> None:
    """An error is published only if it is meant. An answer is not published at all."""
    if "raises-exception" in cell.metadata.get("tags", []) or is_answered(cell):
        return
    for error in (output for output in cell.outputs if output.output_type == "error"):
        refusal = _(
            "Nothing was written, because a cell of {path} failed. Correct it, or give it the tag "
            "{tag} to publish its error."
        ).format(path=lesson.path, tag="raises-exception")
        lines = [refusal, cell.source, f"{error.ename}: {error.evalue}"]
        raise DataError("\n\n".join(lines), id="cell-failed")


def execute(lesson: Lesson, after_cell: Callable[..., None]) -> list[NotebookNode]:
    arguments = lesson.language, prose_around(lesson.notebook.cells), not lesson.is_drawn
    module = "pedagogy.course.web.collector"
    setup = v4.new_code_cell(f"__import__({module!r}, fromlist=['*']).collect(*{arguments!r})")
    notebook = deepcopy(lesson.notebook)
    notebook.cells.insert(0, setup)
    client = kernel_client(notebook, lesson.path.parent, allow_errors=True)
    client.on_cell_executed = after_cell
    client.comm_open_handlers.clear()  # so that what `interact` draws stays in its cell
    # On a busy machine, nbclient would drop an output that came over four seconds late.
    client.iopub_timeout, client.raise_on_iopub_timeout = PATIENCE, True
    client.startup_timeout = PATIENCE
    try:
        client.execute(cleanup_kc=True, env=ONE_THREAD | dict(os.environ))
    except DeadKernelError:
        refusal = _("Nothing was written, because Python stopped while it ran {path}.")
        raise DataError(refusal.format(path=lesson.path), id="kernel-died") from None
    return notebook.cells[1:]


def with_stored_pictures(cell: NotebookNode, stored: NotebookNode) -> NotebookNode:
    def displays(cell: NotebookNode) -> list[NotebookNode]:
        return [output for output in cell.get("outputs", []) if "data" in output]

    stored = deepcopy(stored)
    for output, fresh in zip(displays(stored), displays(cell), strict=False):
        output.data[MIME] = fresh.data.get(MIME, {})
    return stored


def run(lesson: Lesson, abandoned: Event) -> list[NotebookNode]:
    def after_cell(cell: NotebookNode, **details: Any) -> None:
        if abandoned.is_set():
            raise InterruptedError
        refuse_failure(lesson, cell)

    cells = lesson.notebook.cells
    if not any(cell.cell_type == "code" for cell in cells):
        return cells
    fresh = execute(lesson, after_cell)
    return list(map(with_stored_pictures, fresh, cells)) if lesson.is_drawn else fresh


def run_all(lessons: list[Lesson]) -> dict[Lesson, list[NotebookNode]]:
    """Each lesson's cells, with outputs. The first failure, or Ctrl+C, stops the others."""
    pool, abandoned = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS)), Event()
    try:
        runs = {pool.submit(run, lesson, abandoned): lesson for lesson in lessons}
        bar = "{desc} {bar} {n}/{total} [{elapsed}<{remaining}]"
        title = _("Running the lessons")
        with progress(as_completed(runs), title, len(runs), bar_format=bar, smoothing=0) as ended:
            return {runs[done]: done.result() for done in ended}
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
