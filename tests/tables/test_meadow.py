"""The simulated meadow, and the real Steneryd table where it is at hand."""

from pathlib import Path

import numpy as np
import pytest
from support import assert_as_printed, assert_close, assert_close_up_to_signs, reference

import pedagogy as pg

STENERYD = Path(__file__).resolve().parents[3] / "shared" / "data" / "steneryd.csv"
# As printed on the slides.
EIGENVALUES = [100080.656, 55710.764, 19899.949, 11819.752, 8702.828, 7317.958, 3580.102, 2861.856]
EIGENVALUES += [1735.927, 840.389, 376.853, 88.774, 0, -278.927, -1441.396, -1968.883, -2893.544]
PERCENTAGES = [40.745, 23.189, 9.019, 5.822, 4.588, 4.040, 2.561, 2.277, 1.832, 1.477, 1.294, 1.180]


@pytest.fixture
def steneryd():
    if not STENERYD.exists():
        pytest.skip(f"the Steneryd table may not be redistributed; put a copy at {STENERYD}")
    return pg.read_table(STENERYD)


def test_the_slides_eigenvalues_and_percentages(steneryd):
    d = pg.distances(steneryd, "manhattan")
    o = pg.pcoa(d)
    assert_as_printed(o.eigenvalues, EIGENVALUES)
    assert_as_printed(100 * pg.pcoa(d, "lingoes").explained()[:12], PERCENTAGES)
    assert_as_printed(100 * o.explained("trace")[:2], [48.5, 27.0], 1)
    assert_as_printed(100 * o.explained("positive")[:2], [47.0, 26.2], 1)


@pytest.mark.parametrize("metric", ["manhattan", "braycurtis"])
def test_steneryd_matches_r(steneryd, metric):
    d, expected = pg.distances(steneryd, metric), reference("steneryd")[metric]
    assert_close(pg.pcoa(d).eigenvalues, expected["eigenvalues"])
    assert_close_up_to_signs(pg.pcoa(d).coordinates.iloc[:, :3], expected["coordinates"])
    for correction in ("lingoes", "cailliez"):
        o = pg.pcoa(d, correction)
        assert_close(o.constant, expected[correction]["constant"])
        assert_close(o.eigenvalues[o.eigenvalues != 0], expected[correction]["eigenvalues"])


def test_the_meadow_looks_like_a_survey():
    meadow = pg.datasets.meadow()
    assert meadow.shape == (17, 25) and "simulated" in meadow.index.name
    assert (meadow.min(axis=None), meadow.max(axis=None)) == (0, 45)
    assert 0.4 < (meadow == 0).mean(axis=None) < 0.55 and meadow.any().all()
    assert meadow.equals(pg.datasets.meadow()) and not meadow.equals(pg.datasets.meadow(1))


def test_the_meadow_behaves_like_steneryd_and_gives_up_its_gradient():
    o = pg.pcoa(pg.distances(pg.datasets.meadow(), "manhattan"))
    assert 0.73 < o.explained("trace")[:2].sum() < 0.77
    assert 2 <= (o.eigenvalues < 0).sum() <= 5
    assert o.eigenvalues.min() > -0.05 * o.eigenvalues.max()
    assert abs(np.corrcoef(o.coordinates["PCo1"], pg.datasets.meadow_gradient())[0, 1]) > 0.9
