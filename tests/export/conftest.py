import pytest

from pedagogy.export.findings import Findings


@pytest.fixture
def undrawn(monkeypatch):
    """Leave the figures out, for a test that reads only the text: they take most of the time."""
    monkeypatch.setattr(Findings, "draw", lambda *arguments, **options: "")
