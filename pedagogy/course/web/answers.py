"""An exercise's cell: whether somebody has answered it, and what is left of it on a page."""

import ast
import re
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from pedagogy.course import lessons
from pedagogy.course.refresh import read

CHECK = re.compile(r"""^[^#\n]*?\bexercises\.check\(\s*["']([\w-]+)["']""", re.MULTILINE)


def exercises_in(cell: NotebookNode) -> list[str]:
    return CHECK.findall(cell.source) if cell.cell_type == "code" else []


def blanks(code: str) -> list[ast.stmt]:
    """The statements that set `answer`."""
    return [node for node in ast.parse(code).body if ast.unparse(node).startswith("answer = ")]


def is_answered(cell: NotebookNode) -> bool:
    """Is this an exercise with no `...` left to replace, or with an answer under its blank?"""
    if not exercises_in(cell):
        return False
    try:
        nodes = ast.walk(ast.parse(cell.source))
    except SyntaxError:
        return True
    has_dots = any(isinstance(node, ast.Constant) and node.value is ... for node in nodes)
    return not has_dots or len(blanks(cell.source)) > len(exercises_in(cell))


@cache
def originals(folder: Path) -> dict[str, str]:
    """The code of each exercise in a folder of lessons, by its name."""
    cells = (cell for path in lessons.lessons(folder) for cell in read(path).cells)
    return {name: cell.source for cell in cells for name in exercises_in(cell)}


def unanswered(cell: NotebookNode, language: str) -> NotebookNode:
    """The cell as it is, or else as the course sets it: the working gives an answer away too."""
    if not is_answered(cell):
        return cell
    known = originals(lessons.source(language))
    blank = 'answer = ...\npg.exercises.check("{}", answer)'
    source = "\n\n".join(known.get(name, blank.format(name)) for name in exercises_in(cell))
    return NotebookNode(cell, source=source, outputs=[], execution_count=None)


def line_numbers(statements: list[ast.stmt]) -> list[int]:
    """From 0."""
    return [i for node in statements for i in range(node.lineno - 1, node.end_lineno or 0)]


def set_up(code: str) -> str:
    """The code that a page still shows. Comments alone speak of typing in the cell."""
    statements = ast.parse(code).body
    gone = blanks(code) + [node for node in statements if CHECK.search(ast.unparse(node))]
    kept = (line for i, line in enumerate(code.split("\n")) if i not in line_numbers(gone))
    return "\n".join(kept).strip() if len(gone) < len(statements) else ""


def form_of_answer(code: str) -> str:
    """The comment beside the blank, such as "four numbers"."""
    lines = code.split("\n")
    return " ".join(lines[i].partition("#")[2] for i in line_numbers(blanks(code))).strip()
