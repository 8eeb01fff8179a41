"""Seats changing hands: taken, given up, taken back, or handed over by a link."""

from typing import Literal

from fivedice.app.house.device_views import PassView, pass_view
from fivedice.host.access import NoKeyError, NotAllowedError, Visitor
from fivedice.host.access_control import AccessControl, Device
from fivedice.host.host import Host
from fivedice.host.ids import device_id, digest, new_key
from fivedice.rules import RuleError
from fivedice.rules.play.seat import seat_at
from fivedice.rules.text.messages import Message
from fivedice.store.games import SavedGame
from fivedice.store.keys import Handover, Keys
from fivedice.store.members import starter_of

HandoverState = Literal["waiting", "used", "ended"]


class Seating:
    def __init__(self, host: Host, access: AccessControl) -> None:
        self._host = host
        self._access = access
        self._keys = Keys(host.database)

    def pass_view(self, saved: SavedGame, visitor: Visitor) -> PassView:
        shared = self._access.shared
        return pass_view(saved, visitor, shared, shared and self._is_unattended(saved.id))

    def _is_unattended(self, game_id: str) -> bool:
        """Whether all who ran this game have lost the right to."""
        with self._host.database.reading() as sql:
            starter, passes = starter_of(sql, game_id), self._keys.passes(game_id)
            return self._keys.has_lost_a_device(game_id) and not any(
                p.runs(starter) for p in passes
            )

    def take(self, game_id: str, number: int, device: Device, visitor: Visitor) -> SavedGame:
        with self._host.changing(game_id) as saved:
            _check_can_be_held(saved, number)
            visitor.check_may_sit()
            if saved.holders[number] is None:
                self._seat(game_id, number, device)
            elif saved.holders[number] != device.holder:
                message = Message(
                    "%(name)s is on another phone. Whoever started the game can move the seat.",
                    name=saved.game.seats[number].name,
                )
                raise NotAllowedError("seat_taken", message)
        return self._host.load(game_id)

    def free(self, game_id: str, number: int, visitor: Visitor, device: str | None) -> SavedGame:
        """Give up one's own seat or, as the creator, take one back from its device.

        Naming the `device` keeps a retry from unseating whoever has sat down since.
        """
        with self._host.changing(game_id) as saved:
            seat_at(saved.game.seats, number)
            holder = saved.holders[number]
            if device is not None and device != (holder and device_id(game_id, holder)):
                return saved
            if holder is None and not visitor.in_charge:
                return saved  # It may be the retry of someone who has just stood up.
            if visitor.seat_in(saved) != number:
                visitor.check_in_charge()
                if holder:
                    self._keys.unseat(game_id, holder)
            self._keys.set_holder(game_id, number, None)
        return self._host.load(game_id)

    def offer(self, game_id: str, number: int) -> str:
        """A key that moves the seat to the first device to use it."""
        _check_can_be_held(self._host.load(game_id), number)
        key = new_key()
        self._keys.set_handover(Handover(game_id, number, used=False), digest(key))
        return key

    def handovers(self, game_id: str) -> list[HandoverState]:
        """What has become of each seat's latest link."""
        seats = range(len(self._host.load(game_id).holders))
        links = (self._keys.handover_of_seat(game_id, number) for number in seats)
        return ["ended" if not link else "used" if link.used else "waiting" for link in links]

    def accept(self, key: str, device: Device, keep_seat: bool = False) -> str:
        """Gives the game's id. The device that used a link may use it again, as a retry does."""
        with self._host.database.writing():
            handover = self._keys.handover_by_link(digest(key))
            saved = self._host.load(handover.game) if handover else None
            if handover and saved and saved.holders[handover.seat] == device.holder:
                return saved.id
            if not handover or not saved or handover.used:
                raise NoKeyError(
                    "bad_key", Message("That link has been used or replaced. Ask for a new one.")
                )
            _check_can_be_held(saved, handover.seat)
            if keep_seat and device.holder in saved.holders:
                message = Message(
                    "This phone plays for %(own)s. It would play for %(offered)s instead, "
                    "and %(own)s would have no phone.",
                    own=saved.game.seats[saved.holders.index(device.holder)].name,
                    offered=saved.game.seats[handover.seat].name,
                )
                raise NotAllowedError("holds_a_seat", message)
            if former := saved.holders[handover.seat]:
                self._keys.unseat(saved.id, former, "handed_over")
            self._seat(saved.id, handover.seat, device)
            self._keys.set_handover(Handover(saved.id, handover.seat, used=True), digest(key))
        self._host.watchers.nudge(saved.id)
        return saved.id

    def _seat(self, game_id: str, number: int, device: Device) -> None:
        self._access.admit(game_id, device)
        self._keys.welcome(game_id, device.holder)
        self._keys.set_holder(game_id, number, device.holder)


def _check_can_be_held(saved: SavedGame, number: int) -> None:
    seat = seat_at(saved.game.seats, number)
    seat.check_person()
    if seat.left:
        raise RuleError("player_left", Message("%(name)s has left the game.", name=seat.name))
    if saved.game.finished:
        raise RuleError("game_over", Message("The game is over, so its seats stay as they are."))
