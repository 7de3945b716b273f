"""What every explorer must do."""

import itertools
from contextlib import contextmanager
from unittest import mock

import numpy as np
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.quiver import Quiver
from matplotlib.text import Text
from support import assert_unclipped

from pedagogy.widgets.controls import State, is_slider, snapped
from pedagogy.widgets.pointing import Grip

GESTURES = itertools.count()
# Where each grip is pulled, in shares of its panel: about it, and then far outside.
ROUTE = [(0.2, 0.3), (0.9, 0.6), (0.5, 0.5), (-1, -1), (2, 2), (-1, 2)]
SAMPLES = 9  # positions of each slider at which marks must be in their frame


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
    """Every control and grip works at its extremes, nothing strays, and Reset undoes it all."""
    start, artists = picture(explorer), artist_count(explorer.figure)
    assert_unclipped(explorer.figure)
    with kept_in_frame(explorer):
        assert_controls_work(explorer)
        assert_grips_work(explorer)
    assert_in_frame(explorer)
    explorer.reset_button.click()
    assert picture(explorer) == start
    assert artist_count(explorer.figure) == artists


def assert_controls_work(explorer):
    """Each control changes the picture, and it draws at every corner of them all."""
    start, ends = picture(explorer), {n: positions(c) for n, c in explorer.controls.items()}
    for name, values in ends.items():
        middle = [(2 * values[0] + values[1]) / 3] if is_slider(explorer.controls[name]) else []
        seen = {start}
        for value in [*values, *middle]:
            explorer.set(**explorer.defaults | {name: value})
            assert explorer.error is None, (name, value, explorer.error)
            seen.add(picture(explorer))
        assert len(seen) > 1 or len(set(values)) == 1, f"{name} changes nothing"
    for corner in itertools.product(*(dict.fromkeys([v[0], v[-1]]) for v in ends.values())):
        explorer.set(**dict(zip(ends, corner, strict=True)))
        assert_finite(explorer)


def artist_count(figure):
    return sum(len(ax.get_children()) for ax in figure.axes)


def picture(explorer):
    return explorer.player.backdrop["svg"] + explorer.player.frame["svg"]


def assert_finite(explorer):
    assert explorer.error is None, (explorer.values, explorer.error)
    assert not {"nan", "inf", "nan%"} & set(explorer.text.replace(".", " ").split())


def assert_grips_work(explorer):
    """Whatever can be dragged has a label, changes the picture, and leaves sliders on a step."""
    explorer.reset_button.click()
    start, player = picture(explorer), explorer.player
    for index, grip in enumerate(player.backdrop["grips"] + player.frame["grips"]):
        corner, size = np.reshape(grip["box"], (2, 2))
        taken = grip["at"] or (corner + size / 2).tolist()
        drag = {"gesture": next(GESTURES), "grip": index, "start": taken}
        seen = {start}
        for share in ROUTE:
            player.set_state({"drag": drag | {"now": (corner + size * share).tolist()}})
            assert_finite(explorer)
            for name, value in explorer.values.items():
                assert value in (explorer.defaults[name], snapped(explorer.controls[name], value))
            seen.add(picture(explorer))
        assert grip["label"] and len(seen) > 1, f"a grip changes nothing: {grip}"
        explorer.reset_button.click()
    for aim in explorer.aims.values():
        explorer.set(**aim(**explorer.values))
        assert_finite(explorer)


def assert_in_frame(explorer):
    """Nothing strays anywhere along a slider, under any option of a menu."""
    sliders = {name: c for name, c in explorer.controls.items() if is_slider(c)}
    menus = {name: positions(c) for name, c in explorer.controls.items() if name not in sliders}
    for name, slider in sliders.items():
        along = {snapped(slider, v) for v in np.linspace(slider.min, slider.max, SAMPLES)}
        for chosen in itertools.product(along, *menus.values()):
            values = explorer.defaults | dict(zip([name, *menus], chosen, strict=True))
            with explorer.moving_parts(values) as (_, moving):
                assert strays(moving) == [], values


@contextmanager
def kept_in_frame(explorer):
    """Nothing strays in any frame that is drawn during the `with` block."""
    lost, frame = [], explorer.camera.frame

    def watched(moving, caption):
        lost.extend((explorer.values, artist) for artist in strays(moving))
        return frame(moving, caption)

    with mock.patch.object(explorer.camera, "frame", watched):
        yield
    assert lost == []


def strays(moving):
    """The dots, arrows, bars, labels and handles that have left their axes.

    Plain lines may run off the edge. So may an artist with gid="announced", which is a promise
    that the picture or the caption says what is out of sight.
    """
    for ax in {artist.axes for artist in moving}:
        ax.apply_aspect()
    return [a for a in moving if a.get_gid() != "announced" and not is_inside(a)]


def is_inside(artist):
    ax = artist.axes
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
