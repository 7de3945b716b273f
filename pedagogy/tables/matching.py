"""Finding, in another table, the rows that belong to the individuals of a result."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.tables.validation import TableLike, as_frame, numbering
from pedagogy.wording import listing


def matched(table: TableLike, labels: pd.Index, numbered: int) -> pd.DataFrame:
    """The rows for these labels: by label, or in order if only one side has real labels.

    `numbered` is how many rows the result was given, if it had to make up labels for them.
    """
    frame = as_frame(table)
    if isinstance(table, pd.DataFrame | pd.Series):
        if bool(numbering(table)) == bool(numbered):
            return by_label(frame, labels)
        if numbered:
            refuse_shuffled_numbers(frame.index, numbered)
        else:
            frame = frame.sort_index()
    if len(frame) == numbered:
        frame = frame.iloc[labels - 1]
    if len(frame) != len(labels):
        message = ngettext(
            "There is {count} value for {n} rows. Give one for each.",
            "There are {count} values for {n} rows. Give one for each.",
            len(frame),
        ).format(count=len(frame), n=len(labels))
        raise DataError(message, id="wrong-length")
    return frame.set_axis(labels)


def one_for_each(option: str, values: Any, labels: pd.Index, numbered: int) -> pd.Series:
    """A value for each of these labels, from a Series, a list or an array."""
    ordered = isinstance(
        values, Sequence | np.ndarray | pd.Index | pd.api.extensions.ExtensionArray
    )
    if ordered and all(map(pd.api.types.is_scalar, values[:1000])) and not isinstance(values, str):
        return (
            matched(np.array(values, object)[:, None], labels, numbered).iloc[:, 0].infer_objects()
        )
    if not isinstance(values, pd.Series):
        message = _("{option}= takes one value for each row: a list, or a column such as {code}.")
        raise DataError(message.format(option=option, code="table['name']"), id="not-a-column")
    return matched(values, labels, numbered).iloc[:, 0]


def by_label(frame: pd.DataFrame, labels: pd.Index) -> pd.DataFrame:
    if frame.index.equals(labels):
        return frame
    rows, wanted = frame.index.map(str), labels.map(str)  # a file's labels may have become text
    once = ~rows.duplicated(keep=False)
    places = rows[once].get_indexer(wanted)
    if (places < 0).any():
        message = _(
            "There is no row, or more than one, labelled {labels}. Label the rows like those that "
            "were analysed, or pass .to_numpy() to match them in order."
        )
        raise DataError(message.format(labels=listing(wanted[places < 0])), id="unmatched-labels")
    return frame.loc[once].iloc[places].set_axis(labels)


def refuse_shuffled_numbers(rows: pd.Index, n: int) -> None:
    """Numbers out of order may be the made-up labels, or those of the table behind the array."""
    if np.isin(rows, np.arange(1, n + 1)).all() and not rows.is_monotonic_increasing:
        message = _(
            "The analysis was given an array, so it numbered the rows itself, and these labels "
            "may not be those numbers. Analyse the DataFrame instead, or pass .to_numpy() to match "
            "them in order."
        )
        raise DataError(message, id="shuffled-numbers")
