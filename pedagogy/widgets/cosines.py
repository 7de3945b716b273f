"""The explorer of two variables as vectors, whose cosine is their correlation."""

from collections.abc import Hashable

import numpy as np

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.moments import cross_correlation
from pedagogy.plots.marks import arrows, segments
from pedagogy.plots.style import BLUE, GREY, INK, ORANGE, PALE, crosshair, styled
from pedagogy.tables.validation import Missing, TableLike
from pedagogy.widgets.controls import slider
from pedagogy.widgets.drags import heading
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks
from pedagogy.widgets.scenes import (
    bars,
    fitted,
    name_axes,
    panels,
    people,
    square_panel,
    unit,
    write,
)
from pedagogy.widgets.subjects import individuals, some, two_columns, variables

MOST_ENTRIES = 12  # of each vector, drawn as bars


def plane_of(Z: Array, r: float) -> Array:
    """Two uncorrelated columns of variance 1 that span the plane of Z's: the first, and the rest.

    Any two vectors lie in a plane, however many entries they have, so no angle is distorted.
    """
    if 1 - r**2 < 1e-12:
        message = _("These two columns lie along one line, so they span no plane. Choose others.")
        raise DataError(message, id="no-plane")
    return np.c_[Z[:, 0], (Z[:, 1] - r * Z[:, 0]) / np.sqrt(1 - r**2)]


@styled
def variable_vectors(
    table: TableLike = None, x: Hashable = None, y: Hashable = None, missing: Missing = "error"
) -> Explorer:
    """Turn one standardised column away from another, and watch their correlation follow."""
    m = two_columns(table, x, y, missing)
    basis, who, names = plane_of(m.Z, m.R[0, 1]), individuals(m), variables(m)
    real, shown = float(np.degrees(np.arccos(m.R[0, 1]))), some(basis)
    reach, rows = 1.1 * np.hypot(*shown.T).max(), np.arange(min(MOST_ENTRIES, len(shown)))
    figure, (entries, plane, cloud) = panels(0.75, 1.5, 0.9)
    entries.set(xlim=(-0.7, len(rows) - 0.3), ylim=(-reach, reach), xticks=[])
    entries.set(title=_("Two lists of numbers"), xlabel=_("individuals"))
    entries.set_ylabel(_("standard deviations"))
    entries.axhline(0, color=PALE, linewidth=1, zorder=0)
    bars(entries, shown[rows, 0], rows - 0.2, 0.4, BLUE)
    plane.set(xlim=(-1.1, 1.1), ylim=(-0.15, 1.15), aspect="equal", yticks=[], xticks=[-1, 0, 1])
    plane.set(title=_("The same two, as arrows"), xlabel=_("cosine"))
    plane.spines["left"].set_visible(False)
    crosshair(plane)
    plane.plot(*unit(np.arange(181)).T, color=PALE, linewidth=1)
    keys = [plane.plot([], [], color=colour, linewidth=4)[0] for colour in (BLUE, ORANGE)]
    figure.legend(keys, fitted(names, 400, 1), loc="outside lower center", ncols=2)
    square_panel(cloud, reach)
    name_axes(cloud, names)
    cloud.set_title(_("The same two, as a cloud"))

    def draw(angle: float) -> str:
        tip = unit(angle)
        second = basis @ tip
        points = np.c_[shown[:, 0], some(second)]
        bars(entries, points[rows, 1], rows + 0.2, 0.4, ORANGE)
        name_marks(entries, np.c_[rows, points[rows].mean(axis=1)], who[: len(rows)])
        arrows(plane, np.array([[1, 0], tip]), color=[BLUE, ORANGE], width=4)
        plane.plot(*(0.25 * unit(np.linspace(0, angle, 25))).T, color=INK, linewidth=1)
        write(plane, 0.38 * unit(angle / 2), "θ")
        segments(plane, tip, np.array([tip[0], -0.15]), color=GREY, linestyle=":")
        turn = _("Drag to turn this variable")
        handle(plane, tip, lambda x, y: {"angle": abs(heading(x, y))}, turn, ORANGE, anywhere=True)
        people(cloud, points, who, color=INK)
        r = cross_correlation(basis[:, :1], second[:, None]).item()
        facts = _(
            "θ = {angle:.1f}° and cos θ = {cosine:z.3f}. The columns' correlation is {r:z.3f}."
        )
        whose = _("The orange column is invented: Reset brings back the real one.")
        if angle == real:
            whose = _("These are the real data.")
        return " ".join([facts.format(angle=angle, cosine=tip[0], r=r), whose])

    return Explorer(
        figure,
        draw,
        _("Two standardised variables as bars, as arrows at an angle θ, and as a cloud."),
        angle=slider(_("angle θ (°)"), 0, 180, real, 0.5, width=560),
    )
