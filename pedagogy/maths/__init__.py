"""The blackboard: arrays in, arrays out. This is the code that every analysis runs.

Read moments.py, eigen.py and pca.py first, then any other. Each equation stands above its line.
Nothing here checks its input: `pedagogy.analysis` does that. Where a function takes `solve`, a
large or ill-conditioned problem passes a more careful eigensolver, from `pedagogy.numerics`.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]  # floats, or SymPy numbers in an exact computation
