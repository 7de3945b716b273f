"""Whether a row equals a statistic of other rows, and how likely that is to be a coincidence."""

import warnings

import numpy as np

from pedagogy.maths import Array

SAMPLE = 1000  # rows that are enough to tell how a column is written and spread
PLACES = 10.0 ** np.arange(9)


def rounding(x: Array) -> Array:
    """How far each number may lie from its true value, by the decimals that it shows.

    >>> rounding(np.array([78, 48.2, 2.75])).round(3).tolist()
    [0.5, 0.05, 0.005]
    """
    scaled = x[..., None] * PLACES
    decimals = (np.abs(scaled - np.rint(scaled)) > 1e-12 * np.abs(scaled)).sum(axis=-1)
    return np.where(decimals < len(PLACES), 0.5 * 10.0**-decimals, 1e-9 * np.abs(x))


def some_columns(X: Array, most: int) -> Array:
    """Evenly spaced columns, from the last."""
    step = max(1, (X.shape[1] - 1) // (most - 1))
    return X[:, ::-step][:, :most]


def from_moments(n: Array, mean: Array, variance: Array) -> Array:
    """The sum and the mean; and with either divisor, the variance, SD, standard error and CV."""
    both = np.array([variance, variance * n / (n - 1)])
    sd = np.sqrt(both)
    cv = sd / mean
    return np.concatenate([[n * mean, mean], both, sd, sd / np.sqrt(n), cv, 100 * cv])


class Body:
    """Some rows of a table, and every statistic that people write under them."""

    def __init__(self, rows: Array, table: Array) -> None:
        self.rows, self.statistics = rows[:SAMPLE], np.empty((0, table.shape[1]))
        with warnings.catch_warnings(action="ignore"):  # a column may be empty here
            sample = np.sort(table[:: len(table) // SAMPLE + 1], axis=0)
            gaps = np.diff(sample, axis=0)
            self.gap = np.fmin.reduce(np.where(gaps > 0, gaps, np.nan), initial=np.inf)
            self.written = np.nanmin(rounding(self.rows[:20]), axis=0, initial=0.5)
            self.n = np.isfinite(rows).sum(axis=0)
            self.mean, variance = np.nanmean(rows, axis=0), np.nanvar(rows, axis=0)
            self.sd = np.sqrt(variance)
            # A column that is a multiple of an earlier one is no second witness.
            Z = np.nan_to_num((self.rows - self.mean) / self.sd)
            lengths = np.linalg.norm(Z, axis=0)
            echoes = np.triu(np.abs(Z.T @ Z) > (1 - 1e-9) * np.outer(lengths, lengths), 1)
            self.witnesses = (self.sd > 0) & ~(echoes.any(axis=0) & (len(rows) > 2))
            if len(rows):
                quantile = np.nanquantile if np.isnan(rows).any() else np.quantile  # far quicker
                low, *middle, high = quantile(rows, [0, 0.25, 0.5, 0.75, 1], axis=0)
                ordered = [*middle, high - low, middle[2] - middle[0], self.n, low, high]
                self.statistics = np.vstack([from_moments(self.n, self.mean, variance), ordered])

    @np.errstate(all="ignore")
    def chance(self, row: Array) -> float:
        """That an individual would be so near a statistic. Infinite if this row is near none."""
        miss, shown = np.abs(row - self.statistics), rounding(row)
        # The statistic may have been computed before the table itself was rounded.
        slack = np.minimum(self.written * np.sqrt(self.n), 1e-3 * np.abs(row))
        fits = miss <= 1.002 * shown + slack + 1e-12 * np.abs(row)
        # A value is as likely as the stretch that it stands for, times the density there. The
        # density has heavy tails, and a value that is zero or already in the column proves nothing.
        stretch = np.maximum(
            2 * np.maximum(shown, miss), np.where(shown < self.written, 0, self.gap)
        )
        density = self.sd / (2.5 * (self.sd**2 + (row - self.mean) ** 2))
        telling = fits & (row != 0) & (self.rows != row).all(axis=0) & self.witnesses
        telling[-2:] = False  # any series that only rises ends near its maximum
        chances = np.where(telling, np.minimum(stretch * density, 1), 1).prod(axis=1)
        # A few cells may hold something else, such as a rate in a row of totals.
        share = fits.sum(axis=1) / np.isfinite(row).sum()
        chances = np.where(share == 1, chances, 1000 * chances)[share > 0.7]
        return float(chances.min(initial=np.inf))


def running_totals(X: Array) -> list[int]:
    """The rows that equal the sum of two or more rows since the last such row, or the top."""
    ends: list[int] = []
    top = 0
    while len(group := X[top : top + SAMPLE]) > 2:
        fits = np.ones(len(group), dtype=bool)
        for column in group.T:
            x = np.where(column == column, column, 0)
            fits &= np.abs(x.cumsum() - 2 * x) <= 2e-3 * np.abs(x)
            if not fits[2:].any():
                return ends
        if not len(found := np.flatnonzero(fits[2:] & (np.abs(group[2:]) > 0).any(axis=1))):
            break
        ends.append(top + 2 + found[0])
        top = ends[-1] + 1
    return ends


@np.errstate(all="ignore")
def may_be_summarised(X: Array, edge: int) -> bool:
    """A quick look at four columns, which clears nearly every table that has no summary."""
    if len(X) < 4:
        return False
    X, k = some_columns(X, 4), np.arange(min(edge, len(X) - 3))
    if len(running_totals(X)) > 1 or len(running_totals(X[::-1])) > 1:
        return True
    ends = np.array([k, -1 - k])
    written, count, total = np.isfinite(X[ends]), len(X), np.array([x.sum() for x in X.T])
    if not np.isfinite(total).all():
        X, count = np.where(known := np.isfinite(X), X, 0), known.sum(axis=0)
        total = X.sum(axis=0)
    # A total doubles the sum of a column, and subtotals add as much again.
    times = (total / X[X[:, 0].argmax() if total[0] > 0 else X[:, 0].argmin()]).tolist()
    if any(sum(abs(t - due) < 2e-3 for t in times) > 0.7 * len(times) for due in (2, 3)):
        return True
    # The moments of the table without its first 1, 2, 3… rows, and without its last.
    rows, n, squares = X[ends], count - written.cumsum(axis=1), np.array([x @ x for x in X.T])
    mean = (total - rows.cumsum(axis=1)) / n
    variance = (squares - (rows * rows).cumsum(axis=1)) / n - mean**2
    statistics, shown = from_moments(n, mean, variance), rounding(rows)
    reach = np.where(written, shown + 1e-3 * np.abs(rows - total / count), -1)
    fits = np.abs(statistics[:, :, :, None] - rows[:, None]) <= reach[:, None]
    if not fits.any():
        return False
    # Rows of single digits fit something too often to be worth a closer look.
    enough = np.where((np.abs(rows) > 19 * shown).any(axis=2), written.sum(axis=2), np.inf)
    return bool((fits @ np.ones(len(total)) > 0.7 * enough[:, None]).any())
