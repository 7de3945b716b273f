"""Run a lesson's cells as a kernel does, quickly and in this process, and watch their variables."""

import ast
import io
import re
from contextlib import chdir, contextmanager, redirect_stdout
from textwrap import dedent

import numpy as np
import pandas as pd

from pedagogy.scope import ExerciseScope


class Names(dict):
    """A notebook's variables, with the cells that assign each and those that read another's."""

    def __init__(self):
        self.cell, self.last, self.writers, self.shared = None, {}, {}, set()
        self.needs = set()  # (the cell that reads, the cell that assigned)

    def __setitem__(self, name, value):
        super().__setitem__(name, value)
        if self.cell is not None:
            self.last[name] = self.cell
            self.writers.setdefault(name, set()).add(self.cell)

    def __getitem__(self, name):
        if self.last.get(name, self.cell) != self.cell:
            self.shared.add(name)
            self.needs.add((self.cell, self.last[name]))
        return super().__getitem__(name)


class Kernel:
    def __init__(self):
        self.names = Names()
        self.scope = ExerciseScope(self.names)

    def run(self, code, cell=None):
        """What the cell prints, and the value of its last line."""
        self.names.cell, body = cell, ast.parse(code).body
        last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
        self.scope.before(code)
        with redirect_stdout(printed := io.StringIO()):
            exec(compile(ast.Module(body, []), "cell", "exec"), self.names)
            value = eval(ast.unparse(last), self.names)
        self.scope.after()
        return printed.getvalue(), value


@contextmanager
def kernel(folder):
    """Lessons change how numbers print, which must not reach other tests."""
    with chdir(folder), np.printoptions(), pd.option_context("display.float_format", None):
        yield Kernel()


def is_deeper(cell):
    return "deeper" in cell.metadata.get("tags", [])


def exercise_in(code):
    found = re.search(r'exercises\.check\(\s*"([^"]+)"', code)
    return found and found[1]


def answered(code, solution):
    """An exercise's cell, with a solution in place of its blank."""
    code, count = re.subn(r"(?m)^answer = .*$", lambda _: dedent(solution).strip(), code)
    assert count == 1
    return code
