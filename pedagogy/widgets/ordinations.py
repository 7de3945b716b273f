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
)
from pedagogy.analysis.pcoa import Correction, PCoA, pcoa
from pedagogy.errors import DataError
from pedagogy.locale import _, ngettext
from pedagogy.maths import Array
from pedagogy.maths.pcoa import squared_distances
from pedagogy.plots.coordinates import graded_dots, gradient_key, gradient_of, reflected
from pedagogy.plots.marks import dots, segments
from pedagogy.plots.style import (
    BLUE,
    GREY,
    ORANGE,
    PALE,
    RED,
    canvas,
    crosshair,
    frame,
    short,
    styled,
)
from pedagogy.steps.worked import locate
from pedagogy.tables.datasets import meadow, meadow_gradient
from pedagogy.tables.roles import validate
from pedagogy.tables.simulation import response
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import bars, headline, some
from pedagogy.wording import Sentence

MOST_LIVE = 300  # objects: every frame solves the whole eigenproblem
RECTANGLE = pd.DataFrame([[0, 0], [4, 0], [4, 3], [0, 3]], list("ABCD"))


def flat_map(o: PCoA) -> Array:
    """The first two axes; objects on a line get a second one of zeros."""
    return np.c_[o.Y[:, :2], np.zeros((o.n, 1))][:, :2]


def spectrum_panel(ax: Axes, n: int, low: float, high: float, name: str) -> None:
    ax.set(xlim=(0.4, n + 0.6), ylim=(low, high), xlabel=_("eigenvalue number"), ylabel=name)
    ax.set_xticks(np.unique(np.linspace(1, n, min(n, 5)).round()))
    ax.axhline(0, color=GREY, linewidth=1)


def signed_bars(ax: Axes, lam: Array) -> None:
    bars(ax, lam, np.arange(1, len(lam) + 1), 0.8, np.where(lam < 0, RED, BLUE))


def unit_map(ax: Axes) -> None:
    """Axes for maps that are each scaled to fill them."""
    crosshair(ax)
    ax.set(xlim=(-1.2, 1.2), ylim=(-1.1, 1.1), aspect="equal", xticks=[], yticks=[])
    ax.set(xlabel="PCo1", ylabel="PCo2")


