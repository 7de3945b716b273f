"""The current language, for a browser: the pages' `lang`, and the plugin's messages."""

from pathlib import Path

from babel import Locale
from babel.messages.extract import extract_from_file

from pedagogy import locale

PLUGIN_TEXT = Path(__file__).parent / "labextensions/pedagogy/text.js"


def plural_forms(singular: str, plural: str) -> dict[str, str]:
    """A message by plural category, such as "one" or "few", which a browser finds from a count."""
    category = Locale.parse(locale.language_tag(), sep="-").plural_form
    return {category(n): locale.ngettext(singular, plural, n) for n in range(200)}


def plugin_language() -> dict[str, object]:
    """The translation of each message in text.js, by its English text or singular."""
    messages: dict[str, object] = {}
    for _line, message, *_notes in extract_from_file("javascript", PLUGIN_TEXT):
        if isinstance(message, str):
            messages[message] = locale._(message)
        else:
            messages[message[0]] = plural_forms(*message)
    return {"tag": locale.language_tag(), "messages": messages}
