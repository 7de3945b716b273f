"""Which function explains which result."""

import inspect
from collections.abc import Callable, Hashable, Iterable
from numbers import Real
from typing import Any, TypeVar

import pandas as pd

from pedagogy.analysis.moments import Spread, given_matrix, moments
from pedagogy.analysis.results import Origin, is_piece, origin
from pedagogy.errors import DataError
from pedagogy.steps.step import Step, Steps
from pedagogy.tables.square import looks_like_matrix
from pedagogy.tables.validation import one_of, position

Explainer = TypeVar("Explainer", bound=Callable[..., Step | Iterable[Step]])
Entry = Any  # one label, or a pair of them
EXPLAINERS: dict[tuple[type, str], Callable[..., Step | Iterable[Step]]] = {}


def explains(kind: type, name: str = "") -> Callable[[Explainer], Explainer]:
    """Register the explainer of a kind of result, or of its traced attribute `name`."""

    def register(explainer: Explainer) -> Explainer:
        EXPLAINERS[kind, name] = explainer
        return explainer

    return register


def explain(result: Any, entry: Entry = None, exact: bool = False) -> Steps:
    """The worked steps behind a result, or behind the S and R of a plain table.

    `entry` asks how one number came about, by its labels: `explain(fit.scores, (3, "CP2"))`.
    `exact=True` works a small case in fractions and surds.

    >>> explain(moments([[1, 2], [2, 1], [3, 6]]).means, "x2")
    The mean of x2
      x̅ⱼ = 1/n ∑ᵢ xᵢⱼ
      x̅₂ = 1/3 (2 + 1 + 6)
      x̅₂ = 3
      Why: The means are the centre of gravity of the cloud, and every component passes through it.
    """
    if isinstance(result, Real):
        raise DataError("A bare number has no history. Explain the result that it came from.")
    owner, name, arguments = origin(result) or Origin(result, "", ())
    if (explainer := find(owner, name)) is None:
        if is_piece(result):
            raise DataError(
                "This was cut out of a result, or changed since, so its steps are lost. Name the "
                "part instead, as in explain(fit.scores, (3, 'CP2')). For the mean and "
                "spread of these numbers themselves, explain pg.moments(table)."
            )
        owner = given_matrix(result) if looks_like_matrix(result) else moments(result)
        explainer, arguments = EXPLAINERS[Spread, ""], ()
    one_of("exact", exact, (True, False))
    options = {"entry": entry} if entry is not None else {}
    options |= {"exact": True} if exact else {}
    if refused := options.keys() - inspect.signature(explainer).parameters.keys():
        advice = {
            "entry": "Ask for an entry of an unedited table: explain(fit.scores, (3, 'CP2')).",
            "exact": "This result has no exact form. Leave out exact=True.",
        }
        raise DataError(" ".join(advice[option] for option in sorted(refused)))
    steps = explainer(owner, *arguments, **options)
    return Steps([steps] if isinstance(steps, Step) else steps)


def find(owner: object, name: str) -> Callable[..., Step | Iterable[Step]] | None:
    keys = ((kind, name) for kind in type(owner).__mro__)
    return next((EXPLAINERS[key] for key in keys if key in EXPLAINERS), None)


def locate(entry: Entry, rows: pd.Index, columns: pd.Index) -> tuple[int, int]:
    """The zero-based place of a (row, column) pair of labels."""
    if not isinstance(entry, tuple | list) or len(entry) != 2:
        example: tuple[Hashable, Hashable] = (rows.tolist()[0], columns.tolist()[-1])
        raise DataError(f"Name the entry by its row and column, as in entry={example!r}.")
    return position(entry[0], rows, "row"), position(entry[1], columns, "column")
