"""Kniffel, Maxi Yatzy, Triple Yahtzee, and the house rules that other families have."""

import random
from collections import Counter
from itertools import combinations_with_replacement, permutations
from statistics import fmean

import pytest

from fivedice import Card
from fivedice.bots import Bot
from fivedice.bots.turns import play_turn
from fivedice.rules import rule_set
from tests.support.cases import refused

GROUPS = {
    "one_pair": [2],
    "two_pairs": [2, 2],
    "three_pairs": [2, 2, 2],
    "three_of_a_kind": [3],
    "four_of_a_kind": [4],
    "five_of_a_kind": [5],
    "full_house": [3, 2],
    "villa": [3, 3],
    "tower": [4, 2],
}
STRAIGHTS = {"small_straight": "12345", "large_straight": "23456", "full_straight": "123456"}
THREE_YAHTZEES = "yahtzee@1=50,yahtzee@2=50,yahtzee@3=50"


def plain_maxi_scores(dice):
    counts, names = Counter(dice), ["ones", "twos", "threes", "fours", "fives", "sixes"]
    scores = {name: face * counts[face] for face, name in enumerate(names, 1)}
    for box, sizes in GROUPS.items():
        ways = (
            [*zip(faces, sizes, strict=True)] for faces in permutations(range(1, 7), len(sizes))
        )
        made = [way for way in ways if all(counts[face] >= size for face, size in way)]
        scores[box] = max((sum(face * size for face, size in way) for way in made), default=0)
    for box, faces in STRAIGHTS.items():
        scores[box] = sum(map(int, faces)) * all(counts[int(face)] for face in faces)
    return scores | {"chance": sum(dice), "yatzy": 100 * (len(counts) == 1)}


def test_all_of_maxis_rolls_score_as_a_plain_scorer_says():
    card, rolls = Card.parse("", "maxi-yatzy"), [*combinations_with_replacement(range(1, 7), 6)]
    assert len(rolls) == 462
    for dice in rolls:
        assert card.choices(dice) == plain_maxi_scores(dice), dice
    assert [card.choices(d)["full_house"] for d in ("344666", "222555", "224444")] == [26, 19, 16]
    assert card.rules.highest_total == 649


def test_another_kniffel_pays_the_most_in_any_box_unless_the_box_was_scratched():
    card = Card.parse("kniffel=50", "kniffel")
    assert [card.choices("44444")[box] for box in ("fives", "chance", "full_house")] == [25, 30, 25]
    assert card.score("fives", "44444").total == 50 + 25 + 50
    with refused("impossible_points"):
        card.enter("chance", 5)
    scratched = Card.parse("kniffel=0", "kniffel")
    assert [scratched.choices("44444")[box] for box in ("fives", "chance")] == [0, 20]
    assert scratched.score("fours", "44444").total == 20


def test_triple_yahtzees_joker_and_its_weighted_bonus():
    assert rule_set("triple-yahtzee:yahtzee_bonus=0").highest_total == 2250
    assert Card.parse("yahtzee@1=50,yahtzee@2=50", "triple-yahtzee").joker("44444") is None
    card = Card.parse(THREE_YAHTZEES, "triple-yahtzee")
    assert card.choices("44444") == {"fours@1": 20, "fours@2": 20, "fours@3": 20}
    assert card.score("fours@3", "44444").total == 300 + 60 + 300
    others = [box.id for box in card.open_boxes if box.id != "ones@2"]
    last = Card(card.rules, (*card.filled, *((box, 0) for box in others)))
    assert last.score("ones@2", "44444").yahtzee_bonus == 0


def test_the_new_house_rules():
    assert Card.parse("sixes=30", "yahtzee:upper_target=30").upper_bonus == 35
    assert Card.parse("", "yatzy:full_house=25").choices("22233")["full_house"] == 25
    plain = Card.parse("yahtzee=50", "yahtzee-plain:yahtzee_bonus=100")
    assert plain.score("large_straight", "44444").total == 150


@pytest.mark.parametrize(
    ("rules", "level", "average"),
    [
        ("maxi-yatzy", "beginner", 265),
        ("maxi-yatzy", "casual", 290),
        ("triple-yahtzee", "beginner", 1245),
        ("triple-yahtzee", "casual", 1530),
    ],
)
def test_rules_of_thumb_need_no_solver(rules, level, average):
    bot, chance, totals = Bot(level), random.Random(1), []
    for _ in range(40):
        card = Card.parse("", rules)
        while not card.full:
            card, _ = play_turn(card, bot.choose, lambda _, n: chance.choices(range(1, 7), k=n))
        totals.append(card.total)
    assert fmean(totals) == pytest.approx(average, rel=0.08)
