"""One player's part of a game: who they are, what they entered, and their dice."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from fivedice.rules.errors import RuleError
from fivedice.rules.pad.card import Card
from fivedice.rules.pad.dice import ROLLS_PER_TURN, Dice, parse_faces
from fivedice.rules.text.integers import whole_number
from fivedice.rules.text.messages import Message
from fivedice.rules.text.names import clean_name
from fivedice.rules.values import changed


@dataclass(frozen=True)
class Player:
    """A person, or a bot of the given level."""

    name: str
    bot: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))


class Roll(NamedTuple):
    """The dice by place, the rolls still to come, and the places kept from the roll before."""

    dice: Dice
    rolls_left: int
    held: tuple[int, ...] = ()
    hinted: bool = False


@dataclass(frozen=True)
class FormerEntry:
    """What an entry said before a correction."""

    player: str
    box: str
    points: int


@dataclass(frozen=True)
class Entry:
    """One turn as written on the card. `rolls` is empty where only points are known."""

    box: str
    points: int
    version: int
    rolls: tuple[Roll, ...] = ()
    yahtzee_bonus: int = 0
    was: tuple[FormerEntry, ...] = ()

    @property
    def dice(self) -> Dice | None:
        return self.rolls[-1].dice if self.rolls else None

    def with_points_or_dice(self, points: int | None, dice: Dice | None) -> "Entry":
        """This entry, made by these points or these dice. Rolls that led to the dice are kept."""
        if dice is not None and points is None:
            faces = parse_faces(dice)
            same = self.dice is not None and sorted(faces) == sorted(self.dice)
            return self if same else replace(self, rolls=(Roll(faces, 0),))
        if points is not None and dice is None:
            return replace(self, points=points, rolls=())
        raise RuleError("points_or_dice", Message("Give either the points or the dice."))


@dataclass(frozen=True)
class TakenBack:
    """An entry that was undone, its index among the entries, and the version of the undo."""

    entry: Entry
    turn: int
    version: int


@dataclass(frozen=True)
class Seat:
    """`rolls` are those of the turn in progress, and `version` the game's at the last change.

    `taken_back` has the entries that can still be put back, with the one to go first at its end.
    """

    player: Player
    card: Card
    entries: tuple[Entry, ...] = ()
    rolls: tuple[Roll, ...] = ()
    left: bool = False
    hints: int = 0
    version: int = 0
    taken_back: tuple[TakenBack, ...] = ()

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def dice(self) -> Dice:
        return self.rolls[-1].dice if self.rolls else ()

    @property
    def rolls_left(self) -> int:
        return self.rolls[-1].rolls_left if self.rolls else ROLLS_PER_TURN

    def check_person(self) -> None:
        if self.player.bot:
            raise RuleError(
                "bot_seat", Message("%(name)s is a bot, and plays its own card.", name=self.name)
            )

    def turn_of(self, box: str) -> int | None:
        """The index of the entry in this box, or None if the box is open."""
        box_id = self.card.rules.box(box).id
        return next((n for n, entry in enumerate(self.entries) if entry.box == box_id), None)

    def write(self, entry: Entry) -> "Seat":
        """Add an entry, with the points and the bonus that the card awards it."""
        if entry.rolls:
            card = self.card.score(entry.box, entry.rolls[-1].dice)
        else:
            card = self.card.enter(entry.box, entry.points)
        box = card.rules.box(entry.box).id
        bonus = card.yahtzee_bonus - self.card.yahtzee_bonus
        written = changed(entry, box=box, points=card.held[box], yahtzee_bonus=bonus)
        return changed(self, card=card, entries=(*self.entries, written), taken_back=())

    def rewrite(self, entries: Iterable[Entry]) -> "Seat":
        """Write the card afresh, so that both bonuses follow the entries."""
        seat = replace(self, card=Card(self.card.rules), entries=(), taken_back=())
        for entry in entries:
            seat = seat.write(entry)
        return seat


Seats = tuple[Seat, ...]


def seat_number(seats: Seats, given: int) -> int:
    """As a plain int, if there is such a seat."""
    number = whole_number(given)
    if number is None or number not in range(len(seats)):
        raise RuleError(
            "no_such_seat",
            Message(
                "There is no seat %(given)s. Seats run from 0 to %(last)s.",
                given=repr(given) if number is None else number,
                last=len(seats) - 1,
            ),
        )
    return number


def seat_at(seats: Seats, number: int) -> Seat:
    return seats[seat_number(seats, number)]
