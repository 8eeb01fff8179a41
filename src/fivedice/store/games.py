"""Saving games as logs of facts, and folding them back."""

import json
import sqlite3
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from fivedice.rules import Cup, FivediceError, Game, Player, RuleError, rule_set
from fivedice.rules.play.facts import Added, Fact, Mending, Rolled, Shown
from fivedice.rules.play.replay import replay, starters_and_facts
from fivedice.rules.text.messages import Message
from fivedice.rules.text.words import quoted
from fivedice.store.database import Database, StorageError
from fivedice.store.encoding import decode_fact, encode_fact
from fivedice.store.players import forget_unused_players
from fivedice.store.results import Log, Record, now, results_of
from fivedice.store.rows import NewRows, add_seat, update
from fivedice.store.series import Neighbours, Played, neighbours_of, revise_neighbours

_GAMES_KEPT_FOLDED = 2048
_AS_STORED = ("started", "rematch", "seed_hash", "revision", "origin")


class NoSuchGameError(FivediceError):
    def __init__(self, game_id: str) -> None:
        super().__init__(
            "no_such_game",
            Message("There is no game %(id)s. It may have been deleted.", id=quoted(game_id)),
        )


class DamagedGameError(StorageError):
    def __init__(self, game_id: str) -> None:
        super().__init__(
            "damaged_game",
            Message("Game %(id)s cannot be replayed: its saved moves are damaged.", id=game_id),
        )


@dataclass(frozen=True)
class Occasion:
    """What is noted about a game at its start, beyond its settings.

    `day` is the date where it is played, if that may not be this computer's. `daily` is the day
    whose dice it has.
    """

    day: date | None = None
    daily: date | None = None


@dataclass(frozen=True)
class SavedGame:
    """`revision` counts the changes that are not moves, such as seats changing hands.

    `daily` is the day whose dice it has, if it is a daily game. `tried` marks the outcome of a dry
    run, which is not saved. `challenges` has the links that it answers, until it is over.
    """

    id: str
    game: Game
    cup: Cup = field(repr=False)
    started: str
    rematch: str | None
    seed_hash: str
    revision: int
    daily: date | None
    holders: tuple[str | None, ...] = field(repr=False)
    neighbours: Neighbours = field(repr=False)
    origin: str = "played"
    challenges: tuple[str, ...] = field(default=(), repr=False)
    tried: bool = False

    @property
    def series(self) -> tuple[Played, ...]:
        """The games in its chain of rematches that were played to their end, in order."""
        return self.neighbours.around(self.id, self.game)

    @property
    def stays_alone(self) -> bool:
        """Its dice are to be compared with those of other people's games."""
        return self.daily is not None or bool(self.challenges)

    @property
    def revealed_seed(self) -> str | None:
        """Only a virtual game is final at its end. A real one can be reopened for its bots."""
        final = self.game.virtual and self.game.finished and not self.tried
        return str(self.cup.seed) if final else None


