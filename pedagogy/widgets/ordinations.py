"""Explorers of PCoA: one distance, the choice of distance, and the arch."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pedagogy.analysis.distances import (
    METRICS,
    MetricName,
    between_rows,
    distances,
    refuse_many_objects,
)
from pedagogy.analysis.pcoa import DENOMINATORS, Correction, PCoA, pcoa
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.maths import pcoa as maths
from pedagogy.numerics.eigen import without_noise
from pedagogy.plots.cloud import graded_dots
from pedagogy.plots.coordinates import reflected
from pedagogy.plots.keys import colour_bar
from pedagogy.plots.marks import dots, segments
from pedagogy.plots.ordinations import gradient_of
from pedagogy.plots.style import BLUE, GREY, ORANGE, PALE, RED, crosshair, styled
from pedagogy.steps.worked import locate
from pedagogy.tables.datasets import meadow, meadow_gradient
from pedagogy.tables.roles import validate
from pedagogy.tables.simulation import response
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.pointing import Move, handle, name_marks
from pedagogy.widgets.scenes import (
    apart_by_side,
    bars,
    beyond,
    fill_panel,
    fitted,
    headline,
    panels,
    people,
    tags,
    within,
    write,
)
from pedagogy.widgets.subjects import row_names, some
from pedagogy.wording import Sentence

MOST_LIVE = 300  # objects: every frame solves the whole eigenproblem
MOST_JOINED = 6  # objects whose every distance is drawn
LONGEST = 180  # per cent of the true distance
SHOULDER = np.exp(-1 / 2)  # the height of a bell, one width from its peak
TWO_AXES = {
    "positive": N_("Two axes hold {share:.1%} of the positive sum."),
    "trace": N_("Two axes hold {share:.1%} of the trace."),
    "absolute": N_("Two axes hold {share:.1%} of the absolute sum."),
}
RECTANGLE = pd.DataFrame([[0, 0], [4, 0], [4, 3], [0, 3]], ["Ana", "Ben", "Eva", "Leo"])


def flat_map(Y: Array) -> Array:
    """The first two axes; objects on a line get a second one of zeros."""
    return np.c_[Y[:, :2], np.zeros((len(Y), 1))][:, :2]


def spectrum_panel(ax: Axes, n: int, low: float, high: float, name: str) -> None:
    ax.set(xlim=(0.4, n + 0.6), ylim=(low, high), xlabel=_("eigenvalue number"), ylabel=name)
    ax.set_xticks(np.unique(np.linspace(1, n, min(n, 5)).round()))
    ax.axhline(0, color=GREY, linewidth=1)


def signed_bars(ax: Axes, lam: Array) -> None:
    bars(ax, lam, np.arange(1, len(lam) + 1), 0.8, np.where(lam < 0, RED, BLUE))


def unit_map(ax: Axes, gradient: pd.Series | None) -> None:
    """Axes for maps that are each scaled to fill them, with the key to a gradient."""
    crosshair(ax)
    ax.set(xlim=(-1.15, 1.15), ylim=(-1.06, 1.06), aspect="equal", xticks=[], yticks=[])
    ax.set(xlabel="PCo1", ylabel="PCo2")
    if gradient is not None:
        key = graded_dots(ax, np.zeros((len(gradient), 2)), gradient)
        colour_bar(ax, key, *fitted([str(gradient.name)], 320, 2))
        key.remove()


def map_marks(ax: Axes, xy: Array, who: list[str], gradient: pd.Series | None) -> None:
    if gradient is None:
        dots(ax, xy)
    else:  # an outline keeps the darkest shade visible in a dark theme
        graded_dots(ax, xy, gradient).set(edgecolor=GREY, linewidth=0.6)
    name_marks(ax, xy, who)


def filling(Y: Array, like: Array) -> Array:
    """The map scaled to ±1, and reflected to resemble another so that it does not jump."""
    xy = flat_map(Y)
    return reflected(xy, like) / np.abs(xy).max()


def coordinates(D: Array) -> tuple[Array, Array]:
    """λ and Y of distances that need no checking."""
    A = maths.similarity(D)
    lam, Y = maths.pcoa(A)[::2]
    return without_noise(lam, float(np.linalg.norm(A))), Y


def name_outwards(ax: Axes, xy: Array, home: Array, names: list[str]) -> None:
    """Each name keeps the side that is outside at home, so names stay apart when points meet."""
    places = np.array([beyond(ax, *each, 18) for each in zip(xy, home, strict=True)])
    places[:, 1] = apart_by_side(ax, places[:, 1], left := home[:, 0] < 0)
    for place, name, leftwards in zip(places, names, left, strict=True):
        write(ax, place, name, ha="right" if leftwards else "left")


def euclidean_or_not(lam: Array, obeys: bool) -> Sentence:
    """What a spectrum says of its distances. `obeys` is about the triangle inequality."""
    if lam[-1] >= 0:
        k = (lam > 0).sum()
        fits = ngettext(
            "Euclidean: the points fit exactly in {k} dimension.",
            "Euclidean: the points fit exactly in {k} dimensions.",
            k,
        )
        return Sentence(fits.format(k=k), "euclidean")
    lowest = _("Not Euclidean: the lowest eigenvalue is {lam:.4g}.").format(lam=lam[-1])
    if obeys:
        return Sentence(" ".join([lowest, _("This side obeys the triangle inequality.")]), "obeys")
    return Sentence(" ".join([lowest, _("This side breaks the triangle inequality.")]), "breaks")


@styled
def stretch_distance(
    d: TableLike = None, pair: tuple[Hashable, Hashable] | None = None
) -> Explorer:
    """Change one distance and keep the others: by default, a diagonal of a 3 × 4 rectangle."""
    start = pcoa(distances(RECTANGLE) if d is None else d, axes=2)
    refuse_many_objects(start.n, MOST_LIVE, _("This explorer"))
    if start.n < 3:
        raise DataError(_("This explorer needs at least 3 objects."), id="three-objects")
    D = np.sqrt(maths.squared_distances(start.A))
    names, home = start.given.labels, flat_map(start.Y)
    i, k = divmod(int(D.argmax()), start.n) if pair is None else locate(pair, names, names)
    if D[i, k] == 0:
        message = _("{a} and {b} are at distance 0. Choose another pair.")
        raise DataError(message.format(a=names[i], b=names[k]), id="pair-coincides")
    true, others = D[i, k], np.setdiff1d(range(start.n), [i, k])
    detour, shortfall = (D[i] + D[k])[others].min(), np.abs(D[i] - D[k])[others].max()

    def changed(percent: float) -> tuple[Array, Array]:
        stretched = D.copy()
        stretched[i, k] = stretched[k, i] = true * percent / 100
        lam, Y = coordinates(stretched)
        left, right = np.linalg.svd(flat_map(Y).T @ home)[::2]  # the turn that keeps the map still
        return flat_map(Y) @ left @ right, lam

    def pulling(percent: int, end: Array, outwards: Array) -> Move:
        """One end is pulled along the pair's line, and the other goes as far the other way."""
        per_step = 200 * outwards / (np.hypot(*outwards) or 1) / true
        return lambda x, y: {"percent": percent + ((x, y) - end) @ per_step}

    figure, (chart, spectrum) = panels(1.7, 1)
    maps, spectra = zip(*map(changed, np.linspace(0, LONGEST, 5)), strict=True)
    chart.set_title(_("The map from the first two axes"))
    spectrum_panel(
        spectrum, start.n, 1.2 * np.min(spectra), 1.05 * np.max(spectra), _("eigenvalue")
    )
    few, who = start.n <= MOST_JOINED, row_names(names)
    edges, named = np.triu_indices(start.n * few, 1), list(range(start.n)) if few else [i, k]
    texts = tags(figure, list(names[named]), list(map(str, names[named])))
    fill_panel(chart, home, *maps, margin=0.08)

    def draw(percent: int) -> str:
        (found, lam), length = changed(percent), true * percent / 100
        xy = within(chart, found, BLUE)
        segments(chart, xy[edges[0]], xy[edges[1]], color=PALE, linewidth=2)
        segments(chart, xy[i], xy[k], color=ORANGE, linewidth=4)
        people(chart, xy, who)
        name_outwards(chart, xy[named], home[named], texts)
        for j, other in ((i, k), (k, i)):
            move = pulling(percent, xy[j], home[j] - home[other])
            handle(chart, xy[j], move, _("Drag to stretch the distance"), ORANGE)
        signed_bars(spectrum, lam)
        lengths = _("From {a} to {b} is {d:.4g}, and {mapped:z.2f} on the map.").format(
            a=names[i], b=names[k], d=length, mapped=np.hypot(*(found[i] - found[k]))
        )
        said = euclidean_or_not(lam, shortfall - 1e-9 * true <= length <= detour + 1e-9 * true)
        return Sentence(f"{lengths}\n{said}", said.id)

    return Explorer(
        figure,
        draw,
        _("The PCoA map and eigenvalues of some objects, as one distance between them changes."),
        percent=slider(
            _("the orange distance, as % of its true length"), 0, LONGEST, 100, 2, width=700
        ),
    )


