"""Letting people in: the house key, invitations and passes."""

import re
import secrets
from dataclasses import dataclass

from fivedice.host.access import OWNER, NoKeyError, NotAllowedError, Visitor
from fivedice.host.guesses import Guesses
from fivedice.host.host import Host
from fivedice.host.ids import device_id, digest, new_key, typable
from fivedice.store.keys import Invitation, Keys, Pass

CODE_LENGTH = 6

KEY_CHANGED = "The house key has changed. Ask the owner to show the new key's QR code."
_NEEDS_KEY = "That needs the house key. Ask the owner to show its QR code."
_NOT_INVITED = (
    "To join this game, scan its QR code or type its code. "
    "If you were in it before, it may have been deleted."
)
_REMOVED = "This device was removed from the game. To come back, ask for the new QR code."


@dataclass(frozen=True)
class Credentials:
    """What a request showed. A script's one bearer value is tried as both key and token.

    `request` is a secret that the sender made for this request, and shows again if it retries.
    """

    key: str | None = None
    token: str | None = None
    request: str | None = None

    @property
    def holder(self) -> str | None:
        return digest(self.token) if self.token else None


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

    def replace_house_key(self, shown: Credentials | None = None) -> str:
        """Whoever asks keeps their games. A repeated request gives the key that it made."""
        request = digest(shown.request) if shown and shown.request else None
        with self._host.database.writing():
            old = self._keys.house_key()
            repeated = request is not None and request == self._keys.house_key_request()
            if shown and not (repeated and self.has_former_key(shown)):
                self.check_house(shown)
            if old and repeated:
                return old
            if old:
                self._keys.retire_house_key(digest(old), shown.holder if shown else None)
            self._keys.set_house_key(key := new_key(), request)
        self._host.watchers.nudge_all()
        return key

    def is_house(self, shown: Credentials) -> bool:
        if not self.locked:
            return True
        return shown.key is not None and secrets.compare_digest(
            digest(shown.key), digest(self.house_key())
        )

    def has_former_key(self, shown: Credentials) -> bool:
        return shown.key is not None and self._keys.was_house_key(digest(shown.key))

    def check_house(self, shown: Credentials) -> None:
        if not self.is_house(shown):
            raise self._refusal(shown, "house_only", _NEEDS_KEY)

    def visitor(self, game_id: str, shown: Credentials) -> Visitor:
        """Refuses alike whether or not the game exists."""
        if not self.locked:
            return OWNER
        house = self.is_house(shown)
        own = self._keys.pass_of(game_id, shown.holder) if shown.holder else None
        if own and own.standing != "removed":
            return Visitor(house, own.role == "creator", own.holder, own.standing == "unseated")
        if house:
            return OWNER
        raise self._refusal(shown, "not_invited", _REMOVED if own else _NOT_INVITED)

    def _refusal(self, shown: Credentials, code: str, message: str) -> Exception:
        if self.has_former_key(shown):
            message = KEY_CHANGED
        if shown.holder and self._keys.knows(shown.holder):
            return NotAllowedError(code, message)
        return NoKeyError("no_key", message)

    def token_for(self, shown: Credentials) -> str:
        """A device keeps its token if that is one of ours, or else gets one.

        A retried request gets the same new token, since the first answer may have been lost.
        """
        if shown.token and self._keys.knows(digest(shown.token)):
            return shown.token
        return digest(f"token {shown.request}")[:36] if shown.request else new_key()

    def admit(self, game_id: str, token: str, role: str = "guest") -> None:
        """Give a device a pass for this game and for the rematches that have followed it."""
        with self._host.database.writing():
            for each in self._host.from_here_on(game_id):
                self._keys.admit(each, digest(token), role)

    def invitation(self, game_id: str) -> Invitation:
        self._host.load(game_id)
        while not (invitation := self._keys.invitation(game_id)):
            self._keys.offer_invitation(game_id, Invitation(new_key(), typable(CODE_LENGTH)))
        return invitation

    def renew_invitation(self, game_id: str) -> None:
        """For the whole chain of rematches, since an earlier game's link leads to this one."""
        with self._host.changing(game_id):
            self._keys.withdraw_invitations(self._host.chain(game_id))
        self._host.watchers.nudge_all()

    def invited_to(self, key: str) -> str:
        if game_id := self._keys.game_by_invitation(key):
            return game_id
        raise NoKeyError("bad_key", "That link does not open any game. Ask for a new one.")

    def game_with_code(self, code: str, address: str) -> str:
        """A code is short, so it works only while its game or a rematch of it is in play."""
        with self._guesses.trying(address):
            game_id = self._keys.game_by_code(re.sub(r"[\s-]", "", code).lower())
            if game_id and not (latest := self._host.latest(game_id)).game.finished:
                return latest.id
            raise NoKeyError("bad_code", "No game in play has that code. Check it and try again.")

    def passes(self, game_id: str) -> list[Pass]:
        return self._keys.passes(game_id)

    def remove_device(self, game_id: str, device: str, visitor: Visitor) -> None:
        """Shut a device out, and end the links that would let it back in.

        One that is gone already is no error, so that the request can be repeated.
        """
        visitor.check_in_charge("remove a device")
        with self._host.changing(game_id):
            holders = {device_id(game_id, p.holder): p.holder for p in self.passes(game_id)}
            if device not in holders:
                return
            if holders[device] == visitor.holder:
                raise NotAllowedError("own_device", "That is this device. Remove it from another.")
            chain = self._host.chain(game_id)
            for each in chain:
                self._keys.remove(each, holders[device])
                self._keys.withdraw_handovers(each)
            self._keys.withdraw_invitations(chain)
        self._host.watchers.nudge_all()
