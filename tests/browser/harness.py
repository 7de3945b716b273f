"""Real JupyterLab, started by `pedagogy lab` and driven through Chromium."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import nbformat
import pytest
from nbformat import v4

from pedagogy.course import lessons
from pedagogy.course.refresh import tidy

PROJECTOR = {"width": 1280, "height": 720}
# A notebook in another tab keeps its size, so Playwright would call it visible.
FRONT = ".jp-NotebookPanel:not(.lm-mod-hidden, [style*='opacity: 0'])"
TIMEOUT = 180_000  # Milliseconds. Only a failure waits this long.
# Nothing else differs from what users get: autosave, for one, is on.
OPTIONS = ["--no-browser", "--port", "0", "--expose-app-in-browser"]


class Lab:
    """A server with its own port, token, settings and copy of the course."""

    def __init__(self, browser, home, origin, start, token):
        self.home, self.origin, self.start, self.token = home, origin, start, token
        self.folder = home / "course"
        self.context = browser.new_context(viewport=PROJECTOR)
        self.context.set_default_timeout(TIMEOUT)
        self.context.add_init_script(path=Path(__file__).with_name("inspect.js"))

    @classmethod
    @contextmanager
    def running(cls, browser, home, program=("-m", "pedagogy.cli", "lab"), options=()):
        folders = ["JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME"]
        folders += ["JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES"]
        private = {f"{name}_DIR": str(home / name) for name in folders}
        server = subprocess.Popen(
            [sys.executable, *program, str(home / "course"), *OPTIONS, *options],
            env=os.environ | private | {"IPYTHONDIR": str(home / "ipython")},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        try:
            address = announced_address(server.stderr)
            threading.Thread(target=server.stderr.read, daemon=True).start()
            lab = cls(browser, home, *address)
            with lab.context:
                yield lab
        finally:
            server.terminate()
            server.wait()

    def write(self, name, cells):
        """Save (slide type, cell) pairs as a notebook with a lesson's metadata."""
        for kind, cell in cells:
            cell.metadata.slideshow = {"slide_type": kind or ""}
        notebook = v4.new_notebook(cells=[cell for _, cell in cells])
        tidy(notebook)
        nbformat.write(notebook, self.folder / name)
        return name

    def lesson(self, number):
        """A clean copy of a lesson: an earlier test may have saved its own."""
        original = lessons.lessons(lessons.source(lessons.language_of(self.folder)))[number]
        shutil.copy(original, self.folder)
        return original.name

    @contextmanager
    def open(self, name, address=None, screen=PROJECTOR, afresh=True):
        """A page showing the notebook.

        `page.outside` lists its requests to anywhere else, and `page.errors` its exceptions.
        """
        assert (self.folder / name).exists(), f"there is no {name}"
        if afresh:
            self.forget()
        page = self.context.new_page()
        page.set_viewport_size(screen)
        page.outside, page.errors = [], []
        page.on("pageerror", lambda error: page.errors.append(error.stack or error.message))

        def record(request):
            if not request.url.startswith((f"{self.origin}/", "blob:", "data:")):
                page.outside.append(request.url)

        page.on("request", record)
        try:
            address = f"lab/tree/{quote(name)}" if address is None else address
            page.goto(f"{self.origin}/{address}?token={self.token}")
            wait_until_ready(page, name)
            yield page
        finally:
            page.close()
            self.stop_kernels()

    def forget(self):
        """JupyterLab remembers the open notebooks, and any setting that a test changed."""
        for folder in self.home.glob("JUPYTERLAB_*"):
            shutil.rmtree(folder, ignore_errors=True)

    def stop_kernels(self):
        sessions, token = f"{self.origin}/api/sessions", {"token": self.token}
        for session in self.context.request.get(sessions, params=token).json():
            self.context.request.delete(f"{sessions}/{session['id']}", params=token)


def find_browser(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"this test needs `{names[0]}` on PATH")


def announced_address(log):
    """The origin, path and token that the server prints when it is ready."""
    lines = []
    for line in log:
        if found := re.search(r"(http://127\.0\.0\.1:[1-9]\d*)/(\S*)\?token=(\w+)", line):
            return found.groups()
        lines.append(line)
    raise RuntimeError("JupyterLab did not start:\n" + "".join(lines))


def run_all(page):
    page.evaluate("course.runAll()")
    page.wait_for_function("course.finished()", polling=100)


def wait_until_ready(page, name):
    page.wait_for_function("name => course.ready(name)", arg=name, polling=100)


def reload(page, name):
    page.reload()
    wait_until_ready(page, name)


def present(page, cell=0):
    """Start the slide show at a cell, with the toolbar button."""
    page.evaluate("cell => { course.panel().content.activeCellIndex = cell }", cell)
    page.locator(".jp-NotebookPanel:visible [data-command='pedagogy:present']").click()
    page.wait_for_function("course.presenting()")


def press(page, *keys):
    """Press each key, and return the cells that are then on the screen."""
    for key in keys:
        page.keyboard.press(key)
        page.evaluate("course.frames()")
    return page.evaluate("course.shown()")


def say(page, id, **slots):
    """The plugin's message with this id, so that no test depends on its wording."""
    script = "async ([file, id, slots]) => (await import(file)).say(id, slots)"
    text = page.evaluate(script, ["/lab/extensions/pedagogy/text.js", id, slots])
    # A singular need not show its count.
    assert all(str(slots[name]) in text for name in slots.keys() - {"count"}), text
    return text


def button(page, id):
    """The plugin's button that bears this message."""
    return page.get_by_role("button", name=say(page, id), exact=True)


def command(page, name, **options):
    run = "async ([name, options]) => { await jupyterapp.commands.execute(name, options) }"
    page.evaluate(run, [name, options])
