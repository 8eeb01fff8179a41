"""A first bot. Grade it from this folder: fivedice simulate --games 1000 --bot my_bot:MyBot"""

from fivedice.bots import Position
from fivedice.rules import Keep, Score


class MyBot:
    """Collects its most common face, and then takes the box that pays most."""

    def choose(self, position: Position) -> Keep | Score:
        dice = position.dice
        choices = position.card.choices(dice)
        richest = max(choices, key=lambda box: choices[box])
        face = max(dice, key=lambda face: (dice.count(face), face))
        if position.rolls_left and choices[richest] < 25 and dice.count(face) < 5:
            return Keep((face,) * dice.count(face))
        return Score(richest)
