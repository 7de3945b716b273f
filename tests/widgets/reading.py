"""How a test reads an explorer, in any language."""

import re


def numbers(explorer):
    """The numbers of the caption, as printed. The digits in names such as x1 are not among them."""
    return re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]\d+)?", explorer.text)