@styled
def choose_distance(
    table: TableLike = None,
    gradient: Any = None,
    profile: Labels = None,
    missing: Missing = "error",
) -> Explorer:
    """Try each distance, correction and denominator: by default on the simulated meadow."""
    description = _("The PCoA map of a table, scaled to fill its frame, and the eigenvalues.")
    if table is None:
        description = _(
            "The PCoA map of the simulated meadow, scaled to fill its frame, and the eigenvalues."
        )
        table, truth = meadow(), meadow_gradient().rename(_("true gradient"))
        gradient = truth if gradient is None else gradient
    whole = as_frame(table)
    roles = validate(whole, profile, missing=missing, presences=True)[1]
    rows = some(np.flatnonzero(roles.is_data))  # only the whole table shows who takes part
    measure = partial(
        distances,
        whole.iloc[rows],
        profile=roles.profile.columns,
        active=roles.variables,
        missing=missing,
    )

    @cache
    def solved(metric: MetricName, correction: Correction) -> PCoA:
        return pcoa(measure(metric), correction)

    first, metrics = solved("manhattan", None), []
    for metric in sorted(METRICS, key=lambda name: name != "manhattan"):
        with suppress(DataError):  # offer only those that are defined for this table
            solved(metric, None)
            metrics.append(metric)
    if gradient is not None:
        if not isinstance(gradient, pd.Series) and np.shape(gradient) == (len(whole),):
            gradient = pd.Series(gradient, whole.index)
        gradient = gradient_of(first, gradient)
        first = first.flip(1) if first.Y[:, 0] @ gradient < 0 else first  # rising to the right
    figure, (chart, spectrum) = panels(1.1, 1)
    unit_map(chart, gradient)
    lowest = min(o.lowest / o.lam[0] for o in (solved(metric, None) for metric in metrics))
    spectrum_panel(spectrum, first.n, min(-0.1, 1.1 * lowest), 1.03, _("eigenvalue ÷ the first"))
    who = row_names(first.given.labels)
    notes = [f"({out})" for out in [measure("manhattan").columns.name] if out]
    if len(rows) < len(whole):
        notes.insert(0, _("From {k} of the {n:,} rows.").format(k=len(rows), n=len(whole)))

    def draw(metric: MetricName, correction: Correction, over: Any) -> str:
        o = solved(metric, correction or None)
        xy, lam = filling(o.Y, flat_map(first.Y)), o.eigenvalues.to_numpy()
        map_marks(chart, xy, who, gradient)
        signed_bars(spectrum, lam / lam[0])
        held = _(TWO_AXES[over]).format(share=o.lam[:2].sum() / o.total(over))
        headline(spectrum, held)
        negative = _("Negative eigenvalues: {k}.").format(k=(lam < 0).sum())
        return "\n".join([" ".join([held, negative, *notes]), o.describe_correction()])

    return Explorer(
        figure,
        draw,
        description,
        metric=choice(_("distance"), [(METRICS[name].title, name) for name in metrics]),
        correction=choice(
            _("correction"),
            [(_("none"), ""), (_("Lingoes"), "lingoes"), (_("Cailliez"), "cailliez")],
        ),
        over=choice(_("share of"), [(_(name), over) for over, name in DENOMINATORS.items()]),
    )


