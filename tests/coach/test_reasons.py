import math
import random

import pytest

from fivedice import Card
from fivedice.coach import hint
from fivedice.coach.phrases import close_percent, distinct_percents, percent
from fivedice.rules import Keep
from fivedice.solver import Solver
from tests.support.cases import card_with_open
from tests.support.pads import QUICK_TO_SOLVE
from tests.support.wording import parameters

STRAIGHTS = card_with_open("twos", "threes", "small_straight", "large_straight", "chance")


@pytest.mark.parametrize(
    ("card", "dice", "reason"),
    [
        (
            STRAIGHTS,
            "22345",
            "Keep 2 3 4 5: You have 30 in Small Straight. The chance of Large Straight is 56 %.",
        ),
        (
            card_with_open("large_straight"),
            "11115",
            "Keep 1 1 1 1: The chance of a Joker in Large Straight is 31 %.",
        ),
        (
            card_with_open("chance"),
            "66655",
            "Take 28 in Chance: It is your last box. Rolling on would lose 0.8 or more.",
        ),
    ],
)
def test_how_a_reason_reads(solver, card, dice, reason):
    assert hint(solver, card, dice, 2).reason == reason


@pytest.mark.parametrize(
    ("card", "dice", "rolls_left", "plain"),
    [
        (STRAIGHTS, "22345", 2, "Keep 2 3 4 5, and try for Large Straight."),
        (card_with_open("fours"), "44126", 2, "Keep 4 4, and try for more 4s."),
        (card_with_open("large_straight"), "11115", 2, "Keep 1 1 1 1, and try for five alike."),
        (card_with_open("chance"), "66121", 2, "Keep 6 6, and roll again."),
        (card_with_open("sixes"), "12345", 1, "Roll all five dice again."),
        (Card(), "23456", 0, "Take 40 in Large Straight."),
        (Card(), "22256", 0, "Take 6 in Twos, and save Three of a Kind for later."),
        (
            card_with_open("yahtzee", "large_straight"),
            "22466",
            0,
            "Take 0 in Yahtzee, the box that you will miss least.",
        ),
        (
            Card().score("sixes", "66661").score("fives", "55551").score("threes", "33312"),
            "44412",
            0,
            "Take 12 in Fours, which earns the upper bonus.",
        ),
    ],
)
def test_a_beginner_gets_one_plain_sentence(solver, card, dice, rolls_left, plain):
    assert hint(solver, card, dice, rolls_left).plain == plain


@pytest.mark.parametrize(
    ("card", "dice", "rolls_left", "move", "sentences"),
    [
        # Either end in one try: 2/6.
        (
            STRAIGHTS,
            "23345",
            1,
            "keep 2345",
            [{"points": 30, "box": "Small Straight"}, {"box": "Large Straight", "chance": "33 %"}],
        ),
        # One face in two tries: 1 - (5/6)².
        (
            Card.parse("yahtzee=50"),
            "44441",
            2,
            "keep 4444",
            [
                {"points": 16, "box": "Fours"},
                {"yahtzee": "Yahtzee", "bonus": 100, "chance": "31 %"},
            ],
        ),
        # The Joker in Large Straight takes the same dice as the bonus, so it is not named too.
        (
            card_with_open("large_straight", yahtzee=50),
            "11125",
            1,
            "keep 111",
            [{"yahtzee": "Yahtzee", "bonus": 100, "chance": "3 %"}],
        ),
        # At least one of three dice: 1 - (5/6)³.
        (
            card_with_open("sixes"),
            "66123",
            1,
            "keep 66",
            [{"points": 18, "box": "Sixes", "chance": "42 %"}],
        ),
        # Five pairs make a Full House and a sixth makes a Joker: 6/36, not 5/36.
        (
            card_with_open("full_house", "three_of_a_kind"),
            "66621",
            1,
            "keep 666",
            [{"box": "Three of a Kind"}, {"box": "Full House", "chance": "17 %"}],
        ),
        # 11 kept, and 3.5 for each of the others.
        (
            card_with_open("chance"),
            "56111",
            1,
            "keep 56",
            [{"average": pytest.approx(21.5), "box": "Chance"}],
        ),
        # A turn played for Chance averages 70/3, and one for a Yahtzee makes it 4.6 % of the time.
        (
            card_with_open("chance", "yahtzee"),
            "11235",
            0,
            "score yahtzee",
            [
                {"average": pytest.approx(50 * 0.046, abs=0.01)},
                {"box": "Chance", "points": 12, "average": pytest.approx(70 / 3)},
            ],
        ),
        (card_with_open("sixes", "yahtzee"), "66612", 0, "score sixes", [{"bonus": 35}]),
    ],
)
def test_reasons_whose_numbers_can_be_worked_by_hand(
    solver, card, dice, rolls_left, move, sentences
):
    advice = hint(solver, card, dice, rolls_left)
    assert str(advice.options[0].move) == move
    assert [sentence.values for sentence in advice.why.parts] == sentences


