"""What the record book and Practice keep of a game's review."""

from fivedice.coach import review
from fivedice.coach.mistakes import kind_of_mistake, unaided_losses, worth_practising
from fivedice.coach.reviews import Decision
from fivedice.rules import Game
from fivedice.rules.pad.dice import write_dice
from fivedice.solver import Solver
from fivedice.store.luck import ReviewNotes
from fivedice.store.practice import Slip


def notes_on(solver: Solver, game: Game) -> list[ReviewNotes]:
    return [
        ReviewNotes(
            player.luck,
            player.lost,
            None if seat.left else unaided_losses(player),
            [] if seat.player.bot else [*map(_slip, worth_practising(player))],
        )
        for seat, player in zip(game.seats, review(solver, game), strict=True)
    ]


def _slip(decision: Decision) -> Slip:
    at = decision.position
    kind = kind_of_mistake(at, decision.played, decision.best)
    return Slip(
        str(at.card), write_dice(at.dice), at.rolls_left, str(decision.played), decision.cost, kind
    )
