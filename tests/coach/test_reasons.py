import random
import re

import pytest

from fivedice import Card
from fivedice.coach import hint
from fivedice.coach.phrases import a_chance
from fivedice.rules import RULE_SETS
from fivedice.solver import Solver
from tests.support.cases import UPPER, card_with_open

STRAIGHTS = card_with_open("twos", "threes", "small_straight", "large_straight", "chance")


@pytest.mark.parametrize(
    ("card", "dice", "rolls_left", "reason"),
    [
        # Either end in two tries: 1 - (4/6)².
        (
            STRAIGHTS,
            "22345",
            2,
            "Keep 2 3 4 5: you have the Small Straight, and a 56 % chance of the Large.",
        ),
        (
            STRAIGHTS,
            "23345",
            1,
            "Keep 2 3 4 5: you have the Small Straight, and a 33 % chance of the Large.",
        ),
        # One face in two tries: 1 - (5/6)².
        (
            Card.parse("yahtzee=50"),
            "44441",
            2,
            "Keep 4 4 4 4: you have 16 in Fours, "
            "and a 31 % chance of another Yahtzee with its 100 bonus.",
        ),
        # At least one of three dice: 1 - (5/6)³.
        (
            card_with_open("sixes"),
            "66123",
            1,
            "Keep 6 6: you have a 42 % chance of the three 6s you need for the upper bonus.",
        ),
        # 11 kept, and 3.5 for each of the others.
        (
            card_with_open("chance"),
            "56111",
            1,
            "Keep 5 6: you can expect 21.5 in Chance.",
        ),
        (
            card_with_open("large_straight", "sixes", "twos", "threes", fours=0, fives=0),
            "11111",
            0,
            "Take 40 in Large Straight: the Joker must go there.",
        ),
        # A turn played for Chance averages 70/3, and one for a Yahtzee makes it 4.6 % of the time.
        (
            card_with_open("chance", "yahtzee"),
            "11235",
            0,
            "Take 0 in Yahtzee: it is the cheapest box to give up, averaging 2.3 if saved. "
            "Chance would pay 12 now, but averages 23.3 if saved.",
        ),
        (card_with_open("chance"), "56111", 0, "Take 14 in Chance: it is your last box."),
        (
            card_with_open("sixes", "yahtzee"),
            "66612",
            0,
            "Take 18 in Sixes: this earns the 35 upper bonus.",
        ),
    ],
)
def test_reasons_whose_numbers_can_be_worked_by_hand(solver, card, dice, rolls_left, reason):
    assert hint(solver, card, dice, rolls_left).reason == reason


def test_chances_count_the_joker(solver):
    # With 666 kept, five pairs make a Full House and a sixth makes a Joker: 6/36, not 5/36.
    card = card_with_open("full_house", "three_of_a_kind")
    assert "17 % chance of the Full House" in hint(solver, card, "66621", 1).reason
    reason = hint(solver, card_with_open("large_straight"), "11115", 2).reason
    assert reason == "Keep 1 1 1 1: you have a 31 % chance of a Joker in Large Straight."


def test_costs_are_measured_from_the_best_move(solver):
    best, *others = hint(solver, Card(), "22225", 0).options
    assert (best.words, best.cost) == ("Take 8 in Twos", 0)
    assert [option.cost for option in others] == [best.expected - o.expected for o in others]


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.083, "an 8 %"),
        (0.11, "an 11 %"),
        (0.01, "a 1 %"),
        (0.0008, "a 0.08 %"),
        (0.999, "a 99 %"),
    ],
)
def test_chances_are_never_rounded_to_certain_or_impossible(chance, words):
    assert a_chance(chance) == f"{words} chance"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_position_of_random_games_gets_a_reason(rules):
    solver, chance = Solver.load(rules), random.Random(1)
    for _ in range(20):
        card = Card.parse("", rules)
        while not card.full:
            dice = chance.choices(chance.sample(range(1, 7), chance.randint(1, 6)), k=5)
            for rolls_left in range(3):
                advice = hint(solver, card, dice, rolls_left)
                pattern = rf"{advice.options[0].words}: [a-z]+ [\w ,.%]+\."
                assert re.fullmatch(pattern, advice.reason), (card, dice, rolls_left)
                assert not re.search(r"\b(100|0) %|nan|\binf\b|upper\.", advice.reason)
                for face, name in enumerate(UPPER, 1):
                    if re.match(rf"Keep [^{face}:]+:", advice.reason):
                        assert name.capitalize() not in advice.reason
            card = card.score(chance.choice([*card.choices(dice)]), dice)
