"""Who may sit at one table."""

from collections.abc import Sequence

from fivedice.rules.errors import RuleError
from fivedice.rules.play.seat import Player
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import name_key

MOST_PLAYERS = 10


def check_players(players: Sequence[Player]) -> None:
    if not 1 <= len(players) <= MOST_PLAYERS:
        raise RuleError(
            "player_count",
            Message(
                "A game takes 1 to %(most)s players, not %(number)s.",
                most=MOST_PLAYERS,
                number=len(players),
            ),
        )
    keys = [name_key(player.name) for player in players]
    for key, player in zip(keys, players, strict=True):
        if keys.count(key) > 1:
            raise RuleError(
                "duplicate_name",
                Message(
                    "Two players are called %(name)s. Add an initial to tell them apart.",
                    name=player.name,
                ),
            )
