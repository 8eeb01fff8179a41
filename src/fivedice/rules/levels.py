"""The levels of the built-in bots. They are here so that naming one loads no solver."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from types import MappingProxyType
from typing import NamedTuple

from fivedice.rules.errors import NotationError
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import one_of, quoted

CANNOT_BE_SOLVED = Message(
    "Best play under these rules cannot be worked out, so there is no coach."
)
TOO_LARGE_FOR_CHANCES = Message("This pad is too large for win chances, targets and the Champion.")


class Habits(Enum):
    """The rules of thumb of a player who works nothing out."""

    NAIVE = "naive"
    CAREFUL = "careful"


class Foresight(NamedTuple):
    """How far a player looks.

    `later_turns` is the share of their true worth at which later turns count, with the upper bonus.
    `to_win` is for one who also sees the rivals' cards. One with `habits` follows only those.
    """

    later_turns: float = 1.0
    to_win: bool = False
    habits: Habits | None = None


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
        Message("Chases the obvious, and takes the most points."),
        180,
        Foresight(0.0, habits=Habits.NAIVE),
    ),
    Level(
        "casual",
        Message("Casual bot"),
        Message("Plays by rules of thumb, and likes the bonus."),
        215,
        Foresight(0.0, habits=Habits.CAREFUL),
    ),
    Level(
        "strong",
        Message("Strong bot"),
        Message("Plans ahead, but not far enough."),
        240,
        Foresight(0.48),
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


# In place of a level, for a player's own strategy. Only the terminal that loaded it can play it.
OWN_BOT = "own"


def check_bot(bot: str | None) -> None:
    """For what a stored seat may have."""
    if bot not in (None, OWN_BOT):
        level_named(bot or "")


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
