"""Games that were imported before, and that a sheet now has with a correction."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from fivedice.records.duplicates import Book
from fivedice.store.results import FROM_SPREADSHEET, Record, player_key


def find_corrections(
    book: Book, imports: Mapping[str, int], newcomers: Sequence[Record]
) -> dict[int, Record]:
    """By a newcomer's position, the stored game that it seems to correct.

    That is one which nothing in the file has matched, and which differs in just one of the date,
    the names and the scores. Unless its import has other games in this file, it must have the same
    date and players, and one of the same totals.
    """
    same_sheet = {imports[game_id] for game_id in book.claimed_ids() & imports.keys()}
    candidates: dict[Hashable, list[Record]] = defaultdict(list)
    for old in book.unclaimed():
        if old.dice == FROM_SPREADSHEET:
            for likeness in _likenesses(old, imports.get(old.id) in same_sheet):
                candidates[likeness].append(old)
    found, taken = {}, set[str]()
    # The closer likenesses go first, so that a new game cannot take a corrected one's place.
    for is_loose in (False, True) if candidates else ():
        for position, new in enumerate(newcomers):
            alike = (old for each in _likenesses(new, is_loose) for old in candidates.get(each, ()))
            match = next((old for old in alike if old.id not in taken), None)
            if match and position not in found:
                found[position] = match
                taken.add(match.id)
    return found


def _likenesses(game: Record, is_loose: bool) -> Iterator[Hashable]:
    totals = {player_key(player.name): player.total for player in game.players}
    names = frozenset(totals)
    if game.day:
        yield from ((game.day, names, total) for total in totals.items())
    if is_loose:
        yield frozenset(totals.items())
        yield from ((game.day, names, total) for total in totals.items() if not game.day)
        yield from [(game.day, names), (game.day, *sorted(totals.values()))] * bool(game.day)
