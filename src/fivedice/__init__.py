"""Play, score and study Yahtzee. Importing this package loads only the rules."""

from fivedice.rules import Card, Cup, FivediceError, Game, NotationError, Player, RuleError

__all__ = ["Card", "Cup", "FivediceError", "Game", "NotationError", "Player", "RuleError"]
__version__ = "1.2.0"