class Games:
    """The `games`, `seats` and `facts` tables."""

    def __init__(self, database: Database) -> None:
        self.database = database
        # Facts are only ever added, so a folded game needs just the ones after its version.
        self._folded: OrderedDict[str, tuple[SavedGame, object]] = OrderedDict()

    def add(
        self,
        game_id: str,
        game: Game,
        cup: Cup,
        request: str | None = None,
        occasion: Occasion = Occasion(),
        public_seed: bool = False,
    ) -> None:
        """A `public_seed` is one that its players can know."""
        if rule_set(game.rules.id) != game.rules:
            raise RuleError(
                "unknown_rules",
                "A saved game keeps only the id of its rules, and these differ from what their id "
                'says. Make them with an id such as "yahtzee:upper_bonus=50".',
            )
        today = (occasion.day or datetime.now().astimezone().date()).isoformat()
        daily = occasion.daily.isoformat() if occasion.daily else None
        record = Record(game_id, today, game.rules.id, results_of(game), game.dice_kind, "playing")
        log = Log(game.coach, str(cup.seed), cup.seed_hash, game.round, public_seed=public_seed)
        rows = NewRows()
        rows.add(replace(record, origin="played", daily=daily, log=log))
        with self.database.writing() as sql:
            rows.insert(sql)
            sql.execute("UPDATE games SET request = ? WHERE id = ?", (request, game_id))

    def started_by(self, request: str | None) -> str | None:
        with self.database.reading() as sql:
            row = sql.execute("SELECT id FROM games WHERE request = ?", (request,)).fetchone()
        return row["id"] if row else None

    def load(self, game_id: str) -> SavedGame:
        """The game as committed. Call it before `append` in a transaction, never after."""
        with self.database.reading() as sql:
            row = _row(sql, game_id)
            query = "SELECT holder FROM seats WHERE game = ? ORDER BY seat"
            holders = tuple(holder for (holder,) in sql.execute(query, (game_id,)))
            # A renaming changes a game without a fact, and so does an import that replaces it.
            # A latecomer's fact may have a name that they have given up.
            stamp = (row["revision"], row["import"], len(holders))
            known, its_stamp = self._folded.pop(game_id, (None, None))
            known = known if its_stamp == stamp else None
            game = _fold(sql, row, known.game if known else None)
            neighbours = known.neighbours if known else neighbours_of(sql, game_id)
            stored = {name: row[name] for name in _AS_STORED}
            stored["challenges"] = tuple(json.loads(row["challenges"] or "[]"))
            stored["daily"] = row["daily"] and date.fromisoformat(row["daily"])
            saved = SavedGame(
                game_id, game, Cup(row["seed"]), holders=holders, neighbours=neighbours, **stored
            )
            self._folded[game_id] = saved, stamp
            if len(self._folded) > _GAMES_KEPT_FOLDED:
                self._folded.popitem(last=False)
        return saved

    def as_of(self, game_id: str, version: int) -> Game:
        """It is folded after the reading, so that no move waits for it."""
        with self.database.reading() as sql:
            row = _row(sql, game_id)
            with _damage_named(game_id):
                players, facts = _players(sql, game_id), _facts(sql, game_id)
        with _damage_named(game_id):
            return replay(players, row["dice"], row["rules"], row["coach"], facts, version)

    def facts(self, game_id: str) -> list[Fact]:
        with self.database.reading() as sql:
            return starters_and_facts(_players(sql, game_id), _facts(sql, game_id))[1]

    def versions_of(self, game_id: str, move_ids: Sequence[str]) -> list[int]:
        """The version that each of these moves made. Those that were never made are left out."""
        query = "SELECT version FROM facts WHERE game = ? AND move_id = ?"
        with self.database.reading() as sql:
            return [n for move in set(move_ids) for (n,) in sql.execute(query, (game_id, move))]

    def append(
        self, game_id: str, fact: Fact, after: Game, move_id: str | None, at: str | None = None
    ) -> None:
        """Log a fact, and bring the figures that lists show into line with the game after it."""
        at = at or now()
        with self.database.writing() as sql:
            sql.execute(
                "INSERT INTO facts (game, version, move_id, at, fact) VALUES (?, ?, ?, ?, ?)",
                (game_id, after.version, move_id, at, encode_fact(fact, after.rules)),
            )
            if isinstance(fact, Rolled | Shown):  # Most moves, and they change no figure.
                sql.execute("UPDATE games SET updated = ? WHERE id = ?", (at, game_id))
                return
            make_own(sql, game_id)
            if isinstance(fact, Added):
                add_seat(sql, game_id, after)
            if after.winners or (isinstance(fact, Mending) and _is_finished(sql, game_id)):
                revise_neighbours(sql, game_id)
            update(sql, game_id, after, at)

    def link_rematch(self, game_id: str, rematch_id: str) -> None:
        with self.database.writing() as sql:
            sql.execute(
                "UPDATE games SET rematch = ?, revision = revision + 1 WHERE id = ?",
                (rematch_id, game_id),
            )
            sql.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (rematch_id,))
            make_own(sql, game_id)

    def from_here_on(self, game_id: str) -> list[str]:
        """The game, its rematch, that one's rematch, and so on."""
        return self._walk(game_id, "SELECT rematch FROM games WHERE id = ?")

    def latest(self, game_id: str) -> str:
        query = "SELECT 1 FROM games WHERE id = ? AND status = 'playing'"
        with self.database.reading() as sql:
            games = self.from_here_on(game_id)
            in_play = [each for each in games if sql.execute(query, (each,)).fetchone()]
        return (in_play or games)[-1]

    def chain(self, game_id: str) -> list[str]:
        """All the games that are joined to this one by rematches, from the first on."""
        first = self._walk(game_id, "SELECT id FROM games WHERE rematch = ?")[-1]
        return self.from_here_on(first)

    def _walk(self, game_id: str, next_game: str) -> list[str]:
        games = [game_id]
        with self.database.reading() as sql:
            while (row := sql.execute(next_game, games[-1:]).fetchone()) and row[0]:
                games.append(row[0])
        return games

    def delete(self, game_id: str) -> None:
        with self.database.writing() as sql:
            revise_neighbours(sql, game_id)
            # The game before it now leads to the one after it, so a chain stays whole.
            sql.execute(
                "UPDATE games SET rematch = (SELECT rematch FROM games WHERE id = :id) "
                "WHERE rematch = :id",
                {"id": game_id},
            )
            if not sql.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
                raise NoSuchGameError(game_id)
            sql.execute("INSERT OR IGNORE INTO deleted_games VALUES (?)", (game_id,))
            forget_unused_players(sql)
            self._folded.pop(game_id, None)


