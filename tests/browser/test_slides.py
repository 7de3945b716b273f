"""Every lesson presents. Set SCREENSHOTS to a folder to keep pictures of it."""

import pytest

from pedagogy.course import lessons

from .walk import check_every_slide

# Every lesson on the usual projector. On other screens: the widest slides, and a long derivation.
SAMPLE = {"1024x768": ("12", "13"), "1920x1080": ("04",)}
WALKS = [
    pytest.param(number, screen, id=f"{path.stem}-{screen}")
    for number, path in enumerate(lessons.lessons(lessons.source()))
    for screen in ["1280x720", *(size for size in SAMPLE if path.name.startswith(SAMPLE[size]))]
]


@pytest.mark.parametrize("number, screen", WALKS)
def test_every_slide(lab, number, screen):
    check_every_slide(lab, lab.lesson(number), screen)
