"""Games that were imported before, and that a sheet now has with a correction."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from fivedice.records.exchange.duplicates import Book
from fivedice.store.results import Record, player_key


def find_corrections(
    book: Book, imports: Mapping[str, int], newcomers: Sequence[Record], is_whole: bool
) -> dict[int, Record]:
    """By a newcomer's position, the stored game that it seems to correct.

    That is one which nothing in the file has matched. It may differ more if a third of its import
    is in this file, and if all of the file's games were read (`is_whole`).
    """
    known, sizes = Counter(map(imports.get, book.claimed_ids())), Counter(imports.values())
    same_sheet = {each for each in sizes if is_whole and 3 * known[each] >= sizes[each]}
    candidates: dict[Hashable, list[Record]] = defaultdict(list)
    for old in (old for old in book.unclaimed() if old.dice is None):
        for likeness in _likenesses(old, imports.get(old.id) in same_sheet):
            candidates[old.rules, likeness].append(old)
    found, taken = {}, set[str]()
    # The closer likenesses go first, so that a new game cannot take a corrected one's place.
    for is_loose in (False, True) if candidates else ():
        for position, new in (each for each in enumerate(newcomers) if each[1].dice is None):
            keys = ((new.rules, likeness) for likeness in _likenesses(new, is_loose))
            alike = (old for key in keys for old in candidates.get(key, ()))
            match = next((old for old in alike if old.id not in taken), None)
            if match and position not in found:
                found[position] = match
                taken.add(match.id)
    return found


def corrected(old: Record, new: Record) -> Record:
    """A player keeps their boxes if the correction has just the same total for them."""
    cards = {(player_key(player.name), player.total): player for player in old.players}
    players = (
        player if player.points else cards.get((player_key(player.name), player.total), player)
        for player in new.players
    )
    return replace(new, id=old.id, players=tuple(players), earlier=old.versions)


def _likenesses(game: Record, is_loose: bool) -> Iterator[Hashable]:
    totals = {player_key(player.name): player.total for player in game.players}
    names = frozenset(totals)
    if game.day or is_loose:  # Another score.
        yield from ((game.day, names, total) for total in totals.items())
    if game.day and (is_loose or len(totals) > 1):  # Another name.
        yield game.day, *sorted(totals.values())
    if is_loose:  # Another date.
        yield frozenset(totals.items())
    if is_loose and game.day:  # Other scores, or a player more or less.
        yield game.day, names
        yield from ((game.day, total) for total in totals.items())
