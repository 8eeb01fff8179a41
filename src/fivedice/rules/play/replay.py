"""Folding a stored log. Its list of players has everyone, also those who were added in play."""

from collections.abc import Sequence

from fivedice.rules.play.audit import roll_made_by
from fivedice.rules.play.cup import Cup
from fivedice.rules.play.facts import Added, Fact
from fivedice.rules.play.fold import advance
from fivedice.rules.play.game import Game
from fivedice.rules.play.seat import Player


def starters_and_facts(
    players: Sequence[Player], facts: Sequence[Fact]
) -> tuple[Sequence[Player], list[Fact]]:
    """Who began the game, and its facts with each latecomer under the name that they have now."""
    starters = len(players) - [*map(type, facts)].count(Added)
    if starters == len(players):
        return players, [*facts]
    if starters < 1:
        raise ValueError("Its moves add more players than it has.")
    latecomers = (Added(player.name, player.bot) for player in players[starters:])
    return players[:starters], [next(latecomers) if isinstance(f, Added) else f for f in facts]


def replay(
    players: Sequence[Player],
    dice: str,
    rules: str,
    coach: str,
    facts: Sequence[Fact],
    version: int | None = None,
) -> Game:
    """The game after all of its facts, or as it was at `version`."""
    starters, facts = starters_and_facts(players, facts)
    game = Game.start(starters, dice, rules, coach)
    for fact in facts[:version]:
        game = advance(game, fact)
    return game


def replay_to_the_end(
    players: Sequence[Player],
    dice: str,
    rules: str,
    coach: str,
    facts: Sequence[Fact],
    cup: Cup | None = None,
) -> tuple[Game, int | None]:
    """The game after all of its facts, and the position of the one that first ended it.

    With a `cup`, every roll must have come from that.
    """
    starters, facts = starters_and_facts(players, facts)
    game, end = Game.start(starters, dice, rules, coach), None
    for position, fact in enumerate(facts):
        roll, game = cup and roll_made_by(game, fact), advance(game, fact)
        if cup and roll and not roll.came_from(cup):
            raise ValueError(f"The dice of move {position + 1} do not follow from its seed.")
        if end is None and game.finished:
            end = position
    return game, end
