"""Playing one turn outside a game, with any source of dice."""

from collections.abc import Callable, Sequence

from fivedice.rules import Card, Score
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import ROLLS_PER_TURN, Dice
from fivedice.rules.position import Position


def play_turn(
    card: Card,
    choose: Callable[[Position], Move],
    throw: Callable[[int, int], Sequence[int]],
    rivals: tuple[Card, ...] = (),
) -> tuple[Card, list[tuple[Position, Move]]]:
    """The new card, and the decisions. `throw` is told the roll's number and how many dice."""
    decisions: list[tuple[Position, Move]] = []
    kept: Dice = ()
    while True:
        roll = len(decisions) + 1
        dice = tuple(sorted((*kept, *throw(roll, card.rules.dice - len(kept)))))
        position = Position(card, dice, ROLLS_PER_TURN - roll, rivals)
        decisions.append((position, move := choose(position)))
        if isinstance(move, Score):
            return card.score(move.box, dice), decisions
        kept = move.faces
