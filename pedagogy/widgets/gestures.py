"""What an explorer's grips do, found by trying them: a page cannot call their `move`."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from pedagogy.maths import Array
from pedagogy.widgets.explorer import Explorer, Values
from pedagogy.widgets.pointing import Grip

SHARES = (-0.43, 0.02, 0.41)  # of a panel, from its middle: uneven, so that no two tries mirror
FAR = 1e4  # pixels


class Gesture(NamedTuple):
    grip: Grip
    to_page: Any
    corner: Array  # of its panel, on the page
    size: Array

    def asked(self, step: Any = (0, 0)) -> Values:
        """The values for a drag that goes some pixels from the middle of the panel."""
        middle = self.corner + self.size / 2
        return self.grip.values(self.to_page.inverted(), middle, middle + step)

    def outcomes(self) -> Array:
        """What comes of three places across by three down. Grips that do the same have the same."""
        tries = [repr(self.asked(self.size * share)) for share in product(SHARES, repeat=2)]
        return np.reshape(tries, (3, 3))

    def heeds(self) -> list[bool]:
        """Does it matter how far across the pointer is? And how far down?"""
        outcomes = self.outcomes()
        return [bool((each != each[0]).any()) for each in (outcomes, outcomes.T)]

    def dragged_to(self, number: float) -> list[Values]:
        """The values for a handle taken straight across, or straight up, to a number on an axis."""
        if self.grip.xy is None:
            return []
        x, y = map(float, self.grip.xy)
        places = np.array([(number, y), (x, number)])
        with np.errstate(all="ignore"):  # a logarithmic axis has no place for some numbers
            share = (self.to_page.transform(places) - self.corner) / self.size
        inside = ((share >= 0) & (share <= 1)).all(axis=1) & self.heeds()
        return [self.grip.move(*place) for place in places[inside].tolist()]

    def lattice(self, stride: float) -> list[Values]:
        """The values for a handle at places all over its panel, whole strides from where it is."""
        first = self.corner + (self.to_page.transform(self.grip.xy) - self.corner) % stride
        lines = map(np.arange, first, self.corner + self.size, [stride, stride])
        places = self.to_page.inverted().transform(list(product(*lines)))
        return [self.grip.move(*place) for place in places.tolist()]

    def gear(self, name: str, stops: list[float]) -> dict[str, Any]:
        """How far a pixel across or down a surface moves a slider, and whether that goes round."""
        steps = [(0, 0), (1, 0), (0, 1), (FAR, FAR), (-FAR, -FAR)]
        here, across, down, *far = (float(self.asked(step)[name]) for step in steps)
        rates = [round(across - here, 9), round(down - here, 9)]
        return {
            "stops": stops,
            "rates": rates,
            "wraps": stops[0] <= min(far) <= max(far) <= stops[-1],
        }


def gestures(explorer: Explorer) -> list[Gesture]:
    """One for each grip on show."""
    shown = explorer.player.backdrop["grips"] + explorer.player.frame["grips"]
    boxes = (np.reshape(grip["box"], (2, 2)) for grip in shown)
    return [Gesture(*grip, *box) for grip, box in zip(explorer.grips, boxes, strict=False)]
