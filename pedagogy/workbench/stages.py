"""From the controls to a table, and from that to findings. Each stage is redone only if need be."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from pedagogy import locale
from pedagogy.export.findings import Findings
from pedagogy.export.report import findings_of
from pedagogy.locale import _
from pedagogy.plots.marks import MOST_LABELS
from pedagogy.tables.bystanders import MOST_GROUPS
from pedagogy.tables.roles import overruled
from pedagogy.tables.validation import known
from pedagogy.workbench import recipe
from pedagogy.workbench.controls import NAMING, ROLES, TYPED, Panel, translated
from pedagogy.workbench.source import Source

MOST_AXES = 30  # in a menu


class Stages:
    """The work on one source, from the choices in `start`. Reset makes a new one."""

    def __init__(self, source: Source, start: dict[str, Any], panel: Panel) -> None:
        self.source, self.start, self.panel = source, start, panel
        self.read_with: Any = None
        self.table: Any = None
        self.rows: pd.Index | None = None  # of the last table that could be read
        self.calls: list[recipe.Call] = []
        self.roles: dict[Hashable, str] = {}  # those that the student gave
        panel.set(missing=start.get("missing", "error"), transform=start.get("transform"))

    # The table

    def loaded(self) -> pd.DataFrame:
        """The table, read again only if the reader's options or the language have changed."""
        options = {
            name: recipe.typed_option(name, box.value) if name in TYPED else box.value
            for name, box in self.panel.readers.items()
            if box.value is not None and (name not in TYPED or box.value.strip())
        }
        turned = self.panel.controls["turned"].value
        if (wanted := (options, turned, locale.translations)) != self.read_with:
            self.read_with, self.table, self.calls = None, None, []
            table = self.source.read(options)
            table = table.T if turned else table
            self.adopt(table)
            self.read_with, self.table = wanted, table
        return self.table

    def adopt(self, table: pd.DataFrame) -> None:
        """Fit the choices to a table that has just been read."""
        self.roles = {name: role for name, role in self.roles.items() if name in table.columns}
        self.panel.offer("column", [(str(name), j) for j, name in enumerate(table.columns)], 0)
        likely = recipe.likely_analysis(table)
        if self.rows is None:
            self.panel.set(analysis=self.start.get("analysis") or likely)
            self.give_first_roles(table)
        else:
            if (self.panel.values["analysis"] in recipe.OF_ROWS) != (likely in recipe.OF_ROWS):
                self.panel.set(analysis=likely)
            if not table.index.equals(self.rows):  # row 5 may now be somebody else
                self.panel.set(supplementary="", active="")
        self.rows = table.index

    # The roles

    def give_first_roles(self, table: pd.DataFrame) -> None:
        profile = known(self.start.get("profile"), table.columns, "column")
        rows = known(self.start.get("supplementary"), table.index, "row")
        active, kept = overruled(table, self.start.get("active"), profile, table.index.isin(rows))
        self.roles = dict.fromkeys(profile, "profile") | dict.fromkeys(active, "active")
        self.panel.set(
            supplementary="\n".join(map(str, rows)), active="\n".join(map(str, table.index[kept]))
        )

    def column(self, menu: str) -> Hashable:
        """The name of the column that a menu holds by its place."""
        return self.table.columns.tolist()[self.panel.controls[menu].value]

    def give_role(self) -> None:
        self.roles[self.column("column")] = self.panel.controls["role"].value

    def offer_roles(self) -> None:
        name, menu = self.column("column"), self.panel.controls["role"]
        roles = translated(ROLES)[0 if recipe.can_be_active(self.table, name) else 1 :]
        # Until the student chooses, the role is the one that the analysis gave, if there is one.
        given = ("profile" if name in self.found.profile else roles[0][1]) if self.calls else None
        with self.panel.quietly():
            menu.options = roles
            menu.value = self.roles.get(name, given)

    # The findings

    def analysed(self) -> Findings:
        """The findings, from a new analysis only if its own choices have changed."""
        table = self.loaded()
        calls = recipe.plan_calls(table, self.roles, self.panel.values)
        if calls != self.calls:
            self.calls = []
            result, used = recipe.run_calls(calls, table)
            left_out = [name for name, role in self.roles.items() if role == "unused"]
            self.found = findings_of(result, table=used, left_out=left_out, brief=True)
            self.calls = calls
            self.offer_axes_and_groups()
        found, chosen = self.found, self.panel.values
        found.kept, found.axes = chosen["kept"], (chosen["across"], chosen["up"])
        found.scaling, found.labels = chosen["scaling"], chosen["labels"]
        found.ellipses, found.arrows = chosen["ellipses"], chosen["arrows"]
        found.groups = False if chosen["groups"] < 0 else self.column("groups")
        return found

    def offer_axes_and_groups(self) -> None:
        found, offer, place = self.found, self.panel.offer, self.table.columns.get_loc
        offered = found.result.components[: max(MOST_AXES, found.k)]
        axes = [(name, j) for j, name in enumerate(offered, 1)]
        offer("kept", [(str(j), j) for name, j in axes], found.k)
        offer("across", axes, 1)
        offer("up", axes, min(2, len(axes)))
        # Finding room for names is the slow part of a crowded map.
        offer("labels", translated(NAMING), len(self.table) <= MOST_LABELS)
        columns = [c for c, values in found.profile.items() if values.nunique() <= MOST_GROUPS]
        first = -1 if found.first_groups is None else place(found.first_groups)
        offer("groups", [(_("nothing"), -1), *((str(c), place(c)) for c in columns)], first)

    def code(self) -> str:
        found = self.analysed()
        options, turned = self.read_with[:2]
        loading = self.source.code(options, self.table)
        if turned:
            loading.append("table = table.T")
        return recipe.recipe_code(loading, self.table, self.calls, found)
