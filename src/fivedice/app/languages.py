"""The languages that pages can be read in. Each but English is one file in `locale`."""

import io
import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable

import polib

from fivedice.rules.text.messages import ENGLISH

_WISH = re.compile(r"\s*([a-z]{2,3})(-[\w-]+)?\s*(?:;\s*q=([01](?:\.\d*)?))?\s*", re.IGNORECASE)
_MOST_WISHES = 20


class Catalogue(GNUTranslations):
    """`for_scripts` has the wordings that scripts need: a key's only one, or its plural forms."""

    def __init__(self, text: str) -> None:
        entries = polib.pofile(text)
        super().__init__(io.BytesIO(entries.to_binary()))
        self.for_scripts = {
            entry.msgid: [*entry.msgstr_plural.values()] or [entry.msgstr]
            for entry in entries.translated_entries()
            if any(file.endswith(".js") for file, _ in entry.occurrences)
        }


def folder() -> Traversable:
    """It is asked for each time, since in the phone app it holds an archive open."""
    return files("fivedice") / "locale"


@cache
def languages() -> tuple[str, ...]:
    """Their codes, such as "de" or "pt-BR"."""
    names = (file.name for file in folder().iterdir())
    return ("en", *sorted(name.removesuffix(".po") for name in names if name.endswith(".po")))


@cache
def catalogue_of(language: str) -> NullTranslations:
    if language == "en":
        return ENGLISH
    return Catalogue((folder() / f"{language}.po").read_text(encoding="utf-8"))


def language_for(wishes: str) -> str:
    """The best for a list such as an Accept-Language header has: "de-CH, fr;q=0.8"."""
    known = {language.lower(): language for language in languages()}
    found = filter(None, map(_WISH.fullmatch, wishes.lower().split(",")[:_MOST_WISHES]))
    for wish in sorted(found, key=lambda wish: -float(wish[3] or 1)):
        language = known.get(wish[1] + (wish[2] or "")) or known.get(wish[1])
        if language and float(wish[3] or 1):
            return language
    return "en"
