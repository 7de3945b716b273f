"""The individuals on a plane of components, alone or with the variables' arrows."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pedagogy.analysis.biplot import Scaling, biplot_coordinates
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.plots.cloud import Cloud, left_out_notes, round_stretch, solid_arrows
from pedagogy.plots.labels import analysed_labels
from pedagogy.plots.marks import grouping
from pedagogy.plots.names import arrow_names, longest
from pedagogy.plots.planes import Plane, name_plane, plane
from pedagogy.plots.style import INK, RED, draws
from pedagogy.tables.validation import one_of
from pedagogy.wording import quoted


def cloud_of(fit: PCA, pair: list[int], groups: Any, c: Array | float, **shown: Any) -> Cloud:
    """The individuals at their scores, divided by `c`."""
    roles = fit.moments.roles
    return Cloud(
        fit.CP[:, pair] / c,
        roles.individuals,
        grouping(groups, roles.profile, roles.numbered),
        ddof=fit.moments.ddof,
        onlookers=fit.supplementary_scores.iloc[:, pair] / c,
        **shown,
    )


@draws(require_fit)
def individuals(
    fit: PCA,
    axes: Plane = (1, 2),
    groups: Any = None,
    ax: Axes | None = None,
    *,
    colour: Literal["groups", "cos2"] = "groups",
    ellipses: bool = False,
    means: bool = False,
    labels: bool = True,
) -> Figure:
    """The scores on two components, with any supplementary individuals as stars.

    `groups` names a profile variable to mark the points by; `ellipses` and `means` add each
    group's spread and centre. `colour="cos2"` shows how well the plane represents each point.
    Past 60 individuals, only the outermost are named.
    """
    if pd.api.types.is_list_like(colour):
        message = _('colour= is "groups" or "cos2". To colour by a column, pass it as groups=.')
        raise DataError(message, id="column-as-colour")
    one_of("colour", colour, ("groups", "cos2"))
    pair = plane(fit, axes)
    cloud = cloud_of(fit, pair, groups, 1, labels=labels, ellipses=ellipses, means=means)
    n = len(cloud.xy)
    what = {
        "correlation": ngettext(
            "{n:,} individual on {x} and {y} of the correlation PCA.",
            "{n:,} individuals on {x} and {y} of the correlation PCA.",
            n,
        ),
        "covariance": ngettext(
            "{n:,} individual on {x} and {y} of the covariance PCA.",
            "{n:,} individuals on {x} and {y} of the covariance PCA.",
            n,
        ),
    }[fit.matrix]
    if colour == "cos2":
        cloud.quality = fit.individual_cos2.to_numpy()[:, pair].sum(axis=1)
        what = " ".join([what, _("Coloured by cos².")])
    panel = cloud.draw(ax, [], [])
    return panel.finished(what.format(n=n, **name_plane(panel.ax, fit, pair)), cloud.notes)


@draws(require_fit)
def biplot(
    fit: PCA,
    axes: Plane = (1, 2),
    groups: Any = None,
    ax: Axes | None = None,
    *,
    scaling: Scaling = "correlation",
    stretch: float | None = None,
    ellipses: bool = False,
    labels: bool = True,
) -> Figure:
    """Individuals as points and variables as arrows; see `biplot_coordinates` for `scaling`.

    All arrows are drawn `stretch` times their length, by default about as long as the cloud is
    wide. `labels=False` names only the arrows. Past 30 variables, only the 12 longest are drawn.
    """
    if stretch is not None and not (isinstance(stretch, int | float) and 0 < stretch < np.inf):
        message = _("stretch={stretch} must be a positive number.")
        raise DataError(message.format(stretch=quoted(stretch)), id="bad-stretch")
    pair, b = plane(fit, axes), biplot_coordinates(fit, scaling, axes)
    cloud, drawn = cloud_of(fit, pair, groups, b.c, labels=labels, ellipses=ellipses), longest(b.F)
    stretch = stretch or round_stretch(b.G, b.F)
    tips = stretch * b.F[drawn]
    ink = RED if groups is None else INK  # red would pass for one more group
    panel = cloud.draw(ax, arrow_names(tips, analysed_labels(fit, drawn), ink, bold=True), [])
    solid_arrows(panel.ax, tips, ink)
    stretched = _("{biplot}; arrows × {stretch:g}").format(biplot=b.name, stretch=stretch)
    notes = [b.name if stretch == 1 else stretched, *cloud.notes]
    what = {
        "correlation": ngettext(
            "{n:,} individual and {p} variables on {x} and {y} of the correlation PCA.",
            "{n:,} individuals and {p} variables on {x} and {y} of the correlation PCA.",
            len(b.G),
        ),
        "covariance": ngettext(
            "{n:,} individual and {p} variables on {x} and {y} of the covariance PCA.",
            "{n:,} individuals and {p} variables on {x} and {y} of the covariance PCA.",
            len(b.G),
        ),
    }[fit.matrix].format(n=len(b.G), p=len(tips), **name_plane(panel.ax, fit, pair))
    return panel.finished(what, notes + left_out_notes(b.arrows, len(tips)))
