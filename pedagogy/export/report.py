"""One HTML file to hand in: it opens anywhere, with no network and no other file."""

import re
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from pedagogy import locale
from pedagogy.analysis.biplot import Scaling, biplot_coordinates
from pedagogy.analysis.factors import FactorAnalysis
from pedagogy.analysis.pca import PCA
from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.export.blocks import block_html
from pedagogy.export.factor_findings import FactorFindings
from pedagogy.export.files import save
from pedagogy.export.findings import Arrows, Findings
from pedagogy.export.pca_findings import PCAFindings
from pedagogy.export.pcoa_findings import PCoAFindings
from pedagogy.locale import _
from pedagogy.plots.planes import Plane, plane
from pedagogy.tables.validation import Labels, known

templates = jinja2.Environment(loader=jinja2.PackageLoader("pedagogy.export"), autoescape=True)


Result = PCA | PCoA | FactorAnalysis
FINDINGS: dict[type, type[Findings]] = {
    PCA: PCAFindings,
    PCoA: PCoAFindings,
    FactorAnalysis: FactorFindings,
}


def findings_of(result: Result, *choices: Any, **named: Any) -> Findings:
    if type(result) not in FINDINGS:
        text = _("This needs the result of pg.pca, pg.pcoa or pg.factor_analysis.")
        raise DataError(text, id="not-an-analysis")
    return FINDINGS[type(result)](result, *choices, **named)


def methods_paragraph(result: Result, kept: int | None = None, left_out: Labels = None) -> str:
    """What was done, in words for the methods section of a report.

    >>> from pedagogy.analysis.pcoa import pcoa
    >>> methods_paragraph(pcoa([[0], [3, 0], [4, 5, 0]]), kept=1).split(". ")[2]
    'The analysis kept 1 axis, with 77.8% of the sum of the positive eigenvalues'
    """
    return findings_of(result, kept, left_out=left_out).methods()


def save_report(
    result: Result,
    path: str | Path,
    *,
    title: str = "",
    author: str = "",
    conclusion: str = "",
    kept: int | None = None,
    table: pd.DataFrame | None = None,
    groups: Any = None,
    axes: Plane = (1, 2),
    scaling: Scaling = "correlation",
    labels: bool = True,
    ellipses: bool = False,
    arrows: Arrows = "profile",
    left_out: Labels = None,
    code: str = "",
    overwrite: bool = False,
) -> Path:
    """Write a PCA, a PCoA or a factor analysis as one .html file, and return its path.

    conclusion  plain text, in which an empty line starts a paragraph
    kept        how many axes: by default `retention(fit).suggested` for a PCA, and 2 for a PCoA
    table       for a PCoA, the table or matrix that it came from
    groups      the column that marks the map's points, or False for none
    axes        the plane of the maps, and `scaling` that of the biplot
    labels      whether the map names its points
    ellipses    whether it draws each group's ellipse and, for a PCoA, its mean
    arrows      on the map of a PCoA: the numeric "profile" variables, "all" variables, or None
    left_out    columns that you removed beforehand, for the methods to name
    code        text for an appendix
    """
    found = findings_of(
        result, kept, table, groups, axes, scaling, labels, left_out, ellipses, arrows
    )
    if not all(isinstance(text, str) for text in (title, author, conclusion, code)):
        text = _("title, author, conclusion and code must each be text, in quotes.")
        raise DataError(text, id="not-text")
    refuse_unfit_map(found)

    def page() -> bytes:
        return report_html(found, title, author, conclusion, code).encode()

    return save(path, {".html": page, ".htm": page}, overwrite)


def refuse_unfit_map(found: Findings) -> None:
    """On the page a slip in the map's options would only cost a figure, and might be missed."""
    result = found.result
    known(found.marks, found.profile.columns, "profile variable")
    if found.found_axes > 1 and not isinstance(result, FactorAnalysis):
        plane(result, found.axes)
        if isinstance(result, PCA):
            biplot_coordinates(result, found.scaling, found.axes)


def report_html(found: Findings, title: str, author: str, conclusion: str, code: str) -> str:
    headings = {"methods": _("Methods"), "conclusion": _("Conclusion"), "code": _("Code")}
    return templates.get_template("report.html").render(
        language=locale.language_tag(),
        title=title or _(found.title),
        author=author,
        headings=headings | {id: _(heading) for id, heading in found.headings.items()},
        methods=found.methods(),
        sections={id: map(block_html, getattr(found, id)()) for id in found.headings},
        conclusion=[text for text in re.split(r"\n\s*\n", conclusion) if text.strip()],
        code=code,
    )
