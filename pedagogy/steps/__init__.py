"""A result becomes worked steps. Importing a module registers the results that it explains."""

from pedagogy.steps import (  # noqa: F401
    adequacy,
    biplot,
    bootstrap,
    conventions,
    distances,
    factors,
    interpretation,
    moments,
    pca,
    pcoa,
    permanova,
    properties,
    retention,
)
from pedagogy.steps.registry import explain

__all__ = ["explain"]
