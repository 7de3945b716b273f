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
from pedagogy.analysis.similarities import squared_distances
from pedagogy.errors import DataError
from pedagogy.maths import Array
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
from pedagogy.steps.registry import locate
from pedagogy.tables.datasets import meadow, meadow_gradient
from pedagogy.tables.roles import validate
from pedagogy.tables.simulation import response
from pedagogy.tables.validation import Labels, Missing, TableLike, as_frame
from pedagogy.widgets.controls import choice, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.scenes import bars, headline, some

MOST_LIVE = 300  # objects: every frame solves the whole eigenproblem
RECTANGLE = pd.DataFrame([[0, 0], [4, 0], [4, 3], [0, 3]], list("ABCD"))


def flat_map(o: PCoA) -> Array:
    """The first two axes; objects on a line get a second one of zeros."""
    return np.c_[o.Y[:, :2], np.zeros((o.n, 1))][:, :2]


def spectrum_panel(ax: Axes, n: int, low: float, high: float, name: str) -> None:
    ax.set(xlim=(0.4, n + 0.6), ylim=(low, high), xlabel="eigenvalue number", ylabel=name)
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


@styled
def stretch_distance(
    d: TableLike = None, pair: tuple[Hashable, Hashable] | None = None
) -> Explorer:
    """Change one distance and keep the others: by default, a diagonal of a 3 × 4 rectangle."""
    d = distances(RECTANGLE) if d is None else d
    refuse_many_objects(len(as_frame(d)), MOST_LIVE, "This explorer")
    start = pcoa(d)
    if start.n < 3:
        raise DataError("This explorer needs at least 3 objects.")
    D, names, home = np.sqrt(squared_distances(start.A)), start.given.labels, flat_map(start)
    i, k = divmod(int(D.argmax()), start.n) if pair is None else locate(pair, names, names)
    if D[i, k] == 0:
        raise DataError(f"{names[i]} and {names[k]} are at distance 0. Choose another pair.")
    true, others = D[i, k], np.setdiff1d(range(start.n), [i, k])
    detour, shortfall = (D[i] + D[k])[others].min(), np.abs(D[i] - D[k])[others].max()

    def changed(percent: int) -> tuple[Array, Array]:
        D[i, k] = D[k, i] = true * percent / 100
        o = pcoa(D)
        left, _, right = np.linalg.svd(flat_map(o).T @ home)  # the turn that keeps the map still
        return flat_map(o) @ left @ right, o.eigenvalues.to_numpy()

    figure, (chart, spectrum) = canvas(860, 320, ncols=2, width_ratios=[1.3, 1])
    maps, spectra = zip(*map(changed, (0, 100, 180)), strict=True)
    frame(chart, *maps, margin=0.1, slimmest=0.7)
    chart.set_title("The map from the first two axes")
    spectrum_panel(spectrum, start.n, 1.2 * np.min(spectra), 1.05 * np.max(spectra), "eigenvalue")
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
        verdict = f"Euclidean: the points fit exactly in {(lam > 0).sum()} dimensions."
        if lam[-1] < 0:
            holds = shortfall - 1e-9 * true <= D[i, k] <= detour + 1e-9 * true
            verdict = f"Not Euclidean: the lowest eigenvalue is {lam[-1]:.4g}. "
            verdict += f"This side {'obeys' if holds else 'breaks'} the triangle inequality."
        lengths = f"{D[i, k]:.4g}, and {np.hypot(*(xy[i] - xy[k])):z.2f} on the map"
        return f"From {names[i]} to {names[k]} is {lengths}.\n{verdict}"

    return Explorer(
        figure,
        draw,
        "The PCoA map and eigenvalues of some objects, as one distance between them changes.",
        percent=slider("the orange distance, as % of its true length", 0, 180, 100, 2, width=700),
    )


@styled
def choose_distance(
    table: TableLike = None,
    gradient: Any = None,
    profile: Labels = None,
    missing: Missing = "error",
) -> Explorer:
    """Try each distance, correction and denominator: by default on the simulated meadow."""
    what = "the simulated meadow" if table is None else "a table"
    if table is None:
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
    spectrum_panel(spectrum, first.n, -0.15, 1.03, "eigenvalue ÷ the first")
    if gradient is not None:
        if not isinstance(gradient, pd.Series) and np.shape(gradient) == (len(whole),):
            gradient = pd.Series(gradient, whole.index)
        gradient = gradient_of(first, gradient)
        first = first.flip(1) if first.Y[:, 0] @ gradient < 0 else first  # rising to the right
        gradient_key(chart, key := graded_dots(chart, flat_map(first), gradient), gradient.name)
        key.remove()
    notes = [f"From {len(rows)} of the {len(whole):,} rows."] * (len(rows) < len(whole))
    notes += [f"({out})" for out in [matrices["manhattan"].columns.name] if out]

    def draw(metric: MetricName, correction: Correction, over: Any) -> str:
        o = solved(metric, correction or None)
        xy, lam = filling(o, flat_map(first)), o.eigenvalues.to_numpy()
        dots(chart, xy) if gradient is None else graded_dots(chart, xy, gradient)
        signed_bars(spectrum, lam / lam[0])
        held = f"{o.explained(over).iloc[:2].sum():.1%} of the {DENOMINATORS[over]}"
        spectrum.text(0.97, 0.9, f"two axes: {held}", ha="right", transform=spectrum.transAxes)
        negative = f"Negative eigenvalues: {(lam < 0).sum()}."
        return (
            " ".join([f"Two axes hold {held}.", negative, *notes]) + f"\n{o.describe_correction()}"
        )

    return Explorer(
        figure,
        draw,
        f"The PCoA map of {what}, scaled to fill its frame, and the eigenvalues.",
        metric=choice("distance", [(METRICS[name].title, name) for name in matrices]),
        correction=choice(
            "correction", [("none", ""), ("Lingoes", "lingoes"), ("Cailliez", "cailliez")]
        ),
        over=choice("share of", [(text, over) for over, text in DENOMINATORS.items()]),
    )


@styled
def bend_gradient() -> Explorer:
    """Simulate plots along one straight gradient, without noise, and narrow the species' bells."""
    gradient = pd.Series(np.linspace(0, 1, 17), name="true gradient")
    places, optimum, fine = gradient.to_numpy(), np.linspace(-1, 2, 61), np.linspace(0, 1, 81)
    figure, (curves, chart) = canvas(880, 320, ncols=2)
    curves.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="true gradient", ylabel="cover ÷ its peak")
    curves.set_title("Five of the simulated species")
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
        return (
            f"From the first plot, the Bray–Curtis distance is {half:.2f} to the middle one and "
            f"{whole:.2f} to the last, which is twice as far along the gradient."
        )

    return Explorer(
        figure,
        draw,
        "Simulated species along one straight gradient, and the map of 17 evenly spaced plots.",
        tolerance=slider("width of each species' bell", 0.06, 0.7, 0.7, 0.02, width=640),
    )
