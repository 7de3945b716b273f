"""Worked steps as a file: Markdown, or a LaTeX document."""

from pathlib import Path

from pedagogy.errors import DataError
from pedagogy.export.files import save
from pedagogy.export.tex import tex_document
from pedagogy.locale import _
from pedagogy.steps import markdown
from pedagogy.steps.step import Step, Steps


def save_steps(
    steps: Steps | Step, path: str | Path, *, title: str = "", overwrite: bool = False
) -> Path:
    """Write the steps from `pg.explain` to an .md or a .tex file, and return its path."""
    if not isinstance(steps, Steps | Step):
        text = _("This needs worked steps. Pass pg.explain(result), not the result itself.")
        raise DataError(text, id="not-steps")
    if not isinstance(title, str):
        raise DataError(_("title must be text, in quotes."), id="not-text")
    each = Steps([steps]) if isinstance(steps, Step) else steps
    heading = f"# {markdown.escape(title)}\n\n" if title else ""
    makers = {
        ".md": lambda: f"{heading}{each.to_markdown()}\n".encode(),
        ".tex": lambda: tex_document(each, title).encode(),
    }
    return save(path, makers, overwrite)
