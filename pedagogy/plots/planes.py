"""The two axes that a map shows, of a PCA or of a PCoA."""

from collections.abc import Hashable

from matplotlib.axes import Axes

from pedagogy.analysis.pca import PCA
from pedagogy.analysis.pcoa import PCoA
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.tables.validation import position, several
from pedagogy.wording import quoted

Plane = tuple[Hashable, Hashable]


def plane(result: PCA | PCoA, axes: Plane) -> list[int]:
    """The zero-based places of two axes."""
    if len(result.lam) < 2:
        raise DataError(why_no_map(result), id="no-plane")
    names = result.components
    pair = [
        position(j, names, "component" if isinstance(result, PCA) else "axis name")
        for j in several(axes, names)
    ]
    if len(pair) != 2 or pair[0] == pair[1]:
        message = _("axes={axes} must name two different axes, as in axes=(1, 2).")
        raise DataError(message.format(axes=quoted(axes)), id="not-a-plane")
    return pair


def why_no_map(result: PCA | PCoA) -> str:
    if isinstance(result, PCA):
        return _("A map needs two components, and this table has rank 1.")
    if result.limit == 1:
        return _("A map needs two axes, and only one was asked for. Read the coordinates instead.")
    return _(
        "A map needs two axes, and only one eigenvalue is positive. Read the coordinates instead."
    )


def axis_name(result: PCA | PCoA, j: int) -> str:
    """An axis and its share. That of a PCoA names its denominator."""
    axis = result.components[j]
    if isinstance(result, PCA):
        return _("{axis} ({share:.1%})").format(axis=axis, share=result.explained.iloc[j])
    return _("{axis} ({share:.1%} of positive sum)").format(axis=axis, share=result.shares.iloc[j])


def name_plane(ax: Axes, result: PCA | PCoA, pair: list[int]) -> dict[str, str]:
    """Label both axes, and return the labels as the slots x and y of a description."""
    x, y = (axis_name(result, j) for j in pair)
    ax.set(xlabel=x, ylabel=y)
    return {"x": x, "y": y}
