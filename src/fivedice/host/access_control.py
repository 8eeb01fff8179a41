"""Who is asking: the house key, the members' keys, and each device's pass for a game."""

import secrets
from dataclasses import dataclass

from fivedice.host.access import LOSSES, OWNER, NoKeyError, NotAllowedError, Visitor
from fivedice.host.host import Host
from fivedice.host.ids import digest, new_key
from fivedice.rules.text.messages import Message
from fivedice.store.keys import Keys, Loss
from fivedice.store.members import Member, all_members, member_with_key, set_member_key, starter_of

_NEEDS_KEY = Message("Only the owner can do that, since it needs the house key.")
_MEMBERS_ONLY = Message("That is for members of the house. Its owner can make you one.")
_OLD_KEY = Message("That key has been replaced or removed. Ask the owner for a new one.")
_NOT_INVITED = Message(
    "To join this game, scan its QR code or type its code. "
    "If you were in it before, it may have been deleted."
)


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


@dataclass(frozen=True)
class Device:
    """One that is coming into a game. `member` is whose key it has, unless it is the house's."""

    token: str
    has_key: bool = False
    member: int | None = None

    @property
    def holder(self) -> str:
        return digest(self.token)


class AccessControl:
    """Unless it is `shared`, everyone who can reach the server counts as its owner."""

    def __init__(self, host: Host, shared: bool) -> None:
        self.shared = shared
        self._host = host
        self._keys = Keys(host.database)
        self.house_id = self._keys.house_id()
        if shared and self._keys.restored() == "keys to replace":
            self.replace_house_key()

    def house_key(self) -> str:
        if key := self._keys.house_key():
            return key
        with self._host.database.writing():
            return self._keys.house_key() or self.replace_house_key()

    def replace_house_key(self, shown: Credentials | None = None) -> str:
        """Whoever asks keeps their games. A repeated request gives the key that it made."""
        request = digest(shown.request) if shown and shown.request else None
        with self._host.database.writing() as sql:
            old = self._keys.house_key()
            repeated = request is not None and request == self._keys.house_key_request()
            if shown and not (repeated and self.loss_of_key(shown)):
                self.check_house(shown)
            if old and repeated:
                return old
            if old:
                members = all_members(sql)  # Whoever had the old key could read theirs.
                for each in (old, *(member.key for member in members)):
                    self._keys.retire_key(digest(each), "key_changed")
                self._keys.end_what_keys_gave(shown.holder if shown else None)
                for member in members:
                    set_member_key(sql, member.id, new_key())
            self._keys.set_house_key(key := new_key(), request)
            if self._keys.restored():
                self._keys.set_restored("new keys")
        self._host.watchers.nudge_all()
        return key

    def is_house(self, shown: Credentials) -> bool:
        if not self.shared:
            return True
        return shown.key is not None and secrets.compare_digest(
            digest(shown.key), digest(self.house_key())
        )

    def member(self, shown: Credentials) -> Member | None:
        if not self.shared or shown.key is None:
            return None
        with self._host.database.reading() as sql:
            return member_with_key(sql, shown.key)

    def belongs(self, shown: Credentials) -> bool:
        """Whether they are the owner, or another member of the house."""
        return self.is_house(shown) or self.member(shown) is not None

    def knows(self, shown: Credentials) -> bool:
        """False for a stranger: someone who neither belongs here nor is a guest in any game."""
        holder = shown.holder if self.shared else None
        return bool(holder and self._keys.is_in_a_game(holder)) or self.belongs(shown)

    def loss_of_key(self, shown: Credentials) -> Loss | None:
        return None if shown.key is None else self._keys.loss_of_key(digest(shown.key))

    def check_house(self, shown: Credentials) -> None:
        if not self.is_house(shown):
            raise self._refusal(shown, "house_only", _NEEDS_KEY)

    def check_belongs(self, shown: Credentials) -> None:
        if not self.belongs(shown):
            raise self._refusal(shown, "house_only", _MEMBERS_ONLY)

    def accept_key(self, key: str, shown: Credentials) -> None:
        """A device gets back what it lost with an earlier key."""
        if not self.belongs(Credentials(key)):
            raise NoKeyError("bad_key", _OLD_KEY)
        is_house = self.is_house(Credentials(key))
        if shown.holder and self._keys.give_games_back(shown.holder, is_house):
            self._host.watchers.nudge_all()

    def visitor(self, game_id: str, shown: Credentials) -> Visitor:
        """Refuses alike whether or not the game exists."""
        if not self.shared:
            return OWNER
        with self._host.database.reading() as sql:
            house, member = self.is_house(shown), self.member(shown)
            own = self._keys.pass_of(game_id, shown.holder) if shown.holder else None
            starter = starter_of(sql, game_id)
        has_started, belongs = member is not None and member.id == starter, house or bool(member)
        if own and own.standing != "removed":
            has_lost_key = own.loss == "key_changed"
            creator = has_started or (own.role == "creator" and not has_lost_key)
            # A device that came in by a key which is gone was never invited.
            invited = belongs or not (has_lost_key and own.by_key)
            is_mended = creator or (belongs and own.loss != "handed_over")
            unseated, loss = own.standing == "unseated", None if is_mended else own.loss
            return Visitor(house, creator, own.holder, unseated, bool(member), invited, loss)
        if house:
            return OWNER
        if member:  # They can look at every game, and run their own from any device not removed.
            runs = has_started and own is None
            return Visitor(creator=runs, member=True, invited=runs, loss=own.loss if own else None)
        raise self._refusal(shown, "not_invited", _NOT_INVITED, own.loss if own else None)

    def may_see(self, game_id: str, shown: Credentials) -> bool:
        try:
            self.visitor(game_id, shown)
        except (NoKeyError, NotAllowedError):
            return False
        return True

    def _refusal(
        self, shown: Credentials, code: str, message: str, loss: Loss | None = None
    ) -> Exception:
        if loss := loss or self.loss_of_key(shown):
            message = LOSSES[loss]
        if self.member(shown) or (shown.holder and self._keys.knows(shown.holder)):
            return NotAllowedError(code, message)
        return NoKeyError("no_key", message)

    def device_of(self, shown: Credentials) -> Device:
        """A device keeps its token if that is one of ours, or else gets one.

        A retried request gets the same new token, since the first answer may have been lost.
        """
        if shown.token and self._keys.knows(digest(shown.token)):
            token = shown.token
        else:
            token = digest(f"token {shown.request}")[:36] if shown.request else new_key()
        member = self.member(shown)
        return Device(token, self.belongs(shown), member.id if member else None)

    def admit(self, game_id: str, device: Device, role: str = "guest") -> None:
        """Give a device a pass for this game and for the rematches that have followed it."""
        with self._host.database.writing():
            for each in self._host.from_here_on(game_id):
                self._keys.admit(each, device.holder, role, device.has_key, device.member)
