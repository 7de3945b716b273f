"""What there is to say about any analysis. The report, the workbook and the workbench share it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Any, ClassVar, Literal, TypeVar

import pandas as pd

from pedagogy.analysis.biplot import Scaling
from pedagogy.analysis.pca import category_means
from pedagogy.errors import DataError
from pedagogy.export.blocks import Block, Table
from pedagogy.export.methods import removed_beforehand
from pedagogy.export.sureness import GroupTest, Stability, group_test, stability_of
from pedagogy.locale import N_, _
from pedagogy.plots.marks import first_grouping
from pedagogy.plots.planes import Plane
from pedagogy.tables.bystanders import MOST_GROUPS, as_categories, is_coded
from pedagogy.tables.validation import Labels, is_count, one_of, several
from pedagogy.wording import Sentence, decimal, listing, quoted

Found = TypeVar("Found")
Arrows = Literal["profile", "all"] | None
ARROWS = ("profile", "all", None)
STRONG = 0.5  # a correlation this large helps to name an axis
MOST_NAMED = 6  # axes that are put into words
MOST_ORDER = 500  # rows of the largest square matrix that is exported
AXIS_IN_WORDS = {  # by whether it rises with any variable, and whether it falls with any
    (True, True): N_("{axis} rises with {rising}; falls with {falling}."),
    (True, False): N_("{axis} rises with {rising}."),
    (False, True): N_("{axis} falls with {falling}."),
    (False, False): N_("{axis} has no correlation as large as {strong}."),
}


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
    ellipses: bool = False  # whether a map draws the spread of each group
    arrows: Arrows = "profile"  # the columns that an ordination draws
    brief: bool = False  # only the main table of each section

    title: ClassVar[str]
    headings: ClassVar[dict[str, str]] = {  # by the method that gives the section
        "choices": N_("Choices"),
        "adequacy": N_("Adequacy"),
        "retention": N_("How many axes"),
        "map": N_("The map"),
        "meaning": N_("What the axes mean"),
        "sureness": N_("How sure"),
    }

    def __post_init__(self) -> None:
        most, kept = self.found_axes, self.kept
        if kept is not None and not (is_count(kept) and 1 <= kept <= most):
            text = _("kept={kept} must be a whole number from 1 to {most:,}.")
            raise DataError(text.format(kept=quoted(kept), most=most), id="kept-out-of-range")
        if not isinstance(self.table, pd.DataFrame | None):
            text = _("table= must be the DataFrame that the analysis was made from.")
            raise DataError(text, id="table-not-a-frame")
        one_of("labels", self.labels, (True, False))
        one_of("ellipses", self.ellipses, (True, False))
        one_of("arrows", self.arrows, ARROWS)
        if not pd.api.types.is_hashable(self.groups):
            text = _("groups= takes the name of a column here, or False for none.")
            raise DataError(text, id="groups-not-a-name")

    @property
    def found_axes(self) -> int:
        return len(self.result.lam)

    # What each analysis has of its own

    @property
    @abstractmethod
    def profile(self) -> pd.DataFrame:
        """The columns that could mark the points of a map."""

    @property
    @abstractmethod
    def k(self) -> int:
        """How many axes are kept: as asked, or else by default."""

    @abstractmethod
    def held_wording(self) -> str:
        """The message that says what `share` the `k` axes hold, and of what."""

    @abstractmethod
    def adequacy(self) -> Iterator[Block]: ...

    @abstractmethod
    def retention(self) -> Iterator[Block]: ...

    @abstractmethod
    def map(self) -> Iterator[Block]: ...

    @abstractmethod
    def meaning(self) -> Iterator[Block]: ...

    @abstractmethod
    def source(self) -> Iterator[str]:
        """What was computed, and from what, in the past tense of a methods section."""

    @abstractmethod
    def procedure(self) -> Iterator[str]:
        """The rest of that section."""

    @abstractmethod
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every result table by its id: on the kept axes, or on all if no number was given."""

    # The groups

    @cached_property
    def first_groups(self) -> Any:
        return first_grouping(self.profile)

    @property
    def marks(self) -> Any:
        """The name of the column that marks the points, if any does."""
        if self.groups is None:
            return self.first_groups
        return None if self.groups is False else self.groups

    @property
    def outlined(self) -> bool:
        return self.ellipses and self.marks is not None

    def with_categories(self, profile: pd.DataFrame) -> pd.DataFrame:
        """Profile variables, with coded groups as categories: habitat 3 is not more than 1."""
        profile = profile.copy(deep=False)
        for name, values in list(profile.items()):
            if is_coded(values) or name == self.marks:
                profile[name] = as_categories(values)
        return profile

    # How sure. Only a full account asks, and its choices no longer change.

    @cached_property
    def stability(self) -> Stability:
        return stability_of(self.result, min(self.k, MOST_NAMED))

    @cached_property
    def comparison(self) -> GroupTest | Sentence | None:
        """The test of the groups that mark the map, or the reason that there is none."""
        if self.marks is None or self.profile[self.marks].nunique() > MOST_GROUPS:
            return None
        return or_reason(_("No PERMANOVA."), group_test, self.result, self.profile[self.marks])

    def sureness(self) -> Iterator[Block]:
        yield from self.stability.blocks()
        if isinstance(self.comparison, GroupTest):
            yield from self.comparison.blocks()
        elif self.comparison:
            yield self.comparison

    def checks(self) -> Iterator[str]:
        """The same, for the methods."""
        yield from (self.stability.method, *self.stability.warning())
        if isinstance(self.comparison, GroupTest):
            yield from self.comparison.sentences()

    def caution(self) -> Iterator[str]:
        """To follow the names of the axes. A brief account cannot wait for the draws."""
        if not self.brief:
            yield from self.stability.warning()

    # The methods

    def methods(self) -> str:
        software = _("The software was pedagogy {version}.").format(version=version("pedagogy"))
        return " ".join([*self.account(), _("Signs of axes are arbitrary."), software])

    def account(self) -> list[str]:
        removed = several(self.left_out, pd.Index([]))
        return [*self.source(), *removed_beforehand(removed), *self.procedure(), *self.checks()]

    def held(self) -> Sentence:
        share = f"{self.shares.iloc[: self.k].sum():.1%}"
        return Sentence(self.held_wording().format(k=self.k, share=share), "held")

    # What the sections share

    @property
    def reading(self) -> list[str]:
        """The choices that `read_table` made. pandas hands them down to a table's slices."""
        return list((self.profile if self.table is None else self.table).attrs.get("choices", []))

    def choices(self) -> Iterator[Block]:
        yield self.result.describe()
        if self.reading and not self.brief:
            yield _("How the file was read:")
            yield self.reading

    @property
    def shares(self) -> pd.Series:
        return self.result.explained

    def percentages(self, heading: str) -> pd.DataFrame:
        """Each axis's share under this heading, and the running total."""
        percent = 100 * self.shares
        return pd.DataFrame({f"{heading} %": percent, _("cumulative %"): percent.cumsum()})

    def spectrum_of(self, eigenvalues: pd.Series, heading: str) -> Table:
        frame = eigenvalues.to_frame(_("eigenvalue")).join(self.percentages(heading))
        return Table("eigenvalues", _("Eigenvalues"), frame, decimal)

    def in_words(self, correlations: pd.DataFrame) -> list[str]:
        return axes_in_words(correlations.iloc[:, :MOST_NAMED], most=3 if self.brief else 8)

    def points(self) -> pd.DataFrame:
        """Where the map has its individuals, if it has any."""
        return pd.DataFrame()

    def draw_map(self, plot: Callable[..., Any], **options: Any) -> Block:
        groups = None if self.marks is None else self.profile[self.marks]
        options |= {"labels": self.labels, "ellipses": self.outlined}
        return self.draw(plot, self.result, self.axes, groups, **options)

    def draw(self, plot: Callable[..., Any], *data: Any, **options: Any) -> Block:
        """A figure, or the reason that there is none."""
        return or_reason(_("No figure."), plot, *data, **options)


