"""The workbench is built on the widgets, and users find it among them."""

from pedagogy.workbench.bench import workbench

__all__ = ["workbench"]
