"""What the axes of a PCA, a PCoA and a factor analysis have in common: names, signs and ties."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.tables.validation import position
from pedagogy.wording import Sentence, listing


def numbered(prefix: str, count: int) -> pd.Index:
    return pd.Index([f"{prefix}{j}" for j in range(1, count + 1)])


def flips(chosen: Iterable[Hashable], axes: pd.Index) -> Array:
    """−1 for each chosen axis, and 1 for the others."""
    sign = np.ones(len(axes))
    each = (j for item in chosen for j in (item if isinstance(item, list | tuple) else [item]))
    sign[[position(j, axes, "component") for j in each]] = -1
    return sign


def not_unique(prefix: str, run: list[int]) -> Sentence:
    text = _("{axes} have the same eigenvalue, so their axes are not unique.")
    return Sentence(text.format(axes=listing(f"{prefix}{j}" for j in run)), id="tied")
