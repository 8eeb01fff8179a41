"""Games with fewer players than they should have, because one game was read as several."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set
from itertools import groupby

from fivedice.records.judging.oddity import Oddity, ReadGame
from fivedice.rules.play.game import MOST_PLAYERS
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import all_of


def split_games(games: list[ReadGame]) -> Oddity | None:
    groups = _pads(games) or _pieces(games)
    if not (several := [group for group in groups if len(group) > 1]):
        return None
    names = all_of(player.name for game in several[0] for player in game.record.players)
    message = Message(
        "Did %(names)s play in one game? They are read as separate games.", names=names
    )
    joined = [
        group[0].with_seats(seat for game in group for seat in game.seats) for group in groups
    ]
    odd = {game for group in several for game in group}
    return Oddity([several[0][1].cells[0].problem("unclear", message)], odd, joined)


def _pads(games: list[ReadGame]) -> list[list[ReadGame]] | None:
    """Where each player has a pad of their own, the first game on each is one game."""
    if any(len(game.cells) > 1 or game.is_vouched_for for game in games):
        return None
    pads = [[*pad] for _, pad in groupby(games, lambda game: (*game.totals, game.table))]
    if len(pads) == len(games) > len({game.table for game in games}):
        return None  # A list of single cards.
    groups, played = defaultdict[object, list[ReadGame]](list), Counter[object]()
    for game in games:
        played[own := (*game.totals, game.record.day)] += 1
        groups[game.record.rules, game.record.day, played[own]].append(game)
    sizes = [*map(len, groups.values())]
    is_likely = 2 * sum(size for size in sizes if size > 1) > len(games) >= 2 * len(pads) - 2 or (
        len(pads) == len(games) > len(groups)
    )
    return [*groups.values()] if is_likely and max(sizes) <= MOST_PLAYERS else None


def _pieces(games: list[ReadGame]) -> list[list[ReadGame]]:
    """Neighbours that together have just the players of the game before or after them."""
    lineups, groups, start = [game.totals.keys() for game in games], [], 0
    while start < len(games):
        end = _end_of_pieces(games, lineups, start)
        groups.append(games[start:end])
        start = end
    return groups


def _end_of_pieces(games: list[ReadGame], lineups: Sequence[Set[str]], start: int) -> int:
    first, together, fallback = games[start], {*lineups[start]}, start + 1
    for end in range(start + 1, min(start + 4, len(games))):
        piece = games[end]
        is_same_time = (piece.table, piece.record.day) == (first.table, first.record.day)
        if not is_same_time or not together.isdisjoint(lineups[end]):
            break
        together |= lineups[end]
        pieces = games[start : end + 1]
        if len(together) > MOST_PLAYERS or any(each.is_vouched_for for each in pieces):
            break
        has_a_stray = any(len(each.cells) == 1 for each in pieces)
        if has_a_stray and together in (
            *lineups[max(0, start - 1) : start],
            *lineups[end + 1 : end + 2],
        ):
            return end + 1
        fallback = end + 1 if any(each.is_adrift for each in pieces[-2:]) else fallback
    return fallback
