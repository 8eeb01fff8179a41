from collections import Counter
from dataclasses import FrozenInstanceError
from itertools import product

import pytest

from fivedice import Card
from tests.support.cases import POSITIONS, UPPER, refused
from tests.support.wording import refused_about

LOWER_FULL = (
    "three_of_a_kind=20,four_of_a_kind=0,full_house=25,small_straight=30,large_straight=0,chance=9"
)


@pytest.mark.parametrize("rules", sorted({case["rules"] for case in POSITIONS}))
def test_choices_match_the_reference_positions(rules):
    cases = [case for case in POSITIONS if case["rules"] == rules]
    assert len(cases) >= 20
    for case in cases:
        assert Card.parse(case["card"], rules).choices(case["dice"]) == case["choices"], case


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("33345", "three_of_a_kind", 18),
        ("33335", "three_of_a_kind", 17),
        ("12334", "small_straight", 30),
        ("12346", "small_straight", 30),
        ("13456", "large_straight", 0),
        ("14444", "full_house", 0),
        ("44444", "full_house", 0),
        ("44444", "large_straight", 0),
        ("22245", "twos", 6),
        ("22245", "chance", 15),
    ],
)
def test_points(dice, box, points):
    assert Card().choices(dice)[box] == points


def test_each_lower_box_is_hit_by_the_known_number_of_ordered_rolls():
    rolls = product(range(1, 7), repeat=5)
    hits = Counter(box for dice in rolls for box, paid in Card().choices(dice).items() if paid)
    assert {box: n for box, n in hits.items() if box not in UPPER} == {
        "three_of_a_kind": 1656,
        "four_of_a_kind": 156,
        "full_house": 300,
        "small_straight": 1200,
        "large_straight": 240,
        "yahtzee": 6,
        "chance": 7776,
    }


def test_exactly_63_earns_the_upper_bonus():
    five_boxes = Card.parse("twos=6,threes=9,fours=12,fives=15,sixes=18")
    assert five_boxes.enter("ones", 3).total == 98
    assert five_boxes.enter("ones", 2).total == 62
    assert five_boxes.upper_bonus_possible
    assert not five_boxes.enter("ones", 2).upper_bonus_possible


def test_classic_yacht_pays_no_bonus_and_promises_none():
    card = Card.parse("ones=5,twos=10,threes=15,fours=20,fives=25,yacht=50", "yacht-classic")
    assert (card.total, card.upper_bonus, card.upper_bonus_possible) == (125, 0, False)
    assert card.score("sixes", "66666").total == 155
    assert card.rules.highest_total == 105 + 28 + 24 + 30 + 30 + 30 + 50
    with refused("bad_card", "The yacht-classic rules have no upper bonus. Leave it out."):
        Card.parse("bonus=35", "yacht-classic")


@pytest.mark.parametrize(
    ("dice", "name", "classic", "modern"),
    [
        ("44446", "4 of a kind", 16, 22),
        ("66666", "4k", 24, 30),
        ("22555", "full house", 19, 19),
        ("55555", "full house", 0, 25),
        ("12345", "Little Straight", 30, 15),
        ("12344", "small straight", 0, 15),
        ("23456", "ss", 0, 15),
        ("23456", "Big Straight", 30, 30),
        ("12345", "large straight", 0, 30),
        ("12346", "chance", 16, 16),
        ("11111", "yahtzee", 50, 50),
    ],
)
def test_the_two_yachts_by_the_usual_names_of_their_boxes(dice, name, classic, modern):
    paid = [Card.parse("", rules).score(name, dice).total for rules in ("yacht-classic", "yacht")]
    assert paid == [classic, modern]


def test_pace_counts_only_filled_upper_boxes():
    assert Card.parse("sixes=24,ones=1,chance=5").upper_pace == 4
    assert Card.parse("fives=10").upper_pace == -5


def test_a_scratched_yahtzee_box_still_forces_the_joker_but_pays_no_bonus():
    card = Card.parse("yahtzee=0")
    assert card.choices("44444") == {"fours": 20}
    assert card.score("fours", "44444").total == 20
    with refused("joker_upper", "Your Fours box is open, so five 4s must go there."):
        card.score("chance", "44444")


def test_a_joker_in_large_straight_pays_40_and_100():
    card = Card.parse("fours=12,yahtzee=50")
    assert card.score("large_straight", "44444").total == card.total + 140
    with refused("joker_lower"):
        card.score("ones", "44444")


def test_with_the_lower_section_full_a_joker_takes_0_above_and_still_earns_100():
    card = Card.parse(f"fours=12,sixes=6,yahtzee=50,{LOWER_FULL}")
    assert card.choices("44444") == {"ones": 0, "twos": 0, "threes": 0, "fives": 0}
    assert card.score("ones", "44444").total == card.total + 100


@pytest.mark.parametrize(
    ("rules", "own_box_open", "own_box_filled", "bonus"),
    [
        ("yahtzee", (None, 20, None), (None, None, 40), 100),
        ("yahtzee-free-joker", (0, 20, 0), (0, None, 40), 100),
        ("yahtzee-open-joker", (None, 20, 40), (None, None, 40), 100),
        ("yahtzee-plain", (0, 20, 0), (0, None, 0), 0),
    ],
)
def test_house_rules(rules, own_box_open, own_box_filled, bonus):
    for text, expected in (("yahtzee=50", own_box_open), ("yahtzee=50,fours=8", own_box_filled)):
        card = Card.parse(text, rules)
        choices = card.choices("44444")
        assert tuple(map(choices.get, ("ones", "fours", "large_straight"))) == expected
        assert card.bonus_for("44444") == bonus


@pytest.mark.parametrize(
    ("box", "points"), [("fours", 20), ("chance", 30), ("chance", 5), ("four_of_a_kind", 15)]
)
def test_points_that_only_five_alike_can_make_earn_the_bonus(box, points):
    card = Card.parse("ones=3,threes=9,sixes=18,yahtzee=50")
    assert card.enter(box, points).yahtzee_bonus == 100


def test_points_that_other_dice_can_make_earn_no_bonus():
    card = Card.parse("fives=15,yahtzee=50")
    assert card.enter("four_of_a_kind", 25).yahtzee_bonus == 0


def test_points_that_only_five_alike_can_make_obey_the_joker_rule():
    with refused_about("joker_upper", box="Sixes"):
        Card.parse("yahtzee=50").enter("chance", 30)


def test_any_box_can_be_scratched_by_points():
    assert [Card().enter(box.id, 0).total for box in Card().open_boxes] == [0] * 13


@pytest.mark.parametrize(
    ("box", "points"),
    [("fours", 13), ("fours", 24), ("chance", 4), ("chance", 31), ("yahtzee", 100), ("ones", -1)],
)
def test_impossible_points_are_refused(box, points):
    with refused_about("impossible_points", points=points):
        Card().enter(box, points)


def test_a_filled_box_is_never_played_again():
    card = Card.parse("twos=0")
    with refused_about("box_filled", box="Twos"):
        card.score("twos", "22245")
    with refused("box_filled"):
        card.enter("twos", 6)


def test_a_card_cannot_be_changed():
    card = Card.parse("twos=4")
    card.score("fives", "22245")
    card.boxes["twos"] = 10
    with pytest.raises(FrozenInstanceError):
        card.yahtzee_bonus = 100
    assert str(card) == "twos=4"
