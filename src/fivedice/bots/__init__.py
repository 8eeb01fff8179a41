"""Opponents, and a kit for writing your own."""

from fivedice.bots.grading import Grades, Loss, grade
from fivedice.bots.levels import LEVELS, Bot
from fivedice.bots.strategy import BotError, Strategy
from fivedice.rules.position import Position

__all__ = ["LEVELS", "Bot", "BotError", "Grades", "Loss", "Position", "Strategy", "grade"]
