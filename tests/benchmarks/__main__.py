"""Time the package: python -m tests.benchmarks [PART ...], where PARTS below has the names.

Each part prints a Markdown table. Run it on a quiet machine.
"""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

PARTS = [
    "peers",
    "resampling",
    "reading",
    "widgets",
    "replay",
    "workbench",
    "scaling",
    "lessons",
    "pages",
]
LIBRARIES = ["numpy", "scipy", "pandas", "matplotlib", "scikit-learn", "prince", "scikit-bio"]

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(PARTS):
        sys.exit(__doc__)
    sys.path.insert(0, str(Path(__file__).parents[1]))  # for the tests' own helpers
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in LIBRARIES))
    for part in sys.argv[1:] or PARTS:
        import_module(f"{__package__}.{part}").main()
