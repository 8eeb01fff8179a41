"""The schema, as numbered steps. `PRAGMA user_version` counts the steps a database has taken.

A released step is never edited: add another.
"""

from fivedice.store.upgrades.origins import RECORD_ORIGINS
from fivedice.store.upgrades.players import GIVE_PLAYERS_ROWS
from fivedice.store.upgrades.runner import Step
from fivedice.store.upgrades.yahtzees import count_yahtzees_again

MIGRATIONS: tuple[Step, ...] = (
    (
        """CREATE TABLE imports (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            file TEXT NOT NULL,
            at TEXT NOT NULL,
            status TEXT NOT NULL CHECK (status IN ('staging', 'done', 'withdrawn'))
        )""",
        """CREATE TABLE games (
            id TEXT PRIMARY KEY,
            rules TEXT NOT NULL,
            dice TEXT NOT NULL CHECK (dice IN ('real', 'virtual', 'sheet')),
            coach TEXT NOT NULL,
            seed TEXT NOT NULL,
            seed_hash TEXT NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0,
            day TEXT,
            started TEXT NOT NULL,
            rematch TEXT REFERENCES games (id) ON DELETE SET NULL,
            import INTEGER REFERENCES imports (id),
            updated TEXT NOT NULL,
            status TEXT NOT NULL CHECK (status IN ('playing', 'finished', 'abandoned')),
            round INTEGER NOT NULL,
            ranked INTEGER NOT NULL,
            with_bots INTEGER NOT NULL,
            with_hints INTEGER NOT NULL,
            reviewed INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX games_by_status ON games (status, updated) WHERE dice != 'sheet'",
        "CREATE INDEX games_by_start ON games (started)",
        "CREATE INDEX games_by_day ON games (day, started, id)",
        "CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL",
        "CREATE INDEX games_by_import ON games (import) WHERE import IS NOT NULL",
        "CREATE INDEX games_to_review ON games (status) WHERE dice = 'virtual' AND NOT reviewed",
        """CREATE VIEW shown_games AS SELECT * FROM games
            WHERE import IS NULL OR +import IN (SELECT id FROM imports WHERE status = 'done')""",
        """CREATE TABLE seats (
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            name TEXT NOT NULL,
            player TEXT NOT NULL,
            first_name TEXT,
            bot TEXT,
            total INTEGER NOT NULL,
            rank INTEGER,
            hints INTEGER NOT NULL,
            boxes TEXT,
            yahtzee_bonus INTEGER NOT NULL,
            upper_subtotal INTEGER,
            yahtzees INTEGER,
            luck REAL,
            lost REAL,
            holder TEXT,
            handover TEXT,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE INDEX seats_by_player ON seats (player, name)",
        "CREATE TABLE former_names (player TEXT PRIMARY KEY, name TEXT NOT NULL)",
        "CREATE INDEX seats_by_handover ON seats (handover) WHERE handover IS NOT NULL",
        """CREATE TABLE passes (
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            holder TEXT NOT NULL,
            role TEXT NOT NULL CHECK (role IN ('creator', 'guest')),
            PRIMARY KEY (game, holder)
        ) WITHOUT ROWID""",
        "CREATE INDEX passes_by_holder ON passes (holder)",
        """CREATE TABLE invitations (
            game TEXT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
            key TEXT NOT NULL UNIQUE,
            code TEXT NOT NULL UNIQUE
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "INSERT INTO settings VALUES ('house_id', lower(hex(randomblob(4))))",
        """CREATE TABLE facts (
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            version INTEGER NOT NULL,
            move_id TEXT,
            at TEXT NOT NULL,
            fact TEXT NOT NULL,
            PRIMARY KEY (game, version),
            UNIQUE (game, move_id)
        ) WITHOUT ROWID""",
    ),
    (
        "ALTER TABLE games ADD COLUMN request TEXT",
        "CREATE UNIQUE INDEX games_by_request ON games (request) WHERE request IS NOT NULL",
        "ALTER TABLE imports ADD COLUMN request TEXT",
        """ALTER TABLE passes ADD COLUMN standing TEXT NOT NULL DEFAULT 'welcome'
            CHECK (standing IN ('welcome', 'unseated', 'removed'))""",
        "ALTER TABLE passes ADD COLUMN joined TEXT",
        "ALTER TABLE seats ADD COLUMN handover_used INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE former_house_keys (digest TEXT PRIMARY KEY) WITHOUT ROWID",
    ),
    (
        """CREATE TABLE house_rules (
            id TEXT PRIMARY KEY,
            name TEXT,
            offered INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TRIGGER house_rules_played AFTER INSERT ON games WHEN instr(NEW.rules, ':')
            BEGIN INSERT OR IGNORE INTO house_rules (id) VALUES (NEW.rules); END""",
    ),
    (
        "CREATE INDEX games_by_daily_seed ON games (seed) WHERE seed GLOB 'daily:*'",
        "ALTER TABLE seats ADD COLUMN unaided REAL",
        """CREATE TABLE losses (
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            by_kind TEXT NOT NULL,
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        """CREATE TABLE slips (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            card TEXT NOT NULL,
            dice TEXT NOT NULL,
            rolls_left INTEGER NOT NULL,
            played TEXT NOT NULL,
            cost REAL NOT NULL,
            kind TEXT NOT NULL,
            rights INTEGER NOT NULL DEFAULT 0,
            due TEXT,
            UNIQUE (game, seat, card, rolls_left)
        )""",
        """CREATE TABLE answers (
            id TEXT PRIMARY KEY,
            player TEXT NOT NULL,
            is_right INTEGER NOT NULL
        )""",
        "CREATE INDEX answers_by_player ON answers (player, is_right)",
        # Earlier games are reviewed again, for their mistakes.
        "DROP INDEX games_to_review",
        "UPDATE games SET reviewed = 0 WHERE reviewed",
        """CREATE INDEX games_to_review ON games (status, updated)
            WHERE dice = 'virtual' AND NOT reviewed""",
    ),
    (
        """CREATE TABLE members (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE
        )""",
        "ALTER TABLE games ADD COLUMN member INTEGER REFERENCES members (id) ON DELETE SET NULL",
        "CREATE INDEX games_by_member ON games (member) WHERE member IS NOT NULL",
    ),
    (
        "ALTER TABLE passes ADD COLUMN member INTEGER REFERENCES members (id) ON DELETE SET NULL",
        "ALTER TABLE passes ADD COLUMN by_key INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE passes ADD COLUMN loss TEXT",
        "UPDATE passes SET loss = 'removed' WHERE standing = 'removed'",
        # The first device in a member's game is the one that started it.
        """UPDATE passes SET by_key = 1, member = (SELECT member FROM games WHERE id = game)
            WHERE game IN (SELECT id FROM games WHERE member IS NOT NULL)
            AND joined = (SELECT min(joined) FROM passes AS own WHERE own.game = passes.game)""",
        "ALTER TABLE former_house_keys ADD COLUMN loss TEXT NOT NULL DEFAULT 'key_changed'",
        """CREATE TABLE imported_again (
            game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            import INTEGER NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
            PRIMARY KEY (game, import)
        ) WITHOUT ROWID""",
        "CREATE INDEX imported_again_by_import ON imported_again (import)",
        # A game that has been corrected or played on is no longer its import's to take back.
        """UPDATE games SET import = NULL
            WHERE import IN (SELECT id FROM imports WHERE status = 'done') AND dice != 'sheet'
            AND (rematch IS NOT NULL OR updated > (SELECT at FROM imports WHERE id = import))""",
        count_yahtzees_again,
    ),
    RECORD_ORIGINS,
    GIVE_PLAYERS_ROWS,
    (
        "ALTER TABLE players ADD COLUMN renamed_at TEXT",
        "ALTER TABLE games ADD COLUMN earlier TEXT",
        "CREATE TABLE deleted_games (id TEXT PRIMARY KEY) WITHOUT ROWID",
        # The phone app of release 1.1 had no coach for house rules, but marked their games as done.
        """UPDATE games SET reviewed = 0 WHERE reviewed AND instr(rules, ':')
            AND NOT EXISTS (SELECT 1 FROM seats WHERE game = id AND luck IS NOT NULL)""",
    ),
    (
        "ALTER TABLE games ADD COLUMN challenges TEXT",
        "CREATE INDEX games_with_challenges ON games (status) WHERE challenges IS NOT NULL",
        "CREATE INDEX games_by_seed ON games (seed) WHERE dice = 'virtual'",
        """CREATE TABLE link_names (
            key TEXT PRIMARY KEY,
            player INTEGER NOT NULL REFERENCES players (id)
        )""",
    ),
)
