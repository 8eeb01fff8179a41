"""Games that the book may have, where totals alone or nearly equal cards are all the evidence."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from math import exp
from typing import NamedTuple

from fivedice.records.exchange.duplicates import Book, have_one_pad, other_forms
from fivedice.records.judging.runs import UNLIKELY, expected_by_chance, runs_in
from fivedice.store.results import Record, player_key

_WORTH_ASKING = 0.5
_MOST_OF, _NEARLY_ALL = 0.8, 0.9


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
    stored = [old for old in book.unclaimed() if old.status == "finished"]
    if not games or not stored:
        return {}
    matches = dict(_in_runs(games, stored))
    taken = {match.stored.id for match in matches.values()}
    waiting, lone = defaultdict[Hashable, list[Record]](list), dict[int, Record]()
    for old in (old for old in stored if old.id not in taken):
        waiting[old.day, _key(old)].append(old)
    rest = {n: game for n, game in games.items() if n not in matches}
    for n, game in rest.items():
        alike = waiting.get((game.day, _key(game)), [])
        fitting = (old for old in alike[:20] if _may_be(game, old) and _has_its_names(game, old))
        if twin := next((o for o in fitting if is_telling(o) or have_one_pad(o, game)), None):
            lone[n] = twin
            alike.remove(twin)

    is_all_known = len(lone) == len(rest) and (file_size > 1 or len(stored[0].players) > 1)
    rivals, own = (Counter(map(_kind, each)) for each in (stored, rest.values()))
    sizes, matched_alone = (
        Counter(imports.values()),
        Counter(imports.get(o.id) for o in lone.values()),
    )
    known = Counter(imports.get(game_id) for game_id in taken | book.claimed_ids())
    for n, old in lone.items():
        sheet, figures = imports.get(old.id), len(old.players)
        # The same sheet in another order has no runs, but nearly all of it is in the file.
        by_chance = 1 - exp(-2 * expected_by_chance(figures, own[_kind(old)]))
        is_whole = sheet and known[sheet] + matched_alone[sheet] >= _NEARLY_ALL * sizes[sheet]
        is_no_chance = by_chance ** matched_alone[sheet] < UNLIKELY / 2 or known[sheet] > 1
        is_sure = (is_whole and is_no_chance) or (is_all_known and file_size > len(lone))
        is_rare = expected_by_chance(figures, rivals[_kind(old)] * own[_kind(old)]) < _WORTH_ASKING
        if is_sure or is_rare or is_all_known:
            matches[n] = Match(old, bool(is_sure) and have_one_pad(old, games[n]))
    return matches


def _in_runs(games: Mapping[int, Record], stored: list[Record]) -> Iterator[tuple[int, Match]]:
    """A run is told by its totals alone. Where its dates or names have changed, it is not sure."""
    positions, taken = [*games], set[str]()
    for start, old_start, length in runs_in([*map(_key, games.values())], [*map(_key, stored)]):
        pairs = zip(
            positions[start : start + length], stored[old_start : old_start + length], strict=True
        )
        run = {n: old for n, old in pairs if old.id not in taken and _may_be(games[n], old)}
        figures = sum(
            len(o.players) + (bool(o.day) and o.day == games[n].day) for n, o in run.items()
        )
        if len(run) > 1 and expected_by_chance(figures, len(games) * len(stored)) < UNLIKELY:
            taken.update(old.id for old in run.values())
            for n, old in run.items():
                yield n, Match(old, old.day == games[n].day and _has_its_names(games[n], old))


def _key(game: Record) -> tuple[int, ...]:
    return (*sorted(player.total for player in game.players),)


def _kind(game: Record) -> tuple[str | None, int]:
    return game.day, len(game.players)


def _may_be(game: Record, old: Record) -> bool:
    """Cards that differ are different games, and so are two with moves."""
    have_cards = all(player.points for player in (*game.players, *old.players))
    return not have_cards and not (old.dice and game.dice)


def _has_its_names(game: Record, old: Record) -> bool:
    return _totals(game) in map(_totals, (old, *other_forms(old, with_versions=False)))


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
