"""Worked steps, revealed one at a time."""

from typing import Any

import ipywidgets as w

from pedagogy.errors import DataError
from pedagogy.steps.step import Step, Steps


class Stepper(w.VBox):
    """One step on screen, so that a derivation of any length fits a slide."""

    def __init__(self, steps: Steps) -> None:
        self.steps, self.at = steps, 0
        self.back, self.next, self.reset_button = buttons = [
            w.Button(description=name, layout=w.Layout(width="70px"))
            for name in ("Back", "Next", "Reset")
        ]
        self.place, self.page = w.Label(), w.Output()
        super().__init__([w.HBox([*buttons, self.place]), self.page])
        self.add_class("pg-stepper")
        self.back.on_click(lambda _: self.show(self.at - 1))
        self.next.on_click(lambda _: self.show(self.at + 1))
        self.reset_button.on_click(lambda _: self.show(0))
        self.show(0)

    def show(self, at: int) -> None:
        # Buttons stay enabled at the ends: a disabled one would drop the keyboard's focus.
        self.at = min(max(at, 0), len(self.steps) - 1)
        self.place.value = f"{self.at + 1} of {len(self.steps)}"
        data = {"text/markdown": self.steps[self.at]._repr_markdown_()}
        self.page.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """The live widget, and all the steps for wherever there is no kernel."""
        stored = {"text/markdown": self.steps.to_markdown(), "text/plain": repr(self)}
        return super()._repr_mimebundle_(**kwargs) | stored

    def __repr__(self) -> str:
        return repr(self.steps)


def step_through(steps: Steps | Step) -> Stepper:
    """Reveal the steps from `pg.explain` with Next and Back."""
    steps = Steps([steps]) if isinstance(steps, Step) else steps
    if not isinstance(steps, Steps) or not len(steps):
        raise DataError("There are no steps to show. Pass pg.explain(result), or a slice of it.")
    return Stepper(steps)
