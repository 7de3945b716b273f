"""Showing the functions of `pedagogy.maths` in a cell, just as they run."""

import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import groupby
from textwrap import fill

from pedagogy import maths
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.locale.code import translated
from pedagogy.wording import quoted


class Code(str):
    """Python source, which a notebook shows in colour."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def source(*names: str) -> Code:
    """The code of these functions of the mathematics. With no name, the list of them all.

    >>> source("covariance")
    # pedagogy/maths/moments.py
    def covariance(Xc: Array, ddof: int = 0) -> Array:
        # S = X̃ᵀX̃ / n
        return Xc.T @ Xc / (len(Xc) - ddof)
    """
    if not names:
        return Code("\n".join(contents(*found) for found in by_file(list(functions()))))
    for name in names:
        if not isinstance(name, str) or name not in functions():
            message = _("The mathematics has no function {name}. Give one of these, in quotes:")
            listed = "\n".join([message.format(name=quoted(name)), source()])
            raise DataError(listed, id="unknown-function")
    return Code("\n\n".join(definitions(*found) for found in by_file(list(names))))


@cache
def functions() -> dict[str, Callable[..., object]]:
    modules = (
        import_module(f"pedagogy.maths.{m.name}") for m in pkgutil.iter_modules(maths.__path__)
    )
    return {
        name: value
        for module in modules
        for name, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__
    }


def by_file(names: list[str]) -> list[tuple[str, list[str]]]:
    runs = groupby(names, key=lambda name: functions()[name].__module__)
    return [(f"# {module.replace('.', '/')}.py", list(run)) for module, run in runs]


def contents(file: str, names: list[str]) -> str:
    return f"{file}\n{fill(', '.join(names), 88)}"


def definitions(file: str, names: list[str]) -> str:
    code = "\n".join(translated(inspect.getsource(functions()[name]), _) for name in names)
    return f"{file}\n{code.rstrip()}"
