"""What every explorer must do."""

import itertools

from support import assert_unclipped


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
