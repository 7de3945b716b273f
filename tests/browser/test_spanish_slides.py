"""Spanish runs longer than English, and every slide must still fit the projector."""

import pytest

from pedagogy.course import lessons

from .walk import check_every_slide


@pytest.mark.parametrize("path", lessons.lessons(lessons.source("es")), ids=lambda path: path.stem)
def test_every_slide(spanish_lab, path):
    check_every_slide(spanish_lab, path.name, "1280x720")
