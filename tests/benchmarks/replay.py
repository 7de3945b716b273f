"""The lessons' explorers as a web page has them: what each costs to record, and how it answers.

"Slider" and "Drag" are what Chromium's main thread spends on one move, from the event through
style and layout to paint, in CPU time; "Raster" is what others then spend on a slider's move.
Each is the median of 20 moves, on a wide page or on a phone's, whichever is the slower.
"""

import ast
import contextlib
import io
import json
import shutil
import statistics
import time
from collections import Counter

import nbformat
from browser.replays import show_replays
from playwright.sync_api import sync_playwright

from pedagogy.course import lessons
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.recording import record

from .timing import header, megabytes, row

MOVES = 20
SCREENS = [{"width": 1000, "height": 800}, {"width": 390, "height": 844}]
SLIDE = """i => {
    const input = document.querySelector("input, select"), menu = input.matches("select");
    input[menu ? "selectedIndex" : "value"] = menu ? (i + 1) % 2 : input.max * ((i + 1) % 4) / 3;
    input.dispatchEvent(new Event(menu ? "change" : "input"));
}"""
PAINTED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def lesson_explorers(lesson):
    """Each explorer that a cell ends with, and the prose on either side of it."""
    cells, names = nbformat.read(lesson, nbformat.NO_CONVERT).cells, {"display": print}
    wanted = [i for i, cell in enumerate(cells) if "pg.widgets." in cell.source]
    for i, cell in enumerate(cells[: max(wanted, default=-1) + 1]):
        if cell.cell_type == "code" and (body := ast.parse(cell.source).body):
            if isinstance(body[-1], ast.Expr):
                body[-1] = ast.parse(f"shown = {ast.unparse(body[-1])}").body[0]
            with contextlib.chdir(lesson.parent), contextlib.redirect_stdout(io.StringIO()):
                exec(ast.unparse(body), names)
            if isinstance(shown := names.pop("shown", None), Explorer):
                yield shown, f"{cells[i - 1].source}\n\n{cells[i + 1].source}"


def spent(page, move):
    """Median milliseconds of CPU for a move: on the main thread, and in raster tasks."""
    browser, main, raster = page.context.browser, [0] * MOVES, [0] * MOVES
    browser.start_tracing(
        page=page,
        categories=["toplevel", "devtools.timeline", "disabled-by-default-devtools.timeline"],
    )
    for i in range(MOVES):
        page.evaluate("console.timeStamp()")
        move(i)
        page.evaluate(PAINTED)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    stamps = [event for event in events if event["name"] == "TimeStamp"]
    for event in events:
        if (i := sum(stamp["ts"] <= event["ts"] for stamp in stamps) - 1) >= 0:
            if event["name"] == "RunTask" and event["tid"] == stamps[0]["tid"]:
                main[i] += event.get("tdur", 0) / 1000
            elif event["name"] == "RasterTask":
                raster[i] += event.get("tdur", 0) / 1000
    return statistics.median(main), statistics.median(raster)


def responses(page, recording, screen):
    """Milliseconds for the first control, for a drag of the first grip, and for raster."""
    page.set_viewport_size(screen)
    show_replays(page, {"only": recording})
    slide, raster = spent(page, lambda i: page.evaluate(SLIDE, i))
    if not page.locator(".pg-grip").count():
        return slide, 0, raster
    page.locator(".pg-grip").first.hover(force=True)
    page.mouse.down()
    box = page.locator(".pg-stage").bounding_box()
    shares = [(0.15, 0.15), (0.4, 0.3), (0.6, 0.8)]
    spots = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares]
    dragged = spent(page, lambda i: page.mouse.move(*spots[i % 3]))[0]
    page.mouse.up()
    return slide, dragged, raster


def main():
    header("Lesson", "Stops", "Recording", "Size", "Slider", "Drag", "Raster")
    seconds, sizes = 0, Counter()
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        page = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu"]
        ).new_page()
        for lesson in lessons.lessons(lessons.source()):
            for explorer, prose in lesson_explorers(lesson):
                start = time.process_time()
                recording = record(explorer, prose)
                took, size = time.process_time() - start, len(json.dumps(recording))
                seconds, sizes[lesson] = seconds + took, sizes[lesson] + size
                stops = " × ".join(str(len(each["texts"])) for each in recording["controls"])
                times = zip(
                    *(responses(page, recording, screen) for screen in SCREENS), strict=True
                )
                name = f"{lesson.name[:2]} `{explorer.draw.__qualname__.partition('.')[0]}`"
                row(
                    name,
                    stops,
                    f"{took:.1f} s",
                    megabytes(size),
                    *(f"{max(t):.1f} ms" for t in times),
                )
    row("All; the largest page", "", f"{seconds:.0f} s", megabytes(max(sizes.values())), "", "", "")
