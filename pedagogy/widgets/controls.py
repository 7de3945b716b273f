"""The controls of an explorer, with labels that are never cut short."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w
import numpy as np
import traitlets

from pedagogy.errors import DataError
from pedagogy.locale import _

WHOLE_LABEL = {"description_width": "initial"}


def slider(
    label: str, low: float, high: float, value: float, step: float = 1, width: int = 400
) -> Any:
    """A slider over whole numbers if `step` is an int, and over decimals otherwise."""
    kind, decimals = w.IntSlider, {}
    if not isinstance(step, int):
        places = len(f"{step:f}".rstrip("0").partition(".")[2])
        kind, decimals = w.FloatSlider, {"readout_format": f".{places}f"}
    look = {"description": label, "style": WHOLE_LABEL, "layout": w.Layout(width=f"{width}px")}
    return kind(value=value, min=low, max=high, step=step, **look, **decimals)


def choice(label: str, options: Iterable[Any], value: Any = None) -> w.Dropdown:
    """A menu of values, or of (text, value) pairs; the first is chosen unless `value` is given."""
    layout = w.Layout(width="auto", margin="2px 12px 2px 2px")
    menu = w.Dropdown(options=list(options), description=label, style=WHOLE_LABEL, layout=layout)
    if value is not None:
        menu.value = value
    return menu


class State(traitlets.HasTraits):
    """A value with no slider, such as points that are dragged. It stays within `low` and `high`.

    Numbers and arrays are kept as floats and tuples, so a value never changes behind its back.
    """

    value: Any = traitlets.TraitType()  # traitlets.Any would let None through unchecked

    def __init__(self, value: Any, low: Any = -np.inf, high: Any = np.inf) -> None:
        self.shape, self.low, self.high = np.shape(value), low, high
        super().__init__(value=value)

    @traitlets.validate("value")
    def within_bounds(self, proposal: Any) -> Any:
        return self.allowed(proposal["value"])

    def allowed(self, value: Any) -> Any:
        try:
            numbers = np.asarray(value, dtype=float)
        except (TypeError, ValueError):
            numbers = np.array(np.nan)
        if numbers.shape != self.shape or not np.isfinite(numbers).all():
            message = _("Give finite numbers, in an array of shape {shape}.")
            raise DataError(message.format(shape=self.shape), id="state-shape")
        return nested(np.clip(numbers, self.low, self.high))


def nested(numbers: Any) -> Any:
    return tuple(map(nested, numbers)) if np.ndim(numbers) else float(numbers)


def is_slider(control: Any) -> bool:
    return isinstance(control, w.IntSlider | w.FloatSlider)


def snapped(control: Any, value: Any) -> Any:
    """The nearest value at which a slider can stand. Other controls take the value as it is."""
    if not is_slider(control):
        return value
    steps = round((np.clip(value, control.min, control.max) - control.min) / control.step)
    return min(round(control.min + steps * control.step, 10), control.max)


def neighbours(control: Any) -> dict[float, Any]:
    """The values one key press away, under the number by which the browser knows each."""
    if is_slider(control):
        near = (snapped(control, control.value + step) for step in (control.step, -control.step))
        return {value: value for value in near if value != control.value}
    if not isinstance(control, w.Dropdown):
        return {}
    return {at: value for at, value in enumerate(options(control)) if abs(at - control.index) == 1}


def options(control: Any) -> list[Any]:
    """A menu's values. Other controls have none."""
    return list(getattr(control, "_options_values", ()))


def option_texts(control: Any) -> list[str]:
    return list(control._options_labels)


def button(label: str, action: Callable[[], object]) -> w.Button:
    """A button as wide as its label, in any language."""
    made = w.Button(description=label, layout=w.Layout(width="auto", min_width="70px"))
    made.on_click(lambda clicked: action())
    return made


def between(control: Any, target: Any, share: float) -> Any:
    """A value that is a share of the way to the target. A menu has none, so it goes at once."""
    if not is_slider(control) and not isinstance(control, State):
        return target
    value = nested(np.add(control.value, share * np.subtract(target, control.value)))
    return round(value) if isinstance(control, w.IntSlider) else value
