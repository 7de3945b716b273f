"""The base of every widget: controls, a picture that follows them, and a caption.

What is on the figure beforehand is the backdrop, sent to the browser once. What `draw` adds to
its axes is a frame: it is laid over the backdrop and removed again. `draw` takes the controls'
values, depends on nothing else, and returns the caption. It may also change limits, titles and
axis labels; such a frame is slower.

>>> from pedagogy.plots.style import canvas
>>> from pedagogy.widgets.controls import State, slider
>>> from pedagogy.widgets.pointing import handle, name_marks, surface
>>> figure, (left, right) = canvas(ncols=2, subplot_kw={"xlim": (0, 10), "ylim": (0, 10)})
>>> name_marks(left, [(1, 1), (2, 5)], ["Ana", "Luis"])  # in the backdrop
>>> def draw(height, spot):
...     left.plot([0, 10], [height, height])
...     handle(left, (9, height), lambda x, y: {"height": y}, "Drag the line")
...     right.plot(*spot, "o")
...     name_marks(right, [spot], ["Ana"])  # pointing at either Ana lights both
...     surface(right, lambda dx, dy: {"spot": np.add(spot, (dx, dy))}, "Drag to slide the dot")
...     return f"The line is at {height}."
>>> controls = {"height": slider("height", 0, 10, 2), "spot": State((5, 5), low=0, high=10)}
>>> explorer = Explorer(figure, draw, "A line and a dot.", **controls)
>>> explorer.add_button("To the top", lambda height, spot: {"height": 10})
>>> explorer.drag(0, (9, 6.8))  # as a pointer would, with the first thing that can be dragged
>>> explorer.text
'The line is at 7.'
>>> explorer.drag(1, (1, 20))
>>> explorer.values
{'height': 7, 'spot': (6.0, 10.0)}

Dragging
    `handle` and `surface` turn data coordinates into new values for any of the controls. These
    are clamped and snapped to the sliders' steps; wrapping an angle is up to `move`. A whole
    drag uses the `move` and the axes of the frame in which it began, so a `move` made inside
    `draw` sees the values from before the drag. A `State` is a control with no slider: `set` and
    Reset cover it, and its explorer's handles take the focus and the arrow keys.
Naming
    `name_marks` says who is where, in the backdrop or in a frame. Equal names light together.
Animating
    `glide` is `set` by way of the values between, and `add_button` offers it. A slider's target
    is snapped to its steps, so an exact one needs a `State`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import RLock
from typing import Any

import ipywidgets as w
import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Rectangle
from matplotlib.transforms import IdentityTransform

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.plots.style import Picture, styling
from pedagogy.widgets.controls import State, between, button, neighbours, snapped
from pedagogy.widgets.frames import Camera, Layer, as_html, parts
from pedagogy.widgets.player import Player
from pedagogy.widgets.pointing import Grip

Values = dict[str, Any]
GLIDE_FRAMES = 24


def failure(error: Exception) -> Layer:
    return {"caption": as_html(f"{type(error).__name__}: {error}"), "failed": True}


class Explorer(w.VBox):
    """A figure redrawn by `draw(**values of the controls)`, which returns a caption."""

    def __init__(
        self, figure: Picture, draw: Callable[..., str], description: str, **controls: Any
    ) -> None:
        self.figure, self.draw, self.controls = figure, draw, controls
        self.description = figure.description = description
        self.defaults, self.paused = self.values, False
        self.error: Exception | None = None
        self.held: tuple[Any, Grip, Any] | None = None  # a gesture, its grip, and page → data
        self.aims: dict[str, Callable[..., Values]] = {}  # of the buttons, by label
        self.drawing = RLock()  # the browser's messages and the student's cells have a thread each
        self.camera, self.player = Camera(figure), Player()
        self.reset_button = button(_("Reset"), lambda: self.set(**self.defaults))
        shown = [control for control in controls.values() if not isinstance(control, State)]
        self.bar = w.Box([*shown, self.reset_button], layout=w.Layout(flex_flow="wrap"))
        super().__init__([self.bar, self.player])
        self.add_class("pg-explorer")
        self.player.keyboard = len(shown) < len(controls)
        self.lay_out()
        self.paint()  # unguarded: a widget that cannot start should fail its cell
        self.player.observe(lambda change: self.follow(**change["new"]), "drag")
        self.player.on_msg(lambda *rested: self.send_ahead())
        for control in controls.values():
            control.observe(lambda change: self.refresh(change["owner"]), "value")

    @property
    def values(self) -> Values:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        if unknown := [name for name in values if name not in self.controls]:
            message = _("There is no control {name}. The controls are: {names}.")
            names = ", ".join(self.controls)
            raise DataError(message.format(name=unknown[0], names=names), id="unknown-control")
        self.paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self.paused = False
            self.refresh()

    def glide(self, **targets: Any) -> None:
        """As `set`, but the browser shows the way there, unless its user prefers less motion."""
        targets, start, film = self.on_steps(targets), self.values, []
        with self.guard():
            for share in (1 - np.cos(np.linspace(0, np.pi, GLIDE_FRAMES + 2)[1:-1])) / 2:
                on_the_way = {
                    name: between(self.controls[name], target, share)
                    for name, target in targets.items()
                }
                film.append(self.frame_for(start | on_the_way))
            self.player.send({"film": film})
        self.set(**targets)

    def add_button(self, label: str, aim: Callable[..., Values]) -> None:
        """A button that glides to `aim(**values of the controls)`."""

        def go() -> None:
            with self.guard():
                self.glide(**aim(**self.values))

        self.aims[label] = aim
        self.bar.children = [*self.bar.children[:-1], button(label, go), self.reset_button]

    def drag(self, grip: int, to: Any) -> None:
        """Drag a handle to a point, or a surface by a step, in data coordinates.

        `self.grips` lists them: first those of the backdrop, then those that `draw` made.
        """
        self.settle(self.grips[grip][0].move(*map(float, to)))

    def follow(self, gesture: Any, grip: int, start: Any, now: Any) -> None:
        """The browser's report of a drag, in the page's coordinates."""
        with self.guard():
            if self.held is None or self.held[0] != gesture:
                self.held = gesture, *self.grips[grip]
            held, to_page = self.held[1:]
            self.settle(held.values(to_page.inverted(), start, now))

    def settle(self, asked: Values) -> None:
        values = self.on_steps(asked)
        if not all(np.array_equal(self.controls[name].value, v) for name, v in values.items()):
            self.set(**values)

    def on_steps(self, asked: Values) -> Values:
        """The browser's sliders would round any other value, and send it back."""
        return {name: snapped(self.controls[name], value) for name, value in asked.items()}

    def refresh(self, moved: Any = None) -> None:
        if not self.paused:
            with self.player.hold_sync(), self.guard():
                self.player.moved = getattr(moved, "model_id", "")
                self.paint()

    def send_ahead(self) -> None:
        """While the student pauses, send what the next key press would show.

        The browser can then show it at once. The press still comes here, and is drawn as usual.
        """
        frames = []
        for name, control in self.controls.items():
            if getattr(control, "model_id", None) == self.player.moved:
                for number, value in neighbours(control).items():
                    with suppress(Exception):  # it is reported if the student does go there
                        frames.append([number, self.frame_for(self.values | {name: value})])
        self.player.send({"ahead": frames})

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show an error in the caption: ipywidgets would bury it in a log that nobody opens."""
        try:
            yield
        except Exception as error:
            self.error = error
            self.player.frame = self.player.frame | failure(error)

    @contextmanager
    def moving_parts(self, values: Values | None = None) -> Iterator[tuple[str, list[Artist]]]:
        """Put a frame's artists on the figure for the length of a `with` block, in our style."""
        with self.drawing, styling():
            still = {*parts(self.figure)}

            def added() -> list[Artist]:
                return [artist for artist in parts(self.figure) if artist not in still]

            try:
                caption = self.draw(**values or self.values)
                yield caption, sorted(added(), key=Artist.get_zorder)
            finally:
                for artist in added():
                    artist.remove()
                for ax in self.figure.axes:
                    ax.containers.clear()
                    ax.set_prop_cycle(None)  # or a mark with no colour would change on every frame

    def lay_out(self) -> None:
        """Settle margins and limits on the first frame, so that nothing jumps during a drag."""
        with self.moving_parts():
            self.figure.draw_without_rendering()
            self.figure.draw_without_rendering()  # axes of equal aspect take two passes
        self.figure.set_layout_engine("none")
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
            if isinstance(ax.patch, Rectangle):
                # It is the unit square, which matplotlib would work out again to clip each mark.
                ax.patch.get_patch_transform = IdentityTransform  # type: ignore[method-assign]

    def layers(self, values: Values) -> tuple[Layer, Layer]:
        """The backdrop and the frame for any values. The controls stay where they are."""
        with self.moving_parts(values) as (caption, moving):
            return self.camera.backdrop(moving), self.camera.frame(moving, caption)

    def frame_for(self, values: Values) -> Layer:
        backdrop, frame = self.layers(values)
        return frame if backdrop == self.player.backdrop else frame | {"on": backdrop}

    def paint(self) -> None:
        with self.moving_parts() as (self.text, moving):
            self.player.show(self.camera.backdrop(moving), self.camera.frame(moving, self.text))
            fixed = [a for a in parts(self.figure) if isinstance(a, Grip) and a not in moving]
            self.grips = [
                (grip, self.camera.to_page(grip.axes).frozen())
                for grip in (*fixed, *moving)
                if isinstance(grip, Grip)
            ]
        self.error = None

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a picture for wherever there is no kernel."""
        with self.moving_parts():
            still, metadata = self.figure.still(f"{self.description} {self.text}")
        return super()._repr_mimebundle_(**kwargs) | still | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return "\n".join(
            [_("Explorer: {description}").format(description=self.description), self.text]
        )
