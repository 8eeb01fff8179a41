"""The house key, invitations, and who holds which game and seat.

A holder is the SHA-256 of a device's token, so the database cannot give a token away. The house
key and invitations are stored as they are, because they have to be shown again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from fivedice.store.database import Database
from fivedice.store.results import now

_PASS = "holder, role, standing, joined, by_key, member, loss"

# Why a device or a key can do less than it could.
Loss = Literal["key_changed", "member_removed", "handed_over", "removed"]


@dataclass(frozen=True)
class Invitation:
    key: str
    code: str


@dataclass(frozen=True)
class Pass:
    """A device's place in a game. `standing` is "welcome", "unseated" or "removed".

    `by_key` says that it came in showing a key, and `member` whose, unless it was the house's.
    A creator's role is suspended while the `loss` is "key_changed".
    """

    holder: str
    role: str
    standing: str
    joined: str | None
    by_key: bool
    member: int | None
    loss: Loss | None

    def runs(self, starter: int | None) -> bool:
        """Whether the device runs a game that this member started, as far as its pass tells."""
        is_starters = starter is not None and self.member == starter
        return (self.role == "creator" or is_starters) and self.loss in (None, "handed_over")


@dataclass(frozen=True)
class Handover:
    game: str
    seat: int
    used: bool


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def house_key(self) -> str | None:
        return self._setting("house_key")

    def house_id(self) -> str:
        """No secret. It tells this database from others."""
        return self._setting("house_id") or ""

    def house_key_request(self) -> str | None:
        """The digest of the request that made the present key, if it can be repeated."""
        return self._setting("house_key_request")

    def loss_of_key(self, digest: str) -> Loss | None:
        """None unless it was once the house key, or a member's."""
        row = self._one("SELECT loss FROM former_house_keys WHERE digest = ?", digest)
        return row[0] if row else None

    def restored(self) -> str | None:
        """In a restored backup: "keys to replace", and then what to tell the owner of them."""
        return self._setting("restored")

    def set_restored(self, keys: Literal["new keys", ""]) -> None:
        self._write("REPLACE INTO settings VALUES ('restored', ?)", keys)

    def set_house_key(self, key: str, request: str | None = None) -> None:
        with self._database.writing():
            self._write("INSERT OR REPLACE INTO settings VALUES ('house_key', ?)", key)
            self._write("REPLACE INTO settings VALUES ('house_key_request', ?)", request or "")

    def retire_key(self, digest: str, loss: Loss) -> None:
        self._write("INSERT OR IGNORE INTO former_house_keys VALUES (?, ?)", digest, loss)

    def end_what_keys_gave(self, trusted: str | None) -> None:
        """To every device but the trusted one, and every link and code that a key could read."""
        with self._database.writing():
            self._write(
                "UPDATE passes SET loss = 'key_changed', by_key = 1 WHERE holder IS NOT ? "
                "AND (by_key OR role = 'creator') AND standing != 'removed'",
                trusted,
            )
            self._write(
                "UPDATE seats SET handover = NULL WHERE handover IS NOT NULL AND NOT handover_used"
            )
            self._write("DELETE FROM invitations")
            self.revise_all()

    def give_games_back(self, holder: str, to_the_house: bool) -> bool:
        """To a device that has shown its new key. A member's gives back no creator's role."""
        theirs = "holder = ? AND loss = 'key_changed' AND (role = 'guest' OR ?)"
        if not self._one(f"SELECT 1 FROM passes WHERE {theirs}", holder, to_the_house):
            return False
        with self._database.writing():
            revise = "UPDATE games SET revision = revision + 1 WHERE id IN"
            self._write(f"{revise} (SELECT game FROM passes WHERE {theirs})", holder, to_the_house)
            self._write(f"UPDATE passes SET loss = NULL WHERE {theirs}", holder, to_the_house)
        return True

    def has_lost_a_device(self, game_id: str) -> bool:
        query = "SELECT 1 FROM passes WHERE game = ? AND loss != 'handed_over'"
        return self._one(query, game_id) is not None

    def revise_all(self) -> None:
        """A new revision makes every open stream show its credentials again."""
        self._write("UPDATE games SET revision = revision + 1 WHERE dice IS NOT NULL")

    def invitation(self, game_id: str) -> Invitation | None:
        row = self._one("SELECT key, code FROM invitations WHERE game = ?", game_id)
        return Invitation(*row) if row else None

    def offer_invitation(self, game_id: str, invitation: Invitation) -> None:
        """Does nothing if the game has one already, or the code is taken."""
        insert = "INSERT OR IGNORE INTO invitations VALUES (?, ?, ?)"
        self._write(insert, game_id, invitation.key, invitation.code)

    def withdraw_invitations(self, game_ids: Sequence[str]) -> None:
        with self._database.writing():
            for game_id in game_ids:
                self._write("DELETE FROM invitations WHERE game = ?", game_id)
                self._revise(game_id)

    def withdraw_handovers(self, game_id: str) -> None:
        self._write(
            "UPDATE seats SET handover = NULL WHERE game = ? AND NOT handover_used", game_id
        )

    def game_by_invitation(self, key: str) -> str | None:
        row = self._one("SELECT game FROM invitations WHERE key = ?", key)
        return row[0] if row else None

    def game_by_code(self, code: str) -> str | None:
        row = self._one("SELECT game FROM invitations WHERE code = ?", code)
        return row[0] if row else None

    def knows(self, holder: str) -> bool:
        return self._one("SELECT holder FROM passes WHERE holder = ?", holder) is not None

    def is_in_a_game(self, holder: str) -> bool:
        query = "SELECT holder FROM passes WHERE holder = ? AND standing != 'removed'"
        return self._one(query, holder) is not None

    def pass_of(self, game_id: str, holder: str) -> Pass | None:
        row = self._one(
            f"SELECT {_PASS} FROM passes WHERE game = ? AND holder = ?", game_id, holder
        )
        return Pass(*row) if row else None

    def passes(self, game_id: str) -> list[Pass]:
        """Of the devices that are in the game, in the order in which they joined."""
        query = (
            f"SELECT {_PASS} FROM passes WHERE game = ? AND standing != 'removed' ORDER BY joined"
        )
        with self._database.reading() as sql:
            return [Pass(*row) for row in sql.execute(query, (game_id,))]

    def admit(self, game_id: str, holder: str, role: str, by_key: bool, member: int | None) -> None:
        """A creator who follows the guests' link stays the creator, and the unseated stay so."""
        self._write(
            "INSERT INTO passes (game, holder, role, joined, by_key, member) "
            "VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET role = iif(excluded.role = 'creator', 'creator', role), "
            "standing = iif(standing = 'removed', 'welcome', standing), "
            "by_key = excluded.by_key, member = coalesce(excluded.member, member), "
            "loss = iif(loss = 'removed' OR excluded.role = 'creator', NULL, loss)",
            *(game_id, holder, role, now(), by_key, member),
        )

    def admit_all(self, from_game: str, to_game: str) -> None:
        insert = f"INSERT INTO passes (game, {_PASS}) SELECT ?, {_PASS} FROM passes WHERE game = ?"
        self._write(insert, to_game, from_game)

    def unseat(self, game_id: str, holder: str, loss: Loss | None = None) -> None:
        """The device needs a hand-over link to sit again. An earlier, greater loss stands."""
        self._write(
            "UPDATE passes SET standing = 'unseated', loss = coalesce(loss, ?) "
            "WHERE game = ? AND holder = ?",
            *(loss, game_id, holder),
        )

    def welcome(self, game_id: str, holder: str) -> None:
        self._write(
            "UPDATE passes SET standing = 'welcome', loss = nullif(loss, 'handed_over') "
            "WHERE game = ? AND holder = ?",
            *(game_id, holder),
        )

    def note_member_removed(self, game_id: str, member: int) -> None:
        update = "UPDATE passes SET loss = 'member_removed' WHERE game = ? AND member = ?"
        self._write(update, game_id, member)

    def remove(self, game_id: str, holder: str) -> None:
        """The pass stays, so that the device can be told why it is shut out."""
        with self._database.writing():
            self._write(
                "UPDATE passes SET standing = 'removed', role = 'guest', loss = 'removed' "
                "WHERE game = ? AND holder = ?",
                *(game_id, holder),
            )
            self._free_seat_of(game_id, holder)
            self._revise(game_id)

    def set_holder(self, game_id: str, seat: int, holder: str | None) -> None:
        """A device holds one seat at most, so this frees any other that it had."""
        with self._database.writing():
            self._free_seat_of(game_id, holder)
            take = "UPDATE seats SET holder = ?, handover = NULL WHERE game = ? AND seat = ?"
            self._write(take, holder, game_id, seat)
            self._revise(game_id)

    def holders(self, game_id: str) -> list[tuple[str, str | None]]:
        """The key of each player's name, and who holds their seat."""
        query = "SELECT key, holder FROM named_seats WHERE game = ?"
        with self._database.reading() as sql:
            return [(player, holder) for player, holder in sql.execute(query, (game_id,))]

    def seats_without_a_phone(self, game_id: str) -> dict[str, int]:
        """Those of the people who are still playing, by the key of their name."""
        query = (
            "SELECT key, seat FROM named_seats JOIN games ON id = game WHERE game = ? "
            "AND status = 'playing' AND holder IS NULL AND bot IS NULL AND rank IS NOT NULL"
        )
        with self._database.reading() as sql:
            return dict(map(tuple, sql.execute(query, (game_id,))))

    def set_handover(self, handover: Handover, digest: str) -> None:
        update = "UPDATE seats SET handover = ?, handover_used = ? WHERE game = ? AND seat = ?"
        self._write(update, digest, handover.used, handover.game, handover.seat)

    def handover_by_link(self, digest: str) -> Handover | None:
        return self._handover("handover = ?", digest)

    def handover_of_seat(self, game_id: str, seat: int) -> Handover | None:
        return self._handover("game = ? AND seat = ? AND handover IS NOT NULL", game_id, seat)

    def _handover(self, condition: str, *values: object) -> Handover | None:
        row = self._one(f"SELECT game, seat, handover_used FROM seats WHERE {condition}", *values)
        return Handover(row[0], int(row[1]), bool(row[2])) if row else None

    def _free_seat_of(self, game_id: str, holder: str | None) -> None:
        self._write("UPDATE seats SET holder = NULL WHERE game = ? AND holder = ?", game_id, holder)

    def _revise(self, game_id: str) -> None:
        self._write("UPDATE games SET revision = revision + 1 WHERE id = ?", game_id)

    def _setting(self, name: str) -> str | None:
        row = self._one("SELECT value FROM settings WHERE name = ?", name)
        return row[0] if row else None

    def _one(self, query: str, *values: object) -> tuple[Any, ...] | None:
        with self._database.reading() as sql:
            row = sql.execute(query, values).fetchone()
        return tuple(row) if row else None

    def _write(self, statement: str, *values: object) -> None:
        with self._database.writing() as sql:
            sql.execute(statement, values)
