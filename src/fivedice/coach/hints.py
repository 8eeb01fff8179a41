"""The best move in a position, with its reason and what the others cost."""

from dataclasses import dataclass

from fivedice.coach.boxes import box_plainly, why_box
from fivedice.coach.keeps import why_keep
from fivedice.coach.phrases import move_words
from fivedice.rules import Card, Keep, parse_dice
from fivedice.rules.moves import Move
from fivedice.rules.pad.dice import DiceLike
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Message
from fivedice.solver import Solver

# From this many expected points given away, a tutor speaks up.
COSTLY = 2.0


@dataclass(frozen=True)
class RatedMove:
    """`cost` is how far `expected` falls short of the best average. `chance` is that of a goal."""

    move: Move
    words: Message
    expected: float
    cost: float
    chance: float | None = None


@dataclass(frozen=True)
class Hint:
    """Every legal move, best first, and `why` the first is, in sentences.

    `to_win` speaks up where another move wins more often. `exact` is about the options' chances.
    `plain` is for a beginner: the first move in one sentence, without chances or averages.
    """

    why: Message
    options: tuple[RatedMove, ...]
    to_win: str | None = None
    exact: bool | None = None
    plain: Message | None = None

    @property
    def reason(self) -> Message:
        # Translators: a move, such as "Keep 2 3 4 5", and then whole sentences that say why.
        return Message("%(move)s: %(why)s", move=self.options[0].words, why=self.why)

    def helps_to_win(self, move: Move) -> bool:
        """Whether it wins more often than the first move."""
        chances = {option.move: option.chance or 0.0 for option in self.options}
        return chances[move] > chances[self.options[0].move]

    def cost_of(self, move: Move) -> float | None:
        """None for a move that is not legal."""
        return next((option.cost for option in self.options if option.move == move), None)


def hint(solver: Solver, card: Card, dice: DiceLike, rolls_left: int) -> Hint:
    faces = parse_dice(dice, solver.rules.dice)
    ranked = solver.advise(card, faces, rolls_left)
    best = ranked[0]
    options = tuple(
        RatedMove(o.move, move_words(card, faces, o.move), o.expected, best.expected - o.expected)
        for o in ranked
    )
    if isinstance(best.move, Keep):
        why, plain = why_keep(solver.turn(card), card, best.move.faces, rolls_left)
    else:
        costs = {option.move: option.cost for option in options}
        box = card.rules.box(best.move.box)
        why = why_box(solver, Position(card, faces, rolls_left), box, costs)
        plain = box_plainly(card, faces, box)
    return Hint(why, options, plain=plain)
