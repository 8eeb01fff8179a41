"""Where a game stands: whose turn it is, which round, and who has won."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fivedice.rules.pad.card import Card
from fivedice.rules.pad.dice import Dice
from fivedice.rules.pad.rule_set import RuleSet
from fivedice.rules.play.lineup import MOST_PLAYERS
from fivedice.rules.play.ranking import ranks_of
from fivedice.rules.play.seat import Seats


class Standing(NamedTuple):
    playing: tuple[int, ...]
    rounds_done: int
    due: tuple[int, ...]
    turn: int | None


def standing_of(game: "GameState", seats: Seats) -> Standing:
    """Where the game stands with these seats."""
    playing = [number for number, seat in enumerate(seats) if not seat.left]
    turns = [len(seats[number].entries) for number in playing]
    rounds_done = min(turns)
    if game.abandoned or rounds_done == len(game.rules.boxes):
        return Standing((*playing,), rounds_done, (), None)
    if game.virtual:
        turn = playing[turns.index(rounds_done)]
        return Standing((*playing,), rounds_done, (turn,), turn)
    due = [number for number in playing if len(seats[number].entries) == rounds_done]
    with_dice = (number for number in due if seats[number].rolls)
    turn = max(with_dice, key=lambda number: seats[number].version, default=due[0])
    return Standing((*playing,), rounds_done, (*due,), turn)


@dataclass(frozen=True)
class GameState:
    """`version` counts the facts so far.

    With virtual dice, `last_scorer` is the person who has filled a box since any person rolled.
    """

    rules: RuleSet
    virtual: bool
    seats: Seats
    coach: str = "hints"
    version: int = 0
    abandoned: bool = False
    last_scorer: int | None = None

    @property
    def dice_kind(self) -> str:
        return "virtual" if self.virtual else "real"

    @property
    def has_bots(self) -> bool:
        return any(seat.player.bot for seat in self.seats)

    @property
    def is_solitaire(self) -> bool:
        """One person with virtual dice. Anyone else can then play with the same."""
        return self.virtual and len(self.seats) == 1 and not self.seats[0].player.bot

    @cached_property
    def standing(self) -> Standing:
        return standing_of(self, self.seats)

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats whose players have not left."""
        return self.standing.playing

    @property
    def rounds_done(self) -> int:
        return self.standing.rounds_done

    @property
    def round(self) -> int:
        """The round being played, from 1. It stays at the last one after the end."""
        return min(self.rounds_done + 1, len(self.rules.boxes))

    @property
    def finished(self) -> bool:
        """Whether play is over, because the cards are full or the game was abandoned."""
        return not self.standing.due

    @property
    def due(self) -> tuple[int, ...]:
        """The seats that may score now. With real dice that is all who have not in this round."""
        return self.standing.due

    @property
    def turn(self) -> int | None:
        """The seat that showed dice last, or else the first one due. None after the end."""
        return self.standing.turn

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot whose turn it is."""
        return None if self.turn is None else self.seats[self.turn].player.bot

    @property
    def dice(self) -> Dice:
        return () if self.turn is None else self.seats[self.turn].dice

    @property
    def rolls_left(self) -> int:
        return 0 if self.turn is None else self.seats[self.turn].rolls_left

    @property
    def choices(self) -> dict[str, int]:
        """The boxes that the dice on the table may fill, with their points."""
        if self.turn is None or not self.dice:
            return {}
        return self.seats[self.turn].card.choices(self.dice)

    @property
    def can_add(self) -> bool:
        """A forgotten player is missed when the first round ends, so until the second has begun."""
        turns_begun = (len(seat.entries) + bool(seat.rolls) for seat in self.seats)
        return not self.finished and len(self.seats) < MOST_PLAYERS and max(turns_begun) <= 1

    def rivals_of(self, seat: int) -> tuple[Card, ...]:
        return tuple(self.seats[other].card for other in self.playing if other != seat)

    @property
    def undoable(self) -> tuple[int, ...]:
        """The seats that may take back their latest box."""
        if self.abandoned or (self.virtual and self.finished):
            return ()
        if self.virtual:
            return tuple(number for number in self.playing if number == self.last_scorer)
        people = (number for number in self.playing if not self.seats[number].player.bot)
        return tuple(number for number in people if self.seats[number].entries)

    @property
    def ranks(self) -> tuple[int | None, ...]:
        """By seat. Those who left have none."""
        return tuple(ranks_of([None if seat.left else seat.card.total for seat in self.seats]))

    @property
    def winners(self) -> tuple[int, ...]:
        if self.abandoned or not self.finished:
            return ()
        return tuple(number for number, rank in enumerate(self.ranks) if rank == 1)
