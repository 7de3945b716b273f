"""Who takes part in an analysis: one rule, for a table from a file or from anywhere else.

1. What the user says stands: `active`, `profile` and `supplementary`.
2. Numeric columns are active, and the others are profile variables.
3. Columns that measure nothing (bystanders.py) and rows that summarise others (summaries.py) are
   set aside. Numbers are the evidence, and names only add to it.
4. Where the evidence does not settle it, the table is refused, with the options that do.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.tables import names as hints
from pedagogy.tables.bystanders import Bystander, as_categories, bystanders
from pedagogy.tables.summaries import DATA, DOUBTFUL, SUMMARY, summary_rows
from pedagogy.tables.text import all_numeric, as_floats, numeric, numeric_part, with_numbers, yes_no
from pedagogy.tables.transforms import TRANSFORMS, Transform, TransformName
from pedagogy.tables.validation import (
    MISSING,
    NUMBERED,
    RESULT,
    Labels,
    Missing,
    TableLike,
    among,
    as_frame,
    cells_at,
    is_label,
    known,
    numbering,
    one_of,
    several,
)
from pedagogy.wording import Sentence, listing

NOBODY = pd.Index([])
ROLE_LABELS = {
    "active": N_("Active variables"),
    "profile": N_("Profile variables"),
    Bystander.LABEL: N_("Columns set aside as labels or codes"),
    Bystander.YEAR: N_("Columns set aside as years"),
    Bystander.TOTAL: N_("Columns set aside as totals or means of others"),
    "supplementary": N_("Supplementary individuals"),
    "left-out": N_("Rows left out"),
    "summary-rows": N_("Rows set aside as summaries of others"),
    "text-rows": N_("Rows set aside as text"),
    "dropped": N_("Rows dropped for empty cells"),
}


@dataclass(frozen=True, eq=False)
class Roles:
    """Who takes part in an analysis, who only looks on, and what was done to the values."""

    individuals: pd.Index
    variables: pd.Index
    profile: pd.DataFrame  # the profile variables of the active individuals
    aside: dict[Hashable, Bystander]  # those of them that the rule set aside
    summaries: pd.Index  # rows that it set aside
    wordy: pd.Index  # rows of text
    is_data: Array  # for each row that was given, whether it is neither of those
    numbered: int  # how many rows were given, if their labels are made up
    derived: bool  # whether the table came out of another analysis
    supplementary: pd.DataFrame | None = None  # the active variables of the rows that look on
    dropped: pd.Index = field(default_factory=lambda: NOBODY)  # rows with empty cells
    zeros: int = 0  # empty cells that were taken as 0
    transform: Transform | None = None

    def by_individual(self, values: Array, columns: pd.Index) -> pd.DataFrame:
        table = pd.DataFrame(values, self.individuals, columns, copy=False)
        if self.numbered:
            table.attrs[NUMBERED] = self.numbered
        return table

    def members(self, projected: bool = True) -> dict[str, pd.Index | list[Hashable]]:
        """Who has each role that somebody has, by its id in ROLE_LABELS.

        Unless `projected`, the supplementary rows are simply left out.
        """
        extra = NOBODY if self.supplementary is None else self.supplementary.index
        roles: dict[str, pd.Index | list[Hashable]] = {
            "active": self.variables,
            "profile": self.profile.columns,
            **{why: [name for name in self.aside if self.aside[name] is why] for why in Bystander},
            "supplementary" if projected else "left-out": extra,
            "summary-rows": self.summaries,
            "text-rows": self.wordy,
            "dropped": self.dropped,
        }
        return {str(role): who for role, who in roles.items() if len(who)}

    def describe(self, most: int = 12, projected: bool = True) -> list[Sentence]:
        """One line for each of those roles, and for what was done to the values."""
        lines = {
            role: _("{role}: {names}").format(
                role=_(ROLE_LABELS[role]), names=listing(who, len(who), most)
            )
            for role, who in self.members(projected).items()
        }
        if self.zeros:
            lines["zeros"] = _("Empty cells taken as 0: {count:,}").format(count=self.zeros)
        if self.transform:
            name = _(TRANSFORMS[self.transform.name])
            lines["transform"] = _("Transform: {name}").format(name=name)
        return [Sentence(line, id) for id, line in lines.items()]


def refuse_unsplit(table: pd.DataFrame) -> None:
    """A file with semicolons that pandas split at its commas.

    Each decimal comma cuts a line. The last piece, mere decimals, passes for a numeric column, and
    the others become the row's label.
    """
    if table.shape[1] == 1 and ";" in str(name := table.columns[0]):
        lines = table.iloc[:5].itertuples(name=None)
        if any(";" in str(line) for line in lines):
            message = _(
                "The table has one column, {name}, because its file was not split at the "
                "semicolons. Load it with pg.read_table(path), which also reads decimal commas."
            )
            raise DataError(message.format(name=repr(name)), id="not-split")


def validate(
    table: TableLike,
    profile: Labels = None,
    supplementary: Labels = None,
    missing: Missing = "error",
    active: Labels = None,
    presences: bool = False,
) -> tuple[Array, Roles]:
    """The active part of a table as a float64 matrix X, which must not be written to.

    With `presences`, a column of True and False is as active as any other.
    """
    one_of("missing", missing, MISSING)
    given = as_frame(table)
    refuse_unsplit(given)
    profile = known(profile, given.columns, "column")
    looks_on = among(given.index, known(supplementary, given.index, "row"))
    wanted, kept = overruled(given, active, profile, looks_on)
    frame, values, wordy = candidates(given, wanted, profile, presences)
    X, variables = values.to_numpy(dtype=float, na_value=np.nan), values.columns
    aside, verdict = set_aside(X, variables, summary_names(given, values is not given), wanted)
    verdict[kept | looks_on] = DATA
    refuse_doubts(picked(given.index, verdict == DOUBTFUL), aside)
    if aside:
        X, variables = X[:, ~variables.isin(list(aside))], variables.drop(list(aside))
    if variables.empty:
        message = _(
            "No numeric column is left to analyse among {names}. Text can only be a profile "
            "variable, and labels or codes are set aside unless named in active=."
        )
        raise DataError(message.format(names=listing(frame.columns)), id="no-active-column")
    roles = Roles(
        given.index,
        variables,
        onlookers(frame, variables, aside),
        aside,
        summaries=picked(given.index, verdict == SUMMARY),
        wordy=picked(given.index, wordy),
        is_data=(verdict != SUMMARY) & ~wordy,
        numbered=numbering(table),
        derived=RESULT in given.attrs,
    )
    return active_rows(X, roles, looks_on, missing)


def active_rows(X: Array, roles: Roles, looks_on: Array, missing: Missing) -> tuple[Array, Roles]:
    """Take out the rows that were set aside, that only look on, or that have empty cells."""
    if not (data := roles.is_data).all():
        rows = roles.individuals[data]
        rows = rows if rows.nlevels > 1 else rows.infer_objects()  # without Total, 1 to n again
        X, looks_on = X[data], looks_on[data]
        roles = replace(roles, individuals=rows, profile=roles.profile[data].set_axis(rows))
    if missing == "zero" and (empty := np.isnan(X)).any():
        X, roles = np.where(empty, 0, X), replace(roles, zeros=int(empty.sum()))
    rows = roles.individuals
    incomplete = incomplete_rows(X, rows, roles.variables, missing)
    if looks_on.any() or incomplete.any():
        keep, shown = ~looks_on & ~incomplete, looks_on & ~incomplete
        extra = pd.DataFrame(X[shown], rows[shown], roles.variables) if shown.any() else None
        roles = replace(roles, supplementary=extra, dropped=rows[incomplete])
        X, roles = X[keep], replace(roles, individuals=rows[keep], profile=roles.profile[keep])
    if len(X) < 2:
        message = ngettext(
            "The analysis needs at least 2 active rows without empty cells; there is {n}.",
            "The analysis needs at least 2 active rows without empty cells; there are {n}.",
            len(X),
        )
        raise DataError(message.format(n=len(X)), id="too-few-rows")
    return X, roles


def with_labels_as_categories(table: pd.DataFrame) -> pd.DataFrame:
    """The same table, in which no label or code can pass for a quantity."""
    numbers, table = table.loc[:, numeric(table)], table.copy(deep=False)
    for j, kind in bystanders(numbers.to_numpy(float, na_value=np.nan), numbers.columns).items():
        if kind is Bystander.LABEL:
            table[numbers.columns[j]] = as_categories(numbers.iloc[:, j])
    return table


def measurements(table: pd.DataFrame) -> pd.DataFrame:
    """The columns that a finished map can be correlated with. A lone one was surely meant."""
    frame = numeric_part(table if table.shape[1] == 1 else with_labels_as_categories(table))
    X = frame.to_numpy(dtype=float, na_value=np.nan)
    if (gaps := ~np.isfinite(X)).any():
        message = _("Empty cells at {cells}. Fill them in, or drop the column.")
        raise DataError(message.format(cells=cells_at(gaps, frame)), id="empty-measurements")
    return pd.DataFrame(X, frame.index, frame.columns)


def transformed(X: Array, roles: Roles, name: TransformName, ddof: int = 0) -> tuple[Array, Roles]:
    """X after a transform, and the roles with a record of it."""
    one_of("transform", name, (None, *TRANSFORMS))
    if name is None:
        return X, roles
    transform = Transform.fitted(name, X, roles.variables, ddof)
    table = pd.DataFrame(X, roles.individuals, roles.variables, copy=False)
    if (extra := roles.supplementary) is not None:
        extra = pd.DataFrame(transform(extra), extra.index, extra.columns)
    return transform(table), replace(roles, supplementary=extra, transform=transform)


# What the user says


def picked(labels: pd.Index, mask: Array) -> pd.Index:
    return labels[mask] if mask.any() else NOBODY


def overruled(
    frame: pd.DataFrame, active: Labels, profile: list[Hashable], looks_on: Array
) -> tuple[list[Hashable], Array]:
    """The columns that `active` names, and which rows. A name on both sides stands for both."""
    names = several(active, frame.columns)
    if (
        isinstance(label := frame.index.name, str)
        and label not in frame
        and label in map(str, names)
    ):
        message = _("{name} labels the rows. To analyse it, read the file with labels=False.")
        raise DataError(message.format(name=label), id="labels-as-active")
    rows = [name for name in names if is_label(name, frame.index)]
    columns = [name for name in names if name not in rows or is_label(name, frame.columns)]
    columns, kept = known(columns, frame.columns, "column"), among(frame.index, rows)
    torn = [name for name in columns if name in profile and name not in rows]
    torn += [name for name in frame.index[kept & looks_on] if name not in columns] if rows else []
    if torn:
        message = ngettext(
            "{names} cannot both be active and only look on. Choose one role.",
            "{names} cannot both be active and only look on. Choose one role for each.",
            len(torn),
        )
        raise DataError(message.format(names=listing(torn)), id="two-roles")
    return [name for name in columns if name not in profile], kept


def candidates(
    given: pd.DataFrame, wanted: list[Hashable], profile: list[Hashable], presences: bool
) -> tuple[pd.DataFrame, pd.DataFrame, Array]:
    """The table with its numbers as numbers, its columns that may be active, and its text rows."""
    if all_numeric(given):
        frame, wordy = given, np.zeros(len(given), dtype=bool)
        return frame, frame.loc[:, ~among(frame.columns, profile)] if profile else frame, wordy
    frame, wordy = with_numbers(given, profile)
    free, numbers = ~among(frame.columns, profile), numeric(frame)
    # Categories count if they are wanted, and True and False where there is nothing else.
    more = among(frame.columns, wanted)
    if presences or not (numbers & free).any():
        more |= yes_no(frame)
    frame = as_floats(frame, np.flatnonzero(more & free & ~numbers))
    return frame, frame.loc[:, (numbers | more) & free], wordy


# What the table says


def set_aside(
    X: Array, columns: pd.Index, names: dict[int, str], wanted: list[Hashable]
) -> tuple[dict[Hashable, Bystander], Array]:
    """What each bystanding column is, and the verdict on each row."""
    found = bystanders(X, columns)
    measured = np.delete(X, list(found), axis=1) if found else X
    verdict = summary_rows(measured, names) if measured.size else np.zeros(len(X), int)
    if verdict.any() and not verdict.all():  # the mean of some years is no year: look again
        found = bystanders(X[verdict == DATA], columns)
    return {columns[j]: found[j] for j in sorted(found) if columns[j] not in wanted}, verdict


def summary_names(frame: pd.DataFrame, texts: bool) -> dict[int, str]:
    """The rows that are called like a summary, by their label or in any column of text."""
    places = [frame.index.get_level_values(k) for k in range(frame.index.nlevels)]
    if texts:
        places += [pd.Index(frame.iloc[:, j]) for j in np.flatnonzero(~numeric(frame))[:50]]
    names: dict[int, str] = {}
    for cells in (cells for cells in places if cells.dtype.kind == "O"):
        text = (cell for cell in cells.unique().tolist() if isinstance(cell, str))
        if found := [cell for cell in text if hints.SUMMARY.fullmatch(cell.strip())]:
            names = {int(i): cells[i].strip() for i in np.flatnonzero(cells.isin(found))} | names
    return names


def refuse_doubts(rows: pd.Index, columns: dict[Hashable, Bystander]) -> None:
    if len(rows):
        labels = rows.unique()[:100].tolist()
        message = ngettext(
            "This row may be a total or another summary, and its numbers do not settle it: {rows}. "
            "Delete it or pass supplementary={labels} if it is, and pass active={labels} if it is "
            "an individual.",
            "These rows may be totals or other summaries, and their numbers do not settle it: "
            "{rows}. Delete them or pass supplementary={labels} if they are, and pass "
            "active={labels} if they are individuals.",
            len(rows),
        ).format(rows=listing(labels), labels=labels)
        raise DataError(message, id="doubtful-rows")
    if names := [name for name, kind in columns.items() if kind is Bystander.DOUBTFUL]:
        message = ngettext(
            "Column {names} gives each row a different whole number. Pass profile={labels} if it "
            "only numbers the rows, or active={labels} if it is a variable.",
            "Columns {names} give each row a different whole number. Pass profile={labels} if they "
            "only number the rows, or active={labels} if they are variables.",
            len(names),
        ).format(names=listing(names), labels=names)
        raise DataError(message, id="doubtful-columns")


def onlookers(
    frame: pd.DataFrame, variables: pd.Index, aside: dict[Hashable, Bystander]
) -> pd.DataFrame:
    """The profile variables, copied so that a later edit of the table cannot reach a result."""
    if len(variables) == frame.shape[1]:
        none = pd.DataFrame(np.empty((len(frame), 0)), frame.index, variables[:0], copy=False)
        return none.__finalize__(frame)  # as frame.iloc[:, :0], which takes several times longer
    described = frame.loc[:, ~frame.columns.isin(variables)].copy()
    for name in (name for name, kind in aside.items() if kind is Bystander.LABEL):
        described[name] = as_categories(described[name])
    return described


def incomplete_rows(X: Array, rows: pd.Index, variables: pd.Index, missing: Missing) -> Array:
    """Which rows to drop. Infinite cells are always refused, and empty ones by default."""
    with np.errstate(all="ignore"):
        if np.isfinite(np.ones(len(X)) @ X).all():  # one quick pass clears a clean table
            return np.zeros(len(X), dtype=bool)
    table, empty = pd.DataFrame(X, rows, variables, copy=False), np.isnan(X)
    if (infinite := np.isinf(X)).any():
        message = _("Infinite values at {cells}. Correct or empty them.")
        raise DataError(message.format(cells=cells_at(infinite, table)), id="infinite-cells")
    if len(blank := variables[empty.all(axis=0)]):
        message = ngettext(
            "Column {names} has no values. Remove it.",
            "Columns {names} have no values. Remove them.",
            len(blank),
        )
        raise DataError(message.format(names=listing(blank)), id="empty-columns")
    if empty.any() and missing == "error":
        message = _(
            'Empty cells at {cells}. Fill them in, or pass missing="drop" to leave those rows out. '
            'If a blank means that none was found, as in counts of species, pass missing="zero".'
        )
        raise DataError(message.format(cells=cells_at(empty, table)), id="empty-cells")
    return np.asarray(empty.any(axis=1))
