"""The guide's worked turns and tips. The solver supplies every answer and figure."""

from dataclasses import dataclass

import numpy as np

from fivedice.coach.hints import Hint, hint
from fivedice.rules import Card, Score, parse_dice, parse_move
from fivedice.rules.pad.dice import all_alike
from fivedice.rules.position import Position
from fivedice.rules.text.messages import Message
from fivedice.solver import Solver
from fivedice.solver.advice import cost_of
from fivedice.solver.lattice import lattice_of


@dataclass(frozen=True)
class Lesson:
    title: Message
    setting: Message
    steps: tuple[Position, ...]


def _card_with_open(*open_boxes: str) -> Card:
    """The other boxes hold their example, so an upper one has three of its face."""
    card = Card()
    for box in card.rules.boxes:
        if box.id not in open_boxes:
            card = card.enter(box.id, 0 if all_alike(box.example) else box.points(box.example))
    return card


def _steps(card: Card, *rolls: str) -> tuple[Position, ...]:
    """They end on the turn's last roll."""
    return tuple(
        Position(card, parse_dice(dice), len(rolls) - number)
        for number, dice in enumerate(rolls, 1)
    )


LESSONS = (
    Lesson(
        Message("A first turn"),
        # Translators: follows a lesson's title and a colon.
        Message("every box is open"),
        _steps(Card(), "22245", "22223", "22225"),
    ),
    Lesson(
        Message("In mid-game"),
        # Translators: follows a lesson's title and a colon.
        Message("five boxes are left"),
        _steps(
            _card_with_open("twos", "threes", "small_straight", "large_straight", "chance"),
            "22345",
            "23345",
            "23456",
        ),
    ),
    Lesson(
        Message("A zero can be right"),
        # Translators: follows a lesson's title and a colon.
        Message("three boxes are left"),
        _steps(_card_with_open("ones", "fives", "sixes"), "23345"),
    ),
)


class Figures:
    """Questions that the guide's text puts to the solver."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.par = self.outlook("")

    def outlook(self, card: str) -> float:
        return self._solver.expected(Card.parse(card, self._solver.rules))

    def hint(self, at: Position) -> Hint:
        return hint(self._solver, at.card, at.dice, at.rolls_left)

    def one_die_short(self, box: str) -> float:
        """What two dice of a face cost against three, on a new card."""
        face = self._solver.rules.box(box).face or 0
        three, two = (self.outlook(f"{box}={count * face}") for count in (3, 2))
        return three - two

    def cost_of_box(self, dice: str, box: str) -> float:
        """After the last roll of a first turn."""
        return cost_of(Score(box), self._solver.advise(Card(self._solver.rules), dice, 0))

    def cost_on_first_roll(self, dice: str, move: str) -> float:
        rules = self._solver.rules
        return cost_of(parse_move(move, rules), self._solver.advise(Card(rules), dice, 2))

    def chance_in_a_turn(self, box: str) -> float:
        """Of scoring in a box, going all out for it."""
        points = self._solver.rules.box(box).points
        lattice = lattice_of(self._solver.rules.dice)
        scores = np.array([points(roll) > 0 for roll in lattice.rolls], float)
        return lattice.turn_value(scores)
