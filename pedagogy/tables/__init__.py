"""Who takes part in an analysis, the checks on what users pass in, and the bundled data sets."""

from pedagogy.tables import datasets

__all__ = ["datasets"]
