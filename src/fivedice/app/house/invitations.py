"""Letting guests in by a link or a short code, and seeing or removing their devices."""

import re

from fivedice.app.house.device_views import DeviceView
from fivedice.host.access import NoKeyError, NotAllowedError, Visitor
from fivedice.host.access_control import AccessControl, Device
from fivedice.host.guesses import Guesses
from fivedice.host.host import Host
from fivedice.host.ids import device_id, new_key, typable
from fivedice.rules.text.messages import Message
from fivedice.store.games import SavedGame
from fivedice.store.keys import Invitation, Keys
from fivedice.store.members import set_starter, starter_of

MOST_DEVICES = 200
_CODE_LENGTH = 6


class Invitations:
    def __init__(self, host: Host, access: AccessControl) -> None:
        self._host = host
        self._access = access
        self._keys = Keys(host.database)
        self._guesses = Guesses()

    def invitation(self, game_id: str) -> tuple[str, str | None]:
        """The key for the game's link, and its short code as it is shown while play goes on."""
        finished = self._host.load(game_id).game.finished
        while not (invitation := self._keys.invitation(game_id)):
            self._keys.offer_invitation(game_id, Invitation(new_key(), typable(_CODE_LENGTH)))
        code, half = invitation.code.upper(), _CODE_LENGTH // 2
        return invitation.key, None if finished else f"{code[:half]} {code[half:]}"

    def renew(self, game_id: str) -> tuple[str, str | None]:
        """For the whole chain of rematches, since an earlier game's link leads to this one."""
        with self._host.changing(game_id):
            self._keys.withdraw_invitations(self._host.chain(game_id))
        self._host.watchers.nudge_all()
        return self.invitation(game_id)

    def join_by_link(self, key: str, device: Device) -> str:
        """Gives the game's id."""
        if not (game_id := self._keys.game_by_invitation(key)):
            raise NoKeyError(
                "bad_key", Message("That link does not open any game. Ask for a new one.")
            )
        self._admit_guest(game_id, device)
        return game_id

    def join_by_code(self, code: str, device: Device, address: str) -> str:
        """A code is short, so it works only while its game or a rematch of it is in play."""
        with self._guesses.trying(address):
            game_id = self._keys.game_by_code(re.sub(r"[\s-]", "", code).lower())
            if not game_id or (latest := self._host.latest(game_id)).game.finished:
                raise NoKeyError(
                    "bad_code", Message("No game in play has that code. Check it and try again.")
                )
        self._admit_guest(latest.id, device)
        return latest.id

    def _admit_guest(self, game_id: str, device: Device) -> None:
        with self._host.database.writing():
            # The latest rematch has all the devices of the games before it.
            passes = self._keys.passes(self._host.from_here_on(game_id)[-1])
            if sum(each.holder != device.holder for each in passes) >= MOST_DEVICES:
                message = Message(
                    "This game has %(most)s devices. Whoever started it can remove some.",
                    most=MOST_DEVICES,
                )
                raise NotAllowedError("too_many_devices", message)
            self._access.admit(game_id, device)

    def stand_in(self, game_id: str, device: Device) -> SavedGame:
        """Makes one more device a creator, as when the creator's phone has died."""
        with self._host.changing(game_id) as saved:
            self._access.admit(game_id, device, "creator")
        return saved

    def devices(self, game_id: str, visitor: Visitor) -> list[DeviceView]:
        saved = self._host.load(game_id)
        with self._host.database.reading() as sql:
            starter = starter_of(sql, game_id)
        return [
            DeviceView(
                id=device_id(game_id, each.holder),
                seat=Visitor(holder=each.holder).seat_in(saved),
                creator=each.runs(starter),
                own=each.holder == visitor.holder,
                joined=each.joined,
            )
            for each in self._keys.passes(game_id)
        ]

    def remove_device(self, game_id: str, device: str, visitor: Visitor) -> SavedGame:
        """Shut a device out, and end the links that would let it back in.

        One that is gone already is no error, so that the request can be repeated.
        """
        with self._host.changing(game_id) as saved, self._host.database.writing() as sql:
            passes = {device_id(game_id, each.holder): each for each in self._keys.passes(game_id)}
            if (gone := passes.get(device)) is None:
                return saved
            if gone.holder == visitor.holder:
                raise NotAllowedError(
                    "own_device", Message("That is this device. Remove it from another.")
                )
            chain = self._host.chain(game_id)
            for each in chain:
                self._keys.remove(each, gone.holder)
                self._keys.withdraw_handovers(each)
                # With their last device, a member's key ends here too, unless it is their own wish.
                is_last = all(other.member != gone.member for other in self._keys.passes(each))
                if is_last and gone.member == starter_of(sql, each) and not visitor.member:
                    set_starter(sql, each, None)
            self._keys.withdraw_invitations(chain)
        self._host.watchers.nudge_all()
        return self._host.load(game_id)
