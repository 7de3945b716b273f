"""The workbench's controls, and which of them each view and each analysis has a use for."""

from typing import Any

import ipywidgets as w

from pedagogy.analysis.distances import METRICS
from pedagogy.tables.transforms import TRANSFORMS
from pedagogy.widgets.controls import WHOLE_LABEL, choice
from pedagogy.workbench.recipe import ANALYSES, OF_DISTANCES, OF_ROWS

PCA_OF_ROWS = ("correlation", "covariance")
ROWS = "a label to a line"
TYPED = {  # read_table's options, under the names that its refusals use
    "sheet": "name or number",
    "header": "line, or False",
    "labels": "column, or False",
    "skip": "lines: 3, 12",
    "keep": "lines: 3, 12",
    "text": "columns: a; b",
    "missing": "marks: -999; x",
    "encoding": "automatic",
}
VIEWS = {
    "File": ["turned"],
    "Roles": ["column", "role", "supplementary", "active"],
    "Adequacy": [],
    "Retention": [],
    "Map": ["across", "up", "groups", "labels", "scaling"],
    "Meaning": ["across", "up"],
    "Code": [],
    "Save": ["title", "author", "name", "conclusion"],
}
ALWAYS = ["analysis", "metric", "correction", "n", "missing", "transform", "kept"]
ONLY_FOR = {
    "metric": ("pcoa",),
    "correction": OF_DISTANCES,
    "n": ("matrix",),
    "missing": OF_ROWS,
    "column": OF_ROWS,
    "role": OF_ROWS,
    "groups": OF_ROWS,
    "labels": (*PCA_OF_ROWS, *OF_DISTANCES),
    "transform": OF_ROWS,
    "supplementary": OF_ROWS,
    "active": OF_ROWS,
    "scaling": PCA_OF_ROWS,
}
STYLE = """<style>
.pg-bench-text { font-size: 15px; line-height: 1.3; overflow-wrap: anywhere; }
.pg-bench-text :is(p, ul, table, pre) { margin: 0 0 0.5em; }
.pg-bench-text ul { padding-left: 1.2em; }
.pg-bench-text table { border-collapse: collapse; overflow-wrap: normal; }
.pg-bench-text caption { text-align: left; font-weight: bold; }
.pg-bench-text :is(td, th) { padding: 1px 6px; text-align: right; border-bottom: 1px solid #8884; }
.pg-bench-text :is(th[scope=row], td.text) { text-align: left; font-weight: normal; }
.pg-bench-text pre { line-height: 1.4; white-space: pre-wrap; user-select: all; }
.pg-bench-text .pg-refusal { color: var(--jp-error-color0, #c00); font-size: 1.1em; }
.pg-workbench .widget-toggle-button { min-width: 84px; }
.pg-workbench :is(button, select):focus-visible { outline: 2px solid #0072B2 !important; }
</style>"""


def entry_box(label: str, hint: str = "", width: int = 245, kind: Any = w.Text, **more: Any) -> Any:
    """A box for typing, which reports on Enter or when the focus leaves it."""
    look = {"style": WHOLE_LABEL, "layout": w.Layout(width=f"{width}px", margin="2px 10px 2px 2px")}
    return kind(description=label, placeholder=hint, continuous_update=False, **look, **more)


def reader_controls() -> dict[str, Any]:
    """One control for each option of `read_table`; empty or "automatic" leaves it to the reader."""
    automatic = ("automatic", None)
    separators = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"}
    return {name: entry_box(name, hint) for name, hint in TYPED.items()} | {
        "decimal": choice("decimal", [automatic, ("point", "."), ("comma", ",")]),
        "separator": choice("separator", [automatic, *separators.items()]),
        "diagonal": choice("diagonal", [automatic, ("included", True), ("left out", False)]),
    }


def analysis_controls() -> dict[str, Any]:
    """The menus without options get them from the table and the result."""
    corrections = [("none", None), ("Lingoes", "lingoes"), ("Cailliez", "cailliez")]
    controls = {
        "analysis": choice("Analysis", ANALYSES.items()),
        "metric": choice("Distance", [(metric.title, name) for name, metric in METRICS.items()]),
        "correction": choice("Correction", corrections),
        "n": w.BoundedIntText(0, max=10**9, description="n (0 if unknown)", style=WHOLE_LABEL),
        "missing": choice(
            "Empty cells", [("refuse", "error"), ("drop rows", "drop"), ("are zero", "zero")]
        ),
        "transform": choice("Transform", [("none", None), *((name, name) for name in TRANSFORMS)]),
        "turned": choice("Individuals are in", [("rows", False), ("columns", True)]),
        "kept": choice("Keep", []),
        "column": choice("Column", []),
        "role": choice("is", []),
        "supplementary": entry_box("Supplementary rows", ROWS, 290, w.Textarea, rows=2),
        "active": entry_box("Active rows", "any set aside", 230, w.Textarea, rows=2),
        "across": choice("Across", []),
        "up": choice("Up", []),
        "groups": choice("Mark by", []),
        "labels": choice("Points", []),
        "scaling": choice("Scaling", ["correlation", "distance"]),
        "title": entry_box("Title", width=400),
        "author": entry_box("Author", width=280),
        "name": entry_box("File name", width=280, value="report"),
        "conclusion": entry_box("Conclusion", "What did you find?", 980, w.Textarea, rows=7),
    }
    for name in ("column", "groups"):
        controls[name].layout.max_width = "340px"
    return controls
