"""What every explorer must do."""

import itertools

import numpy as np
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.quiver import Quiver
from matplotlib.text import Text
from support import assert_unclipped

from pedagogy.widgets.controls import State, is_slider, snapped
from pedagogy.widgets.pointing import Grip

GESTURES = itertools.count()
SAMPLES = 13  # positions of each slider at which marks must be in their frame


def positions(control):
    """Both ends of a slider; every option of a menu or a switch. Only drags move a State."""
    if isinstance(control, State):
        return [control.value]
    if hasattr(control, "min"):
        return [control.min, control.max]
    if hasattr(control, "options"):
        return [o[1] if isinstance(o, tuple) else o for o in control.options]
    return [False, True]


def assert_sound(explorer):
    """It draws at every corner of its controls, each control matters, and Reset undoes it all."""
    start, artists = picture(explorer), artist_count(explorer.figure)
    assert_unclipped(explorer.figure)
    ends = {name: positions(control) for name, control in explorer.controls.items()}
    for name, values in ends.items():
        control, seen = explorer.controls[name], set()
        middle = [(2 * values[0] + values[1]) / 3] if hasattr(control, "min") else []
        for value in [*values, *middle]:
            explorer.set(**{name: value})
            assert explorer.error is None, (name, value, explorer.error)
            seen.add(picture(explorer))
        assert len(seen) > 1 or len(set(values)) == 1, f"{name} changes nothing"
        explorer.reset_button.click()
    for corner in itertools.product(*([v[0], v[-1]] for v in ends.values())):
        explorer.set(**dict(zip(ends, corner, strict=True)))
        assert_finite(explorer)
    assert_grips_work(explorer)
    explorer.reset_button.click()
    assert picture(explorer) == start
    assert artist_count(explorer.figure) == artists


def artist_count(figure):
    return sum(len(ax.get_children()) for ax in figure.axes)


def picture(explorer):
    return explorer.player.backdrop["svg"] + explorer.player.frame["svg"]


def assert_finite(explorer):
    assert explorer.error is None, (explorer.values, explorer.error)
    assert not {"nan", "inf", "nan%"} & set(explorer.text.replace(".", " ").split())


def drags(explorer):
    """From Reset, pull each grip as the browser would: around its panel, and far outside it."""
    explorer.reset_button.click()
    for index, grip in enumerate(
        explorer.player.backdrop["grips"] + explorer.player.frame["grips"]
    ):
        corner, size = np.reshape(grip["box"], (2, 2))
        start = grip["at"] or (corner + size / 2).tolist()
        for share in [(0.2, 0.3), (0.9, 0.6), (0.5, 0.5), (-1, -1), (2, 2), (-1, 2)]:
            now = (corner + size * share).tolist()
            explorer.player.drag = {
                "gesture": next(GESTURES),
                "grip": index,
                "start": start,
                "now": now,
            }
            yield index
            explorer.reset_button.click()


def assert_grips_work(explorer):
    """Whatever can be dragged has a label, changes the picture, and leaves sliders on a step."""
    explorer.reset_button.click()
    start, defaults, moved = picture(explorer), explorer.values, set()
    for index in drags(explorer):
        assert_finite(explorer)
        for name, value in explorer.values.items():
            assert value in (defaults[name], snapped(explorer.controls[name], value))
        if picture(explorer) != start:
            moved.add(index)
    assert moved == set(range(len(explorer.grips))), "a grip changes nothing"
    assert all(grip.label for grip, _ in explorer.grips)
    for aim in explorer.aims.values():
        explorer.set(**aim(**explorer.values))
        assert_finite(explorer)


def assert_in_frame(explorer):
    """No moving dot, arrow, bar, label or handle leaves its axes, whatever the controls say.

    Plain lines may run off the edge. So may an artist with gid="announced", which is a promise
    that the picture or the caption says what is out of sight.
    """
    for values in sampled(explorer):
        assert not (lost := strays(explorer, values)), (values, lost)
    for _ in drags(explorer):
        assert not (lost := strays(explorer, explorer.values)), (explorer.values, lost)


def sampled(explorer):
    """Every corner of the controls, and each slider's length under each option of a menu."""
    ends = {name: positions(control) for name, control in explorer.controls.items()}
    sliders = {name: c for name, c in explorer.controls.items() if is_slider(c)}
    grids = [ends]
    for name, slider in sliders.items():
        along = sorted({snapped(slider, v) for v in np.linspace(slider.min, slider.max, SAMPLES)})
        grids.append(
            ends | {other: [explorer.defaults[other]] for other in sliders} | {name: along}
        )
    return [dict(zip(g, v, strict=True)) for g in grids for v in itertools.product(*g.values())]


def strays(explorer, values):
    with explorer.moving_parts(values) as (_, moving):
        return [a for a in moving if a.get_gid() != "announced" and not is_inside(a)]


def is_inside(artist):
    ax = artist.axes
    ax.apply_aspect()
    xy = ax.transData.transform(np.reshape(places(artist), (-1, 2)).astype(float))
    return not ((xy < ax.bbox.min - 1) | (xy > ax.bbox.max + 1)).any()


def places(artist):
    """Where an artist puts marks, in data coordinates."""
    if isinstance(artist, Grip):
        return [] if artist.xy is None else artist.xy
    if isinstance(artist, Quiver):
        return artist.XY + np.c_[artist.U, artist.V]
    if isinstance(artist, PathCollection):
        return artist.get_offsets()
    if artist.get_transform() is not artist.axes.transData:
        return []
    if isinstance(artist, PolyCollection):
        return [vertex for path in artist.get_paths() for vertex in path.vertices]
    if isinstance(artist, Line2D) and artist.get_marker() not in ("None", "", None):
        return artist.get_xydata()
    return artist.get_position() if isinstance(artist, Text) else []
