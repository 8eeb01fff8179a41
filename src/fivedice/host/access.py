"""Who may do what in a game."""

from dataclasses import dataclass

from fivedice.host.actions import Action, seat_of
from fivedice.rules import FivediceError
from fivedice.rules.play.facts import Abandoned, Added, Corrected, Mending
from fivedice.rules.text.messages import Message
from fivedice.store.games import SavedGame
from fivedice.store.keys import Loss

_SEAT_TAKEN_BACK = Message(
    "This phone's seat was taken back. Whoever started the game can hand you one."
)
LOSSES: dict[Loss, Message] = {
    "key_changed": Message(
        "The house key has changed. Scan your new QR code, which the owner can show."
    ),
    "member_removed": Message("You are no longer a member of this house."),
    "removed": Message(
        "This device was removed from the game. To come back, ask for the new QR code."
    ),
    "handed_over": Message(
        "This phone's seat was handed to another phone. Whoever started the game can hand you one."
    ),
}


class NoKeyError(FivediceError):
    """The visitor showed no credential that is known here."""


class NotAllowedError(FivediceError):
    """The visitor's credential is not enough."""


@dataclass(frozen=True)
class Visitor:
    """Someone who may see a game. `holder` is set if their device has a pass for it.

    `unseated` says that the creator took a seat back from that device. `house` is for the owner,
    and `member` for the other members of the house, who can look at a game without being `invited`.
    `loss` says why they can do less in this game than they could.
    """

    house: bool = False
    creator: bool = False
    holder: str | None = None
    unseated: bool = False
    member: bool = False
    invited: bool = True
    loss: Loss | None = None

    @property
    def belongs(self) -> bool:
        return self.house or self.member

    @property
    def in_charge(self) -> bool:
        return self.house or self.creator

    @property
    def may_sit(self) -> bool:
        return self.in_charge or (self.invited and not self.unseated)

    def seat_in(self, saved: SavedGame) -> int | None:
        held = self.holder is not None and self.holder in saved.holders
        return saved.holders.index(self.holder) if held else None

    def seats_in(self, saved: SavedGame) -> list[int]:
        """The seats that their pass lets them move for. The house key needs no pass."""
        own = self.seat_in(saved)
        return [
            number
            for number, holder in enumerate(saved.holders)
            if number == own or (self.creator and (holder is None or not saved.game.virtual))
        ]

    def is_playing(self, saved: SavedGame) -> bool:
        return self.in_charge or self.seat_in(saved) is not None

    def may_ask_for_rematch(self, saved: SavedGame) -> bool:
        return self.in_charge or (self.member and self.is_playing(saved))

    def check_in_charge(self) -> None:
        if not self.in_charge:
            message = Message("Only the person who started this game can do that.")
            raise self._refusal("creator_only", message)

    def check_invited(self) -> None:
        if not self.invited:
            message = Message("To join this game, scan its QR code or type its code.")
            raise self._refusal("not_invited", message)

    def check_may_sit(self) -> None:
        self.check_invited()
        if not self.may_sit:
            raise self._refusal("seat_taken_back", _SEAT_TAKEN_BACK)

    def check_playing(self, saved: SavedGame) -> None:
        if not self.is_playing(saved):
            message = Message("You are watching this game. Take a seat to play.")
            raise self._refusal("no_seat", _SEAT_TAKEN_BACK if self.unseated else message)

    def check_move(self, saved: SavedGame, action: Action) -> None:
        game = saved.game
        if self.house:
            return
        self.check_playing(saved)
        changes_result = game.finished and not game.virtual and isinstance(action, Mending)
        if changes_result or isinstance(action, Added | Abandoned):
            self.check_in_charge()
        to_seat = action.to_seat if isinstance(action, Corrected) else None
        # A seat that does not exist is left for the rules to refuse.
        for number, seat in enumerate(game.seats):
            if number in (seat_of(game, action), to_seat) and number not in self.seats_in(saved):
                message = Message("That move is %(name)s's to make.", name=seat.name)
                raise self._refusal("not_your_seat", message)

    def _refusal(self, code: str, message: str) -> NotAllowedError:
        explains = self.loss != "handed_over" or code in ("no_seat", "seat_taken_back")
        return NotAllowedError(code, LOSSES[self.loss] if self.loss and explains else message)


# Whoever is at the terminal, or at a server that only this computer can reach.
OWNER = Visitor(house=True)
