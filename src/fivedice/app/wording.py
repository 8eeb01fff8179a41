"""Wording messages for whoever is reading, at the last moment before they leave the program."""

from contextvars import ContextVar
from gettext import NullTranslations
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from fivedice.rules.messages import ENGLISH, worded

readers_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


def for_reader(value: object) -> object:
    catalogue = readers_catalogue.get()
    return value if catalogue is ENGLISH else worded(value, catalogue)


# A view's field that may hold a message. A plain `str` field would keep only its English.
Text = Annotated[
    str,
    PlainValidator(lambda text: text),
    PlainSerializer(for_reader, return_type=str),
    WithJsonSchema({"type": "string"}),
]
