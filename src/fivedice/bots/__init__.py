"""Opponents, and a kit for writing your own."""

from fivedice.bots.built_in import Bot
from fivedice.bots.grading import Grades, Loss, grade
from fivedice.bots.strategy import BotError, Strategy
from fivedice.rules.levels import LEVELS
from fivedice.rules.position import Position

__all__ = ["LEVELS", "Bot", "BotError", "Grades", "Loss", "Position", "Strategy", "grade"]