def filling(o: PCoA, like: Array) -> Array:
    """The map scaled to ±1, and reflected to resemble another so that it does not jump."""
    xy = flat_map(o)
    return reflected(xy, like) / np.abs(xy).max()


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
    d = distances(RECTANGLE) if d is None else d
    if (n := len(as_frame(d))) > MOST_LIVE:
        message = _("This explorer takes up to {most:,} objects, not {n:,}. Analyse a sample.")
        raise DataError(message.format(most=MOST_LIVE, n=n), id="too-many-objects")
    start = pcoa(d)
    if start.n < 3:
        raise DataError(_("This explorer needs at least 3 objects."), id="three-objects")
    D, names, home = np.sqrt(squared_distances(start.A)), start.given.labels, flat_map(start)
    i, k = divmod(int(D.argmax()), start.n) if pair is None else locate(pair, names, names)
    if D[i, k] == 0:
        message = _("{a} and {b} are at distance 0. Choose another pair.")
        raise DataError(message.format(a=names[i], b=names[k]), id="pair-coincides")
    true, others = D[i, k], np.setdiff1d(range(start.n), [i, k])
    detour, shortfall = (D[i] + D[k])[others].min(), np.abs(D[i] - D[k])[others].max()

    def changed(percent: int) -> tuple[Array, Array]:
        D[i, k] = D[k, i] = true * percent / 100
        o = pcoa(D)
        left, right = np.linalg.svd(flat_map(o).T @ home)[::2]  # the turn that keeps the map still
        return flat_map(o) @ left @ right, o.eigenvalues.to_numpy()

    figure, (chart, spectrum) = canvas(860, 320, ncols=2, width_ratios=[1.3, 1])
    maps, spectra = zip(*map(changed, (0, 100, 180)), strict=True)
    frame(chart, *maps, margin=0.1, slimmest=0.7)
    chart.set_title(_("The map from the first two axes"))
    spectrum_panel(
        spectrum, start.n, 1.2 * np.min(spectra), 1.05 * np.max(spectra), _("eigenvalue")
    )
    few = start.n <= 6
    edges = np.triu_indices(start.n * few, 1)

    def draw(percent: int) -> str:
        xy, lam = changed(percent)
        segments(chart, xy[edges[0]], xy[edges[1]], color=PALE, linewidth=2)
        segments(chart, xy[i], xy[k], color=ORANGE, linewidth=4)
        dots(chart, xy)
        for j in range(start.n) if few else (i, k):
            chart.annotate(
                short(names[j], 12), xy[j], (0, 7), textcoords="offset points", ha="center"
            )
        signed_bars(spectrum, lam)
        lengths = _("From {a} to {b} is {d:.4g}, and {mapped:z.2f} on the map.").format(
            a=names[i], b=names[k], d=D[i, k], mapped=np.hypot(*(xy[i] - xy[k]))
        )
        said = euclidean_or_not(lam, shortfall - 1e-9 * true <= D[i, k] <= detour + 1e-9 * true)
        return Sentence(f"{lengths}\n{said}", said.id)

    return Explorer(
        figure,
        draw,
        _("The PCoA map and eigenvalues of some objects, as one distance between them changes."),
        percent=slider(
            _("the orange distance, as % of its true length"), 0, 180, 100, 2, width=700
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
        table, gradient = meadow(), meadow_gradient() if gradient is None else gradient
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
    matrices: dict[MetricName, pd.DataFrame] = {"manhattan": measure("manhattan")}
    for metric in [name for name in METRICS if name not in matrices]:
        with suppress(DataError):  # offer only those that are defined for this table
            d = measure(metric)
            pcoa(d, axes=1)
            matrices[metric] = d

    @cache
    def solved(metric: MetricName, correction: Correction) -> PCoA:
        return pcoa(matrices[metric], correction)

    first = solved("manhattan", None)
    figure, (chart, spectrum) = canvas(880, 320, ncols=2, width_ratios=[1.15, 1])
    unit_map(chart)
    spectrum_panel(spectrum, first.n, -0.15, 1.03, _("eigenvalue ÷ the first"))
    if gradient is not None:
        if not isinstance(gradient, pd.Series) and np.shape(gradient) == (len(whole),):
            gradient = pd.Series(gradient, whole.index)
        gradient = gradient_of(first, gradient)
        first = first.flip(1) if first.Y[:, 0] @ gradient < 0 else first  # rising to the right
        gradient_key(chart, key := graded_dots(chart, flat_map(first), gradient), gradient.name)
        key.remove()
    notes = [f"({out})" for out in [matrices["manhattan"].columns.name] if out]
    if len(rows) < len(whole):
        notes.insert(0, _("From {k} of the {n:,} rows.").format(k=len(rows), n=len(whole)))
    wholes = {
        "positive": (_("positive sum"), _("Two axes hold {share:.1%} of the positive sum.")),
        "trace": (_("trace"), _("Two axes hold {share:.1%} of the trace.")),
        "absolute": (_("absolute sum"), _("Two axes hold {share:.1%} of the absolute sum.")),
    }

    def draw(metric: MetricName, correction: Correction, over: Any) -> str:
        o = solved(metric, correction or None)
        xy, lam = filling(o, flat_map(first)), o.eigenvalues.to_numpy()
        dots(chart, xy) if gradient is None else graded_dots(chart, xy, gradient)
        signed_bars(spectrum, lam / lam[0])
        held = wholes[over][1].format(share=o.explained(over).iloc[:2].sum())
        spectrum.text(0.97, 0.9, held, ha="right", transform=spectrum.transAxes)
        negative = _("Negative eigenvalues: {k}.").format(k=(lam < 0).sum())
        return " ".join([held, negative, *notes]) + f"\n{o.describe_correction()}"

    return Explorer(
        figure,
        draw,
        description,
        metric=choice(_("distance"), [(METRICS[name].title, name) for name in matrices]),
        correction=choice(
            _("correction"),
            [(_("none"), ""), (_("Lingoes"), "lingoes"), (_("Cailliez"), "cailliez")],
        ),
        over=choice(_("share of"), [(texts[0], over) for over, texts in wholes.items()]),
    )


@styled
def bend_gradient() -> Explorer:
    """Simulate plots along one straight gradient, without noise, and narrow the species' bells."""
    gradient = pd.Series(np.linspace(0, 1, 17), name=_("true gradient"))
    places, optimum, fine = gradient.to_numpy(), np.linspace(-1, 2, 61), np.linspace(0, 1, 81)
    figure, (curves, chart) = canvas(880, 320, ncols=2)
    curves.set(xlim=(0, 1), ylim=(0, 1.05), xlabel=_("true gradient"), ylabel=_("cover ÷ its peak"))
    curves.set_title(_("Five of the simulated species"))
    unit_map(chart)
    chart.set_title(" ")
    arch = np.c_[places - 0.5, -np.abs(places - 0.5)]
    gradient_key(chart, key := graded_dots(chart, arch, gradient), gradient.name)
    key.remove()

    def draw(tolerance: float) -> str:
        curves.set_prop_cycle(None)
        curves.plot(fine, response(fine, np.linspace(0, 1, 5), tolerance))
        d = between_rows(response(places, optimum, tolerance), "braycurtis")
        o = pcoa(d)
        xy = filling(o, arch)
        chart.plot(*xy.T, color=PALE, zorder=0)
        graded_dots(chart, xy, gradient)
        headline(chart, f"λ₂ / λ₁ = {o.lam[1] / o.lam[0]:.2f}")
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
