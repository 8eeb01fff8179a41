"""The levels of the built-in bots. They are here so that naming one loads no solver."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from fivedice.rules.errors import NotationError
from fivedice.rules.messages import Message
from fivedice.rules.words import one_of, quoted


class Foresight(NamedTuple):
    """The share of their true worth at which a player counts things that are still to come.

    `later_turns` includes the upper bonus. `rerolls` weighs a reroll against the points in hand,
    and is below 1 only for a player who sees no later turns. `to_win` is for one who also sees the
    rivals' cards.
    """

    later_turns: float = 1.0
    rerolls: float = 1.0
    to_win: bool = False


PERFECT_FORESIGHT = Foresight()


@dataclass(frozen=True)
class Level:
    """`average` is roughly what it scores under the official rules."""

    id: str
    name: Message
    summary: Message
    average: int
    foresight: Foresight


_LEVELS = (
    Level(
        "beginner",
        Message("Beginner bot"),
        Message("Grabs the first decent score."),
        180,
        Foresight(0.0, 0.46),
    ),
    Level(
        "casual",
        Message("Casual bot"),
        Message("Plays each turn well, and forgets the next."),
        215,
        Foresight(0.0, 0.92),
    ),
    Level(
        "strong",
        Message("Strong bot"),
        Message("Plans ahead, but not far enough."),
        240,
        Foresight(0.48, 1.0),
    ),
    Level(
        "perfect",
        Message("Perfect bot"),
        Message("Never gives away a point."),
        255,
        PERFECT_FORESIGHT,
    ),
    Level(
        "champion",
        Message("Champion bot"),
        Message("Watches your card, and plays to win."),
        250,
        Foresight(to_win=True),
    ),
)
LEVELS: Mapping[str, Level] = MappingProxyType({level.id: level for level in _LEVELS})


def level_named(name: str) -> Level:
    if name not in LEVELS:
        raise NotationError(
            "unknown_bot",
            Message(
                "There is no bot level %(given)s. Use %(ids)s.",
                given=quoted(name),
                ids=one_of(LEVELS),
            ),
        )
    return LEVELS[name]
