import random
import re

import pytest

from fivedice import Card
from fivedice.coach import hint
from fivedice.coach.phrases import a_chance
from fivedice.rules import RULE_SETS
from fivedice.solver import Solver
from tests.support.cases import card_with_open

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
            "Keep 5 6: you have dice that average 21.5 in Chance.",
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


def test_a_saved_box_is_worth_what_scratching_it_would_cost(solver):
    # A turn played for Chance alone averages 70/3. Having the choice adds a little.
    card = card_with_open("chance", "yahtzee")
    worth = solver.expected(card) - solver.expected(card_with_open("yahtzee", chance=0))
    reason = hint(solver, card, "11235", 0).reason
    assert reason.startswith("Take 0 in Yahtzee: it is the cheapest box to give up")
    assert reason.endswith(f"Chance would pay 12 now, but is worth {worth:.1f} if saved.")
    assert 70 / 3 < worth < 70 / 3 + 2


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
                assert not re.search(r"\b(100|0) %|nan|\binf\b", advice.reason)
            card = card.score(chance.choice([*card.choices(dice)]), dice)
