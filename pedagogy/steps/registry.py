"""Which function explains which result."""

import inspect
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from typing import Any, TypeVar

from pedagogy.analysis.moments import given_matrix, moments
from pedagogy.analysis.results import Origin, is_piece, origin
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.steps.step import Step, Steps
from pedagogy.steps.worked import Entry
from pedagogy.tables.square import looks_like_matrix
from pedagogy.tables.validation import one_of

Explainer = Callable[..., Step | Iterable[Step]]
Registry = dict[tuple[type, str], Explainer]
Registered = TypeVar("Registered", bound=Explainer)

EXPLAINERS: Registry = {}
ENTRY_EXPLAINERS: Registry = {}  # where one entry is not worked out as its whole table is
EXACT_FORMS: dict[Explainer, Callable[[Any], Any]] = {}


def explains(
    kind: type,
    name: str = "",
    exact: Callable[[Any], Any] | None = None,
    registry: Registry = EXPLAINERS,
) -> Callable[[Registered], Registered]:
    """Register the explainer of a kind of result, or of its traced attribute `name`.

    `exact` puts the result into fractions, on which the same explainer then runs. One that has
    other steps to show in fractions takes a parameter `exact` instead.
    """

    def register(explainer: Registered) -> Registered:
        registry[kind, name] = explainer
        if exact:
            EXACT_FORMS[explainer] = exact
        return explainer

    return register


explains_entry = partial(explains, registry=ENTRY_EXPLAINERS)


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
    owner, name, arguments = source(result)
    one_of("exact", exact, (True, False))
    explainer, options = find(owner, name), {}
    if entry is not None:
        explainer, options = find(owner, name, ENTRY_EXPLAINERS) or explainer, {"entry": entry}
    assert explainer
    if exact and explainer in EXACT_FORMS:
        owner = EXACT_FORMS[explainer](owner)
    elif exact:
        options["exact"] = True
    refuse_options(options.keys() - inspect.signature(explainer).parameters.keys())
    steps = explainer(owner, *arguments, **options)
    return Steps([steps] if isinstance(steps, Step) else steps)


def source(result: Any) -> Origin:
    """The analysis that a result came from, or the moments of a plain table."""
    if isinstance(result, Real):
        message = _("A bare number has no history. Explain the result that it came from.")
        raise DataError(message, id="bare-number")
    found = origin(result) or Origin(result, "", ())
    if find(found.owner, found.name):
        return found
    if is_piece(result):
        message = _(
            "This was cut out of a result, or changed since, so its steps are lost. Name the "
            "part instead, as in explain(fit.scores, (3, 'CP2')). For the mean and "
            "spread of these numbers themselves, explain pg.moments(table)."
        )
        raise DataError(message, id="piece-of-result")
    return Origin(given_matrix(result) if looks_like_matrix(result) else moments(result), "", ())


def find(owner: object, name: str, registry: Registry = EXPLAINERS) -> Explainer | None:
    keys = ((kind, name) for kind in type(owner).__mro__)
    return next((registry[key] for key in keys if key in registry), None)


def refuse_options(unwanted: set[str]) -> None:
    advice = {
        "entry": _("Ask for an entry of an unedited table: explain(fit.scores, (3, 'CP2'))."),
        "exact": _("This result has no exact form. Leave out exact=True."),
    }
    if refused := sorted(unwanted):
        raise DataError(" ".join(advice[option] for option in refused), id=f"no-{refused[0]}")