def test_a_joker_with_one_box_to_go_in_is_not_called_the_last_box(solver):
    card = card_with_open("large_straight", "sixes", "twos", "threes", fours=0, fives=0)
    assert hint(solver, card, "11111", 0).why == "The Joker must go there."


def test_costs_are_measured_from_the_best_move(solver):
    best, *others = hint(solver, Card(), "22225", 0).options
    assert (best.words, best.cost) == ("Take 8 in Twos", 0)
    assert [option.cost for option in others] == [best.expected - o.expected for o in others]


def test_chances_are_never_rounded_to_certain_or_impossible():
    assert [*map(percent, (0.083, 0.01, 0.005, 0.0008, 0.999))] == [
        "8 %",
        "1 %",
        "0.5 %",
        "0.08 %",
        "99 %",
    ]
    assert [close_percent(chance, exact=False) for chance in (0, 0.25, 1)] == [
        "under 0.1 %",
        "25.0 %",
        "over 99.9 %",
    ]
    assert [close_percent(chance, exact=True) for chance in (0, 1)] == ["0.0 %", "100.0 %"]


def test_two_chances_get_the_decimals_that_tell_them_apart():
    assert distinct_percents(0.2512, 0.251) == ("25.12 %", "25.10 %")
    assert distinct_percents(1e-9, 0) == ("0.0000001 %", "0.0000000 %")


@pytest.mark.parametrize("rules", QUICK_TO_SOLVE)
def test_every_position_of_random_games_gets_a_reason(rules):
    solver, chance = Solver.load(rules), random.Random(1)
    for _ in range(20):
        card = Card.parse("", rules)
        while not card.full:
            dice = chance.choices(chance.sample(range(1, 7), chance.randint(1, 6)), k=5)
            for rolls_left in range(3):
                advice = hint(solver, card, dice, rolls_left)
                assert advice.why, (card, dice, rolls_left)
                assert card.rules.upper_bonus or "bonus" not in advice.why
                move = advice.options[0].move
                for name, value in parameters(advice.why):
                    assert not isinstance(value, float) or math.isfinite(value)
                    assert name != "number" or 0 < value < 100
                    if name == "box" and isinstance(move, Keep) and move.faces:
                        assert card.rules.box(value).face in (None, *move.faces)
            card = card.score(chance.choice([*card.choices(dice)]), dice)


@pytest.mark.parametrize(("dice", "rolls_left"), [("66612", 0), ("66612", 1), ("66123", 2)])
def test_the_coach_chases_63_only_where_it_earns_a_bonus(dice, rolls_left):
    def reason(rules):
        card = Card.parse("ones=3,twos=6,threes=9,fours=12,fives=15,choice=20", rules)
        return hint(Solver.load(rules), card, dice, rolls_left).why

    assert "upper bonus" in reason("yacht")
    assert "bonus" not in reason("yacht-classic")
