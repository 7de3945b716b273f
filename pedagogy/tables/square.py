"""Symmetric matrices as people give them: covariances, correlations, distances, similarities."""

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.tables.text import all_numeric, as_number, numeric
from pedagogy.tables.validation import TableLike, as_frame, cells_at
from pedagogy.wording import listing

ASYMMETRY = 1e-9  # relative to the largest entry; anything smaller is rounding
CORNER = 50  # rows that are enough to recognise a matrix


def symmetric(matrix: TableLike, diagonal: float | None = None) -> tuple[Array, pd.Index]:
    """A full symmetric float matrix, which must not be written to, and its labels.

    One triangle is enough, as books print it: the other may be empty, zero or, in a nested
    list, left out. `diagonal` is the value that an empty diagonal stands for.
    """
    frame = square_frame(matrix)
    A = entries(frame)
    if not is_symmetric(A):
        A = mirrored(A, diagonal)
        if (bad := ~np.isfinite(A)).any():
            message = _("There is no number at {cells}. Correct the matrix.")
            raise DataError(message.format(cells=cells_at(bad, frame)), id="gap-in-matrix")
        refuse_asymmetry(A, frame.columns)
        A = (A + A.T) / 2
    return A, frame.columns


def entries(frame: pd.DataFrame) -> Array:
    """The numbers, with NaN for anything else, such as a dash on the diagonal."""
    if all_numeric(frame):
        return frame.to_numpy(dtype=float, na_value=np.nan)
    return np.vectorize(as_number, [float])(frame.astype(object).replace({True: 1, False: 0}))


def is_symmetric(A: Array, band: int = 128) -> bool:
    """Finite and exactly symmetric. Bands keep a large transpose inside the processor's cache."""
    bands = ((A[i : i + band, i:], A[i:, i : i + band].T) for i in range(0, len(A), band))
    return all((upper == lower).all() and np.isfinite(upper).all() for upper, lower in bands)


def with_row_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """Make the first column the index if it repeats the header, as after `pandas.read_csv`."""
    if frame.shape[1] == len(frame) + 1 and not numeric(frame)[0]:
        labels = pd.Index(frame.iloc[:, 0]).rename(None)
        if set(labels.map(str)) == set(frame.columns[1:].map(str)):
            return frame.iloc[:, 1:].set_axis(labels)
    return frame


def square_frame(matrix: TableLike) -> pd.DataFrame:
    """A frame whose rows come in the order of its columns."""
    if isinstance(matrix, list | tuple) and all(isinstance(row, list | tuple) for row in matrix):
        lengths = [len(row) for row in matrix]
        if lengths == list(range(1, len(matrix) + 1)):
            matrix = [[*row, *[np.nan] * (len(matrix) - len(row))] for row in matrix]
    frame = with_row_labels(as_frame(matrix)).infer_objects()
    if frame.shape[0] != frame.shape[1]:
        size = _("It is {n} × {p}, in rows by columns.").format(n=len(frame), p=frame.shape[1])
        sentences = _("The matrix must be square."), around_a_matrix(frame) or size
        raise DataError(" ".join(sentences), id="not-square")
    if frame.index.equals(frame.columns):
        return frame
    rows, columns = frame.index.map(str), frame.columns.map(str)
    if all(row.startswith(f"{column}. ") for row, column in zip(rows, columns, strict=True)):
        return frame.set_axis(frame.index, axis=1)  # journals number the columns: 1. Anxiety
    if rows.equals(columns) or frame.index.dtype.kind in "iu" and set(rows) != set(columns):
        return frame.set_axis(frame.columns)
    if frame.columns.dtype.kind in "iu" and set(rows) != set(columns) and rows.is_unique:
        return frame.set_axis(frame.index, axis=1)
    if strangers := sorted(set(rows) ^ set(columns)):
        message = _(
            "Rows and columns must have the same labels, but only one side has {labels}. "
            "Spell them alike."
        )
        raise DataError(message.format(labels=listing(strangers)), id="one-sided-labels")
    return frame.iloc[rows.get_indexer(columns)].set_axis(frame.columns)


def mirrored(A: Array, diagonal: float | None) -> Array:
    """Fill a half that was left blank, or at zero, from the other side of the diagonal."""
    A = A.copy()
    if diagonal is not None and np.isnan(A.diagonal()).all():
        np.fill_diagonal(A, diagonal)
    upper = ~np.tri(len(A), dtype=bool)
    halves = [half for half in (upper, upper.T) if np.isnan(A[half]).all()]
    halves = halves or [half for half in (upper, upper.T) if (A[half] == 0).all()]
    return np.where(halves[0], A.T, A) if halves else A


