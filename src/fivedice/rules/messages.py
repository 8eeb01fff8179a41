"""Sentences for players, as values that can still be worded in another language.

A message is a `str` that reads as English, so programs can print and compare it. It also keeps its
key and its parameters, so that a page can word it from a gettext catalogue. Joining, slicing or
formatting one gives a plain string, which stays English: put it in another message instead.
"""

from collections.abc import Iterable
from gettext import NullTranslations
from typing import Any, Self

ENGLISH = NullTranslations()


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
        return catalogue.gettext(self.key) % worded_values(self.values, catalogue)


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
        return form % worded_values(self.values, catalogue)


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


def worded_values(values: dict[str, object], catalogue: NullTranslations) -> dict[str, object]:
    return {name: worded(value, catalogue) for name, value in values.items()}
