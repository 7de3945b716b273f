"""What may be done to the active values first. A result records it, so its methods can say so."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.distances import root_shares
from pedagogy.tables.validation import cells_at
from pedagogy.wording import listing

TransformName = Literal["log", "log1p", "sqrt", "hellinger", "standardize"] | None
TRANSFORMS = {
    "log": N_("natural logarithm, ln x"),
    "log1p": N_("ln(1 + x)"),
    "sqrt": N_("square root"),
    "hellinger": N_("Hellinger, the square root of each value's share of its row"),
    "standardize": N_("each variable standardised to mean 0 and variance 1"),
}


@dataclass(frozen=True, eq=False)
class Transform:
    """One transform, which treats any later row as it treated the active ones."""

    name: str
    mean: Array | float = 0
    s: Array | float = 1

    @classmethod
    def fitted(cls, name: str, X: Array, variables: pd.Index, ddof: int) -> "Transform":
        if name != "standardize":
            return cls(name)
        if constant := variables[np.ptp(X, axis=0) <= 4 * np.spacing(np.abs(X[0]))].tolist():
            message = ngettext(
                "Column {names} never varies, so it cannot be standardised. Pass profile={labels}.",
                "Columns {names} never vary, so they cannot be standardised. "
                "Pass profile={labels}.",
                len(constant),
            ).format(names=listing(constant), labels=constant)
            raise DataError(message, id="constant-in-transform")
        return cls(name, X.mean(axis=0), X.std(axis=0, ddof=ddof))

    def __call__(self, table: pd.DataFrame) -> Array:
        X = table.to_numpy()
        if self.name == "standardize":
            return (X - self.mean) / self.s
        if (negative := X < 0).any():
            message = _(
                "transform={name} is for amounts, but there are negative values at {cells}. "
                "Correct them, or leave out the transform."
            ).format(name=repr(self.name), cells=cells_at(negative, table))
            raise DataError(message, id="negative-in-transform")
        if self.name == "log" and not X.all():
            message = _(
                "The logarithm of 0 is not defined, at {cells}. For counts, pass transform='log1p'."
            )
            raise DataError(message.format(cells=cells_at(X == 0, table)), id="log-of-zero")
        if self.name == "hellinger":
            refuse_empty_rows(X, table.index)
            return root_shares(X)
        return {"log": np.log, "log1p": np.log1p, "sqrt": np.sqrt}[self.name](X)


def refuse_empty_rows(X: Array, rows: pd.Index) -> None:
    if len(empty := rows[~X.any(axis=1)]):
        message = ngettext(
            "Row {rows} is all zeros, so it has no composition to compare. "
            "If the rows are species and the columns are samples, analyse table.T. "
            "Otherwise pass supplementary={labels} to leave it out.",
            "Rows {rows} are all zeros, so they have no composition to compare. "
            "If the rows are species and the columns are samples, analyse table.T. "
            "Otherwise pass supplementary={labels} to leave them out.",
            len(empty),
        ).format(rows=listing(empty), labels=empty[:100].tolist())
        raise DataError(message, id="zero-rows")
