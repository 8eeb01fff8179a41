"""The house key, invitations, and who holds which game and seat.

A holder is the SHA-256 of a device's token, so the database cannot give a token away. The house
key and invitations are stored as they are, because they have to be shown again.
"""

from dataclasses import dataclass

from fivedice.store.database import Database


@dataclass(frozen=True)
class Invitation:
    key: str
    code: str


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def house_key(self) -> str | None:
        row = self._one("SELECT value FROM settings WHERE name = 'house_key'")
        return row[0] if row else None

    def house_id(self) -> str:
        """No secret. It tells this database from others."""
        return "".join(self._one("SELECT value FROM settings WHERE name = 'house_id'") or ())

    def set_house_key(self, key: str, trusted: str | None) -> None:
        """Creators got their role through the old key, so all but the trusted one become guests."""
        with self._database.writing():
            self._write("INSERT OR REPLACE INTO settings VALUES ('house_key', ?)", key)
            self._write("UPDATE passes SET role = 'guest' WHERE holder IS NOT ?", trusted)

    def invitation(self, game_id: str) -> Invitation | None:
        row = self._one("SELECT key, code FROM invitations WHERE game = ?", game_id)
        return Invitation(*row) if row else None

    def offer_invitation(self, game_id: str, invitation: Invitation) -> None:
        """Does nothing if the game has one already, or the code is taken."""
        insert = "INSERT OR IGNORE INTO invitations VALUES (?, ?, ?)"
        self._write(insert, game_id, invitation.key, invitation.code)

    def game_by_invitation(self, key: str) -> str | None:
        row = self._one("SELECT game FROM invitations WHERE key = ?", key)
        return row[0] if row else None

    def game_by_code(self, code: str) -> str | None:
        row = self._one(
            "SELECT game FROM invitations JOIN games ON id = game "
            "WHERE code = ? AND status = 'playing'",
            code,
        )
        return row[0] if row else None

    def knows(self, holder: str) -> bool:
        return self._one("SELECT holder FROM passes WHERE holder = ?", holder) is not None

    def role(self, game_id: str, holder: str) -> str | None:
        row = self._one("SELECT role FROM passes WHERE game = ? AND holder = ?", game_id, holder)
        return row[0] if row else None

    def admit(self, game_id: str, holder: str, role: str) -> None:
        """A creator who follows the guests' link stays the creator."""
        clash = "REPLACE" if role == "creator" else "IGNORE"
        self._write(f"INSERT OR {clash} INTO passes VALUES (?, ?, ?)", game_id, holder, role)

    def admit_all(self, from_game: str, to_game: str) -> None:
        insert = "INSERT INTO passes SELECT ?, holder, role FROM passes WHERE game = ?"
        self._write(insert, to_game, from_game)

    def set_holder(self, game_id: str, seat: int, holder: str | None) -> None:
        """A device holds one seat at most, so this frees any other that it had."""
        with self._database.writing():
            free = "UPDATE seats SET holder = NULL WHERE game = ? AND holder = ?"
            self._write(free, game_id, holder)
            take = "UPDATE seats SET holder = ?, handover = NULL WHERE game = ? AND seat = ?"
            self._write(take, holder, game_id, seat)
            self._write("UPDATE games SET revision = revision + 1 WHERE id = ?", game_id)

    def set_handover(self, game_id: str, seat: int, digest: str) -> None:
        self._write(
            "UPDATE seats SET handover = ? WHERE game = ? AND seat = ?", digest, game_id, seat
        )

    def seat_by_handover(self, digest: str) -> tuple[str, int] | None:
        row = self._one("SELECT game, seat FROM seats WHERE handover = ?", digest)
        return (row[0], int(row[1])) if row else None

    def _one(self, query: str, *values: object) -> tuple[str, ...] | None:
        with self._database.reading() as sql:
            row = sql.execute(query, values).fetchone()
        return tuple(row) if row else None

    def _write(self, statement: str, *values: object) -> None:
        with self._database.writing() as sql:
            sql.execute(statement, values)
