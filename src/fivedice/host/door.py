"""Letting people in: the house key, invitations and seats."""

import re
import secrets
from dataclasses import dataclass

from fivedice.host.access import OWNER, NoKeyError, NotAllowedError, Visitor
from fivedice.host.guesses import Guesses
from fivedice.host.host import Host
from fivedice.host.ids import digest, new_key, typable
from fivedice.rules import RuleError
from fivedice.rules.seat import seat_at
from fivedice.store.games import SavedGame
from fivedice.store.keys import Invitation, Keys

CODE_LENGTH = 6


@dataclass(frozen=True)
class Credentials:
    """What a request showed. A script's one bearer value is tried as both."""

    key: str | None = None
    token: str | None = None


class Door:
    """Unless it is `locked`, everyone who can reach the server counts as its owner."""

    def __init__(self, host: Host, locked: bool) -> None:
        self.locked = locked
        self._host = host
        self._keys = Keys(host.database)
        self._guesses = Guesses()
        self.house_id = self._keys.house_id()

    def house_key(self) -> str:
        if key := self._keys.house_key():
            return key
        with self._host.database.writing():
            return self._keys.house_key() or self.replace_house_key()

    def replace_house_key(self, own_token: str | None = None) -> str:
        key = new_key()
        self._keys.set_house_key(key, digest(own_token) if own_token else None)
        return key

    def is_house(self, shown: Credentials) -> bool:
        if not self.locked:
            return True
        return shown.key is not None and secrets.compare_digest(
            digest(shown.key), digest(self.house_key())
        )

    def check_house(self, shown: Credentials) -> None:
        if not self.is_house(shown):
            raise self._refusal(
                shown, "house_only", "That needs the house key. Ask the owner to show its QR code."
            )

    def visitor(self, game_id: str, shown: Credentials) -> Visitor:
        """Refuses alike whether or not the game exists."""
        if not self.locked:
            return OWNER
        house = self.is_house(shown)
        holder = digest(shown.token) if shown.token else None
        role = self._keys.role(game_id, holder) if holder else None
        if not house and not role:
            raise self._refusal(
                shown,
                "not_invited",
                "To join this game, scan its QR code or type its code. "
                "If you were in it before, it may have been deleted.",
            )
        return Visitor(house, role == "creator", holder if role else None)

    def _refusal(self, shown: Credentials, code: str, message: str) -> Exception:
        if shown.token and self._keys.knows(digest(shown.token)):
            return NotAllowedError(code, message)
        return NoKeyError("no_key", message)

    def admit(self, game_id: str, token: str | None, role: str = "guest") -> str:
        """Give a device a pass. It keeps its token if that is one of ours, or else gets one."""
        if not token or not self._keys.knows(digest(token)):
            token = new_key()
        self._keys.admit(game_id, digest(token), role)
        return token

    def invitation(self, game_id: str) -> Invitation:
        self._host.load(game_id)
        while not (invitation := self._keys.invitation(game_id)):
            self._keys.offer_invitation(game_id, Invitation(new_key(), typable(CODE_LENGTH)))
        return invitation

    def invited_to(self, key: str) -> str:
        if game_id := self._keys.game_by_invitation(key):
            return game_id
        raise NoKeyError("bad_key", "That link does not open any game. Ask for a new one.")

    def game_with_code(self, code: str, address: str) -> str:
        with self._guesses.trying(address):
            if game_id := self._keys.game_by_code(re.sub(r"[\s-]", "", code).lower()):
                return game_id
            raise NoKeyError("bad_code", "No game in play has that code. Check it and try again.")

    def take_seat(self, game_id: str, number: int, token: str | None) -> str:
        """Gives the token of the device that now holds the seat."""
        with self._host.changing(game_id) as saved:
            _check_can_be_held(saved, number)
            token = self.admit(game_id, token)
            if saved.holders[number] not in (None, digest(token)):
                name = saved.game.seats[number].name
                raise NotAllowedError(
                    "seat_taken",
                    f"{name} is on another phone. Whoever started the game can move the seat.",
                )
            self._keys.set_holder(game_id, number, digest(token))
        return token

    def free_seat(self, game_id: str, number: int, visitor: Visitor) -> None:
        with self._host.changing(game_id) as saved:
            seat_at(saved.game.seats, number)
            if visitor.seat_in(saved) != number:
                visitor.check_in_charge("take back someone's seat")
            self._keys.set_holder(game_id, number, None)

    def offer_seat(self, game_id: str, number: int) -> str:
        """A key that moves the seat to the first device to use it."""
        _check_can_be_held(self._host.load(game_id), number)
        key = new_key()
        self._keys.set_handover(game_id, number, digest(key))
        return key

    def accept_seat(self, key: str, token: str | None) -> tuple[str, str]:
        """Gives the game's id and the device's token."""
        with self._host.database.writing():
            found = self._keys.seat_by_handover(digest(key))
            if found is None:
                raise NoKeyError(
                    "bad_key", "That link has been used or replaced. Ask for a new one."
                )
            game_id, number = found
            _check_can_be_held(self._host.load(game_id), number)
            token = self.admit(game_id, token)
            self._keys.set_holder(game_id, number, digest(token))
        self._host.watchers.nudge(game_id)
        return game_id, token


def _check_can_be_held(saved: SavedGame, number: int) -> None:
    seat = seat_at(saved.game.seats, number)
    seat.check_person()
    if seat.left:
        raise RuleError("player_left", f"{seat.name} has left the game.")
    if saved.game.finished:
        raise RuleError("game_over", "The game is over, so its seats stay as they are.")
