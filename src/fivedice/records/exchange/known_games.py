"""Games that the book may have, where totals alone or nearly equal cards are all the evidence."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from fivedice.records.exchange.duplicates import Book, have_one_pad, other_forms
from fivedice.records.judging.runs import UNLIKELY, expected_by_chance, runs_in
from fivedice.store.results import Record, player_key

_WORTH_ASKING = 0.5
_MOST_OF = 0.8


class Match(NamedTuple):
    stored: Record
    is_sure: bool


def is_telling(game: Record) -> bool:
    """Whether its totals alone can tell a game: two that are alike on one day are no chance."""
    return bool(game.day) and len(game.players) > 1


def match_by_totals(
    games: Mapping[int, Record], book: Book, imports: Mapping[str, int], file_size: int
) -> dict[int, Match]:
    """By their positions in a file, for those of its games that nothing surer has matched.

    A run of matches is a known sheet. A lone one may be chance, and in a long list it is.
    """
    positions = [position for position, game in games.items() if not is_telling(game)]
    stored = [old for old in book.unclaimed() if old.status == "finished" and not is_telling(old)]
    if not positions or not stored:
        return {}
    keys, old_keys = [_key(games[n]) for n in positions], [*map(_key, stored)]
    rivals, own = (Counter((day, len(totals)) for day, totals in each) for each in (old_keys, keys))
    sure, taken = dict[int, Record](), set[str]()
    for start, old_start, length in runs_in(keys, old_keys):
        pairs = zip(
            positions[start : start + length], stored[old_start : old_start + length], strict=True
        )
        fitting = {n: old for n, old in pairs if old.id not in taken and _may_be(games[n], old)}
        figures = sum(len(old.players) + bool(old.day) for old in fitting.values())
        if len(fitting) > 1 and expected_by_chance(figures, len(keys) * len(stored)) < UNLIKELY:
            sure |= fitting
            taken.update(old.id for old in fitting.values())

    known_sheets = {imports.get(game_id) for game_id in taken | book.claimed_ids()} - {None}
    waiting, lone = defaultdict[Hashable, list[Record]](list), dict[int, Record]()
    for key, old in zip(old_keys, stored, strict=True):
        waiting[key] += [old] * (old.id not in taken)
    for key, n in ((key, n) for key, n in zip(keys, positions, strict=True) if n not in sure):
        alike = (old for old in waiting[key][:20] if _may_be(games[n], old))
        if twin := next((old for old in alike if have_one_pad(old, games[n])), None):
            lone[n] = twin
            waiting[key].remove(twin)

    # The same sheet in another order has no runs, but little else on either side.
    matched = len(sure) + len(lone)
    is_all_known = len(games) == matched and (file_size > 1 or len(games[positions[0]].players) > 1)
    of_sheets = Counter(imports.get(old.id) for old in lone.values())
    sizes = Counter(imports.get(old.id) for old in stored)
    matches = {n: Match(old, is_sure=True) for n, old in sure.items()}
    for n, old in lone.items():
        sheet, kind = imports.get(old.id), (old.day, len(old.players))
        is_resorted = of_sheets[sheet] >= _MOST_OF * max(sizes[sheet], len(keys) - len(sure))
        is_resorted &= is_all_known or of_sheets[sheet] > 2
        is_sure = sheet in known_sheets or is_resorted or (is_all_known and file_size > matched)
        by_chance = expected_by_chance(len(old.players), rivals[kind] * own[kind])
        if is_sure or by_chance < _WORTH_ASKING or is_all_known:
            matches[n] = Match(old, is_sure)
    return matches


def _key(game: Record) -> tuple[str | None, tuple[int, ...]]:
    return game.day, (*sorted(player.total for player in game.players),)


def _may_be(game: Record, old: Record) -> bool:
    """Cards that differ are different games, and so are two with moves."""
    have_cards = all(player.points for player in (*game.players, *old.players))
    forms = (old, *other_forms(old, with_versions=False))
    return not have_cards and not (old.dice and game.dice) and _totals(game) in map(_totals, forms)


def _totals(game: Record) -> dict[str, int]:
    return {player_key(player.name): player.total for player in game.players}


def match_corrected(games: Mapping[int, Record], book: Book) -> dict[int, Match]:
    """A game that was played here may have been corrected since a sheet was made from it."""
    played = defaultdict[Hashable, list[Record]](list)
    for old in (old for old in book.unclaimed() if old.dice == "real"):
        played[old.day, frozenset(_totals(old))].append(old)
    matches = {}
    for n, game in games.items() if played else ():
        same_day = played.get((game.day, frozenset(_totals(game))), [])
        if not game.dice and (twin := next((o for o in same_day if _is_nearly(game, o)), None)):
            matches[n] = Match(twin, is_sure=True)
            same_day.remove(twin)
    return matches


def _is_nearly(game: Record, old: Record) -> bool:
    """Even two games of one player have about a third of their boxes alike."""
    cards = {player_key(player.name): player.points or () for player in old.players}
    boxes = [
        own == theirs
        for player in game.players
        for own, theirs in zip(player.points or (), cards[player_key(player.name)], strict=False)
    ]
    return bool(boxes) and have_one_pad(game, old) and sum(boxes) >= _MOST_OF * len(boxes)
