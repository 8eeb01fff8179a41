"""The kinds of mistake that reviews tell apart. They are here so that naming one loads no NumPy."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from fivedice.rules.errors import NotationError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted


class Mistake(NamedTuple):
    """`lesson` is the id of the part of the guide that teaches it."""

    name: Message
    lesson: str


MISTAKES: Mapping[str, Mistake] = MappingProxyType(
    {
        # Translators: kinds of mistake, in a list of where a player's points go.
        "upper_bonus": Mistake(Message("Neglecting the upper bonus"), "tip-bonus"),
        "straight": Mistake(Message("Breaking up a straight"), "tip-straight"),
        "chance": Mistake(Message("Using Chance too early"), "tip-chance"),
        "stopping": Mistake(Message("Stopping too soon"), "tip-rolls"),
        "zero": Mistake(Message("The wrong place for a zero"), "tip-zero"),
        "keep": Mistake(Message("Other choices of dice"), "lessons"),
        "box": Mistake(Message("Other choices of box"), "tip-boxes"),
    }
)


def check_mistake(kind: str) -> None:
    if kind not in MISTAKES:
        message = Message(
            "There is no kind of mistake %(given)s. Use %(ids)s.",
            given=quoted(kind),
            ids=one_of(MISTAKES),
        )
        raise NotationError("bad_request", message)
