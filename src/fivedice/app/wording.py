"""Wording messages for whoever is reading, at the last moment before they leave the program."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from gettext import NullTranslations
from typing import Annotated, TypeVar, cast

from pydantic import BeforeValidator

from fivedice.rules.messages import ENGLISH, worded

Maker = TypeVar("Maker", bound=Callable[..., object])

readers_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


def for_reader(value: object) -> object:
    catalogue = readers_catalogue.get()
    return value if catalogue is ENGLISH else worded(value, catalogue)


# A view's field that may hold a message, which is worded when the view is made.
Text = Annotated[str, BeforeValidator(for_reader)]


def cached_for_reader(size: int) -> Callable[[Maker], Maker]:
    """As `lru_cache`, for a function whose result is worded."""

    def decorate(make: Maker) -> Maker:
        cached = lru_cache(size)(lambda _catalogue, *values: make(*values))
        return cast(Maker, lambda *values: cached(readers_catalogue.get(), *values))

    return decorate
