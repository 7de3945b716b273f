"""What `groups=` means: a profile variable's name, or one value for each row."""

from typing import Any

import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.tables.bystanders import as_categories
from pedagogy.tables.matching import one_for_each
from pedagogy.tables.validation import known
from pedagogy.wording import quoted


def group_codes(groups: Any, profile: pd.DataFrame, numbered: int) -> tuple[Array, pd.Index]:
    """Each row's place among the groups' names, or −1 if it has no group; and those names."""
    if pd.api.types.is_list_like(groups) and not (isinstance(groups, tuple) and groups in profile):
        values = one_for_each("groups", groups, profile.index, numbered)
    elif profile.columns.empty:
        message = _("No column {name} is known here. Give one group for each row: table['name'].")
        raise DataError(message.format(name=quoted(groups)), id="no-profile")
    else:
        values = profile[known([groups], profile.columns, "profile variable")[0]]
    codes, names = pd.factorize(as_categories(values), sort=True)
    return codes, pd.Index(names.tolist(), tupleize_cols=False)
