"""What a bot is told, and what it answers."""

from typing import Protocol

from fivedice.rules.moves import Move
from fivedice.rules.position import Position


class Strategy(Protocol):
    def choose(self, position: Position) -> Move: ...
