"""Sentences for players, as values that can still be worded in another language.

A message is a `str` that reads as English, so programs can print and compare it. It also keeps its
key and its parameters, so that a page can word it from a gettext catalogue. Joining, slicing or
formatting one gives a plain string, which stays English: put it in another message instead.
"""

import re
from collections.abc import Iterable
from gettext import NullTranslations
from typing import Any, Self

ENGLISH = NullTranslations()

_GAP = re.compile(r"%\((\w+)\)([+.\d]*[sdf])|%%")


class Message(str):
    """The key is the English sentence, with `%(name)s` for a parameter and `%%` for a % sign."""

    key: str
    values: dict[str, object]

    def __new__(cls, key: str, /, **values: object) -> Self:
        message = super().__new__(cls, key % values)
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), str(self)), vars(self)

    def worded(self, catalogue: NullTranslations) -> str:
        return _filled(catalogue.gettext(self.key), self.values, catalogue)


class Plural(Message):
    """A message that depends on a number, which it can show as `%(count)s`."""

    plural_key: str
    number: int

    def __new__(cls, key: str, plural_key: str, count: int, /, **values: object) -> Self:
        message = super().__new__(cls, key if count == 1 else plural_key, count=count, **values)
        message.key, message.plural_key, message.number = key, plural_key, count
        return message

    def worded(self, catalogue: NullTranslations) -> str:
        form = catalogue.ngettext(self.key, self.plural_key, self.number)
        return _filled(form, self.values, catalogue)


class Joined(Message):
    """Whole sentences one after another, or the items of a list. Empty parts are left out."""

    parts: tuple[object, ...]
    separator: str

    def __new__(cls, parts: Iterable[object], separator: str = " ") -> Self:
        present = tuple(part for part in parts if part not in (None, ""))
        message = str.__new__(cls, separator.join(map(str, present)))
        message.parts, message.separator = present, separator
        return message

    def worded(self, catalogue: NullTranslations) -> str:
        return self.separator.join(str(worded(part, catalogue)) for part in self.parts)


def worded(value: object, catalogue: NullTranslations) -> object:
    """Anything but a message, such as a player's name, stays as it is."""
    return value.worded(catalogue) if isinstance(value, Message) else value


# Translators: not a sentence. Write this number with your signs for thousands and for decimals.
_SAMPLE_NUMBER = Message("1,000.5")


def figure_in(catalogue: NullTranslations, english: str) -> str:
    """A number that is written as in English, with this language's signs."""
    sample = catalogue.gettext(_SAMPLE_NUMBER.key)
    return english.translate({ord(","): sample[1], ord("."): sample[-2]})


# Translators: the twelve months in short, as a date has them, with a space between each two.
_MONTHS = Message("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")


class _Month(Message):
    number: int

    def __new__(cls, number: int) -> Self:
        month = str.__new__(cls, _MONTHS.split()[number - 1])
        month.key, month.values, month.number = _MONTHS.key, {}, number
        return month

    def worded(self, catalogue: NullTranslations) -> str:
        return _MONTHS.worded(catalogue).split(" ")[self.number - 1]


def date_message(iso_date: str) -> Message:
    """The one way to write a date for people. formats.js has the same for scripts."""
    year, month, day = map(int, iso_date[:10].split("-"))
    # Translators: a date, as in "5 Jan 2027".
    return Message("%(day)s %(month)s %(year)s", year=year, month=_Month(month), day=day)


def _filled(wording: str, values: dict[str, object], catalogue: NullTranslations) -> str:
    def fill(gap: re.Match[str]) -> str:
        if not gap[1]:
            return "%"
        value = worded(values[gap[1]], catalogue)
        text = f"%{gap[2]}" % (value,)
        return figure_in(catalogue, text) if isinstance(value, float) else text

    return _GAP.sub(fill, wording)
