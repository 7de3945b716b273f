"""From a key press on a slider to the changed picture on screen, in JupyterLab in Chromium.

Ours is timed twice. "Sent ahead" is what a student gets from the second press on: Python sent the
frame during the pause, and hears of the press afterwards. "Round trip" has that turned off, and is
what a first press or a drag gets.

The peers are the JPEG explorers of an earlier commit, and the same figure through `interact` and
the inline backend. That is given a head start: it reuses the figure and its layout, where most
`interact` code would build them every time.
"""

import io
import json
import shutil
import statistics
import subprocess
import tarfile
import tempfile
from pathlib import Path

from browser.harness import Lab, run_all
from browser.pictures import WATCH, centre, distant, sweep
from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright
from support import explorer_names

import pedagogy as pg

from .timing import header, row

EARLIER = "944434b"
ROUNDS, PAUSE_MS, LATENCY = 7, 120, 0.1
SCREEN = {"width": 1280, "height": 1600}  # all the rivals are in view
OURS = "import pedagogy as pg\npg.widgets.{name}()"
ROUND_TRIP = "plain = pg.widgets.{name}()\nplain.send_ahead = lambda: None\nplain"
OLD = """
import sys
sys.path.insert(0, {source!r})
import pedagogy as pg
assert pg.__file__.startswith(sys.path[0])
pg.widgets.{name}()
"""
INTERACT = """
%matplotlib inline
import ipywidgets as w
from IPython.display import Image, display
from IPython.core.pylabtools import print_figure

twin = pg.widgets.{name}()
control = twin.controls[{control!r}]
same = ["min", "max", "step"] if hasattr(control, "min") else ["options"]

@w.interact(value=type(control)(value=control.value, **{{k: getattr(control, k) for k in same}}))
def redraw(value):
    with twin.moving_parts(twin.values | {{{control!r}: value}}) as (caption, _):
        display(Image(print_figure(twin.figure, "png")))  # what the inline backend does
    print(caption)
"""
PRESS = """async ([cell, key]) => {
    const changed = new Promise(done => {
        const player = cell.querySelector(".pg-player");
        if (!player) return cell.addEventListener("load", done, {capture: true, once: true});
        const watcher = new MutationObserver(() => done(watcher.disconnect()));
        watcher.observe(player, {subtree: true, childList: true});
    });
    const start = performance.now();
    const handle = cell.querySelector(".noUi-handle"), menu = cell.querySelector("select");
    if (handle) {
        handle.dispatchEvent(new KeyboardEvent("keydown", {key}));
    } else {
        menu.selectedIndex += key == "ArrowRight" ? 1 : -1;
        menu.dispatchEvent(new Event("change", {bubbles: true}));
    }
    await changed;
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, {priority: "user-blocking"});  // that frame is painted
    return performance.now() - start;
}"""
FILL = """sources => course.panel().content.widgets.forEach((cell, i) => {
    cell.model.sharedModel.setSource(sources[i] ?? "");
    cell.inputHidden = true;
})"""
SHOWN = "n => document.querySelectorAll('.jp-OutputArea :is(img, .pg-stage)').length == n"


def show(page, *sources):
    """Run these in place of the notebook's cells, and return their outputs."""
    page.evaluate(FILL, [source.strip() for source in sources])
    run_all(page)
    page.wait_for_function(SHOWN, arg=len(sources))
    return page.query_selector_all(".jp-CodeCell")[: len(sources)]


def latencies(cells):
    """Median milliseconds for each cell's slider. They take turns, a step up and a step down."""
    for cell in cells:
        cell.wait_for_selector(".noUi-handle, select")  # a picture may come before its controls
    handle = cells[0].query_selector(".noUi-handle")
    at_top = handle and handle.evaluate("h => h.ariaValueNow == h.ariaValueMax")
    keys = ["ArrowLeft", "ArrowRight"] if at_top else ["ArrowRight", "ArrowLeft"]
    times = [[] for _ in cells]
    for turn in range(ROUNDS + 1):
        for own, cell in zip(times, cells, strict=True):
            page = cell.owner_frame().page
            page.bring_to_front()  # a page behind another is seldom painted
            page.wait_for_timeout(PAUSE_MS)  # or one's tidying up would count against the next
            own.append(page.evaluate(PRESS, [cell, keys[turn % 2]]))
    return [statistics.median(own[1:]) for own in times]


