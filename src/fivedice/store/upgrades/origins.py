"""The upgrade from release 1.1, which guessed where a game came from and when it ended."""

import sqlite3
from contextlib import suppress

from fivedice.rules import Player
from fivedice.rules.play.replay import replay_to_the_end
from fivedice.store.encoding import decode_fact

_MENDS = " OR ".join(
    f"""instr(fact, '"type":"{kind}"')""" for kind in ("undone", "erased", "restored", "corrected")
)


def _find_first_ends(sql: sqlite3.Connection) -> None:
    """Only a game that was mended can have ended before its last move."""
    games = sql.execute(
        "SELECT id, dice, rules, coach FROM games "
        f"WHERE id IN (SELECT game FROM facts WHERE {_MENDS})"
    )
    for game_id, *settings in games.fetchall():
        seats = sql.execute("SELECT name, bot FROM seats WHERE game = ? ORDER BY seat", (game_id,))
        query = "SELECT at, fact FROM facts WHERE game = ? ORDER BY version"
        moves = sql.execute(query, (game_id,)).fetchall()
        with suppress(AttributeError, LookupError, TypeError, ValueError):  # It is damaged.
            players, facts = [Player(*seat) for seat in seats], [decode_fact(f) for _, f in moves]
            dice, rules, coach = settings
            if (last := replay_to_the_end(players, dice, rules, coach, facts)[1]) is not None:
                sql.execute("UPDATE games SET ended = ? WHERE id = ?", (moves[last][0], game_id))


_KEPT = (
    "id, rules, coach, seed, seed_hash, revision, day, started, rematch, import, updated, status, "
    "round, ranked, with_bots, with_hints, reviewed, request, member"
)

RECORD_ORIGINS = (
    "DROP VIEW shown_games",
    """CREATE TABLE new_games (
        id TEXT PRIMARY KEY,
        rules TEXT NOT NULL,
        origin TEXT NOT NULL CHECK (origin IN ('played', 'sheet', 'hand', 'link')),
        dice TEXT CHECK (dice IN ('real', 'virtual')),
        coach TEXT NOT NULL,
        seed TEXT NOT NULL,
        seed_hash TEXT NOT NULL,
        public_seed INTEGER NOT NULL,
        daily TEXT,
        revision INTEGER NOT NULL DEFAULT 0,
        day TEXT,
        started TEXT NOT NULL,
        ended TEXT,
        updated TEXT NOT NULL,
        rematch TEXT REFERENCES games (id) ON DELETE SET NULL,
        import INTEGER REFERENCES imports (id),
        status TEXT NOT NULL CHECK (status IN ('playing', 'finished', 'abandoned')),
        round INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        with_bots INTEGER NOT NULL,
        with_hints INTEGER NOT NULL,
        reviewed INTEGER NOT NULL DEFAULT 0,
        request TEXT,
        member INTEGER REFERENCES members (id) ON DELETE SET NULL
    )""",
    # A secret seed has 64 characters. A game added by hand belongs to no import.
    f"""INSERT INTO new_games (origin, dice, public_seed, daily, ended, {_KEPT}) SELECT
        CASE WHEN dice != 'sheet' THEN 'played' WHEN import IS NULL THEN 'hand' ELSE 'sheet' END,
        nullif(dice, 'sheet'),
        dice = 'virtual' AND length(seed) != 64,
        iif(seed GLOB 'daily:*', substr(seed, 7), NULL),
        iif(dice != 'sheet' AND status != 'playing', updated, NULL),
        {_KEPT} FROM games""",
    "DROP TABLE games",
    "ALTER TABLE new_games RENAME TO games",
    "CREATE INDEX games_by_status ON games (status, ended, updated) WHERE dice IS NOT NULL",
    "CREATE INDEX games_by_start ON games (started)",
    "CREATE INDEX games_by_day ON games (day, started, id)",
    "CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL",
    "CREATE INDEX games_by_import ON games (import) WHERE import IS NOT NULL",
    "CREATE UNIQUE INDEX games_by_request ON games (request) WHERE request IS NOT NULL",
    "CREATE INDEX games_by_member ON games (member) WHERE member IS NOT NULL",
    "CREATE INDEX daily_games ON games (daily) WHERE daily IS NOT NULL",
    """CREATE INDEX games_to_review ON games (status, ended)
        WHERE dice = 'virtual' AND NOT reviewed""",
    """CREATE VIEW shown_games AS SELECT * FROM games
        WHERE import IS NULL OR +import IN (SELECT id FROM imports WHERE status = 'done')""",
    """CREATE TRIGGER house_rules_played AFTER INSERT ON games WHEN instr(NEW.rules, ':')
        BEGIN INSERT OR IGNORE INTO house_rules (id) VALUES (NEW.rules); END""",
    _find_first_ends,
)
