from export.conftest import undrawn

__all__ = ["undrawn"]
