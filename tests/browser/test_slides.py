"""Every lesson presents. Set SCREENSHOTS to a folder to keep pictures of it."""

import os
from pathlib import Path

import pytest

from pedagogy.course import lessons

from .walk import Walk

# Every lesson on the usual projector. On other screens: the widest slides, and a long derivation.
SAMPLE = {"1024x768": ("12", "13"), "1920x1080": ("04",)}
WALKS = [
    pytest.param(number, screen, id=f"{path.stem}-{screen}")
    for number, path in enumerate(lessons.lessons(lessons.source()))
    for screen in ["1280x720", *(size for size in SAMPLE if path.name.startswith(SAMPLE[size]))]
]


@pytest.mark.parametrize("number, screen", WALKS)
def test_every_slide(lab, number, screen):
    screenshots, lesson = os.environ.get("SCREENSHOTS"), lab.lesson(number)
    width, height = map(int, screen.split("x"))
    with lab.open(lesson, screen={"width": width, "height": height}) as page:
        walk = Walk(page, screenshots=bool(screenshots)).run()
    if screenshots:
        walk.save(Path(screenshots) / f"{Path(lesson).stem}-{screen}")
    assert walk.sizes, "the lesson has no slides"
    if walk.faults:
        pytest.fail("\n".join([f"{lesson}:", *walk.faults]), pytrace=False)
