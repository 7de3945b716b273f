"""Steps as Markdown with LaTeX, which JupyterLab shows as maths."""

import re

from pedagogy.locale import _
from pedagogy.steps.tables import Cell, Table, grid
from pedagogy.wording import hide_dollars

# What Markdown or HTML would act on, including what turns www.x.org into a link.
MARKUP = re.compile(r"[`*_\[\]<>&|~#@]|:(?=/)|(?<=www)\.", re.IGNORECASE)


def render(heading: str, body: list[str | Table], why: str) -> str:
    blocks = (f"$${part}$$" if isinstance(part, str) else table(part) for part in body)
    reason = "*{}* {}".format(_("Why:"), escape(why))
    return "\n\n".join([f"**{escape(heading)}**", *blocks, reason])


def escape(text: str) -> str:
    """Keep text as typed.

    >>> escape("a|b <i> $")
    'a&#124;b &#60;i&#62; <span>&#36;</span>'
    """
    return hide_dollars(MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", " ".join(text.split())))


def table(result: Table) -> str:
    header, *rows = ([cell(c) for c in row] for row in grid(result))
    rule = ["--:"] * len(header)
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def cell(c: Cell) -> str:
    if not c.is_maths:
        return escape(c.content)
    # Plain decimals skip MathJax, which is slow on a table's worth of them.
    return f"${c.content}$" if "\\" in c.content else c.content.replace("-", "−")
