"""Worked steps as a file: Markdown, or a LaTeX document."""

from pathlib import Path

from pedagogy.errors import DataError
from pedagogy.export.files import save
from pedagogy.export.tex import tex_document
from pedagogy.steps import markdown
from pedagogy.steps.step import Step, Steps


def save_steps(
    steps: Steps | Step, path: str | Path, *, title: str = "", overwrite: bool = False
) -> Path:
    """Write the steps from `pg.explain` to an .md or a .tex file, and return its path."""
    if not isinstance(steps, Steps | Step):
        raise DataError("This needs worked steps. Pass pg.explain(result), not the result itself.")
    if not isinstance(title, str):
        raise DataError("title must be text, in quotes.")
    each = Steps([steps]) if isinstance(steps, Step) else steps
    heading = f"# {markdown.escape(title)}\n\n" * bool(title)
    makers = {
        ".md": lambda: f"{heading}{each.to_markdown()}\n".encode(),
        ".tex": lambda: tex_document(each, title).encode(),
    }
    return save(path, makers, overwrite)
