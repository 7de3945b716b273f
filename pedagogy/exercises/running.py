"""Running a student's function, and finding what it did besides returning a value."""

import dis
import io
import linecache
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from numbers import Number
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from pedagogy.exercises.answers import is_blank

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Run:
    """One call of a function."""

    function: Function
    result: Any
    error: Exception | None
    printed: bool
    changed_arguments: bool

    @property
    def frames(self) -> list[tuple[FrameType, int]]:
        """The calls that led to the error, with their line numbers."""
        return list(traceback.walk_tb(self.error.__traceback__ if self.error else None))

    @property
    def unfinished(self) -> bool:
        """Whether it met a ... that the lesson left in it, or has no body at all."""
        if self.error:
            held = any(x is ... for frame, _line in self.frames for x in frame.f_locals.values())
            return held or "ellipsis" in str(self.error)
        if self.result is None:
            code = getattr(self.function, "__code__", None)
            return code is not None and not code.co_names
        return is_blank(self.result)

    def failing_line(self) -> tuple[int, str] | None:
        """The number and text of the student's last line before the error, not a library's."""
        theirs = getattr(self.function, "__globals__", None)
        lines = [
            (number, linecache.getline(frame.f_code.co_filename, number).strip())
            for frame, number in self.frames
            if frame.f_globals is theirs
        ]
        return lines[-1] if lines else None


def run(function: Function, arguments: Arguments) -> Run:
    """Call it on copies, quietly."""
    copies = [x.copy() if isinstance(x, np.ndarray) else x for x in arguments]
    result, error = None, None
    with redirect_stdout(io.StringIO()) as output, warnings.catch_warnings(action="ignore"):
        try:
            result = function(*copies)
        except Exception as raised:
            error = raised
    changed = not all(map(np.array_equal, copies, arguments))
    return Run(function, result, error, bool(output.getvalue()), changed)


def outside_data(function: Function) -> list[str]:
    """The tables and numbers that it takes from the notebook, itself or through a helper there."""
    if not isinstance(function, FunctionType):
        return []
    notebook, pending = function.__globals__, [function]
    values: dict[str, Any] = {}
    while pending:
        for name in global_names(pending.pop().__code__):
            if name not in values:
                x = values[name] = notebook.get(name)
                if isinstance(x, FunctionType) and x.__globals__ is notebook:
                    pending.append(x)
    return [name for name, x in values.items() if isinstance(x, Number) or hasattr(type(x), "ndim")]


def global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):  # a lambda or a generator inside it
            yield from global_names(instruction.argval)
