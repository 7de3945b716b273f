"""What a translation must keep of its English: slots, formulas, numbers, code, links and markup."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Message

from pedagogy.locale import _
from pedagogy.wording import Sentence

KEPT = re.compile(
    r"""(?P<ticks>`+).+?(?P=ticks)             # code
      | \$\$.+?\$\$ | \$[^$]+\$                # formulas
      | \{[^{}]*\} | %(?:\(\w+\))?[sr]\b       # slots; argparse's
      | \]\([^)]*\) | </?[a-z]+>               # links; markup
      | (?:(?<![\w−-])[−-])?\d+(?:\.\d+)*      # numbers
    """,
    re.DOTALL | re.VERBOSE,
)
WORDS_IN_FORMULA = re.compile(r"(?<=\\text)\{[^{}]*\}")
# Where a comma marks decimals, it cannot group thousands: 1,797 may be 1797, and {n:,} may be {n}.
THOUSANDS = re.compile(r"(?<=\d)[,\u00a0\u202f](?=\d{3}\b)|:,(?=})|(?<=:),(?=\.)")


def kept(text: str) -> Counter[str]:
    """The parts of a text that are the same in every language, and how often each occurs.

    >>> list(kept("Row {row} of 1,797 has $r$ = −0.5."))
    ['{row}', '1797', '$r$', '−0.5']
    """
    text = WORDS_IN_FORMULA.sub("{}", THOUSANDS.sub("", text))
    return Counter(match[0] for match in KEPT.finditer(text))


def faults(message: Message) -> Iterator[Sentence]:
    """Why this entry of a catalogue cannot be used."""
    english, forms = (
        [text] if isinstance(text, str) else list(text or ())
        for text in (message.id, message.string)
    )
    if not forms or not all(forms):
        yield Sentence(_("It has no translation."), "untranslated")
    elif message.fuzzy:
        yield Sentence(_("Its English has changed since it was translated."), "fuzzy")
    else:
        for at, form in enumerate(forms):
            yield from differences(kept(english[min(at, len(english) - 1)]), kept(form))


def differences(wanted: Counter[str], found: Counter[str]) -> Iterator[Sentence]:
    if lost := wanted - found:
        yield Sentence(_("The translation lacks {parts}").format(parts="  ".join(lost)), "lost")
    if added := found - wanted:
        yield Sentence(_("The translation adds {parts}").format(parts="  ".join(added)), "added")
