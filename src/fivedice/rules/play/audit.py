"""Holding a game's rolls against its seed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from fivedice.rules.pad.dice import Dice
from fivedice.rules.play.cup import Cup
from fivedice.rules.play.facts import Fact, Rolled
from fivedice.rules.play.game import Game


@dataclass(slots=True)
class LoggedRoll:
    """Seats and places count from 0, rounds and rolls from 1."""

    seat: int
    round: int
    roll: int
    dice: Dice
    held: tuple[int, ...]

    def came_from(self, cup: Cup) -> bool:
        """The fold has checked that the kept dice did not change."""
        return cup.gave(self.seat, self.round, self.roll, self.dice, self.held)


def rolls_in(game: Game, facts: Iterable[Fact]) -> Iterator[LoggedRoll]:
    """Every roll that these facts make from this game on, even if an undo took it back."""
    for fact in facts:
        if roll := roll_made_by(game, fact):
            yield roll
        game = game.apply(fact)


def roll_made_by(game: Game, fact: Fact) -> LoggedRoll | None:
    if not isinstance(fact, Rolled) or (turn := game.turn) is None:
        return None
    seat = game.seats[turn]
    return LoggedRoll(turn, len(seat.entries) + 1, len(seat.rolls) + 1, fact.dice, fact.held)
