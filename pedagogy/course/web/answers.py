"""An exercise's cell: whether somebody has answered it, and what is left of it on a page."""

import ast
import re
from functools import cache
from pathlib import Path

from nbformat import NotebookNode

from pedagogy.course import lessons
from pedagogy.course.refresh import read

CHECK = re.compile(r"""^[^#\n]*?\bexercises\.check\(\s*["']([\w-]+)["'].*""", re.MULTILINE)
ANSWER = re.compile(r"^answer = [^#\n]*(?:#(?P<form>.*))?", re.MULTILINE)


def exercises_in(cell: NotebookNode) -> list[str]:
    return CHECK.findall(cell.source) if cell.cell_type == "code" else []


def is_answered(cell: NotebookNode) -> bool:
    """Is this an exercise with no `...` left to replace?"""
    if not exercises_in(cell):
        return False
    try:
        nodes = ast.walk(ast.parse(cell.source))
    except SyntaxError:
        return True
    return not any(isinstance(node, ast.Constant) and node.value is ... for node in nodes)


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


def set_up(code: str) -> str:
    """The code that a page still shows. Comments alone speak of typing in the cell."""
    rest = ANSWER.sub("", CHECK.sub("", code)).strip()
    return rest if re.search(r"(?m)^\s*[^#\s]", rest) else ""


def form_of_answer(code: str) -> str:
    """The comment beside the blank, such as "four numbers"."""
    line = ANSWER.search(code)
    return (line and line["form"] or "").strip()
