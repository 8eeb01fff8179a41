"""Which name each of a file's players gets in the record book."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from fivedice.store.database import Transaction
from fivedice.store.players import chosen_names, spellings_of
from fivedice.store.results import Record, player_key


class Spellings:
    """A player keeps the name that a renaming gave them, or else the commonest spelling.

    A name that was `typed_now` is no old name, so it stays that name.
    """

    def __init__(self, sql: Transaction, games: Iterable[Record], typed_now: bool = False) -> None:
        written: dict[str, Counter[str]] = defaultdict(Counter)
        for name, count in Counter(p.name for game in games for p in game.players).items():
            written[player_key(name)][name] = count
        former, self._names = chosen_names(sql), dict[str, str]()
        for key, in_file in written.items():
            stored, chosen = spellings_of(sql, key), former.get(key)
            # Someone else may have taken a name that was renamed away.
            if chosen and (player_key(chosen) == key or not (stored or typed_now)):
                self._names[key] = chosen
            else:
                counts = stored + in_file
                self._names[key] = max(counts, key=lambda name: (counts[name], name in stored))

    def of(self, game: Record) -> Record:
        """Unchanged if two of its players would become one."""
        names = [self._names[player_key(player.name)] for player in game.players]
        are_distinct = len({*map(player_key, names)}) == len(names)
        if not are_distinct or names == [player.name for player in game.players]:
            return game
        players = (replace(p, name=name) for p, name in zip(game.players, names, strict=True))
        return replace(game, players=tuple(players))
