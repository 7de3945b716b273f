"""What `pedagogy lab` serves, and to whom."""

import json
import shutil
import sys
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from .harness import command, run_all

STAND_IN = """(window._JUPYTERLAB ??= {})["NAME"] = {
    init() {},
    get: async () => () => ({
        id: "NAME:plugin", autoStart: true, activate: () => (window.started ??= []).push("NAME"),
    }),
};"""


def test_the_token_is_required(lab):
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"{lab.origin}/api/contents")


def test_the_address_opens_the_first_lesson(lab):
    with lab.open("00_start_here.ipynb", address="") as page:
        expect(page.locator(".jp-Notebook h1")).to_be_visible()


def test_the_kernel_is_this_python(lab):
    cells = [("slide", new_code_cell("import sys\nprint(sys.prefix)"))]
    with lab.open(lab.write("kernel.ipynb", cells)) as page:
        run_all(page)
        expect(page.locator(".jp-OutputArea-output")).to_have_text(sys.prefix)


def test_no_pop_up_covers_the_lesson_and_nothing_is_fetched(lab):
    with lab.open("00_start_here.ipynb") as page:
        command(page, "apputils:display-notifications")
        expect(page.locator(".jp-Notification-Header")).to_have_text("No notifications")
        assert page.outside == []


def test_the_extension_that_destroyed_cells_stays_off(lab):
    """An environment installed earlier still has it. Stand-ins note whether they were started."""
    extensions = lab.home / "JUPYTER_DATA/labextensions"
    for name in ("jupyterlab-slideshow", "harmless"):
        (extensions / name).mkdir(parents=True)
        build = {"_build": {"load": "load.js", "extension": "./extension"}}
        package = {"name": name, "version": "0.3.4", "jupyterlab": build}
        (extensions / name / "package.json").write_text(json.dumps(package))
        (extensions / name / "load.js").write_text(STAND_IN.replace("NAME", name))
    try:
        with lab.open("00_start_here.ipynb") as page:
            assert page.evaluate("window.started") == ["harmless"]
    finally:
        shutil.rmtree(extensions)