def backlog(page, cell):
    """How many frames come after a fast drag along the first slider, and how late the last."""
    if not (handle := cell.query_selector(".noUi-handle")):
        return "no slider"
    cell.evaluate(WATCH)
    (x, y), track = centre(handle), cell.query_selector(".noUi-base").bounding_box()
    ends = track["x"], track["x"] + track["width"]
    sweep(page, (x, y), (max(ends, key=lambda end: abs(end - x)), y), moves=40)
    late, lag = page.evaluate("[late, Math.max(0, shown - released)]")
    return f"{late}, {lag:.0f} ms"


def first_control(explorer):
    """The name of the first slider or else the first menu, as PRESS finds them."""
    kinds = ([n for n, c in explorer.controls.items() if hasattr(c, k)] for k in ("min", "options"))
    return next((names[0] for names in kinds if names), None)


def earlier_source(home):
    archive = subprocess.check_output(
        ["git", "archive", EARLIER, "pedagogy"], cwd=Path(__file__).parents[2]
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(home / EARLIER, filter="data")
    return home / EARLIER


def blank(lab, name, cells):
    notebook = lab.write(f"{name}.ipynb", [(None, new_code_cell()) for _ in range(cells)])
    return lab.open(notebook, address=f"lab/workspaces/{name}/tree/{notebook}", screen=SCREEN)


def time_presses(lab, source, controls):
    """For each explorer: sent ahead, round trip, `interact`, and the earlier one if it existed."""
    earlier = "".join(path.read_text("utf-8") for path in source.glob("pedagogy/widgets/*.py"))
    with blank(lab, "ours", 3) as ours, blank(lab, "earlier", 1) as old:
        for name, control in controls.items():
            slots = {"name": name, "control": control, "source": str(source)}
            cells = show(ours, *(code.format(**slots) for code in (OURS, ROUND_TRIP, INTERACT)))
            if f"def {name}(" in earlier:
                cells += show(old, OLD.format(**slots))
            yield name, latencies(cells)


def report_presses(times):
    header("Widget", "Sent ahead", "Round trip", "`interact`", "Ratios", EARLIER, "Ratios")
    ratios = [[], []]
    for name, (ahead, trip, *peers) in times:
        columns = []
        for own, peer in zip(ratios, peers, strict=False):
            own.append((peer / ahead, peer / trip))
            columns += [f"{peer:.0f} ms", "{:.1f}×, {:.1f}×".format(*own[-1])]
        row(f"`{name}`", f"{ahead:.0f} ms", f"{trip:.0f} ms", *[*columns, "", ""][:4])
    for title, summary in (("Least", min), ("Median", statistics.median)):
        pairs = ("{:.1f}×, {:.1f}×".format(*map(summary, zip(*own, strict=True))) for own in ratios)
        row(title, "", "", *(cell for pair in pairs for cell in ("", pair)))


def report_traffic(lab, explorers):
    header("Widget", "Backdrop", "Frame", f"Frames after a drag, {1000 * LATENCY:.0f} ms away")
    frames = []
    with distant(lab) as far, blank(far, "distant", 1) as page:
        for name, explorer in explorers.items():
            far.relay.delay = 0
            (cell,) = show(page, OURS.format(name=name))
            far.relay.delay = LATENCY
            layers = explorer.player.backdrop, explorer.player.frame
            backdrop, frame = (len(json.dumps(layer)) / 1000 for layer in layers)
            frames.append(frame)
            row(f"`{name}`", f"{backdrop:.1f} kB", f"{frame:.1f} kB", backlog(page, cell))
    row("Median", "", f"{statistics.median(frames):.1f} kB", "")


def main():
    explorers = {name: getattr(pg.widgets, name)() for name in explorer_names()}
    controls = {name: c for name, explorer in explorers.items() if (c := first_control(explorer))}
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[offline, "--disable-gpu"]
        )
        with Lab.running(browser, Path(home)) as lab:
            report_presses(time_presses(lab, earlier_source(Path(home)), controls))
            report_traffic(lab, explorers)
