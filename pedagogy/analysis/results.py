"""Results that cannot be edited by accident, and remember where they came from for `explain`."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from pedagogy.tables.validation import RESULT

Labelled = TypeVar("Labelled", pd.DataFrame, pd.Series)
Value = TypeVar("Value")


class Origin(NamedTuple):
    owner: Any
    name: str
    arguments: tuple[Any, ...]


def traced(table: Labelled, owner: object, name: str, *arguments: object) -> Labelled:
    """A copy of `table`, marked as the result `name` of `owner`.

    pandas copies the numbers only when somebody writes to them, so this is cheap, and editing
    a result never changes the analysis. Tables derived from the copy do not inherit the mark.
    """
    copy = table.copy(deep=False)
    copy.attrs[RESULT] = name
    vars(copy)["_origin"] = table, Origin(owner, name, arguments)
    return copy


def origin(thing: Any) -> Origin | None:
    """Where a result came from, unless its numbers or labels were edited since."""
    original, source = getattr(thing, "__dict__", {}).get("_origin", (None, None))
    return source if original is not None and original.equals(thing) else None


def is_piece(thing: Any) -> bool:
    """Whether this is one row or column of a result: unlike two columns, it is no new table."""
    labelled = isinstance(thing, pd.DataFrame | pd.Series) and RESULT in thing.attrs
    return labelled and (thing.ndim == 1 or 1 in thing.shape)


def result(compute: Callable[[Any], Labelled]) -> Any:
    """Turn a method into a traced attribute that is computed on first use."""
    name = compute.__name__

    @wraps(compute)
    def get(owner: Any) -> Labelled:
        computed = vars(owner).setdefault("_results", {})
        if name not in computed:
            computed[name] = compute(owner)
        return traced(computed[name], owner, name)

    return property(get)


def read_only(value: Value) -> Value:
    """Lock an array, or those in a tuple. Other results are computed from them, some only later."""
    for array in value if isinstance(value, tuple) else [value]:
        if isinstance(array, np.ndarray):
            array.flags.writeable = False
    return value


def locked(compute: Callable[[Any], Value]) -> cached_property[Value]:
    """Turn a method into a read-only array that is computed on first use."""
    return cached_property(wraps(compute)(lambda owner: read_only(compute(owner))))


class Locked:
    """A dataclass whose arrays are read-only."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            read_only(value)
