"""Tables, reference values and comparisons that many tests share."""

import itertools
import json
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import strategies as st
from matplotlib.text import Text

import pedagogy as pg

XY = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [2, 1, 4, 3, 5]})
T = XY.assign(z=[1, 3, 2, 5, 4])
AWKWARD_NAMES = ["cost_$", "a|b", "50%", "<b>", "=1+1", r"$\bad{$"]


def reference(name):
    return json.loads((Path(__file__).parent / "reference" / f"{name}.json").read_text())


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


def positions(control):
    """Both ends of a slider; every option of a menu or a switch."""
    if hasattr(control, "min"):
        return [control.min, control.max]
    if hasattr(control, "options"):
        return [o[1] if isinstance(o, tuple) else o for o in control.options]
    return [False, True]


def assert_sound(explorer):
    """It draws at every corner of its controls, each control matters, and Reset undoes it all."""
    start, artists = bytes(explorer.picture.value), artist_count(explorer.figure)
    assert_unclipped(explorer.figure)
    ends = {name: positions(control) for name, control in explorer.controls.items()}
    for name, values in ends.items():
        control, seen = explorer.controls[name], set()
        middle = [(2 * values[0] + values[1]) / 3] if hasattr(control, "min") else []
        for value in [*values, *middle]:
            explorer.set(**{name: value})
            assert explorer.error is None, (name, value, explorer.error)
            seen.add(bytes(explorer.picture.value))
        assert len(seen) > 1 or len(set(values)) == 1, f"{name} changes nothing"
        explorer.reset_button.click()
    for corner in itertools.product(*([v[0], v[-1]] for v in ends.values())):
        explorer.set(**dict(zip(ends, corner, strict=True)))
        assert explorer.error is None, (corner, explorer.error)
        assert not {"nan", "inf", "nan%"} & set(explorer.text.replace(".", " ").split())
    explorer.reset_button.click()
    assert bytes(explorer.picture.value) == start
    assert artist_count(explorer.figure) == artists


def artist_count(figure):
    return sum(len(ax.get_children()) for ax in figure.axes)


def assert_unclipped(figure):
    """Nothing that the figure draws sticks out of it."""
    figure.canvas.draw()
    drawn = figure.get_tightbbox().transformed(figure.dpi_scale_trans)
    assert (drawn.min >= -1).all() and (drawn.max <= figure.bbox.max + 1).all(), drawn


def explorer_names():
    return sorted(set(pg.widgets.__all__) - {"step_through", "workbench"})
