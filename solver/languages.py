"""The languages that messages can be shown in."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files

from solver.options import Choice
from solver.text.messages import ENGLISH, msg, translations

LANGUAGE = Choice(
    "lang",
    msg("Language"),
    msg("The language of every message. A page follows the browser's unless this is given."),
    choices={"en": msg("English"), "ja": msg("Japanese")},
)


@cache
def catalogue(language: str) -> NullTranslations:
    if language == "en":
        return ENGLISH
    folder = files("solver.text") / "locale"
    if (ready := folder / f"{language}.mo").is_file():  # A published site has this, and no Babel.
        return GNUTranslations(io.BytesIO(ready.read_bytes()))
    from babel.messages import mofile, pofile  # Slow to import, and English does not need it.

    compiled = io.BytesIO()
    with (folder / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Messages that are turned into text within this block are in `en` or `ja`."""
    token = translations.set(catalogue(LANGUAGE.parse(language)))
    try:
        yield
    finally:
        translations.reset(token)
