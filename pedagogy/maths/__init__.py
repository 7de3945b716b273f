"""The blackboard: arrays in, arrays out. This is the code that every analysis runs."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]  # floats, or SymPy numbers in an exact computation
