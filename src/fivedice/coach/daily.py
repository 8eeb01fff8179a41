"""What the daily game is measured against."""

from functools import lru_cache

from fivedice.coach.hints import COSTLY
from fivedice.coach.reviews import PlayerReview
from fivedice.rules import Cup, Game, Keep
from fivedice.rules.pad.dice import places_of
from fivedice.solver import Solver

# For a turn, each mark and the points lost below which it is given.
_MARKS = (("🟩", 0.5), ("🟨", COSTLY), ("🟧", 6.0), ("🟥", float("inf")))


@lru_cache(maxsize=32)
def perfect_total(solver: Solver, cup: Cup) -> int:
    """What the `perfect` bot scores alone with these dice."""
    game = Game.start(["Perfect"], rules=solver.rules).roll(cup)
    while not game.finished:
        (seat,) = game.seats
        move = solver.advise(seat.card, seat.dice, seat.rolls_left)[0].move
        if isinstance(move, Keep):
            held = places_of(move.faces, seat.dice, first=seat.rolls[-1].held)
            game = game.apply(game.throw(cup, held))
        elif not (game := game.score(move.box)).finished:
            game = game.roll(cup)
    return game.seats[0].card.total


def marks_of(player: PlayerReview) -> list[str]:
    """How well each turn was played. They tell nothing of the dice."""
    return [next(mark for mark, limit in _MARKS if turn.lost < limit) for turn in player.turns]
