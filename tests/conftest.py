import pytest
from hypothesis import settings
from pseudo import Pseudo

from pedagogy import locale

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    purpose = "run in a made-up language, to show that no test and no logic reads English"
    parser.addoption("--pseudo", action="store_true", help=purpose)


def pytest_configure(config):
    if config.getoption("--pseudo"):
        locale.translations = Pseudo()


@pytest.fixture
def pseudo(monkeypatch):
    """The made-up language, for one test."""
    monkeypatch.setattr(locale, "translations", Pseudo())


@pytest.fixture(autouse=True)
def same_language_afterwards():
    """A test that chooses a language, as any lesson's first cell does, leaves the next alone."""
    before = locale.translations
    yield
    locale.translations = before


@pytest.fixture
def spanish():
    locale.load("es")
