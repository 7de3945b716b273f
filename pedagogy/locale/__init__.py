"""Every text that a user reads passes through gettext, at the moment that it is shown.

A language is one catalogue in this folder, such as es.po. docs/code.md has the rules for messages.
"""

import os
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

FOLDER = Path(__file__).parent
VARIABLE = "PEDAGOGY_LANGUAGE"  # how `pedagogy lab` tells the kernels that it starts
translations = NullTranslations()  # English, which needs no catalogue


def _(message: str) -> str:
    """A message in the current language. Fill its slots afterwards, with `.format(name=...)`."""
    return translations.gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form of a message that the current language uses for n things."""
    return translations.ngettext(singular, plural, int(n))


def N_(message: str) -> str:
    """Mark a message that is stored now, and translated by `_` when it is shown."""
    return message


def language_tag() -> str:
    """The current language, as a web page names it."""
    return translations.info().get("language", "en").replace("_", "-")


def current_language() -> str:
    """Its name among `languages`, whatever country a catalogue's header adds."""
    return language_tag().partition("-")[0]


def languages() -> list[str]:
    return ["en", *sorted(path.stem for path in FOLDER.glob("*.po"))]


@cache
def compiled(path: Path) -> GNUTranslations:
    """Read a catalogue as its translator saved it, so that a correction needs no compiling."""
    from babel.messages import mofile, pofile  # slow to import

    with path.open("rb") as file:
        mofile.write_mo(binary := BytesIO(), pofile.read_po(file))
    return GNUTranslations(BytesIO(binary.getvalue()))


def load(language: str) -> None:
    global translations
    translations = NullTranslations() if language == "en" else compiled(FOLDER / f"{language}.po")


load(os.environ.get(VARIABLE, "en"))
