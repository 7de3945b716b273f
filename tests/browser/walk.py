"""Present a notebook slide by slide, working its widgets, and collect everything that is wrong."""

import io
import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from .harness import command, present, run_all

STOPS = ("slide", "subslide", "fragment")
CONTROLS = ".noUi-handle, select, input[type=checkbox], .widget-toggle-button:not(.mod-active)"


class Walk:
    """`faults` holds one line for each fault; `shots`, if wanted, a picture of each slide."""

    def __init__(self, page, screenshots=False, patience=30):
        self.page, self.screenshots, self.patience = page, screenshots, patience * 1000
        self.faults, self.shots, self.sizes = [], {}, {}
        self.screen = page.viewport_size

    def run(self):
        run_all(self.page)
        self.photograph_notebook()
        present(self.page)
        self.happens("course.rendered()")  # What is still missing is reported with its slide.
        types = self.page.evaluate("course.types()")
        stops = [index for index, kind in enumerate(types) if kind in STOPS]
        seen, number = set(), 0
        for stop, following in zip(stops, [*stops[1:], None], strict=True):
            number += types[stop] != "fragment"
            shown = self.advance(stop)
            self.look(number)
            if following is None or types[following] != "fragment":
                self.photograph(f"slide-{number:02}")
            for index in sorted(set(shown) - seen):
                self.work_widgets(index, number)
            seen.update(shown)
        self.check_cells_off_the_slides(types, seen)
        self.faults += [f"request outside JupyterLab: {url}" for url in self.page.outside]
        self.faults += [f"exception in the page: {error}" for error in self.page.errors]
        self.faults = list(dict.fromkeys(self.faults))
        return self

    def happens(self, condition, arg=None):
        with suppress(PlaywrightTimeout):
            self.page.wait_for_function(condition, arg=arg, timeout=self.patience, polling=50)
            return True
        return False

    def advance(self, stop):
        """One press of a clicker must show the cell `stop`, whichever control has the focus."""
        if stop > 0:
            self.page.keyboard.press("PageDown")
        self.page.wait_for_function("stop => course.shown().includes(stop)", arg=stop)
        return self.page.evaluate("course.shown()")

    def look(self, number, moment=""):
        seen = self.page.evaluate("course.inspect()")
        self.place = f'slide {number} "{seen["heading"]}"'
        self.sizes[self.place] = min(seen["size"], self.sizes.get(self.place, 1))
        for fault in seen["faults"]:
            if f"{self.place}: {fault}" not in self.faults:
                self.faults.append(f"{self.place}{moment}: {fault}")

    def work_widgets(self, index, number=None):
        """Work each widget in a cell and, if it is on slide `number`, look after each move."""
        cell = self.page.evaluate_handle("index => course.cell(index)", index)
        for explorer in cell.query_selector_all(".pg-explorer"):
            if not self.responds(explorer):
                self.faults.append(f"{self.place}: dead widget: no control changes the picture")
            elif number:
                self.look(number, ", after moving a control")
        for stepper in cell.query_selector_all(".pg-stepper"):
            for step in self.steps(stepper):
                if number:
                    self.look(number, f", step {step}")
                    self.photograph(f"slide-{number:02}-step-{step:02}")

    def responds(self, explorer):
        picture = "explorer => explorer.querySelector('.pg-picture')?.outerHTML"
        before = explorer.evaluate(picture)
        changed = f"([explorer, before]) => ({picture})(explorer) !== before"
        controls = [c for c in explorer.query_selector_all(CONTROLS) if c.is_visible()]
        # Sliders first: another kind of control may rightly change nothing but the caption.
        for control in sorted(controls, key=lambda control: not is_slider(control)):
            if control.is_enabled():
                move(control)
                if self.happens(changed, [explorer, before]):
                    return True
        return False

    def steps(self, stepper):
        """Press Next to the end, yielding the number of each step once it is drawn."""
        button = stepper.query_selector(".pg-next")
        total = int(re.search(r"1 \S+ (\d+)", stepper.text_content())[1])
        changed = "([stepper, before]) => ![before, ''].includes(course.stepText(stepper))"
        for step in range(2, total + 1):
            before = stepper.evaluate("stepper => course.stepText(stepper)")
            button.evaluate("button => button.click()")
            self.happens(changed, [stepper, before])
            self.happens("stepper => course.rendered(stepper)", stepper)
            # Asked again, because a repeated step differs from itself until it is typeset.
            if not self.page.evaluate(changed, [stepper, before]):
                self.faults.append(f"{self.place}: dead widget: Next does not show step {step}")
                return
            yield step

    def check_cells_off_the_slides(self, types, seen):
        command(self.page, "pedagogy:present")
        for index in sorted(set(range(len(types))) - seen):
            self.place = f"cell {index} ({types[index] or 'no slide type'})"
            if types[index] not in ("skip", "notes"):
                self.faults.append(f"{self.place}: is on no slide")
            if types[index] != "notes":
                self.page.evaluate("index => course.reveal(index)", index)
                self.work_widgets(index)
            faults = self.page.evaluate("index => course.contentFaults(index)", index)
            self.faults += [f"{self.place}: {fault}" for fault in faults]

    def photograph(self, name):
        if self.screenshots:
            self.shots[name] = self.page.screenshot(animations="disabled")

    def photograph_notebook(self):
        """The ordinary view, from top to bottom, in windows twice the projector's height."""
        if not self.screenshots:
            return
        self.page.evaluate("jupyterapp.shell.collapseLeft()")
        self.page.set_viewport_size(self.screen | {"height": 2 * self.screen["height"]})
        self.happens("course.rendered()")
        for number in count(1):
            more = self.page.evaluate("number => course.scrollToPage(number)", number)
            self.photograph(f"notebook-{number:02}")
            if not more:
                break
        self.page.set_viewport_size(self.screen)

    def save(self, folder):
        """Write the screenshots, the slides again four to a sheet, and each slide's size."""
        folder.mkdir(parents=True, exist_ok=True)
        for pattern in ("slide-*.png", "sheet-*.png", "notebook-*.png"):
            for stale in folder.glob(pattern):
                stale.unlink()
        for name, png in self.shots.items():
            (folder / f"{name}.png").write_bytes(png)
        slides = [png for name, png in self.shots.items() if name.removeprefix("slide-").isdigit()]
        width, height = self.screen["width"] + 4, self.screen["height"] + 4
        for first in range(0, len(slides), 4):
            sheet = Image.new("RGB", (2 * width, 2 * height), "grey")
            for place, png in enumerate(slides[first : first + 4]):
                sheet.paste(Image.open(io.BytesIO(png)), (place % 2 * width, place // 2 * height))
            sheet.save(folder / f"sheet-{first // 4 + 1:02}.png", compress_level=1)
        sizes = "".join(f"{size:5.0%}  {place}\n" for place, size in self.sizes.items())
        (folder / "sizes.txt").write_text(sizes, encoding="utf-8")


def check_every_slide(lab, lesson, screen):
    """Walk a lesson on a screen such as "1280x720". SCREENSHOTS names a folder for pictures."""
    screenshots = os.environ.get("SCREENSHOTS")
    width, height = map(int, screen.split("x"))
    with lab.open(lesson, screen={"width": width, "height": height}) as page:
        walk = Walk(page, screenshots=bool(screenshots)).run()
    if screenshots:
        walk.save(Path(screenshots) / f"{Path(lesson).stem}-{screen}")
    assert walk.sizes, "the lesson has no slides"
    if walk.faults:
        pytest.fail("\n".join([f"{lesson}:", *walk.faults]), pytrace=False)


def is_slider(control):
    return control.get_attribute("role") == "slider"


def move(control):
    """Give a control another value."""
    if is_slider(control):
        now, low, high = (
            float(control.get_attribute(f"aria-value{n}")) for n in ("now", "min", "max")
        )
        # A few steps, not End: both ends of an angle can give the same picture.
        key = "ArrowRight" if now - low < high - now else "ArrowLeft"
        for _ in range(3):
            control.press(key)
    elif control.evaluate("control => control.tagName") == "SELECT":
        following = "select => (select.selectedIndex + 1) % select.length"
        control.select_option(index=control.evaluate(following))
    else:
        control.evaluate("control => control.click()")
