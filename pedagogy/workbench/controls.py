"""The workbench's controls, and which of them each view and each analysis has a use for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import ipywidgets as w

from pedagogy.analysis.distances import METRICS
from pedagogy.locale import N_, _
from pedagogy.widgets.controls import WHOLE_LABEL, choice
from pedagogy.workbench.recipe import OF_DISTANCES, OF_ROWS


class View(NamedTuple):
    label: str
    controls: tuple[str, ...] = ()


VIEWS = {
    "file": View(N_("File"), ("turned",)),
    "roles": View(N_("Roles"), ("column", "role", "supplementary", "active")),
    "adequacy": View(N_("Adequacy")),
    "retention": View(N_("Retention")),
    "map": View(N_("Map"), ("across", "up", "groups", "ellipses", "labels", "scaling", "arrows")),
    "meaning": View(N_("Meaning"), ("across", "up")),
    "code": View(N_("Code")),
    "save": View(N_("Save"), ("title", "author", "name", "conclusion")),
}
ALWAYS = ("analysis", "metric", "correction", "n", "missing", "transform", "kept")
WRITTEN = VIEWS["save"].controls  # no analysis depends on these
OF_RESULT = ("kept", "across", "up", "groups", "labels")  # the result says what these offer
MAP_OPTIONS = ("axes", "groups", "scaling", "labels", "ellipses", "arrows")  # of the findings
PCA_OF_ROWS = ("correlation", "covariance")
ONLY_FOR = {
    "metric": ("pcoa",),
    "correction": OF_DISTANCES,
    "n": ("matrix",),
    "missing": OF_ROWS,
    "column": OF_ROWS,
    "role": OF_ROWS,
    "groups": OF_ROWS,
    "ellipses": OF_ROWS,
    "arrows": ("pcoa",),
    "labels": (*PCA_OF_ROWS, *OF_DISTANCES),
    "transform": OF_ROWS,
    "supplementary": OF_ROWS,
    "active": OF_ROWS,
    "scaling": PCA_OF_ROWS,
}

# The label of each value that a menu offers
ANALYSES = {
    "correlation": N_("PCA of R"),
    "covariance": N_("PCA of S"),
    "pcoa": N_("PCoA of the rows"),
    "distances": N_("PCoA: these are distances"),
    "similarities": N_("PCoA: these are similarities"),
    "matrix": N_("PCA: this is S or R"),
}
CORRECTIONS = {None: N_("none"), "lingoes": N_("Lingoes"), "cailliez": N_("Cailliez")}
EMPTY_CELLS = {"error": N_("refuse"), "drop": N_("drop rows"), "zero": N_("are zero")}
TRANSFORMS = {
    None: N_("none"),
    "log": N_("log"),
    "log1p": N_("log1p"),
    "sqrt": N_("sqrt"),
    "hellinger": N_("hellinger"),
    "standardize": N_("standardize"),
}
ROLES = {"active": N_("active"), "profile": N_("profile"), "unused": N_("left out")}
NAMING = {True: N_("named"), False: N_("unnamed")}
ELLIPSES = {False: N_("none"), True: N_("for each group")}
ARROWS = {"profile": N_("profile variables"), "all": N_("all variables"), None: N_("none")}
SCALINGS = {"correlation": N_("correlation"), "distance": N_("distance")}
# The options of `read_table` go by their Python names, which its refusals use.
TYPED = {
    "sheet": N_("name or number"),
    "header": N_("line, or False"),
    "labels": N_("column, or False"),
    "skip": N_("lines: 3, 12"),
    "keep": N_("lines: 3, 12"),
    "text": N_("columns: a; b"),
    "missing": N_("marks: -999; x"),
    "encoding": N_("automatic"),
}
PICKED: dict[str, dict[Any, str]] = {
    "decimal": {".": N_("point"), ",": N_("comma")},
    "separator": {
        ",": N_("comma"),
        ";": N_("semicolon"),
        "\t": N_("tab"),
        " ": N_("space"),
        "|": N_("bar"),
    },
    "diagonal": {True: N_("included"), False: N_("left out")},
}


def translated(labels: dict[Any, str]) -> list[tuple[str, Any]]:
    return [(_(label), value) for value, label in labels.items()]


def entry_box(label: str, hint: str = "", width: int = 245, kind: Any = w.Text, **more: Any) -> Any:
    """A box for typing, which reports on Enter or when the focus leaves it."""
    look = {"style": WHOLE_LABEL, "layout": w.Layout(width=f"{width}px", margin="2px 10px 2px 2px")}
    return kind(description=label, placeholder=hint, continuous_update=False, **look, **more)


def reader_controls() -> dict[str, Any]:
    """One control for each option of `read_table`; empty or "automatic" leaves it to the reader."""
    boxes = {name: entry_box(name, _(hint)) for name, hint in TYPED.items()}
    automatic = {None: N_("automatic")}
    return boxes | {name: choice(name, translated(automatic | PICKED[name])) for name in PICKED}


def analysis_controls() -> dict[str, Any]:
    """The menus without options get them from the table and the result."""
    rows = {"kind": w.Textarea, "rows": 2}
    controls = {
        "analysis": choice(_("Analysis"), translated(ANALYSES)),
        "metric": choice(_("Distance"), [(m.title, name) for name, m in METRICS.items()]),
        "correction": choice(_("Correction"), translated(CORRECTIONS)),
        "n": w.BoundedIntText(0, max=10**9, description=_("n (0 if unknown)"), style=WHOLE_LABEL),
        "missing": choice(_("Empty cells"), translated(EMPTY_CELLS)),
        "transform": choice(_("Transform"), translated(TRANSFORMS)),
        "turned": choice(_("Individuals"), [(_("in rows"), False), (_("in columns"), True)]),
        "kept": choice(_("Keep"), []),
        "column": choice(_("Column"), []),
        "role": choice(_("Role"), []),
        "supplementary": entry_box(_("Supplementary rows"), _("a label to a line"), 290, **rows),
        "active": entry_box(_("Active rows"), _("any set aside"), 230, **rows),
        "across": choice(_("Across"), []),
        "up": choice(_("Up"), []),
        "groups": choice(_("Mark by"), []),
        "ellipses": choice(_("Ellipses"), translated(ELLIPSES)),
        "labels": choice(_("Points"), []),
        "scaling": choice(_("Scaling"), translated(SCALINGS)),
        "arrows": choice(_("Arrows"), translated(ARROWS)),
        "title": entry_box(_("Title"), width=400),
        "author": entry_box(_("Author"), width=280),
        "name": entry_box(_("File name"), width=280, value=_("report")),
        "conclusion": entry_box(_("Conclusion"), _("What did you find?"), 980, w.Textarea, rows=7),
    }
    for name in ("column", "groups"):
        controls[name].layout.max_width = "340px"
    return controls


class Panel:
    """Every control that holds a choice. While it is `paused`, the program is moving them."""

    def __init__(self) -> None:
        self.readers, self.controls, self.paused = reader_controls(), analysis_controls(), False
        views = [(_(view.label), id) for id, view in VIEWS.items()]
        self.view = w.ToggleButtons(options=views, style={"button_width": "auto"})

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Move controls without a redraw for each."""
        was, self.paused = self.paused, True
        try:
            yield
        finally:
            self.paused = was

    def set(self, **values: Any) -> None:
        with self.quietly():
            for name, value in values.items():
                self.controls[name].value = value

    def clear(self, view: str, sheet: str) -> None:
        """Undo every choice but these two, and keep whatever was written for the report."""
        with self.quietly():
            for name, control in [*self.readers.items(), *self.controls.items()]:
                if isinstance(control, w.Dropdown):
                    control.index = 0 if control.options else None
                elif name not in WRITTEN:
                    control.value = type(control.value)()
            for name in OF_RESULT:
                self.controls[name].options = []
            self.view.value, self.readers["sheet"].value = view, sheet

    def offer(self, name: str, options: list[tuple[str, Any]], default: Any) -> None:
        """Give a menu new options. A choice that the student made stands while it is on offer."""
        menu = self.controls[name]
        chosen = menu.value if menu.value != getattr(menu, "offered", None) else default
        with self.quietly():
            menu.options, menu.offered = options, default
            menu.value = chosen if chosen in [option[1] for option in options] else default

    def show_useful(self, has_file: bool) -> None:
        """Hide the controls that this view, or this analysis, has no use for."""
        view, analysis = self.view.value, self.controls["analysis"].value
        for name, control in self.controls.items():
            wanted = name in ALWAYS + VIEWS[view].controls and getattr(control, "options", True)
            show(control, wanted and analysis in ONLY_FOR.get(name, [analysis]))
        if self.controls["groups"].value in (None, -1):
            show(self.controls["ellipses"], False)
        for control in self.readers.values():
            show(control, view == "file" and has_file)


def show(widget: Any, wanted: object) -> None:
    widget.layout.display = None if wanted else "none"