def refuse_asymmetry(A: Array, labels: pd.Index) -> None:
    gap = np.abs(A - A.T)
    # A covariance is judged against its own two variances, so that units do not matter.
    spread = np.sqrt(np.abs(A.diagonal()))
    scale = np.outer(spread, spread) if spread.min() > 1e-6 * spread.max() > 0 else np.abs(A).max()
    if (bad := gap > ASYMMETRY * np.maximum(scale, np.abs(A))).any():
        i, j = np.argwhere(bad)[0]
        message = _(
            "The matrix is not symmetric: ({a}, {b}) is {upper:.10g} but ({b}, {a}) is "
            "{lower:.10g}. Correct one of them."
        ).format(a=labels[i], b=labels[j], upper=A[i, j], lower=A[j, i])
        raise DataError(message, id="not-symmetric")


def looks_like_matrix(table: TableLike) -> bool:
    """Whether a supposed table of individuals is really a symmetric matrix, a slip or two aside."""
    frame = with_row_labels(as_frame(table))
    if frame.shape[0] != frame.shape[1] or len(frame) < 2:
        return False
    alike = set(frame.index.map(str)) == set(frame.columns.map(str))
    labelled = alike and frame.index.dtype.kind not in "iu"
    given = entries((square_frame(frame) if labelled else frame).iloc[:CORNER, :CORNER])
    A, n = mirrored(given, 0), len(given)
    above, below = A[np.triu_indices(n, 1)], A.T[np.triu_indices(n, 1)]
    written = (above != 0) | (below != 0)  # sparse counts agree on their zeros
    agree = np.isclose(above, below, rtol=1e-6, atol=0)[written]
    if labelled:
        return bool(2 * agree.sum() >= len(agree) or n == 2 and np.isnan(given).any())
    # Without labels, it takes more symmetry than chance would give.
    hollow = not A.diagonal().any()
    plain = hollow or np.allclose(A.diagonal(), 1) and (A % 1 > 0).any()
    if not agree.any() or not (plain or np.array_equal(A, given, equal_nan=True)):
        return False
    if n < 4 and not hollow and not plain:
        return bool(
            agree.all() and np.isfinite(A).all() and np.linalg.eigvalsh(A)[0] > -1e-9 * A.max()
        )
    varied = len(np.unique(A)) > n or plain and (not hollow or len(np.unique(A)) > 2)
    return bool(varied and agree.mean() > (0.6 if plain else 0.8))


def around_a_matrix(frame: pd.DataFrame) -> str:
    """What to drop, if a matrix comes with a few more rows or columns, as published ones do."""
    if not frame.shape[1] - 6 <= len(frame) <= 3 * frame.shape[1] or len(frame) < 3:
        return ""
    if not any(x != x or x in (0, 1) for x in frame.iloc[0].tolist() if np.isscalar(x)):
        return ""  # no diagonal of distances or correlations starts in this row
    rows, columns = np.arange(len(frame)), np.flatnonzero(numeric(frame))
    k = min(len(rows), len(columns))
    blocks = [(rows[:k], side) for side in (columns[:k], columns[-k:])]
    blocks += [(rows[::every], columns) for every in (2, 3)]  # SPSS adds rows for p and N
    for down, across in blocks:
        block = frame.iloc[down[:CORNER], across[:CORNER]].to_numpy()
        if len(down) == len(across) > 2 and looks_like_matrix(block):
            extra = {"index": frame.index.delete(down), "columns": frame.columns.delete(across)}
            drop = ", ".join(
                f"{side}={who[:40].tolist()}" for side, who in extra.items() if len(who)
            )
            remedy = _("Part of this table is a symmetric matrix: {code} leaves it.")
            return remedy.format(code=f"table.drop({drop})")
    return ""


def refuse_matrix(table: TableLike) -> None:
    """Refuse to take a matrix's rows for individuals. A slip in it is named first."""
    advice = _("Use pg.pca_from_matrix for covariances or correlations, and pg.pcoa for distances.")
    if looks_like_matrix(frame := as_frame(table)):
        sentences = [_("This is a symmetric matrix, not a table of individuals.")]
        try:
            symmetric(frame, diagonal=0)
        except DataError as slip:
            sentences.append(str(slip))
        raise DataError(" ".join([*sentences, advice]), id="matrix-as-table")
    if remedy := around_a_matrix(frame):
        raise DataError(f"{remedy} {advice}", id="matrix-in-table")
