"""How a test reads an explorer, in any language."""

import re

from pedagogy.widgets.pointing import Names


def numbers(explorer):
    """The numbers of the caption, as printed. The digits in names such as x1 are not among them."""
    return re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]\d+)?", explorer.text)


def named_marks(explorer, panel):
    """Where the current frame puts each mark that has a name, in one panel."""
    with explorer.moving_parts() as (_, moving):
        sets = [a for a in moving if isinstance(a, Names) and a.axes is explorer.figure.axes[panel]]
    return {name: xy for marks in sets for name, xy in zip(marks.names, marks.xy, strict=True)}
