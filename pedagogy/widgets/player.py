"""The widget that carries layers to the player in the browser, and drags back from it."""

import re
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from matplotlib.figure import Figure
from traitlets import Bool, Dict, Unicode

from pedagogy.plots.style import styled
from pedagogy.widgets.frames import Camera, Layer

BROWSER = Path(__file__).with_name("browser")


def source(*names: str) -> str:
    """Files for the browser as one text. A module sent as text cannot import its neighbours."""
    texts = ((BROWSER / name).read_text(encoding="utf-8") for name in names)
    return re.sub(r"(?m)^import .*\n", "", "\n".join(texts))


class Player(AnyWidget):
    """Shows an explorer's frames, or any finished figure: `Player().show_figure(figure)`."""

    _esm = source("grips.js", "names.js", "player.js", "widget.js")
    _css = source("player.css")

    backdrop: Any = Dict().tag(sync=True)
    frame: Any = Dict().tag(sync=True)
    keyboard = Bool(False).tag(sync=True)  # for handles that no slider stands in for
    # The newest position of a drag. ipywidgets holds the next back until the kernel is idle.
    drag: Any = Dict().tag(sync=True, echo_update=False)
    # The id of the control that was last moved by hand. Its next frames are worth sending ahead.
    moved = Unicode().tag(sync=True)

    def show(self, backdrop: Layer, frame: Layer) -> None:
        """One message, which has the backdrop only if that has changed."""
        with self.hold_sync():
            self.backdrop, self.frame = backdrop, frame

    @styled
    def show_figure(self, figure: Figure | None) -> None:
        """A figure with its description and any named marks. None leaves the player empty."""
        self.show({} if figure is None else Camera(figure).backdrop(), {})
