"""Markdown with LaTeX becomes HTML with MathML, which browsers draw with no script or network."""

import re

import mistune
from math_core import LatexError, LatexToMathML

from pedagogy.errors import DataError
from pedagogy.locale import _

# As in JupyterLab, formulas are lifted out first, or Markdown would read their _, * and |.
FORMULA = re.compile(
    r"""(?P<ticks>`+).+?(?P=ticks) | \\[$\\`]
      | \$\$(?P<display>.+?)\$\$
      | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})
      | \$(?P<inline>(?:\\.|(?!\n\n)[^$\\])+)\$""",
    re.DOTALL | re.VERBOSE,
)
PLACEHOLDER = re.compile("\ue000([0-9]+)\ue001")
renderer = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=["attachment:"])
markdown = mistune.create_markdown(renderer=renderer, plugins=["table", "strikethrough"])
converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def mathml(latex: str, display: bool) -> str:
    # math-core would print the extra row spacing in `\\[0.6em]` as text.
    latex = re.sub(r"(?<=\\\\)\[-?[\d.]+[a-z]{2}\]", " ", latex)
    try:
        return converter.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        refusal = _("Cannot convert the formula {latex}: {error}")
        raise DataError(refusal.format(latex=latex.strip(), error=error), "bad-formula") from error


def to_html(text: str) -> str:
    """Render Markdown as a notebook does. HTML in it is kept, so escape any user's text first."""
    formulas: list[str] = []

    def lift(match: re.Match[str]) -> str:
        latex = match["display"] or match["environment"] or match["inline"]
        if latex is None:
            return match[0]
        formulas.append(mathml(latex, display=match["inline"] is None))
        return f"\ue000{len(formulas) - 1}\ue001"

    html = str(markdown(FORMULA.sub(lift, text)))
    return PLACEHOLDER.sub(lambda match: formulas[int(match[1])], html)
