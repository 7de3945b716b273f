"""What may be done to the active values first. A result records it, so its methods can say so."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.maths import Array
from pedagogy.tables.validation import cells_at
from pedagogy.wording import listing

TransformName = Literal["log", "log1p", "sqrt", "hellinger", "standardize"] | None
TRANSFORMS = {
    "log": "natural logarithm, ln x",
    "log1p": "ln(1 + x)",
    "sqrt": "square root",
    "hellinger": "Hellinger, the square root of each value's share of its row",
    "standardize": "each variable standardised to mean 0 and variance 1",
}


def root_shares(X: Array) -> Array:
    # yᵢⱼ = √(xᵢⱼ / Σⱼ xᵢⱼ)
    return np.sqrt(X / X.sum(axis=-1, keepdims=True))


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
        if (constant := np.ptp(X, axis=0) <= 4 * np.spacing(np.abs(X[0]))).any():
            raise DataError(
                f"Column {listing(variables[constant])} never varies, so it cannot be "
                f"standardised. Pass profile={variables[constant].tolist()}."
            )
        return cls(name, X.mean(axis=0), X.std(axis=0, ddof=ddof))

    def __call__(self, table: pd.DataFrame) -> Array:
        X = table.to_numpy()
        if self.name == "standardize":
            return (X - self.mean) / self.s
        if (negative := X < 0).any():
            raise DataError(
                f"transform={self.name!r} is for amounts, but there are negative values at "
                f"{cells_at(negative, table)}. Correct them, or leave out the transform."
            )
        if self.name == "log" and not X.all():
            raise DataError(
                f"The logarithm of 0 is not defined, at {cells_at(X == 0, table)}. "
                "For counts, pass transform='log1p'."
            )
        if self.name == "hellinger":
            refuse_empty_rows(X, table.index)
            return root_shares(X)
        return {"log": np.log, "log1p": np.log1p, "sqrt": np.sqrt}[self.name](X)


def refuse_empty_rows(X: Array, rows: pd.Index) -> None:
    if len(empty := rows[~X.any(axis=1)]):
        raise DataError(
            f"Row {listing(empty)} is all zeros, so it has no composition to compare. "
            "If the rows are species and the columns are samples, analyse table.T. Otherwise pass "
            f"supplementary={empty[:100].tolist()} to leave it out."
        )
