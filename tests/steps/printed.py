"""Reading a step as a student with a calculator would: from what is printed, and nothing else."""

import math
import re
from decimal import Decimal

import numpy as np

from pedagogy.steps.latex import number
from pedagogy.steps.tables import grid

NUMBER = r"\d+\.?\d*(?:e-?\d+)?"
MATRIX = r"\\left[(|]\\begin\{array\}\{r+\}(.*?)\\end\{array\}\\right[)|]"
REWRITES = [
    (r"\\(begin|end)\{array\}(\{l\})?|\\left|\\right", ""),
    (r"\|(.*?)\|", r"abs(\1)"),
    (rf"\\ln ({NUMBER})", r"\\ln(\1)"),
    (r"\\cdot", "*"),
    (r"\}\{", ")/("),
    (r"\\frac", "1*"),
    (r"[\[{]", "("),
    (r"[\]}]", ")"),
    (r"\\(sqrt|ln) ?", r"\1"),
    (r"([\d)]) +(?=[(\dsl])", r"\1*"),
    (r"\^", "**"),
]


def plain(latex):
    return re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex).strip()


def is_undefined(steps):
    (step,) = steps
    return step.result.endswith(f"= {number(math.nan)}")


def cells_of(body):
    return np.array([[cell.strip() for cell in row.split("&")] for row in body.split(r"\\")])


def table_cells(step):
    return np.array([[plain(cell.content) for cell in row[1:]] for row in grid(step.result)[1:]])


def evaluate(side, unsigned=False):
    """Its value, or None if it has symbols or dots. Unsigned, it is the size of the terms."""
    if re.search(r"\\[cvl]dots", side):
        return None
    if unsigned:
        side = re.sub(r"(?<![e{])-|(?<!\^\{)(?<=\{)-", "+", side)
    if re.search(MATRIX, side):
        return evaluate_matrices(side)
    for pattern, replacement in REWRITES:
        side = re.sub(pattern, replacement, side)
    if not re.fullmatch(rf"(?:{NUMBER}(?![\d.])|sqrt|ln|abs|[-+*/() ])+", side):
        return None
    ln = (lambda x: abs(math.log(x))) if unsigned else math.log
    return float(eval(side, {"sqrt": math.sqrt, "ln": ln}))


def evaluate_matrices(side):
    """A number times a product of matrices, or the inverse of one."""
    before, *rest = re.split(MATRIX, side)
    matrices = [cells_of(body).astype(float) for body in rest[::2]]
    product = np.linalg.multi_dot(matrices) if len(matrices) > 1 else matrices[0]
    return np.linalg.inv(product) if rest[-1] else evaluate(before.strip() or "1") * product


def equations(latex):
    """The sides of each `a = b = c` in a block of LaTeX."""
    latex = re.sub(r"\\(begin|end)\{aligned\}|\\\\ \{\}|\\ge [\d.]+$", "", plain(latex))
    latex = re.sub(MATRIX, lambda m: m[0].replace(r"\\", "@"), latex)
    for line in re.split(r"\\\\|, *\\q?quad", latex):
        yield [side.replace("@", r"\\").strip(" &") for side in re.split(r"(?<!\{c)=", line)]


def chains(step):
    """Everything that the step says is equal to each symbol, in order."""
    found = {}
    for latex in (step.numbers, step.result if isinstance(step.result, str) else ""):
        for symbol, *sides in equations(latex):
            for name in "QL":  # these two are worked out, and then used by name
                if name in found and step.id == "convention":
                    sides = [side.replace(name, found[name][-1]) for side in sides]
            found.setdefault(symbol, []).extend(sides)
    return found


def sums(step):
    """Each (sum, printed result) that the step shows. The result may be in its table."""
    for symbol, sides in chains(step).items():
        if re.match(MATRIX, symbol) or step.id.startswith("property:") or not sides:
            continue
        if re.fullmatch(rf"-?{NUMBER}", sides[-1]):
            yield from ((side, np.array(sides[-1])) for side in sides[:-1])
        elif not isinstance(step.result, str) and symbol != "R_h" and "bar{\\l" not in symbol:
            cells = table_cells(step)
            place = re.search(r"^(?:r|w)_\{(\d)(\d)\}", symbol)
            i, j = (int(digit) - 1 for digit in place.groups()) if place else (0, 0)
            whole = symbol in ("S", "R", "Q")
            yield from ((side, cells if whole else cells[i, j]) for side in sides)


def matches(value, printed, size=0.0):
    """To 1%, or to the last printed decimal if that is not much of the number.

    A printed zero must be 0, give or take 1% of the `size` of the terms that cancelled.
    """
    shown = float(printed)
    if shown == 0:
        return abs(value) <= 0.01 * size
    last_digit = 10.0 ** Decimal(str(printed)).as_tuple().exponent if "." in printed else 0
    return abs(value - shown) <= max(0.01 * abs(shown), min(last_digit, abs(shown) / 3))
