"""The rules as immutable values. Nothing here reads a clock, a file or a source of chance."""

from fivedice.rules.boxes import Box
from fivedice.rules.card import Card
from fivedice.rules.cup import Cup
from fivedice.rules.dice import parse_dice
from fivedice.rules.errors import FivediceError, NotationError, RuleError
from fivedice.rules.game import Game
from fivedice.rules.moves import Keep, Score, parse_move
from fivedice.rules.rulesets import RULE_SETS, RuleSet, rule_set
from fivedice.rules.seat import Entry, Player, Seat

__all__ = [
    "RULE_SETS",
    "Box",
    "Card",
    "Cup",
    "Entry",
    "FivediceError",
    "Game",
    "Keep",
    "NotationError",
    "Player",
    "RuleError",
    "RuleSet",
    "Score",
    "Seat",
    "parse_dice",
    "parse_move",
    "rule_set",
]
