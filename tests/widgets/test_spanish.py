"""Spanish runs longer than English, and every explorer still has room for it."""

import pytest
from plots.overlaps import faults
from support import explorer_names

import pedagogy as pg
from widgets.sound import assert_finite


@pytest.mark.parametrize("name", explorer_names())
def test_no_text_overlaps_or_is_clipped(name, spanish):
    explorer = getattr(pg.widgets, name)()
    assert_finite(explorer)
    with explorer.moving_parts(explorer.values) as (_, moving):
        for artist in moving:
            artist.set_animated(False)
        assert faults(explorer.figure) == {}
