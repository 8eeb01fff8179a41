"""Opponents."""

from fivedice.bots.levels import LEVELS, Bot
from fivedice.bots.strategy import Strategy
from fivedice.rules.position import Position

__all__ = ["LEVELS", "Bot", "Position", "Strategy"]
