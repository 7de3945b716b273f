"""How things are shown: the language, and the decimals of a number."""

from typing import Any

import numpy as np
import pandas as pd
from IPython import get_ipython

from pedagogy import locale
from pedagogy.tables.validation import one_of


def set_language(language: str) -> None:
    """Show every summary, step, figure and message in this language from now on."""
    one_of("language", language, locale.languages())
    locale.load(language)


def show_decimals(decimals: int = 3) -> None:
    """Print floats, arrays and tables with this many decimals. Nothing is rounded but the view."""
    one_of("decimals", decimals, range(21))
    decimals = int(decimals)

    def fixed(x: float) -> str:
        return f"{x:z.{decimals}f}"  # z: rounding noise must not print as -0.000

    def aligned(x: float) -> str:
        return fixed(x).rjust(decimals + 4)

    formatter: Any = {"float_kind": aligned}
    np.set_printoptions(formatter=formatter, linewidth=100, legacy="1.25")
    pd.set_option("display.float_format", fixed)
    if shell := get_ipython():
        plain = shell.display_formatter.formatters["text/plain"]
        for kind in (float, np.float64):
            plain.for_type(kind, lambda x, printer, _: printer.text(fixed(x)))
