"""What a figure calls a variable."""

from collections.abc import Hashable

import pandas as pd

from pedagogy.analysis.meanings import MEANINGS, meanings
from pedagogy.analysis.pca import PCA
from pedagogy.locale import _
from pedagogy.maths import Array


def variable_label(name: Hashable, source: object, unit: bool = True) -> str:
    """A column's name, with its meaning if it has one in this table, spread or fit.

    Pass `unit=False` where the unit would be false, as on a standardised axis.

    >>> from pedagogy.tables.datasets import newborns
    >>> variable_label("x1", newborns()), variable_label("x1", newborns(), unit=False)
    ('x1 age (days)', 'x1 age')
    >>> variable_label("x1", pd.DataFrame({"x1": [3, 5, 4]}))
    'x1'
    """
    if isinstance(source, pd.DataFrame):
        known = meanings(source) if name in MEANINGS else {}
    else:
        known = getattr(getattr(source, "spread", source), "meanings", {})
    if name not in known:
        return str(name)
    meaning, measure = known[name]
    pattern = _("{name} {meaning} ({unit})") if unit else _("{name} {meaning}")
    return pattern.format(name=name, meaning=_(meaning), unit=_(measure))


def analysed_labels(fit: PCA, rows: Array) -> list[str]:
    """Some of a PCA's variables. Standardised, they have lost their units."""
    unit = fit.matrix == "covariance"
    return [variable_label(name, fit, unit) for name in fit.spread.variables[rows]]
