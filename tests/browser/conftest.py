from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from .harness import Lab, find_browser

expect.set_options(timeout=60_000)


def pytest_collection_modifyitems(items):
    """JupyterLab has deadlines of its own, such as a second for completions, and a busy machine
    can miss them. So a browser test gets a second try, which the summary lists as RERUN."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="package")
def browser():
    chromium = find_browser("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        # No host name resolves, as in a lecture hall without a network.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[offline, "--disable-gpu"])


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with Lab.running(browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def spanish_lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("laboratorio")
    with Lab.running(browser, home, options=["--language", "es"]) as lab:
        yield lab
