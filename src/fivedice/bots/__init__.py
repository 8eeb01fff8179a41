"""Opponents."""

from fivedice.bots.levels import LEVELS, Bot
from fivedice.bots.strategy import Position, Strategy

__all__ = ["LEVELS", "Bot", "Position", "Strategy"]
