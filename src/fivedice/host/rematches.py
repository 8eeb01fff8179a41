"""Who plays a rematch, in which order, and on which phone."""

from collections.abc import Sequence

from fivedice.rules import Game, Player
from fivedice.rules.text.names import name_key
from fivedice.store.games import SavedGame
from fivedice.store.keys import Keys


def staying_in(game: Game) -> list[Player]:
    return [game.seats[number].player for number in game.playing]


def lineup_after(game: Game, rotate: bool, players: Sequence[Player] | None = None) -> list[Player]:
    """Those who stayed, unless `players` are given.

    It is the last game's starter who goes to the end, so nobody is skipped if they have gone.
    """
    if players is None:
        players = staying_in(game)
    starter = name_key(game.seats[0].name)
    return sorted(players, key=lambda player: rotate and name_key(player.name) == starter)


def seat_phones(keys: Keys, rematch: SavedGame, earlier_games: Sequence[str]) -> None:
    """Each person gets the phone that they last played on, even if they have sat a game out."""
    seats = enumerate(rematch.game.seats)
    waiting = {name_key(seat.name): number for number, seat in seats if not seat.player.bot}
    free = {each.holder for each in keys.passes(rematch.id) if each.standing == "welcome"}
    for game_id in reversed(earlier_games):
        for player, holder in keys.holders(game_id):
            number = waiting.pop(player, None)
            if holder is not None and holder in free:
                free.remove(holder)  # A phone belongs to whoever played on it last.
                if number is not None:
                    keys.set_holder(rematch.id, number, holder)
