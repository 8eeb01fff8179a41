"""Lists of games and names, read without replaying any game."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from fivedice.rules.text.names import name_key
from fivedice.store.database import Database

_GAMES_SEARCHED_FOR_NAMES = 100
# A friend who sent their own game does not play on this device.
_NOT_A_FRIENDS = "(origin != 'link' OR ranked > 1)"


@dataclass(frozen=True)
class Standing:
    name: str
    total: int
    rank: int | None
    hints: int
    bot: str | None
    boxes: str | None
    holder: str | None

    @property
    def turns_played(self) -> int:
        return sum(points is not None for points in json.loads(self.boxes or "[]"))


@dataclass(frozen=True)
class Listing:
    """`daily` is a daily game's day. `is_own` says that whoever asked for the list runs it."""

    id: str
    rules: str
    origin: str
    dice: str
    coach: str
    status: str
    round: int
    updated: str
    ended: str | None
    rematch: str | None
    daily: str | None
    is_own: bool
    public_seed: bool
    challenges: list[str]
    players: tuple[Standing, ...]

    @property
    def last_played(self) -> str:
        return _last_played(vars(self))

    @property
    def staying(self) -> list[Standing]:
        return [player for player in self.players if player.rank]

    @property
    def to_play(self) -> Standing:
        """The first who has yet to score in this round."""
        return min(self.staying, key=lambda player: player.turns_played)

    def has_seated(self, holder: str | None) -> bool:
        return holder is not None and any(player.holder == holder for player in self.players)

    def is_turn_of(self, holder: str | None) -> bool:
        """Only a game on several devices waits for one of them."""
        player = self.to_play
        if self.status != "playing" or player.bot:
            return False
        if player.holder:
            return player.holder == holder
        return self.is_own and any(each.holder not in (None, holder) for each in self.staying)


def _last_played(game: Mapping[str, Any]) -> str:
    """Correcting a game that is over is not playing it."""
    return str(game["updated" if game["status"] == "playing" else "ended"])


def list_games(
    database: Database,
    statuses: Sequence[str],
    limit: int = -1,
    *,
    holder: str | None = None,
    member: int | None = None,
    of_everyone: bool = True,
) -> list[Listing]:
    """Games with moves, in any of these states, latest first.

    Unless it is `of_everyone`, only those that the device has joined or the member has started.
    """
    joined = "SELECT game FROM passes WHERE holder = :holder AND standing != 'removed'"
    created = f"{joined} AND role = 'creator' AND loss IS NOT 'key_changed'"
    started = "SELECT id FROM games WHERE member = :member"
    own = "" if of_everyone else f"AND id IN ({joined} UNION {started})"
    with database.reading() as sql:
        rows = [
            row
            for status in statuses
            for row in sql.execute(
                "SELECT id, rules, origin, dice, coach, status, round, updated, rematch, daily, "
                "ended, public_seed, challenges, "
                f"id IN ({created} UNION {started}) AS is_own FROM shown_games "
                f"WHERE status = :status AND dice IS NOT NULL AND {_NOT_A_FRIENDS} {own} "
                f"ORDER BY {'updated' if status == 'playing' else 'ended'} DESC LIMIT :limit",
                {"status": status, "holder": holder, "member": member, "limit": limit},
            )
        ]
        rows.sort(key=_last_played, reverse=True)
        query = (
            "SELECT name, total, rank, hints, bot, boxes, holder FROM named_seats "
            "WHERE game = ? ORDER BY seat"
        )
        return [
            Listing(
                **{**row, "challenges": json.loads(row["challenges"] or "[]")},
                players=tuple(Standing(*seat) for seat in sql.execute(query, (row["id"],))),
            )
            for row in (rows if limit < 0 else rows[:limit])
        ]


def recent_names(database: Database, limit: int) -> list[str]:
    """The people who played lately, each once, starting with the latest table in seat order."""
    with database.reading() as sql:
        rows = sql.execute(
            f"SELECT name FROM (SELECT id, started FROM shown_games WHERE {_NOT_A_FRIENDS} "
            "ORDER BY started DESC LIMIT ?) "
            "JOIN named_seats ON game = id WHERE bot IS NULL ORDER BY started DESC, seat",
            (_GAMES_SEARCHED_FOR_NAMES,),
        ).fetchall()
    names: dict[str, str] = {}
    for (name,) in rows:
        names.setdefault(name_key(name), name)
    return list(names.values())[:limit]


def games_with_bots(database: Database) -> list[str]:
    """The ids of the unfinished ones."""
    with database.reading() as sql:
        rows = sql.execute(
            "SELECT DISTINCT id FROM shown_games JOIN seats ON game = id "
            "WHERE status = 'playing' AND dice IS NOT NULL AND bot IS NOT NULL"
        )
        return [game_id for (game_id,) in rows]
