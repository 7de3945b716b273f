"""Tables, reference values and comparisons that many tests share."""

import json
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st
from matplotlib.text import Text

import pedagogy as pg

XY = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 5]})
T = XY.assign(z=[1, 3, 2, 5, 4])
AWKWARD_NAMES = ["cost_$", "a|b", "50%", "<b>", "=1+1", r"$\bad{$"]


def reference(name):
    return json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_text())


@contextmanager
def refused(id, *values):
    """Expect this refusal, whose message holds these names, numbers or pieces of code."""
    with pytest.raises(pg.DataError) as caught:
        yield caught
    assert caught.value.id == id, caught.value
    assert [value for value in values if str(value) not in str(caught.value)] == [], caught.value


def said(sentences):
    """The sentences that have an id, by that id."""
    return {sentence.id: sentence for sentence in sentences if getattr(sentence, "id", "")}


def assert_close(ours, expected, tolerance=1e-8):
    """Equal to `tolerance`, relative to each entry or to the largest one."""
    expected = np.asarray(expected, dtype=float)
    floor = tolerance * min(1, np.abs(expected).max())
    np.testing.assert_allclose(np.asarray(ours, dtype=float), expected, rtol=tolerance, atol=floor)


def assert_close_up_to_signs(ours, expected, tolerance=1e-8):
    ours = np.asarray(ours, dtype=float)
    assert_close(ours * np.sign((ours * np.asarray(expected)).sum(axis=0)), expected, tolerance)


def assert_as_printed(ours, printed, decimals=3):
    """Equal to a slide's numbers, to their last decimal."""
    ours = np.asarray(ours, dtype=float)
    np.testing.assert_allclose(ours, printed, rtol=0, atol=0.5001 * 10**-decimals)


def simulated(n, p, seed=0):
    """A table of correlated columns with different means and spreads."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + rng.normal(size=(n, 2)) @ rng.normal(size=(2, p))
    return X * rng.uniform(0.3, 3, p) + rng.normal(0, 10, p)


def questionnaire():
    """Simulated answers from 1 to 5 of 400 people to 25 items, which measure five factors."""
    rng = np.random.default_rng(0)
    answers = 0.6 * rng.normal(size=(400, 5)).repeat(5, axis=1) + 0.8 * rng.normal(size=(400, 25))
    return pd.DataFrame((3 + 1.2 * answers).round().clip(1, 5)).add_prefix("q")


def tables(rows=(3, 25), columns=(2, 7)):
    return st.builds(simulated, st.integers(*rows), st.integers(*columns), st.integers(0, 10**6))


def awkward_table():
    return pd.DataFrame(simulated(12, len(AWKWARD_NAMES)), columns=AWKWARD_NAMES)


def texts(figure):
    """Every piece of text that a figure shows, once it has really been drawn."""
    figure.canvas.draw()
    return [t.get_text() for t in figure.findobj(Text) if t.get_visible() and t.get_text()]


def assert_unclipped(figure):
    """Nothing that the figure draws sticks out of it."""
    figure.canvas.draw()
    drawn = figure.get_tightbbox().transformed(figure.dpi_scale_trans)
    assert (drawn.min >= -1).all() and (drawn.max <= figure.bbox.max + 1).all(), drawn


def explorer_names():
    return sorted(set(pg.widgets.__all__) - {"step_through", "workbench"})
