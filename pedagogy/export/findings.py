"""What there is to say about any analysis. The report, the workbook and the workbench share it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any, TypeVar

import pandas as pd

from pedagogy.analysis.biplot import Scaling
from pedagogy.analysis.pca import category_means
from pedagogy.errors import DataError
from pedagogy.export.blocks import Block, Table
from pedagogy.export.methods import named
from pedagogy.plots.maps import Plane
from pedagogy.plots.marks import MOST_LABELS, first_grouping
from pedagogy.plots.names import FEW_NAMES
from pedagogy.plots.style import canvas, styled
from pedagogy.tables.bystanders import MOST_GROUPS, as_categories, is_coded
from pedagogy.tables.validation import Labels, is_count, one_of, several
from pedagogy.wording import decimal, listing, quoted

Found = TypeVar("Found")
STRONG = 0.5  # a correlation this large helps to name an axis
MOST_NAMED = 6  # axes that are put into words
MOST_ORDER = 500  # rows of the largest square matrix that is exported


@dataclass(eq=False)
class Findings(ABC):
    """A result, and how to show it. Each section is worked out only when it is asked for."""

    result: Any
    kept: int | None = None
    table: pd.DataFrame | None = None  # what was read from the file
    groups: Any = None  # None: the first profile variable that can mark a map. False: no marks
    axes: Plane = (1, 2)
    scaling: Scaling = "correlation"
    labels: bool = True  # whether a map names its points
    left_out: Labels = None  # columns that were removed from the table beforehand
    brief: bool = False  # one small figure to a section, and only the main table

    title = ""
    headings = ("Choices", "Adequacy", "How many axes", "The map", "What the axes mean")

    def __post_init__(self) -> None:
        most, kept = self.found_axes, self.kept
        if kept is not None and not (is_count(kept) and 1 <= kept <= most):
            raise DataError(f"kept={quoted(kept)} must be a whole number from 1 to {most:,}.")
        if not isinstance(self.table, pd.DataFrame | None):
            raise DataError("table= must be the DataFrame that the analysis was made from.")
        one_of("labels", self.labels, (True, False))
        if not pd.api.types.is_hashable(self.groups):
            raise DataError("groups= takes the name of a column here, or False for none.")

    @property
    def found_axes(self) -> int:
        return len(self.result.lam)

    @property
    @abstractmethod
    def profile(self) -> pd.DataFrame:
        """The columns that could mark the points of a map."""

    @property
    @abstractmethod
    def k(self) -> int:
        """How many axes are kept: as asked, or else by default."""

    @abstractmethod
    def adequacy(self) -> Iterator[Block]: ...

    @abstractmethod
    def retention(self) -> Iterator[Block]: ...

    @abstractmethod
    def map(self) -> Iterator[Block]: ...

    @abstractmethod
    def meaning(self) -> Iterator[Block]: ...

    @abstractmethod
    def sentences(self) -> Iterator[str]:
        """What was done, in the past tense of a methods section."""

    @abstractmethod
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every result table by its name: on the kept axes, or on all if no number was given."""

    @property
    def reading(self) -> list[str]:
        """The choices that `read_table` made. pandas hands them down to a table's slices."""
        return list((self.profile if self.table is None else self.table).attrs.get("choices", []))

    @cached_property
    def first_groups(self) -> Any:
        return first_grouping(self.profile)

    @property
    def marks(self) -> Any:
        """The name of the column that marks the points, if any does."""
        if self.groups is None:
            return self.first_groups
        return None if self.groups is False else self.groups

    def methods(self) -> str:
        closing = f"Signs of axes are arbitrary. The software was pedagogy {version('pedagogy')}."
        return " ".join([*self.account(), closing])

    def account(self) -> list[str]:
        first, *rest = self.sentences()
        removed = several(self.left_out, pd.Index([]))
        return [
            first,
            *[f"Left out beforehand: {named(removed, 'column')}."] * bool(removed),
            *rest,
        ]

    def with_categories(self, profile: pd.DataFrame) -> pd.DataFrame:
        """Profile variables, with coded groups as categories: habitat 3 is not more than 1."""
        profile = profile.copy(deep=False)
        for name, values in list(profile.items()):
            if is_coded(values) or name == self.marks:
                profile[name] = as_categories(values)
        return profile

    def choices(self) -> Iterator[Block]:
        yield self.result.describe()
        if self.reading and not self.brief:
            yield "How the file was read:"
            yield self.reading

    @styled  # the axes are made here, and their ticks would read $ as mathematics
    def draw(self, plot: Callable[..., Any], *data: Any, width: int = 560, **options: Any) -> Block:
        """A figure, or the reason that there is none."""
        # A map with many names chooses its own size: they would not fit a small one.
        crowded = options.get("labels") and FEW_NAMES < len(self.profile) <= MOST_LABELS
        ax = canvas(width, 360)[1] if self.brief and not crowded else None
        return or_reason("No figure", plot, *data, ax=ax, **options)


def or_reason(opening: str, work: Callable[..., Found], *data: Any, **options: Any) -> Found | str:
    """One thing that cannot be computed must not cost the reader all the others."""
    try:
        return work(*data, **options)
    except DataError as obstacle:
        return f"{opening}. {obstacle}"


def axes_in_words(correlations: pd.DataFrame, most: int, axes: int = MOST_NAMED) -> list[str]:
    """Which variables each axis rises and falls with.

    >>> axes_in_words(pd.DataFrame({"CP1": [0.6, -0.9, 0.1, 0.8]}, list("abcd")), 5)
    ['CP1 rises with d (0.80), a (0.60); falls with b (-0.90).']
    """
    lines = []
    for axis, r in correlations.iloc[:, :axes].items():
        r = r[r.abs() >= STRONG].sort_values(key=lambda r: -r.abs().round(10), kind="stable")
        ends = [
            f"{verb} with "
            + listing((f"{name} ({x:.2f})" for name, x in end.items()), len(end), most)
            for verb, end in (("rises", r[r > 0]), ("falls", r[r < 0]))
            if len(end)
        ]
        lines.append(f"{axis} {'; '.join(ends) or f'has no correlation as large as {STRONG}'}.")
    return lines


def means_table(scores: pd.DataFrame, profile: pd.DataFrame) -> Iterator[Table]:
    """Where each category lies, for the profile variables that have few of them."""
    few = [name for name, values in profile.items() if 1 < values.nunique() <= MOST_GROUPS]
    if len(means := category_means(scores, profile[few])):
        yield Table("Mean scores of the categories", means, decimal)


def spectrum_table(eigenvalues: pd.Series, shares: pd.Series) -> pd.DataFrame:
    percent = {f"{shares.name} %": 100 * shares, "cumulative %": 100 * shares.cumsum()}
    return pd.DataFrame({"eigenvalue": eigenvalues, **percent}, eigenvalues.index)
