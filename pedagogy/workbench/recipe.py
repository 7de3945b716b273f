"""The workbench's choices as a chain of calls, which can be run or written out as code."""

from ast import literal_eval
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from pedagogy.analysis.distances import distances
from pedagogy.analysis.pca import PCA, pca, pca_from_matrix
from pedagogy.analysis.pcoa import pcoa, pcoa_from_similarity
from pedagogy.errors import DataError
from pedagogy.export.findings import Findings
from pedagogy.locale import _
from pedagogy.tables.square import entries, looks_like_matrix, square_frame
from pedagogy.tables.text import numeric_part

OF_ROWS = ("correlation", "covariance", "pcoa")  # the others start from a square matrix
OF_DISTANCES = ("pcoa", "distances", "similarities")
ALL_AXES, FIRST_AXES = 1000, 10  # past so many objects, a PCoA finds only its first axes
LINE = 88


class Call(NamedTuple):
    """`name = function(what the call before gave, **options)`."""

    name: str
    function: Callable[..., Any]
    options: dict[str, Any]


def likely_analysis(table: pd.DataFrame) -> str:
    """What the numbers say that the table is. If they leave it open, the PCA's refusal asks."""
    if not looks_like_matrix(table):
        return "correlation"
    try:
        A = entries(square_frame(table))
    except DataError:
        return "correlation"
    if (A.diagonal() > 0).any() or (A < 0).any() and not (A > 1).any():
        return "matrix"
    return "distances" if (A > 1).any() or not np.isnan(A.diagonal()).all() else "correlation"


def can_be_active(table: pd.DataFrame, name: Hashable) -> bool:
    """Whether a column holds numbers, even as categories or as yes and no."""
    try:
        return not numeric_part(table[[name]].astype(object)).empty
    except DataError:
        return False


def plan_calls(
    table: pd.DataFrame, roles: dict[Hashable, str], chosen: dict[str, Any]
) -> list[Call]:
    """The calls that take a table to its result. Options at their defaults are not passed."""

    def call(name: str, function: Callable[..., Any], **options: Any) -> Call:
        return Call(name, function, {k: v for k, v in options.items() if v not in (None, [])})

    analysis = chosen["analysis"]
    solve = {
        "correction": chosen["correction"],
        "axes": FIRST_AXES if len(table) > ALL_AXES else None,
    }
    if analysis == "matrix":
        return [call("fit", pca_from_matrix, n=chosen["n"] or None)]
    if analysis not in OF_ROWS:
        return [call("o", pcoa if analysis == "distances" else pcoa_from_similarity, **solve)]
    unwanted, profile, active = (
        [c for c in roles if roles[c] == role] for role in ("unused", "profile", "active")
    )
    calls = [call("used", pd.DataFrame.drop, columns=unwanted)] if unwanted else []
    shared = {
        "profile": profile,
        "active": active + typed_rows(chosen["active"], table.index),
        "supplementary": typed_rows(chosen["supplementary"], table.index),
        "missing": None if chosen["missing"] == "error" else chosen["missing"],
        "transform": chosen["transform"],
    }
    if analysis == "pcoa":
        measure = call("d", distances, metric=chosen["metric"], **shared)
        return [*calls, measure, call("o", pcoa, **solve)]
    return [*calls, call("fit", pca, matrix=analysis, **shared)]


def run_calls(calls: list[Call], table: pd.DataFrame) -> tuple[Any, pd.DataFrame]:
    """The result, and the table without the columns that were left out."""
    value: Any = table
    made = {}
    for call in calls:
        value = made[call.name] = call.function(value, **call.options)
    return value, made.get("used", table)


def typed_rows(text: str, index: pd.Index) -> list[Hashable]:
    """The labels typed one to a line. The analysis refuses, by name, any that the table lacks."""
    typed = [line.strip() for line in text.splitlines() if line.strip()]
    labels = {str(label).strip(): label for label in index.tolist()} if typed else {}
    return [labels.get(line, line) for line in typed]


def typed_option(name: str, text: str) -> Any:
    """An option of `read_table`, typed plainly or as a refusal spells it.

    >>> typed_option("skip", "3, 12"), typed_option("text", "peso, kg; año")
    ([3, 12], ['peso, kg', 'año'])
    """
    try:
        value = literal_eval(text.strip())
    except (ValueError, SyntaxError, TypeError):
        value = text.strip()
    if name in ("missing", "text"):
        return value if isinstance(value, list) else [part.strip() for part in text.split(";")]
    if name not in ("header", "skip", "keep"):
        kinds = {"sheet": (str, int), "labels": (str, bool)}.get(name, (str,))
        return value if isinstance(value, kinds) else text.strip()
    lines = list(value) if isinstance(value, list | tuple) and name != "header" else [value]
    if name == "keep" and value is True:
        return value
    if not all(isinstance(line, int) for line in lines):
        if name == "header":
            message = _("{option} takes a line number or False, not {typed!r}.")
        else:
            message = _("{option} takes line numbers, as in 3, 12, not {typed!r}.")
        raise DataError(message.format(option=name, typed=text), id="not-line-numbers")
    return value if name == "header" else lines


def as_code(value: Any, table: pd.DataFrame) -> str:
    """A value as Python. Names go through `repr`, so none can become code."""
    if isinstance(value, list):
        return "[" + ", ".join(as_code(item, table) for item in value) + "]"
    try:
        literal_eval(repr(value))
    except (ValueError, SyntaxError):  # a date, say: point to it instead
        side = "columns" if value in table.columns else "index"
        return f"table.{side}[{getattr(table, side).get_indexer_for([value])[0]}]"
    return repr(value)


def call_code(opening: str, arguments: list[str], options: dict[str, Any], table: Any) -> str:
    parts = arguments + [f"{name}={as_code(value, table)}" for name, value in options.items()]
    line = f"{opening}({', '.join(parts)})"
    return line if len(line) <= LINE else f"{opening}(\n    " + ",\n    ".join(parts) + ",\n)"


def recipe_code(loading: list[str], table: pd.DataFrame, calls: list[Call], found: Findings) -> str:
    """The lines that give the same result and the same map outside the widget."""
    lines, last = ["import pedagogy as pg", "", *loading], "table"
    for name, function, options in calls:
        if function is pd.DataFrame.drop:
            lines.append(call_code(f"{name} = {last}.drop", [], options, table))
        else:
            lines.append(call_code(f"{name} = pg.{function.__name__}", [last], options, table))
        last = name
    view = "correlations" if isinstance(found.result, PCA) else "coordinates"
    lines.append(f"kept = {last}.{view}.iloc[:, :{found.kept}]")
    if found.found_axes > 1:
        plot, options = map_call(found)
        lines.append(call_code(f"pg.plots.{plot}", [last], {"axes": found.axes} | options, table))
    return "\n".join(lines)


def map_call(found: Any) -> tuple[str, dict[str, Any]]:
    """The plot that draws the map, and those of its options that have to be said."""
    options: dict[str, Any] = {} if found.labels else {"labels": False}
    if found.marks is not None:
        options["groups"] = found.marks
    if found.outlined:
        options["ellipses"] = True
    if isinstance(found.result, PCA):
        biplot = "biplot", {"scaling": found.scaling} | options
        return biplot if found.has_rows else ("correlation_circle", {})
    if found.outlined:
        options["means"] = True
    if found.result.given.source and (names := [name for table in found.fitted for name in table]):
        numeric = [*found.analysed, *found.profile.select_dtypes("number")]
        options["arrows"] = True if names == numeric else names
    return "ordination", options
