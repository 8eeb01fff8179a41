"""The rules as immutable values. Nothing here reads a clock, a file or a source of chance."""

from fivedice.rules.errors import FivediceError, NotationError, RuleError
from fivedice.rules.moves import Keep, Score, parse_move
from fivedice.rules.pad.boxes import Box
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.catalogue import RULE_SETS, rule_set
from fivedice.rules.pad.dice import parse_dice
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.play.cup import Cup
from fivedice.rules.play.game import Game
from fivedice.rules.play.seat import Entry, Player, Seat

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
