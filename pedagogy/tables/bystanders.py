"""Which numeric columns measure nothing: labels, codes, years, and totals of other columns."""

from enum import StrEnum

import numpy as np
import pandas as pd

from pedagogy.maths import Array
from pedagogy.tables import names as hints
from pedagogy.tables.coincidence import rounding

FEW = 6  # rows; in a shorter table any pattern may be an accident
MOST_GROUPS = 12


class Bystander(StrEnum):
    LABEL = "label-columns"
    YEAR = "year-columns"
    TOTAL = "total-columns"
    DOUBTFUL = "doubtful-columns"


@np.errstate(invalid="ignore")
def bystanders(X: Array, columns: pd.Index) -> dict[int, Bystander]:
    """What each such column is, by its position."""
    names, head = [str(name).strip() for name in columns.tolist()], X[:20]
    hinted, found = hints.hinted(names), {}
    for j in hinted:
        if hints.IDENTIFIER.fullmatch(names[j]):
            found[j] = Bystander.LABEL
        elif kind := by_name(names[j], X[:, j]):
            found[j] = kind
    whole = ~(head - np.floor(head) > 0).any(axis=0)
    unnamed = [j for j in np.flatnonzero(whole).tolist() if j not in found]
    found |= by_numbers(X, names, np.array(unnamed), len(names) - len(found))
    margins = [j for j in hinted if hints.MARGIN.search(names[j]) and j not in found]
    return found | dict.fromkeys(totals(X, names, margins, [*found, *margins]), Bystander.TOTAL)


def labels_rows(name: str, cells: list[str]) -> bool:
    """Whether a file's first column, of different numbers, is where its labels are."""
    try:
        x = np.array([cell.replace(",", ".") for cell in cells], dtype=float)
    except ValueError:
        x = np.full(len(cells), 0.5)  # some are not even numbers
    counts = len(x) > 1 and x[0] in (0, 1) and (np.diff(x) == 1).all()
    coded = not hints.GROUP.fullmatch(name) and by_name(name, x) is Bystander.LABEL
    measured = hints.QUANTITY.fullmatch(name) and name != "X"
    return bool(hints.IDENTIFIER.fullmatch(name) or coded or counts and not measured)


def by_name(name: str, column: Array) -> Bystander | None:
    """What a name says, if the numbers agree."""
    year, tally = hints.YEAR.search(name), hints.TALLY.fullmatch(name)
    code, group = hints.CODE.fullmatch(name), hints.GROUP.fullmatch(name)
    if not (year or tally or code or group):
        return None
    x = column[np.isfinite(column)]
    different, whole = len(np.unique(x)), len(x) and not (x % 1).any()
    if whole and year and 1000 <= x.min() <= x.max() <= 2100:
        return Bystander.YEAR
    if code and (whole or different == 1) or whole and tally and different == len(x):
        return Bystander.LABEL
    return Bystander.LABEL if whole and group and different <= min(20, len(x) - 1) else None


def by_numbers(X: Array, names: list[str], whole: Array, p: int) -> dict[int, Bystander]:
    """Serial numbers and years under any name. Among many such columns, as of ranks, none is."""
    if len(X) < FEW or not len(whole):
        return {}
    head = np.sort(X[:50, whole], axis=0)
    odd = whole[(head[1:] != head[:-1]).all(axis=0) | (np.abs(head[0] - 1970) <= 70)].tolist()
    found = {j: kind for j in odd if (kind := pattern(X[:, j]))}
    if 2 * len(found) >= p:
        return {}
    # R calls its saved row numbers X.
    quantities = {j for j in found if hints.QUANTITY.fullmatch(names[j])}
    quantities -= {j for j in found if names[j] == "X" and "Y" not in names}
    return {j: kind for j, kind in found.items() if j not in quantities}


