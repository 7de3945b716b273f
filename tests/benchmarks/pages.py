"""The export of the web pages, and each page's weight and time to show from the disk."""

import os
import tempfile
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from browser.harness import PROJECTOR, find_browser
from playwright.sync_api import sync_playwright

from pedagogy.course.site import export

from .timing import duration, header, megabytes, row, seconds

# Painted, and its scripts have run.
SHOWN = """async () => {
  await new Promise((painted) => new PerformanceObserver(painted).observe(
    { type: "largest-contentful-paint", buffered: true }));
  const [{ domContentLoadedEventEnd }] = performance.getEntriesByType("navigation");
  const paints = performance.getEntriesByType("paint").map(({ startTime }) => startTime);
  return Math.max(domContentLoadedEventEnd, ...paints) / 1000;
}"""


def visit(browser, path):
    """Seconds to show, bytes before the recordings, and bytes in all."""
    files = set()
    with browser.new_page(viewport=PROJECTOR) as page:
        page.on("request", lambda request: files.add(request.url))
        page.goto(path.as_uri())
        shown = page.evaluate(SHOWN)
        page.keyboard.press("Tab")
        page.wait_for_function("!document.querySelector('.explorer > img')")
    paths = [Path(url2pathname(urlsplit(url).path)) for url in files if url.startswith("file:")]
    first = sum(file.stat().st_size for file in paths if file.parent.name != "recordings")
    return shown, first, sum(file.stat().st_size for file in paths)


def main():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, before = Path(name), os.times()
        taken = seconds(lambda: export(None, folder))
        used = sum(os.times()[:4]) - sum(before[:4])
        pages = sorted(folder.rglob("*.html"))
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        header("Pages", "Export", "CPU", "On disk")
        row(len(pages), f"{taken:.0f} s", f"{used:.0f} s", megabytes(size))

        chromium = find_browser("chromium", "chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium)
        visit(browser, pages[0])  # the browser's own start is not what is being measured
        shown, first, whole = zip(*(visit(browser, path) for path in pages), strict=True)
        header("Page", "Shows in", "Before its widgets", "In all")
        for label, pick in (("Median", median), ("Worst", max)):
            row(label, duration(pick(shown)), megabytes(pick(first)), megabytes(pick(whole)))
