"""Steps as a LaTeX document, in which no name can become a command or stop the compiler."""

import re
import unicodedata
from importlib.resources import files

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from pedagogy.locale import _
from pedagogy.steps.step import Step, Steps
from pedagogy.steps.tables import Cell, grid

SPECIAL = {
    **{c: "\\" + c for c in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "'": r"\textquotesingle{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "−": r"\ensuremath{-}",
    "√": r"\ensuremath{\surd}",
    "′": r"\ensuremath{{}^\prime}",
    "‖": r"\ensuremath{\|}",
    "⊤": r"\ensuremath{\top}",
}
MATHEMATICAL = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ≈≠≤≥∑∞→"
ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar"}
LONGEST_CELL = 24  # characters; a longer one is wrapped


def tex_document(steps: Steps, title: str) -> str:
    preamble = (files("pedagogy.export") / "templates" / "preamble.tex").read_text("utf-8")
    advice = _("Compile with pdflatex, or with xelatex for alphabets other than the Latin one.")
    font = _(r"For another script, give \setmainfont a font that has it.")
    notes = f"% {advice}\n% {font}\n"
    heading = [rf"\section*{{{tex_text(title)}}}"] if title else []
    body = [r"\begin{document}", *heading, *map(tex_step, steps), r"\end{document}"]
    return "\n\n".join([notes + preamble, *body]) + "\n"


def tex_step(step: Step) -> str:
    result = step.result if isinstance(step.result, str) else tex_table(step.result)
    shown = (rf"\fitted{{{latex}}}" for latex in (step.formula, step.numbers, result) if latex)
    label = tex_text(_("Why:"))
    why = rf"\emph{{{label}}} {tex_text(step.why)}"
    return "\n".join([rf"\subsection*{{{tex_text(step.heading)}}}", *shown, why])


def tex_table(table: pd.DataFrame | pd.Series) -> str:
    cells = grid(table)
    header, *rows = (" & ".join(map(tex_cell, row)) + r" \\" for row in cells)
    opening = rf"\begin{{tabular}}{{l{'r' * (len(cells[0]) - 1)}}}"
    return "\n".join([opening, header, r"\hline", *rows, r"\end{tabular}"])


def tex_cell(cell: Cell) -> str:
    if cell.is_maths:
        return f"${cell.content}$"
    width = 9 if len(cell.content) < 3 * LONGEST_CELL else 22
    box = rf"\parbox[t]{{{width}em}}" if len(cell.content) > LONGEST_CELL else ""
    # The braces keep a leading [ or * from being read as part of the \\ before it.
    return box + "{" + r"\raggedright\strut " * bool(box) + tex_text(cell.content) + "}"


def tex_text(text: str) -> str:
    r"""Plain text, to be printed as typed.

    >>> print(tex_text("λ₁ is 50% of x_1"))
    \ensuremath{\lambda}\textsubscript{1} is 50\% of x\_1
    """
    text = " ".join(unicodedata.normalize("NFC", text).split())
    text = re.sub(r"\S{16}(?=\S{4})", "\\g<0>\n", text)  # where an endless word may break
    return "".join(map(tex_letter, re.findall("[-<>,]{2,}|.[\u0302-\u0305]?|\n", text)))


def tex_letter(letter: str) -> str:
    """One character with its accent, or a run such as -- that TeX would join into one sign."""
    if letter == "\n":
        return r"\allowbreak{}"
    if letter[1:] in ACCENTS:
        return rf"\ensuremath{{\{ACCENTS[letter[1]]}{{\mbox{{{tex_letter(letter[0])}}}}}}}"
    if len(letter) > 1:
        return r"\kern0pt ".join(map(tex_letter, letter))
    if letter in SPECIAL:
        return SPECIAL[letter]
    if letter in MATHEMATICAL:
        return unicode_to_latex(letter)
    if " " <= letter <= "~" or "À" <= letter <= "ÿ":
        return letter
    level, *codes = unicodedata.decomposition(letter).split(" ")
    if level in ("<sub>", "<super>"):
        raised = tex_text("".join(chr(int(code, 16)) for code in codes))
        return rf"\text{level[1:-1]}script{{{raised}}}"
    if not letter.isprintable():
        return rf"\codepoint{{{ord(letter):04X}}}"
    return rf"\glyph{{{ord(letter):04X}}}{{{letter}}}"
