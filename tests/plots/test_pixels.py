"""Rows drawn as images."""

import numpy as np
import pytest
from pseudo import english
from support import assert_unclipped, refused, texts

import pedagogy as pg


def painted(figure):
    return [image for ax in figure.axes for image in ax.images]


def test_a_row_is_read_line_by_line_from_the_top():
    (image,) = painted(pg.plots.images([1, 2, 3, 4]))
    assert image.get_array().tolist() == [[1, 2], [3, 4]]
    assert image.axes.yaxis_inverted()


@pytest.mark.parametrize(("signed", "scale"), [(False, (0, 5)), (True, (-5, 5))])
def test_all_images_share_one_scale(signed, scale):
    figure = pg.plots.images([[1, 0, 0, 0], [0, -2, 5, 0]], signed=signed)
    assert [image.get_clim() for image in painted(figure)] == [scale, scale]


@pytest.mark.parametrize("n", [1, 6, 13])
def test_every_image_is_named_and_fits(n):
    names = [f"${i}$" for i in range(n)]
    figure = pg.plots.images(np.zeros((n, 64)), names)
    assert [image.axes.get_title() for image in painted(figure)] == names
    assert_unclipped(figure)


@pytest.mark.parametrize(
    ("arguments", "id", "said"),
    [
        ([pg.datasets.digits()[:3]], "not-square-images", "65"),
        ([np.ones((41, 4))], "too-many-images", "41"),
        ([np.ones((3, 4)), ["a"]], "one-name-each", "3"),
        ([[1, np.nan, 1, 1]], "not-images", ""),
        ([np.ones((2, 2, 2))], "not-images", ""),
        ([["a", "b", "c", "d"]], "not-images", ""),
        ([[]], "not-images", ""),
    ],
)
def test_what_is_not_a_few_square_images_is_refused(arguments, id, said):
    with refused(id, said):
        pg.plots.images(*arguments)


def test_nothing_is_left_in_english(pseudo):
    figure = pg.plots.images(np.eye(4))
    assert english(" ".join([repr(figure), *texts(figure)])) == []
