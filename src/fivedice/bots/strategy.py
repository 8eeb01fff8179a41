"""What a bot is told, and what it answers."""

from dataclasses import dataclass
from typing import Protocol

from fivedice.rules import Card
from fivedice.rules.dice import Dice
from fivedice.rules.moves import Move


@dataclass(frozen=True)
class Position:
    """A player's card, with dice on the table."""

    card: Card
    dice: Dice
    rolls_left: int


class Strategy(Protocol):
    def choose(self, position: Position) -> Move: ...
