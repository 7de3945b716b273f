"""Worked steps, revealed one at a time."""

from typing import Any

import ipywidgets as w

from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.steps.step import Step, Steps
from pedagogy.widgets.controls import button


class Stepper(w.VBox):
    """One step on screen, so that a derivation of any length fits a slide."""

    def __init__(self, steps: Steps) -> None:
        self.steps, self.at = steps, 0
        self.back = button(_("Back"), lambda: self.show(self.at - 1))
        self.next = button(_("Next"), lambda: self.show(self.at + 1))
        self.reset_button = button(_("Reset"), lambda: self.show(0))
        self.place, self.page = w.Label(), w.Output()
        super().__init__([w.HBox([self.back, self.next, self.reset_button, self.place]), self.page])
        self.add_class("pg-stepper")
        self.next.add_class("pg-next")
        self.show(0)

    def show(self, at: int) -> None:
        # Buttons stay enabled at the ends: a disabled one would drop the keyboard's focus.
        self.at = min(max(at, 0), len(self.steps) - 1)
        self.place.value = _("{step} of {steps}").format(step=self.at + 1, steps=len(self.steps))
        data = {"text/markdown": self.steps[self.at]._repr_markdown_()}
        self.page.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    def pages(self) -> list[str]:
        """Each step in Markdown, for a web page to turn through."""
        return [step._repr_markdown_() for step in self.steps]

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
        message = _("There are no steps to show. Pass pg.explain(result), or a slice of it.")
        raise DataError(message, id="no-steps")
    return Stepper(steps)
