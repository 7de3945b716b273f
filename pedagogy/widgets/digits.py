"""Explorers of the handwritten digits, whose every point in 64 dimensions is an image."""

from functools import cache
from numbers import Real

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.maths.moments import center, means
from pedagogy.maths.pca import Arrays, covariance_pca, project, reconstruct, shares
from pedagogy.plots.marks import dots, grouping
from pedagogy.plots.pixels import image_panel, paint
from pedagogy.plots.planes import name_plane
from pedagogy.plots.style import BLUE, GREY, INK, ORANGE, RED, styled
from pedagogy.tables.datasets import digits
from pedagogy.widgets.controls import slider
from pedagogy.widgets.drags import rider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import handle, name_marks
from pedagogy.widgets.scenes import fill_panel, headline, panels, write

SIDE, FULL_INK, MOST_NOISE = 8, 16, 6
UNSCALED = np.ones(SIDE**2)


def pixel_errors(CP: Array, clean: Array) -> Array:
    """The root mean square error of a pixel, for k from 0 to p. `clean` has the true scores."""
    # A kept component is wrong by its noise, and a dropped one by all that the truth has there.
    kept, dropped = means((CP - clean) ** 2), means(clean**2)
    squares = np.r_[0, kept.cumsum()] + np.r_[dropped[::-1].cumsum()[::-1], 0]
    return np.sqrt(squares / CP.shape[1])


@styled
def rebuild_digit(noise: float = 0) -> Explorer:
    """Rebuild a digit from k components, with simulated noise of this standard deviation added."""
    if not isinstance(noise, Real) or not 0 <= noise <= MOST_NOISE:
        message = _("noise= must be a number from 0 to {most}.")
        raise DataError(message.format(most=MOST_NOISE), id="bad-noise")
    X = digits().drop(columns="digit").to_numpy(float)
    specks = np.random.default_rng(0).normal(size=X.shape)

    @cache
    def analysed(noise: float) -> Arrays:
        """The PCA sees the noisy table alone."""
        seen = X + noise * specks
        mean, (lam, u, CP) = means(seen), covariance_pca(center(seen))[1:]
        return mean, lam, u, CP, pixel_errors(CP, project(X, mean, UNSCALED, u))

    figure, (*squares, chart) = panels(1, 1, 1, 1.7)
    for ax, title in zip(squares, [_("original"), _("with noise"), _("rebuilt")], strict=True):
        image_panel(ax, SIDE, title)
    chart.set(xlim=(-1, SIDE**2 + 1), ylim=(-0.2, MOST_NOISE + 0.4), title=_("All the images"))
    chart.set(xlabel=_("components kept"), ylabel=_("typical error of a pixel"))

    def draw(k: int, noise: float, image: int) -> str:
        i, (mean, lam, u, CP, errors) = image - 1, analysed(noise)
        rebuilt = reconstruct(CP[[i]], u, k, mean, UNSCALED)[0]
        for ax, pixels in zip(squares, [X[i], X[i] + noise * specks[i], rebuilt], strict=True):
            paint(ax, pixels, FULL_INK)
        chart.axhline(errors[-1], color=GREY, linewidth=1, linestyle="--")
        chart.plot(errors, color=BLUE)
        rider(chart, (k, errors[k]), "k", _("Drag to keep more or fewer"), RED)
        return _(
            "With k = {k}, {share:.1%} of the variance is kept. A pixel is typically {error:.2f} "
            "from the original; with all 64 kept, {whole:.2f} (dashed)."
        ).format(k=k, share=shares(lam)[:k].sum(), error=errors[k], whole=errors[-1])

    return Explorer(
        figure,
        draw,
        _("A digit, the same with simulated noise, its reconstruction, and the error for each k."),
        k=slider(_("components kept"), 0, SIDE**2, 2, width=350),
        noise=slider(_("noise"), 0, MOST_NOISE, noise, 0.5, width=240),
        image=slider(_("image"), 1, 30, 4, width=240),
    )


@styled
def digit_map() -> Explorer:
    """Drag a point over the map of the digits, and see the image that its two scores rebuild."""
    fit = pca(digits(), "covariance")
    m, xy = fit.moments, fit.CP[:, :2]
    groups, written = grouping("digit", m.roles.profile, 0), m.roles.profile["digit"].to_numpy()
    figure, (chart, rebuilt, real) = panels(2.1, 1, 1)
    # The palette has run out by 8, which would have the colour of its neighbour 1, and 9 that of 2.
    groups[8:] = groups[8]._replace(colour=GREY), groups[9]._replace(colour=ORANGE)
    dots(chart, xy, groups, markersize=3, alpha=1)
    for group in groups:
        box = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": group.colour}
        write(chart, means(xy[group.members]), group.name, color=INK, weight="bold", bbox=box)
    name_marks(chart, xy, written)
    name_plane(chart, fit, [0, 1])
    image_panel(rebuilt, SIDE, _("rebuilt from two scores"))
    image_panel(real, SIDE)
    reach = int(np.ceil(np.abs(xy).max()))
    fill_panel(chart, np.array([[-reach, -reach], [reach, reach]]), margin=0.02)

    def draw(CP1: float, CP2: float) -> str:
        place = np.array([CP1, CP2])
        i = np.hypot(*(xy - place).T).argmin()
        chart.plot(*place, "*", color=INK, markersize=13, zorder=4)
        handle(chart, place, lambda x, y: {"CP1": x, "CP2": y}, _("Drag the star"), anywhere=True)
        paint(rebuilt, reconstruct(place[None], fit.u, 2, m.mean, UNSCALED)[0], FULL_INK)
        paint(real, m.X[i], FULL_INK)
        headline(real, _("nearest on the map: {digit}").format(digit=written[i]))
        return _(
            "The image is the mean + ({first:z.1f}) u₁ + ({second:z.1f}) u₂. "
            "The nearest point of the map is row {row}, whose digit is {digit}."
        ).format(first=CP1, second=CP2, row=m.roles.individuals[i], digit=written[i])

    return Explorer(
        figure,
        draw,
        _("The map of the digits, the image rebuilt at a point of it, and the nearest real one."),
        CP1=slider("CP1", -reach, reach, -10, 0.5),
        CP2=slider("CP2", -reach, reach, -20, 0.5),
    )