def pattern(column: Array) -> Bystander | None:
    """What a column's numbers say on their own.

    >>> [pattern(np.array(x)).name for x in ([1, 2, 4, 5, 6, 8, 9, 10], [2007, 2009] * 3)]
    ['LABEL', 'YEAR']
    """
    x = column[np.isfinite(column)]
    if len(x) < FEW or (x % 1).any() or not (span := np.ptp(x) + 1) > 1:
        return None
    if span > 2 * (n := len(x)):
        return None
    if 1900 <= x.min() <= x.max() <= 2040:
        return Bystander.YEAR
    if len(np.unique(x)) < n:
        return None
    if (np.diff(x) > 0).all() and (span == n or n >= 20 or n >= 8 and x[0] == 1):
        return Bystander.LABEL
    # Out of order they may be ranks, or the numbers of rows that were sorted since.
    return Bystander.DOUBTFUL if n >= 20 or n >= 8 and span == n and x.min() <= 1 else None


def totals(X: Array, names: list[str], suspects: list[int], aside: list[int]) -> list[int]:
    """Columns that sum or average others: `suspects` by their names, or any by its numbers."""
    others, sample = np.arange(len(names)), X[:: len(X) // 200 + 1]
    others, found = np.delete(others, aside) if aside else others, []
    # x, y and x + y is how a lower rank is taught, so it stays as it is.
    for j in suspects[-20:] if len(others) > 2 else []:
        given, sides = sample[:, j], (others[others < j][::-1], others[others > j])
        tries = *((side, 2) for side in sides), (others, len(others))
        plain = any(adds_up(given, sample[:, terms], fewest) for terms, fewest in tries)
        if plain or is_weighted_sum(given, sample[:, others]):
            found.append(j)
    for order in (others, others[::-1]) if len(others) > 4 and len(X) >= FEW else ():
        sums = sums_of_all_before(sample[:20, order])
        found += [j for j in order[sums].tolist() if len(names[j].rstrip("0123456789")) > 1]
    return found


def sums_of_all_before(rows: Array) -> Array:
    """The places of columns that are exactly the sum of the four or more before them."""
    first = np.abs(rows[0].cumsum() - 2 * rows[0]) <= 1e-9 * np.abs(rows[0])
    if not first[4:].any():
        return np.empty(0, dtype=int)
    exact = (np.abs(rows.cumsum(axis=1) - 2 * rows) <= 1e-9 * np.abs(rows)).all(axis=0)
    return 4 + np.flatnonzero((exact & ((rows != 0).sum(axis=0) >= FEW - 1))[4:])


def is_weighted_sum(given: Array, terms: Array) -> bool:
    """As a final mark is, or a score with a reversed item. Three terms or more must count."""
    known = np.isfinite(given) & np.isfinite(terms).all(axis=1)
    if known.sum() < terms.shape[1] + FEW:
        return False
    y, Xc = given[known] - given[known].mean(), terms[known] - terms[known].mean(axis=0)
    weights = np.linalg.lstsq(Xc, y)[0]
    counted = np.abs(weights) * Xc.std(axis=0) > 0.05 * y.std()
    return bool((y - Xc @ weights).std() < 0.03 * y.std() and counted.sum() > 2)


def adds_up(given: Array, terms: Array, fewest: int) -> bool:
    """Whether a column is, in most rows, the sum or mean of the first `fewest` terms or more."""
    known = np.isfinite(given) & (given != 0)
    if known.sum() < 2 or terms.shape[1] < fewest:
        return False
    given, terms = given[known], terms[known]
    written = np.isfinite(terms)
    sums = np.where(written, terms, 0).cumsum(axis=1)[:, fewest - 1 :]
    candidates = np.hstack([sums, sums / written.cumsum(axis=1)[:, fewest - 1 :]])
    # It may be rounded, and so may its terms be.
    spread, size = np.ptp(given) / 50, np.abs(given).max() / 100
    tolerance = min(max(1.002 * rounding(given).min(), spread), size)
    return bool(((np.abs(candidates - given[:, None]) < tolerance).mean(axis=0) > 0.8).any())


def is_coded(column: pd.Series) -> bool:
    """Whether numbers may stand for groups: a few whole ones, which come again and again."""
    x = column.dropna()
    whole = column.dtype.kind in "iuf" and not (x % 1).any()
    return whole and x.nunique() <= min(MOST_GROUPS, len(x) / 2)


def as_categories(column: pd.Series) -> pd.Series:
    """Codes as categories, which print as 1 and not as 1.0."""
    whole = column.dtype.kind == "f" and (column.dropna().abs() < 2**53).all()
    whole = whole and not (column.dropna() % 1).any()
    return (column.astype("Int64") if whole else column).astype("category")
