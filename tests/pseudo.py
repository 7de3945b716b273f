"""A made-up language: English with an accent on every vowel. What has none was never translated."""

import re
from gettext import NullTranslations

ACCENTS = str.maketrans("aeiouyAEIOUY", "áéíóúýÁÉÍÓÚÝ")
# What a translator leaves alone: slots, formulas, markup and code.
KEPT = r"""
    \{[^{}]*\} | \$\$.*?\$\$ | \$[^$]*\$ | `[^`]*` | \\[A-Za-z]+ | </?[a-z][^<>]*> | &\w+;
    | %\(\w+\)[sr] | \]\([^)]*\) | (?<!\w)'[\w.-]+' | "[\w.-]+" | (?<!\w)--[\w-]+
    | \b(?:True|False|None|ln|tr|det)\b | \w*(?:\.[A-Za-z]\w*)+ | \b\w+(?==|\((?!s\))) | \w*[_\d]\w*
"""
WORD = re.compile(rf"{KEPT} | (?P<word>(?<!\w)[A-Za-z][a-z]+(?!\w))", re.VERBOSE | re.DOTALL)


def accented(text):
    return WORD.sub(lambda m: m[0].translate(ACCENTS) if m["word"] else m[0], text)


def english(text, allowed=()):
    """The words that did not go through gettext, but for those in `allowed`: names and ids."""
    names = {word for name in allowed for word in re.findall(r"[A-Za-z]+", str(name))}
    words = (m["word"] for m in WORD.finditer(str(text)) if m["word"])
    return sorted({word for word in words if accented(word) != word} - names)


class Pseudo(NullTranslations):
    def gettext(self, message):
        return accented(message)

    def ngettext(self, singular, plural, n):
        return accented(singular if n == 1 else plural)
