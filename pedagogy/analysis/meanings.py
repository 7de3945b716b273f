"""What the newborns' x1 to x4 stand for, so that a figure can say "x1 age (days)".

A column is recognised by its numbers. A mark in `attrs` would outlive a change from kilos to
grams, and a name alone would put days on a student's own x1.
"""

from collections.abc import Hashable
from functools import cache

import numpy as np
import pandas as pd

from pedagogy.locale import N_
from pedagogy.tables import datasets

MEANINGS: dict[Hashable, tuple[str, str]] = {
    "x1": (N_("age"), N_("days")),
    "x2": (N_("length at birth"), "cm"),
    "x3": (N_("weight at birth"), "kg"),
    "x4": (N_("weight gain"), "%"),
}
newborns = cache(datasets.newborns)


def meanings(table: pd.DataFrame) -> dict[Hashable, tuple[str, str]]:
    """The meaning and the unit of each column that holds three or more newborns' own numbers.

    >>> meanings(newborns().assign(x1=0, x2=1, x3=1000 * newborns()["x3"]))
    {'x4': ('weight gain', '%')}
    """
    plain = table.index.nlevels == table.columns.nlevels == 1 and len(table) <= 20
    if not plain or (known := table.index.isin(newborns().index)).sum() < 3:
        return {}
    given, theirs = table.loc[known].select_dtypes("number"), newborns().loc[table.index[known]]
    return {
        name: meaning
        for name, meaning in MEANINGS.items()
        if name in given and np.allclose(given[name].astype(float), theirs[name], rtol=1e-12)
    }
