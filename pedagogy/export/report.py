"""One HTML file to hand in: it opens anywhere, with no network and no other file."""

import re
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from pedagogy.export.blocks import block_html
from pedagogy.export.files import save
from pedagogy.export.findings import Findings
from pedagogy.export.pca_findings import PCAFindings
from pedagogy.export.pcoa_findings import PCoAFindings
from pedagogy.maths.biplot import Scaling, biplot_coordinates
from pedagogy.maths.pca import PCA
from pedagogy.maths.pcoa import PCoA
from pedagogy.plots.coordinates import coordinate_plane
from pedagogy.plots.maps import Plane, plane
from pedagogy.tables.errors import DataError
from pedagogy.tables.validation import known

templates = jinja2.Environment(loader=jinja2.PackageLoader("pedagogy.export"), autoescape=True)


def findings_of(result: PCA | PCoA, *choices: Any, **named: Any) -> Findings:
    if not isinstance(result, PCA | PCoA):
        raise DataError("This needs the result of pg.pca or pg.pcoa.")
    return (PCAFindings if isinstance(result, PCA) else PCoAFindings)(result, *choices, **named)


def methods_paragraph(result: PCA | PCoA, kept: int | None = None) -> str:
    """What was done, in words for the methods section of a report.

    >>> from pedagogy.maths.pcoa import pcoa
    >>> methods_paragraph(pcoa([[0], [3, 0], [4, 5, 0]]), kept=1).split(". ")[2]
    'The analysis kept 1 axis, with 77.8% of the sum of the positive eigenvalues'
    """
    return findings_of(result, kept).methods()


def save_report(
    result: PCA | PCoA,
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
    code: str = "",
    overwrite: bool = False,
) -> Path:
    """Write a PCA or a PCoA as one .html file, and return its path.

    conclusion  plain text, in which an empty line starts a paragraph
    kept        how many axes: by default the mean rule's number for a PCA, and 2 for a PCoA
    table       for a PCoA, the table or matrix that it came from
    groups      the column that marks the map's points, or False for none
    axes        the plane of the maps, and `scaling` that of the biplot
    code        text for an appendix
    """
    found = findings_of(result, kept, table, groups, axes, scaling)
    # A slip in these is refused. On the page it would only cost a figure, and might be missed.
    known(found.marks, found.profile.columns, "profile variable")
    if len(result.lam) > 1 and isinstance(result, PCA):
        biplot_coordinates(result, scaling, [j + 1 for j in plane(result, axes)])
    elif len(result.lam) > 1 and isinstance(result, PCoA):
        coordinate_plane(result, axes)
    paragraphs = [text for text in re.split(r"\n\s*\n", conclusion) if text.strip()]

    def page() -> bytes:
        sections = {
            "Choices": found.choices(),
            "Adequacy": found.adequacy(),
            "How many axes": found.retention(),
            "The map": found.map(),
            "What the axes mean": found.meaning(),
        }
        html = templates.get_template("report.html").render(
            title=title or found.title,
            author=author,
            methods=found.methods(),
            sections={name: map(block_html, blocks) for name, blocks in sections.items()},
            conclusion=paragraphs,
            code=code,
        )
        return html.encode()

    return save(path, {".html": page, ".htm": page}, overwrite)
