"""Which name each of a file's players gets in the record book."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from fivedice.store.database import Transaction
from fivedice.store.players import chosen_names, spellings_of
from fivedice.store.results import Record, player_key


class Spellings:
    """A player keeps the name that a renaming gave them, or else the commonest spelling.

    The names in `not_former` are known to be no old names, so they stay those names.
    `proven` has old names that a game of both books shows to be someone's, each with the name
    that they have now.
    """

    def __init__(
        self,
        sql: Transaction,
        names: Iterable[str],
        not_former: Iterable[str] = (),
        proven: Iterable[tuple[str, str]] = (),
    ) -> None:
        written: dict[str, Counter[str]] = defaultdict(Counter)
        for name, count in Counter(names).items():
            written[player_key(name)][name] = count
        former, current = chosen_names(sql), {*map(player_key, not_former)}
        self._chosen, self._commonest = dict[str, str](), dict[str, str]()
        for key, in_file in written.items():
            stored, chosen = spellings_of(sql, key), former.get(key)
            # Someone else may have taken a name that was renamed away.
            if chosen and (player_key(chosen) == key or not (stored or key in current)):
                self._chosen[key] = chosen
            counts = stored + in_file
            self._commonest[key] = max(counts, key=lambda name: (counts[name], name in stored))
        self._chosen |= {player_key(old): name for old, name in proven}

    def name_now(self, name: str) -> str:
        return self._chosen.get(player_key(name), name)

    def of(self, game: Record, keep_spelling: bool = False) -> Record:
        """Unchanged if two of its players would become one."""
        written = [player.name for player in game.players]
        spelt = written if keep_spelling else [self._commonest[player_key(n)] for n in written]
        names = [self._chosen.get(player_key(w), s) for w, s in zip(written, spelt, strict=True)]
        if names == written or len({*map(player_key, names)}) < len(names):
            return game
        players = (
            replace(
                p, name=name, written_name=p.written_name or (p.name if keep_spelling else None)
            )
            for p, name in zip(game.players, names, strict=True)
        )
        return replace(game, players=tuple(players))
