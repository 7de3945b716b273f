"""PCA and PCoA, with every computation shown step by step.

The public names are listed in __init__.pyi. Each loads on first use, so a script that only wants
a PCA never waits for the plots.
"""

import sys

import lazy_loader

from pedagogy.scope import watch as _watch

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    _watch(_shell)