def _row(sql: sqlite3.Connection, game_id: str) -> sqlite3.Row:
    row: sqlite3.Row | None = sql.execute(
        "SELECT * FROM shown_games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        raise NoSuchGameError(game_id)
    if row["dice"] is None:
        raise FivediceError(
            "from_sheet", Message("This game was not played in fivedice, so it has no moves.")
        )
    return row


def make_own(sql: sqlite3.Connection, game_id: str) -> None:
    """A game that is corrected or played on is no longer its import's to take back."""
    sql.execute("UPDATE games SET import = NULL WHERE id = ? AND import IS NOT NULL", (game_id,))


def _is_finished(sql: sqlite3.Connection, game_id: str) -> bool:
    query = "SELECT 1 FROM games WHERE id = ? AND status = 'finished'"
    return sql.execute(query, (game_id,)).fetchone() is not None


@contextmanager
def _damage_named(game_id: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DamagedGameError(game_id) from error


def _fold(sql: sqlite3.Connection, row: sqlite3.Row, game: Game | None) -> Game:
    """Apply the facts that `game` has not seen, or without a game, all of them."""
    with _damage_named(row["id"]):
        if game is None:
            players, facts = _players(sql, row["id"]), _facts(sql, row["id"])
            return replay(players, row["dice"], row["rules"], row["coach"], facts)
        for fact in _facts(sql, row["id"], game.version):
            game = game.apply(fact)
    return game


def _players(sql: sqlite3.Connection, game_id: str) -> list[Player]:
    query = "SELECT name, bot FROM named_seats WHERE game = ? ORDER BY seat"
    return [Player(*seat) for seat in sql.execute(query, (game_id,))]


def _facts(sql: sqlite3.Connection, game_id: str, after: int = 0) -> list[Fact]:
    query = "SELECT fact FROM facts WHERE game = ? AND version > ? ORDER BY version"
    return [decode_fact(text) for (text,) in sql.execute(query, (game_id, after)).fetchall()]
