"""Looking at messages without depending on their English."""

import re
from contextlib import contextmanager
from gettext import NullTranslations

import pytest

from fivedice import FivediceError
from fivedice.rules.text.messages import Joined, Message, worded


class Marks(NullTranslations):
    """A language that has only marks and parameters, so that any letter left is untranslated."""

    def gettext(self, key):
        return "⟦" + " ".join(re.findall(r"%\(\w+\)[.\d]*[sdf]", key)) + "⟧"

    def ngettext(self, key, plural_key, count):
        return self.gettext(key if count == 1 else plural_key)


def untranslated(text):
    """The words that no catalogue could change."""
    return set(re.findall(r"[A-Za-z][\w-]*", worded(text, Marks())))


def parameters(message):
    """The name and value of each parameter, also of the messages within."""
    if isinstance(message, Joined):
        for part in message.parts:
            yield from parameters(part)
    elif isinstance(message, Message):
        for name, value in message.values.items():
            yield name, value
            yield from parameters(value)


@contextmanager
def refused_about(code, **about):
    with pytest.raises(FivediceError) as caught:
        yield
    assert caught.value.code == code
    given = [*parameters(caught.value.message)]
    assert [pair for pair in about.items() if pair not in given] == []
