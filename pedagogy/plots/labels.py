"""What a figure calls a variable."""

from collections.abc import Hashable

import pandas as pd

from pedagogy.locale import _


def variable_label(name: Hashable, source: object, unit: bool = True) -> str:
    """A column's name, with its meaning if its table, moments or fit carry one: "x1 age (days)".

    Pass `unit=False` where the unit would be false, as on a standardised axis.

    >>> table = pd.DataFrame({"x1": [3, 5], "x2": [4, 1]})
    >>> table.attrs["meanings"] = {"x1": ("age", "days")}
    >>> [variable_label(name, table) for name in table], variable_label("x1", table, unit=False)
    (['x1 age (days)', 'x2'], 'x1 age')
    """
    if isinstance(source, pd.DataFrame | pd.Series):
        meanings = source.attrs.get("meanings")
    else:
        meanings = getattr(getattr(source, "spread", source), "meanings", None)
    if not isinstance(meanings, dict) or not isinstance(meanings.get(name), tuple | list):
        return str(name)
    meaning, measure = meanings[name]
    pattern = _("{name} {meaning} ({unit})") if unit else _("{name} {meaning}")
    return pattern.format(name=name, meaning=_(meaning), unit=_(measure))