def or_reason(
    opening: str, work: Callable[..., Found], *data: Any, **options: Any
) -> Found | Sentence:
    """One thing that cannot be computed must not cost the reader all the others."""
    try:
        return work(*data, **options)
    except DataError as obstacle:
        return Sentence(f"{opening} {obstacle}", obstacle.id)


def axes_in_words(correlations: pd.DataFrame, most: int) -> list[str]:
    """Which variables each axis rises and falls with.

    >>> axes_in_words(pd.DataFrame({"CP1": [0.6, -0.9, 0.1, 0.8]}, list("abcd")), 5)
    ['CP1 rises with d (0.80), a (0.60); falls with b (-0.90).']
    """
    lines = []
    for axis, r in correlations.items():
        r = r[r.abs() >= STRONG].sort_values(key=lambda r: -r.abs().round(10), kind="stable")
        rising, falling = (
            listing((f"{name} ({x:.2f})" for name, x in end.items()), len(end), most)
            for end in (r[r > 0], r[r < 0])
        )
        text = _(AXIS_IN_WORDS[bool(rising), bool(falling)])
        lines.append(text.format(axis=axis, rising=rising, falling=falling, strong=STRONG))
    return lines


def means_table(scores: pd.DataFrame, profile: pd.DataFrame) -> Iterator[Table]:
    """Where each category lies, for the profile variables that have few of them."""
    few = [name for name, values in profile.items() if 1 < values.nunique() <= MOST_GROUPS]
    if len(means := category_means(scores, profile[few])):
        yield Table("means", _("Mean scores of the categories"), means, decimal)
