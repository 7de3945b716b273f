"""A distance or correlation matrix, however it was printed, becomes a square frame."""

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.tables.square import looks_like_matrix


def from_triangle(
    frame: pd.DataFrame, filled: np.ndarray, named: bool, labelled: bool, diagonal: bool | None
) -> pd.DataFrame | None:
    """Place a triangle in its square, with NaN in the empty half. None if it is no triangle.

    `filled` marks the cells that were written, `named` a header and `labelled` row labels.
    """
    counts = filled.sum(axis=1)
    rows, k = frame.index[counts > 0].tolist(), int((counts > 0).sum())
    lower = counts[counts > 0].tolist() == list(range(1, k + 1))
    if k < 2 or not (lower or counts[counts > 0].tolist() == list(range(k, 0, -1))):
        return None
    block = np.full((k, k), np.nan)
    block[np.tril_indices(k) if lower else np.triu_indices(k)] = frame.to_numpy(float)[filled]
    names = frame.columns.tolist() if named else []
    merged = list(dict.fromkeys(names + rows if lower else rows + names))
    if named and labelled and len(merged) - k in (0, 1):
        if rows != (merged[-k:] if lower else merged[:k]):
            return None
        labels, diagonal = merged, len(merged) == k
    else:
        if named and not _has_plain_diagonal(block) and (k < 3 or not lower and filled[:, 0].all()):
            return None  # a small table with a few empty cells
        if diagonal is None:
            diagonal = len(names) == k if named and not labelled else _has_diagonal(block)
        n = k + (not diagonal)
        labels = names if len(names) == n else list(range(1, n + 1))
        if labelled and len(frame) >= n:
            labels = frame.index[-n:] if lower else frame.index[:n]
        elif labelled and len(names) != n:
            labels = ["(first)", *rows] if lower else [*rows, "(last)"]
    if not diagonal:
        block = np.pad(
            block, [(1, 0), (0, 1)] if lower else [(0, 1), (1, 0)], constant_values=np.nan
        )
    return pd.DataFrame(block, index=list(labels), columns=list(labels))


def _has_plain_diagonal(block: np.ndarray) -> bool:
    """Zeros as in distances, ones as in correlations, or dashes."""
    edge = np.diag(block)
    return bool(not np.nan_to_num(edge).any() or ((edge == 1).all() and not (abs(block) > 1).any()))


def _has_diagonal(block: np.ndarray) -> bool:
    if _has_plain_diagonal(block):
        return True
    # Any other diagonal would hold variances, and then no correlation could exceed one.
    variances = np.diag(block)
    if (variances < 0).any() or (block**2 > np.outer(variances, variances)).any():
        return False
    message = _(
        "The triangle could be covariances with their diagonal, or distances or correlations "
        "without one. Pass diagonal=True or diagonal=False."
    )
    raise DataError(message, id="doubtful-diagonal")


def from_square(frame: pd.DataFrame, named: bool, labelled: bool) -> pd.DataFrame | None:
    """Give a full matrix the same labels on both sides. None if it is an ordinary table."""
    if len(frame) != frame.shape[1] or len(frame) < 2:
        return None
    if named and labelled and set(frame.index) == set(frame.columns):
        return frame[frame.index].rename_axis(index=None, columns=None)
    values = frame.to_numpy(float)
    if not looks_like_matrix(values):
        return None
    labels = frame.columns if named and not labelled else frame.index.rename(None)
    return pd.DataFrame(values, index=labels, columns=labels)