@styled
def bend_gradient() -> Explorer:
    """Simulate plots along one straight gradient, without noise, and narrow the species' bells."""
    gradient = pd.Series(np.linspace(0, 1, 17), name=_("true gradient"))
    places, optimum, fine = gradient.to_numpy(), np.linspace(-1, 2, 61), np.linspace(0, 1, 61)
    figure, (curves, chart) = panels(1, 1)
    curves.set(xlim=(-0.02, 1.02), ylim=(-0.07, 1.05), title=_("Five of the simulated species"))
    curves.set(xlabel=_("true gradient"), ylabel=_("cover ÷ its peak"))
    who = [_("plot {number}").format(number=i + 1) for i in gradient.index]
    map_marks(curves, np.c_[places, np.full(17, -0.035)], who, gradient)
    unit_map(chart, gradient)
    arch = np.c_[places - 0.5, -np.abs(places - 0.5)]

    def draw(tolerance: float) -> str:
        curves.set_prop_cycle(None)
        curves.plot(fine, response(fine, np.linspace(0, 1, 5), tolerance))
        label = _("Drag to narrow or widen the bells")
        handle(curves, (tolerance, SHOULDER), lambda x, y: {"tolerance": x}, label, BLUE, True)
        d = between_rows(response(places, optimum, tolerance), "braycurtis")
        lam, Y = coordinates(d)
        xy = filling(Y, arch)
        chart.plot(*xy.T, color=PALE, zorder=0)
        map_marks(chart, xy, who, gradient)
        headline(chart, f"λ₂ / λ₁ = {lam[1] / lam[0]:.2f}")
        half, whole = d[0, [8, 16]]
        return _(
            "From the first plot, the Bray–Curtis distance is {half:.2f} to the middle one and "
            "{whole:.2f} to the last, which is twice as far along the gradient."
        ).format(half=half, whole=whole)

    return Explorer(
        figure,
        draw,
        _("Simulated species along one straight gradient, and the map of 17 evenly spaced plots."),
        tolerance=slider(_("width of each species' bell"), 0.06, 0.7, 0.7, 0.02, width=640),
    )
