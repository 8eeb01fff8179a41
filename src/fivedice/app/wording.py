"""Wording messages for whoever is reading, at the last moment before they leave the program."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from gettext import NullTranslations
from typing import Annotated, Any, TypeVar, cast

from pydantic import BeforeValidator

from fivedice.app.languages import catalogue_of, language_for
from fivedice.rules.text.messages import ENGLISH, Message, worded

Maker = TypeVar("Maker", bound=Callable[..., object])

readers_catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


def read_in(wishes: str) -> None:
    """From here on, this request's words are in the best language of those that are wished for."""
    readers_catalogue.set(catalogue_of(language_for(wishes)))


def usual_rules() -> str:
    """The id of the rule set that the reader is offered first."""
    # Translators: not a word. The id of the game that your country knows best, such as yatzy.
    return str(for_reader(Message("yahtzee")))


def for_reader(value: object) -> object:
    catalogue = readers_catalogue.get()
    return value if catalogue is ENGLISH else worded(value, catalogue)


def worded_throughout(value: Any) -> Any:  # noqa: ANN401
    """A copy of plain data, with all the messages in it worded."""
    if is_dataclass(value) and not isinstance(value, type):
        parts = {field.name: getattr(value, field.name) for field in fields(value)}
        return replace(value, **worded_throughout(parts))
    if isinstance(value, dict):
        return {name: worded_throughout(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return (tuple if isinstance(value, tuple) else list)(map(worded_throughout, value))
    return for_reader(value)


# A view's field that may hold a message, which is worded when the view is made.
Text = Annotated[str, BeforeValidator(for_reader)]


def cached_for_reader(size: int) -> Callable[[Maker], Maker]:
    """As `lru_cache`, for a function whose result is worded."""

    def decorate(make: Maker) -> Maker:
        cached = lru_cache(size)(lambda _catalogue, *values: make(*values))
        return cast(Maker, lambda *values: cached(readers_catalogue.get(), *values))

    return decorate
