"""Steps as plain text, with matrices laid out in columns."""

import re
import textwrap
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from pedagogy.locale import _
from pedagogy.steps.tables import Table, grid

ARRAY = re.compile(r"(\\left[(|])?\\begin\{array\}\{(\w+)\}(.*?)\\end\{array\}(?(1)\\right[)|])")
NEW_ROW = re.compile(r"\\\\(?:\[[\d.]+em\])?")
SCRIPTS = {
    "_": dict(zip("0123456789hijklmnp,", "₀₁₂₃₄₅₆₇₈₉ₕᵢⱼₖₗₘₙₚ,", strict=True)),
    "^": dict(zip("0123456789-⊤*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ*", strict=True)),
}


def render(heading: str, body: list[str | Table], why: str) -> str:
    blocks = [formula(part) if isinstance(part, str) else table(part) for part in body]
    blocks.append(textwrap.fill(" ".join([_("Why:"), why]), 94))
    return "\n".join([heading, *(textwrap.indent(block, "  ") for block in blocks)])


def table(result: Table) -> str:
    cells = [[inline(c.content) if c.is_maths else c.content for c in row] for row in grid(result)]
    return "\n".join(in_columns(cells))


def in_columns(cells: list[list[str]], left: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    pad = str.ljust if left else str.rjust
    return ["  ".join(pad(c, w) for c, w in zip(row, widths, strict=True)) for row in cells]


def formula(latex: str) -> str:
    r"""LaTeX as text: each line of it is a row of blocks, and a matrix is a tall block.

    >>> print(formula(r"s_{1}^2 = \frac{1 + 3}{n}"))
    s₁² = (1 + 3)/n
    """
    arrays = [array(*parts) for parts in ARRAY.findall(latex)]
    latex = re.sub(r"\\(begin|end)\{aligned\}|&", "", ARRAY.sub("@", latex))
    rows = []
    for line in NEW_ROW.split(latex):
        pieces = re.split("(@)", inline(line))
        rows += side_by_side([arrays.pop(0) if piece == "@" else [piece] for piece in pieces])
    return "\n".join(rows)


def array(bracket: str, align: str, body: str) -> list[str]:
    cells = [[inline(cell) for cell in row.split("&")] for row in NEW_ROW.split(body)]
    left, right = {"": ("", ""), r"\left(": ("[ ", " ]"), r"\left|": ("| ", " |")}[bracket]
    return [left + row + right for row in in_columns(cells, left=align == "l")]


def side_by_side(blocks: list[list[str]]) -> list[str]:
    """Set blocks of different heights along one middle line."""
    height = max(map(len, blocks))
    columns = []
    for block in blocks:
        padded = [""] * ((height - len(block)) // 2) + block + [""] * height
        columns.append([row.ljust(max(map(len, block))) for row in padded[:height]])
    return ["".join(row).rstrip() for row in zip(*columns, strict=True)]


def inline(latex: str) -> str:
    if re.fullmatch(r"[-\d. ]*", latex):
        return latex.strip()
    latex = re.sub(r"\\left|\\right(?![a-z])", "", re.sub(r"([_^])\{([^{}]*)\}", r"\1‹\2›", latex))
    parser, converter = translator()
    text = converter.latex_to_text(latex, latex_context=parser).replace("∑", " ∑")
    text = " ".join(re.sub(r"([_^])(?:‹(.*?)›|(.))", script, text).split())
    return re.sub(r"(^|[(=] ?)- ", r"\1-", text)  # SymPy leaves a space after a leading minus


def script(match: re.Match[str]) -> str:
    """Unicode subscripts and superscripts, where it has them."""
    mark, content = match[1], match[2] or match[3] or ""
    if all(c in SCRIPTS[mark] for c in content):
        return "".join(SCRIPTS[mark][c] for c in content)
    return f"{mark}{grouped(content)}"


def grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[-√]?[\w.‹›^\u0300-\u036f]+", text) else f"({text})"


@cache
def translator() -> tuple[Any, Any]:
    """pylatexenc, taught to bracket a fraction's parts: it would write (a + b)/n as a + b/n."""

    def parts(node: Any, l2tobj: Any) -> list[str]:
        return [grouped(l2tobj.nodelist_to_text([a])) for a in node.nodeargd.argnlist if a]

    spec = latex2text.MacroTextSpec
    macros = [
        spec("frac", lambda node, l2tobj: "/".join(parts(node, l2tobj))),
        spec("sqrt", lambda node, l2tobj: "√" + parts(node, l2tobj)[0]),
        spec("operatorname", "%s"),
        spec("mathbf", "%s"),
        *(spec(name, name) for name in ("det", "ln", "max", "min")),
        *(spec(name, sign) for name, sign in (("ge", "≥"), ("le", "≤"), ("ne", "≠"), ("|", "‖"))),
    ]
    words, parser = (
        latex2text.get_default_latex_context_db(),
        latexwalker.get_default_latex_context_db(),
    )
    words.add_context_category("steps", macros=macros, prepend=True)
    parser.add_context_category("steps", [macrospec.MacroSpec("operatorname", "{")], prepend=True)
    return parser, latex2text.LatexNodes2Text(words, strict_latex_spaces="based-on-source")
