"""Who is asking: the house key, and each device's pass for a game."""

import secrets
from dataclasses import dataclass

from fivedice.host.access import OWNER, NoKeyError, NotAllowedError, Visitor
from fivedice.host.host import Host
from fivedice.host.ids import digest, new_key
from fivedice.rules.messages import Message
from fivedice.store.keys import Keys

KEY_CHANGED = Message("The house key has changed. Ask the owner to show the new key's QR code.")
_NEEDS_KEY = Message("That needs the house key. Ask the owner to show its QR code.")
_OLD_KEY = Message("That house key has been replaced. Ask the owner for the new one.")
_NOT_INVITED = Message(
    "To join this game, scan its QR code or type its code. "
    "If you were in it before, it may have been deleted."
)
_REMOVED = Message("This device was removed from the game. To come back, ask for the new QR code.")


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


class AccessControl:
    """Unless it is `shared`, everyone who can reach the server counts as its owner."""

    def __init__(self, host: Host, shared: bool) -> None:
        self.shared = shared
        self._host = host
        self._keys = Keys(host.database)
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
        if not self.shared:
            return True
        return shown.key is not None and secrets.compare_digest(
            digest(shown.key), digest(self.house_key())
        )

    def has_former_key(self, shown: Credentials) -> bool:
        return shown.key is not None and self._keys.was_house_key(digest(shown.key))

    def check_house(self, shown: Credentials) -> None:
        if not self.is_house(shown):
            raise self._refusal(shown, "house_only", _NEEDS_KEY)

    def check_house_key(self, key: str) -> None:
        if not self.is_house(Credentials(key)):
            raise NoKeyError("bad_key", _OLD_KEY)

    def visitor_if_free(self, game_id: str, shown: Credentials) -> Visitor | None:
        """Gives None rather than wait for the database."""
        with self._host.database.if_free() as free:
            return self.visitor(game_id, shown) if free else None

    def visitor(self, game_id: str, shown: Credentials) -> Visitor:
        """Refuses alike whether or not the game exists."""
        if not self.shared:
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
