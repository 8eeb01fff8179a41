"""A renaming travels with a record book. Where both books have renamed someone, the later wins."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from fivedice.records.exchange.findings import Findings
from fivedice.rules.text.messages import Message
from fivedice.store.database import Transaction
from fivedice.store.players import find_player
from fivedice.store.renaming import Renamed, have_met, renamed_players
from fivedice.store.results import Record, player_key


class Renaming(NamedTuple):
    """The players who have these `names` here become one."""

    names: list[str]
    to: Renamed


def renamings_in(sql: Transaction, found: Findings, stored: Mapping[str, Record]) -> list[Renaming]:
    """Only those that change something here. They are in the order in which they can be made."""
    matching = _Matching(sql, found, stored)
    in_order = sorted(found.extras.renamed, key=_age)
    waiting = [(theirs, [*dict.fromkeys(matching.names_here(theirs))]) for theirs in in_order]
    renamings, given_up = [], set[str]()
    while waiting:
        # Whoever gives a name up goes before whoever takes it.
        free = (each for each in waiting if not _is_awaited(each[0], waiting))
        can_step_aside = (each for each in waiting if matching.spare_name(*each))
        theirs, names = next(chain(free, can_step_aside, waiting))
        waiting.remove((theirs, names))
        if _is_awaited(theirs, waiting) and (spare := matching.spare_name(theirs, names)):
            # They have swapped names, which there too took a third name for a while.
            renamings.append(Renaming(names, Renamed(spare)))
            given_up |= {*map(player_key, names)}
            waiting.append((theirs, [spare]))
            continue
        key = player_key(theirs.name)
        namesake = None if key in given_up else matching.player(theirs.name)
        names = [*dict.fromkeys([*names, namesake] if namesake else names)]
        ours = [own for name in names if (own := matching.renamed.get(player_key(name)))]
        latest = max(theirs, *ours, key=_age) if ours else theirs
        every = (name for each in (*ours, theirs) for name in (each.name, *each.former))
        former = {player_key(name): name for name in every}
        former.pop(player_key(latest.name))
        is_in_use = any(namesake in others for _, others in waiting)
        if is_in_use or have_met(sql, names):
            found.note(
                Message(
                    "In the file, %(old)s is now called %(new)s. Here that is another player, "
                    "so both keep their names.",
                    old=names[0],
                    new=theirs.name,
                )
            )
        elif [latest] != ours or len(names) > 1 or former.keys() - matching.former.keys():
            renamings.append(Renaming(names, latest._replace(former=tuple(former.values()))))
            for name in (name for name in names if name != latest.name):
                given_up.add(player_key(name))
                found.note(Message("%(old)s is now called %(new)s.", old=name, new=latest.name))
    return renamings


def _is_awaited(theirs: Renamed, waiting: list[tuple[Renamed, list[str]]]) -> bool:
    held = (name for other, names in waiting if other != theirs for name in names)
    return player_key(theirs.name) in map(player_key, held)


def _age(renamed: Renamed) -> tuple[str, int, str]:
    """Both books must come to the same order, even where the time is not known."""
    return renamed.at or "", len(renamed.former), renamed.name


class _Matching:
    def __init__(self, sql: Transaction, found: Findings, stored: Mapping[str, Record]) -> None:
        self._sql = sql
        here = renamed_players(sql)
        self.renamed = {player_key(each.name): each for each in here}
        self.former = {player_key(name): each.name for each in here for name in each.former}
        self._in_file = {player_key(p.name) for game in found.games for p in game.players}
        self._same_seat = {
            (player_key(ours.name), player_key(theirs.name))
            for game in found.games
            if (own := stored.get(game.id))
            for ours, theirs in zip(own.players, game.players, strict=False)
        }
        self._seated = {ours for ours, _ in self._same_seat}

    def player(self, name: str) -> str | None:
        renamed = self.renamed.get(player_key(name))
        return renamed.name if renamed else find_player(self._sql, name)

    def spare_name(self, theirs: Renamed, names: list[str]) -> str | None:
        """One of their former names that nobody has here, unless they have already moved to it."""
        if len(names) != 1 or not self.player(names[0]):
            return None
        return next((name for name in theirs.former if not self.player(name)), None)

    def names_here(self, theirs: Renamed) -> Iterator[str]:
        """An old name may have passed to someone else. A seat in a common game settles it."""
        has_namesake = self.player(theirs.name) is not None
        key = player_key(theirs.name)
        for name in (*theirs.former, theirs.name):
            renamed_away = self.former.get(player_key(name))
            for own in filter(None, (renamed_away, self.player(name))):
                if (player_key(own), key) in self._same_seat:
                    yield own
                elif player_key(own) not in self._in_file | self._seated:
                    is_newcomer = renamed_away and own != renamed_away
                    if not (is_newcomer or (renamed_away and has_namesake)):
                        self._seated.add(player_key(own))  # The earliest renaming has them.
                        yield own
